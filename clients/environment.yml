# What the clients' checks need. `.ci/run` installs it.
channels:
  - conda-forge
dependencies:
  - python
  - anndata
  - hatchling
  - mypy
  - networkx
  - numpy
  - pandas
  - pandas-stubs
  - pip
  - pytest
  - ruff
  - scikit-learn
  - scipy
  - r-base
  - r-haven
  - r-igraph
  - r-jsonlite
  - r-knitr
  - r-lintr
  - r-matrix
  - r-processx
  - r-qgraph
  - r-rmarkdown
  - r-rsvg
  - r-testthat
  - air
