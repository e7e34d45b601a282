#include "tests/formats/cfd/FlowTest.h"

namespace vizlet::testing {
namespace {

using EnSight = FlowTest;

const EnSightWriter EnSightWriters[] = {{}, {"C Binary"}, {"C Binary", true}, {"Fortran Binary", true}};
const std::string CaseStart = "FORMAT\ntype: ensight gold\nGEOMETRY\n";
const std::string TwoTimes =
    "TIME\ntime set: 1\nnumber of steps: 2\nfilename start number: 0\ntime values: 1 2\n";

TEST_F(EnSight, ReadsEveryEncodingAlike) {
  for (const EnSightWriter& writer : EnSightWriters) {
    SCOPED_TRACE(writer.Header);
    PutFiles(Folder, writer.Tent());
    const cont::TimeSeries series = Open("a.case");
    ASSERT_THAT(series.Times, ElementsAre(0, 1000000.25));
    const cont::DataTree tree = series.Read(1);
    ASSERT_THAT(Names(tree), ElementsAre("tent", "floor"));
    EXPECT_NEAR(Integral(tree), 1 + 1. / 6, 1e-6);
    EXPECT_NEAR(Integral(tree.Blocks[1]), 0.5, 1e-6);
    EXPECT_THAT(Values(tree, "p"), ElementsAre(1, 2, 3, 4, IsNan(), 6, 8));
    EXPECT_THAT(Values(tree.Blocks[1], "s"), ElementsAre(11, 22, 33, 12, 23, 13));
    EXPECT_THAT(NumbersOf(tree.Fields.at(0).GetData()), ElementsAre(100));
  }
}

TEST_F(EnSight, RefusesAFileThatIsCutOrMissing) {
  for (const EnSightWriter& writer : EnSightWriters) {
    PutFiles(Folder, writer.Tent());
    for (const char* name : {"p05", "s"}) ExpectCutsRefused("a.case", name, 5);
    // Where the geometry ends with a whole part, it is a variable that shows the loss.
    const std::string geometry = Folder.Get("a b.geo");
    for (std::size_t size = 0; size + 1 < geometry.size(); size += 4) {
      Folder.Put("a b.geo", geometry.substr(0, size));
      ASSERT_THAT(ErrorOf([&] { Read("a.case"); }), HasSubstr("cannot read")) << writer.Header << size;
    }
  }
  PutFiles(Folder, EnSightWriter().Tent());
  std::filesystem::remove(Folder / "s");
  EXPECT_THAT(ErrorOf([&] { Read("a.case"); }), HasSubstr("/s: there is no such file"));
  ExpectRefused("a.case", "FORMAT\ntype: ensight\n", "EnSight 6");
}

TEST_F(EnSight, KeepsTheElementsWhereOnlyCoordinatesChange) {
  const EnSightWriter text;
  const auto nodes = [&](double x) {
    return text.Geometry(
        {"part", {1}, "bar", "coordinates", {3}, {0., x / 2, x}, {0., 0., 0.}, {0., 0., 0.}});
  };
  PutFiles(Folder, {{"a.case", CaseStart + "model: 1 g* change_coords_only\n" + TwoTimes},
                    {"g0", nodes(2) + text.File({"bar3", {1}, {1}, {1, 2, 3}, "g_bar2", {1}, {2}, {1, 2}})},
                    {"g1", nodes(6)}});
  EXPECT_NEAR(Integral(Open("a.case").Read(1)), 6, 1e-12);
}

TEST_F(EnSight, FindsStepsInOneFileOnBlocksAndParticles) {
  const std::string listing = CaseStart +
                              "model: g\nmeasured: m\nVARIABLE\nscalar per element: 1 1 t t\nvector "
                              "per measured node: v v\n" +
                              TwoTimes + "FILE\nfile set: 1\nnumber of steps: 2\n";
  for (const EnSightWriter& writer : {EnSightWriters[0], EnSightWriters[2]}) {
    const auto step = [&](double value) {
      return writer.File(
          {"BEGIN TIME STEP", "t", "part", {2}, "block partial", {1}, {2}, {value}, "END TIME STEP"});
    };
    const std::string particle =
        writer.Header.empty()
            ? "cloud\nparticle coordinates\n1\n       7 1.00000e+00-2.00000e+00 3.00000e+00\n"
            : writer.File({"C Binary", "cloud", "particle coordinates", {1}, {7}, {1., -2., 3.}});
    PutFiles(Folder, {{"a.case", listing},
                      {"g", writer.Geometry({"part",
                                             {2},
                                             "box",
                                             "block uniform iblanked",
                                             {3, 2, 1},
                                             {0., 0., 0., 2., 3., 0.},
                                             {0, 1, 1, 1, 1, 1}})},
                      {"t", step(5) + step(6)},
                      {"m", particle},
                      {"v", writer.File({"v", {4., 5., 6.}})}});
    const cont::DataTree tree = Open("a.case").Read(1);
    EXPECT_THAT(Values(tree, "t"), ElementsAre(IsNan(), 6));
    EXPECT_DOUBLE_EQ(Integral(tree), 6);
    EXPECT_THAT(NumbersOf(tree.Blocks.at(1).Leaf->GetCoordinateSystem().GetData()), ElementsAre(1, -2, 3));
    EXPECT_THAT(Values(tree.Blocks[1], "v"), ElementsAre(4, 5, 6));
  }
}

TEST_F(EnSight, ReadsMarkedStepsEmptyPartsAndSpareTimes) {
  for (const EnSightWriter& writer : EnSightWriters) {
    FileSet files = writer.Tent();
    const std::string step = writer.File({"BEGIN TIME STEP"}) + files["p10"] + writer.File({"END TIME STEP"});
    const std::string floor = writer.File({"part", {3}});
    files["p10"] = step;
    files["a b.geo"] = Replaced(files["a b.geo"], floor, writer.File({"part", {2}, "spray"}) + floor);
    files["a.case"] += "2000000\n";
    PutFiles(Folder, files);
    ASSERT_THAT(Open("a.case").Times, ElementsAre(0, 1000000.25));
    const cont::DataTree tree = Open("a.case").Read(1);
    EXPECT_THAT(Names(tree), ElementsAre("tent", "spray", "floor"));
    EXPECT_EQ(Values(tree, "p").back(), 8);
    EXPECT_THAT(tree.Unread, ElementsAre(HasSubstr("beyond the number of steps")));
    Folder.Put("p10", step + step);
    EXPECT_THAT(ErrorOf([&] { Open("a.case").Read(1); }), HasSubstr("no file set"));
  }
}

}  // namespace
}  // namespace vizlet::testing
