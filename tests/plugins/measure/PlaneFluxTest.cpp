#include <gtest/gtest.h>

#include "support/BuiltInFilters.h"
#include "support/Meshes.h"

namespace vizlet::test::plane_flux {

using cont::DataSet;

/// A polyline through the points, with the field "flow".
DataSet MakePath(const std::vector<Vec3f_64>& points, const auto& flow) {
  CellOf line{CELL_SHAPE_POLY_LINE, {}};
  std::vector<decltype(flow(points[0]))> values;
  for (const Vec3f_64& point : points) {
    line.Points.push_back(std::ssize(line.Points));
    values.push_back(flow(point));
  }
  DataSet path = MakeMesh(points, {line});
  path.AddPointField("flow", values);
  return path;
}

Float64 FluxOf(const cont::DataTree& lines) {
  return NumbersOf(Filtered("integrate", {{"flux", "flow"}}, lines).GetField("flux")).at(0);
}

TEST(PlaneFlux, LeavesAnAnticlockwiseLoopInAnyPlane) {
  const Vec3f_64 corner(1e6, -2e6, 3e6);
  for (const auto& [right, up] : {std::pair<Vec3f_64, Vec3f_64>{{1, 0, 0}, {0, 1, 0}},
                                  {{0, 0, 1}, {1, 0, 0}},
                                  {{0, 1, 0}, {0, 0, 1}},
                                  {{0.8, 0, 0.6}, {0, 1, 0}}}) {
    const DataSet loop = MakePath({corner, corner + right, corner + right + up, corner + up, corner},
                                  [&](const Vec3f_64& at) { return at - corner; });
    EXPECT_NEAR(FluxOf(loop), 2, 1e-8);
  }
}

TEST(PlaneFlux, TakesAStraightLinesPlaneFromTheFlow) {
  const std::vector<Vec3f_64> line{{0, 0, 0}, {2, 0, 0}};
  EXPECT_NEAR(FluxOf(MakePath(line, [](auto) { return Vec3f_64(7, -3, 0); })), 6, 1e-12);
  EXPECT_NEAR(FluxOf(MakePath(line, [](auto) { return Vec3f_64(7, 0, 3); })), 6, 1e-12);
  EXPECT_NEAR(FluxOf(MakePath(line, [](auto) { return Vec2f_64(7, -3); })), 6, 1e-12);
  EXPECT_THROW(FluxOf(MakePath(line, [](auto) { return Vec3f_64(7, 3, 3); })), cont::ErrorFilterExecution);
}

TEST(PlaneFlux, FollowsTheLinesNormals) {
  DataSet line = MakePath({{0, 0, 0}, {2, 0, 0}}, [](auto) { return Vec3f_64(7, 5, 10); });
  line.AddCellField("line-normals", std::vector{Vec3f_64(0, -0.6, -0.8)});
  EXPECT_NEAR(FluxOf(line), -22, 1e-12);
}

/// A parallelogram of two triangles that are wound differently, with the field "flow" of divergence 2.
DataSet MakeSheet(const Vec3f_64& right, const Vec3f_64& up) {
  const std::vector<Vec3f_64> points{Vec3f_64(0), right + up, up, right};
  DataSet sheet = MakeMesh(points, {{CELL_SHAPE_TRIANGLE, {0, 3, 1}}, {CELL_SHAPE_TRIANGLE, {0, 2, 1}}});
  sheet.AddPointField("flow", points);
  return sheet;
}

TEST(PlaneFlux, ThroughTheBoundaryEdgesOfAFlatMeshIsTheOutflow) {
  for (const Vec3f_64& right :
       {Vec3f_64(1, 0, 0), Vec3f_64(0, 0, 1), Vec3f_64(0.6, 0, 0.8), Vec3f_64(1, 0, 1), Vec3f_64(1, 0, -1)})
    EXPECT_NEAR(FluxOf(Filtered("feature-edges", {}, MakeSheet(right, {0, 1, 0}))), 2 * Magnitude(right),
                1e-12);
}

TEST(PlaneFlux, IgnoresTheNormalsOfTheSurfaceThatTheLinesCameFrom) {
  DataSet sheet = MakeSheet({1, 0, 0}, {0, 1, 0});
  sheet.AddPointField("x", std::vector{0.0, 1.0, 0.0, 1.0});
  cont::Field normals =
      cont::make_FieldCell("Normals", cont::make_ArrayHandle({Vec3f_64(0, 0, 1), Vec3f_64(0, 0, 1)}));
  normals.SetRole(cont::FieldRole::Normals);
  sheet.AddField(normals);
  EXPECT_NEAR(FluxOf(Filtered("contour", {{"field", "x"}, {"values", "0.25"}}, sheet)), -0.25, 1e-12);
}

TEST(PlaneFlux, RefusesLinesThatLieInNoPlane) {
  const DataSet path =
      MakePath({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {1, 1, 1}}, [](auto) { return Vec3f_64(1); });
  EXPECT_THROW(FluxOf(path), cont::ErrorFilterExecution);
}

}  // namespace vizlet::test::plane_flux
