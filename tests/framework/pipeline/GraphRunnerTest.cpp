#include <vizlet/pipeline/GraphRunner.h>

#include <vizlet/cont/device/Progress.h>

#include "support/MarkedPlugin.h"
#include "support/OnEachDevice.h"
#include "support/RunSteps.h"

namespace vizlet::test::graph_runners {

using pipeline::NodeId;
using testing::ElementsAre;

/// Data is one number. A file's steps are 100, 101 and 102, and the filters do sums.
class GraphRunning : public testing::Test {
protected:
  static cont::DataTree Hold(Float64 number) {
    cont::DataSet data(cont::CellSetStructured<1>(2), {"points", Id3(2, 1, 1)});
    data.AddPointField("n", std::vector{number, number + 2});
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
    sums.AddFilter({.Name = "plus",
                    .Summary = "Adds another input.",
                    .Parameters = {plugin::InputParameter("other", "What to add.")},
                    .Run = [](const cont::DataSet& data, const plugin::Arguments& arguments) {
                      return *Hold(NumberIn(data) + NumberIn(arguments.GetInput("other"))).Leaf;
                    }});
    sums.AddFilter({.Name = "level",
                    .Summary = "Gives its level, and the first number that it saw.",
                    .Parameters = {plugin::FieldParameter("field", {}, "The field."),
                                   plugin::LevelParameter("level", "field", "The level.")},
                    .Run = [](const cont::DataSet& data, const plugin::Arguments& arguments) {
                      EXPECT_FALSE(arguments.IsGiven("level"));
                      return *Hold(arguments.GetNumber("level") +
                                   arguments.HoldThroughTime("seen", NumberIn(data)))
                                  .Leaf;
                    }});
    sums.AddFilter({.Name = "only",
                    .Summary = "Needs one field.",
                    .Parameters = {plugin::TextParameter("name", "", "The field.")},
                    .Run = [](const cont::DataSet& data, const auto&) { return data; },
                    .Needs =
                        [](plugin::DataRequest wanted, const plugin::Settings& given) {
                          wanted.Fields = std::vector{given.at("name")};
                          return wanted;
                        }});
    Plugins.Add(sums);
  }

  Float64 Run(NodeId id) {
    Runner->SetGraph(Graph);
    return NumberIn(
        Runner->Run(id, {[&](const pipeline::Node& node, auto) { Started.push_back(node.Id); }})->Output);
  }
  /// The nodes that a run of all of them starts, each once.
  std::vector<NodeId> RunAll() {
    Started.clear();
    for (const pipeline::Node& node : Graph.Nodes) Run(node.Id);
    Started.erase(std::unique(Started.begin(), Started.end()), Started.end());
    return Started;
  }

  /// A node's number at each of its times, in a run that keeps nothing.
  std::vector<Float64> RunOnce(NodeId id) {
    Reads.clear();
    pipeline::GraphRunner runner(Plugins, Open, pipeline::GraphRunner::KeepNothing);
    runner.SetGraph(Graph);
    const cont::TimeSeries all = runner.RunAllTimes(id);
    std::vector<Float64> numbers;
    for (std::size_t step = 0; step < all.GetNumberOfSteps(); ++step)
      numbers.push_back(NumberIn(all.Read(step)));
    return numbers;
  }

