#include <vizlet/pipeline/SavedGraph.h>

#include <filesystem>
#include <random>

#include "support/MarkedPlugin.h"
#include "support/OnEachDevice.h"

namespace vizlet::test::saved_graphs {

using namespace std::string_literals;
using pipeline::Figure;
using pipeline::Graph;
using testing::HasSubstr;
using testing::Not;

const std::filesystem::path Fixtures = std::filesystem::weakly_canonical(VIZLET_PIPELINE_FIXTURES);
const pipeline::Declarations Declared{
    {"contour", {plugin::TextParameter("field", "", "A name.")}},
    {"trace", {plugin::InputParameter("seeds", "Points."), plugin::TextParameter("label", "", "A text.")}}};

Graph Reread(const Graph& graph, const std::string& from, const std::string& to) {
  return pipeline::ParseGraph(pipeline::FormatGraph(graph, from, Declared), to);
}

TEST(SavedGraph, AFileOfVersionOneBecomesOneViewOfAllItsNodes) {
  const pipeline::Properties display{
      {"edges", true}, {"opacity", 0.25}, {"range", std::vector{0.0, 2.0}}, {"style", "surface"s}};
  const Graph wanted{
      {{1, "wing", 0, Fixtures / "data/wing.pvd"},
       {4, "shock", 1, "", "contour", {{"field", "p\xe4"}, {"values", "0.5,1"}}},
       {2, "seeded", 1, "", "trace", {{"seeds", Fixtures.parent_path() / "seeds.vtp"}}}},
      4,
      0.1,
      {Figure{{{1, false}, {4, true, display}, {2, true}}, {{"eye", std::vector{1.0, 2.0, 3.0}}}}}};
  EXPECT_EQ(pipeline::ReadGraph(Fixtures / "version-1.json"), wanted);
  EXPECT_EQ(Reread(wanted, "/elsewhere/a.json", "/elsewhere/a.json"), wanted);
}

TEST(SavedGraph, AFileOfVersionTwoHasInputsOptionsViewsChartsAndColours) {
  const Graph wanted{
      {{1, "wing", 0, Fixtures / "data/wing.pvd", "", {{"fields", "p,U"}}},
       {4, "shock", 1, "", "contour", {{"field", "p\xe4"}}},
       {2, "seeded", 1, "", "trace", {}, {{"seeds", 4}}}},
      4,
      0.1,
      {Figure{{{1, false}, {4, true, {{"opacity", 0.25}}}}, {{"eye", std::vector{1.0, 2.0, 3.0}}}},
       Figure{{{4, true, {{"style", "points"s}}}, {2, true}}, {{"eye", std::vector{0.0, 0.0, 9.0}}}}},
      {Figure{{{2, true, {{"y", "p"s}}}, {2, true, {{"y", "U"s}}}}, {{"title", "Along"s}}}},
      {{"p\xe4", {{"range", std::vector{0.0, 2.0}}}}}};
  EXPECT_EQ(pipeline::ReadGraph(Fixtures / "version-2.json"), wanted);
  EXPECT_EQ(Reread(wanted, "/elsewhere/a.json", "/elsewhere/a.json"), wanted);
}

TEST(SavedGraph, ANodesOwnKeysGoIntoTheFirstViewOfVersionTwo) {
  const Graph graph = pipeline::ParseGraph(R"({"vizlet-pipeline": 2, "nodes": [
      {"id": 1, "filter": "f", "visible": false}, {"id": 2, "filter": "f"}, {"id": 3, "filter": "f", "display": {"a": 1}}],
      "views": [{"nodes": [{"node": 1, "display": {"b": 2}}]}]})",
                                           "p.json");
  EXPECT_EQ(graph.Views.at(0), (Figure{{{1, false, {{"b", 2.0}}}, {3, true, {{"a", 1.0}}}}}));
  EXPECT_FALSE(graph.Views[0].Get(2).IsVisible);
}

