// Every built-in filter gives the answer of one process. Under mpirun the ranks are its; otherwise they are
// threads, so that the sanitizers see them and a refusal does not end the job.
#include <set>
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
    "difference other=.",
    "distance to=.",  // Every file holds the input.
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
    "pathlines count=4 steps=12",
    "probe",
    "reflect",
    "reflect normal=0,0,1",
    "reflect origin=0,0,1 normal=0,0,1 keep-original=true",
    "rename-field field=scalar name=other",
    "resample size=5 tolerance=0.3",
    "sample-line count=9",
    "select where=scalar>0",
    "select take=faces near=0.1,0.2,-3",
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
    "transform angle=30 translate=1,0,0 -f distance to=.",
    "surface -f force pressure=weight shear=vector",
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
                              const std::function<cont::DataTree(const cont::DataTree&)>& read) {
  Chain chain(GetBuiltIns(), ParsePipeline(line),
              {{0, 1}, [&](std::size_t step) { return read(Inputs.at(step).at(kind)); }});
  return {chain.Run(), chain.Reports.back()};
}

/// Words of the cause for which a pipeline refuses a kind of input. Nothing where it must answer.
std::optional<std::string> FindRefusal(const std::string& line, const std::string& kind) {
  using Names = std::set<std::string>;
  const Names takeTables{"extract-block",        "histogram",   "keep-fields", "rename-field", "statistics",
                         "statistics-over-time", "time-average"};
  const Names grids{"blanked grid", "flat grid", "grid"};
  const Names withLines{"faces beside a line", "lines"};
  const Names withSolids{"blanked grid",
                         "blocks",
                         "grid",
                         "mixed",
                         "own points",
                         "pieces with ghosts",
                         "pieces with jumps",
                         "quadratic tetrahedra",
                         "touching blocks",
                         "two blocks"};
  const std::string filter = line.substr(0, line.find(' '));
  if (kind == "table" && filter == "calculator") return "no field \"weight\"";
  if (kind == "table" && !takeTables.contains(filter)) return "a mesh is needed";
  if (withSolids.contains(kind)) {
    if (filter == "koch") return "lines or polygons are needed";
    if (filter == "normals") return "only surfaces have normals";
    if (filter == "smooth" || filter == "decimate" || filter == "force") return "a surface is needed";
  }
  if ((filter == "streamlines" || filter == "pathlines") && (kind == "lines" || kind == "bare points"))
    return "only lines or points";
  if (line.find("force") != std::string::npos && kind == "lines") return "needs their normals";
  if (filter == "sub-grid" && !grids.contains(kind)) return "not a grid";
  if (filter == "tubes" && !withLines.contains(kind) && kind != "bare points") return "lines are needed";
  return std::nullopt;
}

void ExpectSameAnswer(const std::string& line, const std::string& kind) {
  pipeline::StepResult wanted;
  if (comm::GetRank() == 0) {
    const comm::detail::ScopedJob alone;
    wanted = RunSteps(line, kind, std::identity());
  }
  const auto compare = [&] {
    const pipeline::StepResult found = RunSteps(line, kind, ReadShare);
    const cont::DataTree whole = pipeline::GatherWhole(found.Output);
    if (comm::GetRank() > 0) return;
    const auto sizeOf = [](const auto& result) { return Id2(result.Report.Points, result.Report.Cells); };
    EXPECT_EQ(FindDifference(wanted.Output, whole), "") << line << " on " << kind;
    EXPECT_TRUE(sizeOf(found) == sizeOf(wanted)) << line << " on " << kind;
  };
  if (comm::GetNumberOfRanks() > 1) return compare();
  EXPECT_THAT(RunOnRanks(3, compare), testing::IsEmpty());
}

void ExpectRefusal(const std::string& line, const std::string& kind, const std::string& cause) {
  EXPECT_THAT([&] { RunSteps(line, kind, std::identity()); },
              testing::ThrowsMessage<cont::Error>(testing::HasSubstr(cause)));
  EXPECT_THAT(RunOnRanks(3, [&] { RunSteps(line, kind, ReadShare); }),
              testing::ElementsAre(testing::HasSubstr(cause)));
}

TEST(Ranks, GiveEveryFiltersAnswerOfOneProcess) {
  for (const std::string& line : ListPipelines()) {
    for (const auto& [kind, input] : Inputs[0]) {
      SCOPED_TRACE(testing::Message() << line << " on " << kind);
      if (const std::optional<std::string> cause = FindRefusal(line, kind); !cause) {
        ExpectSameAnswer(line, kind);
      } else if (comm::GetNumberOfRanks() == 1) {
        ExpectRefusal(line, kind, *cause);
      }
    }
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
