#include "tests/formats/fem/FemSupport.h"

namespace vizlet::testing {
namespace {

using Frd = FemTest;

TEST_F(Frd, EveryFormOfRecordGivesTheSameMeshAndResults) {
  for (const int form : {0, 1, 2, 3}) {
    const cont::TimeSeries series = Open("a.frd", MakeFrd(form, {0.5, 1}));
    ASSERT_THAT(series.Times, ElementsAre(0.5, 1));
    const cont::DataSet last = *series.Read(1).Leaf;
    EXPECT_THAT(PlacesOf(last), ElementsAre(0, 0, 0, 3, 0, 0, 0, 2, 0, 0, 0, 1));
    EXPECT_THAT(PointsOfCell(last, 0), ElementsAre(0, 1, 2, 3));
    const std::vector<Float64> moves = ValuesOf(last, "DISP");
    EXPECT_THAT(std::span(moves).subspan(2, 5), ElementsAre(IsNan(), -1, -2, -2, IsNan()));
    const std::vector<Float64> stresses = ValuesOf(last, "STRESS");
    EXPECT_THAT(std::span(stresses).subspan(6, 6), ElementsAre(11, 22, 33, -12, -23, -13));
    EXPECT_THAT(last.GetField("STRESS").GetComponentNames(),
                ElementsAre("SXX", "SYY", "SZZ", "SXY", "SYZ", "SXZ"));
    EXPECT_THAT(ValuesOf(last, "MaterialIds"), ElementsAre(2));
    EXPECT_THAT(ValuesOf(last, "material STEEL"), ElementsAre(2));
    EXPECT_THAT(ValuesOf(last, "GroupIds"), ElementsAre(6));
    EXPECT_THAT(ValuesOf(last, "step"), ElementsAre(2));
  }
}

TEST_F(Frd, AFieldOfTheWholeMeshIsNotTakenForAMisspeltOne) {
  for (const std::string name : {"step", "material STEEL"}) {
    const cont::TimeSeries series = Open("a.frd", MakeFrd(1, {0.5, 1}), {{"fields", name}});
    EXPECT_THAT(ValuesOf(*series.Read(1).Leaf, name), ElementsAre(2));
  }
}

TEST_F(Frd, ExponentsOfThreeDigitsAreRead) {
  const auto read = [&](const std::string& record) {
    const std::vector<Float64> moves = ValuesOf(
        Parse("a.frd", Replaced(MakeFrd(1, {1}), "-1.00000E+00-2.00000E+00-1.00000E+00", record)), "DISP");
    return std::vector(moves.begin() + 3, moves.begin() + 6);
  };
  EXPECT_THAT(read("1.00000E+001-2.00000E-0013.00000E+000"), ElementsAre(10, -0.2, 3));
  EXPECT_THAT(read(" 1.00000-100-2.00000+101         NaN"), ElementsAre(1e-100, -2e101, IsNan()));
  EXPECT_THAT(read("\n -2          -1.00000E+00 2.00000E+00 3.00000E+00"), ElementsAre(-1, 2, 3));
}

TEST_F(Frd, LineEndingsAndNamedMaterialsChangeNothing) {
  const std::string clean = MakeFrd(1, {1});
  EXPECT_EQ(Dump(Parse("a.frd", Replaced(clean, "\n", "\r\n"))), Dump(Parse("a.frd", clean)));
  EXPECT_EQ(Dump(Parse("a.frd", Replaced(clean, "    6    2\n", "    6STEEL\n"))),
            Dump(Parse("a.frd", clean)));
}

TEST_F(Frd, NoStepIsLostWhereValuesRepeatOrFall) {
  const std::vector<Float64> repeated = Open("a.frd", MakeFrd(1, {0, 0, 50, 50, 70})).Times;
  EXPECT_THAT(repeated, Pointwise(DoubleNear(1e-6), {0, 0, 50, 50, 70}));
  EXPECT_EQ(std::ranges::adjacent_find(repeated, std::greater_equal()), repeated.end());
  const cont::TimeSeries falling = Open("a.frd", MakeFrd(1, {5, 90, 5}));
  EXPECT_THAT(falling.Times, ElementsAre(1, 2, 3));
  EXPECT_THAT(ValuesOf(*falling.Read(1).Leaf, "value"), ElementsAre(90));
}

TEST_F(Frd, ACutFileIsRefusedUnlessItsWholeStepsAreAskedFor) {
  for (const int form : {1, 3})
    ExpectCutsRefused("cut.frd", MakeFrd(form, {1}),
                      [](std::string_view kept) { return kept.ends_with(" 9999"); });
  const std::string whole = MakeFrd(1, {1, 2, 3});
  EXPECT_THAT(Open("a.frd", whole.substr(0, whole.size() - 30), {{"unfinished", "read"}}).Times,
              ElementsAre(1, 2));
}

}  // namespace
}  // namespace vizlet::testing
