#include "Measures.h"
#include "support/Shell.h"

namespace vizlet::test::slice {

using cont::DataSet;
using testing::ElementsAre;

TEST(Slice, SeveralPlanesFaceAlongTheNormalAndIncludeBothEnds) {
  for (const std::string& kind : CubeKinds) {
    SCOPED_TRACE(kind);
    const DataSet cube = MakeCube(kind, {4, 4, 5});
    const DataSet planes =
        Filtered("slice", {{"normal", "0,0,1e-200"}, {"offsets", "-1,0,0.3,1,0"}, {"normals", "true"}}, cube);
    const Shell shell(planes);
    EXPECT_NEAR(shell.Area, 16, 1e-12);
    EXPECT_NEAR(shell.Volume, 4 * 0.3 / 3, 1e-12);
    EXPECT_EQ(shell.CoincidentPoints + shell.UnusedPoints, 0);
    EXPECT_THAT(ValuesOf(planes.GetField("normals").GetData().AsArrayHandle<cont::ArrayHandle<Vec3f_32>>()),
                testing::Each(Vec3f_32(0, 0, 1)));
  }
}

TEST(Slice, RowsOfAnyLengthGiveWhatTheirCellsGive) {
  for (const Id length : {2, 64, 65, 130}) {
    for (const char* normal : {"1,0.3,0.2", "-1,0.7,0.1"}) {
      const auto cut = [&](const char* kind) {
        return Filtered("slice", {{"origin", "0.01,0,0"}, {"normal", normal}},
                        MakeCube(kind, {length, 3, 4}));
      };
      EXPECT_EQ(cut("uniform").GetNumberOfPoints(), cut("hexahedra").GetNumberOfPoints()) << length;
      EXPECT_NEAR(SizeOf(cut("uniform")), SizeOf(cut("hexahedra")), 1e-12) << length;
    }
  }
}

TEST(Slice, AFaceBetweenTwoBlocksComesOnceAndAMissIsRemarkedOn) {
  const auto box = [](Float64 x) {
    return DataSet(cont::CellSetStructured<3>(Id3(2)), {"points", UniformGrid{Id3(2), {x, 0, 0}}});
  };
  cont::DataTree blocks;
  blocks.Blocks = {box(0), box(1)};
  EXPECT_EQ(RunBuiltIn("slice", {}, blocks).Output.GetNumberOfCells(), 2);
  EXPECT_THAT(RunBuiltIn("slice", {{"offsets", "0.5,3"}}, blocks).Report.Notes,
              ElementsAre("the plane at the offset 3 cuts no cell"));
  EXPECT_THAT(
      [&] {
        RunBuiltIn("slice", {{"normal", "0,0,0"}}, blocks);
      },
      Refuses<cont::ErrorUsage>("cannot be zero"));
  EXPECT_THAT([&] { RunBuiltIn("slice", {}, DataSet()); }, Refuses<cont::Error>("table"));
}

TEST(Slice, GhostsAreLeftOutAndFieldsCarried) {
  DataSet cube =
      WithCellIds(WithField(MakeCube("uniform", Id3(3)), "x", [](auto point) { return point[0]; }));
  cube.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 1, 0, 0, 0, 0, 0, 0});
  const DataSet plane = Filtered("slice", {{"offsets", "0.25"}}, cube);
  EXPECT_THAT(NumbersOf(plane.GetField("cell")), ElementsAre(3, 3, 5, 5, 7, 7));
  EXPECT_THAT(NumbersOf(plane.GetField("x")), testing::Each(0.25));
}

TEST(Slice, CurvedCellsOfEachDimensionAreCutWhereTheyReallyAre) {
  EXPECT_NEAR(SizeOf(Filtered("slice", {{"origin", "0.25,0,0"}}, MakeQuadraticTetrahedron())),
              0.75 * 0.75 / 2, 1e-15);
  // The first edge is the parabola y = x (x - 2).
  const std::vector<Vec3f_64> nodes{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {1, -1, 0}, {1, 1, 0}, {0, 1, 0}};
  const plugin::Settings bulge{{"origin", "0,-0.5,0"}, {"normal", "0,1,0"}};
  EXPECT_NEAR(SizeOf(Filtered("slice", bulge, MakeMesh(nodes, {{22, {0, 1, 2, 3, 4, 5}}}))), Sqrt(2.0),
              1e-12);
  const Range ends =
      Filtered("slice", bulge, MakeMesh(nodes, {{21, {0, 1, 3}}})).GetCoordinateSystem().GetBounds().X;
  EXPECT_NEAR(ends.Min, 1 - Sqrt(0.5), 1e-12);
  EXPECT_NEAR(ends.Max, 1 + Sqrt(0.5), 1e-12);
}

}  // namespace vizlet::test::slice
