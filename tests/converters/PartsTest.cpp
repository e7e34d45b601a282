#include <sstream>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

using ::testing::IsNan;
using ::testing::SizeIs;

std::string PartArray(const std::string& name, const std::string& values,
                      const std::string& type = "Float64") {
  return "<DataArray format='ascii' type='" + type + "' Name='" + name + "'>" + values + "</DataArray>";
}

std::string PartFile(const std::string& type, const std::string& content,
                     const std::string& attributes = "") {
  return "<VTKFile version='2.2' type='" + type + "'><" + type + ' ' + attributes + '>' + content + "</" +
         type + "></VTKFile>";
}

/// A row of squares from `first` to `last`.
std::string RowImage(int first, int last, const std::string& cellData, const std::string& pointData = "",
                     const std::string& placement = "") {
  const std::string extent = "Extent='" + std::to_string(first) + ' ' + std::to_string(last) + " 0 1 0 0'";
  return PartFile("ImageData",
                  "<Piece " + extent + "><CellData>" + cellData + "</CellData><PointData>" + pointData +
                      "</PointData></Piece>",
                  "Whole" + extent + ' ' + placement);
}

const std::string TwoParts = "<DataSet part='0' file='a.vtu'/><DataSet part='1' file='b.vtu'/>";

class Parts : public FileTest {
protected:
  cont::DataTree ReadSet(const std::string& type, const std::string& content,
                         const std::string& attributes = "") const {
    Folder.Put("set.vtm", PartFile(type, content, attributes));
    return Read("set.vtm");
  }
  /// The partitioned data set of these two files.
  cont::DataTree ReadPair(const std::string& a, const std::string& b,
                          const std::string& type = "vtkPartitionedDataSet") const {
    Folder.Put("a.vtu", a);
    Folder.Put("b.vtu", b);
    return ReadSet(type, TwoParts);
  }
  static std::vector<Float64> ValuesOf(const cont::DataTree& tree, const std::string& name) {
    return NumbersOf(tree.GetLeaves().at(0).GetField(name).GetData());
  }
  static Id3 SizeOfGrid(const cont::DataTree& tree) {
    return tree.GetLeaves().at(0).GetCellSet().GetExtent().PointDimensions;
  }
};

TEST_F(Parts, OfEveryKindOfSetArePiecesOfOneMesh) {
  const std::vector<cont::Piece> pieces(2, {4, 1});
  Folder.Put("empty.vtu", PartFile("PolyData", "<Piece NumberOfPoints='0'/>"));
  const std::string withEmpty = TwoParts + "<DataSet part='2' file='empty.vtu'/>";
  for (const cont::DataTree& tree :
       {ReadPair(XmlTetrahedron, XmlTetrahedron), ReadSet("Collection", withEmpty),
        ReadSet("vtkMultiBlockDataSet", "<Piece>" + withEmpty + "<DataSet/></Piece>").Blocks.at(0),
        ReadSet("vtkPartitionedDataSetCollection", "<Partitions>" + TwoParts + "</Partitions>")
            .Blocks.at(0)}) {
    EXPECT_THAT(tree.Blocks, IsEmpty());
    EXPECT_EQ(tree.GetLeaves().at(0).GetPieces(), pieces);
  }
  const std::string child = "CHILD 4\n" + LegacyTetrahedron + "ENDCHILD\n";
  const std::string head = "# vtk DataFile Version 5.1\ntitle\nASCII\nDATASET PARTITIONED\nCHILDREN 2\n";
  EXPECT_EQ(Parse("a.vtk", head + child + child).GetPieces(), pieces);
}

TEST_F(Parts, ThatFillABoxAreOneGridWithoutTheGhostsCopies) {
  // Only the cells are flagged, and the points beyond a part's own cells hold nothing of use.
  const cont::DataTree tree =
      ReadPair(RowImage(0, 2, PartArray("c", "1 -9") + PartArray("vtkGhostType", "0 1", "UInt8"),
                        PartArray("x", "0 1 -9 0 1 -9")),
               RowImage(0, 2, PartArray("c", "-9 2") + PartArray("vtkGhostType", "1 0", "UInt8"),
                        PartArray("x", "-9 1 2 -9 1 2")));
  EXPECT_EQ(SizeOfGrid(tree), Id3(3, 2, 1));
  EXPECT_THAT(ValuesOf(tree, "c"), ElementsAre(1, 2));
  EXPECT_THAT(ValuesOf(tree, "x"), ElementsAre(0, 1, 2, 0, 1, 2));
}

