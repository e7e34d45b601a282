// What was written against each release, in tests/releases, still builds and gives the same results.
#include "cli/Program.h"

namespace vizlet::test {

class Release : public ProgramTest, public testing::WithParamInterface<std::string> {
protected:
  Release() { std::filesystem::copy(VIZLET_SOURCE_FOLDER "/tests/releases/" + GetParam(), PathOf("")); }
};

TEST_P(Release, ItsPluginBuildsAndItsPipelineRuns) {
  Output("vizlet plugin build . && vizlet run pipeline.json --plugin . -o result.csv");
  EXPECT_EQ(Read("result.csv"), Read("wanted.csv"));
}

TEST_P(Release, ItsFiltersKeepTheirNamesAndParameters) {
  std::istringstream lines(Read("filters.txt"));
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    std::istringstream words(line);
    std::string word;
    words >> word;
    const std::string described = Output("vizlet filters --json " + word);
    while (words >> word) EXPECT_THAT(described, HasSubstr("\"name\": \"" + word + '"')) << line;
  }
  EXPECT_GT(count, 40);
}

std::vector<std::string> ListReleases() {
  std::vector<std::string> names;
  for (const auto& folder : std::filesystem::directory_iterator(VIZLET_SOURCE_FOLDER "/tests/releases"))
    names.push_back(folder.path().filename());
  std::sort(names.begin(), names.end());
  return names;
}

INSTANTIATE_TEST_SUITE_P(Each, Release, testing::ValuesIn(ListReleases()));

}  // namespace vizlet::test
