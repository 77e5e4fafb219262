# What CI needs beyond Go: the linters, and other programs to read our files and write theirs.
name: simstudy-ci
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.13
  - ruff
  - mypy
  - pytest
  - pip
  - pandas
  - scipy
  - pyarrow
  - python-duckdb
  - matplotlib-base
  - networkx
  - python-igraph
  - hatchling
  - cloudpickle
  - nbclient
  - ipykernel
  - r-base
  - r-arrow
  - r-ggplot2
  - r-ergm
  - r-igraph
  - r-jsonlite
  - r-processx
  - r-knitr
  - r-remotes
  - r-lintr
