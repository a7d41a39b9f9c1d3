# Save as .github/workflows/carbon.yml.
name: Carbon

on: [push, pull_request]

permissions:
  contents: read

# The wheel is not on PyPI. Keep it in this folder of your repository, or give the address of a page that links to it.
env:
  PIP_FIND_LINKS: ${{ github.workspace }}/tools
  PIP_NO_INDEX: 1

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install carbon-analyzer==0.1.0
      - run: carbon-analyzer check --format=github --deny-warnings
      - run: carbon-analyzer fmt --check
