#include <vizlet/trials/Meshes.h>

#include <algorithm>
#include <map>

namespace vizlet::trials {

cont::DataSet MakeMesh(const std::vector<Vec3f_64>& points, const std::vector<CellOf>& cells) {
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

Ids PointsOfCell(const cont::DataSet& mesh, Id cell) {
  Ids ids(static_cast<std::size_t>(mesh.GetCellSet().GetNumberOfPointsInCell(cell)));
  mesh.GetCellSet().GetCellPointIds(cell, ids.data());
  return ids;
}

std::vector<Float64> NumbersOf(const cont::Field& field) {
  const auto numbers = field.GetData().ConvertTo(cont::ScalarType::Float64).GetComponents<Float64>();
  return {numbers.ReadSpan().begin(), numbers.ReadSpan().end()};
}

std::vector<Vec3f_64> FindCellMiddles(const cont::DataSet& mesh) {
  if (mesh.GetNumberOfCells() == 0) return {};
  const auto places = mesh.GetCoordinateSystem().GetPoints();
  const auto points = places.ReadPortal();
  std::vector<Vec3f_64> middles;
  for (Id cell = 0; cell < mesh.GetNumberOfCells(); ++cell) {
    const Ids ids = PointsOfCell(mesh, cell);
    Vec3f_64& middle = middles.emplace_back(0);
    for (const Id point : ids) middle += points.Get(point) / static_cast<Float64>(ids.size());
  }
  return middles;
}

cont::DataSet MakeGrid(const Id3& size) {
  const cont::GridExtent extent{size};
  UniformGrid grid{size, Vec3f_64(0), Vec3f_64(1)};
  for (IdComponent axis = 0; axis < 3; ++axis) {
    if (size[axis] == 1) continue;
    grid.Origin[axis] = -1;
    grid.Spacing[axis] = 2 / static_cast<Float64>(size[axis] - 1);
  }
  return {cont::UnknownCellSet(extent), {"points", grid}};
}

cont::DataSet MakeCurved(const cont::DataSet& linear, UInt8 shape, Float64 lift) {
  const std::vector<Id2> tetrahedron{{0, 1}, {1, 2}, {2, 0}, {0, 3}, {1, 3}, {2, 3}};
  const std::vector<Id2> hexahedron{{0, 1}, {1, 2}, {2, 3}, {3, 0}, {4, 5}, {5, 6},
                                    {6, 7}, {7, 4}, {0, 4}, {1, 5}, {2, 6}, {3, 7}};
  const std::vector<Id2> triangle{{0, 1}, {1, 2}, {2, 0}};
  const IdComponent corners = linear.GetCellSet().GetNumberOfPointsInCell(0);
  const std::vector<Id2>& edges = corners == 3 ? triangle : corners == 4 ? tetrahedron : hexahedron;
  const auto coordinates = cont::Snapshot(linear.GetCoordinateSystem().GetPoints());
  std::vector<Vec3f_64> points(coordinates.ReadSpan().begin(), coordinates.ReadSpan().end());
  std::map<std::pair<Id, Id>, Id> nodes;
  std::vector<CellOf> cells;
  for (Id cell = 0; cell < linear.GetNumberOfCells(); ++cell) {
    Ids ids = PointsOfCell(linear, cell);
    for (const Id2& edge : edges) {
      const std::pair<Id, Id> ends = std::minmax(ids.data()[edge[0]], ids.data()[edge[1]]);
      const auto [node, isNew] = nodes.emplace(ends, std::ssize(points));
      if (isNew)
        points.push_back((points.data()[ends.first] + points.data()[ends.second]) / 2 + Vec3f_64(0, 0, lift));
      ids.push_back(node->second);
    }
    cells.push_back({shape, ids});
  }
  return MakeMesh(points, cells);
}

}  // namespace vizlet::trials
