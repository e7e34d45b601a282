set(cuda_sources plugin.cpp)
