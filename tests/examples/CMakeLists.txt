# The examples do not depend on what the sanitizers check.
if(VIZLET_SANITIZED OR NOT TARGET vizlet)
  return()
endif()

# These are for the linter, and for running examples_tests by hand. ctest uses those of the test below.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/share/examples/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_library(example_${name} MODULE EXCLUDE_FROM_ALL ${source})
  set_target_properties(example_${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_NAME ${name} PREFIX "")
  target_compile_definitions(example_${name} PRIVATE VIZLET_PLUGIN_NAME="${name}" VIZLET_PLUGIN_VERSION="1")
  target_compile_options(example_${name} PRIVATE -O0)
  target_link_libraries(example_${name} PRIVATE vizlet::framework)
endforeach()

# A debug build is the quickest, and checks every index.
set(installed ${CMAKE_CURRENT_BINARY_DIR}/installed)
set(examples ${installed}/${CMAKE_INSTALL_DATADIR}/vizlet/examples)
add_test(NAME Examples.BuildAgainstAnInstallationAndPassPluginTest
  COMMAND sh -c [[rm -rf "$1" && "$0" --install "$2" --prefix "$1" >/dev/null && "$3" plugin test --debug "$4"]]
    ${CMAKE_COMMAND} ${installed} ${PROJECT_BINARY_DIR} ${installed}/${CMAKE_INSTALL_BINDIR}/vizlet ${examples})
set_tests_properties(Examples.BuildAgainstAnInstallationAndPassPluginTest PROPERTIES
  LABELS examples TIMEOUT 900 FIXTURES_SETUP examples FAIL_REGULAR_EXPRESSION "not tried"
  ENVIRONMENT "CXXFLAGS=-Wall -Wextra -Wconversion -Werror;XDG_DATA_HOME=${installed};VIZLET_PLUGIN_PATH=")

vizlet_add_test(examples SOURCES *.cpp PROPERTIES FIXTURES_REQUIRED examples ENVIRONMENT VIZLET_BUILT_EXAMPLES=${examples})
target_compile_definitions(examples_tests PRIVATE
  VIZLET_EXAMPLES="${CMAKE_CURRENT_BINARY_DIR}" VIZLET_EXAMPLE_SOURCES="${PROJECT_SOURCE_DIR}/share/examples")
