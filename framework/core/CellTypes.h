#pragma once

#include <vizlet/core/CellShape.h>

namespace vizlet {

/// What is known of a VTK cell type without looking at a cell.
struct CellTypeInfo {
  /// Null for an id that VTK does not use.
  const char* Name = nullptr;
  IdComponent Dimension = 0;
  /// How many points a cell has, or has at least if `IsVariable`.
  IdComponent PointCount = 0;
  bool IsVariable = false;
  /// False where nodes beside the corners shape the cell: quadratic, cubic, Lagrange and Bezier cells.
  bool IsLinear = true;
};

/// Describes the cell type with this VTK id.
VIZLET_EXPORT CellTypeInfo GetCellTypeInfo(UInt8 shape);

}  // namespace vizlet
