// A grid is cut row by row, 64 points to a word. The cut edges along an axis are the bits in which two words
// differ, and an edge's point is numbered by counting the bits before it, so nothing has to be merged.
// 1. `ListCutRows` finds the rows that the level passes.
// 2. `CrossEdges` makes the points, and notes the first of each row along each axis.
// 3. `JoinPoints` walks each row of cells with the next point of each of its eight lines of edges.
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

/// A voxel's edge by its ends. Edges 0 to 3 run along x, in the rows that the corners 0, 2, 4 and 6 are in.
/// Edges 4 and 5 start from the corners 0 and 4 along y, 6 and 7 from 0 and 2 along z, and 12 to 15 are those
/// four one step along x.
UInt8 NumberEdge(const Vec<UInt8, 2>& ends) {
  const int start = ends[0] & ends[1];
  const int direction = ends[0] ^ ends[1];
  if (direction == 1) return static_cast<UInt8>(start >> 1);
  return static_cast<UInt8>((direction == 2 ? 4 + (start >> 2) : 6 + (start >> 1)) + 8 * (start & 1));
}

/// A voxel's case in one cache line: no case has more than five triangles.
struct alignas(64) VoxelCase {
  /// 1 for each of the edges 0 to 7 that is cut.
  Vec<Int32, 8> Cuts;
  /// Three to a triangle.
  Vec<UInt8, 16> Edges;
  UInt8 Count;
};

cont::ArrayHandle<VoxelCase> NumberCases(bool isMirrored) {
  cont::Token token;
  const CaseTable::OnDevice table =
      CaseTable({CELL_SHAPE_VOXEL}).PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
  std::vector<VoxelCase> cases(256);
  for (std::size_t above = 0; above < cases.size(); ++above) {
    for (UInt8& i = cases[above].Count; i < table.Cases[above].Count; ++i) {
      const CaseTriangle& triangle = table.Triangles[table.Cases[above].First + i][isMirrored];
      for (IdComponent point = 0; point < 3; ++point) {
        const UInt8 edge = cases[above].Edges[3 * i + point] = NumberEdge(triangle[point]);
        if (edge < 8) cases[above].Cuts[edge] = 1;
      }
    }
  }
  return cont::make_ArrayHandleMove(std::move(cases));
}

const cont::ArrayHandle<VoxelCase>& GetVoxelCases(bool isMirrored) {
  static const std::array cases{NumberCases(false), NumberCases(true)};
  return cases[isMirrored ? 1 : 0];
}

/// Counts the triangles of those `active` cells in which the level is surely one loop, and clears their bits.
/// A loop through `n` edges has `n - 2`. `at` has the sides of the cells' corners, for each of their rows.
VIZLET_EXEC Int32 TakePlainCells(const Vec<Rows::Word, 4>& at, UInt64& active) {
  // The cut edges: along x in each row, and along y and z from the rows that they start in, at both ends.
  const Vec<UInt64, 4> x(at[0][0] ^ at[0][1], at[1][0] ^ at[1][1], at[2][0] ^ at[2][1], at[3][0] ^ at[3][1]);
  const Vec<UInt64, 4> y(at[0][0] ^ at[1][0], at[0][1] ^ at[1][1], at[2][0] ^ at[3][0], at[2][1] ^ at[3][1]);
  const Vec<UInt64, 4> z(at[0][0] ^ at[2][0], at[0][1] ^ at[2][1], at[1][0] ^ at[3][0], at[1][1] ^ at[3][1]);
  // A second loop takes two parallel cut edges that lie across the cell from each other, along each axis, or
  // a face that is cut on all its sides.
  const auto across = [](const Vec<UInt64, 4>& cut) { return (cut[0] & cut[3]) | (cut[1] & cut[2]); };
  const UInt64 mayHaveMore = (across(x) & across(y) & across(z)) | (x[0] & x[1] & y[0]) |
                             (x[2] & x[3] & y[2]) | (x[0] & x[2] & z[0]) | (x[1] & x[3] & z[2]) |
                             (y[0] & y[2] & z[0]) | (y[1] & y[3] & z[1]);
  const UInt64 plain = active & ~mayHaveMore;
  active &= mayHaveMore;
  Int32 count = -2 * CountSetBits(plain);
  for (IdComponent i = 0; i < 4; ++i)
    count += CountSetBits(x[i] & plain) + CountSetBits(y[i] & plain) + CountSetBits(z[i] & plain);
  return count;
}

