#pragma once

#include "clip/Steps.h"
#include "contour/Model.h"

namespace vizlet::cut::clip {

/// What is left of a cell of one shape whose corners lie on given sides. A solid that is none of the standard
/// shapes becomes the cones from an inner point to its faces.
struct Case {
  /// A case's points are numbered: the cell's corners, then crossings, then inner points.
  static constexpr UInt8 FirstEdge = 8;
  static constexpr UInt8 FirstInner = 20;
  static constexpr UInt8 MostPoints = 28;
  static constexpr IdComponent MostCells = 40;
  static constexpr IdComponent MostCorners = 255;

  /// False if the cell must be cut without a table.
  bool Exists = false;
  /// 0 for a face, which has no mirror image.
  UInt8 SolidCorners = 0;
  UInt8 EdgeCount = 0;
  UInt8 InnerCount = 0;
  UInt8 CellCount = 0;
  /// The corner below the level, and the one above.
  Vec<Vec<UInt8, 2>, FirstInner - FirstEdge> Edges = {};
  /// The cells: their shapes, where the points of each end, and those points.
  UInt8 Shapes[MostCells] = {};
  UInt8 Ends[MostCells] = {};
  UInt8 Corners[MostCorners] = {};
  /// A bit for each point that an inner point is the mean of.
  Vec<UInt32, MostPoints - FirstInner> Inner = {};
  ModelCorners Model = {};

  /// Where the points of a cell start, or for `CellCount` where those of the last end.
  VIZLET_EXEC IdComponent GetStart(IdComponent cell) const { return cell > 0 ? Ends[cell - 1] : 0; }
};

/// A case's code is its shape's number times this, and then a digit in base 3 for each corner's side.
inline constexpr Int32 CodesPerShape = 3 * 3 * 3 * 3 * 3 * 3 * 3 * 3;
inline constexpr Int32 CodeCount = (CELL_SHAPE_PYRAMID + 1) * CodesPerShape;

/// The code of a cell; 0 for a shape without cases.
VIZLET_EXEC Int32 GetCode(UInt8 shape, const auto& sides) {
  if (shape != CELL_SHAPE_TRIANGLE && (shape < CELL_SHAPE_PIXEL || shape > CELL_SHAPE_PYRAMID)) return 0;
  Int32 code = 0;
  for (IdComponent corner = CellShapePointCount(shape); corner-- > 0;) code = 3 * code + sides[corner] / 2;
  return shape * CodesPerShape + code;
}

/// Two cases for each code: as it is, and for a mirrored cell. A mesh meets few of the codes, so only its own
/// are derived.
ArrayHandle<Case> DeriveCases(const ArrayHandle<Id>& codes, Keep keep);

}  // namespace vizlet::cut::clip
