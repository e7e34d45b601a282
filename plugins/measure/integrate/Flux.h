#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::measure {

/// What is needed for a vector field's flux through some cells. That through lines depends on their plane,
/// which only all blocks and ranks together can tell.
struct Flux {
  /// Through faces, and through lines that have normals.
  CompensatedSum Direct;
  /// The integral of the cross product of the field and the way along the other lines. Its part along their
  /// plane's normal is the flux towards their right.
  CompensatedSum Turning[3];
  /// The integral along those lines of the outer product of their direction with itself.
  Matrix3f_64 Spread{0};
  /// The integral of the field's magnitude along them, to tell rounding by.
  Float64 Scale = 0;

  void Add(const Flux& other);
  /// `bounds` are those of all the lines. Throws `ErrorFilterExecution` if their plane cannot be told.
  Float64 Get(const Bounds& bounds) const;
};

/// The flux through the visible cells of one or two dimensions.
Flux SumFlux(const cont::DataSet& mesh, const cont::CellParts& parts, const cont::CurvedCells& curved,
             IdComponent dimension, const cont::Field& field);

}  // namespace vizlet::measure
