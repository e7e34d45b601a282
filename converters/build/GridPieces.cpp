// A joined grid is laid out as runs, one for each row of each piece, and every array is spliced by them.
// Ghosts are laid first and what a piece owns over them, so a copy shows only where no piece owns the place.
#include "converters/build/GridPieces.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "converters/build/Cells.h"
#include "converters/build/Unread.h"

namespace vizlet::converters::detail {
namespace {

using cont::CoordinatesKind;
using cont::GridExtent;

/// The runs that make the points, the cells or one axis of a joined grid.
struct GridLayout {
  std::vector<Run> Runs;
  Id Count = 0;
  /// Those before it are of pieces with their ghosts.
  std::size_t FirstOwned = 0;

  std::span<const Run> GetOwned() const { return std::span(Runs).subspan(FirstOwned); }

  /// For a layout that is covered.
  bool HasOneOwnerEach() const {
    Id owned = 0;
    for (const Run& run : GetOwned()) owned += run.Count;
    return owned == Count;
  }

  bool IsCovered() const {
    std::vector<Run> sorted = Runs;
    std::ranges::sort(sorted, {}, &Run::To);
    Id covered = 0;
    for (const Run& run : sorted)
      covered = run.To <= covered ? std::max(covered, run.To + run.Count) : covered;
    return covered >= Count;
  }
};

/// How many points or cells lie along each axis of `extent`, as a part of `whole`.
Id3 CountAlong(const GridExtent& extent, const GridExtent& whole, Association association) {
  Id3 size = extent.PointDimensions;
  for (IdComponent axis = 0; axis < 3 && association == Association::Cells; ++axis)
    size[axis] -= whole.PointDimensions[axis] > 1 ? 1 : 0;
  return size;
}

/// Adds the rows of the box of `size` at `start` in a box of `wholeSize`, less those marked in `skip`.
void AddRows(std::vector<Run>& runs, std::size_t source, const Id3& start, const Id3& size,
             const Id3& wholeSize, std::span<const UInt8> skip = {}) {
  for (Id row = 0; row < size[1] * size[2]; ++row) {
    const Id from = row * size[0];
    const Id to =
        ((start[2] + row / size[1]) * wholeSize[1] + start[1] + row % size[1]) * wholeSize[0] + start[0];
    for (Id begin = 0, end = 0; begin < size[0]; begin = end + 1) {
      end = skip.empty() ? size[0] : begin;
      while (end < size[0] && (skip[AsSize(from + end)] & 1) == 0) ++end;
      if (end > begin) runs.push_back({source, from + begin, to + begin, end - begin});
    }
  }
}

/// The runs that take the box `part` out of the points or cells of `extent`.
std::vector<Run> TakeBox(const GridExtent& extent, const GridExtent& part, Association association) {
  const Id3 all = CountAlong(extent, extent, association);
  Id3 size = CountAlong(part, extent, association);
  Id3 start = part.Start - extent.Start;
  // A flat part of a solid grid has the values of the cells beside it.
  for (IdComponent axis = 0; axis < 3; ++axis) {
    size[axis] = std::max<Id>(size[axis], 1);
    start[axis] = std::min(start[axis], all[axis] - 1);
  }
  std::vector<Run> runs;
  AddRows(runs, 0, start, size, all);
  for (Run& run : runs) std::swap(run.From, run.To);
  return runs;
}

/// The bit 1 for each point or cell that is a copy; nothing without flags. Some writers flag only the cells.
std::vector<UInt8> MarkCopies(const DataSet& piece, Association association) {
  const cont::ArrayHandle<UInt8> flags = piece.GetGhostFlags(association);
  if (flags.GetNumberOfValues() > 0) return {flags.ReadSpan().begin(), flags.ReadSpan().end()};
  const GridExtent& extent = piece.GetCellSet().GetExtent();
  const GridExtent owned = GetOwnedExtent(piece);
  if (association == Association::Cells || owned == extent) return {};
  std::vector<UInt8> copies(AsSize(piece.GetNumberOfPoints()), 1);
  if (owned.PointDimensions[0] == 0) return copies;
  for (const Run& run : TakeBox(extent, owned, association))
    std::fill_n(copies.begin() + run.From, run.Count, UInt8{0});
  return copies;
}

GridLayout LayOutGrid(std::span<const DataSet> pieces, const GridExtent& whole, Association association) {
  const Id3 wholeSize = CountAlong(whole, whole, association);
  GridLayout layout{{}, wholeSize[0] * wholeSize[1] * wholeSize[2]};
  std::vector<Run> owned;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const GridExtent& extent = pieces[index].GetCellSet().GetExtent();
    const Id3 size = CountAlong(extent, whole, association);
    const std::vector<UInt8> copies = MarkCopies(pieces[index], association);
    if (!copies.empty()) AddRows(layout.Runs, index, extent.Start - whole.Start, size, wholeSize);
    AddRows(owned, index, extent.Start - whole.Start, size, wholeSize, copies);
  }
  layout.FirstOwned = layout.Runs.size();
  layout.Runs.insert(layout.Runs.end(), owned.begin(), owned.end());
  return layout;
}

/// Whether `isSame(begin, end, other)` holds for all that each piece owns. `view` gives `size` items a value.
bool CompareOwned(const UnknownArrayHandle& spliced, std::span<const UnknownArrayHandle> arrays,
                  const GridLayout& layout, const std::invocable<UnknownArrayHandle> auto& view, Id size,
                  const std::copy_constructible auto& isSame) {
  std::vector<decltype(view(spliced))> sources;
  sources.reserve(arrays.size());
  for (const UnknownArrayHandle& array : arrays) sources.push_back(view(array));
  return std::ranges::all_of(layout.GetOwned(), [&, all = view(spliced)](const Run& run) {
    const auto from = sources[run.Source].begin() + run.From * size;
    return isSame(from, from + run.Count * size, all.begin() + run.To * size);
  });
}

/// Whether the spliced array has the very values that each piece owns.
bool HoldsEachPiece(const UnknownArrayHandle& spliced, std::span<const UnknownArrayHandle> arrays,
                    const GridLayout& layout) {
  const Id width = spliced.GetNumberOfComponents();
  const auto isEqual = [](auto begin, auto end, auto other) { return std::equal(begin, end, other); };
  const auto getStrings = [](const UnknownArrayHandle& array) { return array.GetStrings(); };
  const ScalarType type = spliced.GetComponentType();
  return type == ScalarType::String ? CompareOwned(spliced, arrays, layout, getStrings, width, isEqual)
                                    : CompareOwned(spliced, arrays, layout, GetBytes,
                                                   width * static_cast<Id>(GetSize(type)), isEqual);
}

/// The same but for `slack`, and for rounding: each process of a solver works a shared point out for itself.
bool NearlyHoldsEachPiece(const UnknownArrayHandle& spliced, std::span<const UnknownArrayHandle> arrays,
                          const GridLayout& layout, Float64 slack) {
  const auto isNearAs = [&]<typename T>(T) {
    const auto view = [](const UnknownArrayHandle& array) {
      const std::string_view bytes = GetBytes(array);
      return std::span(reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T));
    };
    // What should be zero is off by a share of the field's size, which a fill value must not blow up.
    constexpr Float64 noise = 1e-13;
    Float64 size = 0;
    for (const T value : view(spliced)) size = std::max<Float64>(size, std::abs(value));
    const Float64 least = slack + noise * std::min(size, 1.0);
    const Float64 share = std::max<Float64>(noise, 4 * std::numeric_limits<T>::epsilon());
    const auto isNear = [=](Float64 a, Float64 b) {
      return a == b || (std::isnan(a) && std::isnan(b)) ||
             std::abs(a - b) <= least + share * std::min(std::abs(a), std::abs(b));
    };
    return CompareOwned(
        spliced, arrays, layout, view, spliced.GetNumberOfComponents(),
        [&](auto begin, auto end, auto other) { return std::equal(begin, end, other, isNear); });
  };
  const ScalarType type = spliced.GetComponentType();
  return type == ScalarType::Float32 ? isNearAs(Float32())
                                     : type == ScalarType::Float64 && isNearAs(Float64());
}

