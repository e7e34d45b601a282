// Moves each point towards the mean of its neighbours, step by step. A point moves only if each of its edges
// has exactly two faces, so the neighbours are listed here from the faces' sides, which `cont::Neighbors`
// does not count.
#include <array>

#include <vizlet/vizlet.h>

#include "Meshes.h"
#include "Reshape.h"

namespace vizlet::reshape {
namespace {

using cont::ArrayHandle;

/// Each side of each face, and each segment of a line twice. So an edge that comes twice is an inner one.
struct ListEdges : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, EmitOut ends);

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, auto& ends) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    const auto add = [&](Id from, Id to, IdComponent times) {
      if (from != to) ends(2 * times, [&](IdComponent i) { return i % 2 == 0 ? from : to; });
    };
    if (cell.GetDimension() == 0) return;
    exec::ForEachPolygon(parts, cell, [&](const exec::PointList& points) {
      const bool isFace = cell.GetDimension() == 2;
      if (isFace && points.Count == 3 &&
          (points[0] == points[1] || points[1] == points[2] || points[2] == points[0]))
        return;
      for (IdComponent i = 1; i < points.Count; ++i) add(points[i - 1], points[i], isFace ? 1 : 2);
      if (isFace) add(points[points.Count - 1], points[0], 1);
    });
  }
};

/// A point on a boundary, at a junction of faces or at a line's end has none, and so stays.
struct ListNeighbours : worklet::WorkletVisitPointsWithCells {
  using ControlSignature = void(CellSetIn edges, FieldInCell ends, EmitOut starts, EmitOut neighbours);
  using ExecutionSignature = void(InputIndex, _2, _3, _4);

  VIZLET_EXEC void operator()(Id point, const auto& edges, auto& starts, auto& neighbours) const {
    starts(neighbours.GetNextIndex());
    const auto count = static_cast<std::size_t>(edges.GetNumberOfComponents());
    if (count <= 2 || count % 2 != 0) return;
    std::array<Id, 64> few;
    std::vector<Id> many(count > few.size() ? count : 0);
    const std::span<Id> others(many.empty() ? few.data() : many.data(), count);
    for (std::size_t i = 0; const Id2 ends : edges) others[i++] = ends[0] + ends[1] - point;
    std::ranges::sort(others);
    for (std::size_t i = 0; i < count; i += 2) {
      if (others[i] != others[i + 1] || (i > 0 && others[i] == others[i - 1])) return;
    }
    for (std::size_t i = 0; i < count; i += 2) neighbours(others[i]);
  }
};

struct MoveToNeighbours : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, FieldIn neighbours, FieldOut moved);
  using ExecutionSignature = _3(_1, ValuesAt<_1, _2>);

  Float64 Share;

  VIZLET_EXEC Vec3f_64 operator()(const Vec3f_64& point, const auto& around) const {
    Vec3f_64 pull(0);
    for (const Vec3f_64& other : around) pull += other - point;
    const IdComponent count = around.GetNumberOfComponents();
    return count > 0 && IsFinite(ReduceSum(pull)) ? point + pull * (Share / count) : point;
  }
};

Id CountSteps(const plugin::Arguments& arguments) {
  return arguments.GetInteger("iterations") * (arguments.GetText("method") == "taubin" ? 2 : 1);
}

/// A step reaches one layer further. So many layers would be most of any mesh.
Id CountLayersToSmooth(const cont::DataTree&, const plugin::Arguments& arguments) {
  return CountSteps(arguments) <= 200 ? CountSteps(arguments) : plugin::AllLayers;
}

cont::DataSet Smooth(const cont::DataSet& input, const plugin::Arguments& arguments) {
  cont::DataSet mesh = WithoutGhosts(comm::WithOrigins(input));
  if (mesh.GetNumberOfCells() == 0) return mesh;
  const std::optional<cont::Welded> welded = cont::Weld(mesh);
  const cont::CellParts parts(welded ? welded->Mesh : mesh);
  RefuseSolids(parts);
  const cont::Invoker invoke;
  ArrayHandle<Id> ends;
  invoke(ListEdges{}, cont::ArrayHandleIndex(mesh.GetNumberOfCells()), parts, ends);
  cont::CellSetSingleType<> edges;
  edges.Fill(mesh.GetNumberOfPoints(), CELL_SHAPE_LINE, 2, ends);
  ArrayHandle<Id> starts;
  ArrayHandle<Id> neighbours;
  invoke(ListNeighbours{}, edges, cont::make_ArrayHandleGroupVec<2>(ends), starts, neighbours);
  starts.AllocateAndFill(starts.GetNumberOfValues() + 1, neighbours.GetNumberOfValues(), CopyFlag::On);
  if (neighbours.GetNumberOfValues() == 0 && ends.GetNumberOfValues() > 0)
    arguments.Note("all points are on a boundary, so none moves; merge-points joins cells that only touch");

  // A step towards the neighbours and an equal step away multiply a wave by 1 - (share * frequency)^2, where
  // the frequency is 2 at most. So long waves, which make the shape, hardly change, and none grows.
  constexpr Float64 share = 0.6;
  const bool isTaubin = arguments.GetText("method") == "taubin";
  ArrayHandle<Vec3f_64> points = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
  ArrayHandle<Vec3f_64> moved;
  for (Id step = 0, steps = CountSteps(arguments); step < steps; ++step) {
    invoke(MoveToNeighbours{{}, isTaubin && step % 2 == 1 ? -share : share}, points,
           cont::make_ArrayHandleGroupVecVariable(neighbours, starts), moved);
    std::swap(points, moved);
  }
  const cont::UnknownArrayHandle places =
      welded ? cont::Gather(points, welded->StandIns) : cont::UnknownArrayHandle(points);
  return WithBentPoints(mesh, places.ConvertTo(mesh.GetCoordinateSystem().GetComponentType()));
}

}  // namespace

plugin::Filter SmoothFilter() {
  return {.Name = "smooth",
          .Summary = "Evens out the roughness of surfaces and lines, and keeps their boundaries.",
          .Parameters = {plugin::IntegerParameter("iterations", 20, "More of them remove larger bumps.",
                                                  {0, 100000}),
                         plugin::ChoiceParameter(
                             "method", {"taubin", "laplace"},
                             "Taubin's keeps the size; Laplace's smooths more, and shrinks.")},
          .Run = Smooth,
          .CountGhostLayers = CountLayersToSmooth};
}

}  // namespace vizlet::reshape
