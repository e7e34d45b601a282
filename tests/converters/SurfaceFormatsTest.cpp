#include <cmath>
#include <numbers>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

using ::testing::Not;

class SurfaceFormats : public FileTest {
protected:
  /// Surface formats call filters.
  static void SetUpTestSuite() { GetFormats().Load(VIZLET_PLUGINS); }

  /// A solid of one triangle, whose first corner is at `x`.
  static std::string Solid(const std::string& name, const std::string& x) {
    return "solid " + name + "\nfacet normal 0 0 1\nouter loop\nvertex " + x +
           " 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid " + name + '\n';
  }

  /// Two unit squares in a row, with the point field `p`, the cell field `c`, and these ghost flags.
  cont::DataSet Squares(const std::vector<UInt8>& ofPoints, const std::vector<UInt8>& ofCells) const {
    cont::DataSet data =
        Parse("squares.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nv 0 1 0\nv 1 1 0\nv 2 1 0\nf 1 2 5 4\nf 2 3 6 5\n");
    data.AddPointField("p", std::vector{0.0, 1.0, 2.0, 3.0, 4.0, 5.0});
    data.AddCellField("c", std::vector{10.0, 20.0});
    if (!ofPoints.empty()) data.AddPointField(cont::GhostFieldName, ofPoints);
    if (!ofCells.empty()) data.AddCellField(cont::GhostFieldName, ofCells);
    return data;
  }

  std::vector<Float64> ValuesIn(const std::string& file, const std::string& field) const {
    return NumbersOf(Read(file).GetLeaves().at(0).GetField(field).GetData());
  }

  const std::string Triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
};

TEST_F(SurfaceFormats, TheSolidsOfAnStlSurviveOtherFormats) {
  const cont::DataSet data = Parse("a.stl", Solid("inlet", "0") + Solid("hot wall", "2"));
  EXPECT_EQ(data.GetNumberOfPoints(), 4);
  for (const char* via : {"b.stl", "b.vtp", "b.vtu", "b.vtk", "b.ply", "b.vtm", "b.obj"}) {
    SCOPED_TRACE(via);
    EXPECT_THAT(Write(data, via), IsEmpty());
    Write(Read(via), "c.stl", {.Ascii = true});
    EXPECT_EQ(Dump(Read("c.stl")), Dump(data));
  }
}

TEST_F(SurfaceFormats, NamesWithoutTheirCellFieldLabelNothing) {
  cont::DataSet data = Parse("a.stl", Solid("inlet", "0") + Solid("wall", "2"));
  data.RemoveField("SolidIds");
  EXPECT_THAT(Write(data, "b.stl", {.Ascii = true}),
              ElementsAre(HasSubstr(R"("solid inlet", "solid wall")")));
  EXPECT_THAT(Folder.Get("b.stl"), Not(HasSubstr("inlet")));
}

TEST_F(SurfaceFormats, JoiningBlocksReportsUnitsThatDiffer) {
  cont::DataTree tree;
  for (const char* units : {"Pa", "bar"}) {
    cont::DataSet data = Squares({}, {});
    cont::Field pressure = data.GetField("p");
    pressure.SetUnits(units);
    data.AddField(pressure);
    tree.Blocks.emplace_back(data);
  }
  EXPECT_THAT(Write(tree, "a.vtp"), Contains(HasSubstr("in which the blocks differ")));
}

TEST_F(SurfaceFormats, ALoneSolidKeepsItsNameInBinary) {
  const cont::DataSet data = Parse("a.stl", Solid("inlet", "0"));
  EXPECT_THAT(Write(data, "b.stl"), IsEmpty());
  EXPECT_EQ(Folder.Get("b.stl").size(), 84U + 50);
  Write(Read("b.stl"), "c.stl", {.Ascii = true});
  EXPECT_THAT(Folder.Get("c.stl"), ::testing::StartsWith("solid inlet\n"));
}

TEST_F(SurfaceFormats, BlocksBecomeSolidsAndGroups) {
  cont::DataTree tree;
  tree.Blocks = {{Parse("a.obj", Triangle), "inlet"},
                 {Parse("a.obj", Replaced(Triangle, "v 0 0 0", "v 2 0 0")), "wall"}};
  EXPECT_THAT(Write(tree, "b.stl", {.Ascii = true}), IsEmpty());
  EXPECT_THAT(ValuesIn("b.stl", "SolidIds"), ElementsAre(0, 1));
  EXPECT_THAT(ValuesIn("b.stl", "solid wall"), ElementsAre(1));
  EXPECT_THAT(Write(tree, "b.obj"), IsEmpty());
  EXPECT_THAT(Folder.Get("b.obj"), ::testing::EndsWith("g inlet\nf 1 2 3\ng wall\nf 4 5 6\n"));
  EXPECT_THAT(Write(tree, "b.stl"), ElementsAre(HasSubstr("2 blocks")));
}

