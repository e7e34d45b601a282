// The steps of `surface`. A block's skin is first the facets that an odd number of its solids have, which
// goes by the numbers of their points alone. Only skins that may touch themselves or each other are then
// compared by their geometry, in `contact`: for hanging nodes, stored boundary faces and neighbouring blocks.
#pragma once

#include <vizlet/cont/CellParts.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/data/DataTree.h>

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

/// The mesh in which duplicate ghosts are visible, and so hide the faces that they share. One that repeats
/// another cell stays hidden, since the two would cancel.
cont::DataSet ShowDuplicates(cont::DataSet mesh);

/// Puts the points of a cell in `ids`.
inline void ReadCell(const cont::UnknownCellSet& cells, Id cell, std::vector<Id>& ids) {
  ids.resize(static_cast<std::size_t>(cells.GetNumberOfPointsInCell(cell)));
  cells.GetCellPointIds(cell, ids.data());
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

/// A mesh of these cells, which come from those of `mesh` at `sources`, over the points that they use. Unlike
/// a `cont::NewMesh`, it takes a grid of 2^31 points or more, and merges none.
cont::Subset Rebuild(const cont::DataSet& mesh, const ArrayHandle<UInt8>& shapes,
                     const ArrayHandle<Id>& connectivity, const ArrayHandle<Id>& offsets,
                     const ArrayHandle<Id>& sources);

/// The facets as cells over the points that they use, with the fields of `mesh`. `cellSources` gets the cell
/// that each is from.
cont::Subset AssembleFacets(const cont::DataSet& mesh, const cont::CellParts& parts,
                            const ArrayHandle<Facet>& facets, ArrayHandle<Id>& cellSources);

/// Whether two facets lie against each other at a point that they share. It is quick, and may err towards
/// yes.
bool HasOpposedFacets(const cont::DataSet& skin);

/// The skin of one block.
struct Skin {
  /// The block as the filter was given it.
  cont::DataSet Leaf;
  /// In the order of their cells. Duplicate ghosts and other ranks' cells have facets too, which are ghosts.
  cont::DataSet Facets;
  /// Where each cell and point is from, until they are judged.
  ArrayHandle<Id> CellSources = {};
  ArrayHandle<Id> PointSources = {};
  bool HasSolids = false;
  bool HasFaces = false;
  bool MayTouchItself = false;
  /// Whether `HideCovered` has looked at it. The facets of other ranks' cells are then out of date.
  bool WasJudged = false;
};

/// A collective that takes out of the solids' facets what other solids or stored faces cover, in any block,
/// and turns those stored faces outwards.
void HideCovered(std::vector<Skin>& skins);

/// A collective with all the steps, for each leaf. A table's skin is the table.
std::vector<Skin> FindSkins(const cont::DataTree& input);

}  // namespace vizlet::cut::skin
