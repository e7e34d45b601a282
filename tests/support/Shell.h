#pragma once

#include <map>
#include <set>
#include <utility>

#include <vizlet/vizlet.h>

namespace vizlet::test {

/// The measures of a mesh of triangles and lines, worked out one cell at a time.
struct Shell {
  Float64 Area = 0;
  Float64 Length = 0;
  /// What the triangles enclose, positive if they face outwards; what the lines enclose seen along z.
  Float64 Volume = 0;
  Float64 EnclosedArea = 0;
  Id EulerCharacteristic = 0;
  /// Edges along which more triangles run one way than the other: cracks, rims, or flipped triangles.
  Id OpenEdges = 0;
  /// Edges that more than two triangles share.
  Id CrowdedEdges = 0;
  Id CollapsedCells = 0;
  Id UnusedPoints = 0;
  Id CoincidentPoints = 0;

  explicit Shell(const cont::DataSet& mesh) {
    const auto pointArray = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
    const auto points = pointArray.ReadPortal();
    std::map<std::pair<Id, Id>, Id2> edges;
    std::set<Id> used;
    for (Id cell = 0; cell < mesh.GetNumberOfCells(); ++cell) {
      Id3 ids;
      const IdComponent size = mesh.GetCellSet().GetNumberOfPointsInCell(cell);
      mesh.GetCellSet().GetCellPointIds(cell, ids.GetPointer());
      const std::set<Id> distinct(ids.GetPointer(), ids.GetPointer() + size);
      CollapsedCells += std::ssize(distinct) < size ? 1 : 0;
      used.insert(distinct.begin(), distinct.end());
      if (size == 2) {
        Length += Magnitude(points.Get(ids[1]) - points.Get(ids[0]));
        EnclosedArea += Cross(points.Get(ids[0]), points.Get(ids[1]))[2] / 2;
      }
      if (size != 3) continue;
      const Vec3f_64 normal = TriangleNormal(points.Get(ids[0]), points.Get(ids[1]), points.Get(ids[2]));
      Area += Magnitude(normal) / 2;
      Volume += Dot(normal, points.Get(ids[0])) / 6;
      for (IdComponent i = 0; i < 3; ++i)
        ++edges[std::minmax(ids[i], ids[(i + 1) % 3])][ids[i] < ids[(i + 1) % 3] ? 0 : 1];
    }
    for (const auto& [edge, uses] : edges) {
      OpenEdges += uses[0] != uses[1] ? 1 : 0;
      CrowdedEdges += uses[0] + uses[1] > 2 ? 1 : 0;
    }
    EulerCharacteristic = mesh.GetNumberOfPoints() - std::ssize(edges) + mesh.GetNumberOfCells();
    UnusedPoints = mesh.GetNumberOfPoints() - std::ssize(used);
    CoincidentPoints = mesh.GetNumberOfPoints() -
                       std::ssize(std::set(pointArray.ReadSpan().begin(), pointArray.ReadSpan().end()));
  }
};

/// Every byte of a data set's points, cells and numeric fields, to compare two bit for bit.
inline std::string BytesOf(const cont::DataSet& mesh) {
  std::string bytes;
  const auto add = [&](const cont::Buffer& buffer) {
    bytes.append(static_cast<const char*>(buffer.Lend().get()), buffer.GetNumberOfBytes());
  };
  add(mesh.GetCoordinateSystem().GetData().GetBuffer());
  add(mesh.GetCellSet().GetConnectivity().GetBuffer());
  for (const cont::Field& field : mesh.GetFields()) add(field.GetData().GetBuffer());
  return bytes;
}

}  // namespace vizlet::test
