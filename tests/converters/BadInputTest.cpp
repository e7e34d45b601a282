#include <random>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

using BadInput = FileTest;

struct Damage {
  std::string From;
  std::string To;
  std::string Cause;
};

TEST_F(BadInput, DamagedLegacyFilesAreRefusedWithTheCause) {
  const Damage damages[] = {
      {"POINTS 4", "POINTS 2000000000", "cannot fit"},
      {"POINTS 4", "POINTS -4", "line 5: the count -4 is negative"},
      {"POINTS 4", "POINTS 3", "one value more"},
      {"CELLS 1 5", "CELLS 200000000 5", "do not add up"},
      {"4 0 1 2 3", "40 0 1 2 3", "do not add up"},
      {"4 0 1 2 3", "4 0 1 2 4", "cell 0 uses point 4, but there are 4 points"},
      {"4 0 1 2 3", "4 0 -1 2 3", "uses point -1"},
      {"4 0 1 2 3", "4 0 1 2 4294967297", "not a valid int32"},
      {"\n10\n", "\n12\n", "a hexahedron (type 12) needs 8"},
      {"\n10\n", "\n199\n", "not one of VTK's cell types"},
      {"\n10\n", "\n42\n", "faces of cell 0"},
      {"CELL_TYPES 1\n10\n", "", "CELL_TYPES is missing"},
      {"CELL_TYPES 1\n10\n", "CELL_TYPES 1\n10\nCELL_TYPES 1\n9\n", "twice"},
      {" 0.25", "", "ends after 3 of 4 values"},
      {"1.5", "1,5", R"(line 17: "1,5" has a comma)"},
      {"1.5", "1.5x", "not a number"},
      {"p float", "wall temp float", "%20"},
      {"# vtk", "<html>", "XML"},
  };
  for (const Damage& damage : damages)
    ExpectRefused("bad.vtk", Replaced(LegacyTetrahedron, damage.From, damage.To), damage.Cause);
  ExpectRefused("empty.vtk", "", "empty");
  ExpectRefused("wide.vtk", std::string("\xff\xfe#\0", 4), "UTF-16");
}

TEST_F(BadInput, DamagedXmlFilesAreRefusedWithTheCause) {
  const std::string field = R"(format="ascii">1.5 23 -4 0.25)";
  const Damage damages[] = {
      {R"(NumberOfPoints="4")", R"(NumberOfPoints="1000000000000")",
       "has 12 numbers, but 3000000000000 are needed"},
      {R"(NumberOfCells="1")", R"(NumberOfCells="-1")", "must be a count"},
      {R"(NumberOfCells="1")", R"(NumberOfCells="0")", "but 0 are needed"},
      {" 0.25", "", R"("p": it has 3 numbers, but 4 are needed)"},
      {">0 1 2 3<", ">0 1 2 4<", "uses point 4"},
      {">4<", ">3<", "has 3 points"},
      {">4<", ">0<", "the last offset is 0"},
      {">10<", ">42<", R"("faces" is missing)"},
      {R"(Name="p")", R"(Name="p<")", "line 4: the XML is broken"},
      {field, R"(format="appended" offset="9">)", "beyond the end"},
      {field, R"(format="binary">////fwAAAAA=)", "claims 2147483647 bytes"},
      {field, R"(format="binary">EAAAAAAA!!!!AAAAAAAAAAAAAAAA)", "base64"},
      {"<VTKFile", R"(<!DOCTYPE a [<!ENTITY b "c">]><VTKFile)", "entity"},
  };
  for (const Damage& damage : damages)
    ExpectRefused("bad.vtu", Replaced(XmlTetrahedron, damage.From, damage.To), damage.Cause);
  // Headers that claim 2^31 - 1 blocks, and one block of 4 bytes that holds 2^30.
  const std::string compressed =
      Replaced(XmlTetrahedron, "byte_order", R"(compressor="vtkZLibDataCompressor" byte_order)");
  ExpectRefused("bad.vtu", Replaced(compressed, field, R"(format="binary">////fwCAAAAAAAAA)"),
                "2147483647 compressed blocks");
  ExpectRefused("bad.vtu", Replaced(compressed, field, R"(format="binary">AQAAAAAAAEAAAAAABAAAAA==AAAAAAAA)"),
                "claims to hold 1073741824");
}

TEST_F(BadInput, ACutFileIsNeverTakenForAWholeOne) {
  for (const std::string name : {"a.vtp", "a.stl", "a.ply"}) {
    for (const bool ascii : {false, true}) {
      Write(MakeRandomTriangles(2), name, {.Ascii = ascii});
      const std::string whole = Folder.Get(name);
      for (std::size_t size = 0; size + 12 < whole.size(); size += 7)
        ExpectRefused(name, whole.substr(0, size), "");
    }
  }
}

