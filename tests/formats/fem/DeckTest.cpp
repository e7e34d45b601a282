#include <cmath>
#include <set>

#include "tests/formats/fem/FemSupport.h"

namespace vizlet::testing {
namespace {

using Deck = FemTest;

TEST_F(Deck, NodesElementsAndSetsAreReadAsPeopleTypeThem) {
  const cont::DataSet mesh = Parse("a.inp", FlatDeck);
  EXPECT_THAT(PlacesOf(mesh), ElementsAre(0, 0, 0, 3, 0, 0, 0, 2, 0, 0, 0, 1));
  EXPECT_THAT(PointsOfCell(mesh, 0), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(ValuesOf(mesh, "My body_group"), ElementsAre(1));
  EXPECT_THAT(ValuesOf(mesh, "Low_node_group"), ElementsAre(1, 1, 1, 0));
  EXPECT_THAT(ValuesOf(mesh, "Both_node_group"), ElementsAre(1, 1, 1, 1));
  EXPECT_EQ(ValuesOf(mesh, "MaterialIds"), ValuesOf(mesh, "material Steel"));
  EXPECT_THAT(Read("a.inp").Unread, ElementsAre("the keywords *STATIC, *STEP"));
  EXPECT_EQ(Dump(Parse("all.msh", "\xef\xbb\xbf" + Replaced(FlatDeck, "\n", "\r\n"))), Dump(mesh));
}

TEST_F(Deck, SurplusNodesAndAnEmptyLastStepAreTakenAsCalculixTakesThem) {
  const cont::DataTree tree = Open("a.inp", FlatDeck + "*ELEMENT, TYPE=T3D2\n2, 10, 20, 7,\n*STEP\n").Read(0);
  EXPECT_THAT(PointsOfCell(*tree.Leaf, 1), ElementsAre(0, 1));
  EXPECT_THAT(tree.Unread, Contains(HasSubstr("surplus nodes")));
}

TEST_F(Deck, InstancesAreMovedThenTurnedAndKeepTheirSets) {
  const cont::DataSet mesh = Parse("a.inp", AssemblyDeck);
  const std::vector<Float64> places = PlacesOf(mesh);
  EXPECT_THAT(std::span(places).subspan(12),
              Pointwise(DoubleNear(1e-14), {0, 1, 0, 0, 4, 0, -2, 1, 0, 0, 1, 1}));
  EXPECT_THAT(PointsOfCell(mesh, 0), ElementsAre(1, 5));
  EXPECT_THAT(PointsOfCell(mesh, 2), ElementsAre(4, 5, 6, 7));
  EXPECT_THAT(ValuesOf(mesh, "InstanceIds"), ElementsAre(0, 1, 2));
  EXPECT_THAT(ValuesOf(mesh, "Tips_node_group"), ElementsAre(0, 0, 0, 1, 0, 0, 0, 1));
  EXPECT_THAT(ValuesOf(mesh, "A.Body_group"), ElementsAre(0, 1, 0));
  EXPECT_THAT(ValuesOf(mesh, "Turned_group"), ElementsAre(0, 0, 1));
}

TEST_F(Deck, GeneratedNodesAndElementsLieWhereTheKeywordsSay) {
  const cont::DataSet mesh = Parse("a.inp", GeneratedDeck);
  EXPECT_THAT(ValuesOf(mesh, "element_id"), ElementsAre(1, 2, 101, 102));
  EXPECT_THAT(ValuesOf(mesh, "USED_node_group"), ::testing::Each(1));
  std::vector<Float64> corners;
  for (const Id point : PointsOfCell(mesh, 3)) {
    for (const Id axis : {0, 1})
      corners.push_back(PlacesOf(mesh)[static_cast<std::size_t>(3 * point + axis)]);
  }
  const Float64 middle = (2 * std::sqrt(0.5) + 2) / 3;
  EXPECT_THAT(corners, Pointwise(DoubleNear(1e-14), {10 + middle, middle, 12., 2., 10., 4., 10., 2.}));
  const cont::DataSet turned =
      Parse("a.inp", "*SYSTEM\n1,1,1, 1,9,1\n1,1,9\n*NODE\n1,2,3,4\n*ELEMENT,TYPE=MASS\n1,1");
  EXPECT_THAT(PlacesOf(turned), ElementsAre(5, 3, 4));
}

TEST_F(Deck, ManySetsAreNumberedByTheirCombinations) {
  std::ostringstream deck;
  deck << "*NODE\n1\n";
  for (int i = 1; i <= 200; ++i) deck << "*ELEMENT,TYPE=MASS,ELSET=G" << i << '\n' << i << ",1\n";
  const cont::DataSet mesh = Parse("a.inp", deck.str() + "*ELSET,ELSET=Pair\nG3,3,200\n");
  const std::vector<Float64> numbers = ValuesOf(mesh, "GroupIds");
  EXPECT_EQ(std::set(numbers.begin(), numbers.end()).size(), 200);
  EXPECT_THAT(ValuesOf(mesh, "group G3"), ElementsAre(numbers[2]));
  EXPECT_THAT(ValuesOf(mesh, "group Pair"), ElementsAre(numbers[2], numbers[199]));
  EXPECT_FALSE(mesh.HasField("G3_group"));
}

TEST_F(Deck, IncludedFilesAreReadInPlace) {
  Folder.Put("mesh/Nodes.txt", "1, 0\n*INCLUDE, INPUT=more.txt\n");
  Folder.Put("mesh/more.txt", "2, 5");
  Folder.Put("bar.txt", "1, 1, 2\n");
  const std::string deck = "*NODE\n*include,input=\"mesh\\nodes.txt\"\n*ELEMENT, TYPE=T3D2, INPUT=bar.txt\n";
  EXPECT_THAT(PlacesOf(Parse("a.inp", deck)), ElementsAre(0, 0, 0, 5, 0, 0));
  Folder.Put("bar.txt", "1, 1, x\n");
  ExpectRefused("a.inp", deck, "line 1 of " + Folder / "bar.txt");
  ExpectRefused("a.inp", "*INCLUDE, INPUT=gone.inp", "\"gone.inp\", but there is no such file");
  ExpectRefused("a.inp", "*INCLUDE, INPUT=a.inp", "includes itself");
}

TEST_F(Deck, WhatIsNotFollowedIsRefusedByName) {
  ExpectRefused("a.inp", "# AVS\n4 1 0 0 0\n1 0 0 0\n", "AVS UCD");
  ExpectRefused("a.inp", FlatDeck + "*NMAP, NSET=All, TYPE=SCALE\n", "*NMAP");
  ExpectRefused("a.inp", FlatDeck + "*ELEMENT, TYPE=C3D4\n50, 7, 7, 7, 7", "element 50 is defined twice");
  ExpectRefused("a.inp", FlatDeck + "*ELGEN\n50, 99999, 1, 1, 99999, 1, 100000", "limit");
  ExpectRefused("a.inp", "*NODE\n1\n1000001,1\n*NGEN\n1,1000001\n", "limit");
  ExpectRefused("a.inp", FlatDeck + "*ELGEN\n50, 2, 2147483647\n", "element 51 has the node 2147483657");
  const std::string user = FlatDeck + "*ELEMENT, TYPE=U1\n2, 10, 20\n";
  ExpectRefused("a.inp", user, "\"U1\"");
  EXPECT_EQ(Open("a.inp", user, {{"unknown-elements", "skip"}}).Read(0).GetNumberOfCells(), 1);
}

TEST_F(Deck, ACutFileIsRefusedWhereThatCanBeTold) {
  ExpectRefused("a.inp", FlatDeck.substr(0, FlatDeck.find("90000")), "cut short");
  ExpectRefused("a.inp", FlatDeck.substr(0, FlatDeck.find("** in")), "cut short");
  ExpectRefused("a.inp", FlatDeck.substr(0, FlatDeck.find("*End")), "cut short");
  const std::size_t between = AssemblyDeck.find("*Assembly");
  ExpectCutsRefused("cut.inp", AssemblyDeck, [&](std::string_view kept) {
    return (kept.size() + 1 >= between && kept.size() < between + 9) || kept.ends_with("*End Assembly");
  });
}

}  // namespace
}  // namespace vizlet::testing
