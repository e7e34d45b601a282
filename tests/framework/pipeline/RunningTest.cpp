// What a run offers a filter: progress, cancelling, time steps, and parameters that depend on a choice.
#include <atomic>

#include <vizlet/cont/device/Memory.h>

#include "support/Meshes.h"
#include "support/OnEachDevice.h"
#include "support/RunSteps.h"

namespace vizlet::test::running {

using testing::ElementsAre;

TEST(Monitors, EachLoopIsAPassAndALoopInsideItIsNot) {
  cont::Monitor monitor;
  const cont::ScopedMonitor watched(&monitor);
  std::vector<Float64> fractions;
  const auto task = [&](Id) {
    fractions.push_back(monitor.GetProgress().Fraction);
    cont::ForEachTask(3, [](Id) {});
  };
  cont::ForEachTask(4, task, cont::DeviceAdapterTagSerial{});
  EXPECT_THAT(fractions, ElementsAre(0, 0.25, 0.5, 0.75));
  cont::ForEachTask(10001, [](Id) {});
  EXPECT_EQ(monitor.GetProgress().Pass, 2);
  EXPECT_EQ(monitor.GetProgress().Fraction, 1);
}

TEST(Monitors, CancellingStopsEveryThreadBeforeItsNextTask) {
  cont::Monitor monitor;
  std::atomic<int> ran = 0;
  {
    const cont::ScopedMonitor watched(&monitor);
    EXPECT_THROW(cont::ForEachTask(100000, [&](Id) { monitor.Cancel(), ++ran; }), cont::ErrorUserAbort);
    EXPECT_LE(ran, cont::GetThreadCount());
    EXPECT_THROW(cont::ReportProgress(1, 2), cont::ErrorUserAbort);
  }
  EXPECT_NO_THROW(cont::ForEachTask(2, [](Id) {}));
}

TEST(Memory, WorkThatCannotFitIsRefusedWithItsSize) {
  EXPECT_NO_THROW(cont::CheckFitsInMemory(1e6, "a little"));
  EXPECT_THAT([] { cont::CheckFitsInMemory(0x1p60, "a lot"); },
              Refuses<cont::ErrorBadAllocation>("a lot would need 1.07e+09 GiB"));
}

TEST(Choices, AChoiceFollowsFromWhatIsSetAndLeavesTheRestAlone) {
  const std::vector parameters{
      plugin::ChoiceParameter("by", {"plane", "value"}, "How."),
      plugin::OnlyFor("by", {"plane"}, plugin::PlaneParameter("plane", "A plane.")),
      plugin::OnlyFor("by", {"value"}, plugin::FieldParameter("field", {}, "A field.")),
      plugin::FieldParameter("weight", {.IsOptional = true}, "Another field.")};
  cont::DataSet mesh = MakeMesh({{0, 0, 0}, {2, 0, 0}}, {});
  EXPECT_EQ(plugin::CompleteSettings(parameters, {}, mesh).at("origin"), "1,0,0");
  mesh.AddPointField("p", std::vector<Float64>{1, 2});
  const plugin::Settings byValue = plugin::CompleteSettings(parameters, {{"field", "p"}}, mesh);
  EXPECT_EQ(byValue.at("by"), "value");
  EXPECT_EQ(byValue.at("origin"), "");
  EXPECT_EQ(byValue.at("weight"), "");
  const plugin::Settings both{{"field", "p"}, {"origin", "0,0,0"}};
  EXPECT_THAT([&] { plugin::CheckSettings(parameters, both); },
              Refuses<cont::ErrorUsage>("field=p: it is for by=value, and does not go with origin=0,0,0"));
}

TEST(TimeSteps, EarlierStepsRunOnEachAndLaterOnesOnce) {
  const auto number = [](Float64 value) {
    cont::DataSet mesh = MakeMesh({{0, 0, 0}}, {});
    mesh.AddPointField("v", std::vector{value});
    return mesh;
  };
  const auto valueOf = [](const cont::DataTree& data) { return NumbersOf(data.Leaf->GetField("v")).at(0); };
  plugin::Plugin probes("probes", "1");
  probes.AddFilter(
      {.Name = "square", .Summary = "Squares.", .Run = [&](const cont::DataSet& mesh, const auto&) {
         return number(valueOf(mesh) * valueOf(mesh));
       }});
  probes.AddFilter(
      {.Name = "sum", .Summary = "Sums.", .RunOverTime = [&](const cont::TimeSeries& series, const auto&) {
         Float64 sum = 0;
         for (std::size_t step = 0; step < series.GetNumberOfSteps(); ++step)
           sum += valueOf(series.Read(step));
         return cont::DataTree(number(sum));
       }});
  plugin::Registry registry;
  registry.Add(probes);
  int reads = 0;
  const cont::TimeSeries series{{0.5, 1, 2}, [&](std::size_t step) {
                                  ++reads;
                                  return number(static_cast<Float64>(step) + 1);
                                }};
  EXPECT_EQ(valueOf(Chain(registry, {{"square"}, {"sum"}, {"square"}}, series).Run()),
            (1 + 4 + 9) * (1 + 4 + 9));
  EXPECT_EQ(reads, 3);
}

}  // namespace vizlet::test::running