  MarkedPlugin Files;
  plugin::Registry Plugins;
  /// Each file and step that was read, and what was asked of the last.
  std::vector<std::string> Reads;
  plugin::DataRequest Asked;
  /// A file named `b` has two steps of its own, 1000 and 1001, and one named `still` has no time.
  pipeline::FileOpener Open = [this](const std::string& path, const plugin::Settings&) -> plugin::FileReader {
    const std::string name = std::filesystem::path(path).stem();
    using Times = std::vector<Float64>;
    return {name == "b"       ? Times{0.5, 1.0000001}
            : name == "still" ? Times{}
                              : Times{0.5, 1, 4},
            [this, name](std::size_t step, const plugin::DataRequest& request) {
              Reads.push_back(name + std::to_string(step));
              Asked = request;
              return Hold((name == "a" ? 100 : 1000) + static_cast<Float64>(step));
            }};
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
  Runner->SetGraph(Graph);
  for (const pipeline::Node& node : Graph.Nodes) result = Runner->Run(node.Id);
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
  reader.AddFormat({.Name = "steps", .Summary = "Steps.", .Extensions = {".steps"}, .OpenReader = Open});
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
  EXPECT_THAT(Runner->GetTimes(after), ElementsAre());
  Graph.Time = 4;
  EXPECT_THAT(RunAll(), ElementsAre(File, Left, Below, Right));
  Graph.Find(Left)->Values["n"] = "0";
  EXPECT_EQ(Run(after), 100 + 101 + 102 + 4);

  const cont::TimeSeries all = Runner->RunAllTimes(Below);
  EXPECT_THAT(all.Times, ElementsAre(0.5, 1, 4));
  EXPECT_EQ(NumberIn(all.Read(1)), 111);
}

TEST_F(GraphRunning, ASecondInputFollowsTheTimeAndEachStepIsReadOnce) {
  const auto plus = [&](NodeId parent, const std::string& path) {
    return Graph.Add({.Parent = parent, .Filter = "plus", .Values = {{"other", path}}});
  };
  EXPECT_THAT(RunOnce(plus(File, Files.Write("", "b.steps"))), ElementsAre(1100, 1102, 1103));
  EXPECT_THAT(Reads, ElementsAre("a0", "b0", "a1", "b1", "a2"));
  EXPECT_THAT(RunOnce(plus(File, Graph.Find(File)->File)), ElementsAre(200, 202, 204));
  EXPECT_THAT(Reads, ElementsAre("a0", "a1", "a2"));

  const NodeId still = Graph.AddChain(Files.Write("", "still.steps"), {{"add", {{"n", "5"}}}});
  const NodeId both = Graph.Add({.Parent = still, .Filter = "plus", .Inputs = {{"other", Left}}});
  EXPECT_THAT(RunOnce(both), ElementsAre(1106, 1107, 1108));
  EXPECT_THAT(Reads, ElementsAre("a0", "still0", "a1", "a2"));
}

TEST_F(GraphRunning, AChangeOfASecondInputRunsItsUserAgain) {
  const NodeId both = Graph.Add({.Parent = Right, .Filter = "plus", .Inputs = {{"other", Below}}});
  EXPECT_EQ(Run(both), 102 + 111);
  Graph.Find(Left)->Values["n"] = "3";
  EXPECT_THAT(RunAll(), ElementsAre(Left, Below, both));
  EXPECT_FALSE(Graph.CanUse(Left, both));
  Graph.SetInput(Left, "", Right);
  EXPECT_EQ(Run(both), 102 + 115);
  Graph.Remove(Below);
  EXPECT_EQ(Run(both), 102 + 105);
}

TEST_F(GraphRunning, ADefaultFromTheDataHoldsThroughTimeUntilItsInputChanges) {
  const NodeId level = Graph.Add({.Parent = Left, .Filter = "level"});
  EXPECT_THAT(RunOnce(level), ElementsAre(203, 203, 203));
  Graph.Time = 4;
  EXPECT_EQ(Run(level), 207);
  Graph.Time = 1;
  EXPECT_EQ(Run(level), 207);
  Graph.Find(Left)->Values["n"] = "0";
  EXPECT_EQ(Run(level), 203);
}

TEST_F(GraphRunning, ADefaultFromTheDataHoldsWhileAFileOnlyGainsSteps) {
  std::vector<Float64> times{1, 2};
  pipeline::GraphRunner runner(Plugins, [&](const std::string&, const plugin::Settings&) {
    return plugin::FileReader{times, [times](std::size_t step, const auto&) { return Hold(times[step]); }};
  });
  const NodeId level = Graph.Add({.Parent = Left, .Filter = "level"});
  const NodeId total = Graph.Add({.Parent = Left, .Filter = "total"});
  const auto runAtEnd = [&](const std::vector<Float64>& now) {
    times = now;
    Graph.Time = times.back();
    runner.SetGraph(Graph);
    runner.Refresh();
    return std::pair(NumberIn(runner.Run(level)->Output), NumberIn(runner.Run(total)->Output));
  };
  EXPECT_THAT(runAtEnd({1, 2}), testing::Pair(4 + 3, 5));
  EXPECT_THAT(runAtEnd({1, 2, 3}), testing::Pair(4 + 3, 9));
  Graph.Find(Left)->Values["n"] = "0";
  EXPECT_THAT(runAtEnd({1, 2, 3, 4}), testing::Pair(5 + 4, 10));
  EXPECT_THAT(runAtEnd({1, 5, 6, 7, 8}), testing::Pair(9 + 8, 27));
}

TEST_F(GraphRunning, AReaderIsAskedForWhatItsUsersNeed) {
  const NodeId first = Graph.AddChain({}, {{"only", {{"name", "p"}}}, {"add"}}, File);
  RunOnce(first);
  EXPECT_THAT(Asked.Fields, testing::Optional(ElementsAre("p")));
  const NodeId second = Graph.AddChain({}, {{"only", {{"name", "q"}}}}, File);
  const NodeId both = Graph.Add({.Parent = first, .Filter = "plus", .Inputs = {{"other", second}}});
  RunOnce(both);
  EXPECT_THAT(Asked.Fields, testing::Optional(testing::UnorderedElementsAre("p", "q")));
  Graph.SetInput(both, "other", Left);
  RunOnce(both);
  EXPECT_FALSE(Asked.Fields) << "a filter that declares nothing needs everything";
  Run(first);
  EXPECT_FALSE(Asked.Fields) << "a result that is kept may be asked for anything later";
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
