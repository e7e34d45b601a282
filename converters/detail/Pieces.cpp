#include "converters/detail/Pieces.h"

#include <algorithm>

#include <vizlet/cont/Append.h>

#include "converters/detail/Cells.h"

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
      Points.push_back(GetCellLists(part.GetCellSet()));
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

/// The runs that make the points or the cells of a joined mesh.
struct Layout {
  std::vector<Run> Runs;
  Id Count = 0;
};

/// Splices coordinates, which may differ in precision.
UnknownArrayHandle SpliceMixed(std::vector<UnknownArrayHandle> arrays, const Layout& layout) {
  cont::detail::GiveCommonType(arrays);
  return Splice(arrays, layout.Runs, layout.Count);
}

UnknownArrayHandle JoinPoints(std::span<const DataSet> parts, const Layout& layout) {
  std::vector<UnknownArrayHandle> arrays;
  for (const DataSet& part : parts) arrays.push_back(GetExplicitPoints(part));
  return SpliceMixed(std::move(arrays), layout);
}

cont::AppendOptions ForPieces() {
  return {.Noun = "piece", .RecordsPieces = true, .OnLeftOut = [](const Field& field) {
            Fail("{} is not the same in every piece", Describe(field));
          }};
}

/// Adds the rows of the box of `size` at `start` in a box of `wholeSize`, less those marked in `skip`.
void AddRows(Layout& layout, std::size_t source, const Id3& start, const Id3& size, const Id3& wholeSize,
             std::string_view skip) {
  for (Id row = 0; row < size[1] * size[2]; ++row) {
    const Id from = row * size[0];
    const Id to =
        ((start[2] + row / size[1]) * wholeSize[1] + start[1] + row % size[1]) * wholeSize[0] + start[0];
    for (Id begin = 0, end = 0; begin < size[0]; begin = end + 1) {
      end = skip.empty() ? size[0] : begin;
      while (end < size[0] && (skip[AsSize(from + end)] & 1) == 0) ++end;
      if (end > begin) layout.Runs.push_back({source, from + begin, to + begin, end - begin});
    }
  }
}

Layout LayOutGrid(std::span<const DataSet> pieces, const cont::GridExtent& whole, Association association) {
  const auto sizeOf = [&](const cont::GridExtent& extent) {
    Id3 size = extent.PointDimensions;
    for (IdComponent axis = 0; axis < 3 && association == Association::Cells; ++axis)
      size[axis] -= whole.PointDimensions[axis] > 1 ? 1 : 0;
    return size;
  };
  const Id3 wholeSize = sizeOf(whole);
  Layout layout{{}, wholeSize[0] * wholeSize[1] * wholeSize[2]};
  // Pieces overlap by their ghosts, so what a piece owns is copied once more, over the others' copies.
  for (const bool owned : {false, true}) {
    for (std::size_t index = 0; index < pieces.size(); ++index) {
      const cont::GridExtent& extent = pieces[index].GetCellSet().GetExtent();
      const Field* ghosts = pieces[index].FindField(cont::GhostFieldName, association);
      if (ghosts != nullptr && !ghosts->GetData().IsValueType<UInt8>()) ghosts = nullptr;
      if (!owned && ghosts == nullptr) continue;
      AddRows(layout, index, extent.Start - whole.Start, sizeOf(extent), wholeSize,
              owned && ghosts != nullptr ? GetBytes(ghosts->GetData()) : std::string_view());
    }
  }
  std::vector<Run> sorted = layout.Runs;
  std::ranges::sort(sorted, {}, &Run::To);
  Id covered = 0;
  for (const Run& run : sorted) covered = run.To <= covered ? std::max(covered, run.To + run.Count) : covered;
  if (covered < layout.Count) Fail("the pieces leave a part of the whole extent uncovered");
  return layout;
}

