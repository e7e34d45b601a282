// How `contour` chooses its field and its levels.
#include "support/Cubes.h"
#include "support/Sampling.h"

namespace vizlet::test::levels {

const auto AlongX = [](const Vec3f_64& at) { return at[0]; };

std::string FindLevels(const plugin::Settings& settings, const cont::DataSet& mesh) {
  return RunBuiltIn("contour", settings, mesh).Report.Values.at("values");
}

TEST(ContourLevels, ACountCutsTheRangeIntoEqualParts) {
  const cont::DataSet mesh = WithValues(MakeCube("uniform", Id3(4)), "x", AlongX);
  EXPECT_EQ(FindLevels({{"count", "3"}}, mesh), "-0.5,0,0.5");
  EXPECT_THAT(
      NumbersOf(Filtered("integrate", {}, Filtered("contour", {{"count", "3"}}, mesh)).GetField("size")),
      testing::ElementsAre(testing::DoubleNear(12, 1e-12)));
}

TEST(ContourLevels, AVectorGoesByItsMagnitudeButAScalarIsTheDefault) {
  const cont::DataSet mesh = WithValues(MakeCube("uniform", Id3(4)), "U",
                                        [](const Vec3f_64& at) { return Vec3f_64(-3, 4, 0) * (at[0] + 1); });
  EXPECT_EQ(FindLevels({}, mesh), "5");
  const Bounds plane = Filtered("contour", {{"values", "7.5"}}, mesh).GetCoordinateSystem().GetBounds();
  EXPECT_NEAR(plane.X.Min, 0.5, 1e-12);
  EXPECT_NEAR(plane.X.Max, 0.5, 1e-12);
  EXPECT_EQ(RunBuiltIn("contour", {}, WithValues(mesh, "p", AlongX)).Report.Values.at("field"), "p");
}

TEST(ContourLevels, TheQCriterionStartsJustAboveZero) {
  const auto mostlyStrain = [](const Vec3f_64& at) { return 100 * at[0] - 50; };
  EXPECT_EQ(FindLevels({}, WithValues(MakeCube("uniform", Id3(3)), "q-criterion", mostlyStrain)), "1");
}

}  // namespace vizlet::test::levels
