#include "converters/build/Cells.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include <vizlet/cont/data/Validate.h>
#include <vizlet/core/CellTypes.h>

namespace vizlet::converters::detail {
namespace {

constexpr UInt8 LagrangeHexahedron = 72;
constexpr UInt8 BezierHexahedron = 79;

/// The number of points in each cell if all are alike and a single-type cell set can hold them; else 0.
IdComponent FindCommonSize(std::span<const UInt8> shapes, const Lists& cells) {
  if (shapes.empty() || cells.GetCount() != std::ssize(shapes)) return 0;
  const auto offsets = cells.Offsets.ReadPortal();
  const Id size = cells.Items.GetNumberOfValues() / cells.GetCount();
  const CellTypeInfo type = GetCellTypeInfo(shapes[0]);
  if (type.Name == nullptr || shapes[0] == CELL_SHAPE_EMPTY || shapes[0] == CELL_SHAPE_POLYHEDRON) return 0;
  if (size < type.PointCount || !cont::FitsNarrowIndices(size) || offsets.Get(0) != 0) return 0;
  std::atomic<bool> alike = size * cells.GetCount() == cells.Items.GetNumberOfValues();
  cont::ForEachRange(cells.GetCount(), [&](Id begin, Id end) {
    bool same = alike;
    for (Id cell = begin; cell < end && same; ++cell)
      same = shapes[AsSize(cell)] == shapes[0] && offsets.Get(cell + 1) == (cell + 1) * size;
    if (!same) alike = false;
  });
  return alike ? static_cast<IdComponent>(size) : 0;
}

template <std::integral Index>
Lists SpliceListsAs(std::span<const exec::IndexLists> sources, std::span<const Run> runs,
                    std::span<const Id> shifts, Id itemCount) {
  const auto offsets = cont::AllocateArrayHandle<Index>(CountValues(runs) + 1);
  const auto items = cont::AllocateArrayHandle<Index>(itemCount);
  Index* offset = offsets.WriteSpan().data();
  Index* const to = items.WriteSpan().data();
  Id next = 0;
  for (const Run& run : runs) {
    const exec::IndexLists& from = sources[run.Source];
    const Id first = from.Offsets.Get(run.From);
    for (Id i = run.From; i < run.From + run.Count; ++i)
      *offset++ = static_cast<Index>(from.Offsets.Get(i) - first + next);
    for (Id i = first, end = from.Offsets.Get(run.From + run.Count); i < end; ++i)
      to[next++] = static_cast<Index>(from.Indices.Get(i) + shifts[run.Source]);
  }
  *offset = static_cast<Index>(next);
  return {offsets, items};
}

}  // namespace

Lists ListsBuilder::Finish() {
  return {cont::make_ArrayHandleMove(std::exchange(Offsets, {0})),
          cont::make_ArrayHandleMove(std::exchange(Items, {}))};
}

Lists GetCellLists(const cont::CellSet& cells) {
  if (cells.GetNumberOfCells() == 0) return {};
  return {cells.GetOffsets(), cells.GetConnectivity()};
}

Lists SpliceLists(std::span<const Lists> sources, std::span<const Run> runs, std::span<const Id> shifts,
                  Id limit) {
  std::vector<exec::IndexLists> portals;
  for (const Lists& source : sources)
    portals.push_back({source.Offsets.ReadPortal(), source.Items.ReadPortal()});
  Id items = 0;
  for (const Run& run : runs)
    items +=
        portals[run.Source].Offsets.Get(run.From + run.Count) - portals[run.Source].Offsets.Get(run.From);
  const bool narrow = cont::FitsNarrowIndices(std::max(items, limit)) &&
                      std::ranges::all_of(sources, &ArrayHandleIndices::IsNarrow, &Lists::Items);
  return (narrow ? SpliceListsAs<Int32> : SpliceListsAs<Int64>)(portals, runs, shifts, items);
}

cont::UnknownCellSet MakeCells(Id points, const cont::ArrayHandle<UInt8>& shapes, const Lists& cells,
                               const cont::PolyhedronFaces& faces) {
  if (const IdComponent size = FindCommonSize(shapes.ReadSpan(), cells)) {
    cont::CellSetSingleType<> single;
    single.Fill(points, shapes.ReadSpan()[0], size, cells.Items);
    return single;
  }
  cont::CellSetExplicit<> mixed;
  mixed.Fill(points, shapes, cells.Items, cells.Offsets, faces);
  return mixed;
}

bool HasShape(const cont::CellSet& cells, UInt8 shape) {
  return std::ranges::count(cells.GetShapeCounts(), shape, &cont::ShapeCount::Shape) > 0;
}

std::span<const Id> FacesBuilder::AddCell(const exec::ArrayPortalIndices& streams, Id begin, Id end) {
  const std::size_t first = faces_.Items.size();
  const auto fail = [this] {
    Fail("the faces of cell {}, a polyhedron, do not add up to the length of their list",
         cellOffsets_.size() - 1);
  };
  if (begin < 0 || end < begin || end > streams.GetNumberOfValues()) fail();
  Id at = begin;
  for (Id faces = at < end ? streams.Get(at++) : 0; faces > 0; --faces) {
    const Id size = at < end ? streams.Get(at++) : -1;
    if (size < 0 || size > end - at) fail();
    for (Id i = 0; i < size; ++i) faces_.Items.push_back(streams.Get(at++));
    faces_.EndList();
  }
  if (at != end) fail();
  cellOffsets_.push_back(std::ssize(faces_.Offsets) - 1);
  return std::span(faces_.Items).subspan(first);
}

cont::PolyhedronFaces FacesBuilder::Finish() {
  if (cellOffsets_.back() == 0) return {};
  const Lists faces = faces_.Finish();
  return {{}, cont::make_ArrayHandleMove(std::move(cellOffsets_)), faces.Offsets, faces.Items};
}

Lists GetFaceStreams(const cont::CellSet& cells, bool withOtherCells) {
  const Lists lists = GetCellLists(cells);
  const cont::PolyhedronFaces& faces = cells.GetPolyhedronFaces();
  const auto shapes = cells.GetShapes();
  const exec::IndexLists points{lists.Offsets.ReadPortal(), lists.Items.ReadPortal()};
  const exec::IndexLists corners{faces.FaceOffsets.ReadPortal(), faces.Connectivity.ReadPortal()};
  const auto firstFaces = faces.CellOffsets.ReadPortal();
  ListsBuilder streams;
  const auto append = [&](const exec::IndexLists& from, Id list) {
    for (Id i = from.Offsets.Get(list); i < from.Offsets.Get(list + 1); ++i)
      streams.Items.push_back(from.Indices.Get(i));
  };
  for (Id cell = 0; const UInt8 shape : shapes.ReadSpan()) {
    if (shape == CELL_SHAPE_POLYHEDRON) {
      streams.Items.push_back(firstFaces.Get(cell + 1) - firstFaces.Get(cell));
      for (Id face = firstFaces.Get(cell); face < firstFaces.Get(cell + 1); ++face) {
        streams.Items.push_back(corners.GetNumberOfIndices(face));
        append(corners, face);
      }
    } else if (withOtherCells) {
      append(points, cell);
    }
    streams.EndList();
    ++cell;
  }
  return streams.Finish();
}

bool HasHigherOrderHexahedra(const cont::CellSet& cells) {
  return HasShape(cells, LagrangeHexahedron) || HasShape(cells, BezierHexahedron);
}

DataSet RenumberHigherOrderHexahedra(const DataSet& data) {
  const cont::UnknownCellSet& cells = data.GetCellSet();
  if (!HasHigherOrderHexahedra(cells)) return data;
  cont::Validate(data);
  cont::ArrayHandle<Float64> degrees;
  for (const Field& field : data.GetFields()) {
    if (field.IsCellField() && field.HasRole(FieldRole::HigherOrderDegrees) &&
        field.GetNumberOfComponents() == 3)
      degrees = field.GetData().ConvertTo(ScalarType::Float64).GetComponents<Float64>();
  }
  const std::span<const Float64> given = degrees.ReadSpan();
  const Lists lists = GetCellLists(cells);
  const auto offsets = lists.Offsets.ReadPortal();
  const auto shapes = cells.GetShapes();
  const cont::ArrayHandle<Id> ids = lists.Items.Widen();
  Id* const id = ids.WriteSpan().data();
  for (Id cell = -1; const UInt8 shape : shapes.ReadSpan()) {
    ++cell;
    if (shape != LagrangeHexahedron && shape != BezierHexahedron) continue;
    const auto size = static_cast<Float64>(offsets.Get(cell + 1) - offsets.Get(cell));
    const auto innerPoints = [&](Id axis) {
      const Float64 degree = given.empty() ? std::round(std::cbrt(size)) - 1 : given[AsSize(3 * cell + axis)];
      if (!(degree >= 1 && degree < size))
        Fail("cell {} has {} points, but the degree {}", cell, size, degree);
      return static_cast<Id>(degree) - 1;
    };
    // The corners come first, then the eight level edges, then the four upright ones.
    const Id upright = innerPoints(2);
    const Id third = offsets.Get(cell) + 8 + 4 * innerPoints(0) + 4 * innerPoints(1) + 2 * upright;
    if (third + 2 * upright > offsets.Get(cell + 1)) Fail("cell {} has too few points for its degrees", cell);
    std::swap_ranges(id + third, id + third + upright, id + third + upright);
  }
  DataSet renumbered = data;
  renumbered.SetCellSet(
      MakeCells(data.GetNumberOfPoints(), shapes, {lists.Offsets, ids}, cells.GetPolyhedronFaces()));
  return renumbered;
}

cont::GridExtent MakeExtent(std::span<const Int32, 6> bounds) {
  cont::GridExtent extent;
  Float64 points = 1;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    extent.Start[axis] = bounds[AsSize(2 * axis)];
    extent.PointDimensions[axis] = std::max<Id>(bounds[AsSize(2 * axis + 1)] - extent.Start[axis] + 1, 0);
    points *= static_cast<Float64>(std::max<Id>(extent.PointDimensions[axis], 1));
  }
  if (const Id3& size = extent.PointDimensions; points > MostItems)
    Fail("a grid of {} x {} x {} points is over the limit of {} points", size[0], size[1], size[2],
         MostItems);
  return extent;
}

