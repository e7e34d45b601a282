#include "engine/EngineTest.h"
#include "engine/client/Documents.h"

namespace vizlet::test {

class Asking : public EngineTest {
protected:
  /// Looks down the z axis at the unit cube.
  engine::Picked PickAt(const std::vector<engine::BlockOf>& among, Place place, Float64 x, Float64 y) {
    return Engine.Ask<engine::Picked>(engine::PickQuestion{among, place, {x, y, 5}, {x, y, -5}, 0.01, 0.01})
        .Value;
  }
};

TEST_F(Asking, RowsComePageByPageWithExactNumbers) {
  Write("table.csv", "id,word,real\n9007199254740993,<b>,0.1\n2,two,1e-300\n");
  const NodeId table = AddFile("table.csv");
  const NodeId cube = Add(0, "block", {{"side", "3"}});
  Submit();
  const engine::Rows words =
      Engine.Ask<engine::Rows>(engine::RowsQuestion{{table}, Place::WholeDataSet, 0, 9}).Value;
  EXPECT_THAT(words.Values,
              ElementsAre(ElementsAre("9007199254740993", "<b>", "0.1"), ElementsAre("2", "two", "1e-300")));
  const engine::Rows points =
      Engine.Ask<engine::Rows>(engine::RowsQuestion{{cube}, Place::Points, 25, 1}).Value;
  EXPECT_EQ(points.Total, 27);
  EXPECT_THAT(points.Columns, ElementsAre("x", "y", "z", "constant", "x"));
  EXPECT_THAT(points.Values, ElementsAre(ElementsAre("0.5", "1", "1", "7", "0.5")));
  EXPECT_THAT(Engine.Ask<engine::Rows>(engine::RowsQuestion{{cube}, Place::Cells, 7, 5}).Value.Values,
              ElementsAre(ElementsAre("hexahedron")));
  EXPECT_TRUE(Engine.Ask<engine::Rows>(engine::RowsQuestion{{cube, 1}}).Failed);
  EXPECT_TRUE(Engine.Ask<engine::Rows>(engine::RowsQuestion{{99}}).Failed);
}

TEST_F(Asking, RowsAreSortedExactlyWithNanLastAndTiesInOrder) {
  Write("table.csv", "id,word,real\n9007199254740993,b,nan\n9007199254740992,a,-2\n-5,b,-0.5\n7,c,1e-9\n");
  const NodeId table = AddFile("table.csv");
  Submit();
  const auto sort = [&](int column, bool descends, Id count = 9, Id around = -1) {
    return Engine
        .Ask<engine::Rows>(
            engine::RowsQuestion{{table}, Place::WholeDataSet, 0, count, column, descends, around})
        .Value.Ids;
  };
  EXPECT_THAT(sort(0, false), ElementsAre(2, 3, 1, 0));
  EXPECT_THAT(sort(1, true), ElementsAre(3, 0, 2, 1));
  EXPECT_THAT(sort(2, false), ElementsAre(1, 2, 3, 0));
  EXPECT_THAT(sort(2, true), ElementsAre(3, 2, 1, 0));
  EXPECT_THAT(sort(2, true, 2, 1), ElementsAre(2, 1));
}

TEST_F(Asking, AChartHasTheNumericColumnsThinnedToTheirPeaksAndGaps) {
  std::string text = "t,word,p\n";
  for (int row = 0; row < 1000; ++row)
    text += std::to_string(row) + ",a," +
            (row == 137   ? "9"
             : row == 702 ? "-4"
             : row == 333 ? "nan"
                          : "0.5") +
            '\n';
  Write("table.csv", text);
  const NodeId table = AddFile("table.csv");
  Submit();
  const engine::Chart chart =
      Engine.Ask<engine::Chart>(engine::ChartQuestion{{table}, Place::WholeDataSet, 10}).Value;
  EXPECT_EQ(chart.Total, 1000);
  ASSERT_EQ(chart.Columns.size(), 2);
  EXPECT_LT(chart.Ids.size(), 15);
  EXPECT_THAT(chart.Columns[0].Values, testing::IsSupersetOf({0, 137, 333, 702, 999}));
  const auto missing =
      Engine.Ask<engine::Chart>(engine::ChartQuestion{{table}, Place::WholeDataSet, 10, {"word"}});
  EXPECT_THAT(missing.Failed.value_or(engine::Failure()).Message, testing::HasSubstr("no column \"word\""));
}

TEST_F(Asking, AThinnedChartKeepsWhatItsAxesShow) {
  std::string text = "t,p,q\n";
  for (int row = 0; row < 10000; ++row)
    text +=
        std::to_string(row + 1) + ',' + std::to_string(row % 5) + ',' + std::to_string(row / 5 % 7) + '\n';
  Write("table.csv", text);
  const NodeId table = AddFile("table.csv");
  Submit();
  const auto thin = [&](const std::vector<std::string>& columns, const engine::ChartAxis& across) {
    return Engine
        .Ask<engine::Chart>(engine::ChartQuestion{{table}, Place::WholeDataSet, 400, columns, across})
        .Value.Ids;
  };
  EXPECT_THAT(thin({"t", "p"}, {.IsLogarithmic = true}), testing::IsSupersetOf({0, 1, 2, 3, 4, 5, 6, 7}));
  EXPECT_THAT(thin({"t", "p"}, {.Min = 5001, .Max = 5004}),
              testing::IsSupersetOf({4999, 5000, 5001, 5002, 5003, 5004}));
  EXPECT_EQ(thin({"p", "q"}, {}).size(), 5 * 7) << "one dot at each place, also inside the cloud";
}

TEST_F(Asking, ACellThatIsGoneHasNoPlace) {
  const NodeId cube = Add(0, "block", {{"side", "3"}});
  Submit();
  const auto reply = Engine.Ask<engine::Picked>(engine::PlaceQuestion{{cube}, Place::Cells, 8});
  EXPECT_THAT(reply.Failed.value_or(engine::Failure()).Message, testing::HasSubstr("no row 8"));
}

TEST_F(Asking, APickNamesTheNearestPointOrCellOfTheNodesOwnData) {
  const NodeId square = Add(0, "block", {{"side", "3"}, {"flat", "true"}});
  const NodeId line = Add(square, "contour", {{"field", "x"}, {"values", "0.25"}});
  const NodeId cube = Add(0, "block", {{"side", "3"}});
  Submit();
  const engine::Picked point = PickAt({{square}, {cube}}, Place::Points, 0.9, 0.4);
  EXPECT_EQ(point.Of.Node, cube);
  EXPECT_EQ(point.Index, 2 + 3 * 1 + 9 * 2);
  EXPECT_EQ(point.Position, Vec3f_64(1, 0.5, 1));
  EXPECT_THAT(point.Row.Values, ElementsAre(ElementsAre("1", "0.5", "1", "7", "1")));
  const engine::Picked cell = PickAt({{cube}}, Place::Cells, 0.25, 0.75);
  EXPECT_EQ(cell.Index, 0 + 2 * 1 + 4 * 1);
  EXPECT_EQ(cell.Faces.at(0).size(), 4);
  EXPECT_EQ(PickAt({{square}, {line}}, Place::Cells, 0.255, 0.3).Of.Node, line);
  EXPECT_EQ(PickAt({{square}, {line}}, Place::Cells, 0.27, 0.3).Of.Node, square);
  EXPECT_EQ(PickAt({{cube}}, Place::Points, 1.1, 0.5).Of.Node, 0);
}

TEST_F(Asking, AnExportTellsItsLossesAndMayHoldEveryTime) {
  WriteSeries();
  const NodeId skin = Add(AddFile("series.pvd"), "surface");
  Graph.Time = 2;
  Submit();
  const auto write = [&](const std::string& name, bool allTimes) {
    return Engine.Ask<engine::Exported>(engine::ExportQuestion{skin, PathOf(name), {}, allTimes});
  };
  EXPECT_THAT(write("skin.stl", false).Value.Losses, testing::Contains(HasSubstr("pressure")));
  EXPECT_THAT(write("skin.vtp", false).Value.Losses, ElementsAre());
  Output("vizlet run series.pvd -f surface --time-step 1 -o same.vtp && cmp skin.vtp same.vtp");
  EXPECT_FALSE(write("all.pvd", true).Failed);
  Output("vizlet run all.pvd --time-step 1 -o last.vtp && cmp skin.vtp last.vtp");
  EXPECT_THAT(write("none/skin.vtp", false).Failed.value_or(engine::Failure()).Message,
              HasSubstr("cannot write"));
}

TEST_F(Asking, TheSavedPipelineAndTheCopiedCommandGiveWhatIsShown) {
  WriteSeries();
  const std::string odd = "-it's \"a\" $(touch x) `b`\\ * \xe4;\n.pvd";
  Write(odd, Read("series.pvd"));
  const NodeId echo =
      Add(AddHazard(AddFile(odd), "pass"), "echo", {{"text", odd}, {"other", PathOf("a.vtk")}});
  const NodeId cut = Add(echo, "contour", {{"values", "21.5"}});
  Add(echo, "discard");
  Graph.Find(cut)->Name = "../Cut 1";
  Graph.Output = cut;
  Graph.Time = 2;
  Run();
  ASSERT_EQ(Engine[cut].Data->Cells, 2);
  ASSERT_FALSE(Engine.Ask<engine::Exported>(engine::ExportQuestion{cut, PathOf("shown.vtp")}).Failed);

  Write("copied.sh", engine::FormatCommand(Graph, cut, Engine.GetState()));
  EXPECT_THAT(Complaint(0, "sh copied.sh"), HasSubstr("text is [-it's \"a\" $(touch x) `b`\\ * "));
  EXPECT_EQ(Read("Cut-1-result.vtp"), Read("shown.vtp"));

  engine::SaveGraph(Graph, PathOf("saved.json"), Engine.GetState());
  EXPECT_EQ(pipeline::ReadGraph(PathOf("saved.json")), Graph);
  Output(
      "mkdir moved && mv ./*.pvd ./*.vtk saved.json moved && vizlet run moved/saved.json -o saved.vtp "
      "--plugin " +
      Hazards);
  EXPECT_EQ(Read("saved.vtp"), Read("shown.vtp"));
}

TEST_F(Asking, EverySampleGivesAPicture) {
  const std::vector<engine::Sample> samples = engine::ListSamples(VIZLET_PROGRAMS);
  EXPECT_GE(samples.size(), 3);
  for (const engine::Sample& sample : samples) {
    Graph = pipeline::ReadGraph(sample.Path);
    Run();
    for (const pipeline::Node& node : Graph.Nodes) {
      ASSERT_EQ(Engine[node.Id].Now, Status::Done) << sample.Title << ": " << Engine[node.Id].Cause.Message;
      EXPECT_TRUE(!Graph.Views[0].Get(node.Id).IsVisible || Engine[node.Id].Picture->Drawn.Cells > 0)
          << sample.Title;
    }
  }
}

}  // namespace vizlet::test
