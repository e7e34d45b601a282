#include <vizlet/trials/Difference.h>

#include "engine/EngineTest.h"

namespace vizlet::test {
namespace {

using Playing = EngineTest;

TEST_F(Playing, AFixedMeshIsSentOnceAndEachStepLooksAsItDoesByItself) {
  for (int step = 0; step < 5; ++step) {
    std::string text = Tetrahedron(10 * step) + "CELL_DATA 1\nSCALARS rho int\nLOOKUP_TABLE default\n" +
                       std::to_string(step) + '\n';
    if (step == 4) text.replace(text.find("0 0 0 1\n"), 7, "0 0 0 5");
    Write('s' + std::to_string(step) + ".vtk", text);
  }
  const NodeId series = AddFile("s*.vtk");
  std::vector<cont::DataSet> shown;
  for (int step = 0; step < 5; ++step) {
    const NodeId alone = AddFile('s' + std::to_string(step) + ".vtk");
    Graph.Time = step;
    Run();
    shown.push_back(Engine[series].Picture->Blocks.at(0).Data);
    EXPECT_EQ(trials::FindDifference(Engine[alone].Picture->Blocks.at(0).Data, shown.back()), "") << step;
    EXPECT_EQ(Engine[series].Picture->Drawn.FindField("pressure")->GetRange(),
              Range(10 * step, 10 * step + 3));
  }
  EXPECT_TRUE(shown[2].GetCellSet().IsCopyOf(shown[1].GetCellSet()));
  EXPECT_TRUE(shown[3].GetCellSet().IsCopyOf(shown[1].GetCellSet()));
}

}  // namespace
}  // namespace vizlet::test