std::array<int, 6> GetExtentBounds(const cont::GridExtent& extent) {
  std::array<int, 6> bounds{};
  for (IdComponent side = 0; side < 6; ++side) {
    const Id index = extent.Start[side / 2] + side % 2 * (extent.PointDimensions[side / 2] - 1);
    if (!std::in_range<int>(index)) Fail("VTK's grids have 32-bit indices, but this one reaches {}", index);
    bounds[AsSize(side)] = static_cast<int>(index);
  }
  return bounds;
}

Id CountVtkCells(const cont::GridExtent& extent) {
  return extent.PointDimensions == Id3(1) ? 1 : cont::UnknownCellSet(extent).GetNumberOfCells();
}

void KeepLonePointCell(DataSet& data) {
  if (data.GetCellSet().GetKind() != cont::CellSetKind::Structured || data.GetNumberOfPoints() != 1 ||
      std::ranges::none_of(data.GetFields(), &Field::IsCellField))
    return;
  cont::CellSetSingleType<> vertex;
  vertex.Fill(1, CELL_SHAPE_VERTEX, 1, cont::make_ArrayHandle<Int32>({0}));
  data.SetCellSet(vertex);
}

UnknownArrayHandle GetExplicitPoints(const DataSet& data) {
  if (data.GetNumberOfCoordinateSystems() == 0) return {ScalarType::Float32, 3};
  return data.GetCoordinateSystem().GetData().Freeze();
}

}  // namespace vizlet::converters::detail
