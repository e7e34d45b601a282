if(NOT TARGET vizlet-engine)
  return()
endif()

vizlet_add_benchmark(engine SOURCES Engine.cpp LIBRARIES vizlet_engine_client)
target_compile_options(engine_benchmark PRIVATE -O1)
target_compile_definitions(engine_benchmark PRIVATE
  VIZLET_PROGRAMS="$<TARGET_FILE_DIR:vizlet>" VIZLET_HAZARDS="$<TARGET_FILE:hazards>")
add_dependencies(engine_benchmark vizlet vizlet-engine hazards)
