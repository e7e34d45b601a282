if(NOT TARGET vizlet)
  return()
endif()

vizlet_add_test(kit SOURCES *.cpp LIBRARIES vizlet_program_paths DEPENDS vizlet probes)
target_compile_definitions(kit_tests PRIVATE VIZLET_VTK_FOLDER="${VTK_DIR}")

# The template under the project's own warnings and linter.
add_library(template_checked OBJECT ${PROJECT_SOURCE_DIR}/share/template/plugin.cpp ${PROJECT_SOURCE_DIR}/share/template/test.cpp)
target_compile_definitions(template_checked PRIVATE VIZLET_PLUGIN_NAME="template" VIZLET_PLUGIN_VERSION="1")
target_compile_options(template_checked PRIVATE -O0)
target_link_libraries(template_checked PRIVATE vizlet::framework)
set_target_properties(template_checked PROPERTIES UNITY_BUILD ON)

# And each release's plugin.
file(GLOB releases CONFIGURE_DEPENDS ../releases/*/plugin.cpp)
add_library(releases_checked OBJECT ${releases})
target_compile_definitions(releases_checked PRIVATE VIZLET_PLUGIN_NAME="kept" VIZLET_PLUGIN_VERSION="1")
target_compile_options(releases_checked PRIVATE -O0)
target_link_libraries(releases_checked PRIVATE vizlet::framework)
