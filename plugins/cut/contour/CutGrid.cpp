// A grid is cut row by row, 64 points to a word. The cut edges along an axis are the bits in which two words
// differ, and an edge's point is numbered by counting the bits before it, so nothing has to be merged.
// 1. `ListCutRows` finds the rows that the level passes.
// 2. `CrossEdges` makes the points, and notes the first of each row along each axis.
// 3. `ListCases` notes which corners of each cut cell are above the level.
// 4. `JoinPoints` walks each row's cut cells with the next point of each of its eight lines of edges.
#include "contour/CaseTable.h"
#include "contour/LevelSet.h"

namespace vizlet::cut {
namespace {

/// Takes the lowest set bit, and returns its place.
VIZLET_EXEC int TakeLowest(UInt64& bits) {
  const int place = CountTrailingZeros(bits);
  bits &= bits - 1;
  return place;
}

/// Writes `first` plus the place of each set bit, and up to four numbers more. Most words have so few that
/// the loop then runs once.
VIZLET_EXEC void ListPlaces(UInt64 bits, Id first, UInt16* places) {
  do {
    for (int i = 0; i < 4; ++i, bits &= bits - 1)
      *places++ = static_cast<UInt16>(first + CountTrailingZeros(bits | UInt64{1} << 63));
  } while (bits != 0);
}

/// A row of points is named by `j + k * ny`.
struct Rows {
  Id3 Size;
  Id WordsPerRow;

  /// The sides of 64 points of a row, and of the points after each of them.
  using Word = Vec<UInt64, 2>;
  VIZLET_EXEC Word Load(const auto& sides, Id row, Id word) const {
    const UInt64 here = sides.Get(row * WordsPerRow + word);
    return {here, here >> 1 | (word + 1 < WordsPerRow ? sides.Get(row * WordsPerRow + word + 1) << 63 : 0)};
  }

  /// The points of a word that are not the last of their row.
  VIZLET_EXEC UInt64 WithNext(Id word) const {
    const Id count = Size[0] - 1 - 64 * word;
    return count >= 64 ? ~UInt64{0} : (UInt64{1} << count) - 1;
  }
};

/// Emits the rows that, with the next along y and z, have points on both sides. No other starts a cut edge.
struct ListCutRows : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn runs, WholeArrayIn sides, EmitOut rows);
  static constexpr bool HasVectorVariants = true;

  Rows Grid;

  /// A layer for a core, which then looks at each row once, and a row for a thread of the GPU.
  VIZLET_EXEC Id CountRowsInRun() const { return cont::IsCudaTwin ? 1 : Grid.Size[1]; }

  VIZLET_EXEC void operator()(Id run, const auto& sides, auto& rows) const {
    const Id first = run * CountRowsInRun();
    const Id k = first / Grid.Size[1];
    const Id last = Grid.WordsPerRow - 1;
    const Id layer = k + 1 < Grid.Size[2] ? Grid.Size[1] * Grid.WordsPerRow : 0;
    // Bit 0 for a point above in the row or the next along z, and bit 1 for one below.
    const auto look = [&, unused = ~(Grid.WithNext(last) << 1 | 1)](Id row) {
      UInt64 any = 0;
      UInt64 all = ~UInt64{0};
      for (Id word = 0; word <= last; ++word) {
        const UInt64 here = sides.Get(row * Grid.WordsPerRow + word);
        const UInt64 there = sides.Get(row * Grid.WordsPerRow + word + layer);
        any |= here | there;
        all &= (here & there) | (word == last ? unused : 0);
      }
      return (any != 0 ? 1 : 0) | (~all != 0 ? 2 : 0);
    };
    const Id end = (k + 1) * Grid.Size[1];
    int seen = look(first);
    for (Id row = first; row < first + CountRowsInRun(); ++row) {
      const int next = row + 1 < end ? look(row + 1) : 0;
      if ((seen | next) == 3) rows(row);
      seen = next;
    }
  }
};

