# Save as .github/workflows/carbon.yml.
name: Carbon

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: pipx install carbon-analyzer==0.1.0
      - run: carbon-analyzer check --format=github --deny-warnings
      - run: carbon-analyzer fmt --check
