#pragma once

#include <array>

#include "converters/build/Values.h"

namespace vizlet::converters::detail {

/// Lists of indices: list `i` is the `Items` from `Offsets[i]` up to `Offsets[i + 1]`.
struct Lists {
  ArrayHandleIndices Offsets = cont::make_ArrayHandle<Int32>({0});
  ArrayHandleIndices Items = {};

  Id GetCount() const { return Offsets.GetNumberOfValues() - 1; }
};

/// Lists that grow one item at a time.
struct VIZLET_EXPORT ListsBuilder {
  std::vector<Id> Offsets = {0};
  std::vector<Id> Items;

  void EndList() { Offsets.push_back(std::ssize(Items)); }
  Lists Finish();
};

/// The points of each cell.
VIZLET_EXPORT Lists GetCellLists(const cont::CellSet& cells);

/// Consecutive runs of lists. `shifts` holds what is added to the items of each source; the results lie
/// below `limit`.
VIZLET_EXPORT Lists SpliceLists(std::span<const Lists> sources, std::span<const Run> runs,
                                std::span<const Id> shifts, Id limit);

/// A single-type cell set where the cells allow it, and otherwise an explicit one. It is not validated.
VIZLET_EXPORT cont::UnknownCellSet MakeCells(Id points, const cont::ArrayHandle<UInt8>& shapes,
                                             const Lists& cells, const cont::PolyhedronFaces& faces = {});

/// Whether any cell has this shape.
VIZLET_EXPORT bool HasShape(const cont::CellSet& cells, UInt8 shape);

/// Collects the faces of polyhedra from VTK's face streams: the number of faces, then each face's size and
/// points.
class VIZLET_EXPORT FacesBuilder {
public:
  /// Adds the next cell. The stream of one that is not a polyhedron is empty. Returns its faces' points,
  /// valid until the next call.
  std::span<const Id> AddCell(const exec::ArrayPortalIndices& streams, Id begin, Id end);
  cont::PolyhedronFaces Finish();

private:
  std::vector<Id> cellOffsets_ = {0};
  ListsBuilder faces_;
};

/// The face stream of each polyhedron. Other cells have their points if `withOtherCells`, or else nothing.
VIZLET_EXPORT Lists GetFaceStreams(const cont::CellSet& cells, bool withOtherCells);

/// Whether there are Lagrange or Bezier hexahedra, whose numbering VTK 9 changed.
VIZLET_EXPORT bool HasHigherOrderHexahedra(const cont::CellSet& cells);

/// Turns the numbering of VTK 8 into that of VTK 9, or back: two upright edges change places.
VIZLET_EXPORT DataSet RenumberHigherOrderHexahedra(const DataSet& data);

/// The cells of a grid with VTK's six inclusive bounds, and the reverse.
VIZLET_EXPORT cont::GridExtent MakeExtent(std::span<const Int32, 6> bounds);
VIZLET_EXPORT std::array<int, 6> GetExtentBounds(const cont::GridExtent& extent);

/// How many cells VTK counts in a grid. Unlike ours, its grid of one point has one.
VIZLET_EXPORT Id CountVtkCells(const cont::GridExtent& extent);

/// Gives a grid of one point a vertex if it has cell fields.
VIZLET_EXPORT void KeepLonePointCell(DataSet& data);

/// Coordinates of any kind as three numbers to a point.
VIZLET_EXPORT UnknownArrayHandle GetExplicitPoints(const DataSet& data);

}  // namespace vizlet::converters::detail