/// How far apart the pieces of one grid may put a point, whose place they print with six digits.
Float64 GetSlackOfPlaces(std::span<const DataSet> pieces) {
  Float64 size = 0;
  for (const DataSet& piece : pieces) {
    const Bounds box = piece.GetCoordinateSystem().GetBounds();
    size = std::max({size, box.X.Length(), box.Y.Length(), box.Z.Length()});
  }
  return 1e-5 * size;
}

/// Puts a grid together from pieces that have points and cover it.
struct GridJoiner {
  std::span<const DataSet> Pieces;
  GridExtent Whole;
  GridLayout Points = {};
  GridLayout Cells = {};
  /// Whether the extents are known to be those of one grid, so that places differ only by rounding.
  bool TrustsExtents = true;
  bool Agree = true;
  bool LosesDigits = false;

  UnknownArrayHandle JoinPlaces(std::vector<UnknownArrayHandle> arrays, const GridLayout& layout) {
    cont::detail::GiveCommonType(arrays);
    const UnknownArrayHandle spliced = Splice(arrays, layout.Runs, layout.Count);
    Agree =
        Agree && (HoldsEachPiece(spliced, arrays, layout) ||
                  (TrustsExtents && NearlyHoldsEachPiece(spliced, arrays, layout, GetSlackOfPlaces(Pieces))));
    return spliced;
  }

