#include <cmath>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

/// Files as people and solvers save them.
using Spelling = FileTest;
using Respelling = std::pair<std::string, std::string>;

TEST_F(Spelling, LegacyVariantsReadLikeTheCleanFile) {
  const std::string clean = Dump(Parse("a.vtk", LegacyTetrahedron));
  const Respelling respellings[] = {
      {"\n", "\r\n"},
      {"\n", "\r"},
      {"\n", " \n\n"},
      {" ", "\t"},
      {"# vtk", "\xef\xbb\xbf# vtk"},
      {"# vtk", "\n# vtk"},
      {"title\n", "\n"},
      {"title\n", ""},
      {"title", "ASCII"},
      {"POINTS", "points"},
      {"CELLS", "# the cells\nCELLS"},
      {"LOOKUP_TABLE default\n", ""},
      {"float 1", "float"},
      {"0.25\n", "0.25"},
      {"23", "2.3D+01"},
      {"23", "+0.23+002"},
      {"4 0 1 2 3", "4 0 1.0 2 3e0"},
      {"CELLS 1 5\n4",
       "METADATA\nINFORMATION 1\nNAME L2_NORM_RANGE LOCATION vtkDataArray\nDATA 2 0 3\n\nCELLS 2 4\nOFFSETS "
       "vtktypeint64\n0 4\nCONNECTIVITY vtktypeint32\n"}};
  for (const auto& [from, to] : respellings)
    EXPECT_EQ(Dump(Parse("A.VTK", Replaced(LegacyTetrahedron, from, to))), clean) << to;
  EXPECT_EQ(Dump(Parse("xml.vtk", XmlTetrahedron)), clean);
}

TEST_F(Spelling, XmlVariantsReadLikeTheCleanFile) {
  const std::string clean = Dump(Parse("a.vtu", XmlTetrahedron));
  const std::string field = R"(format="ascii">1.5 23 -4 0.25)";
  const Respelling respellings[] = {{"\n", "\r\n"},
                                    {"<?xml", "\xef\xbb\xbf\n<?xml"},
                                    {"23 ", "2.3d1 <!-- a note --> "},
                                    {"1.5 23", "<![CDATA[1.5 23]]>"},
                                    {"Int64", "Float32"},
                                    {R"(NumberOfPoints="4")", R"(NumberOfPoints="  4 ")"},
                                    // The size and the data in base64 together, and apart over two lines.
                                    {field, R"(format="binary">EAAAAAAAwD8AALhBAACAwAAAgD4=)"},
                                    {field, "format=\"binary\">EAAAAA==AADAPwAAuE\nEAAIDAAACAPg=="}};
  for (const auto& [from, to] : respellings)
    EXPECT_EQ(Dump(Parse("a.vtu", Replaced(XmlTetrahedron, from, to))), clean) << to;
}

TEST_F(Spelling, NonFiniteAndOversizedNumbersAreRead) {
  using ::testing::IsNan;
  for (const std::string& text : {LegacyTetrahedron, XmlTetrahedron}) {
    const auto read = [&](const char* numbers) {
      return NumbersOf(Parse("a.vtk", Replaced(text, "1.5 23 -4 0.25", numbers)).GetField("p").GetData());
    };
    EXPECT_THAT(read("NaN -inf +Infinity 1e60"), ElementsAre(IsNan(), -INFINITY, INFINITY, INFINITY));
    EXPECT_THAT(read("-nan(ind) -1.#INF00 1.#QNAN 1e-999"), ElementsAre(IsNan(), -INFINITY, IsNan(), 0));
  }
}

