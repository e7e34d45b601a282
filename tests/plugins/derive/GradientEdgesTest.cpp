// Gradients at poles, walls and seams, and in curved cells.
#include <numeric>

#include "plugins/derive/Checks.h"
#include "support/Rearranged.h"
#include "support/Sampling.h"

namespace vizlet::test::derived::edges {

using Formula = std::function<Float64(const Vec3f_64&)>;

Float64 Linear(const Vec3f_64& p) { return 5 + p[0] + 2 * p[1] + 3 * p[2]; }
Float64 Wavy(const Vec3f_64& p) { return Sin(2 * p[0] + p[1]) + p[2] * p[2]; }

DataSet Bent(const DataSet& mesh, const std::function<Vec3f_64(const Vec3f_64&)>& move) {
  std::vector<Vec3f_64> places = PlacesOf(mesh);
  std::ranges::transform(places, places.begin(), move);
  return {mesh.GetCellSet(), cont::make_CoordinateSystem("points", places)};
}

DataSet OnCells(DataSet mesh, const Formula& formula) {
  Numbers values;
  for (const Vec3f_64& centroid : PlacesOf(Filtered("cell-centers", {}, mesh)))
    values.push_back(formula(centroid));
  mesh.AddCellField("f", values);
  return mesh;
}

Numbers GradientOf(const DataSet& mesh) { return Derived("gradient", {{"field", "f"}}, mesh, "gradient"); }

void ExpectGradient(const DataSet& mesh, const Numbers& slope, Float64 tolerance = 1e-9) {
  EXPECT_THAT(GradientOf(mesh), IsEverywhere(slope, mesh.GetNumberOfPoints(), tolerance));
}

/// Expects at each point of `part` the gradient that `whole` has there.
void ExpectPartOf(const DataSet& part, const DataSet& whole) {
  const std::vector<Vec3f_64> places = PlacesOf(whole);
  const Numbers all = NumbersOf(whole.GetField("gradient"));
  Numbers wanted;
  for (const Vec3f_64& place : PlacesOf(part))
    std::copy_n(all.begin() + 3 * (std::ranges::find(places, place) - places.begin()), 3,
                std::back_inserter(wanted));
  EXPECT_THAT(NumbersOf(part.GetField("gradient")), IsNear(wanted));
}

TEST(Gradient, IsExactAtPolesThatRoundingHasLeftOpen) {
  for (const char* kind : {"uniform", "hexahedra", "wedges", "tetrahedra", "polyhedra"}) {
    for (const Float64 pi : {Pi(), Float64{Pi<Float32>()}}) {
      SCOPED_TRACE(kind);
      DataSet ball = WithField(Bent(MakeCube(kind, {3, 5, 7}),
                                    [pi](const Vec3f_64& p) {
                                      const Float64 polar = pi * (p[1] + 1) / 2;
                                      return Vec3f_64(Sin(polar) * Cos(pi * p[2]),
                                                      Sin(polar) * Sin(pi * p[2]), Cos(polar)) *
                                             (p[0] + 1);
                                    }),
                               "f", Linear);
      ball.AddPointField("f", ball.GetField("f").GetData().ConvertTo(cont::ScalarType::Float32));
      ExpectGradient(ball, {1, 2, 3}, 1e-4);
    }
  }
}

TEST(Gradient, OfALinearCellFieldIsExactAtWallsAndCorners) {
  for (const std::string& kind : CubeKinds) {
    SCOPED_TRACE(kind);
    const DataSet cube = MakeCube(kind, {6, 4, 3});
    ExpectGradient(OnCells(cube, Linear), {1, 2, 3});
    const DataSet skewed = Bent(cube, [](const Vec3f_64& p) {
      return Vec3f_64(Exp(p[0]) + 0.3 * p[1], p[1] + 0.1 * p[0] * p[2], 1e-3 * p[2]) + Vec3f_64(100);
    });
    ExpectGradient(OnCells(skewed, Linear), {1, 2, 3}, 1e-6);
  }
}

TEST(Gradient, OfACellFieldLiesAlongAMeshThatIsFlatOrOneCellThick) {
  for (const char* kind : {"uniform", "rectilinear", "hexahedra", "wedges", "polyhedra"}) {
    SCOPED_TRACE(kind);
    ExpectGradient(OnCells(MakeCube(kind, {5, 4, 2}), Linear), {1, 2, 0});
  }
  ExpectGradient(OnCells(MakeCube("hexahedra", {5, 2, 2}), Linear), {1, 0, 0});
  const Id3 size(4, 1, 5);
  const DataSet flat(cont::UnknownCellSet(cont::GridExtent{size}),
                     {"points", UniformGrid{size, {0, 0, 0}, {1, 1, 2}}});
  for (const DataSet& mesh : {flat, ShareOf(flat, 0, 1), Filtered("triangulate", {}, flat)})
    ExpectGradient(OnCells(mesh, Linear), {1, 0, 3});
}

TEST(Gradient, OfACellFieldIgnoresBoundaryFaces) {
  const DataSet cube = MakeCube("hexahedra", {3, 3, 3});
  std::vector<CellOf> cells{{CELL_SHAPE_QUAD, {0, 1, 4, 3}}};
  for (Id cell = 0; cell < 8; ++cell) cells.push_back({CELL_SHAPE_HEXAHEDRON, PointsOfCell(cube, cell)});
  const auto zeroOnFaces = [](const Vec3f_64& p) { return p[2] < -0.9 ? 0 : Linear(p); };
  ExpectGradient(OnCells(MakeMesh(PlacesOf(cube), cells), zeroOnFaces), {1, 2, 3});
}

TEST(Gradient, IsTheSameInBlocksThatTouch) {
  const DataSet cube = MakeCube("hexahedra", {4, 4, 4});
  for (const DataSet& mesh : {OnCells(cube, Wavy), WithField(cube, "f", Wavy)}) {
    for (const DataSet& part : RunBuiltIn("gradient", {}, InBlocks(mesh, 3)).Output.GetLeaves())
      ExpectPartOf(part, Filtered("gradient", {}, mesh));
  }
}

TEST(Gradient, KeepsEachBlocksOwnWhereTheFieldJumps) {
  const DataSet cube = MakeCube("hexahedra", {3, 3, 3});
  cont::DataTree blocks;
  blocks.Blocks = {WithField(ShareOf(cube, 0, 2), "f", Linear),
                   WithField(ShareOf(cube, 1, 2), "f", [](const Vec3f_64& p) { return p[2]; })};
  EXPECT_THAT(NumbersOf(RunBuiltIn("gradient", {}, blocks).Output.GetLeaves()[1].GetField("gradient")),
              IsEverywhere({0, 0, 1}, 18));
}

TEST(Gradient, OfACellFieldIsTheSameWhereEachCellHasItsOwnPoints) {
  const DataSet mesh = OnCells(MakeCube("wedges", {4, 3, 3}), Wavy);
  ExpectPartOf(Filtered("gradient", {}, WithOwnPointsInEachCell(mesh)), Filtered("gradient", {}, mesh));
}

TEST(Gradient, OfAParabolaIsExactInQuadraticCells) {
  const auto withMiddles = [](std::vector<Vec3f_64> places, UInt8 shape, const std::vector<Id2>& edges) {
    for (const Id2& edge : edges) places.push_back((places[edge[0]] + places[edge[1]]) / 2);
    Ids ids(places.size());
    std::iota(ids.begin(), ids.end(), 0);
    return MakeMesh(places, {{shape, ids}});
  };
  const DataSet tetrahedron = withMiddles({{0, 0, 0}, {2, 0, 0}, {1, 2, 0}, {0, 1, 3}}, 24,
                                          {{0, 1}, {1, 2}, {2, 0}, {0, 3}, {1, 3}, {2, 3}});
  const DataSet brick = withMiddles(
      UnitCubeCorners(), 25,
      {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {4, 5}, {5, 6}, {6, 7}, {7, 4}, {0, 4}, {1, 5}, {2, 6}, {3, 7}});
  for (const DataSet& cell : {tetrahedron, brick}) {
    Numbers wanted;
    for (const Vec3f_64& p : PlacesOf(cell)) wanted.insert(wanted.end(), {2 * p[0], p[2], p[1]});
    EXPECT_THAT(GradientOf(WithField(cell, "f", [](const Vec3f_64& p) { return p[0] * p[0] + p[1] * p[2]; })),
                IsNear(wanted));
  }
}

TEST(Gradient, IsExactAtTheTipOfAQuarterPointCell) {
  const DataSet cell =
      MakeMesh({{0, 0, 0}, {1.1, 0, 0}, {0, 0.7, 0}, {0.275, 0, 0}, {0.55, 0.35, 0}, {0, 0.175, 0}},
               {{22, {0, 1, 2, 3, 4, 5}}});
  ExpectGradient(WithField(cell, "f", Linear), {1, 2, 0});
}

TEST(Gradient, PutsTwoComponentsInThePlaneOfTheMesh) {
  const DataSet flat =
      WithTuples(MakeMesh({{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, {{CELL_SHAPE_TRIANGLE, {0, 1, 2}}}), "U",
                 [](const Vec3f_64& p) {
                   return Numbers{p[0] + 3 * p[2], p[2]};
                 });
  const DataSet result = Filtered("gradient", {{"vorticity", "true"}, {"divergence", "true"}}, flat);
  EXPECT_THAT(NumbersOf(result.GetField("divergence")), IsEverywhere({2}, 3));
  EXPECT_THAT(NumbersOf(result.GetField("vorticity")), IsEverywhere({0, 3, 0}, 3));
  EXPECT_THAT(result.GetField("gradient").GetComponentNames(),
              ElementsAre("xx", "xy", "xz", "zx", "zy", "zz"));
}

TEST(Gradient, GivesPrincipalValuesNoDivergence) {
  const DataSet cube = WithTuples(MakeCube("uniform", Id3(2)), "principal_stress", [](const Vec3f_64& p) {
    return Numbers{p[0], p[1], p[2]};
  });
  EXPECT_THAT(
      [&] {
        Filtered("gradient", {{"field", "principal_stress"}, {"divergence", "true"}}, cube);
      },
      Refuses<cont::ErrorUsage>("is no vector"));
}

}  // namespace vizlet::test::derived::edges
