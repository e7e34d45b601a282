if(NOT TARGET vizlet)
  return()
endif()

add_library(vizlet_build_path INTERFACE)
target_compile_definitions(vizlet_build_path INTERFACE VIZLET_BUILD_FOLDER="${PROJECT_BINARY_DIR}")
vizlet_add_test(kit SOURCES *.cpp LIBRARIES vizlet_program_paths vizlet_build_path DEPENDS vizlet probes)

# The template under the project's own warnings and linter.
add_library(template_checked OBJECT ${PROJECT_SOURCE_DIR}/share/template/plugin.cpp ${PROJECT_SOURCE_DIR}/share/template/test.cpp)
target_compile_definitions(template_checked PRIVATE VIZLET_PLUGIN_NAME="template" VIZLET_PLUGIN_VERSION="1")
target_compile_options(template_checked PRIVATE -O0)
target_link_libraries(template_checked PRIVATE vizlet::framework)
set_target_properties(template_checked PROPERTIES UNITY_BUILD ON)
