// Small meshes written out cell by cell, and the measures of meshes of tetrahedra.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include <vizlet/trials/Meshes.h>
#include <vizlet/vizlet.h>

namespace vizlet::test {

using trials::CellOf;
using trials::Ids;
using trials::MakeMesh;
using trials::NumbersOf;
using trials::PointsOfCell;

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
