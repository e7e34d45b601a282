// Small meshes written out cell by cell, and the measures of meshes of tetrahedra.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include <vizlet/vizlet.h>

namespace vizlet::test {

using Ids = std::vector<Id>;

/// A cell to build. Only a polyhedron has faces.
struct CellOf {
  UInt8 Shape;
  Ids Points;
  std::vector<Ids> Faces = {};
};

inline cont::DataSet MakeMesh(const std::vector<Vec3f_64>& points, const std::vector<CellOf>& cells) {
  std::vector<UInt8> shapes;
  Ids ids;
  Ids faceIds;
  Ids offsets{0};
  Ids cellFaces{0};
  Ids faceOffsets{0};
  for (const CellOf& cell : cells) {
    shapes.push_back(cell.Shape);
    ids.insert(ids.end(), cell.Points.begin(), cell.Points.end());
    offsets.push_back(std::ssize(ids));
    for (const Ids& face : cell.Faces) {
      faceIds.insert(faceIds.end(), face.begin(), face.end());
      faceOffsets.push_back(std::ssize(faceIds));
    }
    cellFaces.push_back(std::ssize(faceOffsets) - 1);
  }
  const auto array = [](const auto& values) { return cont::make_ArrayHandle(values, CopyFlag::On); };
  cont::CellSetExplicit<> set;
  set.Fill(std::ssize(points), array(shapes), array(ids), array(offsets),
           faceIds.empty() ? cont::PolyhedronFaces{}
                           : cont::PolyhedronFaces{{}, array(cellFaces), array(faceOffsets), array(faceIds)});
  return {set, {"points", array(points)}};
}

inline Ids PointsOfCell(const cont::DataSet& mesh, Id cell) {
  Ids ids(static_cast<std::size_t>(mesh.GetCellSet().GetNumberOfPointsInCell(cell)));
  mesh.GetCellSet().GetCellPointIds(cell, ids.data());
  return ids;
}

inline std::vector<Float64> NumbersOf(const cont::Field& field) {
  const auto numbers = field.GetData().ConvertTo(cont::ScalarType::Float64).GetComponents<Float64>();
  return {numbers.ReadSpan().begin(), numbers.ReadSpan().end()};
}

/// The measures of a mesh of tetrahedra, worked out one cell at a time.
struct Solid {
  Float64 Volume = 0;
  Float64 LeastVolume = std::numeric_limits<Float64>::infinity();
  /// Of the triangles that no other tetrahedron has from the other side: the outside, and any crack.
  Float64 FreeArea = 0;

  explicit Solid(const cont::DataSet& mesh) {
    const auto pointArray = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
    const auto points = pointArray.ReadPortal();
    std::map<std::array<Id, 3>, int> balance;
    for (Id cell = 0; cell < mesh.GetNumberOfCells(); ++cell) {
      const Ids ids = PointsOfCell(mesh, cell);
      const Id a = ids.at(0);
      const Id b = ids.at(1);
      const Id c = ids.at(2);
      const Id d = ids.at(3);
      const Float64 volume =
          Dot(TriangleNormal(points.Get(a), points.Get(b), points.Get(c)), points.Get(d) - points.Get(a)) / 6;
      Volume += volume;
      LeastVolume = std::min(LeastVolume, volume);
      for (std::array face : {std::array{a, c, b}, {a, b, d}, {b, c, d}, {c, a, d}}) {
        std::rotate(face.begin(), std::ranges::min_element(face), face.end());
        balance[{face[0], std::min(face[1], face[2]), std::max(face[1], face[2])}] +=
            face[1] < face[2] ? 1 : -1;
      }
    }
    for (const auto& [face, excess] : balance)
      FreeArea += std::abs(excess) *
                  Magnitude(TriangleNormal(points.Get(face[0]), points.Get(face[1]), points.Get(face[2]))) /
                  2;
  }
};

}  // namespace vizlet::test
