#include "converters/modules/cgns/CgnsMesh.h"

#include <algorithm>

#include <vizlet/cont/MapFields.h>

#include "converters/build/Unread.h"
#include "converters/modules/cgns/CgnsElements.h"
#include "converters/modules/common/JoinedVariables.h"
#include "converters/modules/common/SolverFields.h"

namespace vizlet::converters::detail {
namespace {

UnknownArrayHandle ReadCgnsPlaces(const CgnsFile& file, const CgnsZone& zone, const CgnsArrays& grid) {
  std::vector<UnknownArrayHandle> axes;
  for (const char* name : {"CoordinateX", "CoordinateY", "CoordinateZ"}) {
    const CgnsNode* const array = FindNode(grid.Arrays, name);
    if (array == nullptr && std::ssize(axes) < std::ssize(grid.Arrays) + (axes.empty() ? 1 : 0))
      Fail("{}/{} lacks {}; only Cartesian coordinates can be read", zone.Node.Path, grid.Name, name);
    if (array == nullptr) break;
    axes.push_back(ReadWithoutRind(file, grid, *array, zone.Nodes));
  }
  return JoinCoordinates(axes);
}

/// The first and the last node, from 0, of a boundary of a structured zone.
std::pair<Id3, Id3> FindNodeRange(const CgnsZone& zone, const CgnsBoundary& boundary) {
  Id3 low(0);
  Id3 high(0);
  for (IdComponent axis = 0; axis < zone.Axes; ++axis) {
    std::tie(low[axis], high[axis]) = std::minmax<Id>(
        {boundary.Indices[AsSize(axis)] - Id{1}, boundary.Indices[AsSize(zone.Axes + axis)] - Id{1}});
  }
  if (boundary.Location != "Vertex") {
    // Faces count like cells, but for the axis that they are across. Where the location does not name that
    // axis, the likeliest is one with a single index at the end of the grid.
    const auto likelihood = [&](IdComponent axis) {
      if (boundary.Location[0] == "IJK"[axis]) return 4;
      if (axis >= zone.Axes || low[axis] != high[axis]) return 0;
      return low[axis] == zone.Nodes[axis] - 1                                               ? 3
             : zone.Cells[axis] > 1 && (low[axis] == 0 || low[axis] == zone.Cells[axis] - 1) ? 2
                                                                                             : 1;
    };
    constexpr IdComponent axes[] = {0, 1, 2};
    const IdComponent across = *std::ranges::max_element(axes, {}, likelihood);
    for (IdComponent axis = 0; axis < zone.Axes; ++axis) {
      if (axis != across) ++high[axis];
    }
    if (likelihood(across) == 2 && low[across] > 0) low[across] = ++high[across];
  }
  for (IdComponent axis = 0; axis < 3; ++axis) {
    if (low[axis] < 0 || high[axis] >= zone.Nodes[axis]) Fail("its range is not inside the zone");
  }
  return {low, high};
}

/// Faces that point out of the zone, or lines, or a vertex.
CgnsMesh::Boundary MakeGridBoundary(const CgnsZone& zone, const CgnsBoundary& boundary, PartMaker& maker) {
  const auto [low, high] = FindNodeRange(zone, boundary);
  const Id3 strides(1, zone.Nodes[0], zone.Nodes[0] * zone.Nodes[1]);
  std::vector<Int32> along;
  IdComponent across = 0;
  for (IdComponent axis = 2; axis >= 0; --axis) {
    if (low[axis] < high[axis]) along.insert(along.begin(), static_cast<Int32>(strides[axis]));
    if (low[axis] == high[axis] && axis < zone.Axes) across = axis;
  }
  if (along.size() == 3) Fail("its range is a volume");
  // Taken in their order, the other axes point along i and k, and against j.
  const bool isReversed = (low[across] == 0) != (across == 1);
  CellsBuilder cells(strides[2] * zone.Nodes[2]);
  std::vector<Id> owners;
  const auto add = [&](const Id3& index) {
    const auto node = static_cast<Int32>(index[0] + index[1] * strides[1] + index[2] * strides[2]);
    Int32 corners[4] = {node, node + (along.empty() ? 0 : along[0])};
    if (along.size() == 2)
      std::tie(corners[2], corners[3]) = std::pair(corners[1] + along[1], node + along[1]);
    const std::span<Int32> used(corners, std::size_t{1} << along.size());
    if (isReversed) std::ranges::reverse(used);
    cells.Add(along.size() == 2 ? CELL_SHAPE_QUAD
              : along.empty()   ? CELL_SHAPE_VERTEX
                                : CELL_SHAPE_LINE,
              used);
    const auto cellAlong = [&](IdComponent axis) { return std::min(index[axis], zone.Cells[axis] - 1); };
    owners.push_back(cellAlong(0) + zone.Cells[0] * (cellAlong(1) + zone.Cells[1] * cellAlong(2)));
  };
  for (Id k = low[2]; k < std::max(high[2], low[2] + 1); ++k) {
    for (Id j = low[1]; j < std::max(high[1], low[1] + 1); ++j) {
      for (Id i = low[0]; i < std::max(high[0], low[0] + 1); ++i) add({i, j, k});
    }
  }
  return {maker.Make(cells.Finish()), cont::make_ArrayHandleMove(std::move(owners))};
}

/// Each face waits at its first node, and one pass over the cells finds the first that has all its nodes.
void FindOwners(const cont::UnknownCellSet& cells, const std::vector<Lists>& faces,
                std::vector<CgnsMesh::Boundary>& boundaries) {
  struct Waiting {
    std::size_t First;
    std::size_t End;
    Id Next;
    Id Owner = -1;
  };
  std::vector<Waiting> waiting;
  std::vector<Id> faceNodes;
  std::vector<Id> firstAt(AsSize(cells.GetNumberOfPoints()), -1);
  for (const Lists& lists : faces) {
    const auto offsets = lists.Offsets.ReadPortal();
    const auto items = lists.Items.ReadPortal();
    for (Id face = 0; face < lists.GetCount(); ++face) {
      const std::size_t first = faceNodes.size();
      for (Id i = offsets.Get(face); i < offsets.Get(face + 1); ++i) faceNodes.push_back(items.Get(i));
      waiting.push_back(
          {first, faceNodes.size(), std::exchange(firstAt[AsSize(faceNodes[first])], std::ssize(waiting))});
    }
  }
  const Lists lists = GetCellLists(cells);
  const auto offsets = lists.Offsets.ReadPortal();
  const auto items = lists.Items.ReadPortal();
  for (Id cell = 0; cell < lists.GetCount(); ++cell) {
    const Id begin = offsets.Get(cell);
    const Id end = offsets.Get(cell + 1);
    const auto has = [&](Id node) {
      Id i = begin;
      while (i < end && items.Get(i) != node) ++i;
      return i < end;
    };
    for (Id i = begin; i < end; ++i) {
      for (Id next = firstAt[AsSize(items.Get(i))]; next >= 0; next = waiting[AsSize(next)].Next) {
        Waiting& face = waiting[AsSize(next)];
        if (face.Owner < 0 && std::all_of(faceNodes.data() + face.First, faceNodes.data() + face.End, has))
          face.Owner = cell;
      }
    }
  }
  auto next = waiting.begin();
  for (CgnsMesh::Boundary& boundary : boundaries) {
    std::vector<Id> owners(AsSize(boundary.Mesh.GetNumberOfCells()));
    for (Id& owner : owners) owner = next++->Owner;
    if (std::ranges::count(owners, -1) == 0) boundary.Owners = cont::make_ArrayHandleMove(std::move(owners));
  }
}

CgnsMesh MakeCgnsMesh(const CgnsFile& file, const CgnsZone& zone, const UnknownArrayHandle& places) {
  CgnsMesh mesh;
  PartMaker maker(places);
  const auto forEachBoundary = [&](const std::function<CgnsMesh::Boundary(const CgnsBoundary&)>& make) {
    for (const CgnsBoundary& boundary : zone.Boundaries)
      mesh.Boundaries.push_back(
          InContext(fmt::format("the boundary {} of {}", Quoted(boundary.Name), zone.Node.Path),
                    [&] { return make(boundary); }));
  };
  if (zone.IsStructured) {
    std::array<Int32, 6> bounds{};
    for (IdComponent axis = 0; axis < 3; ++axis)
      bounds[AsSize(2 * axis + 1)] = static_cast<Int32>(zone.Nodes[axis] - 1);
    mesh.Cells = {cont::UnknownCellSet(MakeExtent(bounds)), {PointsName, places}};
    forEachBoundary([&](const CgnsBoundary& boundary) { return MakeGridBoundary(zone, boundary, maker); });
    return mesh;
  }
  const CgnsElements elements(file, zone);
  mesh.Cells = {InContext(zone.Node.Path, [&] { return elements.MakeCells(); }), {PointsName, places}};
  for (const CgnsBoundary& region : zone.Regions) {
    InContext(fmt::format("the boundary condition {} of {}", Quoted(region.Name), zone.Node.Path), [&] {
      mesh.Regions.push_back(MakeGroupField(region.Name, Association::Cells, elements.FlagCells(region)));
    });
  }
  std::vector<Lists> faces;
  forEachBoundary([&](const CgnsBoundary& boundary) {
    const cont::UnknownCellSet cells = elements.MakeBoundary(boundary);
    faces.push_back(GetCellLists(cells));
    return CgnsMesh::Boundary{maker.Make(cells)};
  });
  if (!faces.empty() && (!zone.Regions.empty() ||
                         std::ranges::count(zone.Solutions, Association::Cells, &CgnsArrays::Place) > 0))
    FindOwners(mesh.Cells.GetCellSet(), faces, mesh.Boundaries);
  return mesh;
}

}  // namespace

UnknownArrayHandle ReadWithoutRind(const CgnsFile& file, const CgnsArrays& arrays, const CgnsNode& array,
                                   const Id3& sizes) {
  const UnknownArrayHandle values = file.Read(array);
  Id3 stored = sizes;
  Float64 count = 1;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    const auto [least, most] = std::minmax(arrays.Rind[AsSize(2 * axis)], arrays.Rind[AsSize(2 * axis + 1)]);
    if (least < 0) Fail("the rind of {} is negative", array.Path);
    count *= static_cast<Float64>(stored[axis] += Id{least} + most);
  }
  if (count != static_cast<Float64>(values.GetNumberOfValues()))
    Fail("{} has {} values, but its zone needs {}", array.Path, values.GetNumberOfValues(), count);
  if (stored == sizes) return values;
  std::vector<Run> runs;
  for (Id k = 0; k < sizes[2]; ++k) {
    for (Id j = 0; j < sizes[1]; ++j)
      AppendRun(runs, 0, arrays.Rind[0] + stored[0] * (j + arrays.Rind[2] + stored[1] * (k + arrays.Rind[4])),
                sizes[0]);
  }
  return Splice({&values, 1}, runs, CountValues(runs));
}

void CgnsMesh::Update(const CgnsFile& file, const CgnsZone& zone, const CgnsArrays& grid) {
  if (Grid == &grid) return;
  const UnknownArrayHandle places = ReadCgnsPlaces(file, zone, grid);
  if (Grid == nullptr) {
    const DataTree notes = WithUnread([&] {
      *this = MakeCgnsMesh(file, zone, places);
      return DataTree();
    });
    Unread = notes.Unread;
  } else {
    Cells.AddCoordinateSystem(PointsName, places);
    for (Boundary& boundary : Boundaries)
      boundary.Mesh.AddCoordinateSystem(PointsName,
                                        boundary.Nodes ? cont::Gather(places, *boundary.Nodes) : places);
  }
  Grid = &grid;
}

}  // namespace vizlet::converters::detail
