#include "Measures.h"

namespace vizlet::test::decimate {

using cont::DataSet;

/// Whether each edge is run through once in each direction.
bool IsClosed(const DataSet& surface) {
  std::map<std::pair<Id, Id>, int> uses;
  for (Id cell = 0; cell < surface.GetNumberOfCells(); ++cell) {
    const Ids ids = PointsOfCell(surface, cell);
    for (std::size_t i = 0; i < 3; ++i) ++uses[{ids[i], ids[(i + 1) % 3]}];
  }
  return std::ranges::all_of(uses, [&](const auto& use) {
    return use.second == 1 && uses.contains({use.first.second, use.first.first});
  });
}

TEST(Decimate, KeepsASphereClosedAndFacingOutwards) {
  const DataSet ball = WithPlaces(MakeBall(24));
  const DataSet coarse = Filtered("decimate", {{"fraction", "0.1"}}, ball);
  EXPECT_NEAR(static_cast<Float64>(coarse.GetNumberOfCells()),
              static_cast<Float64>(ball.GetNumberOfCells()) / 10, 2);
  EXPECT_TRUE(IsClosed(coarse));
  EXPECT_EQ(coarse.GetNumberOfPoints(), coarse.GetNumberOfCells() / 2 + 2);
  EXPECT_NEAR(EnclosedBy(coarse) / EnclosedBy(ball), 1, 0.05);
  EXPECT_EQ(NumbersOf(coarse.GetField("place")), NumbersOf(WithPlaces(coarse).GetField("place")));
  const std::vector<Vec3f_64> points = PlacesOf(coarse);
  for (Id cell = 0; cell < coarse.GetNumberOfCells(); ++cell) {
    const Ids ids = PointsOfCell(coarse, cell);
    const Vec3f_64* at = points.data();
    EXPECT_GT(Dot(TriangleNormal(at[ids[0]], at[ids[1]], at[ids[2]]), at[ids[0]]), 0);
  }
  EXPECT_TRUE(IsClosed(Filtered("decimate", {{"fraction", "0"}}, ball)));
}

TEST(Decimate, LosesNothingOfACubeFarFromTheOrigin) {
  const DataSet box = Filtered("transform", {{"translate", "1e8,2e8,0"}},
                               Filtered("surface", {}, MakeCube("uniform", Id3(9))));
  const DataSet coarse = Filtered("decimate", {{"fraction", "0.05"}}, box);
  EXPECT_EQ(coarse.GetNumberOfCells(), 38);
  EXPECT_NEAR(IntegralOf(coarse), 24, 1e-12);
}

TEST(Decimate, KeepsTheBoundaryAndSaysSo) {
  const pipeline::StepResult result = RunBuiltIn("decimate", {{"fraction", "0"}}, MakeSheet(9));
  // The 32 of the boundary, and one inside: to lose that too would leave triangles without area along a side.
  EXPECT_EQ(result.Output.GetNumberOfPoints(), 33);
  // A triangle that had turned over would add area.
  EXPECT_NEAR(IntegralOf(result.Output), 1, 1e-14);
  EXPECT_THAT(result.Report.Notes, testing::ElementsAre(testing::HasSubstr("boundaries")));
  EXPECT_THAT([] { Filtered("decimate", {}, MakeCube("uniform", Id3(2))); },
              Refuses<cont::Error>("put surface"));
}

}  // namespace vizlet::test::decimate
