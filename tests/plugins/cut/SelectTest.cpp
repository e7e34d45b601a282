#include "Measures.h"

namespace vizlet::test::choose {

using cont::DataSet;
using testing::ElementsAre;

/// Five lines along x, from 0 to 5.
DataSet MakeRow() { return WithCellIds({cont::CellSetStructured<1>(6), {"points", Id3(6, 1, 1)}}); }

std::vector<Float64> Kept(const std::string& filter, const plugin::Settings& settings, const DataSet& mesh) {
  return NumbersOf(Filtered(filter, settings, mesh).GetField("cell"));
}

TEST(Threshold, KeepsWholeCellsOfEveryKindOfMeshWithoutUnusedPoints) {
  for (const std::string& kind : CubeKinds) {
    const DataSet cube = WithField(MakeCube(kind, {4, 3, 5}), "z", [](auto point) { return point[2]; });
    const DataSet half = Filtered("threshold", {{"min", "0"}}, cube);
    EXPECT_NEAR(SizeOf(half), 4, 1e-12) << kind;
    EXPECT_EQ(half.GetCoordinateSystem().GetBounds().Z, Range(0, 1)) << kind;
  }
}

TEST(Threshold, TheRangeIsClosedAndEitherEndMayBeLeftOut) {
  DataSet row = MakeRow();
  row.AddPointField(
      "f", std::vector<Float32>{0, 0.1F, 0.2F, 0.3F, 0.4F, std::numeric_limits<Float32>::quiet_NaN()});
  EXPECT_THAT(Kept("threshold", {{"field", "f"}, {"min", "0.1"}, {"max", "0.3"}}, row), ElementsAre(1, 2));
  EXPECT_THAT(Kept("threshold", {{"field", "f"}, {"min", "0.2"}, {"max", "0.2"}, {"mode", "any"}}, row),
              ElementsAre(1, 2));
  EXPECT_THAT(Kept("threshold", {{"field", "f"}, {"min", "0.2"}}, row), ElementsAre(2, 3));
  EXPECT_THAT(Kept("threshold", {{"field", "f"}, {"max", "0.2"}, {"invert", "true"}}, row),
              ElementsAre(2, 3, 4));
  row.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 0, 0, 1, 0});
  EXPECT_THAT(Kept("threshold", {{"field", "cell"}, {"max", "1.5"}, {"invert", "true"}}, row),
              ElementsAre(2, 4));
  EXPECT_THAT(
      [&] {
        Kept("threshold", {{"field", "f"}, {"min", "2"}, {"max", "1"}}, row);
      },
      Refuses<cont::ErrorUsage>("swap"));
}

TEST(Threshold, LargeIntegersAreComparedExactly) {
  DataSet row = MakeRow();
  row.AddCellField("signed", cont::ArrayHandleCounting<Int64>(-9007199254740995, 1, 5));
  row.AddCellField("unsigned", cont::ArrayHandleCounting<UInt64>(18446744073709551611U, 1, 5));
  EXPECT_THAT(Kept("threshold",
                   {{"field", "signed"}, {"min", "-9007199254740993"}, {"max", "-9007199254740993"}}, row),
              ElementsAre(2));
  EXPECT_THAT(
      Kept("threshold", {{"field", "unsigned"}, {"min", "18446744073709551614"}, {"max", "1e30"}}, row),
      ElementsAre(3, 4));
  EXPECT_THAT(Kept("threshold", {{"field", "unsigned"}, {"max", "-1"}}, row), ElementsAre());
}

TEST(Threshold, AVectorIsTestedByItsMagnitudeOrAComponent) {
  DataSet row = MakeRow();
  cont::Field field =
      cont::make_FieldCell("v", cont::make_ArrayHandle<Id2>({{3, 4}, {0, 1}, {-5, 0}, {1, 4}, {0, 0}}));
  field.SetComponentNames({"along", "across"});
  row.AddField(field);
  EXPECT_THAT(Kept("threshold", {{"field", "v"}, {"min", "5"}}, row), ElementsAre(0, 2));
  for (const char* name : {"1", "y", "across"})
    EXPECT_THAT(Kept("threshold", {{"field", "v"}, {"min", "4"}, {"component", name}}, row),
                ElementsAre(0, 3));
  EXPECT_THAT(
      [&] {
        Kept("threshold", {{"field", "v"}, {"component", "z"}}, row);
      },
      Refuses<cont::ErrorUsage>("0 to 1", "across"));
}

