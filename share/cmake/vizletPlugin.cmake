# vizlet_add_plugin(NAME [VERSION 1.0] SOURCES file.cpp ...)
#
# Builds NAME.so, which `vizlet --plugin` loads. One of the sources has VIZLET_PLUGIN(plugin) { ... }.
function(vizlet_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "VERSION" "SOURCES")
  if(NOT arg_VERSION)
    set(arg_VERSION 1.0)
  endif()
  add_library(${name} MODULE ${arg_SOURCES} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE vizlet::framework)
  # With default visibility, a rebuilt plugin would see the inline variables of the version before it.
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_definitions(${name} PRIVATE VIZLET_PLUGIN_NAME="${name}" VIZLET_PLUGIN_VERSION="${arg_VERSION}" VIZLET_VECTOR_VARIANTS)
  # g++ vectorizes through the fetch layers at -O3, not at -O2.
  target_compile_options(${name} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3>)
  target_link_options(${name} PRIVATE LINKER:--no-undefined)
endfunction()
