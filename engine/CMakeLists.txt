find_package(Boost 1.74 REQUIRED CONFIG)

# The window's end of the engine, and what both ends share. It needs no Qt.
file(GLOB sources CONFIGURE_DEPENDS *.cpp client/*.cpp link/*.cpp)
add_library(vizlet_engine_client STATIC ${sources})
target_link_libraries(vizlet_engine_client PUBLIC vizlet_program PRIVATE Boost::headers)
file(RELATIVE_PATH bin_to_data /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_DATADIR})
target_compile_definitions(vizlet_engine_client PRIVATE VIZLET_BIN_TO_DATA="${bin_to_data}")

file(GLOB sources CONFIGURE_DEPENDS server/*.cpp)
add_executable(vizlet-engine ${sources})
target_link_libraries(vizlet-engine PRIVATE vizlet_engine_client)
add_dependencies(vizlet-engine vizlet_plugins)
install(TARGETS vizlet-engine)

foreach(target vizlet_engine_client vizlet-engine)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
endforeach()
# It takes as long to compile as all the rest, and seldom changes.
set_source_files_properties(link/Protocol.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
