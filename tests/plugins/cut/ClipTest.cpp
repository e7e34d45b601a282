#include <numbers>
#include <numeric>

#include "Measures.h"
#include "support/Shell.h"

namespace vizlet::test::clip {

using cont::DataSet;
using testing::Each;
using testing::ElementsAre;

DataSet Inverse(plugin::Settings settings, const DataSet& mesh) {
  settings["invert"] = "true";
  return Filtered("clip", settings, mesh);
}

class ClipOn : public testing::TestWithParam<std::string> {
protected:
  /// The prisms are laid like bricks, so a piece between three of their corners that lie in line is flat.
  static Float64 LeastSize() {
    return GetParam() == "hexagonal" || GetParam() == "pentagonal" ? -1e-15 : 1e-12;
  }
  static DataSet Cube(const Id3& size = {5, 4, 4}) { return MakeCube(GetParam(), size); }

  static DataSet Noise(const std::function<Float64(std::mt19937&)>& draw, const Id3& size = {5, 4, 4}) {
    std::mt19937 random(11);
    return WithField(Cube(size), "f", [&](const Vec3f_64&) { return draw(random); });
  }
};
INSTANTIATE_TEST_SUITE_P(Each, ClipOn, testing::ValuesIn(CubeKinds),
                         [](const auto& run) { return run.param; });

TEST_P(ClipOn, ASlopingPlaneLeavesItsVolumeAndSkinAndCarriesALinearField) {
  const auto slope = [](const Vec3f_64& point) { return 2 * point[0] - point[1] + 3 * point[2]; };
  const DataSet cube = WithField(Cube(), "slope", slope);
  const plugin::Settings plane{{"origin", "0,0,0.1"}, {"normal", "0.3,0.4,1"}};
  const Float64 cutArea = 4 * Sqrt(1.25);
  // The curvilinear cube's cells have bent faces, which straight cuts only come near to.
  const Float64 tolerance = GetParam() == "curvilinear" ? 1e-2 : 1e-12;
  EXPECT_NEAR(SizeOf(Filtered("slice", plane, cube)), cutArea, 1e-12);
  for (const auto& [part, height] :
       {std::pair(Filtered("clip", plane, cube), 0.9), {Inverse(plane, cube), 1.1}}) {
    EXPECT_NEAR(SizeOf(part), 4 * height, tolerance);
    EXPECT_NEAR(SkinAreaOf(part), 4 + cutArea + 8 * height, 1e-12);
    EXPECT_THAT(NumbersOf(part.GetField("slope")),
                testing::Pointwise(testing::DoubleNear(1e-12),
                                   NumbersOf(WithField(part, "wanted", slope).GetField("wanted"))));
  }
}

TEST_P(ClipOn, TheHalvesOfARandomFieldAddUpAndHaveNoCracksAndNoInvertedPieces) {
  const DataSet cube = Noise([](auto& random) { return std::uniform_real_distribution()(random); });
  const auto cubePoints = ValuesOf(cube.GetCoordinateSystem().GetPoints());
  const std::set<Vec3f_64> old(cubePoints.begin(), cubePoints.end());
  const auto contourPoints = Filtered("contour", {{"values", "0.5"}}, cube).GetNumberOfPoints();
  Float64 volume = 0;
  Float64 outerArea = 0;
  for (const DataSet& half :
       {Filtered("clip", {{"value", "0.5"}}, cube), Inverse({{"value", "0.5"}}, cube)}) {
    volume += SizeOf(half);
    EXPECT_EQ(std::ranges::count(NumbersOf(half.GetField("f")), 0.5), contourPoints);
    const auto points = ValuesOf(half.GetCoordinateSystem().GetPoints());
    for (Id cell = 0; const Float64 size : SizesOf(half)) {
      const bool isWhole = std::ranges::all_of(PointsOfCell(half, cell++), [&](Id point) {
        return old.contains(points[static_cast<std::size_t>(point)]);
      });
      EXPECT_TRUE(isWhole || size > LeastSize())
          << "cell " << cell - 1 << " of shape " << int{half.GetCellSet().GetCellShape(cell - 1)};
    }
    const DataSet skin = Filtered("surface", {}, half);
    outerArea += SizeOf(Filtered("threshold", {{"min", "0.5"}, {"max", "0.5"}, {"invert", "true"}}, skin));
  }
  EXPECT_NEAR(volume, 8, GetParam() == "curvilinear" ? 2e-2 : 1e-12);
  EXPECT_NEAR(outerArea, 24, 1e-12);
}

TEST_P(ClipOn, ValuesThatEqualTheLevelGiveNoRepeatedPointsAndNoFlatCells) {
  const DataSet cube = Noise([](auto& random) { return static_cast<Float64>(random() % 3); });
  Float64 volume = 0;
  for (const DataSet& half : {Filtered("clip", {{"value", "1"}}, cube), Inverse({{"value", "1"}}, cube)}) {
    volume += SizeOf(half);
    const auto points = ValuesOf(half.GetCoordinateSystem().GetPoints());
    EXPECT_EQ(std::set(points.begin(), points.end()).size(), points.size());
    for (const Float64 size : SizesOf(half)) EXPECT_GT(Abs(size), LeastSize());
  }
  EXPECT_NEAR(volume, 8, GetParam() == "curvilinear" ? 5e-2 : 1e-12);
}

TEST(Clip, HalvesAddUpForASeventhOfAllWaysToPartOrTieACubesCorners) {
  std::vector<Vec3f_64> points;
  std::vector<CellOf> cells;
  std::vector<Float64> values;
  for (Id code = 0; code < 6561; code += 7) {
    cells.push_back({CELL_SHAPE_VOXEL, {}});
    for (Id corner = 0, digits = code; corner < 8; ++corner, digits /= 3) {
      cells.back().Points.push_back(std::ssize(points));
      points.emplace_back(corner & 1, corner >> 1 & 1, corner >> 2);
      values.push_back(static_cast<Float64>((digits % 3 - 1) * (1 + (code + corner) % 4)));
    }
  }
  DataSet cubes = MakeMesh(points, cells);
  cubes.AddPointField("f", values);
  std::vector<Float64> sizes = SizesOf(Filtered("clip", {{"value", "0"}}, cubes));
  std::ranges::copy(SizesOf(Inverse({{"value", "0"}}, cubes)), std::back_inserter(sizes));
  EXPECT_GT(std::ranges::min(sizes), 1e-9);
  EXPECT_NEAR(std::reduce(sizes.begin(), sizes.end()), static_cast<Float64>(cells.size()), 1e-8);
}

TEST_P(ClipOn, APlaneThroughPointsAndEdgesLeavesCellsThatFit) {
  const DataSet cube = Cube(Id3(4));
  for (const char* normal : {"1,1,0", "1,1,1", "0,1,-1"}) {
    const plugin::Settings plane{{"origin", "0,0,0"}, {"normal", normal}};
    const DataSet half = Filtered("clip", plane, cube);
    EXPECT_NEAR(SizeOf(half), 4, GetParam() == "curvilinear" ? 2e-2 : 1e-12) << normal;
    EXPECT_NEAR(SkinAreaOf(half), 12 + SizeOf(Filtered("slice", plane, cube)), 1e-12) << normal;
  }
}

TEST_P(ClipOn, ABoxIsCutExactlyAtItsEdgesAndCorners) {
  const plugin::Settings box{{"low", "-0.45,-0.2,0.1"}, {"high", "0.55,0.1,2"}};
  const DataSet cube = Cube({4, 3, 3});
  const DataSet inside = Filtered("clip", box, cube);
  const DataSet outside = Inverse(box, cube);
  EXPECT_NEAR(SizeOf(inside), 0.27, 1e-12);
  EXPECT_NEAR(SkinAreaOf(inside), 2 * (0.3 + 0.27 + 0.9), 1e-12);
  EXPECT_NEAR(SizeOf(outside), 8 - 0.27, 1e-12);
  EXPECT_NEAR(SkinAreaOf(outside), 24 + 2 * (0.27 + 0.9), 1e-12);
}

TEST_P(ClipOn, AnIsovolumeLiesBetweenTwoLevelsEvenInOneCell) {
  DataSet cube = WithField(Cube(Id3(3)), "f", [](const Vec3f_64& point) { return 4 * point[2]; });
  for (const auto type : {cont::ScalarType::Float64, cont::ScalarType::Int16}) {
    cube.AddPointField("f", cube.GetField("f").GetData().ConvertTo(type));
    const DataSet slab = Filtered("isovolume", {{"min", "0.6"}, {"max", "2.2"}}, cube);
    EXPECT_NEAR(SizeOf(slab), 1.6, 1e-12);
    EXPECT_NEAR(SkinAreaOf(slab), 8 + 3.2, 1e-12);
    ASSERT_EQ(slab.GetNumberOfFields(), 1);
    EXPECT_EQ(slab.GetField("f").GetComponentType(), type);
    EXPECT_NEAR(SizeOf(Filtered("isovolume", {{"max", "2"}}, cube)), 6, 1e-12);
  }
}

TEST_P(ClipOn, TheBitsAreTheSameOnAnyThreads) {
  const DataSet cube =
      WithCellIds(Noise([](auto& random) { return std::uniform_real_distribution()(random); }, {12, 9, 8}));
  const auto bytes = [&] { return BytesOf(Filtered("clip", {{"field", "f"}}, cube)); };
  cont::SetThreadCount(1);
  const std::string serial = bytes();
  cont::SetThreadCount(5);
  EXPECT_TRUE(bytes() == serial);
  cont::SetThreadCount(0);
}

TEST(Clip, ASphereConverges) {
  const auto error = [](Id side) {
    return 1 - SizeOf(Filtered("clip", {{"radius", "0.8"}}, MakeCube("uniform", Id3(side)))) /
                   (4 * std::numbers::pi / 3 * 0.512);
  };
  EXPECT_NEAR(error(16), 0, 0.02);
  EXPECT_NEAR(error(8) / error(16), 4.5, 1);
}

TEST(Clip, UncutCellsStayWholeAndAPlaneAlongPointsCutsNone) {
  const DataSet grid(cont::CellSetStructured<3>({11, 2, 2}),
                     {"points", UniformGrid{{11, 2, 2}, {-0.3, 0, 0}, Vec3f_64(0.1)}});
  const auto shapes = [&](const char* origin) {
    return Filtered("clip", {{"origin", origin}}, grid).GetCellSet().GetShapeCounts();
  };
  EXPECT_THAT(shapes("0,0,0"), ElementsAre(cont::ShapeCount{CELL_SHAPE_HEXAHEDRON, 7}));
  EXPECT_NEAR(SizeOf(Inverse({{"origin", "0,0,0"}}, grid)), 3e-3, 1e-15);
  EXPECT_EQ(Inverse({{"origin", "0.3,0,0"}}, grid).GetNumberOfCells(), 6);
  EXPECT_THAT(shapes("0.25,0,0"), ElementsAre(cont::ShapeCount{CELL_SHAPE_HEXAHEDRON, 5}));
  EXPECT_THAT(shapes("9,0,0"), testing::IsEmpty());
}

TEST(Clip, CellsOnTheLevelBelongToTheUpperHalfAndToAnIsovolume) {
  const DataSet cube =
      WithField(MakeCube("hexahedra", Id3(3)), "f", [](auto point) { return Max(point[0], 0.0); });
  EXPECT_EQ(Filtered("clip", {{"value", "0"}}, cube).GetNumberOfCells(), 8);
  EXPECT_EQ(Inverse({{"value", "0"}}, cube).GetNumberOfCells(), 0);
  EXPECT_EQ(Filtered("isovolume", {{"min", "0"}, {"max", "0"}}, cube).GetNumberOfCells(), 4);
  EXPECT_THAT(
      [&] {
        Filtered("isovolume", {{"min", "1"}, {"max", "0"}}, cube);
      },
      Refuses<cont::ErrorUsage>("min=1 is above max=0"));
}

TEST(Clip, LowerCellsStayPolygonalAndInOrder) {
  DataSet mesh = WithCellIds(MakeMesh({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {2, 0, 0}, {2, 1, 0}},
                                      {{CELL_SHAPE_POLY_VERTEX, {0, 1, 2}},
                                       {CELL_SHAPE_POLY_LINE, {1, 0, 3, 2, 5}},
                                       {CELL_SHAPE_QUAD, {0, 1, 2, 3}},
                                       {CELL_SHAPE_POLYGON, {1, 4, 5, 2}},
                                       {CELL_SHAPE_TRIANGLE_STRIP, {3, 0, 2, 1}}}));
  mesh.SetPolygonal(true);
  const DataSet kept = Filtered("clip", {{"origin", "0.25,0,0"}}, mesh);
  EXPECT_TRUE(kept.IsPolygonal());
  EXPECT_THAT(NumbersOf(kept.GetField("cell")), ElementsAre(0, 1, 1, 3, 2, 4, 4));
  EXPECT_THAT(SizesOf(kept), ElementsAre(0, 0.75, 1.75, 1, 0.75, 0.28125, 0.46875));
  EXPECT_EQ(PointsOfCell(kept, 0).size(), 2);
  EXPECT_EQ(kept.GetNumberOfPoints(), 7);
  EXPECT_EQ(Shell(Filtered("triangulate", {}, Filtered("threshold", {{"field", "cell"}, {"min", "4"}}, kept)))
                .OpenEdges,
            5)
      << "the strip's pieces are wound alike";
}

TEST(Clip, FlatAndStraightGridsAndBarePointsAreCut) {
  for (const Id3& size : {Id3(4, 1, 4), Id3(1, 1, 4)}) {
    const DataSet grid(cont::UnknownCellSet(cont::GridExtent{size}), {"points", UniformGrid{size}});
    EXPECT_DOUBLE_EQ(SizeOf(Filtered("clip", {{"origin", "0,0,0.5"}, {"normal", "-1,0,1"}}, grid)),
                     size[0] > 1 ? 3.125 : 2.5);
  }
  EXPECT_EQ(Filtered("clip", {}, MakeMesh({{0, 0, 0}, {2, 0, 0}, {3, 0, 0}}, {})).GetNumberOfCells(), 2);
  EXPECT_EQ(Filtered("clip", {{"by", "box"}, {"invert", "true"}}, MakeMesh({}, {})).GetNumberOfPoints(), 0);
}

TEST(Clip, BothProngsOfAConcaveCellAreCutOffSingly) {
  const DataSet prism = MakePrism(LetterU);
  const auto corners = ValuesOf(prism.GetCoordinateSystem().GetPoints());
  const DataSet face = MakeMesh(corners, {{CELL_SHAPE_POLYGON, {0, 1, 2, 3, 4, 5, 6, 7}}});
  for (const DataSet& letter : {prism, face}) {
    for (const bool up : {true, false}) {
      const plugin::Settings plane{{"origin", "0,1.5,0"}, {"normal", up ? "0,1,0" : "0,-1,0"}};
      const DataSet kept = Filtered("clip", plane, letter);
      EXPECT_THAT(SizesOf(up ? kept : Inverse(plane, letter)), ElementsAre(0.5, 0.5));
      EXPECT_THAT(SizesOf(up ? Inverse(plane, letter) : kept), ElementsAre(testing::DoubleEq(4)));
      EXPECT_DOUBLE_EQ(SizeOf(Filtered("slice", plane, letter)), 2);
    }
  }
}

TEST(Clip, APlaneThroughACupLeavesItsHole) {
  std::vector<Vec3f_64> points;
  std::vector<Ids> faces{{0, 1, 2, 3}, {12, 13, 14, 15}};
  for (const auto& [half, z] : {std::pair(2.0, 0.0), {2, 3}, {1, 3}, {1, 1}})
    points.insert(points.end(), {{-half, -half, z}, {half, -half, z}, {half, half, z}, {-half, half, z}});
  for (Id i = 0; i < 12; ++i)
    faces.push_back({i, i / 4 * 4 + (i + 1) % 4, i / 4 * 4 + (i + 1) % 4 + 4, i + 4});
  const DataSet cup =
      MakeMesh(points, {{CELL_SHAPE_POLYHEDRON, ValuesOf(cont::ArrayHandleIndex(16)), faces}});
  const plugin::Settings plane{{"origin", "0,0,2"}, {"normal", "0,0,1"}};
  EXPECT_DOUBLE_EQ(SizeOf(Filtered("slice", plane, cup)), 12);
  EXPECT_THAT(SizesOf(Filtered("clip", plane, cup)), ElementsAre(testing::DoubleEq(12)));
  EXPECT_THAT(SizesOf(Inverse(plane, cup)), ElementsAre(testing::DoubleEq(28)));
}

TEST(Clip, ACurvedCellIsCutOrStaysAsItIs) {
  const DataSet curved = MakeQuadraticTetrahedron();
  EXPECT_NEAR(SizeOf(Filtered("clip", {{"origin", "0.25,0,0"}}, curved)), Pow(0.75, 3.0) / 6, 1e-15);
  EXPECT_EQ(Filtered("clip", {{"origin", "-1,0,0"}}, curved).GetCellSet().GetCellShape(0), 24);
}

TEST(Clip, CollapsedCornersAndSurplusPointsChangeNothing) {
  const std::vector<Vec3f_64> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1},
                                      {1, 0, 1}, {0, 1, 1}, {9, 9, 9}};
  const plugin::Settings plane{{"origin", "0,0,0.5"}, {"normal", "-1,-1,-1"}};
  for (const CellOf& cell :
       {CellOf{CELL_SHAPE_HEXAHEDRON, {0, 1, 2, 2, 3, 4, 5, 5}}, {CELL_SHAPE_WEDGE, {0, 1, 2, 3, 4, 5, 6}}}) {
    const DataSet mesh = MakeMesh(corners, {cell});
    EXPECT_NEAR(SizeOf(Filtered("clip", plane, mesh)), 0.125 / 6, 1e-15);
    EXPECT_NEAR(SizeOf(Inverse(plane, mesh)), 0.5 - 0.125 / 6, 1e-15);
    EXPECT_THAT(SizesOf(Inverse(plane, mesh)), Each(testing::Gt(1e-9)));
  }
}

