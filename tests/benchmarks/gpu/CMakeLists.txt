# It needs no nvcc, so every build checks it. Without the CUDA module it only says so.
vizlet_add_benchmark(gpu SOURCES Gpu.cpp)
target_compile_options(gpu_benchmark PRIVATE -O1)
add_dependencies(gpu_benchmark vizlet_plugins)
