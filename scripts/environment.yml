# Everything that the build and the tests need, with no root. See docs/install.md.
name: nqueens
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - tbb-devel
  - libhwy
  - cli11
  - fmt
  - spdlog >=1.12
  - nlohmann_json
  - clhpp
  - ocl-icd
  - pocl
  - gtest
  - gmock
  - benchmark
  - jq
  - python
  - pip
  - numpy
  - pybind11
  - scikit-build-core
  - pytest
  - mypy
  - flake8
