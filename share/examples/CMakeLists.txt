# Each file here is a plugin of its own. Copy the folder, and run `vizlet plugin build` on it.
cmake_minimum_required(VERSION 3.20)
project(examples LANGUAGES CXX)

find_package(vizlet REQUIRED)
# Each plugin would precompile the headers for itself, which pays only if it is rebuilt often.
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  vizlet_add_plugin(${name} SOURCES ${source})
endforeach()