UnknownArrayHandle JoinAxis(std::span<const DataSet> pieces, const cont::GridExtent& whole,
                            IdComponent axis) {
  Layout layout{{}, whole.PointDimensions[axis]};
  std::vector<UnknownArrayHandle> arrays;
  for (const DataSet& piece : pieces) {
    const cont::GridExtent& extent = piece.GetCellSet().GetExtent();
    layout.Runs.push_back(
        {arrays.size(), 0, extent.Start[axis] - whole.Start[axis], extent.PointDimensions[axis]});
    arrays.push_back(piece.GetCoordinateSystem().GetAxis(axis));
  }
  return SpliceMixed(std::move(arrays), layout);
}

void CheckGridPiece(const DataSet& piece, const DataSet& first, const cont::GridExtent& whole) {
  if (piece.GetCellSet().GetKind() != cont::CellSetKind::Structured ||
      piece.GetCoordinateSystem().GetKind() != first.GetCoordinateSystem().GetKind())
    Fail("the pieces are not all grids of one kind");
  const cont::GridExtent& extent = piece.GetCellSet().GetExtent();
  for (IdComponent axis = 0; axis < 3; ++axis) {
    const Id start = extent.Start[axis] - whole.Start[axis];
    if (start < 0 || start + extent.PointDimensions[axis] > whole.PointDimensions[axis])
      Fail("a piece lies outside the whole extent");
  }
}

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

DataSet JoinPieces(std::span<const DataSet> pieces) { return cont::Append(pieces, ForPieces()); }

DataSet JoinGridPieces(std::span<const DataSet> all, const cont::GridExtent& whole) {
  if (all.size() == 1 && all[0].GetCellSet().GetGridDimension() > 0 &&
      all[0].GetCellSet().GetExtent() == whole)
    return all[0];
  std::vector<DataSet> pieces;
  std::ranges::copy_if(all, std::back_inserter(pieces),
                       [](const DataSet& piece) { return piece.GetNumberOfPoints() > 0; });
  if (pieces.empty()) {
    if (all.empty() || cont::UnknownCellSet(whole).GetNumberOfPoints() > 0) Fail("no piece holds any points");
    return all[0];
  }
  for (const DataSet& piece : pieces) CheckGridPiece(piece, pieces[0], whole);

  // An image without fields costs nothing to claim, so its rows are never listed.
  const cont::CoordinateSystem& coordinates = pieces[0].GetCoordinateSystem();
  const auto isUsed = [&](bool (Field::*isThere)() const) {
    const auto count = std::ranges::count_if(
        pieces, [&](const DataSet& piece) { return std::ranges::any_of(piece.GetFields(), isThere); });
    if (count > 0 && count < std::ssize(pieces))
      Fail("only {} of the {} pieces have fields", count, pieces.size());
    return count > 0;
  };
  const bool isExplicit = coordinates.GetKind() == cont::CoordinatesKind::Explicit;
  const Layout points =
      isExplicit || isUsed(&Field::IsPointField) ? LayOutGrid(pieces, whole, Association::Points) : Layout();
  const Layout cells = isUsed(&Field::IsCellField) ? LayOutGrid(pieces, whole, Association::Cells) : Layout();

  DataSet joined;
  joined.SetCellSet(cont::UnknownCellSet(whole));
  if (isExplicit) {
    joined.AddCoordinateSystem(PointsName, JoinPoints(pieces, points));
  } else if (coordinates.GetKind() == cont::CoordinatesKind::Rectilinear) {
    joined.AddCoordinateSystem(
        {PointsName, JoinAxis(pieces, whole, 0), JoinAxis(pieces, whole, 1), JoinAxis(pieces, whole, 2)});
  } else {
    UniformGrid grid = coordinates.GetUniformGrid();
    grid.Dimensions = whole.PointDimensions;
    grid.Start = whole.Start;
    joined.AddCoordinateSystem({PointsName, grid});
  }
  const auto splice = [&](std::span<const UnknownArrayHandle> arrays, Association association) {
    const Layout& layout = association == Association::Points ? points : cells;
    return Splice(arrays, layout.Runs, layout.Count);
  };
  cont::detail::JoinFields(pieces, ForPieces(), splice, joined);
  return joined;
}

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
