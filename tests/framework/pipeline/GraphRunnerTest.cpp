#include <vizlet/pipeline/GraphRunner.h>

#include <vizlet/cont/Progress.h>

#include "support/MarkedPlugin.h"
#include "support/OnEachDevice.h"

namespace vizlet::test::graph_runners {

using pipeline::NodeId;
using testing::ElementsAre;

/// Data is one number. A file's steps are 100, 101 and 102, and the filters do sums.
class GraphRunning : public testing::Test {
protected:
  static cont::DataTree Hold(Float64 number) {
    cont::DataSet data(cont::CellSetStructured<1>(2), {"points", Id3(2, 1, 1)});
    data.AddPointField("n", std::vector{number, number});
    return data;
  }
  static Float64 NumberIn(const cont::DataTree& tree) {
    return tree.Leaf->GetField("n").GetData().GetComponents<Float64>().ReadPortal().Get(0);
  }

  GraphRunning() {
    AddSums(1);
    File = Graph.Add({.File = Files.Write("", "a.steps")});
    Left = Graph.Add({.Parent = File, .Filter = "add", .Values = {{"n", "1"}}});
    Below = Graph.Add({.Parent = Left, .Filter = "add", .Values = {{"n", "10"}}});
    Right = Graph.Add({.Parent = File, .Filter = "add", .Values = {{"n", "2"}}});
  }

  void AddSums(Float64 factor) {
    plugin::Plugin sums("sums", "1");
    sums.AddFilter({"add",
                    "Adds.",
                    {plugin::NumberParameter("n", 0, "How much."), plugin::FileParameter("file", "Unread.")},
                    [factor](const cont::DataSet& data, const plugin::Arguments& arguments) {
                      cont::ReportProgress(0, 1);
                      if (arguments.GetNumber("n") < 0) throw std::domain_error("negative");
                      return *Hold(NumberIn(data) + factor * arguments.GetNumber("n")).Leaf;
                    }});
    sums.AddFilter(
        {.Name = "total", .Summary = "Sums.", .RunOverTime = [](const cont::TimeSeries& series, const auto&) {
           Float64 total = 0;
           for (std::size_t step = 0; step < series.GetNumberOfSteps(); ++step)
             total += NumberIn(series.Read(step));
           return Hold(total);
         }});
    Plugins.Add(sums);
  }

  Float64 Run(NodeId id) {
    return NumberIn(
        Runner->Run(Graph, id, [&](const pipeline::Node& node) { Started.push_back(node.Id); })->Output);
  }
  /// The nodes that a run of all of them starts, each once.
  std::vector<NodeId> RunAll() {
    Started.clear();
    for (const pipeline::Node& node : Graph.Nodes) Run(node.Id);
    Started.erase(std::unique(Started.begin(), Started.end()), Started.end());
    return Started;
  }

