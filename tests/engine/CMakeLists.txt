if(NOT TARGET vizlet-engine)
  return()
endif()

vizlet_add_plugin(hazards SOURCES plugin/Hazards.cpp)
set_target_properties(hazards PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(hazards PRIVATE -O0)

vizlet_add_test(engine SOURCES *.cpp LIBRARIES vizlet_engine_client vizlet_program_paths DEPENDS vizlet vizlet-engine probes hazards)
target_compile_definitions(engine_tests PRIVATE VIZLET_MARKED="$<TARGET_FILE:hazards>")
