#include "engine/EngineTest.h"
#include "engine/client/Documents.h"
#include "engine/client/Script.h"

#ifdef VIZLET_PYTHON
namespace vizlet::test {

class PythonInEngine : public EngineTest {
protected:
  /// Runs the node's script, and expects the file that the window would export.
  void ExpectScriptGives(NodeId node, const std::string& file) {
    ASSERT_FALSE(Engine.Ask<engine::Exported>(engine::ExportQuestion{node, PathOf("shown-" + file)}).Failed);
    Write("copied.py", engine::FormatScript(Graph, node, Engine.GetState()));
    Output("PYTHONPATH='" VIZLET_BUILD_FOLDER "/python' '" VIZLET_PYTHON "' -B -W ignore copied.py");
    EXPECT_EQ(Read(file), Read("shown-" + file)) << Read("copied.py");
  }
};

TEST_F(PythonInEngine, ASavedFileIsRunAgainAndItsMistakesHaveTheirLines) {
  const NodeId wave = Add(Add(0, "block"), "wave", {{"field", "constant"}, {"factor", "3"}});
  Run();
  Engine->NewPlugin(PathOf("wave.py"), [](const auto&) {});
  const auto shows = [&](Float64 value) {
    return Engine.Await([&] {
      return Engine[wave].Now == Status::Done && Engine[wave].Picture &&
             Engine[wave].Picture->Drawn.FindField("wave")->GetRange().Max == value;
    });
  };
  ASSERT_TRUE(shows(21)) << Engine[wave].Cause.Message;
  const std::string text = Read("wave.py");
  const std::size_t at = text.find("factor * data");
  const std::string place = "wave.py:" + std::to_string(1 + std::ranges::count(text.substr(0, at), '\n'));

  Write("wave.py", std::string(text).insert(at, "oops + "));
  ASSERT_TRUE(Engine.Await([&] { return Engine[wave].Now == Status::Failed; }));
  EXPECT_THAT(Engine[wave].Cause.Message, HasSubstr(place + ": NameError"));

  Write("wave.py", std::string(text).insert(at, "1 1 "));
  ASSERT_TRUE(Engine.Await([&] { return !FindPlugin(PathOf("wave.py")).Problem.empty(); }));
  EXPECT_THAT(FindPlugin(PathOf("wave.py")).Problem, HasSubstr(place + ": SyntaxError"));

  Write("draft", std::string(text).insert(at, "1 + "));
  std::filesystem::rename(PathOf("draft"), PathOf("wave.py"));
  EXPECT_TRUE(shows(22)) << Engine[wave].Cause.Message;
  Engine.Settle();
  ExpectScriptGives(wave, "wave-result.vti");
}

TEST_F(PythonInEngine, AMendedFileIsLoadedAfterAnEndlessOneAndInAFolderThatIsNew) {
  const auto offers = [&](const std::string& name) {
    Write("mine/plugin.py", "import vizlet as vz\n@vz.filter\ndef " + name + "(data): return data\n");
    const engine::State& state = Engine.GetState();
    return Engine.Await([&] { return state.Offers->FindFilter(name) != nullptr; }, 60s);
  };
  Engine.Settle();
  Write("mine/plugin.py", "import time\nopen(__file__ + '.started', 'w')\ntime.sleep(1000)\n");
  Engine->LoadPlugin(PathOf("mine/plugin.py"));
  ASSERT_TRUE(Eventually([&] { return std::filesystem::exists(PathOf("mine/plugin.py.started")); }));
  ASSERT_TRUE(offers("mended"));

  std::filesystem::remove_all(PathOf("mine"));
  ASSERT_TRUE(Engine.Await([&] { return !FindPlugin(PathOf("mine/plugin.py")).Problem.empty(); }));
  EXPECT_TRUE(offers("restored"));
  EXPECT_TRUE(offers("saved"));
}

TEST_F(PythonInEngine, ANewPluginPyIsNamedAfterItsFolderAndHasNoCudaBuild) {
  EXPECT_THAT(Output("vizlet plugin new \"it's/plugin.py\""), HasSubstr("-f it-s --plugin FILE.py"));
  EXPECT_THAT(Complaint(2, "vizlet plugin build --cuda \"it's\""), HasSubstr("is in Python"));
}

TEST_F(PythonInEngine, TheScriptOfABranchKeepsTextAsText) {
  WriteSeries();
  const std::string odd = "it's \"a\" {b} \\n \xc3\xa9 \xe4\n.pvd";
  Write(odd, Read("series.pvd"));
  const NodeId file = AddFile(odd);
  const NodeId echo = Add(file, "echo", {{"text", odd}, {"other", PathOf("a.vtk")}});
  const NodeId moved = Add(Add(file, "echo", {{"other", ""}}), "transform", {{"translate", "0.25, 0, 0"}});
  const NodeId gap = Add(echo, "distance");
  Graph.SetInput(gap, "to", moved);
  Graph.Find(echo)->Name = "import";
  Graph.Find(moved)->Name = "2 vz()";
  Graph.Time = 2;
  Run();
  ASSERT_EQ(Engine[gap].Now, Status::Done) << Engine[gap].Cause.Message;
  ExpectScriptGives(gap, engine::NameOutput("distance", Engine[gap].Data.get()));
}

TEST_F(PythonInEngine, AScriptAndACommandHaveTheFieldAndLevelThatAnEarlierStepSettled) {
  WriteSeries();
  Write("b.vtk", Tetrahedron(10, "heat") + "SCALARS pressure double\nLOOKUP_TABLE default\n14 12 11 10\n");
  const NodeId clip = Add(AddFile("series.pvd"), "clip", {{"by", "value"}});
  Run();
  Graph.Time = 2;
  Run();
  ExpectScriptGives(clip, "clip-result.vtu");
  Output("rm clip-result.vtu\n" + engine::FormatCommand(Graph, clip, Engine.GetState()));
  EXPECT_EQ(Read("clip-result.vtu"), Read("shown-clip-result.vtu"));
}

}  // namespace vizlet::test
#endif