TEST_F(Parts, ThatAreImagesWithTheirOwnOriginsAreOneGrid) {
  const cont::DataTree tree =
      ReadPair(RowImage(0, 1, PartArray("c", "4"), "", "Origin='0.3 0 0' Spacing='0.1 1 1'"),
               RowImage(0, 3, PartArray("c", "1 2 3"), "", "Spacing='0.1 1 1'"), "Collection");
  EXPECT_EQ(SizeOfGrid(tree), Id3(5, 2, 1));
  EXPECT_THAT(ValuesOf(tree, "c"), ElementsAre(1, 2, 3, 4));
  EXPECT_NEAR(tree.GetBounds().X.Min, 0, 1e-15);
}

TEST_F(Parts, ThatAreNotOneGridKeepEveryCellAndValue) {
  const std::string first = RowImage(0, 1, "", PartArray("u", "1 1 1 1"));
  for (const std::string& second :
       {RowImage(1, 2, "", PartArray("u", "2 2 2 2")), RowImage(2, 3, "", PartArray("u", "2 2 2 2")),
        RowImage(0, 1, "", PartArray("u", "2 2 2 2"), "Origin='0 0 1'")}) {
    const cont::DataTree tree = ReadPair(first, second);
    EXPECT_THAT(tree.GetLeaves().at(0).GetPieces(), SizeIs(2));
    EXPECT_THAT(ValuesOf(tree, "u"), ElementsAre(1, 1, 1, 1, 2, 2, 2, 2));
    EXPECT_THAT(tree.Unread, ElementsAre(HasSubstr("grid structure")));
  }
  const auto rectilinear = [](const std::string& x) {
    return PartFile("RectilinearGrid", "<Piece Extent='0 1 0 1 0 0'><Coordinates>" + PartArray("x", x) +
                                           PartArray("y", "0 1") + PartArray("z", "0") +
                                           "</Coordinates></Piece>");
  };
  const cont::DataTree local = ReadPair(rectilinear("0 1"), rectilinear("1 3"));
  EXPECT_EQ(local.GetNumberOfCells(), 2);
  EXPECT_EQ(local.GetBounds().X, Range(0, 3));
}

TEST_F(Parts, WithUnlikeFieldsLoseNone) {
  const std::string other = Replaced(XmlTetrahedron, R"("p")", R"("q")");
  EXPECT_THAT(ValuesOf(ReadPair(XmlTetrahedron, other), "q"),
              ElementsAre(IsNan(), IsNan(), IsNan(), IsNan(), 1.5, 23, -4, 0.25));
  EXPECT_THAT(ReadSet("Collection", TwoParts).Blocks, SizeIs(2));
  const std::string inBar = Replaced(XmlTetrahedron, R"(Name="p")", R"(Name="p" units="bar")");
  EXPECT_THAT(ReadPair(XmlTetrahedron, inBar).Blocks, SizeIs(2));
}

TEST_F(Parts, OfACollectionWithOtherNamesAreBlocks) {
  Folder.Put("a.vtu", XmlTetrahedron);
  const cont::DataTree tree = ReadSet("Collection",
                                      "<DataSet group='fluid' part='0' file='a.vtu'/>"
                                      "<DataSet group='solid' name='pin' part='0' file='a.vtu'/>"
                                      "<DataSet group='fluid' part='1' file='a.vtu'/>");
  ASSERT_THAT(tree.Blocks, SizeIs(2));
  EXPECT_EQ(tree.Blocks[0].Name, "fluid");
  EXPECT_THAT(tree.Blocks[0].GetLeaves().at(0).GetPieces(), SizeIs(2));
  EXPECT_EQ(tree.Blocks[1].Name + '/' + tree.Blocks[1].Blocks.at(0).Name, "solid/pin");
}

