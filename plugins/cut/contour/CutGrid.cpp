// A grid is cut row by row, 64 points to a word. The cut edges along an axis are the bits in which two words
// differ, and an edge's point is numbered by counting the bits before it, so nothing has to be merged.
#include <vizlet/cont/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

#include "contour/CaseTable.h"
#include "contour/LevelSet.h"

namespace vizlet::cut {
namespace {

VIZLET_EXEC Int32 Count(UInt64 bits) { return __builtin_popcountll(bits); }

/// Takes the lowest set bit, and returns its place.
VIZLET_EXEC int TakeLowest(UInt64& bits) {
  const int place = __builtin_ctzll(bits);
  bits &= bits - 1;
  return place;
}

/// A row of points is named by `j + k * ny`.
struct Rows {
  Id3 Size;
  Id WordsPerRow;

  /// The sides of 64 points of a row, and of the points after each of them.
  struct Word {
    UInt64 Here;
    UInt64 Next;
  };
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

/// Emits the points on the edges that start in one row: those along x, then y, then z.
struct CrossEdges : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn rows, WholeArrayIn sides, WholeArrayIn values,
                                WholeArrayIn coordinates, EmitOut points, EmitOut sources,
                                FieldOut firstPoints);

  Rows Grid;
  Float64 Level;
  bool KeepsSources;

  VIZLET_EXEC void operator()(Id row, const auto& sides, const auto& values, const auto& coordinates,
                              auto& points, auto& sources, Vec3i_32& firstPoints) const {
    const Id j = row % Grid.Size[1];
    const Id k = row / Grid.Size[1];
    const auto along = [&](IdComponent axis, const Id3& step, Id rowStep) {
      firstPoints[axis] = static_cast<Int32>(points.GetNextIndex());
      if (j + step[1] == Grid.Size[1] || k + step[2] == Grid.Size[2]) return;
      for (Id word = 0; word < Grid.WordsPerRow; ++word) {
        const Rows::Word own = Grid.Load(sides, row, word);
        const UInt64 cut = axis == 0 ? (own.Here ^ own.Next) & Grid.WithNext(word)
                                     : own.Here ^ Grid.Load(sides, row + rowStep, word).Here;
        const auto cross = [&](Id i) {
          const Id from = row * Grid.Size[0] + i;
          const Id to = from + step[0] + rowStep * Grid.Size[0];
          return cont::EdgePoint{from, to, CrossingWeight(values.Get(from), values.Get(to), Level)};
        };
        points(Count(cut), [&, left = cut](Int32) mutable {
          const Id3 ijk(64 * word + TakeLowest(left), j, k);
          const cont::EdgePoint edge = cross(ijk[0]);
          return Between(coordinates.Get(edge.From, ijk), coordinates.Get(edge.To, ijk + step), edge.Weight);
        });
        if (KeepsSources)
          sources(Count(cut), [&, left = cut](Int32) mutable { return cross(64 * word + TakeLowest(left)); });
      }
    };
    along(0, {1, 0, 0}, 0);
    along(1, {0, 1, 0}, 1);
    along(2, {0, 0, 1}, Grid.Size[1]);
  }
};

/// A voxel's edge by its ends. Edges 0 to 3 run along x, in the rows that the corners 0, 2, 4 and 6 are in.
/// Edges 4 and 5 start from the corners 0 and 4 along y, 6 and 7 from 0 and 2 along z, and 8 to 11 are those
/// four one step along x.
UInt8 NumberEdge(const Vec<UInt8, 2>& ends) {
  const int start = ends[0] & ends[1];
  const int direction = ends[0] ^ ends[1];
  if (direction == 1) return static_cast<UInt8>(start >> 1);
  return static_cast<UInt8>((direction == 2 ? 4 + (start >> 2) : 6 + (start >> 1)) + 4 * (start & 1));
}

/// A voxel's case in one place: no case has more than five triangles.
struct alignas(16) VoxelCase {
  Vec<Vec<UInt8, 3>, 5> Triangles;
  UInt8 Count;
};

cont::ArrayHandle<VoxelCase> NumberCases(bool isMirrored) {
  cont::Token token;
  const CaseTable::OnDevice table =
      CaseTable({CELL_SHAPE_VOXEL}).PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
  std::vector<VoxelCase> cases(256);
  for (std::size_t above = 0; above < cases.size(); ++above) {
    for (UInt8& i = cases[above].Count; i < table.Cases[above].Count; ++i) {
      const CaseTriangle& triangle = table.Triangles[table.Cases[above].First + i];
      cases[above].Triangles[i] = {NumberEdge(triangle[0]), NumberEdge(triangle[isMirrored ? 2 : 1]),
                                   NumberEdge(triangle[isMirrored ? 1 : 2])};
    }
  }
  return cont::make_ArrayHandleMove(std::move(cases));
}

/// Emits the triangles of one row of cells.
struct JoinPoints : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn rowsOfCells, WholeArrayIn sides, WholeArrayIn firstPoints,
                                WholeArrayIn cases, EmitOut triangles, EmitOut sources);

  Rows Grid;
  bool KeepsSources;

  VIZLET_EXEC void operator()(Id rowOfCells, const auto& sides, const auto& firstPoints, const auto& cases,
                              auto& triangles, auto& sources) const {
    const Id row = rowOfCells + rowOfCells / (Grid.Size[1] - 1);
    const Id4 rows(row, row + 1, row + Grid.Size[1], row + Grid.Size[1] + 1);
    // The next point on each of the eight lines of edges that these cells touch.
    Vec<Int32, 8> next(firstPoints.Get(rows[0])[0], firstPoints.Get(rows[1])[0], firstPoints.Get(rows[2])[0],
                       firstPoints.Get(rows[3])[0], firstPoints.Get(rows[0])[1], firstPoints.Get(rows[2])[1],
                       firstPoints.Get(rows[0])[2], firstPoints.Get(rows[1])[2]);
    for (Id word = 0; word < Grid.WordsPerRow; ++word) {
      Vec<Rows::Word, 4> at;
      Vec<UInt64, 8> cut;
      for (IdComponent line = 0; line < 4; ++line) {
        at[line] = Grid.Load(sides, rows[line], word);
        cut[line] = at[line].Here ^ at[line].Next;
      }
      cut[4] = at[0].Here ^ at[1].Here;
      cut[5] = at[2].Here ^ at[3].Here;
      cut[6] = at[0].Here ^ at[2].Here;
      cut[7] = at[1].Here ^ at[3].Here;

      // A cut edge makes its cell active, so the next points only move on in the cells that are visited.
      for (UInt64 active =
               (cut[0] | cut[1] | cut[2] | cut[3] | cut[4] | cut[5] | cut[6]) & Grid.WithNext(word);
           active != 0;) {
        const int bit = TakeLowest(active);
        UInt64 above = 0;
        for (IdComponent line = 0; line < 4; ++line)
          above |= ((at[line].Here >> bit & 1) | (at[line].Next >> bit & 1) << 1) << 2 * line;
        Vec<Int32, 12> points;
        for (IdComponent line = 0; line < 8; ++line) {
          points[line] = next[line];
          next[line] += static_cast<Int32>(cut[line] >> bit & 1);
        }
        for (IdComponent line = 4; line < 8; ++line) points[line + 4] = next[line];

        const VoxelCase& found = cases.At(static_cast<Id>(above));
        triangles(Int32{found.Count}, [&](Int32 i) {
          return Vec3i_32(points[found.Triangles[i][0]], points[found.Triangles[i][1]],
                          points[found.Triangles[i][2]]);
        });
        if (KeepsSources)
          sources(Int32{found.Count},
                  [&](Int32) { return rowOfCells * (Grid.Size[0] - 1) + 64 * word + bit; });
      }
    }
  }
};

