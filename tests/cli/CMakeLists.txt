if(NOT TARGET vizlet)
  return()
endif()
find_package(nlohmann_json REQUIRED)

vizlet_add_plugin(probes SOURCES plugin/Probes.cpp)
set_target_properties(probes PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(probes PRIVATE -O0)

# For tests that run the programs.
add_library(vizlet_program_paths INTERFACE)
target_compile_definitions(vizlet_program_paths INTERFACE
  VIZLET_PROGRAMS="$<TARGET_FILE_DIR:vizlet>" VIZLET_PROBES="$<TARGET_FILE:probes>"
  VIZLET_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" VIZLET_BUILD_FOLDER="${PROJECT_BINARY_DIR}")
if(TARGET vizlet_python)
  target_compile_definitions(vizlet_program_paths INTERFACE VIZLET_PYTHON="${Python_EXECUTABLE}")
endif()

vizlet_add_test(cli SOURCES *.cpp LIBRARIES vizlet_program_paths nlohmann_json::nlohmann_json DEPENDS vizlet probes)
