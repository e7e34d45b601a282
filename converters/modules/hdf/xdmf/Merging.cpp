#include "converters/modules/hdf/xdmf/Merging.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <vizlet/cont/Append.h>

#include "converters/build/Cells.h"
#include "converters/build/Pieces.h"
#include "converters/modules/hdf/xdmf/Grids.h"

namespace vizlet::converters::detail::xdmf {
namespace {

/// Grids that are one data set.
struct Merged {
  /// The fields of a grid whose cells are these of the mesh.
  struct Tags {
    Nodes Fields;
    DataSet Mesh;
    std::vector<Id> Cells;
  };

  std::string Name;
  DataSet Mesh;
  Nodes Fields = {};
  std::vector<Tags> Tagged = {};
  std::set<std::pair<Association, std::string>> Names = {};
};

bool HaveOnePlace(const DataSet& a, const DataSet& b) {
  if (a.GetCellSet().IsCopyOf(b.GetCellSet())) return true;
  const cont::CoordinateSystem& first = a.GetCoordinateSystem();
  const cont::CoordinateSystem& second = b.GetCoordinateSystem();
  if (first.GetKind() != second.GetKind() || a.GetNumberOfPoints() != b.GetNumberOfPoints()) return false;
  if (first.GetKind() == cont::CoordinatesKind::Uniform)
    return first.GetUniformGrid() == second.GetUniformGrid();
  if (first.GetKind() == cont::CoordinatesKind::Explicit)
    return cont::HaveSameValues(GetExplicitPoints(a), GetExplicitPoints(b));
  return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
    return cont::HaveSameValues(first.GetAxis(axis), second.GetAxis(axis));
  });
}

/// The cell of `whole` that has the points of each cell of `part`; nothing unless all have one.
std::optional<std::vector<Id>> FindCells(const cont::CellSet& part, const cont::CellSet& whole) {
  if (part.GetKind() != cont::CellSetKind::SingleType || whole.GetKind() != part.GetKind() ||
      part.GetCellShape(0) != whole.GetCellShape(0) ||
      part.GetNumberOfPointsInCell(0) != whole.GetNumberOfPointsInCell(0))
    return {};
  const std::size_t size = AsSize(whole.GetNumberOfPointsInCell(0));
  const auto sortPoints = [size](const cont::CellSet& cells) {
    const cont::ArrayHandle<Id> wide = cells.GetConnectivity().Widen();
    std::vector<Id> ids(wide.ReadSpan().begin(), wide.ReadSpan().end());
    for (std::size_t at = 0; at < ids.size(); at += size) std::ranges::sort(std::span(ids).subspan(at, size));
    return ids;
  };
  const std::vector<Id> known = sortPoints(whole);
  const std::vector<Id> wanted = sortPoints(part);
  const auto pointsOf = [&](Id cell) { return std::span(known).subspan(AsSize(cell) * size, size); };
  const auto isLess = [](std::span<const Id> a, std::span<const Id> b) {
    return std::ranges::lexicographical_compare(a, b);
  };
  std::vector<Id> order(known.size() / size);
  std::iota(order.begin(), order.end(), Id{0});
  std::ranges::stable_sort(order, isLess, pointsOf);
  std::vector<Id> cells;
  for (std::size_t at = 0; at < wanted.size(); at += size) {
    const std::span<const Id> points = std::span(wanted).subspan(at, size);
    const auto found = std::ranges::lower_bound(order, points, isLess, pointsOf);
    if (found == order.end() || isLess(points, pointsOf(*found))) return {};
    cells.push_back(*found);
  }
  return cells;
}

