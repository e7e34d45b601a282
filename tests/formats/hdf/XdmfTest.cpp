#include "tests/formats/hdf/HdfSupport.h"

namespace vizlet::testing {
namespace {

std::string Tag(const std::string& name, const std::string& attributes, const std::string& inside = "") {
  return '<' + name + ' ' + attributes + '>' + inside + "</" + name + '>';
}
std::string Inline(const std::string& dimensions, const std::string& text, const std::string& more = "") {
  return Tag("DataItem", "Dimensions='" + dimensions + "' " + more, text);
}
std::string Attribute(const std::string& name, const std::string& item, const std::string& more = "") {
  return Tag("Attribute", "Name='" + name + "' " + more, item);
}
std::string Series(const std::string& name, const std::string& grids) {
  return Tag("Grid", "Name='" + name + "' GridType='Collection' CollectionType='Temporal'", grids);
}
std::string InDomain(const std::string& grids) {
  return Tag("Xdmf", "Version='3.0'", Tag("Domain", "", grids));
}

/// The unit square, as two triangles.
const std::string SquarePoints = Tag("Geometry", "GeometryType='XY'", Inline("4 2", "0 0 1 0 0 1 1 1"));
const std::string Square =
    Tag("Topology", "TopologyType='Triangle' NumberOfElements='2'", Inline("2 3", "0 1 2 1 2 3")) +
    SquarePoints;

class Xdmf : public HdfFileTest {
protected:
  cont::DataSet ParseGrid(const std::string& inside) const {
    return Parse("a.xdmf", InDomain(Tag("Grid", "", inside)));
  }
  Numbers ReadItem(const std::string& item) const {
    return ValuesOf(ParseGrid(Square + Attribute("p", item)), "p");
  }
  cont::TimeSeries OpenGrids(const std::string& grids) const {
    Folder.Put("a.xdmf", InDomain(grids));
    return Open("a.xdmf");
  }
};

TEST_F(Xdmf, ValuesComeFromTextHdfAndBinaryFiles) {
  RawHdf(Folder / "a b.h5").Put("g/p", {1, 2, 3, 4, 5, 6, 7, 8}, {2, 4});
  Folder.Put("a.bin", std::string("xx\0\1\0\2\1\0\xff\xff", 10));
  const std::string stored = Inline("2 4", " a b.h5:/g/p\n", "Format='HDF'");
  const auto slab = [](const std::string& choice, const std::string& source) {
    return Inline("4", Inline("3 2", choice) + source, "ItemType='HyperSlab'");
  };
  EXPECT_THAT(ReadItem(Inline("4", "0.1 2D1\r\n\t-3 4")), ElementsAre(0.1, 20, -3, 4));
  EXPECT_THAT(ReadItem(Inline("4", "a b.h5:/g/p|1 0:1 1:1 4:2 4", "Format='HDF'")), ElementsAre(5, 6, 7, 8));
  EXPECT_THAT(
      ReadItem(Inline("4", "a.bin", "Format='Binary' NumberType='Int' Precision='2' Endian='Big' Seek='2'")),
      ElementsAre(1, 2, 256, -1));
  for (const std::string& source : {stored, Inline("2 4", "1 2 3 4 5 6 7 8")}) {
    EXPECT_THAT(ReadItem(slab("0 1 1 2 2 2", source)), ElementsAre(2, 4, 6, 8));
    EXPECT_THAT(ReadItem(slab("1 0 1 1 1 4", source)), ElementsAre(5, 6, 7, 8));
  }
  EXPECT_THAT(ReadItem(Inline("4", Inline("4 2", "1 3 0 0 0 2 1 0") + stored, "ItemType='Coordinates'")),
              ElementsAre(8, 1, 3, 5));
  EXPECT_THAT(ReadItem(Inline("4 2", Inline("4", "1 4 9 16"),
                              "ItemType='Function' Function='JOIN($0, 1 - 2 * sqrt($0))'")),
              ElementsAre(1, -1, 4, -3, 9, -5, 16, -7));
}

TEST_F(Xdmf, AMixedTopologyHasCountsOnlyForCellsOfAnySize) {
  const cont::DataSet data =
      ParseGrid(Tag("Topology", "Type='Mixed' Dimensions='5'",
                    Inline("33", "1 1 3  2 2 0 1  16 4 3 0 2 1 3 0 1 3 3 1 2 3 3 2 0 3  4 0 1 2  34 0 1 2")) +
                SquarePoints);
  EXPECT_THAT(NumbersOf(data.GetCellSet().GetShapes()), ElementsAre(1, 3, 42, 5, 21));
  EXPECT_THAT(IdsOf(data), ElementsAre(3, 0, 1, 0, 1, 2, 3, 0, 1, 2, 0, 1, 2));
  EXPECT_THAT(NumbersOf(data.GetCellSet().GetPolyhedronFaces().CellOffsets.Widen()),
              ElementsAre(0, 0, 0, 4, 4, 4));
}

TEST_F(Xdmf, IdsMayStartAtOneAndPointsMayComeByAxis) {
  const cont::DataSet data = ParseGrid(
      Tag("Topology", "Type='POLYLINE' BaseOffset='1'", Inline("1 2", "2 1")) +
      Tag("Geometry", "Type='X_Y_Z'", Inline("2", "1 2") + Inline("2", "3 4") + Inline("2", "5 6")));
  EXPECT_THAT(IdsOf(data), ElementsAre(1, 0));
  EXPECT_THAT(PointsOf(data), ElementsAre(1, 3, 5, 2, 4, 6));
}

TEST_F(Xdmf, AGridsSlowestAxisIsZ) {
  const auto lastPoint = [&](const std::string& topology, const std::string& type, const std::string& items) {
    const Numbers points =
        PointsOf(ParseGrid(Tag("Topology", topology) + Tag("Geometry", "Type='" + type + "'", items)));
    return Numbers(points.end() - 3, points.end());
  };
  EXPECT_THAT(lastPoint("Type='3DCoRectMesh' Dimensions='2 3 4'", "ORIGIN_DXDYDZ",
                        Inline("3", "100 200 300") + Inline("3", "1 2 5")),
              ElementsAre(315, 204, 101));
  EXPECT_THAT(lastPoint("Type='2DCoRectMesh' Dimensions='3 4'", "ORIGIN_DXDY",
                        Inline("2", "100 200") + Inline("2", "1 5")),
              ElementsAre(215, 102, 0));
  EXPECT_THAT(
      lastPoint("Type='2DRectMesh' Dimensions='2 3'", "VXVY", Inline("3", "1 2 4") + Inline("2", "7 8")),
      ElementsAre(4, 8, 0));
  EXPECT_EQ(
      converters::GetVtkKind(ParseGrid(Tag("Topology", "Type='2DSMesh' Dimensions='2 2'") + SquarePoints)),
      VtkKind::StructuredGrid);
}

TEST_F(Xdmf, SymmetricTensorsGetTheirDiagonalFirstAndSetsBecomeFields) {
  const cont::DataSet data = ParseGrid(Square +
                                       Attribute("s", Inline("2 6", "11 12 13 22 23 33 0 0 0 0 0 0"),
                                                 "Center='Cell' AttributeType='Tensor6'") +
                                       Tag("Set", "Name='top' SetType='Node'", Inline("2", "2 3")) +
                                       Attribute("f", Inline("1", "0"), "Center='Face'"));
  EXPECT_THAT(ValuesOf(data, "s"), ElementsAre(11, 22, 33, 12, 23, 13, 0, 0, 0, 0, 0, 0));
  EXPECT_THAT(ValuesOf(data, "top"), ElementsAre(0, 0, 1, 1));
  EXPECT_THAT(Read("a.xdmf").Unread, ElementsAre(HasSubstr("\"f\"")));
}

TEST_F(Xdmf, FunctionsAndTagsOnOneMeshAreItsFields) {
  const std::string include =
      "<xi:include xpointer=\"xpointer(/Xdmf/Domain/Grid[@GridType='Uniform'][1]/*[self::Topology or "
      "self::Geometry])\"/>";
  const auto step = [&](const std::string& name, const std::string& time) {
    return Tag(
        "Grid", "",
        include + Tag("Time", "Value='" + time + "'") + Attribute(name, Inline("4 1", "0 0 0 " + time)));
  };
  const auto tags = [](const std::string& name, const std::string& type, const std::string& cell) {
    return Tag("Grid", "Name='" + name + "'",
               "<xi:include xpointer='xpointer(/Xdmf/Domain/Grid/Geometry)'/>" +
                   Tag("Topology", "Type='" + type + "'", Tag("DataItem", "", cell)) +
                   Attribute(name, Inline("1 1", "7"), "Center='Cell'"));
  };
  const cont::TimeSeries series =
      OpenGrids(Tag("Grid", "Name='mesh' GridType='Uniform'", Square) + tags("cells", "Triangle", "3 1 2") +
                tags("facets", "PolyLine", "0 1") + Series("u", step("u", "1") + step("u", "2")) +
                Series("p", step("p", "2") + step("p", "3")));
  EXPECT_THAT(series.Times, ElementsAre(1, 2, 3));
  const cont::DataTree tree = series.Read(1);
  ASSERT_EQ(tree.Blocks.size(), 2);
  EXPECT_EQ(tree.Blocks[1].Name, "facets");
  for (const char* name : {"u", "p"})
    EXPECT_THAT(ValuesOf(*tree.Blocks[0].Leaf, name), ElementsAre(0, 0, 0, 2));
  EXPECT_THAT(ValuesOf(*tree.Blocks[0].Leaf, "cells"), ElementsAre(::testing::IsNan(), 7));
  EXPECT_FALSE(series.Read(2).Blocks[0].Leaf->HasField("u"));
}

TEST_F(Xdmf, GridsWhoseCellsDifferOnlyInShapeStayApart) {
  const auto grid = [](const std::string& name, const std::string& cells) {
    return Tag("Grid", "Name='" + name + "'",
               Tag("Topology", "Type='Mixed'", Inline("10", cells)) + SquarePoints +
                   Attribute(name, Inline("2", "1 2"), "Center='Cell'"));
  };
  const cont::TimeSeries file =
      OpenGrids(grid("a", "5 0 1 3 2  6 0 1 2 3") + grid("b", "6 0 1 3 2  5 0 1 2 3"));
  EXPECT_EQ(file.Read(0).Blocks.size(), 2U);
}

TEST_F(Xdmf, StepsMayBeCollectionsInOtherFilesWithTheirTimesInAList) {
  const std::string referring =
      "<Topology Reference='/Xdmf/Domain/Topology[1]'/><Geometry "
      "Reference='XML'>//Geometry[@GeometryType]</Geometry>";
  Folder.Put("parts/b.xmf", InDomain(Square + Tag("Grid", "GridType='Collection'",
                                                  Tag("Grid", "Name='left'", referring) +
                                                      Tag("Grid", "Name='right'", referring))));
  const cont::TimeSeries series = OpenGrids(
      Series("run", Tag("Time", "TimeType='List'", Inline("2", "0.5 0.25")) +
                        "<xi:include href='parts/b.xmf' xpointer='xpointer(//Xdmf/Domain/Grid)'/><xi:include "
                        "href='parts\\b.xmf' xpointer='element(/1/1/3)'/>"));
  EXPECT_THAT(series.Times, ElementsAre(0.25, 0.5));
  EXPECT_EQ(series.Read(0).GetNumberOfCells(), 4);
  EXPECT_EQ(series.Read(1).Blocks.at(1).Name, "right");
}

TEST_F(Xdmf, ARestartReplacesTheEarlierStep) {
  const auto step = [](const std::string& value) {
    return Tag("Grid", "",
               Square + "<Time Value='1'/>" + Attribute("p", Inline("1", value), "Center='Grid'"));
  };
  const cont::DataTree tree = OpenGrids(Series("run", step("1") + step("2"))).Read(0);
  EXPECT_THAT(ValuesOf(tree.Leaf.value(), "p"), ElementsAre(2));
  EXPECT_THAT(tree.Unread, ElementsAre(HasSubstr("later step")));
}

TEST_F(Xdmf, FiniteElementFunctionsHaveTheirValuesAtTheirNodes) {
  const auto function = [](const std::string& name, const std::string& space, const std::string& indices,
                           const std::string& values) {
    return Attribute(name, Tag("DataItem", "", indices) + Tag("DataItem", "", values),
                     "ItemType='FiniteElementFunction' Center='Other' " + space);
  };
  // x + 10 y. An edge's degree of freedom has the number of the opposite corner, after the corners' own.
  const std::string quadratic = function("u", "ElementFamily='CG' ElementDegree='2'",
                                         "0 1 2 4 5 6  1 2 3 7 8 4", "0 1 10 11 5.5 5 0.5 10.5 6");
  const std::string others =
      function("v", "ElementFamily='CG' ElementDegree='1'", "0 1 2 4 4 4  1 2 3 4 4 4", "0 1 10 11 -1") +
      function("c", "ElementFamily='DG' ElementDegree='0'", "1 0", "8 7") +
      Attribute("p", Inline("4", "0 1 10 11")) +
      function("flux", "ElementFamily='RT' ElementDegree='1'", "0", "0");
  const cont::DataSet data = ParseGrid(Square + quadratic + others);
  const Numbers points = PointsOf(data);
  ASSERT_EQ(points.size(), 27);
  for (std::size_t i = 0; i < 9; ++i) {
    const Float64 wanted = points[3 * i] + 10 * points[3 * i + 1];
    EXPECT_THAT((Numbers{ValuesOf(data, "u")[i], ValuesOf(data, "p")[i], ValuesOf(data, "v")[2 * i],
                         ValuesOf(data, "v")[2 * i + 1]}),
                ElementsAre(wanted, wanted, wanted, -1));
  }
  EXPECT_THAT(ValuesOf(data, "c"), ElementsAre(7, 8));
  EXPECT_THAT(Read("a.xdmf").Unread, ElementsAre(HasSubstr("\"flux\"")));
  const cont::DataSet apart =
      ParseGrid(Square + function("d", "ElementFamily='DG' ElementDegree='1'", "0 1 2 3 4 5", "1 2 3 4 5 6"));
  EXPECT_THAT(ValuesOf(apart, "d"), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_TRUE(apart.HasJumps());
}

TEST_F(Xdmf, EntitiesAByteOrderMarkAndLatin1ReadLikeTheCleanFile) {
  const std::string clean = InDomain(Tag("Grid", "", Square));
  const std::string saved =
      "\xef\xbb\xbf<?xml version='1.0'?>\r\n<!DOCTYPE Xdmf SYSTEM 'Xdmf.dtd' [<!ENTITY n '4'><!ENTITY c '1 2 "
      "3'>]><!-- \xe9 -->" +
      Replaced(Replaced(clean, "'4 2'", "'&n; 2'"), "1 2 3", "&c;");
  EXPECT_EQ(Dump(Parse("b.XMF", saved)), Dump(Parse("a.xdmf", clean)));
}

TEST_F(Xdmf, DamageIsRefusedWithItsCause) {
  RawHdf(Folder / "a.h5").Put("p", {1, 2, 3, 4}).Put("unwritten", {}, {4});
  Folder.Put("cut.h5", Folder.Get("a.h5").substr(0, Folder.Get("a.h5").size() - 1));
  const auto hdf = [](const std::string& name) {
    return Square + Attribute("p", Inline("4", name, "Format='HDF'"));
  };
  const std::pair<std::string, std::string> cases[] = {
      {hdf("gone.h5:/p"), "\"gone.h5\", which is missing"},
      {hdf("cut.h5:/p"), "cut.h5: the file is cut short"},
      {hdf("a.h5:/g/q"), "\"/g/q\" is missing"},
      {hdf("a.h5:/unwritten"), "never written"},
      {hdf("a.h5:/p|1:1:4:4"), "too few"},
      {Square + Attribute("p", Inline("9999999999", "a.h5", "Format='Binary'")), "cut short"},
      {Square + Attribute("p", Inline("9999999999", "1")), "has 1 values"},
      {Square + Attribute("p", Inline("8", "1 2 3 4 5 6 7 8")), "8 values for 4 points"},
      {Square + Attribute("p", "<DataItem Reference='//Attribute/DataItem'/>"), "lead back to themselves"},
      {Replaced(Square, "NumberOfElements='2'", "NumberOfElements='3'"), "declares 3 cells"},
      {Replaced(Square, "1 2 3", "1 2 4"), "uses point 4"},
      {Replaced(Square, "Triangle", "Hexahedron_64"), "Hexahedron_64"},
      {Replaced(Square, "1 2 3", "&c;"), "entity"},
      {"<xi:include xpointer='element(/1/1/1)'/>", "include themselves"},
      {"<xi:include xpointer='xpointer(//Mesh)'/>", "finds nothing"}};
  for (const auto& [inside, cause] : cases) ExpectRefused("a.xdmf", InDomain(Tag("Grid", "", inside)), cause);
  const std::string whole = InDomain(Tag("Grid", "", Square));
  for (std::size_t size = 1; size < whole.size(); size += 7)
    ExpectRefused("a.xdmf", whole.substr(0, size), "cut short");
}

TEST_F(Xdmf, EarlyNamesAndUnitsOfTimeAreUnderstood) {
  const std::string integers = Inline("4", "1 2 3 4", "NumberType='Integer'");
  EXPECT_THAT(ReadItem(Tag("DataTransform", "Type='Function' Function='2 * $0'",
                           Replaced(integers, "DataItem", "DataStructure"))),
              ElementsAre(2, 4, 6, 8));
  EXPECT_THAT(OpenGrids(Tag("Grid", "", Tag("Time", "Value='0.25 ms'") + Square)).Times, ElementsAre(0.25));
}

}  // namespace
}  // namespace vizlet::testing
