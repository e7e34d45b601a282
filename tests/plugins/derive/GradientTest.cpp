#include "plugins/derive/Checks.h"

namespace vizlet::test::derived {

Float64 Ramp(const Vec3f_64& p) { return 5 + p[0] + 2 * p[1] + 3 * p[2]; }

void ExpectSlope(const DataSet& mesh, const Numbers& slope, Float64 tolerance = 1e-9) {
  EXPECT_THAT(Derived("gradient", {{"field", "f"}}, WithField(mesh, "f", Ramp), "gradient"),
              IsEverywhere(slope, mesh.GetNumberOfPoints(), tolerance));
}

DataSet WithExplicitPoints(const DataSet& grid, const std::function<Vec3f_64(const Vec3f_64&)>& move) {
  const auto points = cont::Snapshot(grid.GetCoordinateSystem().GetPoints());
  for (Vec3f_64& point : points.WriteSpan()) point = move(point);
  return {grid.GetCellSet(), {"points", points}};
}

TEST(Gradient, IsExactForLinearFieldsOfAnyWidthOnEveryKindOfMesh) {
  for (const std::string& kind : CubeKinds) {
    SCOPED_TRACE(kind);
    const DataSet cube = MakeCube(kind, {5, 4, 3});
    ExpectSlope(cube, {1, 2, 3});
    const DataSet wide = WithTuples(cube, "f", [](const Vec3f_64& p) {
      return Numbers{Ramp(p), p[2], -p[0], 7 * p[1]};
    });
    EXPECT_THAT(Derived("gradient", {}, wide, "gradient"),
                IsEverywhere({1, 2, 3, 0, 0, 1, -1, 0, 0, 0, 7, 0}, cube.GetNumberOfPoints()));
  }
}

TEST(Gradient, LiesInAGridOfFewerDimensions) {
  for (const Id3& size : {Id3(4, 3, 1), Id3(3, 1, 4), Id3(1, 2, 3), Id3(1, 5, 1), Id3(4500, 1, 1)}) {
    for (const bool isRotated : {false, true}) {
      UniformGrid grid{size, {1, 2, 3}, {0.5, -2, 0.25}};
      if (isRotated) grid.Direction = {{0.6, -0.8, 0}, {0.8, 0.6, 0}, {0, 0, 1}};
      Vec3f_64 slope(0);
      for (IdComponent axis = 0; axis < 3; ++axis) {
        const Vec3f_64 along(grid.Direction[0][axis], grid.Direction[1][axis], grid.Direction[2][axis]);
        if (size[axis] > 1) slope += Project(Vec3f_64(1, 2, 3), along);
      }
      const DataSet mesh(cont::UnknownCellSet(cont::GridExtent{size}), {"points", grid});
      ExpectSlope(mesh, {slope[0], slope[1], slope[2]});
      ExpectSlope(WithExplicitPoints(mesh, std::identity()), {slope[0], slope[1], slope[2]});
    }
  }
}

TEST(Gradient, IsOfSecondOrderInsideAGrid) {
  const DataSet grid = WithField(MakeCube("uniform", {5, 5, 5}), "f",
                                 [](const Vec3f_64& p) { return p[0] * p[0] + p[1] * p[2]; });
  const Numbers found = Derived("gradient", {}, grid, "gradient");
  const auto first = found.begin() + 3 * exec::FlatIndex({3, 1, 3}, Id3(5));
  EXPECT_THAT(Numbers(first, first + 3), IsNear({1, 0.5, -0.5}));
}

TEST(Gradient, LiesInFacesAndAlongLines) {
  const std::vector<Vec3f_64> flat{{0, 0, 1}, {2, 0, 1}, {0, 2, 1}, {2, 2, 1}, {1, 1.5, 1}};
  const auto leading = [&](Id count) { return std::vector(flat.begin(), flat.begin() + count); };
  ExpectSlope(MakeMesh(leading(3), {{CELL_SHAPE_TRIANGLE, {0, 2, 1}}}), {1, 2, 0});
  ExpectSlope(MakeMesh(leading(3), {{CELL_SHAPE_QUAD, {0, 1, 2, 2}}}), {1, 2, 0});
  ExpectSlope(MakeMesh(leading(4), {{CELL_SHAPE_PIXEL, {0, 1, 2, 3}}}), {1, 2, 0});
  ExpectSlope(MakeMesh(flat, {{CELL_SHAPE_TRIANGLE_STRIP, {0, 1, 2, 3, 4}}}), {1, 2, 0});
  ExpectSlope(MakeMesh(flat, {{CELL_SHAPE_POLYGON, {0, 1, 3, 4, 2}}}), {1, 2, 0});
  ExpectSlope(MakeMesh({{0, 0, 0}, {1, 1, 0}, {3, 3, 0}}, {{CELL_SHAPE_POLY_LINE, {0, 1, 1, 2}}}),
              {1.5, 1.5, 0});
}

TEST(Gradient, IsExactInCurvedCollapsedAndOverfullCells) {
  ExpectSlope(MakeQuadraticTetrahedron(), {1, 2, 3});
  ExpectSlope(MakeMesh({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {0, 1, 1}},
                       {{CELL_SHAPE_HEXAHEDRON, {0, 1, 2, 2, 3, 4, 5, 5}}}),
              {1, 2, 3});
  std::vector<Vec3f_64> points = UnitCubeCorners();
  points.emplace_back(0.5, 0, 0);
  ExpectSlope(MakeMesh(points, {{CELL_SHAPE_HEXAHEDRON, {0, 1, 2, 3, 4, 5, 6, 7, 8}}}), {1, 2, 3});
  ExpectSlope(WithExplicitPoints(MakeCube("uniform", {3, 5, 3}),
                                 [](const Vec3f_64& p) {
                                   return Vec3f_64((p[0] + 1) * Cos(p[1]), (p[0] + 1) * Sin(p[1]), p[2]);
                                 }),
              {1, 2, 3});
}

TEST(Gradient, IgnoresFlatSolidsAndTheFacesAndLinesOnASolid) {
  ExpectSlope(MakeMesh(UnitCubeCorners(), {{CELL_SHAPE_QUAD, {0, 1, 2, 3}},
                                           {CELL_SHAPE_TETRA, {0, 1, 2, 3}},
                                           {CELL_SHAPE_HEXAHEDRON, {0, 1, 2, 3, 4, 5, 6, 7}},
                                           {CELL_SHAPE_LINE, {0, 4}}}),
              {1, 2, 3});
}

TEST(Gradient, KeepsItsDigitsFarFromTheOrigin) {
  ExpectSlope(
      WithExplicitPoints(MakeCube("mixed", {3, 3, 3}), [](const Vec3f_64& p) { return p + Vec3f_64(1e9); }),
      {1, 2, 3}, 1e-12);
}

TEST(Gradient, DoesNotReadBlankedPoints) {
  DataSet grid = WithField(MakeCube("uniform", {3, 3, 3}), "f",
                           [](const Vec3f_64& p) { return p == Vec3f_64(-1) ? Nan64() : Ramp(p); });
  std::vector<UInt8> flags(27);
  flags[0] = cont::HiddenPointBit;
  grid.AddPointField(cont::GhostFieldName, flags);
  const Numbers found = Derived("gradient", {}, grid, "gradient");
  EXPECT_THAT(Numbers(found.begin() + 3, found.end()), IsEverywhere({1, 2, 3}, 26));
}

TEST(Gradient, GivesTheInvariantsOfARotationWithAStretch) {
  const plugin::Settings all{{"vorticity", "true"}, {"divergence", "true"}, {"q-criterion", "true"}};
  const DataSet cube = MakeCube("wedges", {3, 3, 3});
  const DataSet solid = Filtered("gradient", all, WithTuples(cube, "U", [](const Vec3f_64& p) {
                                   const Vec3f_64 u = Cross(Vec3f_64(1, 2, 3), p) + p * 2;
                                   return Numbers{u[0], u[1], u[2]};
                                 }));
  EXPECT_THAT(NumbersOf(solid.GetField("vorticity")), IsEverywhere({2, 4, 6}, 27));
  EXPECT_THAT(NumbersOf(solid.GetField("divergence")), IsEverywhere({6}, 27));
  EXPECT_THAT(NumbersOf(solid.GetField("q-criterion")), IsEverywhere({14 - 6}, 27));
  const DataSet plane = WithTuples(cube, "U", [](const Vec3f_64& p) { return Numbers{-p[1], p[0]}; });
  EXPECT_THAT(Derived("gradient", all, plane, "vorticity"), IsEverywhere({0, 0, 2}, 27));
  EXPECT_THAT([&] { Filtered("gradient", all, WithField(cube, "f", Ramp)); },
              Refuses<cont::ErrorUsage>("vorticity needs a vector", "\"f\" has 1"));
}

TEST(Gradient, TakesTheVectorBeforeAnActiveScalarWhenAQuantityNeedsOne) {
  DataSet cube = WithTuples(WithField(MakeCube("uniform", Id3(3)), "f", Ramp), "U", [](const Vec3f_64& p) {
    return Numbers{p[0], p[1], p[2]};
  });
  Field scalar = cube.GetField("f");
  scalar.SetRole(cont::FieldRole::Scalars);
  cube.AddField(scalar);
  EXPECT_EQ(RunBuiltIn("gradient", {}, cube).Report.Values.at("field"), "f");
  EXPECT_THAT(Derived("gradient", {{"divergence", "true"}}, cube, "divergence"), IsEverywhere({3}, 27));
}

TEST(Gradient, IsInSinglePrecisionOnlyForASinglePrecisionField) {
  for (const char* kind : {"uniform", "curvilinear", "tetrahedra"}) {
    for (const cont::ScalarType type : {cont::ScalarType::Float32, cont::ScalarType::Int16}) {
      DataSet cube = WithField(MakeCube(kind, {2, 2, 2}), "f", Ramp);
      cube.AddPointField("f", cube.GetField("f").GetData().ConvertTo(type));
      const Field found = Filtered("gradient", {}, cube).GetField("gradient");
      EXPECT_EQ(found.GetComponentType(), cont::IsFloatingPoint(type) ? type : cont::ScalarType::Float64);
      EXPECT_THAT(NumbersOf(found), IsEverywhere({1, 2, 3}, 8, 1e-6));
    }
  }
}

TEST(Gradient, HasTheSameBitsAtAnyThreadCount) {
  const DataSet cube = WithField(MakeCube("mixed", {6, 6, 6}), "f",
                                 [](const Vec3f_64& p) { return Sin(3 * p[0] * p[1] + p[2]); });
  const Numbers first = Derived("gradient", {}, cube, "gradient");
  for (const int threads : {1, 7, 0}) {
    cont::SetThreadCount(threads);
    EXPECT_EQ(Derived("gradient", {}, cube, "gradient"), first);
  }
}

}  // namespace vizlet::test::derived
