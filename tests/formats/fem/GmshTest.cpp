#include "tests/formats/fem/FemSupport.h"

namespace vizlet::testing {
namespace {

using Gmsh = FemTest;

const std::string OldMsh = MakeMsh(false, Encoding::Text);

TEST_F(Gmsh, EveryVersionAndEncodingGivesTheSameMeshGroupsAndSteps) {
  for (const bool isVersion4 : {false, true}) {
    for (const Encoding encoding : {Encoding::Text, Encoding::LittleEndian, Encoding::BigEndian}) {
      const cont::TimeSeries series = Open("a.msh", MakeMsh(isVersion4, encoding));
      ASSERT_THAT(series.Times, ElementsAre(0.5, 2));
      const cont::DataSet last = *series.Read(1).Leaf;
      EXPECT_THAT(PlacesOf(last), ElementsAre(0, 0, 0, 3, 0, 0, 0, 2, 0, 0, 0, 1));
      ASSERT_EQ(last.GetNumberOfCells(), 2);
      EXPECT_THAT(PointsOfCell(last, 0), ElementsAre(0, 2, 1));
      EXPECT_THAT(ValuesOf(last, "T"), ElementsAre(0, 6, 0, 0));
      EXPECT_THAT(ValuesOf(last, "q"), ElementsAre(8, 8));
      EXPECT_THAT(ValuesOf(last, "node_id"), ElementsAre(10, 20, 90000, 7));
      EXPECT_THAT(ValuesOf(last, "gmsh:geometrical"), ElementsAre(4, 9));
      EXPECT_THAT(ValuesOf(last, "floor_group"), ElementsAre(1, 0));
      EXPECT_THAT(ValuesOf(last, "body_group"), ElementsAre(0, 1));
      EXPECT_THAT(ValuesOf(last, "all of it_group"), ElementsAre(0, 1));
      EXPECT_THAT(ValuesOf(last, "physical all of it"), ElementsAre(2));
      EXPECT_TRUE(last.GetField("floor_group").HoldsLabels());
    }
  }
}

TEST_F(Gmsh, AFileAsWindowsSavesItOrWithItsMeshRepeatedReadsTheSame) {
  const std::string clean = Dump(Parse("a.msh", OldMsh));
  EXPECT_EQ(Dump(Parse("a.MSH", "\xef\xbb\xbf" + Replaced(OldMsh, "\n", "\r\n"))), clean);
  EXPECT_EQ(Dump(Parse("a.msh", OldMsh + OldMsh.substr(0, OldMsh.find("$NodeData")))), clean);
}

TEST_F(Gmsh, NodesMayFollowTheirElementsAndHaveNumbersBeyond32Bits) {
  const cont::DataSet mesh =
      Parse("a.msh",
            "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Elements\n1\n6 1 0 5000000000 1\n$EndElements\n"
            "$Nodes\n2\n1 0 0 0\n5000000000 1 0 0\n$EndNodes\n");
  EXPECT_THAT(PointsOfCell(mesh, 0), ElementsAre(1, 0));
  EXPECT_THAT(ValuesOf(mesh, "node_id"), ElementsAre(1, 5e9));
  EXPECT_THAT(ValuesOf(mesh, "element_id"), ElementsAre(6));
}

TEST_F(Gmsh, StepsWhoseTimesDoNotRiseAreNumbered) {
  const cont::TimeSeries series =
      Open("a.msh", Replaced(OldMsh, "\n2\n3\n1\n1\n4\n", "\n0.5\n3\n1\n1\n4\n"), {{"fields", "gmsh:time"}});
  EXPECT_THAT(series.Times, ElementsAre(0, 1));
  EXPECT_THAT(ValuesOf(*series.Read(1).Leaf, "gmsh:time"), ElementsAre(0.5));
}

TEST_F(Gmsh, ValuesAtEachElementsNodesKeepTheirJumpsAndFollowTheirScheme) {
  const cont::DataSet separate = Parse("a.msh", MshWithJump);
  EXPECT_THAT(ValuesOf(separate, "s"), ElementsAre(1, 1, 1, 3, 3, 3));
  EXPECT_THAT(ValuesOf(separate, "r"), ElementsAre(5, 6, 5, 5, 6, 5));
  const cont::DataTree averaged = Open("a.msh", MshWithJump, {{"element-node-data", "average"}}).Read(0);
  EXPECT_THAT(ValuesOf(*averaged.Leaf, "s"), ElementsAre(1, 2, 2, 3));
}

TEST_F(Gmsh, WallsBetweenPartitionsAreLeftOut) {
  const std::string partitions =
      "$EndEntities\n$PartitionedEntities\n2\n0\n0 0 1 1\n"
      "4 3 1 2 1 2 0 0 0 1 1 1 1 1 0\n9 3 1 1 2 0 0 0 1 1 1 1 1 0\n$EndPartitionedEntities";
  const cont::DataSet mesh =
      Parse("a.msh", Replaced(MakeMsh(true, Encoding::Text), "$EndEntities", partitions));
  EXPECT_THAT(ValuesOf(mesh, "element_id"), ElementsAre(50));
  EXPECT_THAT(ValuesOf(mesh, "gmsh:partition"), ElementsAre(2));
  EXPECT_THAT(ValuesOf(mesh, "gmsh:geometrical"), ElementsAre(1));
}

TEST_F(Gmsh, OtherFormsAreRefusedByName) {
  ExpectRefused("a.msh", "(0 \"Grid\")\n(2 3)\n", "Fluent");
  ExpectRefused("a.msh", "$NOD\n0\n$ENDNOD\n", "version 1");
  ExpectRefused("a.msh", Replaced(OldMsh, "2.2 0 8", "3 0 8"), "version is \"3\"");
  ExpectRefused("a.msh", Replaced(OldMsh, "3 2 2 ", "3 20 2 "), "incomplete element");
  ExpectRefused("a.msh", Replaced(OldMsh, "1 4 10 ", "1 4 11 "), "element 3 has the node 11");
  ExpectRefused("a.msh", Replaced(OldMsh, "$Nodes\n4", "$Nodes\n4000000000"), "cannot fit");
}

TEST_F(Gmsh, ACutFileIsRefused) {
  for (const std::string& whole : {OldMsh, MakeMsh(true, Encoding::LittleEndian)}) {
    ExpectCutsRefused("cut.msh", whole, [](std::string_view kept) {
      return kept.ends_with("$EndElements") || kept.ends_with("$EndNodeData") ||
             kept.ends_with("$EndElementData");
    });
  }
}

}  // namespace
}  // namespace vizlet::testing
