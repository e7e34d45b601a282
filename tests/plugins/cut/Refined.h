// Meshes of boxes of several sizes, with hanging nodes where those meet.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "support/Meshes.h"

namespace vizlet::test {

/// Fills boxes with cells. Those of one `body` share the points that they have at one place.
class RefinedMesh {
public:
  using Map = std::function<Vec3f_64(const Vec3f_64&)>;

  /// "hexahedra", "tetrahedra", "wedges", "polyhedra", "bricks" of 20 nodes or "quadratic tetrahedra"; or, at
  /// the bottom of each box, "quadrilaterals" or "triangles".
  explicit RefinedMesh(std::string kind) : kind_(std::move(kind)) {}

  /// Whether each cell gets points of its own.
  bool IsDiscontinuous = false;

  /// The box of that size from `low`, cut into `counts` boxes.
  RefinedMesh& Add(const Vec3f_64& low, const Vec3f_64& size, const Id3& counts, Id body = 0) {
    body_ = body;
    step_ = size / Vec3f_64(counts);
    for (Id box = 0; box < ReduceProduct(counts); ++box) {
      low_ = low + step_ * Vec3f_64(exec::LogicalIndex(box, counts));
      Fill();
    }
    return *this;
  }

  /// The unit cube from (x, 0, 0).
  RefinedMesh& AddCube(Float64 x, Id count, Id body = 0) {
    const bool isFlat = kind_ == "quadrilaterals" || kind_ == "triangles";
    return Add({x, 0, 0}, Vec3f_64(1), {count, count, isFlat ? 1 : count}, body);
  }

  cont::DataSet Make(const Map& map = std::identity()) const {
    std::vector<Vec3f_64> points(points_.size());
    std::ranges::transform(points_, points.begin(), map);
    return MakeMesh(points, cells_);
  }

private:
  /// Each bit of a corner is a step along an axis. `middles` are pairs of positions among the corners.
  Ids& AddCell(UInt8 shape, const Ids& corners, const std::vector<Id2>& middles = {}) {
    const auto placeOf = [&](Id bits) {
      return low_ + step_ * Vec3f_64(Id3(bits & 1, bits >> 1 & 1, bits >> 2));
    };
    const Id body = IsDiscontinuous ? std::ssize(cells_) : body_;
    Ids& ids = cells_.emplace_back(CellOf{shape, {}}).Points;
    const auto add = [&](const Vec3f_64& place) {
      const auto [entry, isNew] = known_.try_emplace({Round(place * 1e6), body}, std::ssize(points_));
      if (isNew) points_.push_back(place);
      ids.push_back(entry->second);
    };
    for (const Id corner : corners) add(placeOf(corner));
    for (const Id2& edge : middles) add((placeOf(corners[edge[0]]) + placeOf(corners[edge[1]])) / 2);
    return ids;
  }

  void Fill() {
    const Ids hexahedron{0, 1, 3, 2, 4, 5, 7, 6};
    if (kind_ == "hexahedra") AddCell(CELL_SHAPE_HEXAHEDRON, hexahedron);
    if (kind_ == "quadrilaterals") AddCell(CELL_SHAPE_QUAD, {0, 1, 3, 2});
    for (const Ids& base : {Ids{0, 1, 3}, Ids{0, 3, 2}}) {
      if (kind_ == "triangles") AddCell(CELL_SHAPE_TRIANGLE, base);
      if (kind_ == "wedges")
        AddCell(CELL_SHAPE_WEDGE, {base[0], base[1], base[2], base[0] + 4, base[1] + 4, base[2] + 4});
    }
    for (const Id2& steps : {Id2(1, 2), Id2(2, 4), Id2(4, 1), Id2(2, 1), Id2(4, 2), Id2(1, 4)}) {
      const Ids corners{0, steps[0], steps[0] + steps[1], 7};
      if (kind_ == "tetrahedra") AddCell(CELL_SHAPE_TETRA, corners);
      if (kind_ == "quadratic tetrahedra")
        AddCell(24, corners, {{0, 1}, {1, 2}, {2, 0}, {0, 3}, {1, 3}, {2, 3}});
    }
    if (kind_ == "bricks") {
      AddCell(
          25, hexahedron,
          {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {4, 5}, {5, 6}, {6, 7}, {7, 4}, {0, 4}, {1, 5}, {2, 6}, {3, 7}});
    }
    if (kind_ == "polyhedra") {
      const Ids ids = AddCell(CELL_SHAPE_POLYHEDRON, {0, 1, 2, 3, 4, 5, 6, 7});
      for (const Id4& face : {Id4(0, 1, 3, 2), Id4(4, 5, 7, 6), Id4(0, 1, 5, 4), Id4(2, 3, 7, 6),
                              Id4(0, 2, 6, 4), Id4(1, 3, 7, 5)})
        cells_.back().Faces.push_back({ids[face[0]], ids[face[1]], ids[face[2]], ids[face[3]]});
    }
  }

  std::string kind_;
  Id body_ = 0;
  Vec3f_64 low_{0};
  Vec3f_64 step_{0};
  std::map<std::pair<Vec3f_64, Id>, Id> known_;
  std::vector<Vec3f_64> points_;
  std::vector<CellOf> cells_;
};

inline const std::vector<std::string> RefinedSolids{"hexahedra", "tetrahedra", "wedges",
                                                    "polyhedra", "bricks",     "quadratic tetrahedra"};

inline cont::DataSet InSinglePrecision(cont::DataSet mesh) {
  mesh.AddCoordinateSystem("points",
                           mesh.GetCoordinateSystem().GetData().ConvertTo(cont::ScalarType::Float32));
  return mesh;
}

/// Turns a place about two axes, and moves it far from the origin.
inline Vec3f_64 TurnAway(const Vec3f_64& at) {
  const Float64 y = 0.8 * at[0] + 0.6 * at[1];
  return {0.6 * at[0] - 0.8 * at[1] + 900, 0.28 * y - 0.96 * at[2] - 500, 0.96 * y + 0.28 * at[2]};
}

inline cont::DataTree MakeBlocks(const std::vector<cont::DataSet>& leaves) {
  cont::DataTree tree;
  tree.Blocks.assign(leaves.begin(), leaves.end());
  return tree;
}

}  // namespace vizlet::test