TEST_F(BadInput, RandomDamageEndsInValidDataOrAnError) {
  std::mt19937 random(1);
  int refused = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    const std::string name = seed % 4 == 0 ? "a.ply" : seed % 4 == 1 ? "a.vtu" : "a.vtk";
    Write(seed % 4 == 0 ? MakeRandomTriangles(seed) : MakeRandomDataSet(static_cast<VtkKind>(seed % 5), seed),
          name, {.Ascii = seed % 3 == 0});
    const std::string whole = Folder.Get(name);
    for (int round = 0; round < 20; ++round) {
      std::string bytes = whole;
      bytes[random() % bytes.size()] = "09-\n\xff"[random() % 5];
      const std::string copy = std::to_string(seed) + '-' + std::to_string(round) + name;
      const std::string message = ErrorOf([&] { Dump(Parse(copy, bytes)); });
      if (message == "nothing was thrown") continue;
      EXPECT_THAT(message, HasSubstr("cannot read " + Folder / copy));
      ++refused;
    }
  }
  EXPECT_GT(refused, 200);
}

TEST_F(BadInput, DamagedSurfacesAndTablesAreRefusedWithTheCause) {
  const std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\n";
  ExpectRefused("a.obj", obj + "f 1 2 4\n", R"("v" number 4, but has 3)");
  ExpectRefused("a.obj", obj + "f 1//1 2//1 3//2\n", R"("vn" number 2)");
  ExpectRefused("a.obj", obj + "f 1 2 -4\n", "line 5");
  ExpectRefused("a.obj", obj + "f 1 2\n", "at least 3");
  ExpectRefused("a.obj", "v 0 0,5 0\n", "comma");
  ExpectRefused("a.obj", "<html>Not found</html>\n", "no vertices");
  const std::string ply =
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float "
      "z\nend_header\n0 0 0\n";
  ExpectRefused("a.ply", Replaced(ply, "vertex 1", "vertex 2000000000"), "cannot fit");
  ExpectRefused("a.ply", ply + "1 1 1\n", "follow the last element");
  ExpectRefused("a.csv", "Results\na,b\n1,2\n3\n", "line 4 has 1 values");
  ExpectRefused("a.csv", "a,b\n1,\"2\n", "line 2");
  ExpectRefused("a.csv", "a,b\n1,\"1,234\"\n", "decimals or thousands");
  ExpectRefused("a.csv", "a,b\nm,Pa\n1,2\n", R"(line 2: "m" is not a number)");
  ExpectRefused("a.csv", "a,b\n1,2.5\n2,\"1,13.25\"\n", R"(line 3: "1,13.25")");
  ExpectRefused("a.stl", std::string(100, 'x'), R"("solid")");
  ExpectRefused("a.csv", "0,1\n3,4\n", "names of the columns");
  ExpectRefused("a.vtkhdf", "text", "not an HDF5 file");
  ExpectRefused("a.vtkhdf", "\x89HDF\r\n\x1a\ncut", "cut short");
  ExpectRefused("a.vtuu", "text", R"(did you mean ".vtu"?)");
}

std::string BlocksFile(const std::string& blocks) {
  return R"(<VTKFile type="vtkMultiBlockDataSet"><vtkMultiBlockDataSet>)" + blocks +
         "</vtkMultiBlockDataSet></VTKFile>";
}

TEST_F(BadInput, ASetWithAMissingOrUnlikePartIsRefused) {
  Folder.Put("p0.vtu", XmlTetrahedron);
  ExpectRefused("a.vtm", BlocksFile(R"(<DataSet file="p0.vtu"/><DataSet file="p1.vtu"/>)"),
                "p1.vtu: there is no such file");
  const std::string pieces =
      R"(<VTKFile type="PUnstructuredGrid"><PUnstructuredGrid><Piece Source="p0.vtu"/><Piece Source="p1.vtu"/></PUnstructuredGrid></VTKFile>)";
  ExpectRefused("a.pvtu", pieces, "p1.vtu: there is no such file");
  Folder.Put("p1.vtu", Replaced(XmlTetrahedron, R"("p")", R"("q")"));
  ExpectRefused("a.pvtu", pieces, R"("p" is not the same in every piece)");
}

TEST_F(BadInput, NestingAndSizeHaveLimits) {
  ExpectRefused("a.vtm", BlocksFile(R"(<DataSet file="./a.vtm"/>)"), "includes itself");
  Folder.Put("b.vtm", BlocksFile(R"(<DataSet file="a.vtm"/>)"));
  ExpectRefused("a.vtm", BlocksFile(R"(<DataSet file="b.vtm"/>)"), "includes itself");
  ExpectRefused("a.vtm", BlocksFile(R"(<DataSet index="2000000000"/>)"), "from 0 to 250000");

  std::string deep;
  for (int level = 0; level < 200; ++level) deep += "<Block>";
  ExpectRefused("a.vtm", BlocksFile(deep), "limit of 128");

  // Forty small files, each of which names the one before twice.
  Folder.Put("0.vtm", BlocksFile(""));
  for (int level = 0; level < 40; ++level) {
    const std::string entry = "<DataSet file=\"" + std::to_string(level) + ".vtm\"/>";
    Folder.Put(std::to_string(level + 1) + ".vtm", BlocksFile(entry + entry));
  }
  EXPECT_THAT(ErrorOf([&] { Read("40.vtm"); }), HasSubstr("limit of 250000 blocks"));
}

}  // namespace
}  // namespace vizlet::testing