/// Emits the triangles of the cells that start in one row.
struct JoinPoints : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn rows, WholeArrayIn sides, WholeArrayIn firstPoints,
                                WholeArrayIn cases, EmitOut connectivity, EmitOut sources);
  static constexpr bool HasVectorVariants = true;

  Rows Grid;
  bool KeepsSources;

  /// A thread of the GPU has little memory of its own, and no branch to guess.
  static constexpr Int32 Batch = cont::IsCudaTwin ? 1 : 128;

  template <typename Triangles>
  VIZLET_EXEC void operator()(Id row, const auto& sides, const auto& firstPoints, const auto& cases,
                              Triangles& connectivity, auto& sources) const {
    const Id k = row / Grid.Size[1];
    if (row + 1 == (k + 1) * Grid.Size[1] || k + 1 == Grid.Size[2]) return;
    const Id rowOfCells = row - k;
    const Id4 rows(row, row + 1, row + Grid.Size[1], row + Grid.Size[1] + 1);

    // Cells are gathered and their triangles emitted together, since a loop over one cell's would end at a
    // place that the processor cannot guess. `points` has, before and after each cell, the next point on each
    // of the eight lines of edges that these cells touch.
    Int32 points[8 * (Batch + 1)];
    for (IdComponent line = 0; line < 4; ++line) points[line] = firstPoints.Get(rows[line])[0];
    points[4] = firstPoints.Get(rows[0])[1];
    points[5] = firstPoints.Get(rows[2])[1];
    points[6] = firstPoints.Get(rows[0])[2];
    points[7] = firstPoints.Get(rows[1])[2];
    UInt16 corners[16 * Batch];
    Id cellCount = 0;
    Id cornerCount = 0;
    const auto flush = [&](Int32* ends, const UInt16* order) {
      connectivity(cornerCount, [&](Id corner) { return ends[order[corner]]; });
      for (Id line = 0; !Triangles::IsCounting && line < 8; ++line) ends[line] = ends[8 * cellCount + line];
      cellCount = cornerCount = 0;
    };
    for (Id word = 0; word < Grid.WordsPerRow; ++word) {
      Vec<Rows::Word, 4> at;
      UInt64 active = 0;
      for (IdComponent line = 0; line < 4; ++line) {
        at[line] = Grid.Load(sides, rows[line], word);
        active |= (at[line][0] ^ at[0][0]) | (at[line][1] ^ at[0][0]);
      }
      active &= Grid.WithNext(word);
      if (Triangles::IsCounting && !cont::IsCudaTwin && active != 0) {
        const Int32 count = TakePlainCells(at, active);
        cornerCount += 3 * Id{count};
        if (KeepsSources) sources(count, [](Int32) { return Id{0}; });
      }
      // A cut edge makes its cell active, so the next points only move on in the cells that are visited.
      while (active != 0) {
        const int bit = TakeLowest(active);
        // An odd point and the one after it are side by side at an even place in the shifted word.
        UInt64 above = 0;
        for (IdComponent line = 0; line < 4; ++line)
          above |= (at[line][bit & 1] >> (bit & 62) & 3) << 2 * line;
        const VoxelCase& found = cases.At(static_cast<Id>(above));
        if constexpr (!Triangles::IsCounting) {
          // In place, since g++ builds a `Vec` of these from scalars, and loading it then stalls.
          Int32* const before = points + 8 * cellCount;
          for (IdComponent line = 0; line < 8; ++line) before[8 + line] = before[line] + found.Cuts[line];
          for (IdComponent i = 0; i < 16; ++i)
            corners[cornerCount + i] = static_cast<UInt16>(found.Edges[i] + 8 * cellCount);
        }
        cornerCount += 3 * Id{found.Count};
        if (KeepsSources)
          sources(Int32{found.Count},
                  [&](Int32) { return rowOfCells * (Grid.Size[0] - 1) + 64 * word + bit; });
        ++cellCount;
        if constexpr (Batch == 1) flush(points, corners);
      }
      if (cellCount > Batch - 64 || word + 1 == Grid.WordsPerRow) flush(points, corners);
    }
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

  invoke(JoinPoints{{}, grid, job.KeepsCellSources}, rows, job.Sides.Words, firstPoints,
         GetVoxelCases(cont::IsLeftHandedGrid(job.Mesh)), set.Cells[2].Connectivity, set.Cells[2].Sources);
  return set;
}

}  // namespace vizlet::cut
