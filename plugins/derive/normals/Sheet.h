// The steps that make a surface ready for its normals.
#pragma once

#include <vizlet/cont/CellParts.h>

namespace vizlet::derive {

/// An edge as one polygon has it.
struct Side {
  Id Cell;
  /// Where in the connectivity the cell lists the edge's lower point, and its higher one.
  Id2 Entries;
  /// Whether the polygon runs from the lower to the higher.
  bool Rises;
};

/// Two polygons that share an edge with no third.
struct Hinge {
  Side First;
  Side Second;
};

/// The hinges of a mesh that is no grid.
cont::ArrayHandle<Hinge> FindHinges(const cont::DataSet& mesh, const cont::CellParts& parts);

/// The fewest cells to turn over so that the two at each hinge agree. A one-sided surface is left as it is.
cont::ArrayHandle<bool> FindStrayCells(const cont::ArrayHandle<Hinge>& hinges, Id cellCount);

/// The mesh with a copy of a point for each further group of cells around it, where the groups are parted by
/// hinges that fold by more than `degrees`.
cont::DataSet SplitAtFolds(const cont::DataSet& mesh, const cont::ArrayHandle<Hinge>& hinges,
                           const cont::ArrayHandle<Vec3f_64>& cellNormals, Float64 degrees);

/// The mesh, which is no grid, with the points of the marked polygons in the other order. Strips and curved
/// cells stay as they are.
cont::DataSet TurnOver(const cont::DataSet& mesh, const cont::ArrayHandle<bool>& marked);

}  // namespace vizlet::derive
