set(cuda_sources
  Koch.cpp plugin.cpp)
