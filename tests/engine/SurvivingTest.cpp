#include <csignal>

#include "engine/EngineTest.h"

namespace vizlet::test {

class Surviving : public EngineTest {
protected:
  /// Returns once a hazard has begun.
  NodeId StartHazard(const std::string& how) {
    const NodeId hazard = AddHazard(Cube, how);
    const std::size_t before = CountRuns();
    Submit();
    EXPECT_TRUE(Eventually([&] { return CountRuns() > before && Engine[hazard].Now == Status::Running; }));
    return hazard;
  }

  NodeId Cube = Add(0, "block");
};

TEST_F(Surviving, WhateverAFilterDoesMarksItsNodeAndTheRestComesBack) {
  const std::map<std::string, std::string> causes{
      {"throw", "hazard: it threw something that is not a std::exception"},
      {"hog", "hazard: out of memory"},
      {"crash", "the engine crashed (invalid memory access) while running hazard; it happened in "},
      {"overflow", "crashed (invalid memory access)"},
      {"assert", R"(crashed (aborted) after printing "the sum is off")"},
      {"exit", "exited with status 3"},
      {"killed", "lack of memory"},
      {"stray", "cell 0 uses point 1073741824"}};
  for (const auto& [how, cause] : causes) Add(AddHazard(Cube, how), "surface");
  const NodeId sound = Add(Cube, "surface");
  Run();
  for (const pipeline::Node& node : Graph.Nodes) {
    if (node.Filter != "hazard") continue;
    EXPECT_EQ(Engine[node.Id].Now, Status::Failed);
    EXPECT_THAT(Engine[node.Id].Cause.Message, HasSubstr(causes.at(node.Values.at("how"))));
    EXPECT_EQ(Engine[node.Id + 1].Now, Status::Blocked);
  }
  EXPECT_EQ(Engine[sound].Picture->Drawn.Cells, 24);
  EXPECT_EQ(Engine.GetState().Fatal, "");
}

TEST_F(Surviving, ADevicesErrorDoesNotBlameTheGpuSettingWhileThatIsOff) {
  const NodeId hazard = AddHazard(Cube, "device");
  Run();
  EXPECT_EQ(Engine[hazard].Cause.Message, "hazard: no such device");
}

TEST_F(Surviving, ACrashIsNotRetriedUntilTheNodeOrItsPluginChanges) {
  const NodeId hazard = AddHazard(Cube, "crash");
  Run();
  EXPECT_TRUE(Engine[hazard].Cause.IsCrash);
  Add(Cube, "surface");
  Engine->ReloadPlugins();
  Run();
  EXPECT_EQ(CountRuns(), 1);
  Graph.Find(hazard)->Values["sleep"] = "1";
  Run();
  EXPECT_EQ(CountRuns(), 2);
  WriteHazards("tame");
  Engine->ReloadPlugins();
  Engine.Settle();
  EXPECT_EQ(Engine[hazard].Now, Status::Done);
}

TEST_F(Surviving, AReaderThatCrashesNamesItsFileUntilThatChanges) {
  Write("a.cursed", "damaged");
  const NodeId file = AddFile("a.cursed");
  Run();
  EXPECT_THAT(Engine[file].Cause.Message, AllOf(HasSubstr("a.cursed"), HasSubstr("its format crashed")));
  EXPECT_EQ(Engine[Cube].Now, Status::Done);
  Write("a.cursed", "");
  Add(Cube, "surface");
  Run();
  EXPECT_EQ(Engine[file].Now, Status::Done);
}

TEST_F(Surviving, AFilterThatListensShowsProgressAndIsCancelled) {
  const NodeId hazard = StartHazard("toil");
  EXPECT_TRUE(Engine.Await([&] { return Engine.GetState().Active->Progress.Fraction == 0.25; }));
  EXPECT_EQ(Engine.GetState().Active->Doing, "Running hazard");
  const NodeId below = Add(hazard, "surface");
  Submit();
  Engine->Cancel();
  Engine.Settle();
  EXPECT_EQ(Engine[hazard].Now, Status::Cancelled);
  EXPECT_EQ(Engine[below].Now, Status::Blocked);
  Add(Cube, "surface");
  Run();
  EXPECT_EQ(CountRuns(), 1);
  Engine->Retry();
  EXPECT_TRUE(Eventually([&] { return CountRuns() == 2; }));
}

TEST_F(Surviving, AFilterThatIgnoresACancelEndsWithItsEngine) {
  for (const char* how : {"hang", "deaf"}) {
    const NodeId hazard = StartHazard(how);
    const int stuck = Engine->GetEngineProcess();
    Engine->Cancel();
    EXPECT_EQ(Engine[hazard].Now, Status::Cancelled);
    Engine.Settle();
    EXPECT_TRUE(Eventually([&] { return HasEnded(stuck); }));
    EXPECT_EQ(Engine.Ask<engine::Rows>(engine::RowsQuestion{{Cube}}).Value.Total, 27);
  }
  EXPECT_EQ(CountRuns(), 2);
}

TEST_F(Surviving, AnEndlessFilterGivesWayToNewSettingsOrNewCode) {
  const NodeId changed = StartHazard("toil");
  Graph.Find(changed)->Values["how"] = "pass";
  Run();
  EXPECT_EQ(Engine[changed].Now, Status::Done);
  const NodeId mended = StartHazard("hang");
  WriteHazards("tame");
  Engine->ReloadPlugins();
  Engine.Settle();
  EXPECT_EQ(Engine[mended].Now, Status::Done);
}

TEST_F(Surviving, ACancelledExportLeavesNothingBehind) {
  Write("out.cursed", "earlier");
  Submit();
  std::optional<engine::Failure> failed;
  Engine->Ask(engine::ExportQuestion{Cube, PathOf("out.cursed")},
              [&](const auto& reply) { failed = reply.Failed; });
  ASSERT_TRUE(Eventually([&] { return List().size() > 1 && !List(List()[0]).empty(); }));
  Engine->Cancel();
  EXPECT_TRUE(Eventually([&] { return failed && List().size() == 1; }));
  EXPECT_EQ(Read("out.cursed"), "earlier");
}

TEST_F(Surviving, APluginThatCrashesOrHangsWhileLoadingIsLeftOutUntilItChanges) {
  const NodeId hazard = AddHazard(Cube, "pass");
  Run();
  WriteHazards("boom");
  Engine->ReloadPlugins();
  Engine.Settle();
  EXPECT_THAT(FindPlugin(Hazards).Problem,
              HasSubstr("crashed (invalid memory access) while loading the plugin"));
  EXPECT_THAT(Engine[hazard].Cause.Message, HasSubstr(R"(no filter "hazard")"));
  EXPECT_EQ(Engine[Cube].Now, Status::Done);

  WriteHazards("hang");
  Engine->ReloadPlugins();
  ASSERT_TRUE(Engine.Await([&] { return Engine.GetState().Active.has_value(); }));
  Engine->Cancel();
  Engine.Settle();
  EXPECT_THAT(FindPlugin(Hazards).Problem, HasSubstr("did not finish"));

  WriteHazards("tame");
  Engine->ReloadPlugins();
  Engine.Settle();
  EXPECT_EQ(Engine[hazard].Now, Status::Done);
  PluginFiles.Write("not code", "hazards.so");
  Engine->ReloadPlugins();
  Engine.Settle();
  EXPECT_THAT(FindPlugin(Hazards).Problem, HasSubstr("not a shared object"));
  EXPECT_EQ(Engine[hazard].Now, Status::Done) << "the version before stays in use";
}

TEST_F(Surviving, AnEngineThatIsKilledAtRestIsReplacedUnseen) {
  Run();
  const auto catalog = Engine.GetState().Offers;
  const int first = Engine->GetEngineProcess();
  ASSERT_GT(first, 0);
  kill(first, SIGKILL);
  Engine.Await([&] { return Engine->GetEngineProcess() != first; });
  Engine.Settle();
  EXPECT_EQ(Engine[Cube].Now, Status::Done);
  EXPECT_EQ(Engine.GetState().Offers, catalog);
}

TEST_F(Surviving, EnginesThatCannotStartAreGivenUp) {
  EngineDriver missing({}, PathOf(""));
  EXPECT_THAT(missing.Ask<engine::Rows>(engine::RowsQuestion{}).Failed.value_or(engine::Failure()).Message,
              HasSubstr("vizlet-engine: No such file"));
  Write("vizlet-engine", "#!/bin/sh\nexit 127\n");
  Output("chmod +x vizlet-engine");
  missing->Retry();
  missing.Settle();
  EXPECT_THAT(missing.GetState().Fatal, HasSubstr("exited with status 127"));
}

TEST_F(Surviving, NoEngineOrBuildOutlivesAWindowThatIsKilled) {
  Write("slow/CMakeLists.txt",
        R"(execute_process(COMMAND sh -c "echo $$ > ../id; mv ../id ../build-id; exec sleep 300"
                                                  WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"))");
  AddHazard(Cube, "deaf");
  Engine.Settle();
  const pid_t window = fork();
  if (window == 0) {
    EngineDriver own({VIZLET_PROBES, Hazards});
    Write("engine-id", std::to_string(own->GetEngineProcess()));
    own->Submit(Graph, {});
    own->WatchPlugin(PathOf("slow"));
    own.Await([] { return false; });
    std::_Exit(1);
  }
  ASSERT_GT(window, 0);
  const bool hasStarted = Eventually([&] { return CountRuns() == 1 && !Read("build-id").empty(); });
  kill(window, SIGKILL);
  waitpid(window, nullptr, 0);
  ASSERT_TRUE(hasStarted);
  EXPECT_TRUE(Eventually([&] { return HasEnded(std::stoi(Read("engine-id"))); }));
  EXPECT_TRUE(Eventually([&] { return HasEnded(std::stoi(Read("build-id"))); }));
}

}  // namespace vizlet::test
