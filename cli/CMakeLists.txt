find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB commands CONFIGURE_DEPENDS *.cpp)
add_executable(vizlet ${commands})
target_link_libraries(vizlet PRIVATE vizlet_program nlohmann_json::nlohmann_json)
file(RELATIVE_PATH bin_to_data /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_DATADIR})
target_compile_definitions(vizlet PRIVATE VIZLET_BIN_TO_LIB="${bin_to_lib}" VIZLET_BIN_TO_DATA="${bin_to_data}")
add_dependencies(vizlet vizlet_plugins)
if(VIZLET_WITH_MPI)
  add_dependencies(vizlet vizlet_mpi)
endif()
install(TARGETS vizlet)

add_custom_command(TARGET vizlet POST_BUILD BYPRODUCTS vizlet.1.gz
  COMMAND vizlet manual-page > vizlet.1 COMMAND gzip -9 --force --no-name vizlet.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/vizlet.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# Nothing here is hot, and nlohmann/json takes long to parse and optimize.
set_target_properties(vizlet PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(vizlet PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
