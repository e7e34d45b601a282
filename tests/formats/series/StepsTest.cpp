// What one time step takes from the step before, and the reading of the next one ahead.
#include <atomic>
#include <filesystem>
#include <thread>

#include <vizlet/cont/device/Progress.h>
#include <vizlet/pipeline/RunFilter.h>
#include <vizlet/plugin/Loader.h>

#include "tests/converters/Support.h"

namespace vizlet::testing::steps {

class Steps : public FileTest {
protected:
  static void SetUpTestSuite() { GetFormats().Load(plugin::GetBuiltInPluginFolder()); }

  /// A tetrahedron with a field that stays, and `p`, which starts at `first`.
  void Put(const std::string& name, int first, const std::string& top = "0 0 1",
           const std::string& corners = "0 1 2 3") {
    const std::string moved =
        Replaced(Replaced(XmlTetrahedron, "0 0 1<", top + '<'), ">0 1 2 3<", '>' + corners + '<');
    cont::DataSet mesh = Parse("text.vtu", Replaced(moved, "1.5 23", std::to_string(first) + " 23"));
    mesh.AddPointField("still", std::vector{1.0, 2.0, 3.0, 4.0});
    Write(mesh, name);
  }
  std::vector<cont::DataSet> ReadAll(const std::string& name) const {
    const cont::TimeSeries series = converters::OpenFile(GetFormats(), Folder / name);
    std::vector<cont::DataSet> steps(series.Times.size());
    for (std::size_t step = 0; step < steps.size(); ++step) steps[step] = series.Read(step).GetLeaves().at(0);
    return steps;
  }
};

bool ShareMemory(const cont::UnknownArrayHandle& a, const cont::UnknownArrayHandle& b) {
  return a.GetBuffer().Lend() == b.GetBuffer().Lend();
}

TEST_F(Steps, AnUnchangedMeshIsTheSameObjectAndAChangedOneIsRead) {
  for (const std::string ending : {".vtu", ".vtp", ".vtk", ".pvtu"}) {
    SCOPED_TRACE(ending);
    Put("s0" + ending, 0);
    Put("s1" + ending, 1);
    Put("s2" + ending, 2, "0 0 4");
    Put("s3" + ending, 3, "0 0 4", "1 2 0 3");
    const std::vector<cont::DataSet> steps = ReadAll("s?" + ending);
    for (std::size_t step = 0; step < steps.size(); ++step) {
      const cont::DataSet alone = Read('s' + std::to_string(step) + ending).GetLeaves().at(0);
      EXPECT_EQ(NumbersOf(steps[step].GetField("p").GetData()), NumbersOf(alone.GetField("p").GetData()));
      EXPECT_EQ(steps[step].GetCoordinateSystem().GetBounds(), alone.GetCoordinateSystem().GetBounds());
      EXPECT_EQ(NumbersOf(steps[step].GetCellSet().GetConnectivity().Widen()),
                NumbersOf(alone.GetCellSet().GetConnectivity().Widen()));
    }
    EXPECT_TRUE(steps[1].GetCellSet().IsCopyOf(steps[0].GetCellSet()));
    EXPECT_TRUE(steps[2].GetCellSet().IsCopyOf(steps[0].GetCellSet()));
    EXPECT_TRUE(
        ShareMemory(steps[1].GetCoordinateSystem().GetData(), steps[0].GetCoordinateSystem().GetData()));
  }
}

TEST_F(Steps, AFieldThatStaysIsNotInflatedAgain) {
  for (int step = 0; step < 3; ++step) Put("s" + std::to_string(step) + ".vtu", step);
  const std::vector<cont::DataSet> steps = ReadAll("s?.vtu");
  EXPECT_TRUE(ShareMemory(steps[2].GetField("still").GetData(), steps[1].GetField("still").GetData()));
}

TEST_F(Steps, ALargeFileThatIsOpenedAgainAndAgainIsReadAnewOnceItIsReplaced) {
  const auto put = [&](const char* name, const char* first) {
    Folder.Put(name, Replaced(XmlTetrahedron, "1.5 23", first) + std::string(5 << 20, ' '));
  };
  put("s0.vtu", "5 23");
  put("s1.vtu", "6 23");
  put("new.vtu", "7 23");
  const cont::TimeSeries series = converters::OpenFile(GetFormats(), Folder / "s?.vtu");
  const auto readFirst = [&] {
    return NumbersOf(series.Read(0).GetLeaves().at(0).GetField("p").GetData()).at(0);
  };
  for (int round = 0; round < 3; ++round) EXPECT_EQ(readFirst(), 5);
  std::filesystem::rename(Folder / "new.vtu", Folder / "s0.vtu");
  EXPECT_EQ(readFirst(), 7);
}

TEST_F(Steps, AProbeFollowsPointsThatMoveOnTheSameCells) {
  Put("s0.vtu", 0);
  Put("s1.vtu", 0, "0 0 4");
  std::vector<Float64> found;
  for (const cont::DataSet& step : ReadAll("s?.vtu")) {
    const cont::DataTree row =
        pipeline::RunFilter(GetFormats(), *GetFormats().GetFilter("probe"), {{"point", "0,0,2"}}, step)
            .Output;
    found.push_back(NumbersOf(row.GetLeaves().at(0).GetField("valid").GetData()).at(0));
  }
  EXPECT_THAT(found, ElementsAre(0, 1));
}

TEST_F(Steps, BadCellsAreRefusedAtTheirOwnStepEveryTime) {
  for (const char* name : {"s0.vtu", "s1.vtu", "s4.vtu"}) Folder.Put(name, XmlTetrahedron);
  for (const char* name : {"s2.vtu", "s3.vtu"})
    Folder.Put(name, Replaced(XmlTetrahedron, ">0 1 2 3<", ">0 1 2 4<"));
  const cont::TimeSeries series = converters::OpenFile(GetFormats(), Folder / "s?.vtu");
  series.Read(0);
  series.Read(1);
  EXPECT_THAT(ErrorOf([&] { series.Read(2); }), AllOf(HasSubstr("s2.vtu"), HasSubstr("uses point 4")));
  EXPECT_THAT(ErrorOf([&] { series.Read(3); }), AllOf(HasSubstr("s3.vtu"), HasSubstr("uses point 4")));
  EXPECT_EQ(series.Read(4).GetNumberOfCells(), 1);
}

/// Four steps of a format that calls `OnRead` for each.
class ReadingAhead : public FileTest {
protected:
  ReadingAhead() { cont::SetThreadCount(2); }
  ~ReadingAhead() override { cont::SetThreadCount(0); }

