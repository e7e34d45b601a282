#include "converters/build/Polygonal.h"

#include <algorithm>

#include <vizlet/cont/data/Validate.h>

#include "converters/build/Pieces.h"

namespace vizlet::converters::detail {
namespace {

UInt8 GetShapeInGroup(std::size_t group, Id size) {
  if (group == Vertices) return size == 1 ? CELL_SHAPE_VERTEX : CELL_SHAPE_POLY_VERTEX;
  if (group == Lines) return size == 2 ? CELL_SHAPE_LINE : CELL_SHAPE_POLY_LINE;
  if (group == Strips) return CELL_SHAPE_TRIANGLE_STRIP;
  return size == 3 ? CELL_SHAPE_TRIANGLE : size == 4 ? CELL_SHAPE_QUAD : CELL_SHAPE_POLYGON;
}

/// A pixel's corners are in rows; a polygon's go round.
Lists GetPolygonLists(const cont::CellSet& cells) {
  Lists lists = GetCellLists(cells);
  if (!HasShape(cells, CELL_SHAPE_PIXEL)) return lists;
  const cont::ArrayHandle<Id> ids = lists.Items.Widen();
  Id* const id = ids.WriteSpan().data();
  const auto offsets = lists.Offsets.ReadPortal();
  const auto shapes = cells.GetShapes();
  for (Id cell = 0; const UInt8 shape : shapes.ReadSpan()) {
    if (shape == CELL_SHAPE_PIXEL) std::swap(id[offsets.Get(cell) + 2], id[offsets.Get(cell) + 3]);
    ++cell;
  }
  return {lists.Offsets, ids};
}

}  // namespace

PolygonalGroup GetPolygonalGroup(UInt8 shape) {
  if (shape == CELL_SHAPE_EMPTY || shape > CELL_SHAPE_QUAD) return NotPolygonal;
  if (shape <= CELL_SHAPE_POLY_VERTEX) return Vertices;
  if (shape <= CELL_SHAPE_POLY_LINE) return Lines;
  return shape == CELL_SHAPE_TRIANGLE_STRIP ? Strips : Polygons;
}

bool FitsPolygonal(const cont::CellSet& cells) {
  return std::ranges::none_of(cells.GetShapeCounts(), [](const cont::ShapeCount& found) {
    return GetPolygonalGroup(found.Shape) == NotPolygonal;
  });
}

DataSet MakePolygonal(const UnknownArrayHandle& points, const PolygonalCells& groups) {
  std::vector<Run> runs;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    cont::ValidateOffsets(groups[group].Offsets, groups[group].Items.GetNumberOfValues(), "cell");
    AppendRun(runs, group, 0, groups[group].GetCount());
  }
  const auto shapes = cont::AllocateArrayHandle<UInt8>(CountValues(runs));
  for (const Run& run : runs) {
    const auto offsets = groups[run.Source].Offsets.ReadPortal();
    cont::ForEachRange(run.Count, [&, to = shapes.WriteSpan().data() + run.To](Id begin, Id end) {
      for (Id i = begin; i < end; ++i)
        to[i] = GetShapeInGroup(run.Source, offsets.Get(i + 1) - offsets.Get(i));
    });
  }
  const Id count = points.GetNumberOfValues();
  const Lists cells =
      runs.size() == 1 ? groups[runs[0].Source] : SpliceLists(groups, runs, std::array<Id, 4>{}, count);
  DataSet data(MakeCells(count, shapes, cells), {PointsName, points});
  data.SetPolygonal(true);
  return data;
}

SortedPolygonal::SortedPolygonal(const DataSet& data) : Data(data) {
  const cont::UnknownCellSet& cells = data.GetCellSet();
  std::array<Id, 4> counts{};
  for (const cont::ShapeCount& found : cells.GetShapeCounts())
    counts.at(GetPolygonalGroup(found.Shape)) += found.Count;
  if (const auto* only = std::ranges::find(counts, cells.GetNumberOfCells()); only != counts.end()) {
    Groups[AsSize(only - counts.begin())] = GetPolygonLists(cells);
    return;
  }
  const auto shapes = cells.GetShapes();
  std::vector<Run> order;
  for (std::size_t group = 0; group < counts.size(); ++group) {
    for (Id cell = 0; const UInt8 shape : shapes.ReadSpan()) {
      if (GetPolygonalGroup(shape) == group) AppendRun(order, 0, cell, 1);
      ++cell;
    }
  }
  if (order.size() > 1) Data = SelectCells(data, order);
  const std::array sorted{GetPolygonLists(Data.GetCellSet())};
  Id first = 0;
  for (std::size_t group = 0; group < counts.size(); first += counts[group++]) {
    Groups[group] = SpliceLists(sorted, std::array{Run{0, first, 0, counts[group]}}, std::array{Id{0}},
                                data.GetNumberOfPoints());
  }
}

}  // namespace vizlet::converters::detail
