#include <vizlet/cont/data/Validate.h>

#include <algorithm>
#include <array>
#include <atomic>

#include <fmt/core.h>

#include <vizlet/cont/data/detail/Memo.h>
#include <vizlet/cont/device/detail/InstructionSet.h>
#include <vizlet/core/CellTypes.h>

namespace vizlet::cont {
namespace {

template <typename... Arguments>
[[noreturn]] void Refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw ErrorBadValue(fmt::vformat(cause, fmt::make_format_args(arguments...)));
}

/// The lowest index that `isBad`, or `count`.
template <std::predicate<Id> IsBad>
Id FindFirst(Id count, const IsBad& isBad) {
  std::atomic<Id> first = count;
  ForEachRange(count, [&](Id begin, Id end) {
    // Sound data is the rule, and a loop without an exit vectorizes.
    int anyBad = 0;
    for (Id i = begin; i < end; ++i) anyBad |= isBad(i) ? 1 : 0;
    if (anyBad == 0) return;
    while (!isBad(begin)) ++begin;
    for (Id known = first; begin < known && !first.compare_exchange_weak(known, begin);) continue;
  });
  return first;
}

/// The list that holds the item at `index`.
Id FindList(const ArrayHandleIndices& offsets, Id index) {
  return FindFirst(offsets.GetNumberOfValues(),
                   [index, at = offsets.ReadPortal()](Id i) { return at.Get(i) > index; }) -
         1;
}

/// The place of the first id that is not one of `points` points, or the number of ids.
Id FindStrayId(const ArrayHandleIndices& ids, Id points) {
  return ids.CastAndCall([points]<typename Index>(const ArrayHandle<Index>& array) {
    const auto last = static_cast<Index>(std::min<Id>(points - 1, std::numeric_limits<Index>::max()));
    const Index* const id = array.ReadSpan().data();
    // A negative id is a large one without its sign, so the greatest tells whether all are sound.
    using Unsigned = std::make_unsigned_t<Index>;
    std::atomic<bool> areSound = last >= 0;
    ForEachRange(array.GetNumberOfValues(), [&](Id begin, Id end) {
      RunVectorized([&] {
        Unsigned greatest = 0;
        for (Id i = begin; i < end; ++i) greatest = std::max(greatest, static_cast<Unsigned>(id[i]));
        if (greatest > static_cast<Unsigned>(last)) areSound = false;
      });
    });
    if (areSound) return array.GetNumberOfValues();
    return FindFirst(array.GetNumberOfValues(), [last, id](Id i) { return (id[i] < 0) | (id[i] > last); });
  });
}

void CheckCellSizes(const CellSet& cells) {
  // The fewest points of each type; more than any cell has for a type that does not exist.
  constexpr Id most = std::numeric_limits<IdComponent>::max();
  std::array<Id, 256> fewest{};
  for (std::size_t shape = 0; shape < fewest.size(); ++shape) {
    const CellTypeInfo type = GetCellTypeInfo(static_cast<UInt8>(shape));
    fewest[shape] = type.Name != nullptr ? type.PointCount : most + 1;
  }
  const ArrayHandle<UInt8> shapes = cells.GetShapes();
  const ArrayHandleIndices offsets = cells.GetOffsets();
  const UInt8* const shape = shapes.ReadSpan().data();
  const auto size = [at = offsets.ReadPortal()](Id cell) { return at.Get(cell + 1) - at.Get(cell); };
  const Id cell =
      FindFirst(cells.GetNumberOfCells(), [&](Id i) { return size(i) < fewest[shape[i]] || size(i) > most; });
  if (cell == cells.GetNumberOfCells()) return;
  const CellTypeInfo type = GetCellTypeInfo(shape[cell]);
  if (type.Name == nullptr)
    Refuse("cell {} has the type {}, which is not one of VTK's cell types", cell, shape[cell]);
  Refuse("cell {} has {} points, but a {} (type {}) needs {}", cell, size(cell), type.Name, shape[cell],
         type.PointCount);
}

/// Filters look a face's corners up among the points of its cell.
void CheckFaceCorners(const CellSet& cells) {
  Token token;
  const exec::PolyhedronFaces faces =
      cells.GetPolyhedronFaces().PrepareForExecution(DeviceAdapterTagSerial{}, token);
  const ArrayHandleIndices offsets = cells.GetOffsets();
  const ArrayHandleIndices connectivity = cells.GetConnectivity();
  const exec::IndexLists points{offsets.ReadPortal(), connectivity.ReadPortal()};
  const Id bad = FindFirst(cells.GetNumberOfCells(), [&](Id cell) {
    const Id begin = faces.Faces.Offsets.Get(faces.CellOffsets.Get(cell));
    const Id end = faces.Faces.Offsets.Get(faces.CellOffsets.Get(cell + 1));
    if (begin == end) return false;
    std::vector<Id> own;
    for (Id i = points.Offsets.Get(cell); i < points.Offsets.Get(cell + 1); ++i)
      own.push_back(points.Indices.Get(i));
    std::ranges::sort(own);
    for (Id i = begin; i < end; ++i) {
      if (!std::ranges::binary_search(own, faces.Faces.Indices.Get(i))) return true;
    }
    return false;
  });
  if (bad < cells.GetNumberOfCells())
    Refuse("a face of cell {} uses a point that is not one of the cell's", bad);
}

void CheckFaces(const CellSet& cells) {
  const PolyhedronFaces& faces = cells.GetPolyhedronFaces();
  const Id faceCount = std::max<Id>(faces.FaceOffsets.GetNumberOfValues() - 1, 0);
  if (!faces.IsEmpty()) {
    ValidateOffsets(faces.FaceOffsets, faces.Connectivity.GetNumberOfValues(), "face");
    ValidateOffsets(faces.CellOffsets, faceCount, "the faces of cell");
  }
  const ArrayHandle<UInt8> shapes = cells.GetShapes();
  const UInt8* const shape = shapes.ReadSpan().data();
  const Id cell = FindFirst(
      cells.GetNumberOfCells(), [shape, none = faces.IsEmpty(), at = faces.CellOffsets.ReadPortal()](Id i) {
        return (shape[i] == CELL_SHAPE_POLYHEDRON) != (!none && at.Get(i + 1) > at.Get(i));
      });
  if (cell < cells.GetNumberOfCells())
    Refuse("cell {} is {}", cell,
           shape[cell] == CELL_SHAPE_POLYHEDRON ? "a polyhedron without faces"
                                                : "no polyhedron, but has a list of faces");
  if (faces.IsEmpty()) return;
  const Id face = FindFirst(
      faceCount, [at = faces.FaceOffsets.ReadPortal()](Id i) { return at.Get(i + 1) - at.Get(i) < 3; });
  if (face < faceCount)
    Refuse("a face of cell {} has fewer than 3 points", FindList(faces.CellOffsets, face));
  CheckFaceCorners(cells);
}

void CheckCells(const CellSet& cells) {
  if (cells.GetKind() == CellSetKind::Structured || cells.GetNumberOfCells() == 0) return;
  const ArrayHandleIndices ids = cells.GetConnectivity();
  if (cells.GetKind() == CellSetKind::Explicit) {
    ValidateOffsets(cells.GetOffsets(), ids.GetNumberOfValues(), "cell");
    CheckCellSizes(cells);
  }
  if (const Id stray = FindStrayId(ids, cells.GetNumberOfPoints()); stray < ids.GetNumberOfValues()) {
    Refuse("cell {} uses point {}, but there are {} points, numbered from 0",
           FindList(cells.GetOffsets(), stray), ids.ReadPortal().Get(stray), cells.GetNumberOfPoints());
  }
  if (cells.GetKind() == CellSetKind::Explicit) CheckFaces(cells);
}

void CheckPieces(const DataSet& data) {
  if (data.GetPieces().empty()) return;
  Piece left{data.GetNumberOfPoints(), data.GetNumberOfCells()};
  for (const Piece& piece : data.GetPieces()) {
    if (piece.Points < 0 || piece.Cells < 0) Refuse("a piece has a negative size");
    left = {std::max<Id>(left.Points - piece.Points, -1), std::max<Id>(left.Cells - piece.Cells, -1)};
  }
  if (left != Piece())
    Refuse("the pieces do not add up to {} points and {} cells", data.GetNumberOfPoints(),
           data.GetNumberOfCells());
}

}  // namespace

