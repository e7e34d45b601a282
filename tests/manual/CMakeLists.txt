# The manual's examples. The blocks that follow `<!-- file: NAME -->` in a page are joined into that file.
set(names "")
foreach(page IN ITEMS worklets plugins plugins/fields plugins/meshes views formats filters/sampling coming-from-viskores)
  set(path ${PROJECT_SOURCE_DIR}/docs/${page}.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} rest)
  while(rest MATCHES "<!-- file: ([a-z.]+) -->\n```[a-z]+\n([^`]*)```(.*)")
    list(APPEND names ${CMAKE_MATCH_1})
    string(APPEND text_${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
    set(rest "${CMAKE_MATCH_3}")
  endwhile()
endforeach()
foreach(name IN LISTS names)
  file(CONFIGURE OUTPUT ${name} CONTENT "@text_${name}@" @ONLY)
endforeach()

# The examples do not depend on what the sanitizers check.
if(VIZLET_SANITIZED)
  return()
endif()

add_executable(manual_worklets ${CMAKE_CURRENT_BINARY_DIR}/worklets.cpp)
target_compile_options(manual_worklets PRIVATE -O0)
target_link_libraries(manual_worklets PRIVATE vizlet::framework)
add_test(NAME Manual.TheWorkletsPagePrintsWhatItSays COMMAND sh -c [["$0" | diff - worklets.txt]] $<TARGET_FILE:manual_worklets>)

add_executable(manual_views ${CMAKE_CURRENT_BINARY_DIR}/views.cpp)
target_compile_options(manual_views PRIVATE -O0)
target_link_libraries(manual_views PRIVATE vizlet::framework)
add_test(NAME Manual.TheViewsPagePrintsWhatItSays COMMAND sh -c [["$0" | diff - views.txt]] $<TARGET_FILE:manual_views>)

# Parsing the headers is most of an example's time, so those that need no plugin of their own are compiled as one.
set(text [[
#include <vizlet/viskores.h>
#pragma push_macro("VIZLET_PLUGIN")
#undef VIZLET_PLUGIN
#define VIZLET_PLUGIN(name) void Register(vizlet::plugin::Plugin& name) // NOLINT(bugprone-macro-parentheses): a parameter's name
]])
set(calls "")
foreach(source IN ITEMS spread.cpp hotspots.cpp longest.cpp relax.cpp quarters.cpp ${CMAKE_CURRENT_SOURCE_DIR}/FirstHotspots.inc
    ${CMAKE_CURRENT_SOURCE_DIR}/Fragments.inc)
  cmake_path(GET source STEM name)
  string(TOLOWER ${name} name)
  string(APPEND text "namespace ${name} {\n#include \"${source}\"\n}\n")
  string(APPEND calls "${name}::Register(plugin); ")
endforeach()
string(APPEND text "#pragma pop_macro(\"VIZLET_PLUGIN\")\nVIZLET_PLUGIN(plugin) { ${calls}}\n")
file(CONFIGURE OUTPUT together.cpp CONTENT "@text@" @ONLY)

set(examples together middle remoteness count)
foreach(example IN LISTS examples)
  vizlet_add_plugin(${example} SOURCES ${CMAKE_CURRENT_BINARY_DIR}/${example}.cpp)
  set_target_properties(${example} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${example} PRIVATE -O0)
endforeach()
target_include_directories(together PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_sources(count PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/sampling.cpp)
set_target_properties(count PROPERTIES UNITY_BUILD ON)
vizlet_add_test(manual SOURCES *.cpp DEPENDS ${examples})
target_compile_definitions(manual_tests PRIVATE VIZLET_EXAMPLES="${CMAKE_CURRENT_BINARY_DIR}" VIZLET_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
