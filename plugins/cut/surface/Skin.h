// The steps of `surface`. The skin is the facets that an odd number of visible solids have.
#pragma once

#include <vizlet/cont/CellParts.h>

#include "common/Cells.h"

namespace vizlet::cut::skin {

using cont::ArrayHandle;

/// One cell of the result.
struct Facet {
  Id Cell;
  IdComponent Index;
  bool IsReversed;
};

/// An odd number that is as good as random, so that a product of some tells one set of points from another.
VIZLET_EXEC inline UInt64 Scramble(Id point) {
  UInt64 bits = static_cast<UInt64>(point + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 32) * 0xd1342543de82ef95;
  return (bits ^ bits >> 29) | 1;
}

/// Calls `visit(id)` for each corner of a polygon. Where an edge has collapsed, its two ends are one corner.
VIZLET_EXEC void ForEachCorner(const exec::PointList& polygon, const std::invocable<Id> auto& visit) {
  Id before = polygon.Count > 0 ? polygon[polygon.Count - 1] : 0;
  for (IdComponent i = 0; i < polygon.Count; ++i) {
    const Id point = polygon[i];
    if (point != before) visit(point);
    before = point;
  }
}

/// The same for every polygon with these corners.
VIZLET_EXEC inline UInt64 Fingerprint(const exec::PointList& polygon) {
  UInt64 product = 1;
  ForEachCorner(polygon, [&](Id point) { product *= Scramble(point); });
  return product;
}

/// For each point, whether a facet of the skin has it as a corner.
ArrayHandle<UInt8> MarkSkinPoints(const cont::DataSet& mesh, const cont::CellParts& parts);

/// In the order of the cells: every facet of a cell below three dimensions, and those of solids that have
/// only marked corners.
ArrayHandle<Facet> ListMarkedFacets(const cont::DataSet& mesh, const cont::CellParts& parts,
                                    const ArrayHandle<UInt8>& marks);

/// Takes out, pair by pair, the facets of solids that have the same corners.
ArrayHandle<Facet> DropSharedFacets(const cont::CellParts& parts, const ArrayHandle<Facet>& facets);

/// The skin of a three-dimensional grid, whose neighbours need no search.
ArrayHandle<Facet> ListGridFacets(const cont::DataSet& grid, const cont::CellParts& parts);

/// Polygonal data over the points of `mesh` that `connectivity` uses, with its fields. `makeCells` is told
/// how many points those are, once `connectivity` has their new numbers.
cont::DataSet Rebuild(const cont::DataSet& mesh, const ArrayHandle<Id>& connectivity,
                      const ArrayHandle<Id>& cellSources,
                      const std::function<cont::UnknownCellSet(Id pointCount)>& makeCells);

/// The facets as polygonal data over the points that they use, with the fields of `mesh`.
cont::DataSet AssembleFacets(const cont::DataSet& mesh, const cont::CellParts& parts,
                             const ArrayHandle<Facet>& facets);

/// All the steps. On several ranks, the neighbours' cells hide the facets that they share, and give facets of
/// their own, which are ghosts like them.
cont::DataSet FindSkin(const cont::DataSet& mesh);

}  // namespace vizlet::cut::skin