TEST_F(Parts, AreCroppedToTheirDeclaredExtents) {
  Folder.Put("a.vti", RowImage(-1, 2, PartArray("c", "-9 1 -9"), PartArray("x", "-9 0 1 -9 -9 0 1 -9")));
  Folder.Put("b.vti", RowImage(0, 3, PartArray("c", "-9 2 -9"), PartArray("x", "-9 1 2 -9 -9 1 2 -9")));
  const cont::DataTree tree =
      ReadSet("PImageData",
              "<Piece Extent='0 1 0 1 0 0' Source='a.vti'/><Piece Extent='1 2 0 1 0 0' Source='b.vti'/>",
              "WholeExtent='0 2 0 1 0 0'");
  EXPECT_THAT(ValuesOf(tree, "c"), ElementsAre(1, 2));
  EXPECT_THAT(ValuesOf(tree, "x"), ElementsAre(0, 1, 2, 0, 1, 2));
  EXPECT_THAT(tree.Unread, IsEmpty());
}

/// A .pvti of two rows of squares, each declared with its file's own extent.
class GridPieces : public Parts {
protected:
  cont::DataTree ReadRows(int end, const std::string& first, int start, int last, const std::string& second,
                          bool onCells = false) const {
    std::string pieces;
    const auto add = [&](const std::string& name, int from, int to, const std::string& row) {
      Folder.Put(name, onCells ? RowImage(from, to, PartArray("u", row))
                               : RowImage(from, to, "", PartArray("u", row + ' ' + row)));
      pieces += "<Piece Extent='" + std::to_string(from) + ' ' + std::to_string(to) + " 0 1 0 0' Source='" +
                name + "'/>";
    };
    add("a.vti", 0, end, first);
    add("b.vti", start, last, second);
    return ReadSet("PImageData", pieces,
                   "Origin='10 0 0' WholeExtent='0 " + std::to_string(last) + " 0 1 0 0'");
  }
};

TEST_F(GridPieces, ThatDifferWhereTheyMeetKeepBothValues) {
  const cont::DataTree tree = ReadRows(1, "1 1", 1, 2, "2 2");
  EXPECT_THAT(ValuesOf(tree, "u"), ElementsAre(1, 1, 1, 1, 2, 2, 2, 2));
  EXPECT_THAT(tree.GetLeaves().at(0).GetPieces(), SizeIs(2));
  EXPECT_EQ(tree.GetBounds().X, Range(10, 12));
  EXPECT_THAT(ErrorOf([&] { Write(tree, "one.vti"); }), HasSubstr("differ where they meet"));
  EXPECT_THAT(ReadRows(1, "1e30 1e-3", 1, 2, "2e-3 0").GetLeaves().at(0).GetPieces(), SizeIs(2));
}

TEST_F(GridPieces, ThatDifferByRoundingAreOneGrid) {
  EXPECT_EQ(SizeOfGrid(ReadRows(1, "1 0.3", 1, 2, "0.30000000000000004 2")), Id3(3, 2, 1));
  const cont::DataTree tree = ReadRows(1, "1 1e-17", 1, 2, "-2e-16 2");
  EXPECT_EQ(SizeOfGrid(tree), Id3(3, 2, 1));
  EXPECT_THAT(tree.Unread, ElementsAre(HasSubstr("last digits")));
}

