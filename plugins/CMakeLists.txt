# Each folder is one plugin, built as a user's would be.
file(GLOB entries CONFIGURE_DEPENDS */plugin.cpp)
foreach(entry IN LISTS entries)
  cmake_path(GET entry PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  vizlet_add_plugin(${name} VERSION ${PROJECT_VERSION} SOURCES ${sources})
  target_include_directories(${name} PRIVATE ${folder})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${VIZLET_PLUGIN_DIR} INSTALL_RPATH "$ORIGIN/../..")
  install(TARGETS ${name} DESTINATION ${VIZLET_PLUGIN_DIR})
endforeach()

find_package(muparser 2.3.3 REQUIRED)
target_link_libraries(derive PRIVATE muparser::muparser)
