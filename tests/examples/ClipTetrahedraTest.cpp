#include "examples/MeshExamples.h"

namespace vizlet::test {
namespace {

cont::DataSet MakeSlopedTetrahedra() {
  return WithField(WithSampleFields(MakeCube("tetrahedra", Id3(5)), 0), "slope",
                   [](const Vec3f_64& at) { return at[0] + at[1] + at[2]; });
}

/// Each cell's volume over that of the tetrahedron that it came from, half of which are inside out.
std::vector<Float64> SharesOfSources(const cont::DataSet& clipped) {
  const std::vector<Float64> old = SizesOf(MakeSlopedTetrahedra());
  std::vector<Float64> shares = SizesOf(clipped);
  for (std::size_t cell = 0; const Float64 id : NumbersOf(clipped.GetCellField("CellId")))
    shares[cell++] /= old[static_cast<std::size_t>(id - 100) / 2];
  return shares;
}

TEST(ClipTetrahedra, LeavesAClosedCornerOfCellsThatAreWoundAsBefore) {
  // The plane passes between the points at the first value, and through them at the second.
  for (const Float64 value : {1.2, 1.5}) {
    const cont::DataSet corner =
        RunExample("clip-tetrahedra", {{"field", "slope"}, {"value", FormatNumber(value)}},
                   MakeSlopedTetrahedra())
            .Leaf.value();
    const Float64 side = 3 - value;
    EXPECT_NEAR(SizeOf(corner), side * side * side / 6, 1e-12);
    EXPECT_NEAR(SkinAreaOf(corner), side * side * (3 + Sqrt(3.0)) / 2, 1e-12);
    EXPECT_THAT(SharesOfSources(corner), testing::Each(testing::Gt(1e-6)));
    EXPECT_THAT(NumbersOf(corner.GetField("slope")), testing::Each(testing::Ge(value - 1e-12)));
  }
}

TEST(ClipTetrahedra, HasThePointsAndTheVolumeOfClip) {
  const cont::DataSet input = WithField(MakeSlopedTetrahedra(), "wave", [](const Vec3f_64& at) {
    return at[0] == 0.5 && at[1] == 0 ? Nan64() : Round(2 * Sin(5 * at[0] + 3 * at[1] * at[2] + 7 * at[2]));
  });
  for (const char* value : {"1", "-0.3"}) {
    const plugin::Settings settings{{"field", "wave"}, {"value", value}};
    const cont::DataSet found = RunExample("clip-tetrahedra", settings, input).Leaf.value();
    const cont::DataSet wanted = RunExample("clip", settings, input).Leaf.value();
    EXPECT_EQ(found.GetNumberOfPoints(), wanted.GetNumberOfPoints());
    EXPECT_NEAR(SizeOf(found), SizeOf(wanted), 1e-12);
    EXPECT_NEAR(SkinAreaOf(found), SkinAreaOf(wanted), 1e-11);
    EXPECT_THAT(SharesOfSources(found), testing::Each(testing::Gt(0)));
    ExpectSameMeshOnRanks("clip-tetrahedra", settings, input);
  }
}

TEST(ClipTetrahedra, RefusesOtherCells) {
  EXPECT_THAT([] { RunExample("clip-tetrahedra", {}, WithSampleFields(MakeCube("mixed", Id3(4)), 0)); },
              Refuses<cont::Error>("not tetrahedra", "triangulate"));
}

}  // namespace
}  // namespace vizlet::test