  cont::TimeSeries Open(bool isThreadSafe) {
    const auto read = [this](std::size_t step) {
      OnRead(step);
      return cont::DataTree(cont::DataSet());
    };
    plugin::Plugin plugin("counted", "1");
    plugin.AddFormat({.Name = "counted",
                      .Summary = "Counted",
                      .Extensions = {".counted"},
                      .Open =
                          [read](const std::string&) {
                            return cont::TimeSeries{{0, 1, 2, 3}, read};
                          },
                      .IsThreadSafe = isThreadSafe});
    Plugins.Add(plugin);
    return converters::OpenFile(Plugins, Folder.Put("a.counted", "x"));
  }

  plugin::Registry Plugins;
  std::function<void(std::size_t)> OnRead;
};

TEST_F(ReadingAhead, EachStepIsReadOnceAndOnlyByAThreadSafeFormatOnAnotherThread) {
  for (const bool isThreadSafe : {true, false}) {
    std::vector<bool> areAhead;
    OnRead = [&, own = std::this_thread::get_id()](std::size_t) {
      areAhead.push_back(std::this_thread::get_id() != own);
    };
    const cont::TimeSeries series = Open(isThreadSafe);
    for (std::size_t step = 0; step < 4; ++step) series.Read(step);
    EXPECT_THAT(areAhead, ElementsAre(false, false, isThreadSafe, isThreadSafe));
  }
}

TEST_F(ReadingAhead, NoStepIsReadForOneThatIsTakenAlone) {
  std::vector<std::size_t> steps;
  OnRead = [&](std::size_t step) { steps.push_back(step); };
  Open(true).Read(1);
  EXPECT_THAT(steps, ElementsAre(1));
}

TEST_F(ReadingAhead, AFormatIsNotAskedAnythingElseMeanwhile) {
  std::atomic<std::size_t> ended = 0;
  std::vector<std::size_t> endedWhenAsked;
  const auto open = [&](const std::string&, const plugin::Settings&) {
    plugin::FileReader file{.Times = {0, 1, 2, 3}};
    file.Read = [&](std::size_t step, const plugin::DataRequest&) {
      std::this_thread::sleep_for(std::chrono::milliseconds(step < 2 ? 0 : 20));
      ++ended;
      return cont::DataTree(cont::DataSet());
    };
    file.List = [&] {
      endedWhenAsked.push_back(ended);
      return plugin::FileContents();
    };
    file.MeasureVolume = [&](std::size_t, const plugin::DataRequest&) {
      endedWhenAsked.push_back(ended);
      return std::optional<plugin::VolumeSize>();
    };
    return file;
  };
  plugin::Plugin plugin("slow", "1");
  plugin.AddFormat(
      {.Name = "slow", .Summary = "Slow", .Extensions = {".slow"}, .OpenReader = open, .IsThreadSafe = true});
  Plugins.Add(plugin);
  const plugin::FileReader file = converters::OpenShares(Plugins, Folder.Put("a.slow", "x"), {});
  file.Read(0, {});
  file.Read(1, {});
  file.List();
  file.Read(2, {});
  file.MeasureVolume(3, {});
  EXPECT_THAT(endedWhenAsked, ElementsAre(3, 4));
}

TEST_F(ReadingAhead, CancellingStopsTheStepThatIsAwaited) {
  OnRead = [](std::size_t step) {
    for (Id round = 0; step == 2; ++round) cont::ReportProgress(round % 2, 2);
  };
  const cont::TimeSeries series = Open(true);
  series.Read(0);
  series.Read(1);
  cont::Monitor monitor;
  monitor.Cancel();
  {
    const cont::ScopedMonitor watched(&monitor);
    EXPECT_THROW(series.Read(2), cont::ErrorUserAbort);
  }
  EXPECT_NO_THROW(series.Read(3));
}

}  // namespace vizlet::testing::steps
