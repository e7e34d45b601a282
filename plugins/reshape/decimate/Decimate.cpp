// Garland and Heckbert's quadric error metric, in rounds instead of a queue, so that all threads work. Each
// round finds every point's cheapest sound collapse, takes the cheapest third of those, and does as many of
// them as do not clash. The original triangles are merged only at the end, and so keep their fields.
#include <vizlet/vizlet.h>

#include "DisjointSets.h"
#include "Meshes.h"
#include "Reshape.h"
#include "decimate/Collapse.h"
#include "merge/Merge.h"

namespace vizlet::reshape {
namespace {

using cont::ArrayHandle;

/// Gives the corners of the triangles that still have three.
struct FollowCollapses : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint targets, EmitOut corners);
  using ExecutionSignature = void(_2, _3);

  VIZLET_EXEC void operator()(const auto& targets, auto& corners) const {
    if (targets.GetNumberOfComponents() != 3) return;
    const Id3 ids(targets[0], targets[1], targets[2]);
    if (ids[0] != ids[1] && ids[1] != ids[2] && ids[2] != ids[0])
      corners(3, [&](IdComponent i) { return ids[i]; });
  }
};

/// The points of lines and vertices stay.
struct PinPoints : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, AtomicArrayInOut pins);
  using ExecutionSignature = void(PointCount, PointIndices, _2);

  VIZLET_EXEC void operator()(IdComponent count, const auto& points, const auto& pins) const {
    for (IdComponent i = 0; count < 3 && i < count; ++i) pins.Set(points[i], 1);
  }
};

struct ListFreePoints : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn target, FieldIn pin, EmitOut points);
  using ExecutionSignature = void(InputIndex, _1, _2, _3);

  VIZLET_EXEC void operator()(Id point, Id target, Int32 pin, auto& points) const {
    if (target == point && pin == 0) points(point);
  }
};

struct SumPlanes : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn place, ExecObject triangles, FieldOut quadric);
  using ExecutionSignature = _3(InputIndex, _1, _2);

  VIZLET_EXEC Quadric operator()(Id point, const Vec3f_64& place, const TrianglesAround& triangles) const {
    Quadric sum;
    triangles.ForEach(point, [&](Id a, Id b) {
      sum.AddPlane(TriangleNormal(place, triangles.Points.Get(a), triangles.Points.Get(b)));
    });
    return sum;
  }
};

struct DoCollapse : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn collapse, WholeArrayIn points, WholeArrayInOut quadrics,
                                WholeArrayInOut targets);

  VIZLET_EXEC void operator()(const Collapse& collapse, const auto& points, const auto& quadrics,
                              const auto& targets) const {
    quadrics.At(collapse.To)
        .Add(quadrics.At(collapse.From), points.Get(collapse.To) - points.Get(collapse.From));
    targets.Set(collapse.From, collapse.To);
  }
};

cont::DataSet Decimate(const cont::DataSet& input, const plugin::Arguments& arguments) {
  if (input.GetNumberOfCells() == 0) return input;
  RefuseSolids(cont::CellParts(input));
  cont::DataSet mesh = TriangulateFilter().Run(WithoutGhosts(input), arguments);
  if (mesh.GetNumberOfCells() == 0) return mesh;
  const Id pointCount = mesh.GetNumberOfPoints();
  const cont::Invoker invoke;
  const ArrayHandle<Id> targets = MakeSets(pointCount);
  Triangles triangles{{}, {}, cont::Snapshot(mesh.GetCoordinateSystem().GetPoints())};
  const auto follow = [&](const cont::UnknownCellSet& cells) {
    ArrayHandle<Id> corners;
    invoke(FollowCollapses{}, cells.ResetCellSetList<cont::CellSetListUnstructured>(), targets, corners);
    triangles.Cells.Fill(pointCount, CELL_SHAPE_TRIANGLE, 3, corners);
    return triangles.Cells.GetNumberOfCells();
  };
  Id left = follow(mesh.GetCellSet());
  const auto wanted = static_cast<Id>(Round(static_cast<Float64>(left) * arguments.GetNumber("fraction")));
  ArrayHandle<Int32> pins;
  pins.AllocateAndFill(pointCount, 0);
  invoke(PinPoints{}, mesh.GetCellSet().ResetCellSetList<cont::CellSetListUnstructured>(), pins);
  ArrayHandle<Quadric> quadrics;
  invoke(SumPlanes{}, triangles.Points, triangles, quadrics);

  while (left > wanted) {
    ArrayHandle<Id> points;
    invoke(ListFreePoints{}, targets, pins, points);
    const ArrayHandle<Collapse> collapses = FindCollapses(triangles, quadrics, points);
    const Id sound = collapses.GetNumberOfValues();
    const Id needed = (left - wanted + 1) / 2;
    // A round reads the whole mesh, so it is not worth a few collapses that will not reach the goal.
    if (sound < needed && sound <= left / 1000) {
      arguments.Note(
          "more triangles are left than was asked, since boundaries and the topology are kept; "
          "merge-points joins triangles that only touch");
      break;
    }
    // The dearer ones wait, since cheaper ones may turn up.
    collapses.Allocate(Min(needed, (sound + 2) / 3), CopyFlag::On);
    invoke(DoCollapse{}, ChooseIndependent(triangles, collapses), triangles.Points, quadrics, targets);
    left = follow(triangles.Cells);
  }
  return MergeInto(mesh, FindRoots(targets));
}

}  // namespace

plugin::Filter DecimateFilter() {
  return {.Name = "decimate",
          .Summary = "A surface of fewer triangles that stays close to the input, over some of its points.",
          .Parameters = {plugin::NumberParameter("fraction", 0.25, "The share of the triangles that is kept.",
                                                 {0, 1})},
          .Run = Decimate,
          .GhostLayers = plugin::AllLayers,
          .Keywords = {"simplify", "reduce", "coarsen"}};
}

}  // namespace vizlet::reshape