/// Places a point on an edge of any grid.
struct AnyGrid : cont::ExecutionObjectBase {
  cont::ArrayHandle<Vec3f_64, cont::StorageTagAnyPoints> Points;

  struct OnDevice {
    exec::ArrayPortalAnyPoints<Float64> Points;

    VIZLET_EXEC Vec3f_64 Place(const cont::EdgePoint& edge, const Id3& ijk, IdComponent axis) const {
      return Between(Points.Get(edge.From, ijk),
                     Points.Get(edge.To, ijk + Id3(axis == 0, axis == 1, axis == 2)), edge.Weight);
    }
  };
  OnDevice PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const {
    return {Points.PrepareForInput(device, token)};
  }
};

/// The same where the grid's lines run along the axes, so that only one coordinate changes along an edge.
struct AlignedGrid : cont::ExecutionObjectBase {
  std::array<cont::ArrayHandle<Float64>, 3> Axes;

  explicit AlignedGrid(const cont::CoordinateSystem& coordinates) {
    for (IdComponent axis = 0; axis < 3; ++axis) {
      cont::ArrayHandle<Float64>& planes = Axes[static_cast<std::size_t>(axis)];
      if (coordinates.GetKind() == cont::CoordinatesKind::Rectilinear) {
        planes = coordinates.GetAxis(axis).ConvertTo(cont::ScalarType::Float64).GetComponents<Float64>();
        continue;
      }
      const UniformGrid grid = coordinates.GetUniformGrid();
      planes = cont::Snapshot(cont::make_ArrayHandleImplicit(
          [grid, axis](Id i) { return grid.Locate(Id3(i))[axis]; }, grid.Dimensions[axis]));
    }
  }

  struct OnDevice {
    Vec<const Float64*, 3> Axes;

    VIZLET_EXEC Vec3f_64 Place(const cont::EdgePoint& edge, const Id3& ijk, IdComponent axis) const {
      const auto along = [&](IdComponent own) {
        return own == axis ? Between(Axes[own][ijk[own]], Axes[own][ijk[own] + 1], edge.Weight)
                           : Axes[own][ijk[own]];
      };
      return {along(0), along(1), along(2)};
    }
  };
  OnDevice PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const {
    const auto planes = [&](std::size_t axis) {
      return Axes[axis].PrepareForInput(device, token).GetArray();
    };
    return {{planes(0), planes(1), planes(2)}};
  }
};

