#include "tests/formats/cfd/FlowTest.h"

namespace vizlet::testing {
namespace {

using Tecplot = FlowTest;

TEST_F(Tecplot, MakesStepsOfZonesThatShareAMesh) {
  for (const std::string& text : {TecplotSquares, "\xef\xbb\xbf" + Replaced(TecplotSquares, "\n", "\r\n")}) {
    Folder.Put("a.dat", text);
    const cont::TimeSeries series = Open("a.dat");
    ASSERT_THAT(series.Times, ElementsAre(0.5, 2));
    EXPECT_DOUBLE_EQ(Integral(series.Read(0), "p"), 30);
    const cont::DataTree last = series.Read(1);
    EXPECT_DOUBLE_EQ(Integral(last, "p"), 34);
    EXPECT_FALSE(last.Leaf->HasField("V"));
    EXPECT_THAT(Values(Apply("integrate", last), "velocity"), ElementsAre(2, 0, 0));
  }
}

TEST_F(Tecplot, InflatesAFileAndRefusesACutStream) {
  PutGzipped("a.dat.gz", TecplotSquares);
  EXPECT_DOUBLE_EQ(Integral(Open("a.dat.gz").Read(1), "p"), 34);
  ExpectRefused("a.dat.gz", Folder.Get("a.dat.gz").substr(0, 200), "cut short");
}

TEST_F(Tecplot, ReadsOrderedZonesInEitherPacking) {
  Folder.Put("a.tec",
             "variables = p, z, x\nzone t='left' i=2 j=2\n1 0 0\n2 0 2\n3 3 0\n4.000000001 3 2\n"
             "TEXT X=1, Y=2, T=\"zone\"\nZONE I=2, J=2, F=BLOCK\n1 2 3 4.000000001 0 0 3 3 2 4 2 4");
  const cont::DataTree tree = Read("a.tec");
  ASSERT_THAT(Names(tree), ElementsAre("left", "zone 2"));
  for (const cont::DataTree& zone : tree.Blocks)
    EXPECT_THAT(Values(zone, "p"), ElementsAre(1, 2, 3, 4.000000001));
  EXPECT_DOUBLE_EQ(Integral(tree), 12);
  EXPECT_EQ(tree.GetBounds().Z.Max, 3);
}

TEST_F(Tecplot, KeepsAStaticZoneAndASlowStrandInEveryStep) {
  std::string text = "VARIABLES = x\nZONE T=wall STRANDID=0 SOLUTIONTIME=0\n0 9\n";
  for (const char* zone : {"T=a STRANDID=1 SOLUTIONTIME=1", "T=b STRANDID=2 SOLUTIONTIME=1",
                           "T=a2 STRANDID=1 SOLUTIONTIME=2", "T=b3 STRANDID=2 SOLUTIONTIME=3"})
    text.append("ZONE ").append(zone).append("\n0 1\n");
  Folder.Put("a.tec", text);
  const cont::TimeSeries series = Open("a.tec");
  ASSERT_THAT(series.Times, ElementsAre(1, 2, 3));
  EXPECT_THAT(Names(series.Read(1)), ElementsAre("wall", "a", "b"));
  EXPECT_THAT(Names(series.Read(2)), ElementsAre("wall", "b"));
}

TEST_F(Tecplot, FindsTheShapesOfCollapsedAndFaceBasedElements) {
  const cont::DataSet bricks = Parse("a.dat", TecplotBricks);
  EXPECT_THAT(NumbersOf(bricks.GetCellSet().GetShapes()),
              ElementsAre(CELL_SHAPE_HEXAHEDRON, CELL_SHAPE_WEDGE, CELL_SHAPE_PYRAMID, CELL_SHAPE_TETRA));
  EXPECT_NEAR(Integral(bricks), 1 + 1. / 2 + 1. / 3 + 1. / 6, 1e-14);
  EXPECT_NEAR(Integral(Parse("a.dat", TecplotPolyhedron)), 1, 1e-14);
  EXPECT_NEAR(Integral(Parse("a.dat", TecplotPolygon)), 5, 1e-14);
}

TEST_F(Tecplot, ReadsAListWithoutCoordinatesAsATable) {
  const cont::DataSet history = Parse("a.dat", "VARIABLES = \"Iteration\",\"CL\"\n1, 0.5\n2, 0.25\n");
  EXPECT_TRUE(history.IsTable());
  EXPECT_THAT(Values(history, "CL"), ElementsAre(0.5, 0.25));
}

TEST_F(Tecplot, TakesNoMassFractionForACoordinate) {
  const cont::DataSet flame = Parse("a.dat", "VARIABLES = x(m) Y(OH)\nZONE I=2\n0 0.5\n3 0.25\n");
  EXPECT_DOUBLE_EQ(Integral(flame, "Y(OH)"), 3 * 0.375);
}

TEST_F(Tecplot, RefusesWhatIsCutOrBinary) {
  const std::string reals =
      "VARIABLES = x y p\nZONE I=2 J=1\n0.00e+00 0.00e+00 1.25e-01\n1.00e+00-1.00e+00 2.50e-11\n";
  for (const std::string& text : {TecplotBricks, TecplotPolyhedron, Replaced(reals, "0-1", "0 -1")}) {
    Folder.Put("a.tec", text);
    ExpectCutsRefused("a.tec", "a.tec", 1);
  }
  EXPECT_EQ(cont::DataTree(Parse("a.tec", reals)).GetBounds().Y.Min, -1);
  ExpectRefused("a.tec", Replaced(TecplotBricks, "E=4", "E=3"), "more follows");
  ExpectRefused("a.tec", Replaced(TecplotBricks, "7 8", "7 9"), "node 9");
  ExpectRefused("a.plt", "#!TDV112", "binary Tecplot");
}

TEST_F(Tecplot, TakesAListWithoutAnEqualsSign) {
  EXPECT_DOUBLE_EQ(Integral(Parse("a.dat", Replaced(TecplotSquares, "VARLOCATION=", "VARLOCATION")), "p"),
                   30);
}

TEST_F(Tecplot, FindsScaledCoordinatesAfterAnEmptyTitle) {
  const cont::DataSet wing = Parse(
      "a.dat", "TITLE =\nVARIABLES = Cp x/c y/c z/c\nZONE I=2 J=2\n7 0 0 0\n7 1 0 0\n7 0 3 4\n7 1 3 4\n");
  EXPECT_DOUBLE_EQ(Integral(wing, "Cp"), 7 * 5);
}

}  // namespace
}  // namespace vizlet::testing
