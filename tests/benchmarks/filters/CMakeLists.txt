vizlet_add_benchmark(filters SOURCES Contour.cpp Scaling.cpp)
add_dependencies(filters_benchmark vizlet_plugins)
