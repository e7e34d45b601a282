#include "converters/build/Ghosts.h"

#include <algorithm>

#include <vizlet/cont/Subset.h>

#include "converters/build/Polygonal.h"

namespace vizlet::converters::detail {
namespace {

constexpr UInt8 HiddenCellGhostBit = 32;

bool HasGhostBits(const DataSet& data, Association association, UInt8 bits) {
  const cont::ArrayHandle<UInt8> flags = data.GetGhostFlags(association);
  return std::ranges::any_of(flags.ReadSpan(), [bits](UInt8 flag) { return (flag & bits) != 0; });
}

DataSet WithoutGhostFlags(DataSet data) {
  data.RemoveFields([](const Field& field) {
    return field.GetName() == cont::GhostFieldName && !field.IsWholeDataSetField() &&
           field.GetNumberOfComponents() == 1 && IsNumeric(field.GetComponentType());
  });
  return data;
}

/// For each point, whether it is kept.
std::vector<bool> FindRealPoints(const DataSet& data) {
  std::vector<bool> real(AsSize(data.GetNumberOfPoints()), true);
  // Where points are blanked, cells are hidden for their sake, and the other points of those have values.
  const UInt8 hiding = HasGhostBits(data, Association::Points, cont::HiddenPointBit)
                           ? UInt8{cont::GhostCellBits & ~HiddenCellGhostBit}
                           : cont::GhostCellBits;
  if (HasGhostBits(data, Association::Cells, hiding)) {
    const cont::ArrayHandle<UInt8> flags = data.GetGhostFlags(Association::Cells);
    const Lists cells = GetCellLists(data.GetCellSet());
    const exec::IndexLists lists{cells.Offsets.ReadPortal(), cells.Items.ReadPortal()};
    for (const bool isShown : {false, true}) {
      for (Id cell = 0; const UInt8 flag : flags.ReadSpan()) {
        for (Id i = lists.Offsets.Get(cell);
             ((flag & hiding) == 0) == isShown && i < lists.Offsets.Get(cell + 1); ++i)
          real[AsSize(lists.Indices.Get(i))] = isShown;
        ++cell;
      }
    }
  }
  const cont::ArrayHandle<UInt8> flags = data.GetGhostFlags(Association::Points);
  for (std::size_t point = 0; const UInt8 flag : flags.ReadSpan()) {
    if ((flag & (cont::DuplicateBit | cont::HiddenPointBit)) != 0) real[point] = false;
    ++point;
  }
  return real;
}

}  // namespace

void LoseBlanked(const DataSet& data, FileOutput& output) {
  if (HasGhostBits(data, Association::Cells, cont::GhostCellBits & ~cont::DuplicateBit) ||
      HasGhostBits(data, Association::Points, cont::HiddenPointBit))
    output.Lose("blanked cells and points; they are left out");
}

DataSet WithoutGhostCells(const DataSet& data) {
  if (data.IsTable() || !data.HasField(cont::GhostFieldName)) return data;
  return data.GetNumberOfCells() == 0 ? WithoutGhostPoints(data)
                                      : WithoutGhostFlags(cont::KeepVisibleCells(data));
}

DataSet WithoutGhostPoints(const DataSet& data) {
  std::vector<Run> runs;
  for (Id point = 0; const bool isReal : FindRealPoints(data)) {
    if (isReal) AppendRun(runs, 0, point, 1);
    ++point;
  }
  const auto select = [&](const UnknownArrayHandle& values) {
    return CountValues(runs) == values.GetNumberOfValues() ? values
                                                           : Splice({&values, 1}, runs, CountValues(runs));
  };
  DataSet points = MakePolygonal(select(GetExplicitPoints(data)), {});
  for (const Field& field : data.GetFields()) {
    if (!field.IsCellField())
      points.AddField(field.IsPointField() ? field.WithData(select(field.GetData())) : field);
  }
  return WithoutGhostFlags(points);
}

}  // namespace vizlet::converters::detail
