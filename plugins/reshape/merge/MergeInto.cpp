#include <vizlet/vizlet.h>

#include "merge/Merge.h"

namespace vizlet::reshape {
namespace {

/// Whether a list has at least `least` different points, which is 4 at most.
VIZLET_EXEC bool HasDistinct(const auto& points, IdComponent least) {
  Id4 seen(-1);
  IdComponent count = 0;
  for (IdComponent i = 0; i < points.GetNumberOfComponents() && count < least; ++i) {
    const Id point = points[i];
    if (point != seen[0] && point != seen[1] && point != seen[2]) seen[count++] = point;
  }
  return count == least;
}

/// Calls `add(count, pointAt)` with the points of a list at whose index `isKept` holds. They are taken in
/// turn.
VIZLET_EXEC void AddSome(const auto& points, const auto& isKept, const auto& add) {
  IdComponent count = 0;
  for (IdComponent i = 0; i < points.GetNumberOfComponents(); ++i) count += isKept(i) ? 1 : 0;
  add(count, [&, next = 0](IdComponent) mutable {
    while (!isKept(next)) ++next;
    return points[next++];
  });
}

/// Calls `add(count, pointAt)` with the points of a line or a loop that differ from the next.
VIZLET_EXEC void AddCorners(const auto& points, bool isClosed, const auto& add) {
  const IdComponent last = points.GetNumberOfComponents() - 1;
  AddSome(
      points,
      [&](IdComponent i) {
        return i < last ? points[i] != points[i + 1] : !isClosed || points[i] != points[0];
      },
      add);
}

struct TidyCells : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, ExecObject faces, MeshOut);
  using ExecutionSignature = void(InputIndex, CellShape, PointIndices, _2, _3);

  Vec<UInt8, 256> Dimensions;

  VIZLET_EXEC void operator()(Id cell, CellShapeTagGeneric shape, const auto& ids,
                              const exec::PolyhedronFaces& faces, auto& mesh) const {
    if (!HasDistinct(ids, Dimensions[shape.Id] + 1)) return;
    const IdComponent size = ids.GetNumberOfComponents();
    const bool isLoop = shape.Id == CELL_SHAPE_POLYGON || (shape.Id == CELL_SHAPE_QUAD && size == 4);
    const auto addCell = [&](IdComponent count, auto pointAt) {
      mesh.AddCell(isLoop && count == 3 && size > 3 ? UInt8{CELL_SHAPE_TRIANGLE} : shape.Id, count, pointAt);
    };
    if (isLoop || shape.Id == CELL_SHAPE_POLY_LINE) return AddCorners(ids, isLoop, addCell);
    if (shape.Id != CELL_SHAPE_POLYHEDRON) return mesh.AddCell(shape.Id, ids);
    for (IdComponent index = 0; index < faces.GetNumberOfFaces(cell); ++index) {
      if (const auto face = faces.GetFace(cell, index); HasDistinct(face, 3))
        AddCorners(face, true, [&](IdComponent count, auto pointAt) { mesh.AddFace(count, pointAt); });
    }
    const auto isFirstUse = [&](IdComponent i) {
      IdComponent first = 0;
      while (ids[first] != ids[i]) ++first;
      return first == i;
    };
    AddSome(ids, isFirstUse, addCell);
  }
};

cont::DataSet WithTidyCells(const cont::DataSet& mesh) {
  const cont::UnknownCellSet& old = mesh.GetCellSet();
  if (old.GetNumberOfCells() == 0) return mesh;
  TidyCells tidy{};
  for (const cont::ShapeCount& found : old.GetShapeCounts())
    tidy.Dimensions[found.Shape] = static_cast<UInt8>(GetCellTypeInfo(found.Shape).Dimension);
  // A trusted mesh does not look for ghost cells, which `reflect` keeps.
  const cont::NewMesh result(mesh, {.Unused = cont::UnusedPoints::Keep, .IsTrusted = true});
  cont::Invoker{}(tidy, old.ResetCellSetList<cont::CellSetListUnstructured>(), old.GetPolyhedronFaces(),
                  result);
  cont::DataSet output = result.Finish();
  if (output.GetCellSet().GetConnectivity().GetNumberOfValues() == old.GetConnectivity().GetNumberOfValues())
    return mesh;
  if (old.GetKind() == cont::CellSetKind::SingleType)
    output.SetCellSet(cont::SimplifyCells(output.GetCellSet()));
  return output;
}

}  // namespace

cont::DataSet MergeInto(const cont::DataSet& mesh, const cont::ArrayHandle<Id>& standIns) {
  const cont::ArrayHandle<Id> newIds = cont::Snapshot(standIns);
  const cont::ArrayHandle<Id> kept = cont::NumberUsedPoints(std::vector{newIds}, mesh.GetNumberOfPoints());
  if (kept.GetNumberOfValues() == mesh.GetNumberOfPoints()) return mesh;
  cont::DataSet merged = mesh;
  merged.SetPieces({});
  merged.SetCellSet(cont::RenumberPoints(mesh.GetCellSet(), newIds, kept.GetNumberOfValues()));
  merged.AddCoordinateSystem(cont::GatherPoints(mesh.GetCoordinateSystem(), kept));
  cont::MapPointFields(mesh, kept, merged);
  return WithTidyCells(merged);
}

}  // namespace vizlet::reshape