TEST_F(Spelling, FieldsWithoutNamesOfTheirOwnAreKept) {
  const std::string more =
      R"(<DataArray type="Int8" Name="p" format="ascii">1 2 3 4</DataArray><DataArray type="Int8" format="ascii">5 6 7 8</DataArray></PointData>)";
  const cont::DataSet data = Parse("a.vtu", Replaced(XmlTetrahedron, "</PointData>", more));
  EXPECT_THAT(NumbersOf(data.GetField("p").GetData()), ElementsAre(1.5, 23, -4, 0.25));
  EXPECT_THAT(NumbersOf(data.GetField("p (2)").GetData()), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(NumbersOf(data.GetField("unnamed").GetData()), ElementsAre(5, 6, 7, 8));
}

TEST_F(Spelling, OneXmlFileMayHoldSeveralSteps) {
  const std::string later =
      R"(<DataArray type="Float32" Name="p" TimeStep="1" format="ascii">1 2 3 4</DataArray></PointData>)";
  const std::string first = Replaced(XmlTetrahedron, R"(Name="p")", R"(Name="p" TimeStep="0")");
  const std::string text = Replaced(Replaced(first, "</PointData>", later), "<UnstructuredGrid>",
                                    R"(<UnstructuredGrid TimeValues="0.5 2">)");
  const cont::TimeSeries series = converters::OpenFile(GetFormats(), Folder.Put("a.vtu", text));
  EXPECT_THAT(series.Times, ElementsAre(0.5, 2));
  EXPECT_EQ(Dump(series.Read(0)), Dump(Parse("b.vtu", XmlTetrahedron)));
  EXPECT_THAT(NumbersOf(series.Read(1).GetLeaves().at(0).GetField("p").GetData()), ElementsAre(1, 2, 3, 4));
}

TEST_F(Spelling, PolyhedraOfXml23HaveTheirFaces) {
  const auto array = [](const std::string& name, const std::string& numbers) {
    return R"(<DataArray type="Int64" format="ascii" Name=")" + name + "\">" + numbers + "</DataArray>";
  };
  const std::string polyhedron = Replaced(XmlTetrahedron, ">10<", ">42<");
  const std::string streams =
      array("faces", "4 3 0 2 1 3 0 1 3 3 1 2 3 3 2 0 3") + array("faceoffsets", "17");
  const std::string shared = array("face_connectivity", "2 0 3 0 2 1 0 1 3 1 2 3") +
                             array("face_offsets", "3 6 9 12") + array("polyhedron_to_faces", "1 2 3 0") +
                             array("polyhedron_offsets", "4");
  const cont::DataSet current = Parse("a.vtu", Replaced(polyhedron, "</Cells>", shared + "</Cells>"));
  EXPECT_THAT(NumbersOf(current.GetCellSet().GetPolyhedronFaces().Connectivity),
              ElementsAre(0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3));
  EXPECT_EQ(Dump(current), Dump(Parse("a.vtu", Replaced(polyhedron, "</Cells>", streams + "</Cells>"))));
}

TEST_F(Spelling, AGridInPiecesIsOneGridWithoutTheGhostsCopies) {
  const auto piece = [](const std::string& extent, const std::string& values, const std::string& ghosts) {
    return R"(<VTKFile type="ImageData"><ImageData WholeExtent="0 3 0 1 0 0"><Piece Extent=")" + extent +
           R"("><CellData><DataArray type="Int8" Name="c" format="ascii">)" + values +
           R"(</DataArray><DataArray type="UInt8" Name="vtkGhostType" format="ascii">)" + ghosts +
           "</DataArray></CellData></Piece></ImageData></VTKFile>";
  };
  Folder.Put("parts/0.vti", piece("0 2 0 1 0 0", "1 -1", "0 1"));
  Folder.Put("parts/1.vti", piece("0 3 0 1 0 0", "-1 2 3", "1 0 0"));
  const std::string index =
      R"(<VTKFile type="PImageData"><PImageData WholeExtent="0 3 0 1 0 0" Spacing="2 1 1"><Piece Source="parts\0.vti"/><Piece Source="parts/1.vti"/></PImageData></VTKFile>)";
  const cont::DataSet grid = Parse("a.pvti", index);
  EXPECT_THAT(NumbersOf(grid.GetField("c").GetData()), ElementsAre(1, 2, 3));
  EXPECT_THAT(NumbersOf(grid.GetField("vtkGhostType").GetData()), ElementsAre(0, 0, 0));
  EXPECT_EQ(grid.GetCoordinateSystem().GetBounds().X.Max, 6);
  ExpectRefused("a.pvti", Replaced(index, "parts/1", "parts/0"), "uncovered");
}

TEST_F(Spelling, StlIsToldApartByContentAndItsPointsAreMerged) {
  const cont::DataSet triangles = MakeRandomTriangles(4);
  Write(triangles, "a.stl");
  EXPECT_EQ(Dump(Parse("a.stl", Folder.Get("a.stl").replace(0, 6, "solid "))), Dump(triangles));
  const std::string facet =
      "facet normal nan nan nan\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";
  const cont::DataSet two = Parse("a.stl", "SOLID pièce\n" + facet + "endsolid\nsolid b\n" +
                                               Replaced(facet, "0 0 0", "-0 0 0") + "endsolid b");
  EXPECT_THAT(NumbersOf(two.GetCellSet().GetConnectivity()), ElementsAre(0, 1, 2, 0, 1, 2));
}