/// Emits the points on the edges that start in one row: those along x, then y, then z.
struct CrossEdges : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn rows, WholeArrayIn sides, WholeArrayIn values, ExecObject geometry,
                                EmitOut points, EmitOut sources, WholeArrayOut firstPoints);
  static constexpr bool HasVectorVariants = true;

  /// The edges of so many words are crossed in one loop, since the processor cannot guess where each ends.
  static constexpr Id WordsAtOnce = cont::IsCudaTwin ? 1 : 8;

  Rows Grid;
  Float64 Level;
  bool KeepsSources;

  VIZLET_EXEC void operator()(Id row, const auto& sides, const auto& values, const auto& geometry,
                              auto& points, auto& sources, const auto& firstPoints) const {
    constexpr bool isCounting = std::remove_reference_t<decltype(points)>::IsCounting;
    const Id j = row % Grid.Size[1];
    const Id k = row / Grid.Size[1];
    const auto along = [&](IdComponent axis, Id rowStep, bool hasEdges) {
      firstPoints.At(row)[axis] = static_cast<Int32>(points.GetNextIndex());
      for (Id first = 0; hasEdges && first < Grid.WordsPerRow; first += WordsAtOnce) {
        UInt16 places[64 * WordsAtOnce + 4];
        Int32 count = 0;
        for (Id word = first; word < Min(first + WordsAtOnce, Grid.WordsPerRow); ++word) {
          const Rows::Word own = Grid.Load(sides, row, word);
          const UInt64 cut = axis == 0 ? (own[0] ^ own[1]) & Grid.WithNext(word)
                                       : own[0] ^ Grid.Load(sides, row + rowStep, word)[0];
          if (!isCounting) ListPlaces(cut, 64 * (word - first), places + count);
          count += CountSetBits(cut);
        }
        const auto cross = [&](Id i) {
          const Id from = row * Grid.Size[0] + i;
          const Id to = from + (axis == 0 ? 1 : rowStep * Grid.Size[0]);
          return cont::EdgePoint{from, to, CrossingWeight(values.Get(from), values.Get(to), Level)};
        };
        points(count, [&](Int32 edge) {
          const Id i = 64 * first + places[edge];
          return geometry.Place(cross(i), {i, j, k}, axis);
        });
        if (KeepsSources) sources(count, [&](Int32 edge) { return cross(64 * first + places[edge]); });
      }
    };
    // The row a little further on in the next layer is the one that no row has read yet.
    if constexpr (!cont::IsCudaTwin && !isCounting && requires { values.Prefetch(row); }) {
      for (Id i = 0, line = values.ValueSize == 8 ? 8 : 16; i < Grid.Size[0]; i += line)
        values.Prefetch((row + Grid.Size[1] + 2) * Grid.Size[0] + i);
    }
    along(0, 0, true);
    along(1, 1, j + 1 < Grid.Size[1]);
    along(2, Grid.Size[1], k + 1 < Grid.Size[2]);
  }
};

/// Emits the case of each cut cell that starts in one row: a bit for each corner that is above the level.
/// `span` says where among all the cases they begin and end.
struct ListCases : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn rows, WholeArrayIn sides, EmitOut cases, EmitOut cells,
                                FieldOut spans);
  static constexpr bool HasVectorVariants = true;

  Rows Grid;
  bool KeepsSources;

  VIZLET_EXEC void operator()(Id row, const auto& sides, auto& cases, auto& cells, Id2& span) const {
    span = Id2(cases.GetNextIndex());
    const Id k = row / Grid.Size[1];
    if (row + 1 == (k + 1) * Grid.Size[1] || k + 1 == Grid.Size[2]) return;
    const Id4 rows(row, row + 1, row + Grid.Size[1], row + Grid.Size[1] + 1);
    for (Id word = 0; word < Grid.WordsPerRow; ++word) {
      Vec<Rows::Word, 4> at;
      UInt64 cut = 0;
      for (IdComponent line = 0; line < 4; ++line) {
        at[line] = Grid.Load(sides, rows[line], word);
        cut |= (at[line][0] ^ at[0][0]) | (at[line][1] ^ at[0][0]);
      }
      cut &= Grid.WithNext(word);
      cases(CountSetBits(cut), [&, left = cut](Int32) mutable {
        const int bit = TakeLowest(left);
        // An odd point and the one after it are side by side at an even place in the shifted word.
        UInt64 above = 0;
        for (IdComponent line = 0; line < 4; ++line)
          above |= (at[line][bit & 1] >> (bit & 62) & 3) << 2 * line;
        return static_cast<UInt8>(above);
      });
      const Id first = (row - k) * (Grid.Size[0] - 1) + 64 * word;
      if (KeepsSources)
        cells(CountSetBits(cut), [first, left = cut](Int32) mutable { return first + TakeLowest(left); });
    }
    span[1] = cases.GetNextIndex();
  }
};

/// A voxel's edge by its ends. Edges 0 to 3 run along x, in the rows that the corners 0, 2, 4 and 6 are in.
/// Edges 4 and 5 start from the corners 0 and 4 along y, 6 and 7 from 0 and 2 along z, and 12 to 15 are those
/// four one step along x. So an edge's number modulo 8 is that of its line of edges.
Int32 NumberEdge(const Vec<UInt8, 2>& ends) {
  const int start = ends[0] & ends[1];
  const int direction = ends[0] ^ ends[1];
  if (direction == 1) return start >> 1;
  return (direction == 2 ? 4 + (start >> 2) : 6 + (start >> 1)) + 8 * (start & 1);
}