TEST(SavedGraph, PathsMoveWithTheFileAndOtherTextDoesNot) {
  const Graph graph{{{1, "a", 0, "/old/case/a.vtu"},
                     {2, "b", 1, "", "trace", {{"seeds", "/old/seeds.vtp"}, {"label", "/old/text"}}}}};
  const Graph moved = Reread(graph, "/old/case/p.json", "/new/case/p.json");
  EXPECT_EQ(moved.Nodes[0].File, "/new/case/a.vtu");
  EXPECT_EQ(moved.Nodes[1].Values, (plugin::Settings{{"seeds", "/new/seeds.vtp"}, {"label", "/old/text"}}));
}

TEST(SavedGraph, PathsSurviveLinkedFoldersAndAMissingPlugin) {
  MarkedPlugin files;
  const std::string data = std::filesystem::canonical(files.Write("", "a.vtu"));
  const std::filesystem::path top = std::filesystem::path(data).parent_path();
  files.Write("", "deep/down/x");
  std::filesystem::create_directory_symlink(top / "deep/down", top / "link");
  const Graph graph{{{1, "a", 0, data}, {2, "b", 1, "", "unknown", {{"file", data}}}}};
  EXPECT_EQ(Reread(graph, top / "link/p.json", top / "link/p.json"), graph);
  EXPECT_EQ(Reread(graph, top / "link/p.json", top / "deep/down/p.json"), graph);
  EXPECT_THAT(pipeline::FormatGraph(graph, top / "link/p.json", {}), Not(HasSubstr(top)));
}

TEST(SavedGraph, AnyBytesAndNumbersComeBackExactly) {
  std::mt19937_64 random(8);
  for (int round = 0; round < 100; ++round) {
    std::string text(random() % 6, ' ');
    for (char& letter : text) letter = static_cast<char>(random() % (round % 2 == 0 ? 128 : 256));
    const Float64 number = std::ldexp(static_cast<Float64>(random()), static_cast<int>(random() % 400) - 200);
    const Graph graph{{{1, text, 0, "", "contour", {{"field", text}}}},
                      1,
                      number,
                      {Figure{{{1, true, {{"text", text}}}}, {{"n", number}}}}};
    EXPECT_EQ(Reread(graph, "/p.json", "/p.json"), graph);
  }
}

TEST(SavedGraph, SettingsMayBeWrittenAsNumbersFlagsAndLists) {
  const Graph graph = pipeline::ParseGraph(
      R"({"vizlet-pipeline": 1, "nodes": [{"id": 1, "filter": "f", "settings": {"a": 2, "b": true, "c": [0, 0.5]}}]})",
      "p.json");
  EXPECT_EQ(graph.Nodes[0].Values, (plugin::Settings{{"a", "2"}, {"b", "true"}, {"c", "0,0.5"}}));
}

TEST(SavedGraph, ADamagedOrNewerFileIsRefusedWithTheReason) {
  const auto with = [](const std::string& rest) {
    return R"({"vizlet-pipeline": 1, "nodes": [)" + rest + "]}";
  };
  const auto beside = [](const std::string& rest) {
    return R"({"vizlet-pipeline": 2, "nodes": [{"id": 1, "filter": "f"}], )" + rest + "}";
  };
  for (const auto& [text, reason] : std::vector<std::pair<std::string, std::string>>{
           {"", "damaged, or not JSON"},
           {"{\n\"vizlet-pipeline\": 1,\n\"no", "line 3"},
           {"[1]", "not a pipeline"},
           {std::string(100000, '['), "nested"},
           {R"({"vizlet-pipeline": 3, "novel": 1})", "version 3, and this Vizlet reads up to 2"},
           {R"({"vizlet-pipeline": 1})", R"(has no "nodes")"},
           {R"({"vizlet-pipeline": 1, "nodes": [], "output": 3})", "the id of a node"},
           {with(R"({"id": 1, "filter": "f", "settings": {"a": {"node": 1}}})"), "an earlier node"},
           {with(R"({"id": 1, "filter": "f"}, {"id": 2, "file": "a", "settings": {"a": {"node": 1}}})"),
            "as an option of a file"},
           {beside(R"("views": {})"), R"("views" of the file should be a list)"},
           {beside(R"("views": [{"nodes": [{"node": 1}, {"node": 1}]}])"), "only once"},
           {beside(R"("charts": [{"nodes": [{"node": 2}]}])"),
            "entry 1 of chart 1 should be the id of a node"},
           {beside(R"("colors": [{"field": "p", "display": {}}, {"field": "p", "display": {}}])"),
            "no other colouring"},
           {with("7"), "node 1 should be an object"},
           {with(R"({"id": -1, "filter": "f"})"), R"("id" of node 1 should be a whole number)"},
           {with(R"({"id": 1, "filter": "f"}, {"id": 1, "filter": "f"})"), "no other node has"},
           {with(R"({"id": 1, "filter": "f", "parent": 1})"), "an earlier node"},
           {with(R"({"id": 1, "filter": "f", "file": "a"})"), R"(either a "file" or a "filter")"},
           {with(R"({"id": 1, "file": ""})"), "a path"},
           {with(R"({"id": 1, "filter": "f", "setings": {}})"), R"(did you mean "settings"?)"},
           {with(R"({"id": 1, "filter": "f", "display": {"a": null}})"), R"("a" of "display" of node 1)"}}) {
    EXPECT_THAT([&text = text] { pipeline::ParseGraph(text, "p.json"); },
                Refuses<cont::ErrorFile>("cannot read the pipeline p.json", reason));
  }
  EXPECT_THAT([] { pipeline::ReadGraph(Fixtures / "none.json"); }, Refuses<cont::ErrorFile>("No such file"));
}