  UnknownArrayHandle JoinAxis(IdComponent axis) {
    GridLayout layout{{}, Whole.PointDimensions[axis]};
    std::vector<UnknownArrayHandle> arrays;
    for (const DataSet& piece : Pieces) {
      const GridExtent& extent = piece.GetCellSet().GetExtent();
      layout.Runs.push_back(
          {arrays.size(), 0, extent.Start[axis] - Whole.Start[axis], extent.PointDimensions[axis]});
      arrays.push_back(piece.GetCoordinateSystem().GetAxis(axis));
    }
    return JoinPlaces(std::move(arrays), layout);
  }

  cont::CoordinateSystem JoinCoordinates() {
    const cont::CoordinateSystem& first = Pieces[0].GetCoordinateSystem();
    if (first.GetKind() == CoordinatesKind::Rectilinear)
      return {PointsName, JoinAxis(0), JoinAxis(1), JoinAxis(2)};
    if (first.GetKind() == CoordinatesKind::Explicit) {
      std::vector<UnknownArrayHandle> arrays;
      for (const DataSet& piece : Pieces) arrays.push_back(GetExplicitPoints(piece));
      return {PointsName, JoinPlaces(std::move(arrays), Points)};
    }
    UniformGrid grid = first.GetUniformGrid();
    grid.Dimensions = Whole.PointDimensions;
    grid.Start = Whole.Start;
    return {PointsName, grid};
  }

  DataSet Join(const cont::AppendOptions& options) {
    DataSet joined(cont::UnknownCellSet(Whole), JoinCoordinates());
    const auto splice = [&](std::span<const UnknownArrayHandle> arrays, Association association) {
      const GridLayout& layout = association == Association::Points ? Points : Cells;
      const UnknownArrayHandle spliced = Splice(arrays, layout.Runs, layout.Count);
      if (Agree && !HoldsEachPiece(spliced, arrays, layout)) {
        LosesDigits = true;
        Agree = NearlyHoldsEachPiece(spliced, arrays, layout, 0);
      }
      return spliced;
    };
    cont::detail::JoinFields(Pieces, options, splice, joined);
    if (Agree && LosesDigits)
      LeaveUnread("the last digits in which the pieces of a grid differ where they meet");
    return joined;
  }
};

void CheckGridPiece(const DataSet& piece, const DataSet& first, const GridExtent& whole) {
  if (piece.GetCellSet().GetKind() != cont::CellSetKind::Structured ||
      piece.GetCoordinateSystem().GetKind() != first.GetCoordinateSystem().GetKind())
    Fail("the pieces are not all grids of one kind");
  const GridExtent& extent = piece.GetCellSet().GetExtent();
  for (IdComponent axis = 0; axis < 3; ++axis) {
    const Id start = extent.Start[axis] - whole.Start[axis];
    if (start < 0 || start + extent.PointDimensions[axis] > whole.PointDimensions[axis])
      Fail("a piece lies outside the whole extent");
  }
}

