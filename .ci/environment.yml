# What CI needs beyond Go: the linters, and other programs to read our files and write theirs.
name: simstudy-ci
channels: [conda-forge, nodefaults]
dependencies:
  - golangci-lint
  - python=3.13
  - ruff
  - mypy
  - pandas
  - pyarrow
  - python-duckdb
  - matplotlib-base
  - networkx
  - python-igraph
  - r-base
  - r-arrow
  - r-ggplot2
