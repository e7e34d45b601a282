vizlet_add_benchmark(views SOURCES Views.cpp)

if(VIZLET_WITH_MPI AND TARGET vizlet)
  vizlet_add_benchmark(ranks SOURCES Ranks.cpp)
  target_compile_options(ranks_benchmark PRIVATE -O0)
  target_compile_definitions(ranks_benchmark PRIVATE VIZLET_PROGRAMS="$<TARGET_FILE_DIR:vizlet>")
  add_dependencies(ranks_benchmark vizlet)
endif()