void ValidateOffsets(const ArrayHandleIndices& offsets, Id total, const char* item) {
  const auto at = offsets.ReadPortal();
  const Id count = at.GetNumberOfValues() - 1;
  if (count < 0 || at.Get(0) != 0) Refuse("the offsets do not start at 0");
  if (const Id bad = FindFirst(count, [at](Id i) { return at.Get(i + 1) < at.Get(i); }); bad < count)
    Refuse("the offsets fall from {} to {} at {} {}", at.Get(bad), at.Get(bad + 1), item, bad);
  if (at.Get(count) != total) Refuse("the last offset is {}, but there are {} ids", at.Get(count), total);
}

void Validate(const DataSet& data) {
  const UnknownCellSet& cells = data.GetCellSet();
  const Id points = data.GetNumberOfCoordinateSystems() > 0 ? data.GetNumberOfPoints() : 0;
  if ((cells.GetNumberOfCells() > 0 || cells.GetKind() == CellSetKind::Structured) &&
      cells.GetNumberOfPoints() != points)
    Refuse("the cells are made for {} points, but there are {}", cells.GetNumberOfPoints(), points);
  if (!cells.GetMemo().AreCellsValid) CheckCells(cells);
  cells.GetMemo().AreCellsValid = true;
  for (const Field& field : data.GetFields()) {
    const Id wanted = field.IsPointField() ? points : data.GetNumberOfCells();
    if ((field.IsPointField() || field.IsCellField()) && field.GetNumberOfValues() != wanted) {
      Refuse(R"(the field "{}" has {} values for {} {})", field.GetName(), field.GetNumberOfValues(), wanted,
             field.IsPointField() ? "points" : "cells");
    }
  }
  CheckPieces(data);
}

void Validate(const DataTree& tree) {
  tree.MapLeaves([](const DataSet& leaf) {
    Validate(leaf);
    return leaf;
  });
}

}  // namespace vizlet::cont
