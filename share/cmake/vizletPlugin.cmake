# vizlet_add_plugin(TARGET [NAME name] [VERSION 1.0] SOURCES file.cpp ...)
#
# Builds name.so, which `vizlet --plugin` loads; the name is the target's unless it is given. One of the
# sources has VIZLET_PLUGIN(plugin) { ... }. The target `vizlet_plugins` builds all that were added.
function(vizlet_add_plugin target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;VERSION" "SOURCES")
  if(NOT DEFINED arg_NAME)
    set(arg_NAME ${target})
  endif()
  if(NOT DEFINED arg_VERSION)
    set(arg_VERSION 1.0)
  endif()
  add_library(${target} MODULE ${arg_SOURCES} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${target} PRIVATE vizlet::framework)
  # With default visibility, a rebuilt plugin would see the inline variables of the version before it.
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${arg_NAME} PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_definitions(${target} PRIVATE
    VIZLET_PLUGIN_NAME="${arg_NAME}" VIZLET_PLUGIN_VERSION="${arg_VERSION}" VIZLET_VECTOR_VARIANTS)
  # g++ vectorizes through the fetch layers at -O3, but not at -O2, nor past assertions.
  target_compile_options(${target} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:-O3;-DNDEBUG>")
  target_link_options(${target} PRIVATE LINKER:--no-undefined)
  # Parsing the headers would be most of a rebuild. CMAKE_DISABLE_PRECOMPILE_HEADERS turns this off.
  target_precompile_headers(${target} PRIVATE <vizlet/vizlet.h>)

  # `vizlet plugin build` reads from these files where the shared objects are.
  if(NOT TARGET vizlet_plugins)
    add_custom_target(vizlet_plugins)
    file(REMOVE_RECURSE ${CMAKE_BINARY_DIR}/vizlet-plugins)
  endif()
  add_dependencies(vizlet_plugins ${target})
  file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/vizlet-plugins/${target}-$<CONFIG>.txt CONTENT $<TARGET_FILE:${target}>)
endfunction()
