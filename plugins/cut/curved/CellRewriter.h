#pragma once

#include <concepts>
#include <vector>

#include <vizlet/cont/data/CellSetExplicit.h>
#include <vizlet/exec/CellParts.h>

namespace vizlet::cut {

/// Builds cells in the order of some old ones, so that polyhedra keep their faces.
class CellRewriter {
public:
  explicit CellRewriter(const cont::CellSet& old)
      : faces_(old.GetPolyhedronFaces()), oldFaceOffsets_(faces_.CellOffsets.ReadPortal()) {}

  /// Adds a cell in the place of the old cell `source`, or of a part of it.
  template <std::invocable<IdComponent> PointAt>
  void Add(Id source, UInt8 shape, IdComponent count, const PointAt& pointAt) {
    for (IdComponent i = 0; i < count; ++i) connectivity_.push_back(pointAt(i));
    shapes_.push_back(shape);
    offsets_.push_back(std::ssize(connectivity_));
    if (!faces_.IsEmpty()) faceOffsets_.push_back(oldFaceOffsets_.Get(source + 1));
  }

  /// Adds a cell as it is.
  void Keep(const exec::CellParts::Cell& cell) {
    Add(cell.Index, cell.Shape, cell.Points.Count, [&](IdComponent i) { return cell.Points[i]; });
  }

  cont::CellSetExplicit<> Finish(Id pointCount) {
    cont::PolyhedronFaces faces = faces_;
    if (!faces.IsEmpty()) faces.CellOffsets = cont::make_ArrayHandleMove(std::move(faceOffsets_));
    cont::CellSetExplicit<> cells;
    cells.Fill(pointCount, cont::make_ArrayHandleMove(std::move(shapes_)),
               cont::make_ArrayHandleMove(std::move(connectivity_)),
               cont::make_ArrayHandleMove(std::move(offsets_)), faces);
    return cells;
  }

private:
  cont::PolyhedronFaces faces_;
  exec::ArrayPortalIndices oldFaceOffsets_;
  std::vector<UInt8> shapes_;
  std::vector<Id> connectivity_;
  std::vector<Id> offsets_{0};
  std::vector<Id> faceOffsets_{0};
};

}  // namespace vizlet::cut
