#pragma once

#include <vizlet/cont/data/Validate.h>

#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"

namespace vizlet::test {

/// Each cell's length, area or volume, from its facets. A volume is negative where the cell is inside out.
inline std::vector<Float64> SizesOf(const cont::DataSet& mesh) {
  cont::Token token;
  const cont::CellParts all(mesh);
  const exec::CellParts parts = all.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
  std::vector<Float64> sizes;
  for (Id index = 0; index < mesh.GetNumberOfCells(); ++index) {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    Float64& size = sizes.emplace_back();
    for (IdComponent number = 0; number < parts.GetNumberOfFacets(cell); ++number) {
      const exec::PointList facet = parts.GetFacet(cell, number);
      const auto at = [&](IdComponent i) {
        return parts.Points.Get(facet[i % facet.Count]) - parts.Points.Get(cell.Points[0]);
      };
      Vec3f_64 sum(0);
      Vec3f_64 area(0);
      for (IdComponent i = 0; i < facet.Count; ++i) {
        sum += at(i);
        area += Cross(at(i), at(i + 1)) / 2;
        if (cell.GetDimension() == 1 && i > 0) size += Magnitude(at(i) - at(i - 1));
      }
      size += cell.GetDimension() == 3   ? Dot(area, sum) / (3 * facet.Count)
              : cell.GetDimension() == 2 ? Magnitude(area)
                                         : 0;
    }
  }
  return sizes;
}

inline Float64 SizeOf(const cont::DataSet& mesh) {
  cont::Validate(mesh);
  Float64 total = 0;
  for (const Float64 size : SizesOf(mesh)) total += Abs(size);
  return total;
}

/// It counts both sides of any face that the cells at it do not agree on.
inline Float64 SkinAreaOf(const cont::DataSet& mesh) { return SizeOf(Filtered("surface", {}, mesh)); }

/// A polygon in the plane z = 0, raised to a polyhedron of height 1.
inline cont::DataSet MakePrism(const std::vector<Vec2f_64>& base) {
  const Id count = std::ssize(base);
  std::vector<Vec3f_64> points;
  for (const Float64 z : {0, 1}) {
    for (const Vec2f_64& corner : base) points.emplace_back(corner[0], corner[1], z);
  }
  std::vector<Ids> faces{ValuesOf(cont::ArrayHandleIndex(count)),
                         ValuesOf(cont::ArrayHandleCounting<Id>(count, 1, count))};
  for (Id i = 0; i < count; ++i) faces.push_back({i, (i + 1) % count, (i + 1) % count + count, i + count});
  return MakeMesh(points, {{CELL_SHAPE_POLYHEDRON, ValuesOf(cont::ArrayHandleIndex(2 * count)), faces}});
}

/// Three by two, with a notch of one by one in the top.
inline const std::vector<Vec2f_64> LetterU{{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};

/// The unit tetrahedron with ten nodes.
inline cont::DataSet MakeQuadraticTetrahedron() {
  return MakeMesh({{0, 0, 0},
                   {1, 0, 0},
                   {0, 1, 0},
                   {0, 0, 1},
                   {0.5, 0, 0},
                   {0.5, 0.5, 0},
                   {0, 0.5, 0},
                   {0, 0, 0.5},
                   {0.5, 0, 0.5},
                   {0, 0.5, 0.5}},
                  {{24, ValuesOf(cont::ArrayHandleIndex(10))}});
}

inline cont::DataSet WithCellIds(cont::DataSet mesh) {
  mesh.AddCellField("cell", cont::ArrayHandleIndex(mesh.GetNumberOfCells()));
  return mesh;
}

}  // namespace vizlet::test
