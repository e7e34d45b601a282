#include "cli/CommandLine.h"

namespace vizlet::test {

TEST_F(CommandLine, InfoGivesCountsBoundsAndRanges) {
  EXPECT_EQ(Info("tet.vtk"), Json::parse(R"({
    "points": 4, "cells": 1, "blocks": 1, "time_steps": 0, "bounds": [0, 3, 0, 2, 0, 1], "cell_types": {"10": 1},
    "point_fields": {"pressure": {"type": "float64", "components": 1, "ranges": [[1, 4]]}},
    "cell_fields": {}, "dataset_fields": {}})"));
  EXPECT_THAT(Output("vizlet info tet.vtk"),
              AllOf(HasSubstr("tetrahedron"), HasSubstr("pressure  float64  1 to 4"), HasSubstr("x 0 to 3")));
}

TEST_F(CommandLine, InfoSumsBlocksAndCountsTimeSteps) {
  WriteSeries();
  Write("both.vtm", R"(<VTKFile type="vtkMultiBlockDataSet" version="1.0"><vtkMultiBlockDataSet>
    <DataSet index="0" name="left" file="a.vtu"/><DataSet index="1" name="right" file="b.vtu"/>
    </vtkMultiBlockDataSet></VTKFile>)");
  const Json both = Info("both.vtm");
  EXPECT_EQ(both["blocks"], 2);
  EXPECT_EQ(both["cell_types"]["10"], 2);
  EXPECT_EQ(both["point_fields"]["pressure"]["ranges"], Json::parse("[[10, 23]]"));
  EXPECT_THAT(Output("vizlet info both.vtm"), HasSubstr("right"));
  EXPECT_EQ(Info("series.pvd")["time_steps"], 2);
}

TEST_F(CommandLine, InfoCountsEachBlockOnceWhateverItsName) {
  WriteSeries();
  // The last name is another block's number.
  for (const std::string name : {"last", "in/a", "0"}) {
    Write("many.vtm", R"(<VTKFile type="vtkMultiBlockDataSet"><vtkMultiBlockDataSet>
      <DataSet name="a" file="a.vtu"/><DataSet name="gap"/><DataSet file="a.vtu"/>
      <Block name="in"><DataSet name="a" file="a.vtu"/><DataSet name="a" file="a.vtu"/></Block>
      <DataSet file="b.vtu" name=")" +
                          name + R"("/></vtkMultiBlockDataSet></VTKFile>)");
    const Json many = Info("many.vtm");
    EXPECT_EQ(many["blocks"], 5) << name;
    EXPECT_EQ(many["points"], 20) << name;
    EXPECT_EQ(many["point_fields"]["pressure"]["ranges"], Json::parse("[[10, 23]]")) << name;
  }
}

TEST_F(CommandLine, InfoKeepsTheOrderOfALargeFilesFieldsAndChecksTheLast) {
  const auto write = [&](const std::string& last) {
    std::string text = R"(<VTKFile type="ImageData"><ImageData WholeExtent="0 0 0 0 0 0">
      <Piece Extent="0 0 0 0 0 0"><PointData GlobalIds="f6">)";
    for (const char* name : {"f1", "f2", "f3", "f4", "f5", "f6"})
      text.append(R"(<DataArray type="Int32" format="ascii" Name=")")
          .append(name)
          .append(R"(">1</DataArray>)");
    text += R"(<DataArray type="Int32" format="ascii" Name="f7">)" + last +
            "</DataArray></PointData></Piece></ImageData>";
    // Blanks make the file large enough to be read in portions.
    Write("wide.vti", text + std::string(std::size_t{48} << 20, ' ') + "</VTKFile>");
  };
  write("7");
  EXPECT_THAT(Output("vizlet info wide.vti | grep -o '^  f[0-9]' | tr -d ' \\n'"),
              HasSubstr("f1f2f3f4f5f6f7"));
  write("x");
  EXPECT_THAT(Output("! vizlet info wide.vti 2>&1"), HasSubstr(R"("f7")"));
}

TEST_F(CommandLine, InfoCallsAnImagesCellsVoxelsAndGivesNullForNoFiniteValue) {
  Write(
      "image.vtk",
      "# vtk DataFile Version 4.2\nimage\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 2 2 2\nORIGIN 0 0 0\n"
      "SPACING 1 1 1\nCELL_DATA 1\nVECTORS v float\n2 nan inf\n");
  const Json image = Info("image.vtk");
  EXPECT_EQ(image["cell_types"], Json::parse(R"({"11": 1})"));
  EXPECT_EQ(image["cell_fields"]["v"]["ranges"], Json::parse("[[2, 2], null, null]"));
}

TEST_F(CommandLine, OddBytesInANameBreakNeitherJsonNorTheTerminal) {
  Write("odd.vtk", Tetrahedron(1, "temp%E9%1B[2J"));
  EXPECT_TRUE(Info("odd.vtk")["point_fields"].contains("temp\uFFFD\x1b[2J"));
  EXPECT_THAT(Output("vizlet info odd.vtk"), HasSubstr("\\x1b[2J"));
}

TEST_F(CommandLine, FiltersAreListedWithTheirParameters) {
  EXPECT_THAT(Output("vizlet filters"), AllOf(HasSubstr("echo"), HasSubstr("Makes a grid.")));
  EXPECT_THAT(Output("vizlet filters echo"),
              AllOf(HasSubstr("choice=first|second"), HasSubstr("origin=X,Y,Z"), HasSubstr("default: 1.5")));
  const Json echo = Json::parse(Output("vizlet filters echo --json")).at(0);
  EXPECT_EQ(echo["plugin"], "probes");
  EXPECT_EQ(echo["devices"], Json::parse(R"(["serial", "threads"])"));
  EXPECT_EQ(echo["parameters"][0], Json::parse(R"(
    {"name": "number", "kind": "number", "help": "A number.", "default": "1.5", "min": -10, "max": 10})"));
}

TEST_F(CommandLine, TheManualsFilterReferenceIsWhatTheRegistryGives) {
  EXPECT_EQ(Output("VIZLET_PLUGIN_PATH= vizlet filters --markdown"),
            Read(VIZLET_SOURCE_FOLDER "/docs/filters/reference.md"))
      << "run: vizlet filters --markdown > docs/filters/reference.md";
}

TEST_F(CommandLine, APluginNamedOnTheCommandLineIsListed) {
  EXPECT_THAT(Output("VIZLET_PLUGIN_PATH= vizlet plugins"), Not(HasSubstr("probes")));
  const Json probes =
      Json::parse(Output("VIZLET_PLUGIN_PATH= vizlet plugins --json --plugin '" VIZLET_PROBES "'")).back();
  EXPECT_EQ(probes["path"], VIZLET_PROBES);
  EXPECT_EQ(probes["filters"][0], "echo");
  EXPECT_EQ(probes["worklets"], Json::array());
  EXPECT_EQ(probes["tags"], Json::array());
}

}  // namespace vizlet::test
