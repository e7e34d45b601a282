#include <numeric>
#include <random>

#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"
#include "support/Shell.h"

namespace vizlet::test::triangulate {

using cont::DataSet;
using testing::ElementsAre;

/// A polygon that goes round anticlockwise, with the area and perimeter that can be counted on squared paper.
struct Outline {
  const char* Name;
  std::vector<Vec2f_64> Corners;
  Float64 Area;
  Float64 Perimeter;
};

const std::vector<Outline> Outlines{
    {"square with points on its sides",
     {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}},
     4,
     8},
    {"dart", {{0, 0}, {4, 3}, {8, 0}, {4, 7.5}}, 18, 27},
    {"L", {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 3, 8},
    {"U", {{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 7, 16},
    {"E",
     {{0, 0}, {5, 0}, {5, 4}, {4, 4}, {4, 1}, {3, 1}, {3, 4}, {2, 4}, {2, 1}, {1, 1}, {1, 4}, {0, 4}},
     14,
     30},
    {"spiral",
     {{0, 0}, {5, 0}, {5, 5}, {0, 5}, {0, 2}, {3, 2}, {3, 3}, {1, 3}, {1, 4}, {4, 4}, {4, 1}, {0, 1}},
     17,
     36}};

Ids Shuffled(std::size_t count, std::mt19937& random) {
  Ids ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  std::ranges::shuffle(ids, random);
  return ids;
}

/// Two polyhedra over an outline, one on the other, with their points numbered and their faces wound at
/// random.
DataSet MakeTower(const Outline& outline, Float64 height, std::mt19937& random) {
  const std::size_t sides = outline.Corners.size();
  const Ids ids = Shuffled(3 * sides, random);
  std::vector<Vec3f_64> points(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const std::size_t level = i / sides;
    points[static_cast<std::size_t>(ids[i])] = {outline.Corners[i % sides][0], outline.Corners[i % sides][1],
                                                height * static_cast<Float64>(level)};
  }
  std::vector<CellOf> cells;
  for (const Id* low : {ids.data(), ids.data() + sides}) {
    const Id* high = low + sides;
    CellOf& cell = cells.emplace_back(
        CellOf{CELL_SHAPE_POLYHEDRON, {low, high + sides}, {{low, high}, {high, high + sides}}});
    for (std::size_t i = 0; i < sides; ++i)
      cell.Faces.push_back({low[i], low[(i + 1) % sides], high[(i + 1) % sides], high[i]});
    for (Ids& face : cell.Faces) {
      if (random() % 2 == 0) std::ranges::reverse(face);
    }
  }
  return MakeMesh(points, cells);
}

TEST(Triangulate, FillsACubeOfAnyCellsWithTetrahedraThatFitTogether) {
  for (const std::string& kind : CubeKinds) {
    SCOPED_TRACE(kind);
    const Solid solid(Filtered("triangulate", {}, MakeCube(kind, {5, 4, 6})));
    EXPECT_NEAR(solid.Volume, 8, 1e-9);
    EXPECT_NEAR(solid.FreeArea, 24, 1e-9);
    EXPECT_GT(solid.LeastVolume, 1e-5);
  }
}

TEST(Triangulate, CoversAConcavePolygonOnceFromAnyStart) {
  std::mt19937 random(1);
  for (const Outline& outline : Outlines) {
    for (int trial = 0; trial < 12; ++trial) {
      SCOPED_TRACE(outline.Name);
      const Ids ids = Shuffled(outline.Corners.size(), random);
      std::vector<Vec3f_64> points(ids.size());
      // In the plane z = 3, so that the volume under the triangles is their signed area.
      for (std::size_t i = 0; i < ids.size(); ++i)
        points[static_cast<std::size_t>(ids[i])] = {outline.Corners[i][0], outline.Corners[i][1], 3};
      const UInt8 shape = ids.size() == 4 && trial % 2 == 0 ? CELL_SHAPE_QUAD : CELL_SHAPE_POLYGON;
      const Shell shell(Filtered("triangulate", {}, MakeMesh(points, {{shape, ids}})));
      EXPECT_NEAR(shell.Area, outline.Area, 1e-12);
      EXPECT_NEAR(shell.Volume, outline.Area, 1e-12);
      EXPECT_EQ(shell.OpenEdges, std::ssize(ids));
    }
  }
}

TEST(Triangulate, FillsConcavePolyhedraWithoutOverlapAndKeepsALinearField) {
  const auto ramp = [](const Vec3f_64& at) { return at[0] + 2 * at[1] + 3 * at[2]; };
  std::mt19937 random(2);
  for (const Outline& outline : Outlines) {
    for (const Float64 height : {1.0, 1e-3, 30.0}) {
      SCOPED_TRACE(outline.Name);
      DataSet tower = WithField(MakeTower(outline, height, random), "ramp", ramp);
      const std::vector<std::string> names(static_cast<std::size_t>(tower.GetNumberOfPoints()), "node");
      tower.AddPointField("name", cont::UnknownArrayHandle(names));
      const pipeline::StepResult result = RunBuiltIn("triangulate", {}, tower);
      EXPECT_THAT(result.Report.Notes, testing::IsEmpty());
      const DataSet filled = result.Output.GetLeaves().at(0);
      const Solid solid(filled);
      const Float64 area = 2 * outline.Area + 2 * height * outline.Perimeter;
      EXPECT_NEAR(solid.Volume, 2 * height * outline.Area, 1e-9);
      EXPECT_NEAR(solid.FreeArea, area, 1e-9);
      EXPECT_GT(solid.LeastVolume, 0);
      EXPECT_THAT(NumbersOf(filled.GetField("ramp")),
                  testing::Pointwise(testing::DoubleNear(1e-9),
                                     NumbersOf(WithField(filled, "exact", ramp).GetField("exact"))));
      EXPECT_EQ(filled.GetField("name").GetData().GetStrings().back(), "node");
      EXPECT_NEAR(Shell(Filtered("triangulate", {}, Filtered("surface", {}, tower))).Area, area, 1e-9);
    }
  }
}

TEST(Triangulate, SaysWhenAPolyhedronCrossesItself) {
  std::mt19937 random(3);
  const DataSet crossed = MakeTower({"bow", {{0, 0}, {4, 0}, {0, 3}, {1, 3}}, 0, 0}, 1, random);
  EXPECT_THAT(RunBuiltIn("triangulate", {}, crossed).Report.Notes,
              ElementsAre(testing::HasSubstr("2 of the polyhedra")));
}

TEST(Triangulate, KeepsAStripsWindingAndEachCellsFields) {
  DataSet mesh =
      MakeMesh({{0, 1, 3}, {0, 0, 3}, {1, 1, 3}, {1, 0, 3}, {2, 1, 3}, {2, 0, 3}},
               {{2, {4, 5}}, {4, {0, 2, 4}}, {4, {1}}, {5, {0, 1, 2}}, {6, {0, 1, 2, 3, 4, 5, 5}}});
  mesh.AddCellField("tag", std::vector<Int32>{1, 2, 3, 4, 5});
  mesh.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 0, 0, 1, 0});
  const DataSet cut = Filtered("triangulate", {}, mesh);
  EXPECT_THAT(ValuesOf(cut.GetCellSet().GetShapes()), ElementsAre(1, 1, 3, 3, 5, 5, 5, 5));
  EXPECT_THAT(NumbersOf(cut.GetField("tag")), ElementsAre(1, 1, 2, 2, 5, 5, 5, 5));
  const Shell shell(cut);
  EXPECT_EQ(shell.Length, 2);
  EXPECT_NEAR(shell.Volume, 2, 1e-12);
}

TEST(Triangulate, FollowsTheMiddleNodesOfAQuadraticPolygon) {
  const DataSet bulging = MakeMesh({{0, 0, 3}, {2, 0, 3}, {0, 2, 3}, {1, -1, 3}, {2, 2, 3}, {0.5, 1, 3}},
                                   {{36, {0, 1, 2, 3, 4, 5}}});
  EXPECT_NEAR(Shell(Filtered("triangulate", {}, bulging)).Area, 4 + 1 - 0.5, 1e-12);
}

}  // namespace vizlet::test::triangulate
