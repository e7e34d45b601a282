#include <numeric>

#include <vizlet/cont/MeshSampler.h>
#include <vizlet/cont/Subset.h>

#include "support/Cubes.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"

namespace vizlet::test::sampler {

using cont::DataSet;

/// Searches on the host, as a worklet would.
struct Searcher {
  Searcher(const DataSet& mesh, const cont::SamplerOptions& options = {})
      : Mesh(mesh),
        Sampler(
            cont::MeshSampler({mesh}, options).PrepareForExecution(cont::DeviceAdapterTagSerial{}, Token)) {}

  Id FindCell(const Vec3f_64& place) const {
    exec::Sample sample;
    return Sampler.Find(place, sample) ? sample.Cell : -1;
  }

  /// Expects weights that are a mean of the points, and lead back to the place.
  void ExpectHolds(const Vec3f_64& place, exec::Sample& sample) const {
    ASSERT_TRUE(Sampler.Find(place, sample)) << place;
    Float64 total = 0;
    Vec3f_64 mean(0);
    Sampler.ForEachWeight(sample, [&](Id point, Float64 weight) {
      EXPECT_GT(weight, 0);
      total += weight;
      mean += Sampler.Blocks.At(0).Parts.Points.Get(point) * weight;
    });
    EXPECT_NEAR(total, 1, 1e-13);
    EXPECT_LT(Magnitude(mean - place), 1e-12) << place;
  }

  DataSet Mesh;
  cont::Token Token;
  exec::MeshSampler Sampler;
};

TEST(Sampler, WeightsLeadBackToThePlaceWithOrWithoutAHint) {
  std::mt19937 random(3);
  std::uniform_real_distribution<Float64> draw(-0.7, 0.7);
  for (const std::string& kind : CubeKinds) {
    SCOPED_TRACE(kind);
    const Searcher searcher(MakeCube(kind, {5, 4, 3}));
    exec::Sample sample;
    for (int i = 0; i < 40; ++i) {
      // Every other place is on planes of the lattice, where cells meet.
      const Vec3f_64 place{draw(random), draw(random), draw(random)};
      for (const Vec3f_64& near : {place, place * 0.99, Round(place * 2) / 2}) {
        searcher.ExpectHolds(near, sample);
        EXPECT_EQ(sample.Cell, searcher.FindCell(near));
      }
    }
    EXPECT_EQ(searcher.FindCell({0, 0, 1.001}), -1);
    EXPECT_EQ(searcher.FindCell({0, Nan64(), 0}), -1);
  }
}

TEST(Sampler, TakesTheLowestOfTheCellsThatMeetInAnyOrderOfCells) {
  const DataSet cube = MakeCube("hexahedra", {17, 17, 9});
  Ids order(static_cast<std::size_t>(cube.GetNumberOfCells()));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937(5));
  const Searcher searcher(cont::ExtractCells(cube, cont::make_ArrayHandle(order, CopyFlag::On)).Data);
  ASSERT_FALSE(searcher.Sampler.Blocks.At(0).Runs.IsInOrder);
  const auto points = cont::Snapshot(cube.GetCoordinateSystem().GetPoints());
  Ids lowest(points.ReadSpan().size());
  for (Id cell = cube.GetNumberOfCells() - 1; cell >= 0; --cell) {
    for (const Id point : PointsOfCell(searcher.Mesh, cell)) lowest[point] = cell;
  }
  for (std::size_t point = 0; point < lowest.size(); point += 7)
    EXPECT_EQ(searcher.FindCell(points.ReadSpan()[point]), lowest[point]);
}

