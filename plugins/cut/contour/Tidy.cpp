#include "contour/LevelSet.h"

namespace vizlet::cut {
namespace {

using cont::ArrayHandle;

/// Lists the new points that fell on an old one. Each starts as its own stand-in.
struct ListTies : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn sources, EmitOut oldPoints, EmitOut newPoints, FieldOut standIns);
  using ExecutionSignature = _4(InputIndex, _1, _2, _3);

  VIZLET_EXEC Int32 operator()(Id point, const cont::EdgePoint& source, auto& oldPoints,
                               auto& newPoints) const {
    if (source.Weight == 0 || source.Weight == 1) {
      oldPoints(source.GetNearer());
      newPoints(static_cast<Int32>(point));
    }
    return static_cast<Int32>(point);
  }
};

struct ChooseStandIn : worklet::WorkletReduceByKey {
  using ControlSignature = void(KeysIn oldPoints, ValuesIn newPoints, WholeArrayOut standIns);

  VIZLET_EXEC void operator()(Id, const auto& newPoints, const auto& standIns) const {
    for (const Int32 point : newPoints) standIns.Set(point, newPoints[0]);
  }
};

/// Whether the cell that a primitive came from counts: it is visible, and has no NaN at a corner.
struct IsSourceSound : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn sources, WholeCellSetIn<> cells, WholeArrayIn values,
                                WholeArrayIn isVisible, FieldOut isSound);
  using ExecutionSignature = _5(_1, _2, _3, _4);

  VIZLET_EXEC bool operator()(Id cell, const auto& cells, const auto& values, const auto& isVisible) const {
    if (isVisible.GetNumberOfValues() > 0 && !isVisible.Get(cell)) return false;
    if (values.GetNumberOfValues() == 0) return true;
    const auto ids = cells.GetIndices(cell);
    // Some files give linear cells more points than they have corners.
    const IdComponent corners = CellShapePointCount(cells.GetCellShape(cell).Id);
    for (IdComponent i = 0; i < (corners >= 0 ? corners : ids.GetNumberOfComponents()); ++i) {
      if (IsNan(values.Get(ids[i]))) return false;
    }
    return true;
  }
};

/// Emits the primitives that are sound and still have distinct points.
struct KeepPrimitives : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn primitives, WholeArrayIn connectivity, WholeArrayIn sources,
                                WholeArrayIn isSound, WholeArrayIn standIns, EmitOut keptConnectivity,
                                EmitOut keptSources);
  IdComponent Size;

  VIZLET_EXEC void operator()(Id primitive, const auto& connectivity, const auto& sources,
                              const auto& isSound, const auto& standIns, auto& keptConnectivity,
                              auto& keptSources) const {
    const bool hasSource = sources.GetNumberOfValues() > 0;
    if (hasSource && !isSound.Get(primitive)) return;
    Vec3i_32 points(-1, -2, -3);
    for (IdComponent i = 0; i < Size; ++i) points[i] = standIns.Get(connectivity.Get(primitive * Size + i));
    if (points[0] == points[1] || points[1] == points[2] || points[2] == points[0]) return;
    keptConnectivity(Size, [&](IdComponent i) { return points[i]; });
    if (hasSource) keptSources(sources.Get(primitive));
  }
};

/// For each point, the one that takes its place.
ArrayHandle<Int32> FindStandIns(const LevelSet& set) {
  if (set.PointSources.GetNumberOfValues() == 0) {
    return cont::StoreOnDevice(cont::ArrayHandleCounting<Int32>(0, 1, set.Points.GetNumberOfValues()));
  }
  ArrayHandle<Id> oldPoints;
  ArrayHandle<Int32> newPoints;
  ArrayHandle<Int32> standIns;
  cont::Invoker{}(ListTies{}, set.PointSources, oldPoints, newPoints, standIns);
  cont::Invoker{}(ChooseStandIn{}, worklet::Keys<Id>(oldPoints), newPoints, standIns);
  return standIns;
}

}  // namespace

LevelSet Tidy(const LevelSet& set, const Job& job) {
  const cont::Invoker invoke;
  const ArrayHandle<Int32> standIns = FindStandIns(set);
  const ArrayHandle<bool> isVisible = cont::FindVisibleCells(job.Mesh);

  LevelSet tidy;
  tidy.Level = set.Level;
  for (std::size_t dimension = 0; dimension < set.Cells.size(); ++dimension) {
    const Primitives& from = set.Cells[dimension];
    const auto size = static_cast<IdComponent>(dimension + 1);
    ArrayHandle<bool> isSound;
    invoke(IsSourceSound{}, from.Sources, job.Mesh.GetCellSet(), job.Values, isVisible, isSound);
    invoke(KeepPrimitives{{}, size}, cont::ArrayHandleIndex(from.Connectivity.GetNumberOfValues() / size),
           from.Connectivity, from.Sources, isSound, standIns, tidy.Cells[dimension].Connectivity,
           tidy.Cells[dimension].Sources);
  }

  const ArrayHandle<Id> kept = cont::NumberUsedPoints(
      {tidy.Cells[0].Connectivity, tidy.Cells[1].Connectivity, tidy.Cells[2].Connectivity},
      set.Points.GetNumberOfValues());
  tidy.Points = cont::Gather(set.Points, kept);
  if (job.KeepsPointSources)
    tidy.PointSources = cont::StoreOnDevice(cont::make_ArrayHandlePermutation(kept, set.PointSources));
  return tidy;
}

}  // namespace vizlet::cut
