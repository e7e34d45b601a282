#include "common/Cells.h"

#include <algorithm>

#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/core/CellTypes.h>

#include "common/Join.h"

namespace vizlet::cut {
namespace {

struct ClearHidden : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn isVisible, FieldInOut bits);

  VIZLET_EXEC void operator()(bool isVisible, UInt8& bits) const { bits = isVisible ? bits : 0; }
};

IdComponent RankShape(UInt8 shape) {
  return shape == CELL_SHAPE_TRIANGLE_STRIP ? 3 : std::min(GetCellTypeInfo(shape).Dimension, 2);
}

}  // namespace

cont::DataSet WithVertices(const cont::DataSet& mesh) {
  const Id count = mesh.GetNumberOfPoints();
  if (mesh.GetNumberOfCells() > 0 || count == 0) return mesh;
  cont::CellSetSingleType<> vertices;
  vertices.Fill(count, CELL_SHAPE_VERTEX, 1, cont::ArrayHandleIndex(count));
  cont::DataSet cloud(vertices, mesh.GetCoordinateSystem());
  cloud.SetPolygonal(mesh.IsPolygonal());
  cont::PassFields(mesh, cont::Field::Association::Points, cloud);
  cont::PassFields(mesh, cont::Field::Association::WholeDataSet, cloud);
  return cloud;
}

void ClearHiddenCells(const cont::DataSet& mesh, const cont::ArrayHandle<UInt8>& cellBits) {
  const cont::ArrayHandle<bool> isVisible = cont::FindVisibleCells(mesh);
  if (isVisible.GetNumberOfValues() > 0) cont::Invoker{}(ClearHidden{}, isVisible, cellBits);
}

cont::DataSet AsPolygonal(const cont::DataSet& mesh) {
  cont::DataSet polygonal = mesh;
  polygonal.SetPolygonal(true);
  const std::vector<cont::ShapeCount>& counts = mesh.GetCellSet().GetShapeCounts();
  if (std::ranges::all_of(
          counts, [&](const auto& count) { return RankShape(count.Shape) == RankShape(counts[0].Shape); }))
    return polygonal;
  const cont::ArrayHandle<UInt8> shapes = mesh.GetCellSet().GetShapes();
  std::vector<cont::ArrayHandle<Id>> order(4);
  for (IdComponent rank = 0; cont::ArrayHandle<Id> & cells : order)
    cells = cont::ListIf(shapes, [own = rank++](UInt8 shape) { return RankShape(shape) == own; });
  return cont::ExtractCells(polygonal, Join(order), cont::UnusedPoints::Keep).Data;
}

cont::UnknownCellSet Simplify(const cont::CellSetExplicit<>& cells) {
  const std::vector<cont::ShapeCount>& counts = cells.GetShapeCounts();
  if (counts.size() != 1) return cells;
  const CellTypeInfo type = GetCellTypeInfo(counts[0].Shape);
  const cont::ArrayHandleIndices connectivity = cells.GetConnectivity();
  if (type.IsVariable || connectivity.GetNumberOfValues() != counts[0].Count * type.PointCount) return cells;
  cont::CellSetSingleType<> alike;
  alike.Fill(cells.GetNumberOfPoints(), counts[0].Shape, type.PointCount, connectivity);
  return alike;
}

}  // namespace vizlet::cut