TEST_F(SurfaceFormats, TextStlKeepsDigitsThatAFloatCannot) {
  const cont::DataSet far = Parse("a.stl", Solid("a", "5123456.789"));
  EXPECT_THAT(NumbersOf(far.GetCoordinateSystem().GetData()), Contains(5123456.789));
  EXPECT_THAT(Write(far, "b.stl", {.Ascii = true}), IsEmpty());
  EXPECT_THAT(Folder.Get("b.stl"), HasSubstr("5123456.789"));
  for (const char* single : {"0.1", "0.100000001", "1.234567e+03"})
    EXPECT_EQ(Parse("a.stl", Solid("a", single)).GetCoordinateSystem().GetComponentType(),
              cont::ScalarType::Float32);
  EXPECT_EQ(Parse("a.stl", Solid("a", "0.30000000000000004") + Solid("b", "0.29999999999999999"))
                .GetNumberOfPoints(),
            3);
}

TEST_F(SurfaceFormats, ABinaryStlIsReadWholeWhateverItsCountOrPadding) {
  const cont::DataSet data = MakeRandomTriangles(4);
  Write(data, "a.stl");
  const std::string whole = Folder.Get("a.stl");
  for (const char* count : {"\0\0\0\0", "\1\0\0\0", "\xff\xff\xff\xff"})
    EXPECT_EQ(Dump(Parse("b.stl", std::string(whole).replace(80, 4, count, 4))), Dump(data));
  EXPECT_EQ(Dump(Parse("b.stl", whole + std::string(100, '\0'))), Dump(data));
  Folder.Put("b.stl", std::string(whole).replace(84 + 48, 2, "\x1f\x80"));
  EXPECT_THAT(Read("b.stl").Unread, ElementsAre(HasSubstr("colours")));
}

TEST_F(SurfaceFormats, OnlyABinaryStlMayStartInUtf16) {
  const cont::DataSet data = MakeRandomTriangles(4);
  Write(data, "a.stl");
  const std::string start("\xff\xfes\0o\0", 6);
  EXPECT_EQ(Dump(Parse("b.stl", Folder.Get("a.stl").replace(0, 6, start))), Dump(data));
  ExpectRefused("c.stl", start, "UTF-16");
}

TEST_F(SurfaceFormats, AnObjMayHaveEmptyIndicesAndABackslashAfterAWord) {
  const std::string points = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  for (const char* face : {"f 1// 2// 3//\n", "f 1 2\\\n3\n", "f 1 \\\r\n2 3\n"})
    EXPECT_EQ(Dump(Parse("a.obj", points + face)), Dump(Parse("a.obj", Triangle))) << face;
  ExpectRefused("a.obj", points + "vn 0 0 1\nf 1//1 2//1 3//", "not an index");
}

TEST_F(SurfaceFormats, ThePlyElementTristripsGivesStrips) {
  const cont::DataSet data =
      Parse("a.ply",
            "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
            "element tristrips 1\nproperty list int int vertex_indices\nend_header\n"
            "0 0 0\n1 0 0\n0 1 0\n1 1 0\n9 0 1 2 3 -1 -1 3 2 1\n");
  EXPECT_THAT(NumbersOf(data.GetCellSet().GetShapes()),
              ElementsAre(CELL_SHAPE_TRIANGLE_STRIP, CELL_SHAPE_TRIANGLE_STRIP));
  EXPECT_THAT(NumbersOf(data.GetCellSet().GetConnectivity().Widen()), ElementsAre(0, 1, 2, 3, 3, 2, 1));
  EXPECT_EQ(data.GetNumberOfFields(), 0);
}

TEST_F(SurfaceFormats, AnObjKeepsItsColoursAndNames) {
  const std::string text =
      "# Written by Vizlet\nv 0 0 0 0.25 0.1 1\nv 1 0 0\nv 0 1 0 1 0 0\no wing\ng top\nusemtl "
      "steel\nf 1 2 3\ng bottom\nf 3 2 1\n";
  Folder.Put("a.obj", text);
  EXPECT_THAT(Write(Read("a.obj"), "b.obj"), IsEmpty());
  EXPECT_EQ(Folder.Get("b.obj"), text);
  EXPECT_THAT(Write(Read("a.obj"), "b.ply"), IsEmpty());
  Write(Read("b.ply"), "c.obj");
  EXPECT_EQ(Folder.Get("c.obj"), text);
}

TEST_F(SurfaceFormats, ColoursOfBytesGoFromZeroToOneInObj) {
  cont::DataSet data = Parse("a.obj", Triangle);
  data.AddPointField("RGBA", std::vector(3, Vec<UInt8, 4>(255, 51, 0, 9)));
  EXPECT_THAT(Write(data, "b.obj"), ElementsAre(HasSubstr("opacity")));
  EXPECT_THAT(Folder.Get("b.obj"), HasSubstr("v 1 0 0 1 0.2 0\n"));
}

