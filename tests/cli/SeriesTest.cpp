#include "cli/CommandLine.h"

namespace vizlet::test {

TEST_F(CommandLine, NumberedFilesAreOneSeriesInEverySpelling) {
  for (const int number : {2, 10, 11})
    Write("run/step_" + std::to_string(number) + ".vtk", Tetrahedron(number));
  for (const char* words : {"run", "run/", "'run/step_*.vtk'", "run/step_*.vtk"})
    EXPECT_EQ(Info(words)["times"], Json({2, 10, 11})) << words;
  Output("vizlet run run/step_11.vtk run/step_2.vtk --time-step 1 -o last.vtu");
  EXPECT_EQ(LeastPressure("last.vtu"), 11);
  Write("work.json", R"({"vizlet-pipeline": 2, "nodes": [{"id": 1, "file": "run/step_*.vtk"}]})");
  Output("cd run && vizlet run ../work.json -o ../all.pvd");
  EXPECT_EQ(Info("all.pvd")["times"], Json({2, 10, 11}));
  EXPECT_THAT(Refusal(1, "vizlet run run -o run/step_2.vtk"), HasSubstr("a part of the input"));
  EXPECT_THAT(Refusal(2, "vizlet info tet.vtk run/step_2.vtk"), HasSubstr("more than a number"));
}

TEST_F(CommandLine, ABatchKeepsEveryStepOfAFolder) {
  for (const char* name : {"run/step_1.vtk", "run/step_2.vtk", "run/mesh.vtk"}) Write(name, Tetrahedron());
  Write("run/notes.txt", "no data");
  Output("vizlet convert run --to vtu --into each && vizlet convert run --to pvd --into whole");
  EXPECT_THAT(List("each"), ElementsAre("mesh.vtu", "step_1.vtu", "step_2.vtu"));
  EXPECT_THAT(List("whole"), ElementsAre("mesh.pvd", "mesh_pvd", "step.pvd", "step_pvd"));
  EXPECT_EQ(Info("whole/step.pvd")["times"], Json({1, 2}));

  Write("run/timed.vtk.series",
        R"({"files": [{"name": "step_1.vtk", "time": 5}, {"name": "step_2.vtk", "time": 6}]})");
  Output("vizlet convert run --to vtu --into each2 && vizlet convert run --to pvd --into whole2");
  EXPECT_EQ(List("each2"), List("each"));
  EXPECT_THAT(List("whole2"), ElementsAre("mesh.pvd", "mesh_pvd", "timed.pvd", "timed_pvd"));
}

TEST_F(CommandLine, ABatchNamesTheSubfoldersThatItSkips) {
  for (const char* name : {"run/mesh.vtk", "run/old/mesh.vtk"}) Write(name, Tetrahedron());
  Output("vizlet convert tet.vtk run/set.pvd && mkdir run/out");
  EXPECT_THAT(Output("vizlet convert run --to vtkhdf --into run/out 2>&1"),
              HasSubstr("run: skipped 1 subfolder: old;"));
}

TEST_F(CommandLine, ASeriesOutputKeepsTheOtherNumbersInItsName) {
  for (const char* name : {"re100_01.vtk", "re100_02.vtk"}) Write(name, Tetrahedron());
  Output("vizlet convert 're100_0*.vtk' --to pvd --into out");
  EXPECT_THAT(List("out"), ElementsAre("re100.pvd", "re100_pvd"));
}

}  // namespace vizlet::test