TEST(ExtractCells, ChoosesByABoxASphereOrIds) {
  const DataSet row = MakeRow();
  EXPECT_THAT(Kept("extract-cells", {{"low", "1,0,0"}, {"high", "3.5,1,1"}}, row), ElementsAre(1, 2));
  EXPECT_THAT(Kept("extract-cells", {{"center", "2,3,0"}, {"radius", "3"}, {"mode", "any"}}, row),
              ElementsAre(1, 2));
  EXPECT_THAT(Kept("extract-cells", {{"ids", "3-99, 0,3"}}, row), ElementsAre(0, 3, 4));
  EXPECT_THAT(Kept("extract-cells", {{"ids", "1-2"}, {"invert", "true"}}, row), ElementsAre(0, 3, 4));
  EXPECT_THAT(RunBuiltIn("extract-cells", {{"ids", "5"}}, row).Report.Notes,
              ElementsAre(testing::HasSubstr("last cell, 4")));
  for (const char* wrong : {"-1", "3-1", "1.5", "1-2-3", "1,"})
    EXPECT_THAT(
        [&] {
          Kept("extract-cells", {{"ids", wrong}}, row);
        },
        Refuses<cont::ErrorUsage>("0,7,10-19"))
        << wrong;
}

TEST(ExtractBlock, ChoosesByNamePathOrNumber) {
  cont::DataTree walls;
  walls.Name = "walls";
  walls.Blocks = {{MakeRow(), "top"}, {MakeRow(), "a,b/c"}, {MakeRow(), "0"}};
  cont::DataTree tree;
  tree.Blocks = {{MakeRow(), "inlet"}, walls};
  tree.Fields = {{"time", cont::Field::Association::WholeDataSet, cont::make_ArrayHandle({2.5})}};
  const std::function<std::string(const cont::DataTree&)> describe = [&](const cont::DataTree& node) {
    std::string text = node.Name;
    for (const cont::DataTree& block : node.Blocks) text += "[" + describe(block) + "]";
    return text;
  };
  const auto chosen = [&](const std::string& blocks, const char* invert = "false") {
    return describe(RunBuiltIn("extract-block", {{"blocks", blocks}, {"invert", invert}}, tree).Output);
  };
  EXPECT_EQ(chosen("0"), "inlet");
  EXPECT_EQ(chosen("a,b/c"), "a,b/c");
  EXPECT_EQ(chosen("/1/0"), "0") << "a name comes before a number";
  EXPECT_EQ(chosen("walls/1, inlet"), "[inlet][walls[a,b/c]]");
  EXPECT_EQ(chosen("top,inlet", "true"), "[walls[a,b/c][0]]");
  EXPECT_TRUE(Filtered("extract-block", {{"blocks", "top"}}, tree).HasField("time"));
  EXPECT_EQ(Filtered("extract-block", {}, MakeRow()).GetNumberOfCells(), 5);
  EXPECT_THAT([&] { chosen("inlt"); }, Refuses<cont::ErrorUsage>(R"(did you mean "inlet")"));
}

