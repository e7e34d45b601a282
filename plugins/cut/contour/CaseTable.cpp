#include "contour/CaseTable.h"

#include <array>
#include <mutex>

namespace vizlet::cut {
namespace {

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
    const Model& model = GetModel(shape);
    derived.Shape.Corners = static_cast<IdComponent>(model.Corners.size());
    derived.Shape.Model = model.Centred;
    for (UInt32 above = 0; above < 1U << derived.Shape.Corners; ++above) {
      std::vector<Triangle>& triangles = derived.Cases.emplace_back();
      for (const Cap& cap : CutSolid(model.Sides, model.Part(above)))
        triangles.insert(triangles.end(), cap.Triangles.begin(), cap.Triangles.end());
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
        // A cap faces the higher side.
        triangles.emplace_back(CaseTriangle(ends(0), ends(2), ends(1)),
                               CaseTriangle(ends(0), ends(1), ends(2)));
      }
    }
  }
  shapes_ = cont::make_ArrayHandleMove(std::move(records));
  cases_ = cont::make_ArrayHandleMove(std::move(cases));
  triangles_ = cont::make_ArrayHandleMove(std::move(triangles));
}

}  // namespace vizlet::cut