TEST_F(SurfaceFormats, WhatAReaderSkipsIsALoss) {
  const std::pair<std::string, const char*> extras[] = {
      {"mtllib a.mtl\n", "a.mtl"},
      {"s 1\n", "smoothing"},
      {"curv 0 1 1 2\n", "free-form"},
      {"v 1 1 1 0.5\n", "further"},
      {"vn 0 0 1\n", "no face"},
      {"vn 0 0 1\nvn 0 0 -1\nf 1//1 2//1 3//1\nf 3//2 2//2 1//2\n", "shared vertices"}};
  for (const auto& [extra, loss] : extras) {
    Folder.Put("a.obj", Triangle + extra);
    EXPECT_THAT(Write(Read("a.obj"), "b.vtp"), ElementsAre(HasSubstr(loss)));
  }
  Folder.Put("a.csv", "part,mass\n007,1.5\n");
  EXPECT_THAT(ErrorOf([&] { Write(Read("a.csv"), "b.csv", {.Strict = true}); }), HasSubstr("007"));
}

TEST_F(SurfaceFormats, PlyReportsFieldsThatReadersTakeForComponents) {
  for (const std::vector<std::string>& names :
       {std::vector<std::string>{"u", "v"}, {"s", "t"}, {"nx", "ny", "nz"}}) {
    cont::DataSet data = Parse("a.obj", Triangle);
    for (const std::string& name : names) {
      EXPECT_THAT(Write(data, "a.ply"), IsEmpty());
      data.AddPointField(name, std::vector{1.0, 2.0, 3.0});
    }
    EXPECT_THAT(Write(data, "a.ply"),
                Contains(HasSubstr('"' + names[0] + "\"; it is read back as a component")));
  }
}

TEST_F(SurfaceFormats, PlyCutsPolygonsWhoseCornersDoNotFitInAByte) {
  for (const int corners : {255, 256}) {
    std::string text;
    std::string face = "f";
    for (int i = 0; i < corners; ++i) {
      const Float64 angle = 2 * std::numbers::pi * i / corners;
      text += "v " + std::to_string(std::cos(angle)) + ' ' + std::to_string(std::sin(angle)) + " 0\n";
      face += ' ' + std::to_string(i + 1);
    }
    EXPECT_EQ(Write(Parse("a.obj", text + face), "a.ply").size(), corners > 255 ? 1U : 0U);
    EXPECT_EQ(Read("a.ply").GetNumberOfCells(), corners > 255 ? corners - 2 : 1);
  }
}

TEST_F(SurfaceFormats, UnitsAndComponentNamesAreReported) {
  cont::DataSet data = Parse("a.obj", Triangle);
  cont::Field normals = cont::make_FieldPoint("Normals", data.GetCoordinateSystem().GetData());
  normals.SetRole(cont::FieldRole::Normals);
  normals.SetUnits("m/s");
  normals.SetComponentNames({"a", "b", "c"});
  data.AddField(normals);
  for (const char* name : {"a.ply", "a.obj", "a.csv"})
    EXPECT_THAT(Write(data, name), AllOf(Contains(HasSubstr("m/s")), Contains(HasSubstr("component names"))))
        << name;
}

TEST_F(SurfaceFormats, BlankedAndDuplicateCellsStayOutOfFormatsWithoutFlags) {
  for (cont::DataSet data : {Squares({0, 0, 2, 0, 0, 0}, {}), Squares({}, {0, 32}), Squares({}, {0, 1})}) {
    for (const char* name : {"a.stl", "a.ply", "a.obj"}) {
      Write(data, name);
      EXPECT_EQ(Read(name).GetNumberOfPoints(), 4) << name;
      EXPECT_EQ(Read(name).GetBounds().X.Max, 1) << name;
    }
    data.RemoveField("p");
    Write(data, "a.csv");
    EXPECT_EQ(Folder.Get("a.csv"), "c\n10\n");
  }
  EXPECT_THAT(Write(Squares({}, {0, 32}), "a.ply"), ElementsAre(HasSubstr("blanked")));
  EXPECT_THAT(Write(Squares({}, {0, 1}), "a.ply"), IsEmpty());
}

TEST_F(SurfaceFormats, CsvHasNoRowForABlankedOrDuplicatePoint) {
  Write(Squares({0, 0, 2, 0, 1, 0}, {0, 32}), "a.csv");
  EXPECT_THAT(ValuesIn("a.csv", "p"), ElementsAre(0, 1, 3, 5));
  EXPECT_THAT(Folder.Get("a.csv"), Not(HasSubstr("Ghost")));
  Write(Squares({}, {0, 1}), "a.csv");
  EXPECT_THAT(ValuesIn("a.csv", "p"), ElementsAre(0, 1, 3, 4));
}

}  // namespace
}  // namespace vizlet::testing