TEST(Sampler, KnowsTheInsideOfAConcavePolygonAndPolyhedron) {
  // A U, whose mean lies in its gap.
  std::vector<Vec3f_64> points{{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {2, 3, 0},
                               {2, 1, 0}, {1, 1, 0}, {1, 3, 0}, {0, 3, 0}};
  const Ids base{0, 1, 2, 3, 4, 5, 6, 7};
  const Searcher flat(MakeMesh(points, {{CELL_SHAPE_POLYGON, base}}));
  CellOf prism{CELL_SHAPE_POLYHEDRON, base, {base, {8, 9, 10, 11, 12, 13, 14, 15}}};
  for (const Id i : base) {
    points.push_back(points[i] + Vec3f_64(0, 0, 1));
    prism.Points.push_back(i + 8);
    prism.Faces.push_back({i, (i + 1) % 8, (i + 1) % 8 + 8, i + 8});
  }
  const Searcher solid(MakeMesh(points, {prism}));
  for (Id i = 0; i < Id{13} * 13 * 3; ++i) {
    const Vec3f_64 place = Vec3f_64(exec::LogicalIndex(i, {13, 13, 3})) / 4;
    exec::Sample sample;
    for (const Searcher* searcher : place[2] == 0 ? std::vector{&flat, &solid} : std::vector{&solid}) {
      if (place[0] > 1 && place[0] < 2 && place[1] > 1) {
        EXPECT_EQ(searcher->FindCell(place), -1) << place;
      } else {
        searcher->ExpectHolds(place, sample = {});
      }
    }
  }
}

TEST(Sampler, LeavesNoGapBetweenAWarpedHexahedronAndAPolyhedron) {
  std::vector<Vec3f_64> points;
  for (const Float64 z : {0.0, 1.0, 2.0})
    points.insert(points.end(), {{0, 0, z}, {1, 0, z}, {1, 1, z}, {0, 1, z}});
  points[4][2] = 1.4;
  const std::vector<Ids> faces{{4, 5, 6, 7},  {8, 9, 10, 11}, {4, 5, 9, 8},
                               {5, 6, 10, 9}, {6, 7, 11, 10}, {7, 4, 8, 11}};
  const Searcher searcher(MakeMesh(points, {{CELL_SHAPE_HEXAHEDRON, {0, 1, 2, 3, 4, 5, 6, 7}},
                                            {CELL_SHAPE_POLYHEDRON, {4, 5, 6, 7, 8, 9, 10, 11}, faces}}));
  exec::Sample sample;
  for (int i = 0; i < 100; ++i) searcher.ExpectHolds({0.25, 0.25, 1 + 0.004 * i}, sample);
}

TEST(Sampler, FindsCollapsedCellsUpToTheirEdges) {
  const std::vector<Vec3f_64> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}};
  const Searcher searcher(MakeMesh(
      points, {{CELL_SHAPE_TETRA, {0, 1, 2, 2}}, {CELL_SHAPE_HEXAHEDRON, {0, 1, 2, 2, 3, 4, 5, 5, 0, 0}}}));
  exec::Sample sample;
  for (const Vec3f_64& place : {Vec3f_64(0.2, 0.3, 0), Vec3f_64(0, 1, 0.3), Vec3f_64(1e-9, 1 - 2e-9, 0.7)}) {
    searcher.ExpectHolds(place, sample);
    EXPECT_EQ(sample.Cell, 1);
  }
}

TEST(Sampler, ALiftReachesOffASurfaceButNotPastItsEdge) {
  const DataSet strip = MakeMesh({{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}, {2, 0, 0}, {2, 1, 0}},
                                 {{CELL_SHAPE_TRIANGLE_STRIP, {0, 1, 2, 3, 4, 5}}});
  const DataSet grid(cont::CellSetStructured<2>(Id2(3, 2)), {"points", UniformGrid{{3, 2, 1}}});
  for (const DataSet& surface : {strip, grid}) {
    EXPECT_EQ(Searcher(surface).FindCell({0.5, 0.2, 0.1}), -1);
    EXPECT_EQ(Searcher(surface, {.Lift = 0.2}).FindCell({0.5, 0.2, 0.1}), 0);
    EXPECT_EQ(Searcher(surface, {.Lift = 0.2}).FindCell({0.5, -0.1, 0.01}), -1);
    EXPECT_EQ(Searcher(surface, {.Tolerance = 0.2}).FindCell({0.5, -0.1, 0.01}), 0);
    EXPECT_EQ(Searcher(surface, {.LeastDimension = 3}).FindCell({0.5, 0.2, 0}), -1);
  }
}

}  // namespace vizlet::test::sampler