// `PlaceCorners` writes the points of eight corners, given the `next` point on each line of edges. Each of
// the `corners` is its line, plus 8 if it is the point after the next. With g++ that takes a few
// instructions.
#if defined(__CUDACC__) || defined(__clang__)
using EightInts = Vec<Int32, 8>;

VIZLET_EXEC void PlaceCorners(const EightInts& next, const EightInts& corners, Int32* to) {
  for (IdComponent i = 0; i < 8; ++i) to[i] = next[corners[i] & 7] + (corners[i] >> 3);
}
#else
using EightInts = Int32 __attribute__((vector_size(32)));

void PlaceCorners(const EightInts& next, const EightInts& corners, Int32* to) {
  using Unaligned = Int32 __attribute__((vector_size(32), aligned(4)));
  *reinterpret_cast<Unaligned*>(to) = __builtin_shuffle(next, corners) + (corners >> 3);
}
#endif

struct alignas(32) VoxelCase {
  /// Three to a triangle, as `PlaceCorners` takes them. No case has more than five triangles.
  EightInts Corners[2] = {};
  /// 1 for each of the edges 0 to 7 that is cut.
  EightInts Cuts = {};
  Int32 CornerCount = 0;
};

cont::ArrayHandle<VoxelCase> NumberCases(bool isMirrored) {
  cont::Token token;
  const CaseTable::OnDevice table =
      CaseTable({CELL_SHAPE_VOXEL}).PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
  std::vector<VoxelCase> cases(256);
  for (Int32 above = 0; VoxelCase & found : cases) {
    const Case triangles = table.Cases[above++];
    const auto edge = [&](Int32 corner) {
      return NumberEdge(table.Triangles[triangles.First + corner / 3][isMirrored][corner % 3]);
    };
    found.CornerCount = 3 * triangles.Count;
    for (Int32 corner = 0; corner < found.CornerCount; ++corner) {
      if (edge(corner) < 8) found.Cuts[edge(corner)] = 1;
    }
    for (Int32 corner = 0; corner < found.CornerCount; ++corner) {
      const Int32 line = edge(corner) % 8;
      found.Corners[corner / 8][corner % 8] = found.Cuts[line] == 1 ? edge(corner) : line;
    }
  }
  return cont::make_ArrayHandleMove(std::move(cases));
}

const cont::ArrayHandle<VoxelCase>& GetVoxelCases(bool isMirrored) {
  static const std::array cases{NumberCases(false), NumberCases(true)};
  return cases[isMirrored ? 1 : 0];
}

/// Emits the triangles of the cells that start in one row.
struct JoinPoints : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn rows, FieldIn spans, WholeArrayIn cases, WholeArrayIn cells,
                                WholeArrayIn firstPoints, WholeArrayIn table, EmitOut connectivity,
                                EmitOut sources);
  static constexpr bool HasVectorVariants = true;

  /// The corners of so many cells are emitted together, since a loop over one cell's would end at a place
  /// that the processor cannot guess. A thread of the GPU has little memory of its own, and no branch to
  /// guess.
  static constexpr Id Batch = cont::IsCudaTwin ? 1 : 128;

  Id RowsInLayer;

  template <typename Corners>
  VIZLET_EXEC void operator()(Id row, const Id2& span, const auto& cases, const auto& cells,
                              const auto& firstPoints, const auto& table, Corners& connectivity,
                              auto& sources) const {
    if (span[0] == span[1]) return;
    const auto start = [&](Id j, Id k, IdComponent axis) {
      return firstPoints.At(row + j + k * RowsInLayer)[axis];
    };
    // A cell with a cut edge is listed, so the next point on each line only moves on in those.
    EightInts next{start(0, 0, 0), start(1, 0, 0), start(0, 1, 0), start(1, 1, 0),
                   start(0, 0, 1), start(0, 1, 1), start(0, 0, 2), start(1, 0, 2)};
    for (Id first = span[0]; first < span[1]; first += Batch) {
      Int32 corners[16 * Batch];
      Int32* to = corners;
      for (Id cell = first, end = Min(first + Batch, span[1]); cell < end; ++cell) {
        const VoxelCase& found = table.At(cases.Get(cell));
        if constexpr (!Corners::IsCounting) {
          PlaceCorners(next, found.Corners[0], to);
          PlaceCorners(next, found.Corners[1], to + 8);
          next += found.Cuts;
        }
        to += found.CornerCount;
      }
      connectivity(to - corners, [&](Id corner) { return corners[corner]; });
    }
    for (Id cell = span[0]; cells.GetNumberOfValues() > 0 && cell < span[1]; ++cell)
      sources(table.At(cases.Get(cell)).CornerCount / 3, [&](Int32) { return cells.Get(cell); });
  }
};

}  // namespace

