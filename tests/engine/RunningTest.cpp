#include <set>

#include <vizlet/core/Text.h>

#include "converters/Files.h"
#include "engine/EngineTest.h"

namespace vizlet::test {

class Running : public EngineTest {};

TEST_F(Running, ANodeIsDescribedAndDrawn) {
  const NodeId cube = Add(0, "block", {{"side", "3"}});
  const NodeId plane = Add(cube, "contour", {{"field", "x"}, {"values", "0.25"}});
  Submit();
  EXPECT_EQ(Engine[plane].Now, Status::Waiting);
  Engine.Settle();
  ASSERT_EQ(Engine[plane].Now, Status::Done) << Engine[plane].Cause.Message;
  const engine::DataDescription& data = *Engine[cube].Data;
  EXPECT_EQ(data.Points, 27);
  EXPECT_EQ(data.Dimension, 3);
  EXPECT_EQ(data.Blocks.at(0).Kind, "uniform grid");
  EXPECT_EQ(data.FindField("x")->GetRange(), Range(0, 1));
  EXPECT_EQ(Engine[cube].Picture->Drawn.Cells, 6 * 4);
  EXPECT_EQ(Engine[plane].Picture->Drawn.Box, Bounds(0.25, 0.25, 0, 1, 0, 1));
  EXPECT_EQ(Engine[plane].Picture->Blocks.at(0).Data.GetNumberOfCells(), 8);
  EXPECT_EQ(Engine[cube].Report.Values.at("flat"), "false");
}

TEST_F(Running, OnlyWhatLiesDownstreamOfAChangeIsRunOrSentAgain) {
  const NodeId first = AddHazard(Add(0, "block"), "pass");
  const NodeId second = Add(first, "contour", {{"field", "x"}});
  Run();
  const engine::NodeState before = Engine[first];
  const auto oldPicture = Engine[second].Picture;
  Graph.Find(first)->Name = "renamed";
  Graph.Views[0].Options["zoom"] = 2.0;
  Submit();
  EXPECT_FALSE(Engine.GetState().IsBusy);

  Graph.Find(second)->Values["values"] = "0.75";
  Submit();
  EXPECT_EQ(Engine[second].Picture, oldPicture) << "it stays until the new one has come";
  Engine.Settle();
  EXPECT_EQ(Engine[second].Picture->Drawn.Box.X, Range(0.75, 0.75));
  EXPECT_EQ(Engine[first].Picture, before.Picture);
  EXPECT_EQ(Engine[first].Data, before.Data);

  Graph.Views[0].Edit(first).IsVisible = false;
  Submit();
  EXPECT_EQ(Engine[first].Picture, nullptr);
  Graph.Views[0].Edit(first).IsVisible = true;
  Run();
  EXPECT_NE(Engine[first].Picture, nullptr);
  EXPECT_EQ(CountRuns(), 1);
}

TEST_F(Running, AMovingSliderKeepsGivingPicturesAndEndsOnItsLastValue) {
  const NodeId plane = Add(Add(0, "block"), "contour", {{"field", "x"}});
  const NodeId slow = Add(plane, "hazard", {{"sleep", "30"}});
  Run();
  std::set<Float64> shown;
  Float64 value = 0;
  int moves = 0;
  for (; shown.size() < 5 && moves < 4000; ++moves) {
    value = (moves + 1) / 4096.0;
    Graph.Find(plane)->Values["values"] = FormatNumber(value);
    Submit();
    Engine.Await([] { return false; }, 2ms);
    shown.insert(Engine[slow].Picture->Drawn.Box.X.Min);
  }
  EXPECT_EQ(shown.size(), 5);
  Engine.Settle();
  EXPECT_EQ(Engine[slow].Picture->Drawn.Box.X.Min, value);
}

TEST_F(Running, ALargePictureStaysWholeWhileNewOnesComeAndOutlivesItsEngine) {
  const NodeId plane = Add(Add(0, "block", {{"side", "60"}}), "contour", {{"field", "x"}});
  std::vector<std::pair<Float64, cont::DataSet>> kept;
  for (int step = 1; step < 8; ++step) {
    Graph.Find(plane)->Values["values"] = FormatNumber(step / 8.0);
    Run();
    if (step % 2 == 1) kept.emplace_back(step / 8.0, Engine[plane].Picture->Blocks.at(0).Data);
  }
  AddHazard(plane, "crash");
  Run();
  for (const auto& [value, surface] : kept) {
    EXPECT_NEAR(surface.GetCoordinateSystem().GetBounds().X.Min, value, 1e-6);
    EXPECT_NEAR(surface.GetCoordinateSystem().GetBounds().X.Max, value, 1e-6);
  }
  std::ostringstream maps;
  maps << std::ifstream("/proc/self/maps").rdbuf();
  EXPECT_THAT(maps.str(), AllOf(HasSubstr("memfd:vizlet"), Not(HasSubstr("vizlet-plugin-"))))
      << "arrays are read in shared memory, and this process loads no plugin";
}

TEST_F(Running, SurfacesAreShadedWithSharpEdgesAndLargeOnesAMomentLater) {
  const auto countNormals = [&](NodeId id) {
    for (const cont::Field& field : Engine[id].Picture->Blocks.at(0).Data.GetFields()) {
      if (field.HasRole(cont::FieldRole::Normals)) return field.GetNumberOfValues();
    }
    return Id{0};
  };
  const NodeId cube =
      Add(Add(0, "block", {{"side", "3"}}), "calculator", {{"name", "normals"}, {"expression", "5"}});
  const NodeId grid = Add(0, "gyroid", {{"size", "80"}, {"periods", "4"}});
  Graph.Views[0].Edit(grid).IsVisible = false;
  const NodeId large = Add(grid, "contour");
  Submit();
  Engine.Await([&] { return Engine[large].Now > Status::Running; });
  ASSERT_EQ(Engine[cube].Now, Status::Done) << Engine[cube].Cause.Message;
  EXPECT_EQ(countNormals(cube), 6 * 9) << "each side has its own points";
  EXPECT_EQ(Engine[cube].Picture->Blocks[0].Data.GetPointField("normals").GetRange().ReadPortal().Get(0),
            Range(5, 5));
  EXPECT_EQ(countNormals(large), 0);
  Engine.Settle();
  EXPECT_GE(countNormals(large), Engine[large].Data->Points);
}

TEST_F(Running, AVolumeIsAUniformGridThatIsResampledOnlyIfNeedBe) {
  Write("tet.vtk", Tetrahedron());
  const NodeId tetrahedron = AddFile("tet.vtk");
  const NodeId cube = Add(Add(0, "block"), "point-to-cell");
  const NodeId square = Add(0, "block", {{"flat", "true"}});
  Kind = DrawAs::Volume;
  Run();
  ASSERT_EQ(Engine[tetrahedron].Now, Status::Done) << Engine[tetrahedron].Cause.Message;
  const cont::DataSet& samples = Engine[tetrahedron].Picture->Blocks.at(0).Data;
  ASSERT_EQ(samples.GetNumberOfFields(), 1);
  const auto pressures = samples.GetPointField("pressure").GetData().GetComponents<Float64>();
  EXPECT_NEAR(pressures.ReadSpan().front(), 1, 1e-9);
  const auto inside = std::ranges::count_if(pressures.ReadSpan(), [](Float64 p) { return !std::isnan(p); });
  EXPECT_NEAR(static_cast<Float64>(inside) / static_cast<Float64>(samples.GetNumberOfPoints()), 1.0 / 6,
              0.01);
  EXPECT_EQ(Engine[cube].Picture->Blocks.at(0).Data.GetPointField("x").GetNumberOfValues(), 27);
  EXPECT_EQ(Engine[square].Picture->Kind, DrawAs::Surface);
  EXPECT_THAT(Engine[square].Picture->Notes, ElementsAre(HasSubstr("needs 3D cells")));
}

TEST_F(Running, AMissingFileOrFilterMarksItsNodeUntilItIsThere) {
  const NodeId file = AddFile("late.vtk");
  const NodeId below = Add(file, "surface");
  const NodeId misspelt = Add(Add(0, "block"), "contur");
  Run();
  EXPECT_THAT(Engine[file].Cause.Message, HasSubstr("late.vtk: there is no such file"));
  EXPECT_EQ(Engine[below].Now, Status::Blocked);
  EXPECT_THAT(Engine[misspelt].Cause.Message, HasSubstr(R"(did you mean "contour")"));
  EXPECT_TRUE(Engine[misspelt].Cause.IsUsage);
  Write("late.vtk", Tetrahedron());
  Engine->Retry();
  Engine.Settle();
  EXPECT_EQ(Engine[below].Data->Cells, 4);
}

TEST_F(Running, TimeMovesEachFileToItsStep) {
  WriteSeries();
  const NodeId skin = Add(AddFile("series.pvd"), "surface");
  const NodeId still = AddHazard(AddFile("a.vtk"), "pass");
  Run();
  EXPECT_THAT(Engine.GetState().Times, ElementsAre(0.5, 2));
  EXPECT_EQ(Engine[skin].Picture->Drawn.FindField("pressure")->GetRange(), Range(10, 13));
  Graph.Time = 2;
  Submit();
  EXPECT_EQ(Engine[still].Now, Status::Done);
  Engine.Settle();
  EXPECT_EQ(Engine[skin].Picture->Drawn.FindField("pressure")->GetRange(), Range(20, 23));
  EXPECT_EQ(CountRuns(), 1);
}

TEST_F(Running, BlocksKeepTheirNumbersAndNames) {
  Write("a.vtk", Tetrahedron(1));
  Write("t.csv", "u,name\n1,a\n");
  Output("vizlet convert a.vtk a.vtu && vizlet convert t.csv t.vtt");
  Write("set.vtm", R"(<VTKFile type="vtkMultiBlockDataSet" version="1.0"><vtkMultiBlockDataSet>
                      <DataSet index="0" name="numbers" file="t.vtt"/><Block index="1" name="parts">
                      <DataSet index="0" name="tip" file="a.vtu"/></Block></vtkMultiBlockDataSet></VTKFile>)");
  const NodeId set = AddFile("set.vtm");
  Run();
  ASSERT_EQ(Engine[set].Now, Status::Done) << Engine[set].Cause.Message;
  EXPECT_THAT(Engine[set].Data->Blocks.at(1).Path, ElementsAre("parts", "tip"));
  EXPECT_EQ(Engine[set].Data->OtherFields.size(), 2);
  ASSERT_EQ(Engine[set].Picture->Blocks.size(), 1);
  EXPECT_EQ(Engine[set].Picture->Blocks[0].Block, 1);
  EXPECT_EQ(Engine.Ask<engine::Rows>(engine::RowsQuestion{{set, 1}}).Value.Total, 4);
}

TEST_F(Running, ReadingIsOnePassThroughTheFileAndCanBeCancelled) {
  Output("vizlet run -f block side=90 -o large.vtk");
  plugin::Registry formats;
  converters::RegisterFormats(formats);
  const cont::TimeSeries file = converters::OpenFile(formats, PathOf("large.vtk"));
  cont::Monitor monitor;
  const cont::ScopedMonitor monitored(&monitor);
  file.Read(0);
  EXPECT_EQ(monitor.GetProgress().Pass, 1);
  EXPECT_GT(monitor.GetProgress().Fraction, 0.99);
  monitor.Cancel();
  EXPECT_THAT([&] { file.Read(0); }, testing::ThrowsMessage<cont::Error>(HasSubstr("cancelled")));
}

TEST_F(Running, TheCatalogSaysWhyAFilterDoesNotFit) {
  Write("table.csv", "u\n1\n");
  Write("bare.vtk", Tetrahedron().substr(0, Tetrahedron().find("POINT_DATA")));
  const NodeId table = AddFile("table.csv");
  const NodeId bare = AddFile("bare.vtk");
  const NodeId cube = Add(0, "block");
  Run();
  const engine::Catalog& catalog = *Engine.GetState().Offers;
  const engine::FilterDescription& contour = *catalog.FindFilter("contour");
  EXPECT_EQ(ExplainMisfit(contour, nullptr), "needs an input");
  EXPECT_EQ(ExplainMisfit(contour, Engine[table].Data.get()), "needs a mesh, not a table");
  EXPECT_EQ(ExplainMisfit(contour, Engine[bare].Data.get()),
            "needs a numeric field of 1 component, or a vector");
  EXPECT_EQ(ExplainMisfit(contour, Engine[cube].Data.get()), "");
  EXPECT_EQ(ExplainMisfit(*catalog.FindFilter("block"), nullptr), "");
  EXPECT_THAT(FindPlugin(Hazards).Filters, ElementsAre("hazard"));
}

}  // namespace vizlet::test
