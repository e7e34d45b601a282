#include <vtkCellData.h>
#include <vtkDataSetReader.h>
#include <vtkInformation.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkUnstructuredGrid.h>
#include <vtkXMLUnstructuredGridReader.h>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

using ::testing::StartsWith;

/// What VTK's files can hold besides plain meshes and fields.
class VtkForms : public FileTest {
protected:
  vtkSmartPointer<vtkDataSet> ReadWithVtk(const std::string& name) const {
    const auto read = [&](auto& reader) -> vtkSmartPointer<vtkDataSet> {
      reader.SetFileName((Folder / name).c_str());
      reader.Update();
      return reader.GetOutput();
    };
    return name.ends_with(".vtk") ? read(*vtkNew<vtkDataSetReader>())
                                  : read(*vtkNew<vtkXMLUnstructuredGridReader>());
  }
  std::vector<std::string> GetUnread(const std::string& text) const {
    Folder.Put("a.vtk", text);
    return Read("a.vtk").Unread;
  }

  const std::string Head = "# vtk DataFile Version 3.0\ntitle\nASCII\nDATASET ";
};

TEST_F(VtkForms, UnitsAreKeptAndVtkReadsThem) {
  const std::string key = R"(<InformationKey name="UNITS_LABEL"> N/m² &lt;%41&gt; </InformationKey>)";
  const cont::DataSet data = Parse("a.vtu", Replaced(XmlTetrahedron, "0.25", "0.25" + key));
  for (const char* name : {"b.vtu", "b.vtk"}) {
    for (const bool ascii : {false, true}) {
      EXPECT_THAT(Write(data, name, {.Ascii = ascii}), IsEmpty());
      EXPECT_EQ(Read(name).GetLeaves().at(0).GetField("p").GetUnits(), "N/m² <%41>") << name << ascii;
      EXPECT_THAT(Read(name).Unread, IsEmpty());
      const auto theirs = ReadWithVtk(name);
      EXPECT_STREQ(theirs->GetPointData()->GetArray("p")->GetInformation()->Get(vtkDataArray::UNITS_LABEL()),
                   "N/m² <%41>");
    }
  }
  EXPECT_EQ(converters::FromVtk(*converters::ToVtk(data)).GetLeaves().at(0).GetField("p").GetUnits(),
            "N/m² <%41>");
}

TEST_F(VtkForms, OtherKeysAreListedAsUnreadButCachesAreNot) {
  const std::string keys =
      "METADATA\nINFORMATION 3\nNAME NOTES LOCATION solver\nDATA 1\n\n"
      "NAME L2_NORM_RANGE LOCATION vtkDataArray\nDATA 2 0 1\nNAME UNITS_LABEL LOCATION vtkDataArray\nDATA "
      "Pa\n\n";
  EXPECT_THAT(GetUnread(LegacyTetrahedron + keys), ElementsAre(HasSubstr("NOTES")));
  EXPECT_EQ(Read("a.vtk").GetLeaves().at(0).GetField("p").GetUnits(), "Pa");
  Folder.Put("a.vtm", R"(<VTKFile type="vtkMultiBlockDataSet"><vtkMultiBlockDataSet><DataSet file="a.vtk"/>
                         </vtkMultiBlockDataSet></VTKFile>)");
  EXPECT_THAT(Read("a.vtm").Unread, ElementsAre(HasSubstr("NOTES")));
  EXPECT_THAT(Read("a.vtm").Blocks.at(0).Unread, IsEmpty());
}

