#include <vtk_netcdf.h>

#include "tests/formats/scans/ReaderTest.h"

namespace vizlet::testing {
namespace {

class ExodusTest : public ReaderTest {
protected:
  cont::DataTree ReadSample(const NetCdfSample& sample) const {
    Folder.Put("a.e", sample.GetBytes());
    return Read("a.e");
  }

  void WriteNetCdf4(const std::string& name, const NetCdfSample& sample) const {
    int file = 0;
    ASSERT_EQ(nc_create((Folder / name).c_str(), NC_NETCDF4, &file), NC_NOERR);
    std::map<std::string, int> dimensions;
    for (const auto& [dimension, size] : sample.Dimensions)
      nc_def_dim(file, dimension.c_str(), size, &dimensions[dimension]);
    for (const auto& [variable, own] : sample.Variables) {
      std::vector<int> shape(own.Dimensions.size());
      std::ranges::transform(own.Dimensions, shape.begin(),
                             [&](const std::string& d) { return dimensions[d]; });
      int id = 0;
      nc_def_var(file, variable.c_str(), own.Type == NC_INT ? NC_INT64 : own.Type,
                 static_cast<int>(shape.size()), shape.data(), &id);
      nc_put_att_text(file, id, "elem_type", own.ElementType.size(), own.ElementType.data());
      own.Type == NC_CHAR ? nc_put_var_text(file, id, BytesOf<char>(own.Values).data())
                          : nc_put_var_double(file, id, own.Values.data());
    }
    nc_close(file);
  }
};

TEST_F(ExodusTest, EveryVersionHasAllStepsFieldsAndSetsAndIsRefusedOnceCut) {
  for (const int version : {1, 2, 4, 5}) {
    SCOPED_TRACE(version);
    version == 4 ? WriteNetCdf4("a.exo", MakeExodusCube())
                 : void(Folder.Put("a.exo", MakeExodusCube().GetBytes(static_cast<char>(version))));
    const cont::TimeSeries series = Open("a.exo");
    ASSERT_THAT(series.Times, ElementsAre(0.5, 2));
    const cont::DataTree last = series.Read(1);
    EXPECT_DOUBLE_EQ(Size(last), 1);
    EXPECT_EQ(last.GetBounds().X.Max, 1);
    EXPECT_THAT(Values(Block(last, "block_7"), "stress"), ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_THAT(Values(Block(last, "outlet"), "stress"), ElementsAre(1, 2, 3, 4, 5, 6));
    EXPECT_DOUBLE_EQ(Outflow(Block(last, "outlet")), 1);
    EXPECT_THAT(Values(Block(last, "pins"), "disp"), ElementsAre(1, 2, 3, 0, 2, 3));
    EXPECT_THAT(NumbersOf(last.Fields.at(0).GetData()), ElementsAre(42));
    ExpectCutsRefused("a.exo", "a.exo", version == 4 ? 499 : 7);
  }
}

TEST_F(ExodusTest, ElementVariablesSurviveInAFileOfOneMesh) {
  Write(ReadSample(MakeExodusCube()), "a.vtu");
  EXPECT_TRUE(Read("a.vtu").GetLeaves().at(0).HasCellField("stress"));
}

TEST_F(ExodusTest, ASpreadSetIsOneMeshFromAnyMemberAndNeedsThemAll) {
  ExpectRefused("a.e.2.1", MakeExodusCube(1).GetBytes(), "a.e.2.0 is missing");
  Folder.Put("a.e.2.0", MakeExodusCube(0).GetBytes());
  const cont::DataTree cells = Block(Read("a.e.2.1"), "block_7");
  EXPECT_DOUBLE_EQ(Size(cells), 2);
  EXPECT_DOUBLE_EQ(Size(Apply("surface", cells)), 10);
  ExpectCutsRefused("a.e.2.1", "a.e.2.0", 97);
  NetCdfSample stale = MakeExodusCube(1);
  stale.Variables["time_whole"].Values = {0.5, 3};
  ExpectRefused("a.e.2.1", stale.GetBytes(), "not of one run");
}

TEST_F(ExodusTest, SolidsHaveTheirVolumeAndTheirSidesEncloseIt) {
  const std::vector<std::vector<Float64>> tetra = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
  const std::vector<std::vector<Float64>> pyramid = {{0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0, 2, 0}, {0, 0, 3}};
  const std::pair<NetCdfSample, Float64> solids[] = {
      {MakeExodusElement("hex", PlaceNodes(BoxCorners, BoxEdges), 6), 6},
      {MakeExodusElement("HEX27", PlaceNodes(BoxCorners, BoxEdges + " 17 13 57 18 27 16 38"), 6), 6},
      {MakeExodusElement("WEDGE", WedgeCorners, 5), 3},
      {MakeExodusElement("WEDGE18", PlaceNodes(WedgeCorners, WedgeMiddles), 5), 3},
      {MakeExodusElement("TETRA10", PlaceNodes(tetra, "12 23 31 14 24 34"), 4), 1},
      {MakeExodusElement("PYRAMID13", PlaceNodes(pyramid, "12 23 34 41 15 25 35 45"), 5), 2}};
  for (auto [sample, volume] : solids) {
    SCOPED_TRACE(sample.Variables["connect1"].ElementType);
    // Away from the origin, every side counts.
    for (const char* axis : {"coordx", "coordy", "coordz"}) {
      for (Float64& place : sample.Variables[axis].Values) ++place;
    }
    const cont::DataTree tree = ReadSample(sample);
    EXPECT_NEAR(Size(tree), volume, 1e-9);
    EXPECT_NEAR(Outflow(Block(tree, "skin")), 3 * volume, 1e-9);
  }
}

TEST_F(ExodusTest, TheSidesOfFlatElementsAreEdgesAndAShellsFacesDoNotCountTwice) {
  const auto plane = PlaceNodes({{0, 0}, {1, 0}, {1, 2}, {0, 2}}, "12 23 34 41 13");
  EXPECT_NEAR(Size(Block(ReadSample(MakeExodusElement("QUAD9", plane, 4)), "skin")), 6, 1e-9);
  const cont::DataTree shell =
      ReadSample(MakeExodusElement("SHELL4", {BoxCorners.begin(), BoxCorners.begin() + 4}, 6));
  EXPECT_DOUBLE_EQ(Size(shell), 2);
  EXPECT_DOUBLE_EQ(Size(Block(shell, "skin")), 6);
  EXPECT_THAT(Values(shell, "skin"), ElementsAre(3));
}

TEST_F(ExodusTest, APolyhedronIsMadeOfItsFaces) {
  NetCdfSample sample = MakeExodusElement("", BoxCorners, 6);
  sample.Variables.erase("connect1");
  sample.Dimensions["num_fa_blk"] = 1;
  sample.AddList("ebepecnt1", "num_el_in_blk1", 4, {6});
  sample.AddList("facconn1", "num_fac_per_el1", 4, {1, 2, 3, 4, 5, 6});
  sample.AddList("fbepecnt1", "num_fa_in_blk1", 4, {4, 4, 4, 4, 4, 4});
  sample.AddList("fbconn1", "num_nod_per_fa1", 4,
                 {1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 6, 5, 2, 3, 7, 6, 4, 3, 7, 8, 1, 4, 8, 5});
  const cont::DataTree tree = ReadSample(sample);
  EXPECT_NEAR(Size(tree), 6, 1e-12);
  EXPECT_NEAR(Size(Block(tree, "skin")), 22, 1e-12);
}

TEST_F(ExodusTest, StepsOfOneTimeAreAllKept) {
  NetCdfSample sample = MakeExodusCube();
  sample.Variables["time_whole"].Values = {7, 7};
  Folder.Put("a.e", sample.GetBytes());
  EXPECT_THAT(Open("a.e").Times, ElementsAre(1, 2));
  EXPECT_THAT(NumbersOf(Read("a.e").Fields.back().GetData()), ElementsAre(7));
}

TEST_F(ExodusTest, WrongNumbersAndUnknownElementsAreRefused) {
  for (const auto& [variable, cause] :
       {std::pair{"connect1", "the node 99"}, {"side_ss1", "the side 99"}, {"elem_ss1", "the element 99"}}) {
    NetCdfSample sample = MakeExodusCube();
    sample.Variables[variable].Values[0] = 99;
    ExpectRefused("a.exo", sample.GetBytes(), cause);
  }
  for (const Float64 id : {7.5, 1e19}) {
    NetCdfSample sample = MakeExodusCube();
    sample.Variables["eb_prop1"].Type = 6;
    sample.Variables["eb_prop1"].Values[0] = id;
    ExpectRefused("a.exo", sample.GetBytes(), "eb_prop1");
  }
  ExpectRefused("a.exo", MakeExodusElement("SUPER", BoxCorners, 1).GetBytes(),
                "\"SUPER\" elements of 8 nodes");
}

}  // namespace
}  // namespace vizlet::testing
