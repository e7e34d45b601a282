#include "Filters.h"
#include "common/Cells.h"

namespace vizlet::cut {
namespace {

using cont::ArrayHandle;

/// Every `Stride`th of a grid's points or cells along each axis, `Size` of them from `First` on.
struct Lattice {
  Id3 First;
  Id3 Stride;
  Id3 Size;
};

/// The first `count` of the lattice's flat indices in the whole grid. They are made row by row, without a
/// division for each.
ArrayHandle<Id> ListSources(const Lattice& part, const Id3& wholeSize, Id count) {
  auto sources = cont::AllocateArrayHandle<Id>(count);
  cont::ForEachRange(count, [&, to = sources.WriteSpan().data()](Id begin, Id end) {
    for (Id index = begin; index < end;) {
      const Id3 place = exec::LogicalIndex(index, part.Size);
      const Id rowEnd = std::min(end, index + part.Size[0] - place[0]);
      const Id stride = part.Stride[0];
      for (Id source = exec::FlatIndex(part.First + place * part.Stride, wholeSize); index < rowEnd;
           source += stride)
        to[index++] = source;
    }
  });
  return sources;
}

/// One whole number, or `count` of them, or none.
std::vector<Id> GetIndices(const plugin::Arguments& arguments, const std::string& name, std::size_t count) {
  const std::vector<Float64> numbers = arguments.GetList(name);
  if ((numbers.size() > 1 && numbers.size() != count) ||
      std::ranges::any_of(numbers, [](Float64 number) { return number != std::round(number); })) {
    throw cont::ErrorUsage(name + "=" + arguments.GetText(name) + ": one whole number is needed, or " +
                           std::to_string(count));
  }
  std::vector<Id> indices(numbers.size());
  std::ranges::transform(numbers, indices.begin(),
                         [](Float64 number) { return static_cast<Id>(std::clamp(number, -1e18, 1e18)); });
  return indices;
}

Lattice ChoosePoints(const cont::GridExtent& extent, const plugin::Arguments& arguments) {
  const std::vector<Id> strides = GetIndices(arguments, "stride", 3);
  Lattice part{Id3(0), Id3(1), Id3(0)};
  for (IdComponent axis = 0; axis < 3; ++axis) {
    const std::string name(1, "ijk"[axis]);
    const std::vector<Id> ends = GetIndices(arguments, name, 2);
    Id last = extent.PointDimensions[axis] - 1;
    if (!ends.empty()) {
      if (ends.front() > ends.back())
        throw cont::ErrorUsage(name + "=" + arguments.GetText(name) +
                               ": the first index is above the last; swap them");
      part.First[axis] = std::max<Id>(ends.front() - extent.Start[axis], 0);
      last = std::min(last, ends.back() - extent.Start[axis]);
    }
    if (!strides.empty()) part.Stride[axis] = strides[static_cast<std::size_t>(axis) % strides.size()];
    if (last >= part.First[axis]) {
      part.Size[axis] = (last - part.First[axis]) / part.Stride[axis] + 1;
    } else if (!ends.empty()) {
      const std::string whose = " misses a grid whose " + name + " runs from " +
                                std::to_string(extent.Start[axis]) + " to " +
                                std::to_string(extent.Start[axis] + extent.PointDimensions[axis] - 1);
      arguments.Note((name + "=" + arguments.GetText(name)).append(whose));
    }
  }
  return part;
}

/// The points of `part`, a lattice in `whole`, that lie in a slab of it. A lone layer has none of the cells
/// between several.
Lattice Restrict(Lattice part, const cont::GridExtent& whole, const cont::GridExtent& slab) {
  for (IdComponent axis = 0; axis < 3; ++axis) {
    const Id first = part.First[axis] + whole.Start[axis] - slab.Start[axis];
    const Id stride = part.Stride[axis];
    const Id skipped = first < 0 ? (-first - 1) / stride + 1 : 0;
    part.First[axis] = first + skipped * stride;
    const Id room = slab.PointDimensions[axis] - part.First[axis];
    const Id size = std::min(part.Size[axis] - skipped, room > 0 ? (room - 1) / stride + 1 : 0);
    part.Size[axis] = size < std::min<Id>(part.Size[axis], 2) ? 0 : size;
  }
  return part;
}

/// A cell of the result reaches a stride into the next rank's slab.
Id CountLayers(const cont::DataTree&, const plugin::Arguments& arguments) {
  const std::vector<Id> strides = GetIndices(arguments, "stride", 3);
  return strides.empty() ? 1 : std::ranges::max(strides);
}

cont::CoordinateSystem CutCoordinates(const cont::CoordinateSystem& all, const Lattice& part,
                                      const Id3& start, const ArrayHandle<Id>& sources) {
  if (all.GetKind() == cont::CoordinatesKind::Explicit) return cont::GatherPoints(all, sources);
  if (all.GetKind() == cont::CoordinatesKind::Rectilinear) {
    const auto planes = [&](IdComponent axis) {
      return cont::Gather(all.GetAxis(axis), cont::Snapshot(cont::ArrayHandleCounting<Id>(
                                                 part.First[axis], part.Stride[axis], part.Size[axis])));
    };
    return {all.GetName(), planes(0), planes(1), planes(2)};
  }
  UniformGrid grid = all.GetUniformGrid();
  grid.Origin = grid.Locate(Vec3f_64(part.First - start * part.Stride));
  grid.Spacing = grid.Spacing * Vec3f_64(part.Stride);
  grid.Dimensions = part.Size;
  grid.Start = start;
  return {all.GetName(), grid};
}

cont::DataSet SubGrid(const cont::DataSet& given, const plugin::Arguments& arguments) {
  const cont::DataSet input = comm::WithOrigins(given);
  if (input.GetNumberOfPoints() == 0) return input;
  if (input.GetCellSet().GetKind() != cont::CellSetKind::Structured)
    throw cont::ErrorFilterExecution(
        "the mesh is not a grid, so it has no indices; extract-cells and clip cut any mesh");
  const cont::GridExtent& whole = input.GetCellSet().GetExtent();
  const cont::GridExtent ofAllRanks = comm::GetWholeExtent(input);
  const Lattice points = Restrict(ChoosePoints(ofAllRanks, arguments), ofAllRanks, whole);
  if (ReduceProduct(points.Size) == 0) return cont::ExtractCells(input, {}).Data;
  const Id3 start = (whole.Start + points.First) / points.Stride;
  const ArrayHandle<Id> sources = ListSources(points, whole.PointDimensions, ReduceProduct(points.Size));
  cont::DataSet output(cont::UnknownCellSet(cont::GridExtent{points.Size, start}),
                       CutCoordinates(input.GetCoordinateSystem(), points, start, sources));
  // A layer of points takes the cells after it, but the last layer has none.
  const Id3 wholeCells = Max(whole.PointDimensions - Id3(1), Id3(1));
  const Lattice cells{Min(points.First, wholeCells - Id3(1)), points.Stride,
                      Max(points.Size - Id3(1), Id3(1))};
  const bool hasCellFields = std::ranges::any_of(input.GetFields(), &cont::Field::IsCellField);
  cont::MapFields(input, sources,
                  ListSources(cells, wholeCells, hasCellFields ? output.GetNumberOfCells() : 0), output);
  return output;
}

plugin::Parameter AxisParameter(const std::string& name, const std::string& ordinal) {
  return plugin::ListParameter(
      name, {},
      "The first and last point along the " + ordinal + " axis, or one index for a layer; by default all.");
}

/// With a layer more at each end, since a single layer takes its cells' values from one side or the other.
plugin::DataRequest NeedsRange(const plugin::DataRequest& wanted, const plugin::Settings& given) {
  constexpr Float64 farthest = 1e18;
  RangeId3 box;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    const std::string name(1, "ijk"[axis]);
    std::vector<Float64> ends;
    if (given.contains(name)) ends = plugin::ParseNumbers(AxisParameter(name, {}), given.at(name));
    if (ends.empty()) ends = {-farthest, farthest};
    box[axis] = {static_cast<Id>(std::clamp(ends.front(), -farthest, farthest)) - 1,
                 static_cast<Id>(std::clamp(ends.back(), -farthest, farthest)) + 2};
  }
  return {.Fields = wanted.Fields, .Extent = box};
}

}  // namespace

plugin::Filter SubGridFilter() {
  plugin::Parameter stride =
      plugin::ListParameter("stride", {1}, "Keeps every nth point: one number, or one for each axis.");
  stride.Limits = {1, std::numeric_limits<Float64>::infinity()};
  return {.Name = "sub-grid",
          .Summary = "Keeps a range of a grid's indices, or every nth, as a grid of the same kind.",
          .Parameters = {AxisParameter("i", "first"), AxisParameter("j", "second"),
                         AxisParameter("k", "third"), stride},
          .Run = SubGrid,
          .CountGhostLayers = CountLayers,
          .Needs = NeedsRange,
          .Keywords = {"extract subset", "VOI", "crop", "downsample"}};
}

}  // namespace vizlet::cut
