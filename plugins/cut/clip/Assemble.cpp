#include <vizlet/cont/Winding.h>
#include <vizlet/cont/array/ArrayHandleView.h>
#include <vizlet/cont/array/ArrayValues.h>

#include "clip/Steps.h"
#include "common/Join.h"
#include "contour/LevelSet.h"

namespace vizlet::cut::clip {
namespace {

using cont::ArrayHandleIndices;

/// Numbers the points of cells and pieces: the old ones that are used, the merged crossings, then inner ones.
struct NumberPoint : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, ExecObject used, WholeArrayIn edgeNumbers, FieldOut numbers);
  using ExecutionSignature = _4(_1, _2, _3);
  static constexpr bool HasVectorVariants = true;

  Int32 OldCount;
  Int32 FirstEdge;
  Int32 FirstInner;

  VIZLET_EXEC Int32 operator()(Int32 point, const exec::UsedPoints& used, const auto& edgeNumbers) const {
    // Without a branch, since old and new points come in no order.
    const Int32 isEdge = point >> 31;
    const Int32 isInner = (OldCount - 1 - (point & ~isEdge)) >> 31;
    const Int32 isOld = ~(isEdge | isInner);
    return (static_cast<Int32>(used.GetNumber(point & isOld)) & isOld) |
           ((FirstEdge + edgeNumbers.Get(~point & isEdge)) & isEdge) |
           (((point & isInner) - OldCount + FirstInner) & isInner);
  }
};

/// The same for whole cells, whose points are all old.
struct NumberOldPoint : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, ExecObject used, FieldOut numbers);
  using ExecutionSignature = _3(_1, _2);
  static constexpr bool HasVectorVariants = true;

  VIZLET_EXEC Int32 operator()(Int32 point, const exec::UsedPoints& used) const {
    return static_cast<Int32>(used.GetNumber(point));
  }
};

/// The numbers of the result's points.
class Numbering {
public:
  Numbering(const cont::UsedPoints& used, const cont::MergedEdges& merged, Id oldCount)
      : used_(used),
        // `NumberPoint` reads one even where there are no crossings.
        edges_(merged.Indices.GetNumberOfValues() > 0 ? merged.Indices : cont::make_ArrayHandle<Int32>({0})) {
    const Id firstEdge = used.GetOldNumbers().GetNumberOfValues();
    worklet_ = {{},
                static_cast<Int32>(oldCount),
                static_cast<Int32>(firstEdge),
                static_cast<Int32>(firstEdge + merged.Edges.GetNumberOfValues())};
  }

  /// Lists of whole cells and of pieces as one, with new numbers. It releases those of the pieces.
  ArrayHandle<Int32> Join(const ArrayHandle<Int32>& whole,
                          const std::vector<ArrayHandle<Int32>>& pieces) const {
    Id count = whole.GetNumberOfValues();
    for (const ArrayHandle<Int32>& list : pieces) count += list.GetNumberOfValues();
    auto joined = cont::AllocateArrayHandle<Int32>(count);
    const cont::Invoker invoke;
    Id first = whole.GetNumberOfValues();
    invoke(NumberOldPoint{}, whole, used_, cont::make_ArrayHandleView(joined, 0, first));
    for (const ArrayHandle<Int32>& list : pieces) {
      invoke(worklet_, list, used_, edges_,
             cont::make_ArrayHandleView(joined, first, list.GetNumberOfValues()));
      first += list.GetNumberOfValues();
      list.ReleaseResources();
    }
    return joined;
  }

private:
  cont::UsedPoints used_;
  ArrayHandle<Int32> edges_;
  NumberPoint worklet_{};
};

struct FindCrossing : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn edges, WholeArrayIn values, FieldOut crossings);

  Float64 Level;

  VIZLET_EXEC void operator()(cont::EdgeKey edge, const auto& values, cont::EdgePoint& crossing) const {
    crossing = {edge.From, edge.To, CrossingWeight(values.Get(edge.From), values.Get(edge.To), Level)};
  }
};

struct ShiftEnd : worklet::WorkletMapField {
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
    return Ends.GetNumberOfValues() > 0 ? cont::ArrayGetValue(Ends.GetNumberOfValues() - 1, Ends)
                                        : Count * Size;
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
    cont::ArraySetValue(0, 0, offsets);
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
  cont::Field field = output.GetPointField(name);
  const auto set = [&]<typename T>(T value) {
    const ArrayHandle<T> values = field.GetData().GetComponents<T>();
    // Memory that no field holds any more is written in place.
    output.AddField(field = field.WithData(ArrayHandle<T>()));
    values.Fill(value, first, first + count);
    output.AddField(field.WithData(values));
  };
  if (field.HoldsLabels() || !cont::IsFloatingPoint(field.GetComponentType())) return;
  field.GetComponentType() == cont::ScalarType::Float32 ? set(static_cast<Float32>(level)) : set(level);
}

