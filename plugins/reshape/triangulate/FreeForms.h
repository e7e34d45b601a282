#pragma once

#include <atomic>
#include <span>

#include <vizlet/cont/CellParts.h>
#include <vizlet/cont/device/Scheduler.h>

#include "triangulate/FillPolyhedron.h"

namespace vizlet::reshape {

/// Whether cells of this shape are cut as `FreeForms`: those that may have faces of more than four
/// corners, which are often straight or concave at one.
VIZLET_EXEC constexpr bool IsFreeForm(UInt8 shape) {
  constexpr UInt8 quadraticPolygon = 36;
  return shape == CELL_SHAPE_POLYGON || shape == quadraticPolygon || shape == CELL_SHAPE_PENTAGONAL_PRISM ||
         shape == CELL_SHAPE_HEXAGONAL_PRISM || shape == CELL_SHAPE_POLYHEDRON;
}

/// The triangles of polygons and the tetrahedra of polyhedra. They are found ahead, since the work needs
/// memory that grows with the cell, and is too dear to do twice.
class FreeForms {
public:
  FreeForms(const cont::DataSet& mesh, const cont::CellParts& parts);

  /// Those of a free-form cell. A triangle's last point means nothing, and a negative id is an inner point's.
  std::span<const Id4> GetSimplices(Id cell) const {
    const Batch& batch = batches_.data()[cell / chunks_.ChunkSize];
    const Id* offset = batch.Offsets.data() + cell % chunks_.ChunkSize;
    return {batch.Tetrahedra.begin() + offset[0], batch.Tetrahedra.begin() + offset[1]};
  }
  const InnerPoint& GetInnerPoint(Id cell, Id id) const {
    return batches_.data()[cell / chunks_.ChunkSize].InnerPoints.data()[-1 - id];
  }
  /// How many polyhedra could not be filled without overlap.
  Id CountUnsound() const { return unsound_; }

private:
  /// What one chunk of cells came to.
  struct Batch : Filling {
    std::vector<Id> Offsets;
  };

  cont::Chunks chunks_;
  std::vector<Batch> batches_;
  std::atomic<Id> unsound_ = 0;
};

}  // namespace vizlet::reshape
