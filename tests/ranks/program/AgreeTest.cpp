#include "ranks/program/Launched.h"

namespace vizlet::test {

class Ranks : public Launched, public testing::WithParamInterface<int> {};

TEST_P(Ranks, AgreeOnPiecesWithoutGhosts) {
  ExpectAgreement(GetParam(), "mesh.pvtu -f blur -f gradient -f point-to-cell -f cell-to-point", ".pvtu");
  ExpectAgreement(GetParam(), "mesh.pvtu -f contour values=0.4 -f connectivity -f normals", ".vtp");
  ExpectAgreement(GetParam(), "mesh.pvtu -f surface -f integrate", ".csv");
}

TEST_P(Ranks, AgreeOnAMeshThatIsSplit) {
  Save(MakeMeshWithField("mixed"), "whole.vtk");
  ExpectAgreement(GetParam(), "whole.vtk -f gradient -f surface", ".pvtp");
}

TEST_P(Ranks, AgreeOnSlabsOfAGrid) {
  Save(MakeMeshWithField("uniform"), "grid.vti");
  ExpectAgreement(GetParam(), "grid.vti -f blur", ".pvti");
  std::filesystem::rename(PathOf("many.pvti"), PathOf("grid.pvti"));
  ExpectAgreement(GetParam() % 3 + 1, "grid.pvti -f gradient -f streamlines field=gradient count=9 steps=20",
                  ".vtk");
}

TEST_P(Ranks, AgreeOnAGridWhosePiecesDifferOnOneSeam) {
  std::string pieces;
  for (const auto& [extent, values] : {std::pair("0 1", "0 0 1 1"), {"1 6", "5 5 2 2 3 3 4 4 5 5 6 6"}}) {
    const std::string attribute = std::string("Extent='0 1 ") + extent + " 0 0'";
    const std::string name = extent + std::string(".vti");
    std::string text = "<VTKFile type='ImageData'><ImageData Whole" + attribute;
    text.append("><Piece " + attribute)
        .append("><PointData><DataArray type='Float64' Name='u' format='ascii'>");
    Write(name, text.append(values).append("</DataArray></PointData></Piece></ImageData></VTKFile>"));
    pieces.append("<Piece " + attribute).append(" Source='" + name + "'/>");
  }
  Write("jump.pvti", "<VTKFile type='PImageData'><PImageData WholeExtent='0 1 0 6 0 0'>" + pieces +
                         "</PImageData></VTKFile>");
  ExpectAgreement(GetParam(), "jump.pvti -f point-to-cell", ".vtu");
}

TEST_P(Ranks, AgreeOnBlocksThroughTime) {
  for (const int step : {0, 1}) {
    cont::DataTree blocks;
    blocks.Blocks = {
        {MakeMeshWithField("curvilinear", step), "grid"}, {}, {MakeMeshWithField("wedges", step), "mesh"}};
    Save(blocks, std::to_string(step) + ".vtm");
  }
  Write("series.pvd", R"(<VTKFile type="Collection"><Collection><DataSet timestep="0.5" file="0.vtm"/>
                         <DataSet timestep="2" file="1.vtm"/></Collection></VTKFile>)");
  ExpectAgreement(GetParam(), "series.pvd -f contour", ".pvd");
}

TEST_P(Ranks, CallAPluginsFunctionsOnEachOther) {
  EXPECT_EQ(
      Complaint(0, On(GetParam(), "mesh.pvtu -f call-last -o out.vtu")),
      "vizlet: note: call-last: 111, 222, no disk, hello from rank " + std::to_string(GetParam() - 1) + '\n');
}

INSTANTIATE_TEST_SUITE_P(Mpirun, Ranks, testing::Values(1, 2, 3, 5), testing::PrintToStringParamName());

/// That program runs on three threads when it is on its own.
class SeveralRanks : public Ranks {};

TEST_P(SeveralRanks, AgreeOnEveryFilter) {
  const Ended ended = Shell(Mpirun(GetParam()) + "'" VIZLET_RANKS_TESTS "' --gtest_color=no");
  EXPECT_EQ(ended.Status, 0) << ended.Out << ended.Err;
  EXPECT_THAT(ended.Out, HasSubstr("PASSED  ] 1 test"));
}

INSTANTIATE_TEST_SUITE_P(Mpirun, SeveralRanks, testing::Values(2, 5), testing::PrintToStringParamName());

TEST_F(Launched, EachRankWritesItsOwnPieceAndSaysWhatItSent) {
  Output(On(3, "-f gyroid size=12 -f contour values=0 -o out.pvtp --report report.json"));
  EXPECT_THAT(List("out_pvtp"), ElementsAre("part-0-0.vtp", "part-1-0.vtp", "part-2-0.vtp"));
  EXPECT_EQ(Output("grep -c '\"bytes_sent\": [1-9]' report.json"), "3\n");
}

TEST_F(Launched, ProcessesThatRunAloneEachDoTheirOwnJob) {
  Output(Mpirun(2) +
         "env VIZLET_ALONE=1 sh -c 'vizlet run -f gyroid size=1$OMPI_COMM_WORLD_RANK -o "
         "$OMPI_COMM_WORLD_RANK.vti'");
  EXPECT_EQ(Open("0.vti").Read(0).GetNumberOfPoints(), 10 * 10 * 10);
  EXPECT_EQ(Open("1.vti").Read(0).GetNumberOfPoints(), 11 * 11 * 11);
}

TEST_F(Launched, FiltersThatDeclareNoLayersGiveTheAnswerOfOneProcess) {
  Save(MakeMeshWithField("uniform"), "grid.vti");
  ExpectAgreement(3, "mesh.pvtu -f plain-blur", ".pvtu");
  ExpectAgreement(3, "grid.vti -f plain-blur", ".vti");
  for (const std::string worklet : {"own-index", "corner-index", "count-all", "cell-count"})
    ExpectAgreement(3, "mesh.pvtu -f " + worklet, ".vtu");
  ExpectAgreement(3, "grid.vti -f layer-index", ".vti");
}

TEST_F(Launched, AWorkletThatSeesOnlyItsNeighboursGathersNothing) {
  EXPECT_EQ(Complaint(0, On(2, "mesh.pvtu -f cell-count -o out.pvtu")), "");
}

TEST_F(Launched, AFilterThatGathersSaysSo) {
  EXPECT_THAT(Complaint(0, On(2, "mesh.pvtu -f merge-points -o out.vtu")),
              HasSubstr("merge-points: it needs the whole input"));
}

TEST_F(Launched, OneProcessLoadsNoMpi) {
  const std::string loads =
      "env LD_DEBUG=files vizlet run mesh.pvtu -o out.vtu 2>&1 | grep -c 'file=[^ ]*/mpi.so'";
  EXPECT_EQ(Shell(loads).Out, "0\n");
  EXPECT_NE(Shell(Mpirun(2) + loads).Out, "0\n");
}

}  // namespace vizlet::test
