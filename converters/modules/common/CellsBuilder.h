#pragma once

#include "converters/build/Cells.h"

namespace vizlet::converters::detail {

/// Collects cells of any shapes, whose point ids have been checked, with 32-bit indices.
class CellsBuilder {
public:
  explicit CellsBuilder(Id points) : pointCount_(points) {}

  void Add(UInt8 shape, std::span<const Int32> points);
  /// Adds cells of one shape that have `size` of the `points` each.
  void AddAll(UInt8 shape, Id size, std::vector<Int32> points);
  /// Adds a face to the polyhedron that `EndPolyhedron` completes.
  void AddFace(std::span<const Int32> points, bool isReversed = false);
  void EndPolyhedron() { Add(CELL_SHAPE_POLYHEDRON, {}); }

  cont::UnknownCellSet Finish();

private:
  Id pointCount_;
  std::vector<UInt8> shapes_;
  std::vector<Int32> offsets_ = {0}, points_, cellFaces_ = {0}, faceOffsets_ = {0}, facePoints_;
  /// The last polyhedron that has listed each point.
  std::vector<Id> lastUsers_;
};

/// Turns a file's node numbers, which start at 1, into ids. Throws unless each is one of `count` points.
void CountFromZero(std::span<Int32> nodes, Id count);

}  // namespace vizlet::converters::detail
