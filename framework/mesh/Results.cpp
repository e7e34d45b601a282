#include <vizlet/mesh/Results.h>

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <vizlet/comm/Layers.h>
#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/array/detail/ListWhere.h>
#include <vizlet/cont/data/CellSetExplicit.h>
#include <vizlet/core/CellTypes.h>

namespace vizlet::cont {
namespace {

DataSet MakeVertices(const CoordinateSystem& points) {
  const Id count = points.GetNumberOfPoints();
  CellSetSingleType<> vertices;
  vertices.Fill(count, CELL_SHAPE_VERTEX, 1, ArrayHandleIndex(count));
  return {vertices, points};
}

IdComponent RankInPolygonal(UInt8 shape) {
  return shape == CELL_SHAPE_TRIANGLE_STRIP ? 3 : std::min(GetCellTypeInfo(shape).Dimension, 2);
}

}  // namespace

ArrayHandle<bool> detail::FindShownPoints(const DataSet& mesh) {
  const ArrayHandle<UInt8> flags = mesh.GetGhostFlags(Field::Association::Points);
  if (flags.GetNumberOfValues() == 0 && comm::GetNumberOfRanks() == 1) return {};
  const ArrayHandle<UInt8> owned = comm::GetOwned(mesh, Field::Association::Points);
  auto shown = AllocateArrayHandle<bool>(owned.GetNumberOfValues());
  ForEachRange(owned.GetNumberOfValues(), [flag = flags.ReadSpan(), isOwned = owned.GetReadPointer(),
                                           to = shown.GetWritePointer()](Id begin, Id end) {
    for (Id i = begin; i < end; ++i)
      to[i] = isOwned[i] != 0 && (flag.empty() || (flag.data()[i] & (DuplicateBit | HiddenPointBit)) == 0);
  });
  return shown;
}

ArrayHandle<Id> detail::KeepShown(const ArrayHandle<Id>& ids, const ArrayHandle<bool>& isShown) {
  const std::span<const bool> shown = isShown.ReadSpan();
  if (shown.empty()) return ids;
  const auto mark = [shown, id = ids.GetReadPointer()](Id first, Id size, UInt8* flags) {
    for (Id i = 0; i < size; ++i) {
      const auto own = static_cast<std::size_t>(id[first + i]);
      flags[i] = own >= shown.size() || shown[own];
    }
  };
  return Gather(ids, ListWhere(ids.GetNumberOfValues(), mark)).GetComponents<Id>();
}

DataSet ExtractPoints(const DataSet& mesh, const ArrayHandle<Id>& ids) {
  const Id count = mesh.GetNumberOfPoints();
  for (const Id id : ids.ReadSpan()) {
    if (id < 0 || id >= count)
      throw ErrorBadValue(fmt::format("cannot select point {} among {} points", id, count));
  }
  const ArrayHandle<Id> shown = detail::KeepShown(ids, detail::FindShownPoints(mesh));
  DataSet cloud = MakeVertices(GatherPoints(mesh.GetCoordinateSystem(), shown));
  cloud.SetPolygonal(true);
  MapPointFields(mesh, shown, cloud);
  PassFields(mesh, Field::Association::WholeDataSet, cloud);
  return comm::WithOwnPoints(cloud);
}

DataSet ReplaceCells(const DataSet& mesh, const CellSet& cells, const ArrayHandle<Id>& sources) {
  DataSet replaced = mesh;
  replaced.SetPieces({});
  replaced.SetCellSet(cells);
  const CoordinateSystem& points = mesh.GetCoordinateSystem();
  if (points.GetKind() != CoordinatesKind::Explicit)
    replaced.AddCoordinateSystem(points.GetName(), points.GetData().Freeze());
  MapCellFields(mesh, sources, replaced);
  return replaced;
}

DataSet WithVertices(const DataSet& mesh) {
  if (mesh.GetNumberOfCells() > 0 || mesh.GetNumberOfPoints() == 0) return mesh;
  DataSet cloud = MakeVertices(mesh.GetCoordinateSystem());
  cloud.SetPolygonal(mesh.IsPolygonal());
  PassFields(mesh, Field::Association::Points, cloud);
  PassFields(mesh, Field::Association::WholeDataSet, cloud);
  return cloud;
}

DataSet AsPolygonal(const DataSet& mesh) {
  DataSet polygonal = mesh;
  polygonal.SetPolygonal(true);
  const std::vector<ShapeCount>& counts = mesh.GetCellSet().GetShapeCounts();
  if (std::ranges::all_of(counts, [&](const ShapeCount& count) {
        return RankInPolygonal(count.Shape) == RankInPolygonal(counts[0].Shape);
      }))
    return polygonal;
  const ArrayHandle<UInt8> shapes = mesh.GetCellSet().GetShapes();
  std::array<IdComponent, 256> ranks{};
  for (const ShapeCount& count : counts) ranks[count.Shape] = RankInPolygonal(count.Shape);
  if (std::ranges::is_sorted(shapes.ReadSpan(), {}, [&](UInt8 shape) { return ranks[shape]; }))
    return polygonal;
  std::vector<ArrayHandle<Id>> order(4);
  for (IdComponent rank = 0; ArrayHandle<Id> & cells : order)
    cells = ListIf(shapes, [own = rank++](UInt8 shape) { return RankInPolygonal(shape) == own; });
  return ExtractCells(polygonal, Concatenate(order), UnusedPoints::Keep).Data;
}

UnknownCellSet SimplifyCells(const CellSet& cells) {
  if (cells.GetKind() != CellSetKind::Explicit || cells.GetNumberOfCells() == 0) return cells;
  const UInt8 shape = cells.GetCellShape(0);
  const CellTypeInfo type = GetCellTypeInfo(shape);
  const ArrayHandleIndices connectivity = cells.GetConnectivity();
  if (type.IsVariable || type.PointCount == 0 ||
      connectivity.GetNumberOfValues() != cells.GetNumberOfCells() * type.PointCount ||
      cells.GetShapeCounts().size() != 1)
    return cells;
  CellSetSingleType<> alike;
  alike.Fill(cells.GetNumberOfPoints(), shape, type.PointCount, connectivity);
  return alike;
}

}  // namespace vizlet::cont
