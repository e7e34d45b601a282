#include "support/Cubes.h"
#include "support/Sampling.h"

namespace vizlet::test::force {

using cont::DataSet;

constexpr UInt8 QuadraticQuad = 23;

auto IsNear(const Vec3f_64& wanted) {
  return testing::Pointwise(testing::DoubleNear(1e-11), {wanted[0], wanted[1], wanted[2]});
}

std::vector<Float64> Find(const std::string& column, const plugin::Settings& settings, const DataSet& wall) {
  return NumbersOf(Filtered("force", settings, wall).GetField(column));
}

Float64 Slope(const Vec3f_64& at) { return 5 + Dot(at, Vec3f_64(1, 2, 3)); }

// By Gauss's theorem, the force is the volume times minus the gradient, and acts at the centroid.
TEST(Force, OfALinearPressureIsTheBuoyancyOfTheBody) {
  for (const std::string& kind : CubeKinds) {
    SCOPED_TRACE(kind);
    const DataSet skin = WithValues(Filtered("surface", {}, MakeCube(kind, Id3(3))), "p", Slope);
    const Vec3f_64 lift(-8, -16, -24);
    EXPECT_THAT(Find("force", {{"pressure", "p"}}, skin), IsNear(lift));
    EXPECT_THAT(Find("moment", {{"pressure", "p"}, {"center", "1,0,4"}}, skin),
                IsNear(Cross(Vec3f_64(-1, 0, -4), lift)));
    EXPECT_THAT(Find("force", {{"pressure", "p"}, {"flip", "true"}, {"scale", "2"}}, skin),
                IsNear(lift * -2));
  }
}

TEST(Force, HasTheExactMomentOnOneFaceOfAnyShape) {
  const std::vector<Vec3f_64> points{{0, 0, 0},   {1, 0, 0},   {1, 1, 0},   {0, 1, 0},
                                     {0.5, 0, 0}, {1, 0.5, 0}, {0.5, 1, 0}, {0, 0.5, 0}};
  for (const std::vector<CellOf>& cells :
       std::vector<std::vector<CellOf>>{{{CELL_SHAPE_QUAD, {0, 1, 2, 3}}},
                                        {{CELL_SHAPE_TRIANGLE_STRIP, {0, 1, 3, 2}}},
                                        {{CELL_SHAPE_POLYGON, {0, 4, 1, 2, 3}}},
                                        {{QuadraticQuad, {0, 1, 2, 3, 4, 5, 6, 7}}}}) {
    const DataSet plate = WithValues(MakeMesh(points, cells), "p", [](const Vec3f_64& at) { return at[0]; });
    EXPECT_THAT(Find("force", {}, plate), IsNear({0, 0, -0.5}));
    EXPECT_THAT(Find("moment", {}, plate), IsNear({-0.25, 1.0 / 3, 0}));
  }
}

TEST(Force, AddsShearAndTakesCellValuesAsTheyAre) {
  DataSet corner = MakeMesh({{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 1, 0}, {0, 0, 1}, {0, 1, 1}},
                            {{CELL_SHAPE_QUAD, {0, 1, 2, 3}}, {CELL_SHAPE_QUAD, {0, 3, 5, 4}}});
  corner.AddCellField("p", std::vector<Float64>{11, 13});
  corner.AddCellField("tau", std::vector<Vec3f_64>{{0, 1, 0}, {0, 5, 0}});
  const plugin::Settings settings{{"shear", "tau"}, {"reference", "10"}};
  EXPECT_THAT(Find("pressure-force", settings, corner), IsNear({-3, 0, -2}));
  EXPECT_THAT(Find("shear-force", settings, corner), IsNear({0, 7, 0}));
  EXPECT_THAT(Find("force", settings, corner), IsNear({-3, 7, -2}));
  EXPECT_THAT(Find("size", settings, corner), testing::ElementsAre(testing::DoubleEq(3)));
}

TEST(Force, OnAnOutlineIsForEachUnitOfDepth) {
  const DataSet loop =
      MakeMesh({{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 1, 0}}, {{CELL_SHAPE_POLY_LINE, {0, 1, 2, 3, 0}}});
  EXPECT_THAT(Find("force", {}, WithValues(loop, "p", Slope)), IsNear({-2, -4, 0}));
}

TEST(Force, RefusesSolids) {
  EXPECT_THAT(
      [] {
        Filtered("force", {{"pressure", "p"}}, WithValues(MakeCube("uniform", Id3(2)), "p", Slope));
      },
      testing::ThrowsMessage<cont::Error>(testing::HasSubstr("put surface before it")));
}

}  // namespace vizlet::test::force
