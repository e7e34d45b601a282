#include <algorithm>
#include <cmath>

#include "converters/build/Amr.h"
#include "converters/build/Cells.h"
#include "converters/build/Unread.h"
#include "converters/modules/hdf/vtkhdf/Block.h"

namespace vizlet::converters::detail::vtkhdf {
namespace {

h5::Shape WithoutOnes(h5::Shape shape) {
  std::erase(shape, 1);
  return shape;
}

/// The components of an array of `shape` on a grid of `size`, or 0 if it does not fit. Writers differ in
/// whether they keep flat axes, and some list the values in one dimension.
Id FitComponents(const h5::Shape& shape, const Id3& size) {
  const h5::Shape given = WithoutOnes(shape);
  const h5::Shape grid{size[2], size[1], size[0]};
  for (const h5::Shape& wanted : {WithoutOnes(grid), WithoutOnes({h5::CountValues(grid)})}) {
    if (given == wanted) return 1;
    if (given.size() == wanted.size() + 1 && std::equal(wanted.begin(), wanted.end(), given.begin()))
      return given.back();
  }
  return 0;
}

/// The step's values on a grid of `size`. Time is the first dimension of an array that has it.
UnknownArrayHandle ReadGridValues(const Block& block, const h5::Array& array, std::optional<Id> offset,
                                  const Id3& size) {
  h5::Slab slab = h5::Slab::Whole(array.GetShape());
  if (block.StepCount > 1 && !slab.Count.empty() &&
      FitComponents({slab.Count.begin() + 1, slab.Count.end()}, size) > 0) {
    slab.Start[0] = offset.value_or(block.Step);
    slab.Count[0] = 1;
  } else if (offset.value_or(0) > 0 && slab.Count.size() <= 2 && !slab.Count.empty()) {
    slab.Start[0] = *offset;
    slab.Count[0] = size[0] * size[1] * size[2];
  }
  const Id components = FitComponents(slab.Count, size);
  if (components < 1 || components > MostComponents) {
    Fail("the array {} has {} values, but the grid needs {}", Quoted(array.GetPath()),
         h5::Show(array.GetShape()), h5::Show({size[2], size[1], size[0]}));
  }
  return Regroup(array.Read(slab), components);
}

cont::GridExtent ReadExtent(const h5::Group& group) {
  const char* const bounds = group.HasAttribute(own::Extent) ? own::Extent : "WholeExtent";
  if (group.HasAttribute(bounds) || !group.HasAttribute("Dimensions"))
    return MakeExtent(std::span<const Int32, 6>(group.GetIntegers(bounds, 6)));
  const std::vector<Int32> size = group.GetIntegers("Dimensions", 3);
  const auto last = [&](std::size_t axis) { return std::max(size[axis], 0) - 1; };
  return MakeExtent(std::array{0, last(0), 0, last(1), 0, last(2)});
}

cont::CoordinateSystem ReadGridCoordinates(const Block& block, std::string_view type,
                                           const cont::GridExtent& extent) {
  const h5::Group& group = block.Group;
  const Id3& size = extent.PointDimensions;
  if (type == "ImageData") {
    UniformGrid grid{.Dimensions = size, .Start = extent.Start};
    const bool isOwn = group.HasAttribute(own::Extent);
    std::ranges::copy(group.GetNumbers(isOwn ? own::Origin : "Origin", 3), grid.Origin.GetPointer());
    std::ranges::copy(group.GetNumbers(isOwn ? own::Spacing : "Spacing", 3), grid.Spacing.GetPointer());
    for (IdComponent i = 0; const Float64 entry : group.GetNumbers(isOwn ? own::Direction : "Direction", 9)) {
      grid.Direction[i / 3][i % 3] = entry;
      ++i;
    }
    return {PointsName, grid};
  }
  if (type == "StructuredGrid")
    return {PointsName,
            ReadGridValues(block, group.GetArray("Points"), block.FindOffset("PointOffsets"), size)};
  const auto axis = [&](IdComponent index) {
    const std::string name = AxisNames[AsSize(index)];
    return group.GetArray(name).Read({{block.FindOffset(name + "Offsets").value_or(0)}, {1}, {size[index]}});
  };
  return {PointsName, axis(0), axis(1), axis(2)};
}

/// The group of a level, with its part of `Steps`.
Block GetLevel(const Block& block, const h5::Group& level, const std::string& name) {
  Block own = block;
  own.Group = level;
  if (block.Steps) own.Steps = block.Steps->GetGroup(name);
  return own;
}

DataTree ReadLevel(const Block& level, UniformGrid grid, const DataRequest& request) {
  if (!level.Group.HasAttribute("Spacing")) Fail("{} has no Spacing", Quoted(level.Group.GetPath()));
  std::ranges::copy(level.Group.GetNumbers("Spacing", 3), grid.Spacing.GetPointer());
  const h5::Array table = level.Group.GetArray("AMRBox");
  // The second of each pair is the spelling of version 2.2.
  const Id first = level.FindOffset("AMRBoxOffsets").value_or(level.FindOffset("AMRBoxOffset").value_or(0));
  const Id count = level.FindOffset("NumberOfAMRBoxes")
                       .value_or(level.FindOffset("NumberOfAMRBox").value_or(table.GetRows()));
  if (count > MostBlocks) Fail("it has more than the limit of {} blocks", MostBlocks);
  DataTree group;
  if (count == 0) return group;
  const auto boxes = table.Read({{first, 0}, {1, 1}, {count, 6}}, ScalarType::Int32).GetComponents<Int32>();
  const std::array fields{OpenFields(level, PointData, request), OpenFields(level, CellData, request)};
  std::array<Id, 2> done{};
  for (Id index = 0; index < count; ++index) {
    // A box gives its first and last cells, so a flat axis has a last one before the first.
    std::array<Int32, 6> bounds{};
    std::ranges::copy(boxes.ReadSpan().subspan(AsSize(6 * index), 6), bounds.begin());
    for (const std::size_t high : {1U, 3U, 5U})
      bounds[high] += bounds[high] < std::numeric_limits<Int32>::max() ? 1 : 0;
    const cont::GridExtent extent = MakeExtent(bounds);
    grid.Dimensions = extent.PointDimensions;
    grid.Start = extent.Start;
    DataSet box(cont::UnknownCellSet(extent), {PointsName, grid});
    // Covered cells get flags, and nothing else bounds the size of a box without values.
    if (box.GetNumberOfCells() > Id{1} << 27 && fields[PointData].empty() && fields[CellData].empty())
      Fail("box {} has {} cells, but no values", index, box.GetNumberOfCells());
    for (const Place place : {PointData, CellData}) {
      const Id size = place == PointData ? box.GetNumberOfPoints() : box.GetNumberOfCells();
      for (const StoredField& field : fields[place])
        AddFileField(box, field.With(field.Values.ReadRows(field.Offset.value_or(0) + done[place], size)));
      done[place] += size;
    }
    group.Blocks.emplace_back(box);
  }
  // Field data has the same number of rows for each box.
  for (const StoredField& field : OpenFields(level, FieldData, {})) {
    const Id rows = field.Size ? (*field.Size)[1] : level.Steps ? count : field.Values.GetRows();
    if (rows % count != 0) {
      group.Fields.push_back(field.With(field.Values.ReadRows(field.Offset.value_or(0), rows)));
      continue;
    }
    for (Id at = field.Offset.value_or(0); DataTree & box : group.Blocks)
      AddFileField(*box.Leaf,
                   field.With(field.Values.ReadRows(std::exchange(at, at + rows / count), rows / count)));
  }
  return group;
}

}  // namespace

DataSet ReadGrid(const Block& block, std::string_view type, const DataRequest& request) {
  const cont::GridExtent extent = ReadExtent(block.Group);
  DataSet data(cont::UnknownCellSet(extent), ReadGridCoordinates(block, type, extent));
  if (data.GetNumberOfPoints() == 0) return data;
  for (const Place place : {PointData, CellData}) {
    Id3 size = extent.PointDimensions;
    for (IdComponent axis = 0; place == CellData && axis < 3; ++axis)
      size[axis] = std::max<Id>(size[axis] - 1, 1);
    for (const StoredField& field : OpenFields(block, place, request)) {
      // VTK 9.7 writes the cell arrays of a flat grid so.
      if (place == CellData && data.GetCellSet().GetGridDimension() < 3 &&
          h5::CountValues(field.Values.GetShape()) == 0) {
        LeaveUnread(Describe(field.Form) + ", which has no values in the file");
        continue;
      }
      AddFileField(data, field.With(ReadGridValues(block, field.Values, field.Offset, size)));
    }
  }
  KeepLonePointCell(data);
  return data;
}

DataSet ReadTable(const Block& block, const DataRequest& request) {
  const h5::Array table = block.Group.GetArray("NumberOfRows");
  Id first = 0;
  Id rows = 0;
  for (const Id count : ReadCounts(table, 0, block.Steps ? block.Step + 1 : table.GetRows())) {
    if (block.Steps) first += std::exchange(rows, 0);
    if ((rows += count) + first > MostItems) Fail("it has more than the limit of {} rows", MostItems);
  }
  DataSet data;
  for (const StoredField& field : OpenFields(block, RowData, request))
    AddFileField(data, field.With(field.Values.ReadRows(field.Offset.value_or(first), rows)));
  return data;
}

DataTree ReadLevels(const Block& block, const DataRequest& request) {
  UniformGrid grid;
  std::ranges::copy(block.Group.GetNumbers("Origin", 3), grid.Origin.GetPointer());
  DataTree tree;
  for (;;) {
    const std::string name = fmt::format("Level{}", tree.Blocks.size());
    const std::optional<h5::Group> level = block.Group.FindGroup(name);
    if (!level) break;
    tree.Blocks.push_back(
        InContext(name, [&] { return ReadLevel(GetLevel(block, *level, name), grid, request); }));
  }
  const auto named = std::ranges::count_if(block.Group.List(),
                                           [](const std::string& name) { return name.starts_with("Level"); });
  if (named > std::ssize(tree.Blocks)) Fail("Level{} is missing", tree.Blocks.size());
  NestLevels(tree.Blocks);
  return tree;
}

}  // namespace vizlet::converters::detail::vtkhdf
