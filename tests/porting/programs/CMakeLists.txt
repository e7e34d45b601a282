# Programs that were written for Viskores and ported by renaming. Beside each is what it printed on
# Viskores 1.1, renamed in the same way.
cmake_minimum_required(VERSION 3.25)
project(ported LANGUAGES CXX)

find_package(vizlet REQUIRED)

file(GLOB sources *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE vizlet::framework)
endforeach()
