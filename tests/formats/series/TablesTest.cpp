#include <vizlet/core/Text.h>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

class Tables : public FileTest {
protected:
  /// Each column as `name=values`.
  std::string Columns(const std::string& name, const std::string& text) const {
    std::string all;
    for (const cont::DataSet table = Parse(name, text); const cont::Field& column : table.GetFields()) {
      (all += all.empty() ? "" : " | ") += column.GetName();
      all += '=';
      if (column.GetComponentType() == cont::ScalarType::String) {
        for (const std::string& word : column.GetData().GetStrings()) (all += word) += ' ';
      } else {
        for (const Float64 number : NumbersOf(column.GetData())) (all += FormatNumber(number)) += ' ';
      }
      all.pop_back();
    }
    return all;
  }
};

TEST_F(Tables, CommentsTitlesAndSeparatorsLeaveTheSameColumns) {
  for (const char* text :
       {"Results\nt,F\n1,2.5\n3,-4\n", "# run 12, fine\n\nt,F\n1,2.5\n# restart\n3,-4\n",
        "Force history;\n;\nt;F\n1;2,5\n3;-4\n", "Force history\n t    F\n----- -----\n 1  2.5\n 3  -4",
        "% Model: a.mph\n% t     F\n1 2.5\n3 -4\n", "#t,F\r\n1,2.5\r\n3,-4\r\n",
        "# t F\n1 2.5 # first\n3 -4\n", "t\tF\n1,\t2,5\n3,\t-4,\n", "t, F\n1, 2.5\n3, -4\n",
        "t F\n1 2,5\n3 -4,0\n", "// made by hand\nt|F\n1|2.5\n3|-4\n", "t\tF\n1\t2.5\nt\tF\n3\t-4\n",
        "# t\tF\n1\t0.25D+01\n3\t-4\n", "\"rfile\"\n\"t\" \"F etc..\"\n(\"t\" \"F\")\n1 2.5\n3 -4\n"}) {
    for (const char* name : {"a.csv", "a.txt", "a.dat"})
      EXPECT_EQ(Columns(name, text), "t=1 3 | F=2.5 -4") << text;
  }
}

TEST_F(Tables, UnitsStayWithTheirNames) {
  EXPECT_EQ(Columns("a.txt", "Time (s) Force [ N ]\n1 2\n"), "Time (s)=1 | Force [ N ]=2");
  EXPECT_EQ(Columns("a.txt", "Node Number   Total Pressure\n1 2\n"), "Node Number=1 | Total Pressure=2");
  for (const char* text : {"t,F\n[s],[N m]\n1,2\n", "t F\n(s) (N m)\n1 2\n"})
    EXPECT_EQ(Parse("a.csv", text).GetField("F").GetUnits(), "N m");
  for (const char* text : {"t F\ns kg/m^3\n1 2\n", "s,kg/m^3\nt,\"F\"\n1,2\n", "s kg/m^3\nt F\n1 2\n"})
    EXPECT_EQ(Parse("a.csv", text).GetField("F").GetUnits(), "kg/m^3") << text;
  EXPECT_EQ(Columns("a.txt", "Masses by height\nh m\n1 2\n"), "h=1 | m=2");
}

TEST_F(Tables, ATitleMayStartWithNumbers) {
  EXPECT_EQ(Columns("a.log", "2 1 flaps were kept fixed\n\nalpha CL CD\n0 1 2\n3 4 5\n"),
            "alpha=0 3 | CL=1 4 | CD=2 5");
}

TEST_F(Tables, ALogThatIsCutInsideItsLastNumberIsRefused) {
  const std::string log = "t p\n1 4.00000e+00\n2 -1.00000e-01\n3 2.50000e-05";
  EXPECT_EQ(Parse("a.dat", log).GetField("p").GetNumberOfValues(), 3);
  for (std::size_t size = log.rfind(' ') + 2; size < log.size(); ++size)
    ExpectRefused("a.dat", log.substr(0, size), "cut short");
}

TEST_F(Tables, RowsWithoutNamesAreAllKept) {
  for (const char* text : {"1,2\n3,4\n", "1.0e+00 2.0e+00\n3.0e+00 4.0e+00\n", "# what it is\n1\t2\n3\t4\n"})
    EXPECT_EQ(Columns("a.csv", text), "column1=1 3 | column2=2 4");
  ExpectRefused("a.csv", "0,1\n1.5,2.5\n", "names of the columns");
}

TEST_F(Tables, OpenFoamsVectorsAreOneColumnEach) {
  EXPECT_EQ(
      Columns("forces.dat", "# CofR : (0 0 0)\n# Time\tforces(pressure viscous)\n1\t((1 2 3) (4 5 6))\n"),
      "Time=1 | forces_pressure=1 2 3 | forces_viscous=4 5 6");
  EXPECT_EQ(Columns("force.dat", "# Time \t(f_x f_y f_z)\n1\t(1 2 3)\n"), "Time=1 | f_x=1 | f_y=2 | f_z=3");
  EXPECT_EQ(
      Columns("U", "# Probe 0 (0 0 0)\n# Probe 1 (1 0 0)\n#  Probe  0  1\n#   Time\n 1  (1 2 3)  (4 5 6)\n"),
      "Time=1 | Probe 0=1 2 3 | Probe 1=4 5 6");
  EXPECT_EQ(Columns("a.dat", "# Time\tfield\tmin\tlocation(min)\n1\tmag(U)\t0\t(1 2 3)\n"),
            "Time=1 | field=mag(U) | min=0 | location(min)=1 2 3");
  EXPECT_EQ(Columns("a.dat", "# Time \tp \tk\n1\tN/A\tN/A\n2\t3\t4\n"), "Time=1 2 | p=nan 3 | k=nan 4");
  ExpectRefused("a.dat", "# Time U\n1 (1 2 3)\n2 (1 2 3)\n3 (1 2 3", "line 4");
}

