#include <vizlet/cont/ArrayHandleView.h>
#include <vizlet/cont/NewPoints.h>

#include "clip/Steps.h"
#include "common/Join.h"
#include "contour/LevelSet.h"

namespace vizlet::cut::clip {
namespace {

using cont::ArrayHandleIndices;

/// Numbers the points of pieces: old ones, then the merged crossings, then inner ones.
struct NumberPoint : ScalarWorklet {
  using ControlSignature = void(FieldInOut points, WholeArrayIn edgeNumbers);

  Int32 PointCount;
  Int32 EdgeCount;

  VIZLET_EXEC void operator()(Int32& point, const auto& edgeNumbers) const {
    // Without a branch, since old and new points come in no order.
    const Int32 isEdge = point >> 31;
    const Int32 onEdge = PointCount + edgeNumbers.Get(~point & isEdge);
    point = (onEdge & isEdge) | ((point + (point >= PointCount ? EdgeCount : 0)) & ~isEdge);
  }
};

struct FindCrossing : ScalarWorklet {
  using ControlSignature = void(FieldIn edges, WholeArrayIn values, FieldOut crossings);

  Float64 Level;

  VIZLET_EXEC void operator()(cont::EdgeKey edge, const auto& values, cont::EdgePoint& crossing) const {
    crossing = {edge.From, edge.To, CrossingWeight(values.Get(edge.From), values.Get(edge.To), Level)};
  }
};

struct ShiftEnd : ScalarWorklet {
  using ControlSignature = void(FieldIn ends, FieldOut offsets);

  Id Amount;

  VIZLET_EXEC void operator()(Id end, auto& offset) const {
    offset = static_cast<std::remove_reference_t<decltype(offset)>>(end + Amount);
  }
};

/// Some lists, by where they end: at the last `Count` of `Ends` or, if there are none, each `Size` after the
/// one before.
struct Run {
  Id Count;
  ArrayHandleIndices Ends;
  Id Size = 0;

  Run(Id count, const ArrayHandleIndices& ends, Id size = 0) : Count(count), Ends(ends), Size(size) {}
  Run(const ArrayHandle<Id>& ends) : Run(ends.GetNumberOfValues(), ends) {}

