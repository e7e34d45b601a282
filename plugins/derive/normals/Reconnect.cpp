// The steps that give cells other points, or the same in another order.
#include <vizlet/vizlet.h>

#include "normals/Sheet.h"

namespace vizlet::derive {
namespace {

/// The same cells with another connectivity.
cont::UnknownCellSet Reconnect(const cont::UnknownCellSet& cells, const cont::ArrayHandle<Id>& ids,
                               Id pointCount) {
  if (cells.GetKind() == cont::CellSetKind::Explicit) {
    cont::CellSetExplicit<> mixed;
    mixed.Fill(pointCount, cells.GetShapes(), ids, cells.GetOffsets());
    return mixed;
  }
  cont::CellSetSingleType<> single;
  single.Fill(pointCount, cells.GetCellShape(0), cells.GetNumberOfPointsInCell(0), ids);
  return single;
}

/// The entries of the connectivity that a cell's polygons use.
VIZLET_EXEC IdComponent CountUsed(const exec::CellParts::Cell& cell) {
  if (cell.GetDimension() != 2) return 0;
  return CellShapePointCount(cell.Shape) > 0 ? CellShapePointCount(cell.Shape) : cell.Points.Count;
}

/// Entries that are to stay one point become one set.
struct JoinAcrossSmooth : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn hinge, WholeArrayIn normals, AtomicArrayInOut groups);

  Float64 LeastCosine;

  VIZLET_EXEC void operator()(const Hinge& hinge, const auto& normals, const auto& groups) const {
    if (Dot(normals.Get(hinge.First.Cell), normals.Get(hinge.Second.Cell)) < LeastCosine) return;
    for (Id end = 0; end < 2; ++end)
      exec::JoinSets(groups, hinge.First.Entries[end], hinge.Second.Entries[end]);
  }
};

struct FindFirstEntries : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, AtomicArrayInOut firsts);

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, const auto& firsts) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    for (IdComponent i = 0; i < CountUsed(cell); ++i) firsts.Min(cell.Points[i], cell.Points.First + i);
  }
};

/// The group with a point's first entry keeps the point.
struct ListFurtherGroups : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, WholeArrayIn groups, WholeArrayIn firsts,
                                EmitOut roots);

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, const auto& groups, const auto& firsts,
                              auto& roots) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    for (IdComponent i = 0; i < CountUsed(cell); ++i) {
      const Id entry = cell.Points.First + i;
      if (groups.Get(entry) == entry && firsts.Get(cell.Points[i]) != entry) roots(entry);
    }
  }
};

struct CopyPoints : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn root, WholeArrayInOut ids, WholeArrayOut sources);
  using ExecutionSignature = void(InputIndex, _1, _2, _3);

  Id OldPoints;

  VIZLET_EXEC void operator()(Id index, Id root, const auto& ids, const auto& sources) const {
    sources.Set(OldPoints + index, ids.Get(root));
    ids.Set(root, OldPoints + index);
  }
};

struct FollowRoot : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn entry, AtomicArrayInOut groups, WholeArrayInOut ids);

  VIZLET_EXEC void operator()(Id entry, const auto& groups, const auto& ids) const {
    if (const Id root = exec::FindRoot(groups, entry); root != entry) ids.Set(entry, ids.Get(root));
  }
};

struct Reverse : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, WholeArrayOut ids);

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, const auto& ids) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    if (cell.Shape == CELL_SHAPE_TRIANGLE_STRIP || cell.Shape > CELL_SHAPE_QUAD) return;
    // A pixel's last point is opposite its first, and stays.
    const IdComponent count = cell.Shape == CELL_SHAPE_PIXEL ? 3 : CountUsed(cell);
    for (IdComponent i = 1; i < count; ++i) ids.Set(cell.Points.First + i, cell.Points[count - i]);
  }
};

}  // namespace

cont::DataSet SplitAtFolds(const cont::DataSet& mesh, const cont::ArrayHandle<Hinge>& hinges,
                           const cont::ArrayHandle<Vec3f_64>& cellNormals, Float64 degrees) {
  const cont::Invoker invoke;
  const cont::CellParts parts(mesh);
  const cont::ArrayHandleIndex cells(mesh.GetNumberOfCells());
  const cont::ArrayHandle<Id> ids = cont::Snapshot(mesh.GetCellSet().GetConnectivity());
  const cont::ArrayHandleIndex entries(ids.GetNumberOfValues());
  const cont::ArrayHandle<Id> groups = cont::Snapshot(entries);
  // Rounding must not split a fold of just that angle.
  invoke(JoinAcrossSmooth{{}, Cos(degrees * Pi_180()) - 1e-12}, hinges, cellNormals, groups);

  const Id oldPoints = mesh.GetNumberOfPoints();
  cont::ArrayHandle<Id> roots;
  const auto firsts = cont::AllocateArrayHandle<Id>(oldPoints, ids.GetNumberOfValues());
  invoke(FindFirstEntries{}, cells, parts, firsts);
  invoke(ListFurtherGroups{}, cells, parts, groups, firsts, roots);
  if (roots.GetNumberOfValues() == 0) return mesh;

  const cont::ArrayHandle<Id> sources =
      cont::Snapshot(cont::ArrayHandleIndex(oldPoints + roots.GetNumberOfValues()));
  invoke(CopyPoints{{}, oldPoints}, roots, ids, sources);
  invoke(FollowRoot{}, entries, groups, ids);
  cont::DataSet output(Reconnect(mesh.GetCellSet(), ids, sources.GetNumberOfValues()),
                       cont::GatherPoints(mesh.GetCoordinateSystem(), sources));
  output.SetPolygonal(mesh.IsPolygonal());
  cont::MapPointFields(mesh, sources, output);
  cont::PassFields(mesh, cont::Field::Association::Cells, output);
  cont::PassFields(mesh, cont::Field::Association::WholeDataSet, output);
  return output;
}

cont::DataSet TurnOver(const cont::DataSet& mesh, const cont::ArrayHandle<bool>& marked) {
  const cont::ArrayHandle<Id> cells = cont::ListTrue(marked);
  if (cells.GetNumberOfValues() == 0) return mesh;
  const cont::ArrayHandle<Id> ids = cont::Snapshot(mesh.GetCellSet().GetConnectivity());
  cont::Invoker{}(Reverse{}, cells, cont::CellParts(mesh), ids);
  cont::DataSet output = mesh;
  output.SetCellSet(Reconnect(mesh.GetCellSet(), ids, mesh.GetNumberOfPoints()));
  return output;
}

}  // namespace vizlet::derive