/// Whether the grid's axes are left-handed, by a vote of some cells, since a few may be collapsed.
bool IsMirrored(const cont::DataSet& grid, const Id3& size) {
  const auto coordinates = grid.GetCoordinateSystem().GetPoints();
  const auto points = coordinates.ReadPortal();
  int votes = 0;
  for (Id sample = 0; sample < 125; ++sample) {
    const Id3 ijk = exec::LogicalIndex(sample, Id3(5)) * (size - Id3(2)) / 4;
    const auto edge = [&](const Id3& step) {
      return points.Get(exec::FlatIndex(ijk + step, size)) - points.Get(exec::FlatIndex(ijk, size));
    };
    const Float64 volume = TripleProduct(edge({1, 0, 0}), edge({0, 1, 0}), edge({0, 0, 1}));
    votes += volume < 0 ? 1 : volume > 0 ? -1 : 0;
  }
  return votes > 0;
}

}  // namespace

LevelSet CutGrid(const Job& job) {
  const cont::Invoker invoke;
  const cont::CoordinateSystem& coordinates = job.Mesh.GetCoordinateSystem();
  const Rows grid{job.Mesh.GetCellSet().GetExtent().PointDimensions, job.Sides.WordsPerRow};
  LevelSet set{.Points = {coordinates.GetComponentType(), 3},
               .PointSources = {},
               .Cells = {},
               .Level = job.Sides.Level};

  cont::ArrayHandle<Vec3i_32> firstPoints;
  invoke(CrossEdges{{}, grid, set.Level, job.KeepsPointSources},
         cont::ArrayHandleIndex(grid.Size[1] * grid.Size[2]), job.Sides.Words, job.Values,
         coordinates.GetPoints(), set.Points.ResetTypes<TypeListFieldVec3>(), set.PointSources, firstPoints);
  if (!cont::FitsNarrowIndices(set.Points.GetNumberOfValues()))
    throw cont::ErrorBadValue("the result would have 2^31 points or more; split the input into blocks");

  cont::ArrayHandle<Vec3i_32> triangles;
  invoke(JoinPoints{{}, grid, job.KeepsCellSources},
         cont::ArrayHandleIndex((grid.Size[1] - 1) * (grid.Size[2] - 1)), job.Sides.Words, firstPoints,
         NumberCases(IsMirrored(job.Mesh, grid.Size)), triangles, set.Cells[2].Sources);
  set.Cells[2].Connectivity = cont::UnknownArrayHandle(triangles).GetComponents<Int32>();
  return set;
}

}  // namespace vizlet::cut
