// Curved cells are cut as flat parts between their nodes, and the points that this makes are then moved to
// where the cells' own shape functions reach the level. In a mesh so coarse that flat parts would miss its
// shape or its field, the cells are first divided more finely. Thin.h has an exception.
#pragma once

#include <functional>

#include <vizlet/vizlet.h>

namespace vizlet::cut {

/// Gives the number at each point of a mesh that a filter cuts by.
using Gauge = std::function<cont::UnknownArrayHandle(const cont::DataSet&)>;

/// The levels that will be cut.
struct Levels {
  Gauge Measure;
  std::vector<Float64> At;
};

/// The points at which one level crosses edges.
struct Crossings {
  Gauge Measure;
  Float64 Level;
  cont::ArrayHandle<cont::EdgePoint> Points;
};

/// Where a point lies in a curved cell. One on a face or an edge has a site in each cell there.
struct Site {
  Id Point;
  cont::CellPlace Place;
};

/// Follows the cuts through one mesh. It costs nothing for a mesh without curved cells.
class CurvedCut {
public:
  /// `mesh` is the filter's `leaf`, with any fields added. `narrow` may drop cells that no level is near.
  CurvedCut(const cont::DataSet& leaf, const cont::DataSet& mesh, const std::vector<Levels>& levels,
            const std::function<cont::DataSet(const cont::DataSet&)>& narrow);

  /// The mesh to cut.
  const cont::DataSet& GetMesh() const { return mesh_; }
  /// The same for a filter that passes cells on and narrows nothing. They have their types in the mesh
  /// that was `given`, unless they were divided, or share an added node with a cell that a level reaches.
  cont::DataSet GetMeshWithOldTypes(const cont::DataSet& given) const;

  bool HasCurves() const { return hasCurves_; }

  /// `output` has the `crossings`, in order, from its point `first` on. Gives those in curved cells their
  /// true positions and fields, but leaves the field `exact`. Returns their sites.
  std::vector<Site> Place(const std::vector<Crossings>& crossings, Id first, const std::string& exact,
                          cont::DataSet& output) const;

  /// Goes on to a cut of the result, whose points are those `kept`, which rise, and then those of `added`.
  void Follow(const cont::ArrayHandle<Id>& kept, const std::vector<Site>& added);

private:
  /// The mesh whose cells the sites are in.
  cont::DataSet curved_;
  cont::DataSet mesh_;
  /// By point, and then by cell.
  std::vector<Site> sites_;
  /// The thin cells that `mesh_` has as flat ones.
  std::vector<Id> flattened_;
  bool hasCurves_;
  /// Whether it is known that no level passes through a curved cell.
  bool misses_ = false;
};

/// The mesh with each pyramid of 14 nodes, which VTK cannot hold, as the one of 13 that it was made from.
cont::DataSet WithStorablePyramids(const cont::DataSet& mesh);

/// A collective that gives the ghost layers that `CurvedCut` needs. Ranks must place a point that they share
/// by the same cell, or its last bits would differ.
Id CountCurvedLayers(const cont::DataTree& input, const plugin::Arguments& arguments);

}  // namespace vizlet::cut