TEST(SubGrid, KeepsTheKindOfGridAndThePlacesOfItsPoints) {
  const auto slope = [](const Vec3f_64& point) { return point[0] + 10 * point[1] + 100 * point[2]; };
  for (const char* kind : {"uniform", "rotated", "rectilinear", "curvilinear"}) {
    SCOPED_TRACE(kind);
    const DataSet grid = WithCellIds(WithField(MakeCube(kind, {8, 4, 3}), "slope", slope));
    const DataSet part =
        Filtered("sub-grid", {{"i", "1,99"}, {"j", "1,2"}, {"k", "2"}, {"stride", "3,1,1"}}, grid);
    cont::Validate(part);
    EXPECT_EQ(part.GetCoordinateSystem().GetKind(), grid.GetCoordinateSystem().GetKind());
    EXPECT_EQ(part.GetCellSet().GetExtent(), (cont::GridExtent{{3, 2, 1}, {0, 1, 2}}));
    EXPECT_THAT(NumbersOf(part.GetField("cell")), ElementsAre(29, 32));
    EXPECT_THAT(NumbersOf(part.GetField("slope")),
                testing::Pointwise(testing::DoubleNear(1e-12),
                                   NumbersOf(WithField(part, "wanted", slope).GetField("wanted"))));
    EXPECT_THAT(NumbersOf(Filtered("sub-grid", {{"i", "1,2"}, {"j", "1,2"}}, part).GetField("cell")),
                ElementsAre(32))
        << "indices count from the extent's start";
  }
}

TEST(SubGrid, SaysWhatIsWrong) {
  EXPECT_THAT([] { Filtered("sub-grid", {}, MakeCube("wedges", Id3(2))); },
              Refuses<cont::Error>("not a grid", "extract-cells"));
  EXPECT_THAT(
      [] {
        Filtered("sub-grid", {{"i", "1.5"}}, MakeRow());
      },
      Refuses<cont::ErrorUsage>("whole number"));
  EXPECT_THAT(
      [] {
        Filtered("sub-grid", {{"stride", "0"}}, MakeRow());
      },
      Refuses<cont::ErrorUsage>("at least 1"));
  EXPECT_THAT(RunBuiltIn("sub-grid", {{"i", "7,9"}}, MakeRow()).Report.Notes,
              ElementsAre("i=7,9 misses a grid whose i runs from 0 to 5"));
}

TEST(FeatureEdges, OfEveryKindOfCubeAreItsTwelveEdges) {
  for (const std::string& kind : CubeKinds) {
    const DataSet cube = MakeCube(kind, {4, 3, 3});
    const DataSet edges = Filtered("feature-edges", {{"angle", "0"}}, cube);
    EXPECT_NEAR(SizeOf(edges), 24, 1e-12) << kind;
    EXPECT_THAT(NumbersOf(edges.GetField("edge-kind")), testing::Each(1)) << kind;
    EXPECT_EQ(Filtered("feature-edges", {{"angle", "90"}}, cube).GetNumberOfPoints(), 0) << kind;
  }
}

TEST(FeatureEdges, TellsTheKindsApartWhateverTheWinding) {
  // Three squares at the z axis: a strip, its continuation wound the other way, and a fin.
  const std::vector<Vec3f_64> points{{0, 0, 0},  {0, 0, 1},  {1, 0, 0}, {1, 0, 1},
                                     {-1, 0, 0}, {-1, 0, 1}, {0, 1, 0}, {0, 1, 1}};
  std::vector<CellOf> cells{{CELL_SHAPE_TRIANGLE_STRIP, {0, 1, 2, 3}}, {CELL_SHAPE_QUAD, {0, 1, 5, 4}}};
  EXPECT_THAT(NumbersOf(Filtered("feature-edges", {}, MakeMesh(points, cells)).GetField("edge-kind")),
              ElementsAre(0, 0, 0, 0, 0, 0));
  cells.push_back({CELL_SHAPE_PIXEL, {0, 1, 6, 7}});
  const DataSet crease = Filtered("feature-edges", {{"boundary", "false"}}, MakeMesh(points, cells));
  EXPECT_THAT(NumbersOf(crease.GetField("edge-kind")), ElementsAre(2));
  EXPECT_EQ(crease.GetCoordinateSystem().GetBounds(), Bounds(0, 0, 0, 0, 0, 1));
  EXPECT_EQ(
      Filtered("feature-edges", {{"non-manifold", "false"}}, MakeMesh(points, cells)).GetNumberOfCells(), 9);
}

}  // namespace vizlet::test::choose
