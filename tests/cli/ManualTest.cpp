// The manual's commands, as its readers would type them.
#include <cmath>

#include "cli/Program.h"
#include "support/CsvColumn.h"
#include "support/ManualPage.h"

namespace vizlet::test::manual {

namespace fs = std::filesystem;
using testing::DoubleNear;

std::vector<std::string> ListPages() {
  std::vector<std::string> pages{"README.md"};
  for (const fs::path& file : fs::recursive_directory_iterator(VIZLET_SOURCE_FOLDER "/docs")) {
    if (file.extension() == ".md") pages.push_back(file.lexically_relative(VIZLET_SOURCE_FOLDER));
  }
  std::sort(pages.begin(), pages.end());
  return pages;
}

/// The recipes are left to the tests that check their results too.
std::vector<std::string> ListPagesWithCommands() {
  std::vector<std::string> pages = ListPages();
  std::erase_if(pages, [](const std::string& page) {
    return page == "docs/recipes.md" || std::ranges::none_of(ReadBlocks(page), &PageBlock::IsRun);
  });
  return pages;
}

class ManualPage : public ProgramTest, public testing::WithParamInterface<std::string> {};

TEST_P(ManualPage, ItsCommandsWork) { Output("unset VIZLET_PLUGIN_PATH\n" + ScriptOfPage(GetParam())); }

INSTANTIATE_TEST_SUITE_P(Each, ManualPage, testing::ValuesIn(ListPagesWithCommands()));

using Manual = ProgramTest;

TEST_F(Manual, AllItsCodeIsCompiledAndTheReadmesIsTheTemplate) {
  Output("vizlet plugin new ripple");
  std::vector<std::string> examples;
  for (const fs::path& file : fs::directory_iterator(VIZLET_SOURCE_FOLDER "/share/examples")) {
    if (file.extension() == ".cpp") examples.push_back(Read(file));
  }
  for (const std::string& page : ListPages()) {
    for (const PageBlock& block : ReadBlocks(page)) {
      EXPECT_NE(block.Language, "") << page << ": " << block.Text;
      if (block.Language != "cpp" || !block.GetFileName().empty()) continue;
      if (std::ranges::count(examples, block.Text) > 0) continue;
      EXPECT_EQ(block.Text, Read("ripple/plugin.cpp")) << page;
    }
  }
}

TEST_F(Manual, EachLinkAndPictureLeadsToAFile) {
  for (const std::string& page : ListPages()) {
    const fs::path path = VIZLET_SOURCE_FOLDER "/" + page;
    std::istringstream links(Shell(R"(grep -oP '\]\(\K[\w./-]+(?=[#)])' ')" + path.string() + "'").Out);
    int count = 0;
    for (std::string link; std::getline(links, link); ++count)
      EXPECT_TRUE(fs::exists(path.parent_path() / link)) << page << ": " << link;
    EXPECT_TRUE(count > 10 || page != "README.md");
  }
}

TEST_F(Manual, TheFlowRecipeFindsHillsVortex) {
  Output(ScriptOfPage("docs/recipes.md", "Flow"));
  const std::vector<double> speeds = CsvColumn(Read("axis.csv"), "velocity:0");
  ASSERT_EQ(speeds.size(), 201);
  EXPECT_NEAR(speeds[0], 1 - 1.0 / 27, 1e-3);
  EXPECT_NEAR(speeds[100], -1.5, 0.01);
  // The stream through a square of side 4, less what the sphere turns aside.
  EXPECT_THAT(CsvColumn(Read("flux.csv"), "flux"), ElementsAre(DoubleNear(16 - 1 / std::sqrt(3.0), 0.005)));
  EXPECT_THAT(Output("vizlet info lines.vtp --json"), HasSubstr(R"("cells": 20,)"));
  Output("vizlet run core.vtp -f connectivity -f statistics field=region-id -o rings.csv");
  EXPECT_THAT(CsvColumn(Read("rings.csv"), "max"), ElementsAre(0)) << "one ring";
  EXPECT_THAT(Read("core.png"), testing::StartsWith("\x89PNG"));
}

TEST_F(Manual, TheStructuresRecipeFindsThreeTimesTheLoadAtTheHole) {
  Output(ScriptOfPage("docs/recipes.md", "Structures"));
  EXPECT_THAT(CsvColumn(Read("hottest.csv"), "max"), ElementsAre(DoubleNear(275, 25)));
  EXPECT_NEAR(CsvColumn(Read("hottest.csv"), "max-position:0").at(0), 0, 2);
  EXPECT_NEAR(std::abs(CsvColumn(Read("hottest.csv"), "max-position:1").at(0)), 10, 2);
  EXPECT_THAT(Output("vizlet info half.stl --json"), HasSubstr(R"("5": )"));
  EXPECT_THAT(CsvColumn(Read("history.csv"), "von Mises_max"),
              ElementsAre(DoubleNear(150, 1e-6), DoubleNear(300, 1e-6), DoubleNear(450, 1e-6)));
}

}  // namespace vizlet::test::manual
