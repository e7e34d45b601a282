#include "converters/build/Pieces.h"

#include <algorithm>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/Winding.h>

namespace vizlet::converters::detail {
namespace {

UnknownArrayHandle Select(const UnknownArrayHandle& array, std::span<const Run> runs) {
  return Splice({&array, 1}, runs, CountValues(runs));
}

/// A mesh's cells as lists, which are made once for any number of selections.
struct ListedCells {
  explicit ListedCells(const DataSet& data)
      : Shapes(data.GetCellSet().GetShapes()),
        Points(GetCellLists(cont::TurnUpright(data.GetCellSet(), data))),
        Faces(data.GetCellSet().GetPolyhedronFaces()) {}

  /// The cells of `runs`, over so many `points`. `shift` is added to their point ids.
  cont::UnknownCellSet Take(std::span<const Run> runs, Id shift, Id points) const {
    return MakeCells(points, Select(Shapes, runs).GetComponents<UInt8>(),
                     SpliceLists({&Points, 1}, runs, {&shift, 1}, points), TakeFaces(runs, shift, points));
  }

  cont::PolyhedronFaces TakeFaces(std::span<const Run> runs, Id shift, Id points) const {
    if (Faces.IsEmpty()) return {};
    const auto first = Faces.CellOffsets.ReadPortal();
    std::vector<Run> faceRuns;
    std::vector<Id> firstFaces = {0};
    for (const Run& run : runs) {
      for (Id cell = run.From; cell < run.From + run.Count; ++cell) {
        AppendRun(faceRuns, 0, first.Get(cell), first.Get(cell + 1) - first.Get(cell));
        firstFaces.push_back(CountValues(faceRuns));
      }
    }
    if (faceRuns.empty()) return {};
    const Lists all{Faces.FaceOffsets, Faces.Connectivity};
    const Lists own = SpliceLists({&all, 1}, faceRuns, {&shift, 1}, points);
    return {{}, cont::make_ArrayHandleMove(std::move(firstFaces)), own.Offsets, own.Items};
  }

  UnknownArrayHandle Shapes;
  Lists Points;
  cont::PolyhedronFaces Faces;
};

/// Whether the recorded pieces add up to the mesh, and each one's cells use only its own points.
bool PiecesHold(const DataSet& data, const Lists& lists) {
  const exec::IndexLists cells{lists.Offsets.ReadPortal(), lists.Items.ReadPortal()};
  cont::Piece begin;
  for (const cont::Piece& piece : data.GetPieces()) {
    const cont::Piece end{begin.Points + piece.Points, begin.Cells + piece.Cells};
    if (end.Cells > lists.GetCount()) return false;
    for (Id i = cells.Offsets.Get(begin.Cells); i < cells.Offsets.Get(end.Cells); ++i) {
      if (cells.Indices.Get(i) < begin.Points || cells.Indices.Get(i) >= end.Points) return false;
    }
    begin = end;
  }
  return begin == cont::Piece{data.GetNumberOfPoints(), data.GetNumberOfCells()};
}

}  // namespace

std::vector<DataSet> SplitPieces(const DataSet& data) {
  if (data.GetPieces().size() < 2) return {data};
  const ListedCells listed(data);
  if (!PiecesHold(data, listed.Points)) return {data};
  const UnknownArrayHandle coordinates = GetExplicitPoints(data);
  std::vector<DataSet> pieces;
  cont::Piece begin;
  for (const cont::Piece& size : data.GetPieces()) {
    const std::array points{Run{0, begin.Points, 0, size.Points}};
    const std::array cells{Run{0, begin.Cells, 0, size.Cells}};
    DataSet& piece = pieces.emplace_back(listed.Take(cells, -begin.Points, size.Points),
                                         cont::CoordinateSystem(PointsName, Select(coordinates, points)));
    piece.SetPolygonal(data.IsPolygonal());
    for (const Field& field : data.GetFields()) {
      const bool onMesh = field.IsPointField() || field.IsCellField();
      piece.AddField(onMesh ? field.WithData(Select(field.GetData(), field.IsPointField() ? points : cells))
                            : field);
    }
    begin = {begin.Points + size.Points, begin.Cells + size.Cells};
  }
  return pieces;
}

DataSet SelectCells(const DataSet& data, std::span<const Run> cells) {
  DataSet selected = data;
  selected.SetCellSet(ListedCells(data).Take(cells, 0, data.GetNumberOfPoints()));
  selected.SetPieces({});
  for (const Field& field : data.GetFields()) {
    if (field.IsCellField()) selected.AddField(field.WithData(Select(field.GetData(), cells)));
  }
  return selected;
}

DataSet SelectCellsOfShapes(const DataSet& data, bool (*keep)(UInt8 shape)) {
  const auto shapes = data.GetCellSet().GetShapes();
  std::vector<Run> runs;
  for (Id cell = 0; const UInt8 shape : shapes.ReadSpan()) {
    if (keep(shape)) AppendRun(runs, 0, cell, 1);
    ++cell;
  }
  return CountValues(runs) == data.GetNumberOfCells() ? data : SelectCells(data, runs);
}

cont::PolyhedronFaces GatherFaces(const Lists& faces, const Lists& ofCells, Id points) {
  const auto numbers = ofCells.Items.ReadPortal();
  const auto starts = faces.Offsets.ReadPortal();
  const Id count = faces.GetCount();
  const Id most = 16 * faces.Items.GetNumberOfValues();
  std::vector<Run> runs;
  for (Id i = 0, corners = 0; i < numbers.GetNumberOfValues(); ++i) {
    const Id face = numbers.Get(i);
    if (face < 0 || face >= count) Fail("a polyhedron uses face {}, but there are {}", face, count);
    if ((corners += starts.Get(face + 1) - starts.Get(face)) > most)
      Fail("the polyhedra use their faces more than the limit of 16 times over");
    AppendRun(runs, 0, face, 1);
  }
  const Lists own = runs.size() == 1 && runs[0].Count == count
                        ? faces
                        : SpliceLists({&faces, 1}, runs, std::array{Id{0}}, points);
  return {{}, ofCells.Offsets, own.Offsets, own.Items};
}

bool HaveSameCells(const cont::CellSet& a, const cont::CellSet& b) {
  if (a.IsCopyOf(b)) return true;
  if (a.GetKind() != b.GetKind() || a.GetNumberOfPoints() != b.GetNumberOfPoints() ||
      a.GetNumberOfCells() != b.GetNumberOfCells())
    return false;
  if (a.GetKind() == cont::CellSetKind::Structured) return a.GetExtent() == b.GetExtent();
  if (a.GetNumberOfCells() == 0) return true;
  const auto areSame = [](const ArrayHandleIndices& first, const ArrayHandleIndices& second) {
    return cont::HaveSameValues(AsArray(first), AsArray(second));
  };
  if (!areSame(a.GetConnectivity(), b.GetConnectivity())) return false;
  if (a.GetKind() == cont::CellSetKind::SingleType) return a.GetCellShape(0) == b.GetCellShape(0);
  const cont::PolyhedronFaces& faces = a.GetPolyhedronFaces();
  const cont::PolyhedronFaces& others = b.GetPolyhedronFaces();
  return cont::HaveSameValues(a.GetShapes(), b.GetShapes()) && areSame(a.GetOffsets(), b.GetOffsets()) &&
         areSame(faces.CellOffsets, others.CellOffsets) && areSame(faces.FaceOffsets, others.FaceOffsets) &&
         areSame(faces.Connectivity, others.Connectivity);
}

}  // namespace vizlet::converters::detail