TEST_F(Tables, FluentsCurvesAreOneTable) {
  const std::string plot =
      "(title \"p\")\n(labels \"Position\" \"Static Pressure\")\n\n((xy/key/label \"a\")\n0\t1\n2\t3\n)\n\n"
      "((xy/key/label \"b\")\n4\t5\n";
  EXPECT_EQ(Columns("a.xy", plot + ")\n"), "Position=0 2 4 | Static Pressure=1 3 5 | curve=a a b");
  ExpectRefused("a.xy", plot, "ends inside");
}

TEST_F(Tables, GroupedDigitsAreNumbersUnlessTheyCouldBeDecimals) {
  for (const char* text :
       {"p\n\"1,013.25\"\n5\n", "p;\n1.013,25;\n5;\n", "p;\n1\u202f013,25;\n5;\n", "p\n1'013.25\n5\n"})
    EXPECT_EQ(Columns("a.csv", text), "p=1013.25 5") << text;
  EXPECT_EQ(Columns("a.csv", "n,host\n\"1,234,567\",192.168.100.200\n"), "n=1234567 | host=192.168.100.200");
  ExpectRefused("a.csv", "n;p\n1.234;0,5\n", "decimals or thousands");
}

TEST_F(Tables, AWholeNumberThatADoubleRoundsIsReportedWhateverItsSign) {
  for (const std::string sign : {"", "-", "+"}) {
    const std::string rounded = sign + "9007199254740993";
    std::string text = "a,b\n";
    text.append(rounded).append(",").append(sign).append("9007199254740992\n0.5,0.5\n");
    Folder.Put("a.csv", text);
    EXPECT_THAT(Read("a.csv").Unread, ElementsAre(HasSubstr(rounded)));
  }
}

TEST_F(Tables, NoRowIsTakenForATitleAndNoLogForAColumn) {
  ExpectRefused("a.csv", "a,b\n1,2,3\n4,5,6\n", "line 2");
  ExpectRefused("a.csv", "a,b,c\nbolt,2\nnut,3\n", "line 2");
  ExpectRefused("a.csv", "p\n1,5\n2,5\n", "line 2");
  ExpectRefused("a.txt", "a b c\n1 2\n1 2 3\n4 5 6\n", "line 2");
  ExpectRefused("a.txt", "a b\n1 x\n2 3\n4 5\n", "line 2");
  ExpectRefused("a.csv", "a,b\n#DIV/0!,1\n2,3\n4,5\n", "line 2");
  ExpectRefused("a.txt", "# a b\n1 2 odd\n2 3\n4 5\n", "line 2");
  ExpectRefused("a.csv", "# a,b\n1,x\n2,3\n4,5\n", "line 2");
  ExpectRefused("a.txt", "some notes\nin words\n", "no table");
  ExpectRefused("a.csv", "Starting\nTime = 1\nEnd\n", "not a row of a table");
  EXPECT_EQ(Columns("a.csv", "colour,n\n#f00,1\nred,2\n"), "colour=#f00 red | n=1 2");
}

TEST_F(Tables, ProseIsNoColumnUnlessItIsQuoted) {
  ExpectRefused("a.csv", "Notes\nThe mesh was too coarse.\nWe ran it again on Monday.\n", "prose");
  ExpectRefused("a.csv", "The job did not start\n", "prose");
  EXPECT_EQ(Columns("a.csv", "note\n\"It was too coarse.\"\n\"We ran it again.\"\n"),
            "note=It was too coarse. We ran it again.");
  EXPECT_EQ(Columns("a.csv", "part\nlong bolt M8 zinc\nwing nut\n"), "part=long bolt M8 zinc wing nut");
}

TEST_F(Tables, TextThatLooksLikeACommentOrLikeColumnsComesBack) {
  cont::DataSet table;
  table.AddField("# of parts", cont::Field::Association::WholeDataSet,
                 cont::UnknownArrayHandle(std::vector<std::string>{"1 2", "# a", "1 234", "x = 3", "---"}));
  Write(table, "a.csv");
  EXPECT_EQ(Dump(Read("a.csv")), Dump(table));
}

TEST_F(Tables, ACommentedTableIsNotWrittenOntoItself) {
  const std::string path = Folder.Put("a.csv", "# mine\nt\n1\n");
  EXPECT_THAT(ErrorOf([&] {
                converters::WriteFile(GetFormats(), converters::OpenFile(GetFormats(), path), path, {},
                                      converters::Inputs{path});
              }),
              HasSubstr("comments"));
}

TEST_F(Tables, PlacesBecomePointsInAMeshFormat) {
  for (const std::string names : {"x,y,Z (m)", "X Location (mm),Y Location (mm),Z Location (mm)",
                                  "x/m,y/m,z/m", "Position[X] (m),Position[Y] (m),Position[Z] (m)"}) {
    Write(Parse("a.csv", names + ",p\n1,2,3,4\n"), "a.vtu");
    const cont::DataSet points = Read("a.vtu").GetLeaves().at(0);
    EXPECT_EQ(points.GetCoordinateSystem().GetPoints().ReadPortal().Get(0), Vec3f_64(1, 2, 3)) << names;
    EXPECT_THAT(NumbersOf(points.GetPointField("p").GetData()), ElementsAre(4));
  }
}

TEST_F(Tables, AVtkFileUnderATablesExtensionIsStillOne) {
  EXPECT_EQ(Parse("a.txt", LegacyTetrahedron).GetNumberOfCells(), 1);
}

}  // namespace
}  // namespace vizlet::testing
