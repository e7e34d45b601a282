#include "contour/CaseTable.h"

#include <array>
#include <cmath>
#include <mutex>
#include <numbers>

#include "contour/CutSolid.h"

namespace vizlet::cut {
namespace {

struct Model {
  std::vector<Vec3f_64> Corners;
  Faces Sides;
};

/// A polygon with an apex over it, or with a second polygon.
Model MakeModel(Id sides, bool isPrism) {
  Model model{{}, Faces(isPrism ? 2 : 1)};
  const Float64 turn = 2 * std::numbers::pi / static_cast<Float64>(sides);
  for (Id corner = 0; corner < (isPrism ? 2 * sides : sides); ++corner) {
    const Float64 angle = turn * static_cast<Float64>(corner);
    model.Corners.emplace_back(std::cos(angle), std::sin(angle), corner < sides ? 0 : 2 * std::sin(turn / 2));
    model.Sides[corner < sides ? 0 : 1].push_back(corner);
  }
  if (!isPrism) model.Corners.emplace_back(0, 0, 1);
  for (Id corner = 0; corner < sides; ++corner) {
    const Id next = (corner + 1) % sides;
    model.Sides.push_back(isPrism ? std::vector{corner, next, next + sides, corner + sides}
                                  : std::vector{corner, next, sides});
  }
  OrientFaces(model.Sides, [&](Id corner) { return model.Corners[static_cast<std::size_t>(corner)]; });
  return model;
}

Model MakeModel(UInt8 shape) {
  switch (shape) {
    case CELL_SHAPE_TETRA:
      return MakeModel(3, false);
    case CELL_SHAPE_PYRAMID:
      return MakeModel(4, false);
    case CELL_SHAPE_WEDGE:
      return MakeModel(3, true);
    case CELL_SHAPE_HEXAHEDRON:
      return MakeModel(4, true);
    case CELL_SHAPE_PENTAGONAL_PRISM:
      return MakeModel(5, true);
    case CELL_SHAPE_HEXAGONAL_PRISM:
      return MakeModel(6, true);
    default:
      break;
  }
  // A voxel is a hexahedron whose corners count in x, y and z, not round the faces.
  Model voxel = MakeModel(4, true);
  std::swap(voxel.Corners[2], voxel.Corners[3]);
  std::swap(voxel.Corners[6], voxel.Corners[7]);
  for (std::vector<Id>& face : voxel.Sides) {
    for (Id& corner : face) corner ^= corner >> 1 & 1;
  }
  return voxel;
}

struct Derived {
  std::once_flag Once;
  ShapeCases Shape;
  std::vector<std::vector<Triangle>> Cases;
};

/// Derived when a shape is first met: a hexagonal prism has 4096 cases, and few meshes have one.
const Derived& Derive(UInt8 shape) {
  static std::array<Derived, CELL_SHAPE_HEXAGONAL_PRISM + 1> all;
  Derived& derived = all.at(shape);
  std::call_once(derived.Once, [&] {
    const Model model = MakeModel(shape);
    Vec3f_64 mean(0);
    for (const Vec3f_64& corner : model.Corners) mean += corner / model.Corners.size();
    for (const Vec3f_64& corner : model.Corners) derived.Shape.Model[derived.Shape.Corners++] = corner - mean;
    const auto middle = [&](cont::EdgeKey edge) {
      return (model.Corners[edge.From] + model.Corners[edge.To]) / 2;
    };
    for (Id above = 0; above < Id{1} << derived.Shape.Corners; ++above) {
      derived.Cases.push_back(CutSolid(
          model.Sides, [above](Id corner) { return (above >> corner & 1) != 0; }, middle));
    }
  });
  return derived;
}

}  // namespace

CaseTable::CaseTable(const std::vector<UInt8>& shapes) {
  std::vector<ShapeCases> records(256);
  std::vector<Case> cases;
  std::vector<Vec<CaseTriangle, 2>> triangles;
  for (const UInt8 shape : shapes) {
    const Derived& derived = Derive(shape);
    records[shape] = derived.Shape;
    records[shape].FirstCase = static_cast<Int32>(cases.size());
    for (const std::vector<Triangle>& found : derived.Cases) {
      cases.push_back({static_cast<UInt16>(triangles.size()), static_cast<UInt16>(found.size())});
      for (const Triangle& triangle : found) {
        const auto ends = [&](IdComponent point) {
          return Vec<UInt8, 2>(triangle[point].From, triangle[point].To);
        };
        triangles.emplace_back(CaseTriangle(ends(0), ends(1), ends(2)),
                               CaseTriangle(ends(0), ends(2), ends(1)));
      }
    }
  }
  shapes_ = cont::make_ArrayHandleMove(std::move(records));
  cases_ = cont::make_ArrayHandleMove(std::move(cases));
  triangles_ = cont::make_ArrayHandleMove(std::move(triangles));
}

}  // namespace vizlet::cut