  Id GetTotal() const {
    return Ends.GetNumberOfValues() > 0 ? Ends.ReadPortal().Get(Ends.GetNumberOfValues() - 1) : Count * Size;
  }
};

/// The offsets of the runs' lists, one after the other.
ArrayHandleIndices JoinOffsets(const std::vector<Run>& runs) {
  Id count = 0;
  Id total = 0;
  for (const Run& run : runs) {
    count += run.Count;
    total += run.GetTotal();
  }
  const auto join = [&]<typename Offset>(Offset) -> ArrayHandleIndices {
    const auto offsets = cont::AllocateArrayHandle<Offset>(count + 1);
    offsets.WriteSpan()[0] = 0;
    Id first = 1;
    Id amount = 0;
    for (const Run& run : runs) {
      const auto to = cont::make_ArrayHandleView(offsets, first, run.Count);
      if (const Id stored = run.Ends.GetNumberOfValues(); stored > 0) {
        cont::Invoker{}(ShiftEnd{{}, amount},
                        cont::make_ArrayHandleView(run.Ends, stored - run.Count, run.Count), to);
      } else {
        cont::Invoker{}(ShiftEnd{{}, amount}, cont::ArrayHandleCounting<Id>(run.Size, run.Size, run.Count),
                        to);
      }
      first += run.Count;
      amount += run.GetTotal();
    }
    return offsets;
  };
  return cont::FitsNarrowIndices(total) ? join(Int32{}) : join(Int64{});
}

ArrayHandle<Int32> Entries(const ArrayHandleIndices& narrow) {
  return cont::make_ArrayHandleOver<Int32>(narrow.GetBuffer());
}

/// The clipped field on the cut is the level, with no rounding from interpolation.
void SetLevel(const std::string& name, Float64 level, Id first, Id count, cont::DataSet& output) {
  const cont::Field& field = output.GetPointField(name);
  const auto set = [&]<typename T>(T value) {
    const ArrayHandle<T> values = field.GetData().GetComponents<T>();
    values.Fill(value, first, first + count);
    output.AddField(field.WithData(values));
  };
  if (field.HoldsLabels() || !cont::IsFloatingPoint(field.GetComponentType())) return;
  field.GetComponentType() == cont::ScalarType::Float32 ? set(static_cast<Float32>(level)) : set(level);
}

}  // namespace

cont::DataSet Assemble(const Task& task, const ArrayHandle<Id>& whole, const Pieces& byTable,
                       const Pieces& byParts, const std::string& field) {
  const cont::Invoker invoke;
  const Id oldCount = task.Mesh.GetNumberOfPoints();
  CheckPointCount(byTable.Edges.GetNumberOfValues() + byParts.Edges.GetNumberOfValues());
  const cont::MergedEdges merged =
      cont::MergeEdges(Join<cont::EdgeKey>({byTable.Edges, byParts.Edges}), oldCount);
  const Id edgeCount = merged.Edges.GetNumberOfValues();
  const Id newCount = edgeCount + byTable.InnerPoints.Ends.GetNumberOfValues();
  CheckPointCount(oldCount + newCount);
  // `NumberPoint` reads one number even where there are no crossings.
  const ArrayHandle<Int32> edgeNumbers = edgeCount > 0 ? merged.Indices : cont::make_ArrayHandle<Int32>({0});
  for (const PointLists* lists : {&byTable.Cells, &byTable.InnerPoints, &byParts.Cells, &byParts.Faces})
    invoke(NumberPoint{{}, static_cast<Int32>(oldCount), static_cast<Int32>(edgeCount)}, lists->Points,
           edgeNumbers);

  const cont::UnknownCellSet kept = cont::GatherCells(task.Mesh.GetCellSet(), whole);
  const Id keptCount = kept.GetNumberOfCells();
  const cont::PolyhedronFaces& keptFaces = kept.GetPolyhedronFaces();
  const auto connectivity =
      Join<Int32>({Entries(kept.GetConnectivity()), byTable.Cells.Points, byParts.Cells.Points});
  const auto facePoints = Join<Int32>({Entries(keptFaces.Connectivity), byParts.Faces.Points});
  // Every new point is used, so they come last, and in their order.
  const ArrayHandle<Id> used =
      cont::NumberUsedPoints({connectivity, facePoints, byTable.InnerPoints.Points}, oldCount + newCount);
  cont::NewPoints points{
      cont::Snapshot(cont::make_ArrayHandleView(used, 0, used.GetNumberOfValues() - newCount)),
      {},
      JoinOffsets({byTable.InnerPoints.Ends}),
      byTable.InnerPoints.Points};
  invoke(FindCrossing{{}, task.Level}, merged.Edges, task.Values, points.OnEdges);
  cont::DataSet output = cont::MakePoints(task.Mesh, points);
  if (!field.empty()) SetLevel(field, task.Level, points.Kept.GetNumberOfValues(), edgeCount, output);

  cont::PolyhedronFaces faces;
  if (facePoints.GetNumberOfValues() > 0) {
    const Run ofKept(keptCount, keptFaces.CellOffsets);
    faces = {{},
             JoinOffsets({ofKept, {byTable.Shapes.GetNumberOfValues(), {}}, byParts.FaceEnds}),
             JoinOffsets({{ofKept.GetTotal(), keptFaces.FaceOffsets}, byParts.Faces.Ends}),
             facePoints};
  }
  const Run ofKept = kept.GetKind() == cont::CellSetKind::Explicit
                         ? Run(keptCount, kept.GetOffsets())
                         : Run(keptCount, {}, kept.GetNumberOfPointsInCell(0));
  cont::CellSetExplicit<> cells;
  cells.Fill(output.GetNumberOfPoints(), Join<UInt8>({kept.GetShapes(), byTable.Shapes, byParts.Shapes}),
             connectivity, JoinOffsets({ofKept, byTable.Cells.Ends, byParts.Cells.Ends}), faces);
  output.SetCellSet(cells);
  if (task.KeepsSources)
    cont::MapCellFields(task.Mesh, Join<Id>({whole, byTable.Sources, byParts.Sources}), output);
  cont::PassFields(task.Mesh, cont::Field::Association::WholeDataSet, output);
  return task.Mesh.IsPolygonal() ? AsPolygonal(output) : output;
}

}  // namespace vizlet::cut::clip
