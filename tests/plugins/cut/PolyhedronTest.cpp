#include <numbers>

#include "Measures.h"

namespace vizlet::test::large_polyhedron {

using cont::DataSet;

Float64 Total(const plugin::Settings& plane, const DataSet& mesh, const char* invert) {
  plugin::Settings settings = plane;
  settings["invert"] = invert;
  return SizeOf(Filtered("clip", settings, mesh));
}

TEST(LargePolyhedron, AStarOfManyPointsIsCutAcross) {
  constexpr int count = 2000;
  std::vector<Vec2f_64> star;
  for (int i = 0; i < count; ++i) {
    const Float64 angle = 2 * std::numbers::pi * i / count;
    star.push_back(Vec2f_64(Cos(angle), Sin(angle)) * (1.0 + i % 2));
  }
  const Float64 area = count * Sin(2 * std::numbers::pi / count);
  const plugin::Settings plane{{"origin", "0,0,0.25"}, {"normal", "0,0,1"}};
  EXPECT_NEAR(SizeOf(Filtered("slice", plane, MakePrism(star))), area, 1e-9);
  EXPECT_NEAR(Total(plane, MakePrism(star), "false"), 0.75 * area, 1e-9);
}

TEST(LargePolyhedron, TheTeethOfACombAreCutOffSingly) {
  constexpr int teeth = 500;
  std::vector<Vec2f_64> comb{{0, 0}, {2 * teeth, 0}};
  for (int tooth = teeth; tooth > 0; --tooth) {
    const Float64 x = 2 * tooth;
    comb.insert(comb.end(), {{x, 1}, {x - 1, 1}, {x - 1, 2}, {x - 2, 2}});
  }
  const plugin::Settings plane{{"origin", "0,1.5,0"}, {"normal", "0,1,0"}};
  EXPECT_THAT(SizesOf(Filtered("clip", plane, MakePrism(comb))),
              testing::ElementsAreArray(std::vector(teeth, 0.5)));
  EXPECT_NEAR(Total(plane, MakePrism(comb), "true"), 2.5 * teeth, 1e-9);
  EXPECT_NEAR(SizeOf(Filtered("slice", plane, MakePrism(comb))), teeth, 1e-9);
}

TEST(LargePolyhedron, ATubeOfManySidesKeepsItsHole) {
  constexpr Id sides = 100;
  std::vector<Vec3f_64> points;
  std::vector<Ids> faces;
  for (Id i = 0; i < sides; ++i) {
    const Float64 angle = 2 * std::numbers::pi * static_cast<Float64>(i) / sides;
    for (const auto& [radius, z] : {std::pair(1.0, 0.0), {2, 0}, {2, 1}, {1, 1}})
      points.emplace_back(radius * Cos(angle), radius * Sin(angle), z);
    const Id next = (i + 1) % sides;
    for (Id k = 0; k < 4; ++k)
      faces.push_back({4 * i + k, 4 * next + k, 4 * next + (k + 1) % 4, 4 * i + (k + 1) % 4});
  }
  const DataSet tube =
      MakeMesh(points, {{CELL_SHAPE_POLYHEDRON, ValuesOf(cont::ArrayHandleIndex(4 * sides)), faces}});
  const Float64 area = 1.5 * sides * Sin(2 * std::numbers::pi / sides);
  const plugin::Settings plane{{"origin", "0,0,0.25"}, {"normal", "0,0,1"}};
  EXPECT_NEAR(SizeOf(Filtered("slice", plane, tube)), area, 1e-9);
  EXPECT_NEAR(Total(plane, tube, "true"), 0.25 * area, 1e-9);
}

}  // namespace vizlet::test::large_polyhedron
