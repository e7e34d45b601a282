# The examples do not depend on what the sanitizers check.
if(VIZLET_SANITIZED)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/share/examples/*.cpp)
set(examples "")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  vizlet_add_plugin(example_${name} NAME ${name} SOURCES ${source})
  set_target_properties(example_${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(example_${name} PRIVATE -O0)
  list(APPEND examples example_${name})
endforeach()

vizlet_add_test(examples SOURCES *.cpp DEPENDS ${examples})
if(TARGET examples_tests)
  target_compile_definitions(examples_tests PRIVATE VIZLET_EXAMPLES="${CMAKE_CURRENT_BINARY_DIR}")
endif()