TEST(Graph, RemovingAFilterJoinsItsNeighboursAndRemovingARootTakesItsTree) {
  Graph graph;
  const auto file = graph.Add({.File = "/data/a.vtu"});
  const auto first = graph.Add({.Parent = file, .Filter = "clip"});
  const auto second = graph.Add({.Parent = first, .Filter = "clip"});
  const auto source = graph.Add({.Filter = "gyroid"});
  EXPECT_EQ(graph.Find(file)->Name + ", " + graph.Find(second)->Name, "a.vtu, clip 2");
  graph.Output = first;
  graph.Remove(first);
  EXPECT_EQ(graph.Find(second)->Parent, file);
  EXPECT_EQ(graph.Output, file);
  graph.Remove(file);
  ASSERT_EQ(graph.Nodes.size(), 1);
  graph.Find(source)->Parent = source;
  EXPECT_THAT([&] { graph.ListUpstream(source); }, Refuses<cont::ErrorBadValue>("before those that use it"));
}

TEST(Graph, ViewsAndChartsFollowACopyAndARemoval) {
  Graph graph = pipeline::ReadGraph(Fixtures / "version-2.json");
  const auto copy = graph.Duplicate(2);
  EXPECT_EQ(graph.Find(copy)->Name, "seeded 2");
  EXPECT_EQ(graph.Find(copy)->ListInputs(), (std::vector<pipeline::NodeId>{1, 4}));
  EXPECT_FALSE(graph.Views[0].Get(copy).IsVisible);
  EXPECT_TRUE(graph.Views[1].Get(copy).IsVisible);
  graph.Remove(2);
  graph.Remove(4);
  EXPECT_THAT(graph.Charts[0].Items, testing::IsEmpty());
  EXPECT_EQ(Reread(graph, "/p.json", "/p.json"), graph);
}

TEST(FormatCommand, ANodeInputIsItsFileOrIsRefused) {
  Graph graph;
  const auto seeds = graph.Add({.File = "/seeds.vtp"});
  const auto wing = graph.Add({.File = "/wing.vtu", .Values = {{"fields", "p,U"}}});
  const auto trace = graph.Add({.Parent = wing, .Filter = "trace", .Inputs = {{"seeds", seeds}}});
  const auto format = [&] { return pipeline::FormatCommand(graph, trace, {"out.vtp"}); };
  EXPECT_EQ(format(), "vizlet run /wing.vtu --read fields=p,U -f trace seeds=/seeds.vtp -o out.vtp");
  graph.Find(seeds)->Values["blocks"] = "inlet";
  EXPECT_THAT(format, Refuses<cont::ErrorUsage>(R"(from the node "seeds.vtp")", "save the pipeline"));
  graph.SetInput(trace, "seeds", graph.Add({.Parent = wing, .Filter = "slice"}));
  EXPECT_THAT(format, Refuses<cont::ErrorUsage>(R"(from the node "slice")"));
}

}  // namespace vizlet::test::saved_graphs