/// Adds a grid to `into` if it belongs there.
bool Merge(Merged& into, const Node& grid, const Merged& own) {
  if (std::ranges::any_of(own.Names, [&](const auto& name) { return into.Names.contains(name); }) ||
      !HaveOnePlace(into.Mesh, own.Mesh))
    return false;
  if (HaveSameCells(into.Mesh.GetCellSet(), own.Mesh.GetCellSet())) {
    into.Fields.insert(into.Fields.end(), own.Fields.begin(), own.Fields.end());
  } else {
    // Tags are one cell attribute with the name of its grid.
    const bool areTags = own.Fields.size() == 1 && !IsFunction(*own.Fields[0]) &&
                         own.Names.contains({Association::Cells, grid.Get("Name")});
    std::optional<std::vector<Id>> cells =
        areTags ? FindCells(own.Mesh.GetCellSet(), into.Mesh.GetCellSet()) : std::nullopt;
    if (!cells) return false;
    into.Tagged.push_back({own.Fields, own.Mesh, std::move(*cells)});
  }
  into.Names.insert(own.Names.begin(), own.Names.end());
  return true;
}

/// A field of some cells, on all `count`.
Field SpreadTags(const Field& field, std::span<const Id> cells, Id count) {
  std::vector<Id> rows(AsSize(count), std::ssize(cells));
  for (Id row = 0; const Id cell : cells) rows[AsSize(cell)] = row++;
  if (std::ranges::count(rows, std::ssize(cells)) == 0) return field.WithData(Pick(field.GetData(), rows));
  const auto given = ConvertExactly(field.GetData(), ScalarType::Float64).GetComponents<Float64>();
  std::vector<Float64> values(given.ReadSpan().begin(), given.ReadSpan().end());
  values.resize(values.size() + AsSize(field.GetNumberOfComponents()), std::nan(""));
  return field.WithData(
      Pick(Regroup(cont::make_ArrayHandleMove(std::move(values)), field.GetNumberOfComponents()), rows));
}

}  // namespace

DataSet MeshCache::Read(ItemReader& items, const Node& grid) {
  const std::array key{grid.Find("Topology"), grid.Find("Geometry")};
  if (!current_.contains(key)) current_.insert(earlier_.extract(key));
  if (!current_.contains(key)) current_.emplace(key, ReadMesh(items, grid));
  return current_.at(key);
}

std::vector<DataTree> ReadMerged(ItemReader& items, MeshCache& meshes, std::span<const Shown> grids,
                                 const DataRequest& request) {
  const auto inGrid = [](const std::string& name, const std::invocable auto& work) {
    return InContext("the grid " + Quoted(name), work);
  };
  std::vector<Merged> sets;
  // Only grids with the same bounds are compared, so that many blocks do not cost their square.
  std::map<std::array<UInt64, 6>, std::vector<std::size_t>> byBounds;
  for (const Shown& grid : grids) {
    Merged own{grid.Name, inGrid(grid.Name, [&] { return meshes.Read(items, *grid.Grid); }),
               ListFieldNodes(*grid.Grid)};
    for (const Node* field : own.Fields) {
      const Field form = GetFieldForm(*field);
      own.Names.emplace(form.GetAssociation(), form.GetName());
    }
    const Bounds bounds = grids.size() > 1 ? own.Mesh.GetCoordinateSystem().GetBounds() : Bounds();
    std::vector<std::size_t>& alike = byBounds[std::bit_cast<std::array<UInt64, 6>>(bounds)];
    if (std::ranges::any_of(alike, [&](std::size_t index) { return Merge(sets[index], *grid.Grid, own); }))
      continue;
    alike.push_back(sets.size());
    sets.push_back(std::move(own));
  }
  std::vector<DataTree> trees;
  for (Merged& set : sets) {
    inGrid(set.Name, [&] {
      AddFields(items, set.Fields, request, set.Mesh);
      for (Merged::Tags& tags : set.Tagged) {
        AddFields(items, tags.Fields, request, tags.Mesh);
        for (const Field& field : tags.Mesh.GetFields())
          AddFileField(set.Mesh, SpreadTags(field, tags.Cells, set.Mesh.GetNumberOfCells()));
      }
    });
    trees.emplace_back(set.Mesh, set.Name);
  }
  return trees;
}

}  // namespace vizlet::converters::detail::xdmf