TEST_F(VtkForms, UnequalDegreesAreFoundByNameAndReachVtk) {
  // A hexahedron of degrees 1, 1 and 2. Before version 5.1, its last two upright edges change places.
  const cont::DataSet data = Parse(
      "a.vtk", Head +
                   "UNSTRUCTURED_GRID\nPOINTS 12 float\n0 0 0 1 0 0 1 1 0 0 1 0 0 0 2 1 0 2 1 1 2 0 1 2 "
                   "0 0 1 1 0 1 1 1 1 0 1 1\nCELLS 1 13\n12 0 1 2 3 4 5 6 7 8 9 11 10\nCELL_TYPES 1\n72\n"
                   "CELL_DATA 1\nFIELD f 1\nHigherOrderDegrees 3 1 double\n1 1 2\n");
  const std::vector<Float64> inOrder{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  const std::pair<const char*, WriteOptions> ways[] = {
      {"b.vtu", {}}, {"b.vtk", {}}, {"b.vtk", {.Version = LegacyVersion::V5_1}}};
  for (const auto& [name, options] : ways) {
    EXPECT_THAT(Write(data, name, options), IsEmpty());
    const auto theirs = ReadWithVtk(name);
    EXPECT_NE(theirs->GetCellData()->GetHigherOrderDegrees(), nullptr);
    for (const cont::DataTree& read : {converters::FromVtk(*theirs), Read(name)})
      EXPECT_EQ(NumbersOf(read.GetLeaves().at(0).GetCellSet().GetConnectivity()), inOrder);
  }
  Write(data, "b.vtu", {.Ascii = true});
  const std::string withoutRole =
      Replaced(Folder.Get("b.vtu"), R"( HigherOrderDegrees="HigherOrderDegrees")", "");
  EXPECT_EQ(Dump(Parse("c.vtu", withoutRole)), Dump(data));

  const cont::DataSet renamed =
      Parse("c.vtu", Replaced(Folder.Get("b.vtu"), R"("HigherOrderDegrees")", R"("k")"));
  EXPECT_THAT(Write(renamed, "c.vtk"), ElementsAre(HasSubstr(R"(the name of the cell field "k")")));
  EXPECT_EQ(Dump(Read("c.vtk")), Dump(data));
}

TEST_F(VtkForms, TheDefaultLegacyFileHasOnlyTypesThatMeshioKnows) {
  cont::DataSet data = Parse("a.vtk", LegacyTetrahedron);
  data.AddCellField("wide", std::vector<Int64>{-(Int64{1} << 40)});
  Write(data, "b.vtk");
  EXPECT_THAT(Folder.Get("b.vtk"),
              AllOf(StartsWith("# vtk DataFile Version 5.1"), HasSubstr("OFFSETS vtktypeint64")));
  data.AddCellField("tag", std::vector<Int32>{7});
  Write(data, "b.vtk");
  EXPECT_THAT(Folder.Get("b.vtk"),
              AllOf(StartsWith("# vtk DataFile Version 4.2"), HasSubstr("wide 1 1 long")));
  EXPECT_EQ(Dump(Read("b.vtk")), Dump(data));
  EXPECT_EQ(Dump(converters::FromVtk(*ReadWithVtk("b.vtk"))), Dump(data));
  Write(Parse("a.vtk", Head + "STRUCTURED_POINTS\nDIMENSIONS 2 2 2\n"), "b.vtk");
  EXPECT_THAT(Folder.Get("b.vtk"), StartsWith("# vtk DataFile Version 4.2"));
}

TEST_F(VtkForms, AMeshWithoutCellsHasTheSectionsThatMeshioNeeds) {
  const cont::DataSet data =
      Parse("a.vtk", Replaced(LegacyTetrahedron, "CELLS 1 5\n4 0 1 2 3\nCELL_TYPES 1\n10\n", ""));
  Write(data, "b.vtk");
  EXPECT_THAT(Folder.Get("b.vtk"), AllOf(HasSubstr("CELLS 0 0\n"), HasSubstr("CELL_TYPES 0\n")));
  EXPECT_EQ(Dump(Read("b.vtk")), Dump(data));
}

TEST_F(VtkForms, BlankingHidesPoints) {
  const cont::DataSet grid = Parse("a.vtk", Head +
                                                "STRUCTURED_GRID\nDIMENSIONS 3 1 1\nPOINTS 3 float\n0 0 0 1 "
                                                "0 0 2 0 0\nBLANKING 3 unsigned_char\n1 1 0\n");
  EXPECT_THAT(NumbersOf(grid.GetField("vtkGhostType").GetData()), ElementsAre(0, 0, cont::HiddenPointBit));
}

TEST_F(VtkForms, VariantsAreNumbersOrText) {
  const cont::DataSet table = Parse(
      "a.vtk", Head + "TABLE\nFIELD f 2\nn 1 2 variant\n6 1\n11 0.5\nt 1 3 variant\n6 1\n13 \n13 a%20b\n");
  EXPECT_THAT(NumbersOf(table.GetField("n").GetData()), ElementsAre(1, 0.5));
  const cont::UnknownArrayHandle text = table.GetField("t").GetData();
  EXPECT_THAT(std::vector(text.GetStrings().begin(), text.GetStrings().end()), ElementsAre("1", "", "a b"));
}

TEST_F(VtkForms, AGraphIsLines) {
  const cont::DataSet tree = Parse("a.vtk", Head +
                                                "TREE\nPOINTS 3 float\n0 0 0 1 0 0 2 0 0\nEDGES 2\n1 0\n2 1\n"
                                                "EDGE_DATA 2\nFIELD f 1\nw 1 2 int\n5 6\n");
  EXPECT_THAT(NumbersOf(tree.GetCellSet().GetConnectivity()), ElementsAre(0, 1, 1, 2));
  EXPECT_THAT(NumbersOf(tree.GetCellField("w").GetData()), ElementsAre(5, 6));
}

TEST_F(VtkForms, AnEmptyRectilinearGridMayHaveAxes) {
  const std::string axes = "X_COORDINATES 1 float\n0\nY_COORDINATES 1 float\n0\nZ_COORDINATES 1 float\n0\n";
  EXPECT_EQ(Parse("a.vtk", Head + "RECTILINEAR_GRID\nDIMENSIONS 0 0 0\n" + axes).GetNumberOfPoints(), 0);
}

TEST_F(VtkForms, ValuesBeyondTheCountAreLeftUnreadUnlessTheyLookLikeComponents) {
  const std::string clean = Dump(Parse("a.vtu", XmlTetrahedron));
  for (const std::string end : {"0.25", "0 0 1", ">0 1 2 3"}) {
    EXPECT_THAT(GetUnread(Replaced(XmlTetrahedron, end + '<', end + " 0<")),
                ElementsAre(HasSubstr("beyond its count")));
    EXPECT_EQ(Dump(Read("a.vtk")), clean);
  }
  ExpectRefused("a.vtu", Replaced(XmlTetrahedron, "0.25", "0.25 1 2 3 4 5 6 7 8"),
                "has 12 numbers, but 4 are needed");
}

TEST_F(VtkForms, AHyperTreeGridIsItsLeaves) {
  const auto array = [](const std::string& type, const std::string& name, int count,
                        const std::string& values) {
    return "<DataArray format='ascii' type='" + type + "' Name='" + name + "' NumberOfTuples='" +
           std::to_string(count) + "'>" + values + "</DataArray>";
  };
  const cont::DataSet leaves = Parse(
      "a.htg",
      "<VTKFile type='HyperTreeGrid' version='1.0'><HyperTreeGrid BranchFactor='2' "
      "TransposedRootIndexing='0' "
      "Dimensions='2 2 1' NumberOfVertices='5'><Grid>" +
          array("Float64", "XCoordinates", 2, "0 2") + array("Float64", "YCoordinates", 2, "0 4") +
          array("Float64", "ZCoordinates", 1, "0") +
          "</Grid><Trees><Tree Index='0' NumberOfLevels='2' NumberOfVertices='5'>" +
          array("Bit", "Descriptor", 1, "1") + array("UInt64", "NbVerticesByLevel", 2, "1 4") + "<CellData>" +
          array("Float64", "c", 5, "9 1 2 3 4") + "</CellData></Tree></Trees></HyperTreeGrid></VTKFile>");
  EXPECT_EQ(leaves.GetNumberOfPoints(), 9);
  EXPECT_EQ(leaves.GetCoordinateSystem().GetBounds().Y.Max, 4);
  EXPECT_THAT(NumbersOf(leaves.GetCellField("c").GetData()), ElementsAre(1, 2, 3, 4));
}

}  // namespace
}  // namespace vizlet::testing