LevelSet CutGrid(const Job& job) {
  const cont::Invoker invoke;
  const cont::CoordinateSystem& coordinates = job.Mesh.GetCoordinateSystem();
  const Rows grid{job.Mesh.GetCellSet().GetExtent().PointDimensions, job.Sides.WordsPerRow};
  LevelSet set{.Points = {coordinates.GetComponentType(), 3},
               .PointSources = {},
               .Cells = {},
               .Level = job.Sides.Level};

  cont::ArrayHandle<Id> rows;
  const ListCutRows list{{}, grid};
  invoke(list, cont::ArrayHandleIndex(grid.Size[1] * grid.Size[2] / list.CountRowsInRun()), job.Sides.Words,
         rows);
  const auto firstPoints = cont::AllocateArrayHandle<Vec3i_32>(grid.Size[1] * grid.Size[2], Vec3i_32(0));
  const auto cross = [&](const auto& values, const auto& geometry, const auto& points) {
    invoke(CrossEdges{{}, grid, set.Level, job.KeepsPointSources}, rows, job.Sides.Words, values, geometry,
           points, set.PointSources, firstPoints);
  };
  const cont::CoordinatesKind kind = coordinates.GetKind();
  if (job.Plane) {
    const cont::ArrayHandle<Vec3f_64> points;
    cross(cont::make_ArrayHandleTransform(coordinates.GetPoints(), *job.Plane),
          AnyGrid{{}, coordinates.GetPoints()}, points);
    set.Points = cont::UnknownArrayHandle(points).ConvertTo(coordinates.GetComponentType());
  } else if (kind == cont::CoordinatesKind::Explicit ||
             (kind == cont::CoordinatesKind::Uniform && coordinates.GetUniformGrid().IsRotated())) {
    cross(job.Values, AnyGrid{{}, coordinates.GetPoints()}, set.Points.ResetTypes<TypeListFieldVec3>());
  } else {
    cross(job.Values, AlignedGrid(coordinates), set.Points.ResetTypes<TypeListFieldVec3>());
  }
  if (!cont::FitsNarrowIndices(set.Points.GetNumberOfValues()))
    throw cont::ErrorBadValue("the result would have 2^31 points or more; split the input into blocks");

  cont::ArrayHandle<UInt8> cases;
  cont::ArrayHandle<Id> cells;
  cont::ArrayHandle<Id2> spans;
  invoke(ListCases{{}, grid, job.KeepsCellSources}, rows, job.Sides.Words, cases, cells, spans);
  invoke(JoinPoints{{}, grid.Size[1]}, rows, spans, cases, cells, firstPoints,
         GetVoxelCases(cont::IsLeftHandedGrid(job.Mesh)), set.Cells[2].Connectivity, set.Cells[2].Sources);
  return set;
}

}  // namespace vizlet::cut
