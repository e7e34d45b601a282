# The current stack from conda-forge: VTK 9.7, Qt 6 and g++. `./dev conda` builds and tests Vizlet in it.
name: vizlet
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gcc_linux-64
  - gxx_linux-64
  - binutils
  - gdb
  - cmake
  - make
  - ninja
  - ccache
  - vtk=9.7
  - qt6-main  # with Qt SVG
  - libgl-devel
  - libegl-devel
  - libopengl-devel
  - libboost-devel
  - cli11
  - fmt
  - muparser
  - nlohmann_json
  - tbb-devel
  - xxhash
  - openmpi
  - expat
  - hdf5
  - isa-l
  - libdeflate
  - liblzma-devel
  - lz4-c
  - zlib
  - ffmpeg  # only run, for movies
  - benchmark
  - gmock
  - gtest