TEST_F(Spelling, ObjVariantsReadLikeTheCleanFile) {
  const std::string clean = "v 0 0 6712344.751\nv 23 0 0\nv 0 1 0\nf 1 2 3\n";
  const cont::DataSet data = Parse("a.obj", clean);
  EXPECT_THAT(NumbersOf(data.GetCoordinateSystem().GetData()),
              ElementsAre(0, 0, 6712344.751, 23, 0, 0, 0, 1, 0));
  const Respelling respellings[] = {{"v 0 0 6", "\xef\xbb\xbfv 0 0 6"},
                                    {"\n", " # note\r\n"},
                                    {" 23 ", " 2.3D1 "},
                                    {"1 2 3", "-3 \\\n -2 -1"}};
  for (const auto& [from, to] : respellings)
    EXPECT_EQ(Dump(Parse("a.obj", Replaced(clean, from, to))), Dump(data)) << to;
}

TEST_F(Spelling, ObjKeepsNormalsTexturesLinesAndVertices) {
  const cont::DataSet data = Parse("a.obj",
                                   "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0.5 1\nvn 0 0 1\nvn 0 1 "
                                   "0\nvn 1 0 0\np 3\nl 1 2\nf 1/1/1 2/2/2 3/3/3\n");
  Write(data, "b.obj");
  const cont::DataSet read = Read("b.obj").GetLeaves().at(0);
  EXPECT_THAT(NumbersOf(read.GetCellSet().GetConnectivity()), ElementsAre(2, 0, 1, 0, 1, 2));
  EXPECT_THAT(NumbersOf(read.GetField("TCoords").GetData()), ElementsAre(0, 0, 1, 0, 0.5, 1));
  EXPECT_THAT(NumbersOf(read.GetField("Normals").GetData()), ElementsAre(0, 0, 1, 0, 1, 0, 1, 0, 0));

  // A vertex with two normals becomes two points.
  const cont::DataSet split =
      Parse("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nvn 0 0 -1\nf 1//1 2//1 3//1\nf 3//1 2//2 1//1\n");
  EXPECT_THAT(NumbersOf(split.GetCellSet().GetConnectivity()), ElementsAre(0, 1, 2, 2, 3, 0));
  EXPECT_THAT(NumbersOf(split.GetCoordinateSystem().GetData()),
              ElementsAre(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0));
  EXPECT_THAT(NumbersOf(split.GetField("Normals").GetData()),
              ElementsAre(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, -1));
  EXPECT_THAT(NumbersOf(Parse("a.obj", "v 0 0 0\nv 1 2 3\nvn 0 0 1\n").GetCoordinateSystem().GetData()),
              ElementsAre(0, 0, 0, 1, 2, 3));
}

TEST_F(Spelling, CsvAsSpreadsheetsSaveItReadsLikeTheCleanFile) {
  const cont::DataSet clean = Parse("a.csv", "id,p,name\n1,2.5,\"a, b\"\n2,,c\n");
  EXPECT_EQ(clean.GetField("id").GetComponentType(), cont::ScalarType::Int64);
  EXPECT_THAT(NumbersOf(clean.GetField("p").GetData()), ElementsAre(2.5, ::testing::IsNan()));
  EXPECT_EQ(clean.GetField("name").GetData().GetStrings()[0], "a, b");
  for (const char* text :
       {"\xef\xbb\xbf"
        "id;p;name\r\n1;2,5;a, b\r\n;;\r\n2;;c",
        "sep=;\nid;p;name;\n1;2.5;a, b;\n2;;c;\n", "id\tp\tname\n\n1\t2.5\ta, b\n2\tNA\tc\n",
        "\"id\", \"p\", \"name\"\n\"1\", \"2.5\", \"a, b\"\n\"2\", \"\", \"c\"\n"})
    EXPECT_EQ(Dump(Parse("a.csv", text)), Dump(clean)) << text;
}

}  // namespace
}  // namespace vizlet::testing
