#include "converters/build/Pieces.h"

#include <algorithm>

#include <vizlet/cont/Winding.h>

#include "converters/build/Cells.h"

namespace vizlet::converters::detail {
namespace {

/// The cells of several meshes, made once for any number of splices.
struct CellSources {
  std::vector<UnknownArrayHandle> Shapes;
  std::vector<Lists> Points;
  std::vector<Lists> Faces;
  std::vector<ArrayHandleIndices> FirstFaces;

  explicit CellSources(std::span<const DataSet> parts) {
    for (const DataSet& part : parts) {
      const cont::PolyhedronFaces& faces = part.GetCellSet().GetPolyhedronFaces();
      Shapes.emplace_back(part.GetCellSet().GetShapes());
      Points.push_back(GetCellLists(cont::TurnUpright(part.GetCellSet(), part)));
      Faces.push_back(faces.IsEmpty() ? Lists() : Lists{faces.FaceOffsets, faces.Connectivity});
      FirstFaces.push_back(faces.CellOffsets);
    }
  }

  cont::PolyhedronFaces SpliceFaces(std::span<const Run> runs, std::span<const Id> shifts, Id points) const {
    if (std::ranges::all_of(Faces, [](const Lists& faces) { return faces.GetCount() == 0; })) return {};
    std::vector<Run> faceRuns;
    std::vector<Id> firstFaces = {0};
    for (const Run& run : runs) {
      const auto first = FirstFaces[run.Source].ReadPortal();
      for (Id cell = run.From; cell < run.From + run.Count; ++cell) {
        if (first.GetNumberOfValues() > 0)
          AppendRun(faceRuns, run.Source, first.Get(cell), first.Get(cell + 1) - first.Get(cell));
        firstFaces.push_back(CountValues(faceRuns));
      }
    }
    if (faceRuns.empty()) return {};
    const Lists faces = SpliceLists(Faces, faceRuns, shifts, points);
    return {{}, cont::make_ArrayHandleMove(std::move(firstFaces)), faces.Offsets, faces.Items};
  }

  cont::UnknownCellSet SpliceCells(std::span<const Run> runs, std::span<const Id> shifts, Id points) const {
    return MakeCells(points, Splice(Shapes, runs, CountValues(runs)).GetComponents<UInt8>(),
                     SpliceLists(Points, runs, shifts, points), SpliceFaces(runs, shifts, points));
  }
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

UnknownArrayHandle Select(const UnknownArrayHandle& array, std::span<const Run> runs) {
  return Splice({&array, 1}, runs, CountValues(runs));
}

}  // namespace

std::vector<DataSet> SplitPieces(const DataSet& data) {
  if (data.GetPieces().size() < 2) return {data};
  const CellSources sources({&data, 1});
  if (!PiecesHold(data, sources.Points[0])) return {data};
  const UnknownArrayHandle coordinates = GetExplicitPoints(data);
  std::vector<DataSet> pieces;
  cont::Piece begin;
  for (const cont::Piece& size : data.GetPieces()) {
    const std::array points{Run{0, begin.Points, 0, size.Points}};
    const std::array cells{Run{0, begin.Cells, 0, size.Cells}};
    DataSet& piece = pieces.emplace_back(sources.SpliceCells(cells, std::array{-begin.Points}, size.Points),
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
  selected.SetCellSet(
      CellSources({&data, 1}).SpliceCells(cells, std::array{Id{0}}, data.GetNumberOfPoints()));
  selected.SetPieces({});
  for (const Field& field : data.GetFields()) {
    if (field.IsCellField()) selected.AddField(field.WithData(Select(field.GetData(), cells)));
  }
  return selected;
}

DataSet SelectCellsIf(const DataSet& data, const std::function<bool(Id cell)>& keep) {
  std::vector<Run> runs;
  for (Id cell = 0, count = data.GetNumberOfCells(); cell < count; ++cell) {
    if (keep(cell)) AppendRun(runs, 0, cell, 1);
  }
  return CountValues(runs) == data.GetNumberOfCells() ? data : SelectCells(data, runs);
}

DataSet SelectCellsOfShapes(const DataSet& data, bool (*keep)(UInt8 shape)) {
  const auto shapes = data.GetCellSet().GetShapes();
  return SelectCellsIf(data, [keep, shape = shapes.ReadPortal()](Id cell) { return keep(shape.Get(cell)); });
}

}  // namespace vizlet::converters::detail