  MarkedPlugin Files;
  plugin::Registry Plugins;
  pipeline::FileOpener Open = [](const std::string&) {
    return cont::TimeSeries{{0.5, 1, 4},
                            [](std::size_t step) { return Hold(100 + static_cast<Float64>(step)); }};
  };
  std::unique_ptr<pipeline::GraphRunner> Runner = std::make_unique<pipeline::GraphRunner>(Plugins, Open);
  pipeline::Graph Graph;
  NodeId File, Left, Below, Right;
  std::vector<NodeId> Started;
};

TEST_F(GraphRunning, AChangeRunsOnlyWhatLiesDownstream) {
  EXPECT_THAT(RunAll(), ElementsAre(File, Left, Below, Right));
  Graph.Find(Left)->Name = "renamed";
  EXPECT_THAT(RunAll(), ElementsAre());
  Graph.Find(Left)->Values["n"] = "5";
  EXPECT_THAT(RunAll(), ElementsAre(Left, Below));
  EXPECT_EQ(Run(Below), 115);
  Graph.Remove(Left);
  EXPECT_THAT(RunAll(), ElementsAre(Below));
  EXPECT_EQ(Run(Below), 110);
}

TEST_F(GraphRunning, ALongChainRunsNodeByNodeAndEachOnce) {
  constexpr NodeId length = 5000;
  Graph.Nodes.resize(1);
  Graph.Time = 1;
  for (NodeId id = File + 1; id <= File + length; ++id)
    Graph.Nodes.push_back({.Id = id, .Parent = id - 1, .Filter = "add", .Values = {{"n", "1"}}});
  std::shared_ptr<const pipeline::NodeResult> result;
  for (const pipeline::Node& node : Graph.Nodes) result = Runner->RunAfter(Graph, node, result);
  EXPECT_EQ(NumberIn(result->Output), 101 + length);
  EXPECT_EQ(Run(File + length), 101 + length);
  EXPECT_THAT(Started, ElementsAre());
}

TEST_F(GraphRunning, NewCodeAndChangedFilesRunAgain) {
  Graph.Find(Below)->Values["file"] = Files.Write("", "table");
  RunAll();
  AddSums(2);
  EXPECT_THAT(RunAll(), ElementsAre(Left, Below, Right));
  EXPECT_EQ(Run(Below), 122);
  Files.Write("", "table");
  EXPECT_THAT(RunAll(), ElementsAre(Below));
  Files.Write("", "a.steps");
  EXPECT_THAT(RunAll(), ElementsAre(File, Left, Below, Right));

  plugin::Plugin reader("reader", "1");
  reader.AddFormat({.Name = "steps", .Summary = "Steps.", .Extensions = {".steps"}, .Open = Open});
  Plugins.Add(reader);
  EXPECT_THAT(RunAll(), ElementsAre(File, Left, Below, Right));
  Runner->Refresh();
  EXPECT_THAT(RunAll(), ElementsAre(File, Left, Below, Right)) << "a step's own file may have changed";
}

TEST_F(GraphRunning, EarlierTimesAreKeptAsFarAsTheyFit) {
  for (const auto& [time, wanted] : {std::pair{0.0, 111}, {1.0, 112}, {3.9, 112}, {9.0, 113}}) {
    Graph.Time = time;
    EXPECT_EQ(Run(Below), wanted);
  }
  RunAll();
  Graph.Time = 1;
  EXPECT_THAT(RunAll(), ElementsAre(Right));

  Runner = std::make_unique<pipeline::GraphRunner>(Plugins, Open, 0);
  for (const Float64 time : {1, 4, 1}) {
    Graph.Time = time;
    EXPECT_THAT(RunAll(), ElementsAre(File, Left, Below, Right));
    EXPECT_THAT(RunAll(), ElementsAre());
  }
}

TEST_F(GraphRunning, AFilterOverTimeGetsEveryStepAndEndsTime) {
  const NodeId total = Graph.Add({.Parent = Left, .Filter = "total"});
  const NodeId after = Graph.Add({.Parent = total, .Filter = "add", .Values = {{"n", "4"}}});
  EXPECT_EQ(Run(after), 101 + 102 + 103 + 4);
  EXPECT_THAT(Runner->Run(Graph, after)->Times, ElementsAre());
  Graph.Time = 4;
  EXPECT_THAT(RunAll(), ElementsAre(File, Left, Below, Right));
  Graph.Find(Left)->Values["n"] = "0";
  EXPECT_EQ(Run(after), 100 + 101 + 102 + 4);

  const cont::TimeSeries all = Runner->RunAllTimes(Graph, Below);
  EXPECT_THAT(all.Times, ElementsAre(0.5, 1, 4));
  EXPECT_EQ(NumberIn(all.Read(1)), 111);
}

TEST_F(GraphRunning, AFailureIsKeptButACancellationIsNot) {
  Graph.Find(Left)->Values["n"] = "-1";
  const auto starts = [&] {
    Started.clear();
    EXPECT_THAT([&] { Run(Below); }, Refuses<cont::ErrorFilterExecution>("add: negative"));
    return std::ranges::count(Started, Left);
  };
  EXPECT_EQ(starts(), 1);
  EXPECT_EQ(starts(), 0);
  Runner->Refresh();
  EXPECT_EQ(starts(), 1);
  {
    cont::Monitor monitor;
    monitor.Cancel();
    const cont::ScopedMonitor monitored(&monitor);
    EXPECT_THROW(Run(Right), cont::ErrorUserAbort);
  }
  EXPECT_EQ(Run(Right), 102);
}

}  // namespace vizlet::test::graph_runners
