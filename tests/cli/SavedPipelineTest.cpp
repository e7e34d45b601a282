#include "cli/CommandLine.h"

namespace vizlet::test {

class SavedPipelines : public CommandLine {
protected:
  /// Writes `case/p.json`: a file with two branches, of which the surface is the output.
  void WritePipeline(const std::string& file, const std::string& more = "") const {
    Write("case/p.json", R"({"vizlet-pipeline": 1, "output": 2, )" + more +
                             R"("nodes": [{"id": 1, "file": "../)" + file +
                             R"("}, {"id": 2, "name": "skin", "parent": 1, "filter": "surface"},
                             {"id": 3, "parent": 1, "filter": "discard"}]})");
  }
};

TEST_F(SavedPipelines, TheOutputNodeIsWrittenAsItsFiltersWouldWriteIt) {
  WritePipeline("tet.vtk");
  Output("vizlet run case/p.json -o saved.vtp --ascii && vizlet run tet.vtk -f surface -o typed.vtp --ascii");
  EXPECT_EQ(Read("saved.vtp"), Read("typed.vtp"));
  Write("other.vtk", Tetrahedron(5));
  Output("vizlet run case/p.json --input other.vtk -f contour values=5.5 -o line.vtp");
  EXPECT_EQ(LeastPressure("line.vtp"), 5.5);
}

TEST_F(SavedPipelines, TheSavedTimeIsUsedUnlessAnotherIsAskedFor) {
  WriteSeries();
  WritePipeline("series.pvd", R"("time": 2, )");
  Output("vizlet run case/p.json -o saved.vtp && vizlet run case/p.json --time-step 0 -o first.vtp");
  EXPECT_EQ(LeastPressure("saved.vtp"), 20);
  EXPECT_EQ(LeastPressure("first.vtp"), 10);
}

TEST_F(SavedPipelines, WithoutAnOutputEveryNodeIsTriedAndNothingIsWritten) {
  WritePipeline("tet.vtk");
  const std::vector<std::string> before = List();
  EXPECT_THAT(Output("vizlet run case/p.json"), AllOf(testing::ContainsRegex("skin +4 points +4 cells"),
                                                      testing::ContainsRegex("discard +0 points")));
  EXPECT_EQ(List(), before);
}

TEST_F(SavedPipelines, WhatCannotBeRunIsRefused) {
  WritePipeline("gone.vtk");
  EXPECT_THAT(Refusal(1, "vizlet run case/p.json -o old.vtu"), HasSubstr("gone.vtk: there is no such file"));
  EXPECT_THAT(Refusal(2, "vizlet run case/p.json -o old.vtu --report case/p.json"),
              HasSubstr("replace the pipeline"));
  EXPECT_THAT(Refusal(2, "vizlet run case/p.json --ascii"), HasSubstr("--ascii needs an output"));
  EXPECT_THAT(Refusal(2, "vizlet run tet.vtk --input tet.vtk -o old.vtu"), HasSubstr("for a saved pipeline"));
  Write("new.json", R"({"vizlet-pipeline": 9})");
  EXPECT_THAT(Refusal(1, "vizlet run new.json -o old.vtu"), HasSubstr("new.json: it is of version 9"));
  Write("empty.json", R"({"vizlet-pipeline": 1, "nodes": []})");
  EXPECT_THAT(Refusal(1, "vizlet run empty.json -o old.vtu"), HasSubstr("is empty"));
}

}  // namespace vizlet::test