/// Numbers an image's points as those of `lattice`. False, and no change, unless they are among them.
bool MoveToLattice(DataSet& image, UniformGrid lattice) {
  // In cells. It allows for origins and spacings that were printed with six digits.
  constexpr Float64 slack = 1e-3;
  const UniformGrid own = image.GetCoordinateSystem().GetUniformGrid();
  if (own.Direction != lattice.Direction) return false;
  const Vec3f_64 offset = own.Locate(Vec3f_64(0)) - lattice.Origin;
  lattice.Dimensions = own.Dimensions;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    Float64 along = 0;
    for (IdComponent row = 0; row < 3; ++row) along += own.Direction[row][axis] * offset[row];
    const Float64 index = along == 0 ? 0 : along / lattice.Spacing[axis];
    const Float64 drift =
        (own.Spacing[axis] - lattice.Spacing[axis]) * static_cast<Float64>(own.Dimensions[axis] - 1);
    if (!(std::abs(index) < 1e9 && std::abs(index - std::round(index)) <= slack &&
          std::abs(drift) <= slack * std::abs(lattice.Spacing[axis])))
      return false;
    lattice.Start[axis] = static_cast<Id>(std::round(index));
  }
  image.SetCellSet(cont::UnknownCellSet(GridExtent{lattice.Dimensions, lattice.Start}));
  image.AddCoordinateSystem({PointsName, lattice});
  return true;
}

}  // namespace

DataSet CropToExtent(const DataSet& grid, const GridExtent& wanted) {
  const GridExtent& extent = grid.GetCellSet().GetExtent();
  GridExtent part;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    part.Start[axis] = std::max(extent.Start[axis], wanted.Start[axis]);
    part.PointDimensions[axis] = std::min(extent.Start[axis] + extent.PointDimensions[axis],
                                          wanted.Start[axis] + wanted.PointDimensions[axis]) -
                                 part.Start[axis];
    if (part.PointDimensions[axis] <= 0) return grid.GetNumberOfPoints() == 0 ? grid : DataSet();
  }
  if (part == extent) return grid;
  const auto take = [&](const UnknownArrayHandle& array, Association association) {
    const std::vector<Run> runs = TakeBox(extent, part, association);
    return Splice({&array, 1}, runs, CountValues(runs));
  };
  const cont::CoordinateSystem& places = grid.GetCoordinateSystem();
  const auto axis = [&](IdComponent index) {
    const Run run{0, part.Start[index] - extent.Start[index], 0, part.PointDimensions[index]};
    return Splice(std::array{places.GetAxis(index)}, {&run, 1}, run.Count);
  };
  DataSet cropped = grid;
  cropped.SetCellSet(cont::UnknownCellSet(part));
  if (places.GetKind() == CoordinatesKind::Explicit) {
    cropped.AddCoordinateSystem(PointsName, take(GetExplicitPoints(grid), Association::Points));
  } else if (places.GetKind() == CoordinatesKind::Rectilinear) {
    cropped.AddCoordinateSystem({PointsName, axis(0), axis(1), axis(2)});
  } else {
    UniformGrid lattice = places.GetUniformGrid();
    lattice.Dimensions = part.PointDimensions;
    lattice.Start = part.Start;
    cropped.AddCoordinateSystem({PointsName, lattice});
  }
  for (const Field& field : grid.GetFields()) {
    if (!field.IsWholeDataSetField())
      cropped.AddField(field.WithData(take(field.GetData(), field.GetAssociation())));
  }
  return cropped;
}

GridExtent GetOwnedExtent(const DataSet& grid) {
  const GridExtent& extent = grid.GetCellSet().GetExtent();
  const cont::ArrayHandle<UInt8> flags = grid.GetGhostFlags(Association::Cells);
  if (flags.GetNumberOfValues() == 0) return extent;
  const Id3 size = CountAlong(extent, extent, Association::Cells);
  Id3 low = size;
  Id3 high(-1);
  const UInt8* flag = flags.ReadSpan().data();
  for (Id row = 0; row < size[1] * size[2]; ++row, flag += size[0]) {
    Id3 first(0, row % size[1], row / size[1]);
    Id3 last(size[0] - 1, first[1], first[2]);
    while (first[0] < size[0] && (flag[first[0]] & 1) != 0) ++first[0];
    if (first[0] == size[0]) continue;
    while ((flag[last[0]] & 1) != 0) --last[0];
    for (IdComponent axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], first[axis]);
      high[axis] = std::max(high[axis], last[axis]);
    }
  }
  if (high[0] < 0) return {Id3(0), extent.Start};
  return {high - low + Id3(1) + extent.PointDimensions - size, extent.Start + low};
}

