#include <vizlet/cont/Subset.h>
#include <vizlet/vizlet.h>

#include "merge/Merge.h"

namespace vizlet::reshape {
namespace {

using cont::ArrayHandle;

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

/// Puts out the points that differ from the one before, and returns how many they are.
VIZLET_EXEC IdComponent PutCorners(const auto& points, bool isClosed, auto& out) {
  const IdComponent size = points.GetNumberOfComponents();
  IdComponent count = 0;
  for (IdComponent i = 0; i < size; ++i) {
    if (points[i] == points[i + 1 < size ? i + 1 : 0] && (isClosed || i + 1 < size)) continue;
    out(points[i]);
    ++count;
  }
  return count;
}

struct TidyCells : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, ExecObject faces, EmitOut sources, EmitOut shapes, EmitOut offsets,
                                EmitOut points, EmitOut cellFaces, EmitOut faceOffsets, EmitOut facePoints);
  using ExecutionSignature = void(InputIndex, CellShape, PointIndices, _2, _3, _4, _5, _6, _7, _8, _9);

  Vec<UInt8, 256> Dimensions;

  VIZLET_EXEC void operator()(Id cell, CellShapeTagGeneric old, const auto& ids,
                              const exec::PolyhedronFaces& faces, auto& sources, auto& shapes, auto& offsets,
                              auto& points, auto& cellFaces, auto& faceOffsets, auto& facePoints) const {
    UInt8 shape = old.Id;
    if (!HasDistinct(ids, Dimensions[shape] + 1)) return;
    sources(cell);
    offsets(points.GetNextIndex());
    if (faces.CellOffsets.GetNumberOfValues() > 0) cellFaces(faceOffsets.GetNextIndex());
    const IdComponent count = ids.GetNumberOfComponents();
    if (shape == CELL_SHAPE_POLY_LINE) {
      PutCorners(ids, false, points);
    } else if (shape == CELL_SHAPE_POLYGON || (shape == CELL_SHAPE_QUAD && count == 4)) {
      if (PutCorners(ids, true, points) == 3 && count > 3) shape = CELL_SHAPE_TRIANGLE;
    } else if (shape == CELL_SHAPE_POLYHEDRON) {
      for (IdComponent i = 0; i < count; ++i) {
        IdComponent first = 0;
        while (ids[first] != ids[i]) ++first;
        if (first == i) points(ids[i]);
      }
      for (Id face = faces.CellOffsets.Get(cell); face < faces.CellOffsets.Get(cell + 1); ++face) {
        if (!HasDistinct(faces.Faces.GetIndices(face), 3)) continue;
        faceOffsets(facePoints.GetNextIndex());
        PutCorners(faces.Faces.GetIndices(face), true, facePoints);
      }
    } else {
      points(count, [&](IdComponent i) { return ids[i]; });
    }
    shapes(shape);
  }
};

cont::ArrayHandleIndices EndedBy(const ArrayHandle<Id>& starts, Id end) {
  starts.AllocateAndFill(starts.GetNumberOfValues() + 1, end, CopyFlag::On);
  return starts;
}

cont::DataSet WithTidyCells(const cont::DataSet& mesh) {
  const cont::UnknownCellSet& old = mesh.GetCellSet();
  if (old.GetNumberOfCells() == 0) return mesh;
  TidyCells tidy{};
  for (const cont::ShapeCount& found : old.GetShapeCounts())
    tidy.Dimensions[found.Shape] = static_cast<UInt8>(GetCellTypeInfo(found.Shape).Dimension);
  ArrayHandle<UInt8> shapes;
  const std::array<ArrayHandle<Id>, 6> lists;
  const auto& [sources, offsets, points, cellFaces, faceOffsets, facePoints] = lists;
  cont::Invoker{}(tidy, old.ResetCellSetList<cont::CellSetListUnstructured>(), old.GetPolyhedronFaces(),
                  sources, shapes, offsets, points, cellFaces, faceOffsets, facePoints);
  if (points.GetNumberOfValues() == old.GetConnectivity().GetNumberOfValues()) return mesh;

  cont::DataSet output = mesh;
  cont::MapCellFields(mesh, sources, output);
  const IdComponent size = old.GetNumberOfPointsInCell(0);
  if (old.GetKind() == cont::CellSetKind::SingleType &&
      points.GetNumberOfValues() == sources.GetNumberOfValues() * size) {
    cont::CellSetSingleType<> cells;
    cells.Fill(old.GetNumberOfPoints(), old.GetCellShape(0), size, points);
    output.SetCellSet(cells);
    return output;
  }
  cont::PolyhedronFaces faces;
  if (const Id count = faceOffsets.GetNumberOfValues(); count > 0)
    faces = {{}, EndedBy(cellFaces, count), EndedBy(faceOffsets, facePoints.GetNumberOfValues()), facePoints};
  cont::CellSetExplicit<> cells;
  cells.Fill(old.GetNumberOfPoints(), shapes, points, EndedBy(offsets, points.GetNumberOfValues()), faces);
  output.SetCellSet(cells);
  return output;
}

}  // namespace

cont::DataSet MergeInto(const cont::DataSet& mesh, const ArrayHandle<Id>& standIns) {
  const ArrayHandle<Id> newIds = cont::Snapshot(standIns);
  const ArrayHandle<Id> kept = cont::NumberUsedPoints(std::vector{newIds}, mesh.GetNumberOfPoints());
  if (kept.GetNumberOfValues() == mesh.GetNumberOfPoints()) return mesh;
  cont::DataSet merged = mesh;
  merged.SetPieces({});
  merged.SetCellSet(cont::RenumberPoints(mesh.GetCellSet(), newIds, kept.GetNumberOfValues()));
  merged.AddCoordinateSystem(cont::GatherPoints(mesh.GetCoordinateSystem(), kept));
  cont::MapPointFields(mesh, kept, merged);
  return WithTidyCells(merged);
}

}  // namespace vizlet::reshape
