vizlet_add_benchmark(reload SOURCES Reload.cpp)
target_compile_definitions(reload_benchmark PRIVATE VIZLET_MARKED="$<TARGET_FILE:marked>")
add_dependencies(reload_benchmark marked)
