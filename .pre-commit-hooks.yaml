# Hooks for https://pre-commit.com. They run the `carbon-analyzer` that is on PATH.
- id: carbon-analyzer-check
  name: carbon-analyzer check
  description: Reports the errors and warnings in Carbon code.
  entry: carbon-analyzer check
  language: system
  files: (\.carbon|(^|/)carbon-analyzer\.toml)$
  # A change to a library can break files that have not changed.
  pass_filenames: false

- id: carbon-analyzer-fmt
  name: carbon-analyzer fmt
  description: Formats Carbon code.
  entry: carbon-analyzer fmt --force-exclude
  language: system
  files: \.carbon$