/// The whole cells and then the pieces, whose lists it releases. Gives `points` those that they use.
cont::CellSetExplicit<> JoinCells(const Task& task, const cont::UnknownCellSet& kept, const Pieces& byTable,
                                  const Pieces& byParts, const cont::MergedEdges& merged,
                                  cont::NewPoints& points) {
  const Id keptCount = kept.GetNumberOfCells();
  const cont::PolyhedronFaces& keptFaces = kept.GetPolyhedronFaces();
  const Run ofKept = kept.GetKind() == cont::CellSetKind::Explicit
                         ? Run(keptCount, kept.GetOffsets())
                         : Run(keptCount, {}, kept.GetNumberOfPointsInCell(0));
  const ArrayHandleIndices offsets = JoinOffsets({ofKept, byTable.Cells.Ends, byParts.Cells.Ends});
  byTable.Cells.Ends.ReleaseResources();

  const Id oldCount = task.Mesh.GetNumberOfPoints();
  // The points that an inner one is the mean of are corners of its cones too.
  const cont::UsedPoints used({Entries(kept.GetConnectivity()), Entries(keptFaces.Connectivity),
                               byTable.Cells.Points, byParts.Cells.Points, byParts.Faces.Points},
                              oldCount);
  const Numbering numbering(used, merged, oldCount);
  points.Kept = used.GetOldNumbers();
  points.MeanOffsets = JoinOffsets({byTable.InnerPoints.Ends});
  points.MeanPoints = numbering.Join({}, {byTable.InnerPoints.Points});

  cont::PolyhedronFaces faces;
  const auto facePoints = numbering.Join(Entries(keptFaces.Connectivity), {byParts.Faces.Points});
  if (facePoints.GetNumberOfValues() > 0) {
    const Run facesOfKept(keptCount, keptFaces.CellOffsets);
    faces = {{},
             JoinOffsets({facesOfKept, {byTable.Shapes.GetNumberOfValues(), {}}, byParts.FaceEnds}),
             JoinOffsets({{facesOfKept.GetTotal(), keptFaces.FaceOffsets}, byParts.Faces.Ends}),
             facePoints};
  }
  cont::CellSetExplicit<> cells;
  cells.Fill(points.GetNumberOfPoints() + merged.Edges.GetNumberOfValues(),
             Join<UInt8>({kept.GetShapes(), byTable.Shapes, byParts.Shapes}),
             numbering.Join(Entries(kept.GetConnectivity()), {byTable.Cells.Points, byParts.Cells.Points}),
             offsets, faces);
  return cells;
}

}  // namespace

cont::DataSet Assemble(const Task& task, const ArrayHandle<Id>& whole, const Pieces& byTable,
                       const Pieces& byParts, const std::string& field, cont::NewPoints& points) {
  const Id oldCount = task.Mesh.GetNumberOfPoints();
  CheckPointCount(byTable.Edges.GetNumberOfValues() + byParts.Edges.GetNumberOfValues());
  const cont::MergedEdges merged =
      cont::MergeEdges(Join<cont::EdgeKey>({byTable.Edges, byParts.Edges}), oldCount);
  byTable.Edges.ReleaseResources();
  const Id edgeCount = merged.Edges.GetNumberOfValues();
  CheckPointCount(oldCount + edgeCount + byTable.InnerPoints.Ends.GetNumberOfValues());

  const cont::CellSetExplicit<> cells = [&] {
    const cont::UnknownCellSet kept =
        cont::TurnUpright(cont::GatherCells(task.Mesh.GetCellSet(), whole), task.Mesh);
    if (!task.KeepsSources) whole.ReleaseResources();
    return JoinCells(task, kept, byTable, byParts, merged, points);
  }();
  merged.Indices.ReleaseResources();
  cont::Invoker{}(FindCrossing{{}, task.Level}, merged.Edges, task.Values, points.OnEdges);
  cont::DataSet output = cont::MakePoints(task.Mesh, points);
  if (!field.empty()) SetLevel(field, task.Level, points.Kept.GetNumberOfValues(), edgeCount, output);
  output.SetCellSet(cells);
  if (task.KeepsSources)
    cont::MapCellFields(task.Mesh, Join<Id>({whole, byTable.Sources, byParts.Sources}), output);
  cont::PassFields(task.Mesh, cont::Field::Association::WholeDataSet, output);
  return task.Mesh.IsPolygonal() ? AsPolygonal(output) : output;
}

}  // namespace vizlet::cut::clip