TEST_F(GridPieces, LoseAHaloThatLiesInsideTheirExtents) {
  EXPECT_THAT(ValuesOf(ReadRows(3, "1 2 -9", 1, 4, "-9 3 4", true), "u"), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(ValuesOf(ReadRows(2, "0 1 -9", 1, 3, "-9 2 3"), "u"), ElementsAre(0, 1, 2, 3, 0, 1, 2, 3));
}

TEST_F(GridPieces, ThatBothOwnACellMustAgreeOnIt) {
  EXPECT_THAT(ValuesOf(ReadRows(2, "1 2", 1, 3, "2 3", true), "u"), ElementsAre(1, 2, 3));
  EXPECT_THAT(ErrorOf([&] { ReadRows(2, "1 2", 1, 3, "7 3", true); }), HasSubstr("overlap and differ"));
}

TEST_F(Parts, MayHaveAnUndeclaredArray) {
  Folder.Put("a.vti", RowImage(0, 1, PartArray("c", "1"), PartArray("debug", "0 0 0 0")));
  Folder.Put("b.vti", RowImage(1, 2, PartArray("c", "2")));
  for (const char* type : {"PImageData", "PUnstructuredGrid"}) {
    const cont::DataTree tree = ReadSet(type,
                                        "<PCellData><PDataArray Name='c' units='K'/></PCellData><Piece "
                                        "Source='a.vti'/><Piece Source='b.vti'/>",
                                        "WholeExtent='0 2 0 1 0 0'");
    EXPECT_THAT(ValuesOf(tree, "c"), ElementsAre(1, 2));
    EXPECT_EQ(tree.GetLeaves().at(0).GetField("c").GetUnits(), "K");
    EXPECT_THAT(tree.Unread, ElementsAre(HasSubstr(R"("debug", which only some pieces have)")));
  }
}

TEST_F(Parts, OfATableFollowOneAnother) {
  const auto rows = [](int count, const std::string& values) {
    return "<Piece NumberOfRows='" + std::to_string(count) + "'><RowData>" + PartArray("x", values) +
           "</RowData></Piece>";
  };
  const std::string about = "<FieldData>" + PartArray("n", "7") + "</FieldData>";
  EXPECT_THAT(ValuesOf(ReadSet("Table", rows(2, "1 2") + rows(0, "") + rows(1, "3")), "x"),
              ElementsAre(1, 2, 3));
  EXPECT_THAT(ValuesOf(ReadPair(PartFile("Table", rows(2, "1 2")), PartFile("Table", rows(1, "3"))), "x"),
              ElementsAre(1, 2, 3));
  Folder.Put("a.vtt", PartFile("Table", about + rows(1, "1")));
  const cont::DataTree tree = ReadSet(
      "PTable", "<PRowData><PDataArray Name='x'/></PRowData><Piece Source='a.vtt'/><Piece Source='a.vtt'/>");
  EXPECT_THAT(ValuesOf(tree, "x"), ElementsAre(1, 1));
  EXPECT_THAT(ValuesOf(tree, "n"), ElementsAre(7));
}

TEST_F(Parts, OfACollectionLieInTheGroupsOfItsAssembly) {
  const std::string head = "# vtk DataFile Version 5.1\ntitle\nASCII\nDATASET ";
  const auto child = [&](const std::string& name) {
    return "CHILD 37 [" + name + "]\n" + head + "PARTITIONED\nCHILDREN 1\nCHILD 4\n" + LegacyTetrahedron +
           "ENDCHILD\nENDCHILD\n";
  };
  Folder.Put(
      "a.vtk",
      head + "PARTITIONED_COLLECTION\nCHILDREN 3\n" + child("air") + child("pin") + child("") +
          "DATAASSEMBLY 1\n<all type='vtkDataAssembly' version='1.0' id='0'>"
          "<steel id='1' label='Steel parts'><dataset id='1'/><nut id='2'><dataset id='2'/></nut></steel>"
          "<moving id='3'><dataset id='1'/></moving></all>\n");
  const cont::DataTree tree = Read("a.vtk");
  const std::function<std::string(const cont::DataTree&)> outline = [&](const cont::DataTree& group) {
    std::string text;
    for (const cont::DataTree& block : group.Blocks)
      text += block.Name + (block.Leaf ? "*" : '(' + outline(block) + ')');
    return text;
  };
  EXPECT_EQ(outline(tree), "Steel parts(pin*nut*)moving(pin())air*");
  EXPECT_THAT(tree.Unread, ElementsAre(HasSubstr("several groups")));
}

TEST_F(Parts, OfAnAmrHierarchyCoverEachPlaceOnce) {
  Folder.Put("a.vti", RowImage(0, 3, PartArray("c", "1 2 3")));
  Folder.Put("b.vti", RowImage(0, 2, PartArray("c", "4 5"), "", "Origin='1 0 0' Spacing='0.5 1 1'"));
  const cont::DataTree tree = ReadSet(
      "vtkOverlappingAMR",
      "<Block level='1'><DataSet file='b.vti'/></Block><Block level='0'><DataSet file='a.vti'/></Block>");
  EXPECT_THAT(ValuesOf(tree, "vtkGhostType"), ElementsAre(0, 8, 0));
  EXPECT_FALSE(tree.GetLeaves().at(1).HasField("vtkGhostType"));
}

/// The entries of a .pvd, and the steps that come of them. Each is `time:file`, or `time:file:part`, where
/// the file is the one value that it holds.
class History : public Parts {
protected:
  std::string Replay(const std::string& entries) const {
    std::string list;
    std::istringstream words(entries);
    for (std::string word; words >> word;) {
      const std::size_t colon = word.find(':');
      const std::string file = word.substr(colon + 1, 1);
      const std::string part = word.size() > colon + 2 ? " part='" + word.substr(colon + 3) + "'" : "";
      Folder.Put(file + ".vtu", Replaced(XmlTetrahedron, "1.5", file));
      list.append("<DataSet timestep='" + word.substr(0, colon) + "'")
          .append(part)
          .append(" file='" + file + ".vtu'/>");
    }
    const cont::TimeSeries series =
        converters::OpenFile(GetFormats(), Folder.Put("a.pvd", PartFile("Collection", list)));
    std::ostringstream steps;
    for (std::size_t step = 0; step < series.Times.size(); ++step) {
      steps << (step > 0 ? " " : "") << series.Times[step] << ':';
      const std::vector<Float64> values = ValuesOf(series.Read(step), "p");
      for (std::size_t i = 0; i < values.size(); i += 4) steps << values[i];
    }
    return steps.str();
  }
};

TEST_F(History, ARepeatedEntryReplacesTheEarlierOne) {
  EXPECT_EQ(Replay("0:0 1:1 0:0 1:1"), "0:0 1:1");
  EXPECT_EQ(Replay("0:0 1:1 1:2 2:3"), "0:0 1:2 2:3");
  EXPECT_EQ(Replay("0:0:0 0:1:0"), "0:1");
  EXPECT_EQ(Replay("0:0:0 0:1:1 0:2:0"), "0:21");
}

TEST_F(History, ARestartDropsTheStepsThatItOverrules) {
  EXPECT_EQ(Replay("0:0 1:1 2:2 3:3 1:4 2.5:5 4:6"), "0:0 1:4 2.5:5 4:6");
  EXPECT_EQ(Replay("0:0 1:1 2:2 3:3 1:4"), "0:0 1:4 2:2 3:3");
  EXPECT_EQ(Replay("0:0 1:1 2:2 3:3 1:1 1.5:2"), "0:0 1:1 1.5:2 3:3");
}

TEST_F(History, ARestartMayHaveFewerParts) {
  EXPECT_EQ(Replay("0:0:0 0:1:1 1:2:0 1:3:1 1:4:0 2:5:0"), "0:01 1:4 2:5");
  EXPECT_EQ(Replay("0:0:0 0:1:1 1:2:0 1:3:1 0:4:0 0:5:1 1:6:0 1:7:1"), "0:45 1:67");
}

TEST_F(History, TimesOutOfOrderAndUnnumberedPartsLoseNothing) {
  EXPECT_EQ(Replay("1:1 10:2 11:3 2:4 20:5"), "1:1 2:4 10:2 11:3 20:5");
  EXPECT_EQ(Replay("0:0:0 1:1:0 0:2:1 1:3:1"), "0:02 1:13");
  EXPECT_EQ(Replay("0:0 0:1"), "0:01");
  EXPECT_EQ(Replay("0:0:0 0:1:0 1:2:0 1:3:0"), "0:01 1:23");
}

TEST_F(History, ATimeIsTheSameWithOtherDigitsButASmallStepIsAStep) {
  EXPECT_EQ(Replay("0:0 0.333333:1 1:2 0.333333333333:3 1:4"), "0:0 0.333333:3 1:4");
  EXPECT_EQ(Replay("0.3:0 0.30000000000000004:1 1:2"), "0.3:1 1:2");
  EXPECT_EQ(Replay("0.1:0:0 0.100000001:1:1"), "0.1:01");
  EXPECT_EQ(Replay("1000000000:0 1000000001:1"), "1e+09:0 1e+09:1");
}

}  // namespace
}  // namespace vizlet::testing
