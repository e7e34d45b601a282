#include <gmock/gmock.h>

#include "support/MeshKinds.h"
#include "support/Rearranged.h"

namespace vizlet::test::closest {

using cont::DataSet;

/// Checks `wanted(place)` at random places near the origin and far from it.
void ExpectDistances(const cont::DataTree& mesh, const std::function<Float64(const Vec3f_64&)>& wanted,
                     Float64 tolerance = 1e-12, int count = 60) {
  cont::Token token;
  const cont::ClosestPointLocator locator(mesh);
  const exec::ClosestPointLocator search = locator.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
  std::mt19937 random(18);
  std::uniform_real_distribution<Float64> along(-1.6, 1.6);
  for (int trial = 0; trial < count; ++trial) {
    const Vec3f_64 place =
        Vec3f_64{along(random), along(random), along(random)} * (trial % 6 == 0 ? 50.0 : 1.0);
    const exec::ClosestPoint found = search.Find(place);
    const Float64 distance = wanted(place);
    ASSERT_NEAR(found.Distance, distance, distance > 0 ? tolerance : 0) << place;
    ASSERT_NEAR(Magnitude(found.Place - place), distance, tolerance + 1e-13) << place;
  }
}

exec::ClosestPoint Find(const cont::DataTree& mesh, const Vec3f_64& place, Float64 reach = Infinity64()) {
  cont::Token token;
  return cont::ClosestPointLocator(mesh)
      .PrepareForExecution(cont::DeviceAdapterTagSerial{}, token)
      .Find(place, reach);
}

Float64 ToBox(const Vec3f_64& place, const Vec3f_64& low, const Vec3f_64& high) {
  return Magnitude(place - Min(Max(place, low), high));
}

/// The least distance to `surface(u, v)` over the unit square, by a lattice that closes in on its best node.
Float64 Scan(const Vec3f_64& place, const std::function<Vec3f_64(Float64, Float64)>& surface) {
  Vec2f_64 best(0.5);
  Float64 least = Infinity64();
  for (int round = 0; round < 9; ++round) {
    const Vec2f_64 middle = best;
    const int steps = round == 0 ? 16 : 6;
    for (int i = -steps; i <= steps; ++i) {
      for (int j = -steps; j <= steps; ++j) {
        const Vec2f_64 at =
            Min(Max(middle + Vec2f_64(i, j) * (Pow(0.25, 1.0 * round) / 32), Vec2f_64(0)), Vec2f_64(1));
        const Float64 distance = Magnitude(surface(at[0], at[1]) - place);
        if (distance < least) best = at;
        least = Min(least, distance);
      }
    }
  }
  return least;
}

TEST(ClosestPoint, IsThatOfTheCubeHoweverItIsMeshed) {
  const auto toCube = [](const Vec3f_64& place) { return ToBox(place, Vec3f_64(-1), Vec3f_64(1)); };
  for (const std::string& kind : CubeKinds) {
    SCOPED_TRACE(kind);
    const bool isTurned = kind == "rotated" || kind == "mirrored";
    ExpectDistances(MakeCube(kind, Id3(4, 3, 3)), [&](const Vec3f_64& at) {
      return toCube(isTurned ? Vec3f_64(0.6 * at[0] + 0.8 * at[1], 0.6 * at[1] - 0.8 * at[0], at[2]) : at);
    });
  }
  ExpectDistances(InBlocks(MakeCube("tetrahedra", Id3(3)), 5), toCube);
  ExpectDistances(trials::MakeCurved(MakeCube("tetrahedra", Id3(2)), 24, 0), toCube, 1e-10);
  ExpectDistances(trials::MakeCurved(MakeCube("hexahedra", Id3(2)), 25, 0), toCube, 1e-10);
}

TEST(ClosestPoint, FollowsConcaveCellsChainsAndFlatGrids) {
  const auto kinds = MakeMeshKinds();
  const auto toEll = [](Float64 height) {
    return [=](const Vec3f_64& at) {
      return Min(ToBox(at, {-1, -1, -height}, {1, 0.2, height}),
                 ToBox(at, {-1, -1, -height}, {0.2, 1, height}));
    };
  };
  ExpectDistances(kinds.at("concave polyhedron"), toEll(1));
  const std::vector<Vec3f_64> ell{{-1, -1, 0},   {1, -1, 0},  {1, 0.2, 0},
                                  {0.2, 0.2, 0}, {0.2, 1, 0}, {-1, 1, 0}};
  ExpectDistances(MakeMesh(ell, {{CELL_SHAPE_POLYGON, {0, 1, 2, 3, 4, 5}}}), toEll(0));
  ExpectDistances(MakeMesh(ell, {{CELL_SHAPE_TRIANGLE_STRIP, {2, 1, 3, 0, 4, 5}}}), toEll(0));
  ExpectDistances(MakeMesh(ell, {{CELL_SHAPE_POLY_LINE, {5, 0, 0, 1}}}), [&](const Vec3f_64& at) {
    return Min(ToBox(at, ell[0], ell[5]), ToBox(at, ell[0], ell[1]));
  });
  ExpectDistances(kinds.at("flat grid"), [](const Vec3f_64& at) {
    return ToBox(at, {-1, 0, -1}, {1, 0, 1});
  });
  ExpectDistances(kinds.at("line grid"), [](const Vec3f_64& at) { return ToBox(at, {0, -1, 0}, {0, 1, 0}); });
}

TEST(ClosestPoint, LiesOnTheTrueShapeOfWarpedAndCurvedCells) {
  const auto expect = [](UInt8 shape, const std::vector<Vec2f_64>& nodes,
                         const std::function<Vec3f_64(Float64, Float64)>& surface) {
    std::vector<Vec3f_64> points;
    Ids ids;
    for (const Vec2f_64& node : nodes) {
      ids.push_back(std::ssize(points));
      points.push_back(surface(node[0], node[1]));
    }
    SCOPED_TRACE(int{shape});
    ExpectDistances(
        MakeMesh(points, {{shape, ids}}), [&](const Vec3f_64& at) { return Scan(at, surface); }, 1e-9, 30);
  };
  expect(CELL_SHAPE_QUAD, {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
         [](Float64 u, Float64 v) { return Vec3f_64(u, v, 0.8 * u * v); });
  expect(21, {{0, 0}, {1, 0}, {0.5, 0}},
         [](Float64 u, Float64) { return Vec3f_64(2 * u - 1, 3 * u * (1 - u), 0); });
  expect(23, {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0.5, 0}, {1, 0.5}, {0.5, 1}, {0, 0.5}},
         [](Float64 u, Float64 v) { return Vec3f_64(2 * u - 1, v, 2 * u * (1 - u) - v * v); });
}

TEST(ClosestPoint, TakesPointsAndTablesEvenBesideADistantOutlier) {
  std::mt19937 random(3);
  std::normal_distribution<Float64> along;
  std::vector<Vec3f_64> points{Vec3f_64(1e9), Vec3f_64(Nan64())};
  while (points.size() < 300) points.push_back({along(random), along(random), along(random)});
  const auto toNearest = [&](const Vec3f_64& place) {
    Float64 least = Infinity64();
    for (const Vec3f_64& point : points) least = std::min(least, Magnitude(point - place));
    return least;
  };
  ExpectDistances(MakeMesh(points, {}), toNearest);
  DataSet table;
  table.AddField("Points", cont::Field::Association::WholeDataSet,
                 cont::make_ArrayHandle(points, CopyFlag::On));
  ExpectDistances(table, toNearest);
  EXPECT_EQ(Find(table, points[77]).Cell, 77);
}

TEST(ClosestPoint, NamesTheFirstVisibleOfEquallyNearCellsWithinReach) {
  for (const std::string kind : {"uniform", "hexahedra"}) {
    cont::DataTree tree;
    DataSet cube = MakeCube(kind, Id3(3));
    tree.Blocks = {DataSet(), cube, cube};
    for (const Vec3f_64& place : {Vec3f_64(0, 0, -3), Vec3f_64(0)}) {
      EXPECT_EQ(Find(tree, place).Block, 1) << kind;
      EXPECT_EQ(Find(tree, place).Cell, 0) << kind;
    }
    cube.AddCellField(cont::GhostFieldName, std::vector<UInt8>{1, 32, 32, 32, 0, 0, 0, 0});
    const exec::ClosestPoint above = Find(cube, {0.5, 0, -0.75});
    EXPECT_EQ(above.Cell, 5) << kind;
    EXPECT_EQ(above.Place, Vec3f_64(0.5, 0, 0)) << kind;
    EXPECT_FALSE(Find(cube, {0.5, 0, -0.75}, 0.7).IsFound());
    EXPECT_TRUE(IsNan(Find(cube, Vec3f_64(Nan64())).Distance));
  }
  EXPECT_EQ(Find(MakeMesh({}, {}), Vec3f_64(0)).Distance, Infinity64());
}

}  // namespace vizlet::test::closest
