// Every built-in filter gives the answer of one process. Under mpirun the ranks are its; otherwise they are
// threads, so that the sanitizers see them and a refusal does not end the job.
#include <sstream>

#include <gmock/gmock.h>

#include "ranks/filters/Inputs.h"
#include "support/BuiltInFilters.h"
#include "support/OnRanks.h"
#include "support/RunSteps.h"
#include "support/SameData.h"

namespace vizlet::test {
namespace {

/// Each filter is tried as it is named here, or else with no settings.
const std::vector<std::string> Pipelines{
    "calculator expression=scalar*weight+x",
    "clip origin=0.1,0,0 normal=1,1,1",
    "clip field=weight value=0.1",
    "clip by=box low=-0.6,-0.7,-0.4 high=0.8,0.5,0.6 invert=true",
    "components field=vector",
    "connectivity",
    "contour values=0.2,-0.5 normals=true",
    "contour field=weight",
    "extract-cells ids=1,5-9,30-40",
    "extract-cells by=sphere mode=any",
    "glyphs count=9 shape=cone",
    "gradient field=vector vorticity=true",
    "gradient field=weight",
    "histogram",
    "integrate",
    "isovolume min=-0.3 max=0.6",
    "keep-fields fields=s*",
    "koch iterations=1",
    "magnitude field=vector",
    "merge-blocks",
    "merge-blocks merge-points=true",
    "normals",
    "normals flip=true split=true",
    "probe",
    "reflect",
    "reflect normal=0,0,1",
    "reflect origin=0,0,1 normal=0,0,1 keep-original=true",
    "rename-field field=scalar name=other",
    "resample size=5 tolerance=0.3",
    "sample-line count=9",
    "slice normal=0,0,1 offsets=0,0.3",
    "slice normal=1,2,3",
    "smooth iterations=2",
    "streamlines count=4 steps=12",
    "sub-grid stride=2",
    "sub-grid k=4",
    "threshold min=-0.5 max=0.9",
    "threshold field=weight min=0",
    "transform angle=30 scale=1,2,-1",
    "tubes sides=3",
    "warp field=weight direction=0,0,1",
    "threshold field=weight min=0 -f connectivity largest=2 -f surface -f integrate",
    "clip normal=1,1,1 -f surface -f feature-edges -f tubes sides=3 -f integrate",
    "contour values=0.2 -f normals -f smooth iterations=1 -f connectivity",
    "cell-to-point -f gradient field=weight -f contour field=scalar -f integrate",
    "warp scale=0.1 -f surface -f time-average",
    "integrate -f statistics-over-time"};

std::vector<pipeline::Step> ParsePipeline(const std::string& line) {
  std::vector<std::vector<std::string>> lists(1);
  std::istringstream words(line);
  for (std::string word; words >> word;)
    word == "-f" ? void(lists.emplace_back()) : lists.back().push_back(word);
  std::vector<pipeline::Step> steps(lists.size());
  std::ranges::transform(lists, steps.begin(), pipeline::ParseStep);
  return steps;
}

std::vector<std::string> ListPipelines() {
  std::vector<std::string> lines = Pipelines;
  for (const auto& filter : GetBuiltIns().GetFilters()) {
    const auto names = [&](const std::string& line) {
      return (line + ' ').starts_with(filter->Name + ' ') && line.find(" -f ") == std::string::npos;
    };
    if (!filter->IsSource() && std::ranges::none_of(Pipelines, names)) lines.push_back(filter->Name);
  }
  return lines;
}

const std::array Inputs{MakeInputs(0), MakeInputs(1)};

/// The result, and the last filter's report of it. `read` makes of each time step what this process has.
pipeline::StepResult RunSteps(const std::string& line, const std::string& kind,
                              cont::DataTree (*read)(const cont::DataTree&)) {
  Chain chain(GetBuiltIns(), ParsePipeline(line),
              {{0, 1}, [&](std::size_t step) { return read(Inputs.at(step).at(kind)); }});
  return {chain.Run(), chain.Reports.back()};
}

/// Gives whether one process has an answer. If it refuses, so must the ranks.
bool Compare(const std::string& line, const std::string& kind) {
  SCOPED_TRACE(line + " on " + kind);
  std::optional<pipeline::StepResult> wanted;
  try {
    const bool isFirst = comm::GetRank() == 0;
    const comm::detail::ScopedJob alone;
    if (isFirst) wanted = RunSteps(line, kind, [](const cont::DataTree& whole) { return whole; });
  } catch (const cont::Error&) {
    wanted.reset();
  }
  const auto compare = [&] {
    const pipeline::StepResult found = RunSteps(line, kind, ReadShare);
    const cont::DataTree whole = pipeline::GatherWhole(found.Output);
    if (comm::GetRank() > 0 || !wanted) return;
    const auto sizeOf = [](const auto& result) { return Id2(result.Report.Points, result.Report.Cells); };
    EXPECT_EQ(FindDifference(wanted->Output, whole), "") << line << " on " << kind;
    EXPECT_TRUE(sizeOf(found) == sizeOf(*wanted)) << line << " on " << kind;
  };
  const bool hasAnswer = comm::Broadcast(wanted.has_value());
  if (comm::GetNumberOfRanks() == 1) {
    EXPECT_THAT(RunOnRanks(3, compare), testing::SizeIs(hasAnswer ? 0 : 1));
  } else if (hasAnswer) {
    compare();
  }
  return hasAnswer;
}

TEST(Ranks, GiveEveryFiltersAnswerOfOneProcess) {
  for (const std::string& line : ListPipelines()) {
    int answers = 0;
    for (const auto& input : Inputs[0]) answers += Compare(line, input.first) ? 1 : 0;
    EXPECT_GT(answers, 0) << line;
  }
}

}  // namespace
}  // namespace vizlet::test

int main(int argc, char** argv) {
  using namespace vizlet;
  comm::JoinRanks();
  cont::SetThreadCount(1);
  testing::InitGoogleMock(&argc, argv);
  // The other ranks would wait for one that has left a test by an exception.
  GTEST_FLAG_SET(catch_exceptions, comm::GetNumberOfRanks() == 1);
  const int status = RUN_ALL_TESTS();
  return comm::LeaveRanks({}, {}) + status;
}