TEST(Clip, GhostsAndNansAreLeftOutAndFieldsKeepTheirTypes) {
  constexpr Int64 large = (Int64{1} << 60) + 1;
  DataSet cube = WithField(MakeCube("uniform", Id3(3)), "f", [](auto point) {
    return point == Vec3f_64(1) ? std::numeric_limits<Float64>::quiet_NaN() : point[0] + point[1] + point[2];
  });
  cube.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 1, 0, 0, 0, 0, 0, 0});
  cube.AddPointField("count", std::vector<Int64>(27, large));
  cube.AddPointField("NodeId", cont::ArrayHandleCounting<Id>(large, 1000, 27));
  cube.AddPointField("name", cont::UnknownArrayHandle(std::vector<std::string>(27, "a")));
  const plugin::Settings level{{"field", "f"}, {"value", "0.25"}};
  const DataSet kept = Filtered("clip", level, cube);
  EXPECT_NEAR(SizeOf(kept) + SizeOf(Inverse(level, cube)), 6, 1e-12);
  EXPECT_THAT(ValuesOf(kept.GetField("count").GetData().GetComponents<Int64>()), Each(large));
  for (const Id id : ValuesOf(kept.GetField("NodeId").GetData().GetComponents<Id>()))
    EXPECT_EQ((id - large) % 1000, 0);
  EXPECT_EQ(kept.GetField("name").GetData().GetStrings().back(), "a");
}

}  // namespace vizlet::test::clip
