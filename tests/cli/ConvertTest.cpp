#include "cli/CommandLine.h"

namespace vizlet::test {

TEST_F(CommandLine, ConvertFollowsItsFlags) {
  Output("vizlet convert tet.vtk text.vtk --ascii --legacy-version 4.2");
  EXPECT_THAT(Read("text.vtk"), AllOf(HasSubstr("Version 4.2"), HasSubstr("ASCII")));
  Output("vizlet convert tet.vtk new.vtk --legacy-version 5.1");
  EXPECT_THAT(Read("new.vtk"), AllOf(HasSubstr("Version 5.1"), HasSubstr("BINARY")));
  for (const auto& [flag, compressor] :
       {std::pair{"zlib", "vtkZLib"}, {"lz4", "vtkLZ4"}, {"lzma", "vtkLZMA"}}) {
    Output(std::string("vizlet convert tet.vtk out.vtu --compress ") + flag);
    EXPECT_THAT(Read("out.vtu"), HasSubstr(compressor));
  }
  EXPECT_EQ(Info("out.vtu"), Info("tet.vtk"));
}

TEST_F(CommandLine, ARemarkBeforeATablesColumnsDoesNotTakeTheirPlace) {
  Write("a.vtk",
        "# vtk DataFile Version 3.0\ntitle\nASCII\nFIELD f 3\nremark 1 1 int\n7\na 1 2 int\n1 2\nb 1 2 "
        "int\n3 4\n");
  EXPECT_THAT(Complaint(0, "vizlet convert a.vtk a.csv"), HasSubstr("remark"));
  EXPECT_EQ(Read("a.csv"), "a,b\n1,3\n2,4\n");
}

TEST_F(CommandLine, WhatAReaderLeavesOutIsALossAfterAFilterToo) {
  Write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  EXPECT_THAT(Refusal(1, "vizlet run a.obj -f triangulate -o b.obj --strict"), HasSubstr("material"));
}

TEST_F(CommandLine, ALossIsAWarningOrUnderStrictAFailure) {
  EXPECT_THAT(Refusal(1, "vizlet convert tet.vtk out.stl --strict"), HasSubstr("pressure"));
  EXPECT_THAT(Complaint(0, "vizlet convert tet.vtk out.stl"),
              AllOf(HasSubstr("warning"), HasSubstr("pressure")));
  EXPECT_EQ(Info("out.stl")["cells"], 4);
}

TEST_F(CommandLine, OneBadFileOfABatchStopsNoOther) {
  Write("cut.vtk", Tetrahedron().substr(0, 100));
  Write("killer.deadly", "kills its reader");
  Write("last.vtk", Tetrahedron(9));
  const Ended ended =
      Shell("vizlet convert cut.vtk tet.vtk killer.deadly absent.vtk last.vtk --to vtu --into new/out");
  EXPECT_EQ(ended.Status, 1);
  EXPECT_THAT(ended.Out,
              AllOf(HasSubstr("last.vtk -> new/out/last.vtu"), HasSubstr("Converted 2 of 5 files")));
  EXPECT_THAT(ended.Err,
              AllOf(HasSubstr("killer.deadly: Killed"), HasSubstr("3 files failed: absent.vtk, cut.vtk")));
  EXPECT_THAT(List("new/out"), ElementsAre("last.vtu", "tet.vtu"));
  EXPECT_EQ(LeastPressure("new/out/last.vtu"), 9);
}

TEST_F(CommandLine, NoTwoOutputsOfABatchCollide) {
  Write("a/x.vtk", Tetrahedron(10));
  Write("b/x.vtk", Tetrahedron(20));
  Write("b/x-2.vtk", Tetrahedron(30));
  Output("vizlet convert a/x.vtk b/x.vtk b/x-2.vtk ./a/x.vtk --to .vtu --into out");
  ASSERT_THAT(List("out"), ElementsAre("x-2.vtu", "x-3.vtu", "x.vtu"));
  EXPECT_EQ(LeastPressure("out/x.vtu"), 10);
  EXPECT_EQ(LeastPressure("out/x-3.vtu"), 20);
  EXPECT_EQ(LeastPressure("out/x-2.vtu"), 30);
}

TEST_F(CommandLine, NoOutputOfABatchReplacesAnotherInput) {
  Write("a/tet.vtk", Tetrahedron(10));
  Output("ln -s . here && vizlet convert a/tet.vtk tet.vtk --to vtk --into here --jobs 1");
  EXPECT_EQ(LeastPressure("tet.vtk"), 1);
  EXPECT_EQ(LeastPressure("tet-2.vtk"), 10);
}

TEST_F(CommandLine, ABatchReplacesAFileOnlyWhenToldTo) {
  Write("old.vtk", Tetrahedron(7));
  const Ended ended = Shell("vizlet convert old.vtk tet.vtk --to vtu");
  EXPECT_EQ(ended.Status, 1);
  EXPECT_THAT(ended.Err, AllOf(HasSubstr("old.vtu"), HasSubstr("--overwrite")));
  EXPECT_EQ(Read("old.vtu"), "earlier");
  EXPECT_EQ(LeastPressure("tet.vtu"), 1);
  Output("vizlet convert old.vtk --to vtu --overwrite");
  EXPECT_EQ(LeastPressure("old.vtu"), 7);
}

TEST_F(CommandLine, NoCommandReplacesAPartOfAnInput) {
  WriteSeries();
  Write("other/b.vtk", Tetrahedron(30));
  for (const char* line : {"vizlet convert series.pvd b.vtu", "vizlet run series.pvd -f surface -o b.vtu",
                           "vizlet run series.pvd -f surface -o new.pvd --report b.vtu"})
    EXPECT_THAT(Refusal(1, line), HasSubstr("a part of the input series.pvd"));
  EXPECT_THAT(Shell("vizlet convert other/b.vtk series.pvd --to vtu --overwrite").Err,
              HasSubstr("a part of the input series.pvd"));
  EXPECT_EQ(LeastPressure("b.vtu"), 20);
}

TEST_F(CommandLine, ABatchToAnUnknownFormatMakesNoFolder) {
  EXPECT_THAT(Refusal(2, "vizlet convert tet.vtk --to vtx --into out"), HasSubstr("vtx"));
}

}  // namespace vizlet::test