JoinedGrid JoinGridPieces(std::span<const DataSet> all, const GridExtent& whole,
                          const cont::AppendOptions& options) {
  if (all.size() == 1 && all[0].GetCellSet().GetGridDimension() > 0 &&
      all[0].GetCellSet().GetExtent() == whole)
    return {all[0]};
  std::vector<DataSet> pieces;
  std::ranges::copy_if(all, std::back_inserter(pieces),
                       [](const DataSet& piece) { return piece.GetNumberOfPoints() > 0; });
  if (pieces.empty()) {
    if (all.empty() || cont::UnknownCellSet(whole).GetNumberOfPoints() > 0) Fail("no piece holds any points");
    return {all[0]};
  }
  for (const DataSet& piece : pieces) CheckGridPiece(piece, pieces[0], whole);

  // An image without fields costs nothing to claim, so rows are listed only for what every piece has.
  const auto layOut = [&](Association association, bool isNeeded) {
    const auto hasFields = [&](const DataSet& piece) {
      return std::ranges::count(piece.GetFields(), association, &Field::GetAssociation) > 0;
    };
    const bool hasFlags = std::ranges::any_of(
        pieces, [&](const DataSet& piece) { return piece.HasField(cont::GhostFieldName, association); });
    if (!isNeeded && !hasFlags && !std::ranges::all_of(pieces, hasFields)) return GridLayout();
    if (!isNeeded && std::ranges::count(pieces, 0, &DataSet::GetNumberOfFields) > 0)
      Fail("some of the {} pieces have no fields", pieces.size());
    GridLayout layout = LayOutGrid(pieces, whole, association);
    if (!layout.IsCovered()) Fail("the pieces leave a part of the whole extent uncovered");
    return layout;
  };
  const bool isExplicit = pieces[0].GetCoordinateSystem().GetKind() == CoordinatesKind::Explicit;
  GridJoiner joiner{pieces, whole, layOut(Association::Points, isExplicit),
                    layOut(Association::Cells, false)};
  DataSet joined = joiner.Join(options);
  return {joined, joiner.Agree};
}

DataSet KeepGridPiecesApart(std::span<const DataSet> all, const GridExtent& whole,
                            const cont::AppendOptions& options) {
  std::vector<DataSet> pieces;
  std::ranges::copy_if(all, std::back_inserter(pieces),
                       [](const DataSet& piece) { return piece.GetNumberOfPoints() > 0; });
  const GridLayout cells = LayOutGrid(pieces, whole, Association::Cells);
  if (!cells.IsCovered() || !cells.HasOneOwnerEach()) {
    Fail("its pieces overlap and differ there; give each an Extent without its halo, or flag that in {}",
         cont::GhostFieldName);
  }
  LeaveUnread(
      fmt::format("{} of pieces that differ where they meet; they are one unstructured mesh", LostGridNote));
  return cont::Append(pieces, options);
}

std::optional<DataSet> JoinIfOneGrid(std::span<DataSet> parts, const cont::AppendOptions& options) {
  if (parts.size() == 1) return parts[0];
  if (parts[0].GetCoordinateSystem().GetKind() == CoordinatesKind::Uniform) {
    const UniformGrid lattice = parts[0].GetCoordinateSystem().GetUniformGrid();
    const auto moved =
        std::ranges::count_if(parts, [&](DataSet& image) { return MoveToLattice(image, lattice); });
    if (moved < std::ssize(parts)) return std::nullopt;
  }
  Id3 low = parts[0].GetCellSet().GetExtent().Start;
  Id3 high = low;
  for (const DataSet& part : parts) {
    const GridExtent& extent = part.GetCellSet().GetExtent();
    for (IdComponent axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], extent.Start[axis]);
      high[axis] = std::max(high[axis], extent.Start[axis] + extent.PointDimensions[axis]);
    }
  }
  const GridExtent whole{high - low, low};
  const auto countCells = [&](const GridExtent& extent) {
    const Vec3f_64 size(CountAlong(extent, whole, Association::Cells));
    return size[0] * size[1] * size[2];
  };
  Float64 cells = 0;
  for (const DataSet& part : parts) {
    const Float64 own = countCells(part.GetCellSet().GetExtent());
    if (own == 0) return std::nullopt;
    cells += own;
  }
  if (cells < countCells(whole)) return std::nullopt;
  GridJoiner joiner{parts, whole, LayOutGrid(parts, whole, Association::Points),
                    LayOutGrid(parts, whole, Association::Cells)};
  if (!joiner.Cells.IsCovered()) return std::nullopt;
  joiner.TrustsExtents = joiner.Cells.HasOneOwnerEach();
  const DataSet joined = joiner.Join(options);
  return joiner.Agree ? std::optional(joined) : std::nullopt;
}

}  // namespace vizlet::converters::detail
