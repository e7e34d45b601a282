#include <vizlet/pipeline/ranks/Split.h>

#include <algorithm>
#include <cmath>

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Weld.h>
#include <vizlet/cont/array/detail/RadixSort.h>
#include <vizlet/pipeline/ranks/Numbering.h>
#include <vizlet/pipeline/ranks/Slabs.h>

namespace vizlet::pipeline::detail {
namespace {

using cont::DataSet;

struct PlacedCell {
  Vec3f Place;
  Id Cell;
};

/// Each cell at its first point, measured from the middle so that single precision is enough.
cont::ArrayHandle<PlacedCell> PlaceCells(const DataSet& mesh) {
  const CellPoints cells(mesh.GetCellSet());
  const auto points = mesh.GetCoordinateSystem().GetPoints();
  const Vec3f_64 middle = mesh.GetCoordinateSystem().GetBounds().Center();
  return Tabulate<PlacedCell>(mesh.GetNumberOfCells(), [&, place = points.ReadPortal()](Id cell) {
    Vec3f at(0);
    cells.AnyOf(cell, [&](Id point) { return at = place.Get(point) - middle, true; });
    return PlacedCell{std::isfinite(at[0] + at[1] + at[2]) ? at : Vec3f(0), cell};
  });
}

/// Halves the cells across their longest side until there are `count` lists.
void Bisect(std::span<PlacedCell> cells, int count, std::vector<Ids>& lists) {
  if (count == 1) {
    lists.push_back(Tabulate<Id>(std::ssize(cells), [&](Id i) { return cells[i].Cell; }));
    cont::detail::RadixSort(cont::DeviceAdapterTagAny{}, cont::ScalarType::Int64,
                            lists.back().GetWritePointer(), std::ssize(cells));
    return;
  }
  Bounds box;
  for (const PlacedCell& cell : cells) box.Include(cell.Place);
  const std::array sides{box.X.Length(), box.Y.Length(), box.Z.Length()};
  const Id axis = std::ranges::max_element(sides) - sides.begin();
  const Id lower = std::ssize(cells) * (count / 2) / count;
  std::nth_element(cells.begin(), cells.begin() + lower, cells.end(), [axis](const auto& a, const auto& b) {
    return a.Place[axis] < b.Place[axis] || (a.Place[axis] == b.Place[axis] && a.Cell < b.Cell);
  });
  Bisect(cells.first(lower), count / 2, lists);
  Bisect(cells.subspan(lower), count - count / 2, lists);
}

std::vector<DataSet> SplitCells(const DataSet& mesh, int count) {
  std::vector<Ids> lists;
  Bisect(PlaceCells(mesh).WriteSpan(), count, lists);
  std::vector<DataSet> parts;
  std::vector<UInt8> isTaken(mesh.GetNumberOfPoints());
  const bool hasJumps = cont::WithJumpsMarked(mesh).HasJumps();
  const auto number = [&](DataSet part, const Ids& points, const Ids& cells) {
    // A part cannot tell by itself what the whole is like.
    part.SetHasJumps(hasJumps);
    part.AddPointField(PointIdName, points);
    part.AddPointField(OwnedName,
                       Tabulate<UInt8>(points.GetNumberOfValues(), [&, id = points.GetReadPointer()](Id i) {
                         return std::exchange(isTaken[id[i]], 1) == 0;
                       }));
    part.AddCellField(CellIdName, cells);
    return part;
  };
  parts.reserve(lists.size());
  for (const Ids& cells : lists) {
    const cont::Subset part = cont::ExtractCells(mesh, cells);
    // A share needs a point, and empty cells have none.
    if (part.Data.GetNumberOfPoints() == 0) return {mesh};
    parts.push_back(number(part.Data, part.PointSources, cells));
  }

  const Ids unused = ListIf(mesh.GetNumberOfPoints(), [&](Id point) { return isTaken[point] == 0; });
  if (unused.GetNumberOfValues() == 0) return parts;
  DataSet loose(cont::CellSetExplicit<>(), cont::GatherPoints(mesh.GetCoordinateSystem(), unused));
  loose.SetPolygonal(mesh.IsPolygonal());
  cont::MapPointFields(mesh, unused, loose);
  // They go with the first cell, whose labels filters give to a point that has no cell of its own.
  DataSet& first = parts[std::ranges::find(lists, 0, [](const Ids& cells) { return cells.ReadSpan()[0]; }) -
                         lists.begin()];
  first = Assembly({first, number(loose, unused, {})}).Mesh;
  return parts;
}

}  // namespace

std::vector<DataSet> Split(const DataSet& mesh, int count) {
  if (count == 1 || mesh.GetNumberOfCells() < 2 || mesh.GetPieces().size() > 1) return {mesh};
  if (mesh.GetCellSet().GetKind() != cont::CellSetKind::Structured)
    return SplitCells(mesh, static_cast<int>(std::min<Id>(count, mesh.GetNumberOfCells())));
  std::vector<DataSet> slabs;
  for (int part = 0; part < count; ++part) {
    const Slab slab = DivideSlab(GetSlab(mesh.GetCellSet().GetExtent()), part, count);
    if (!slab.IsEmpty()) slabs.push_back(CropGrid(mesh, slab));
  }
  return slabs;
}

}  // namespace vizlet::pipeline::detail
