// The steps of a clip. Points are sorted by their side, and cells by their points. `ClipByTable` cuts the
// common shapes, and `ClipByParts` what that leaves; `Assemble` joins their pieces to the cells that stay
// whole.
#pragma once

#include <vizlet/cont/MergeEdges.h>
#include <vizlet/cont/NewPoints.h>
#include <vizlet/cont/array/ArrayHandleAnyNumbers.h>

#include "clip/ClipMesh.h"
#include "common/Cells.h"

namespace vizlet::cut::clip {

using cont::ArrayHandle;

/// A point has one of these bits, and a cell those of its points.
enum Side : UInt8 { Below = 1, Tied = 2, Above = 4, Unknown = 8 };

struct Task {
  const cont::DataSet& Mesh;
  cont::ArrayHandleAnyNumbers Values;
  Float64 Level;
  Keep Kept;
  ArrayHandle<UInt8> Sides;
  /// Whether anything will ask where the new cells came from.
  bool KeepsSources;
  /// Tables put points inside some cells, which would not follow the points that are moved onto curved ones.
  bool UsesTables;
};

/// Lists of points, one after the other. In a mesh of `n` points, an entry below `n` is an old point, `n + i`
/// is inner point `i`, and `~i` is the crossing `Edges[i]`.
struct PointLists {
  ArrayHandle<Int32> Points;
  ArrayHandle<Id> Ends;
};

/// What is left of cut cells, before their points are merged.
struct Pieces {
  ArrayHandle<UInt8> Shapes;
  PointLists Cells;
  ArrayHandle<Id> Sources;
  ArrayHandle<cont::EdgeKey> Edges;
  /// The points that each inner point is the mean of. Only tables make any.
  PointLists InnerPoints;
  /// The faces of polyhedra, and where each cell's end. Tables make none.
  PointLists Faces;
  ArrayHandle<Id> FaceEnds;
};

/// Gives `rest` the cells that no table serves.
Pieces ClipByTable(const Task& task, const ArrayHandle<Id>& cells, ArrayHandle<Id>& rest);
/// Numbers its crossings from `firstEdge` on.
Pieces ClipByParts(const Task& task, const ArrayHandle<Id>& cells, Id firstEdge);

/// Releases the lists as it goes, so that their memory serves for the result. Gives `points` the result's.
cont::DataSet Assemble(const Task& task, const ArrayHandle<Id>& whole, const Pieces& byTable,
                       const Pieces& byParts, const std::string& field, cont::NewPoints& points);

/// A face or an edge that lies on the level, and bounds cells of one side only, belongs to that side. Gives
/// such cells that side's bit.
void AssignBoundaryCells(const cont::DataSet& mesh, const ArrayHandle<UInt8>& sidesOfCells);

/// The mesh with all its wedges wound like those that a clip makes.
cont::DataSet WithUprightWedges(cont::DataSet mesh);
/// Whether the mesh has wedges, linear or curved.
bool HasWedges(const cont::DataSet& mesh);

/// Refuses a count of points that the lists cannot number.
void CheckPointCount(Id count);

}  // namespace vizlet::cut::clip
