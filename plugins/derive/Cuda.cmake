set(cuda_sources
  MoveFields.cpp plugin.cpp
  gradient/Blocks.cpp gradient/Gradient.cpp gradient/OfCellField.cpp gradient/OnAxes.cpp gradient/OnCells.cpp
  gradient/OnCurvedGrid.cpp)

set(host_sources Derive.cpp)
