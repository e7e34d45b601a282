set(cuda_sources
  Input.cpp plugin.cpp
  streamlines/Domain.cpp streamlines/Join.cpp streamlines/Seeds.cpp streamlines/Streamlines.cpp
  streamlines/Trace.cpp)

set(host_sources streamlines/SpreadSeeds.cpp)
