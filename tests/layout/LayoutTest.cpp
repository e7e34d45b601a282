#include <fstream>
#include <sstream>

#include <gtest/gtest.h>

#include "layout/Rules.h"

namespace vizlet::layout {
namespace {

const Includes& Project() {
  static const Includes sources = ReadIncludes(VIZLET_SOURCE_FOLDER);
  return sources;
}

TEST(Layout, IncludesAreFoundInEachSpelling) {
  EXPECT_TRUE(Project().at("framework/cont/Subset.cpp").contains("framework/cont/Subset.h"));
  EXPECT_TRUE(Project().at("gui/MainWindow.cpp").contains("gui/MainWindow.h"));
  EXPECT_TRUE(Project().at("plugins/cut/curved/CurvedCut.cpp").contains("plugins/cut/curved/CurvedCut.h"));
  EXPECT_TRUE(Project().at("tests/layout/Rules.cpp").contains("tests/layout/Rules.h"));
}

TEST(Layout, NoFolderHasMoreThanFiftySources) {
  EXPECT_EQ(FindCrowdedFolders(Project()), Faults{});

  Includes sources{{"gui/view/Scene.h", {}}};
  for (int i = 0; i < 50; ++i) sources["gui/" + std::to_string(i) + ".h"];
  EXPECT_EQ(FindCrowdedFolders(sources), Faults{});
  sources["gui/main.cpp"];
  EXPECT_EQ(FindCrowdedFolders(sources), Faults{"gui has 51 files"});
}

TEST(Layout, IncludesPointDown) {
  EXPECT_EQ(FindUpwardIncludes(Project()), Faults{});

  EXPECT_EQ(
      FindUpwardIncludes({{"cli/a.cpp", {"program/b.h", "tests/c.h"}},
                          {"framework/cont/a.cpp", {"framework/worklet/b.h"}},
                          {"framework/cont/data/detail/a.cpp", {"framework/cont/b.h"}},
                          {"framework/other/a.h", {}},
                          {"gui/a.cpp", {"cli/b.h", "gui/view/c.h"}}}),
      (Faults{"cli/a.cpp includes tests/c.h", "framework/cont/data/detail/a.cpp includes framework/cont/b.h",
              "framework/other/a.h is in no layer", "gui/a.cpp includes cli/b.h"}));
}

TEST(Layout, IncludesFormNoCircle) {
  EXPECT_EQ(FindCircles(Project()), Faults{});

  EXPECT_EQ(FindCircles({{"gui/a.h", {"gui/b.h"}}, {"gui/b.h", {"gui/a.h"}}}),
            Faults{"gui/a.h -> gui/b.h -> gui/a.h"});
  EXPECT_EQ(FindCircles({{"a/a.cpp", {"b/b.h"}}, {"b/detail/b.cpp", {"c/c.h"}}, {"c/c.cpp", {"a/a.h"}}}),
            Faults{"a -> b -> c -> a"});
}

TEST(Api, OneHeaderIncludesEveryPublicOne) {
  EXPECT_EQ(FindUnreachedHeaders(Project()), Faults{});

  EXPECT_EQ(FindUnreachedHeaders({{"framework/vizlet.h", {"framework/core/a.h"}},
                                  {"framework/core/a.h", {}},
                                  {"framework/core/b.h", {}},
                                  {"framework/core/detail/c.h", {}}}),
            Faults{"framework/core/b.h"});
}

TEST(Api, AHeaderForPortedCodeIsInOneOfTheTwoUmbrellas) {
  EXPECT_EQ(
      FindUnreachedHeaders({{"framework/vizlet.h", {"framework/viskores/a.h", "framework/viskores/c.h"}},
                            {"framework/viskores.h", {"framework/viskores/b.h", "framework/viskores/c.h"}},
                            {"framework/viskores/a.h", {}},
                            {"framework/viskores/b.h", {}},
                            {"framework/viskores/c.h", {}},
                            {"framework/viskores/d.h", {}}}),
      (Faults{"framework/viskores/c.h", "framework/viskores/d.h"}));
}

TEST(Api, TheManualNamesEveryPublicHeader) {
  std::ostringstream page;
  page << std::ifstream(VIZLET_SOURCE_FOLDER "/docs/api.md").rdbuf();
  EXPECT_EQ(FindUnnamedHeaders(Project(), page.str()), Faults{});

  EXPECT_EQ(
      FindUnnamedHeaders({{"converters/a.h", {}}, {"framework/core/a.h", {}}, {"framework/core/b.h", {}}},
                         "## Numbers: `core/`\n`a.h`\n## Cells: `exec/`\n`b.h`\n"),
      (Faults{"converters/a.h", "framework/core/b.h"}));
}

TEST(Api, TheHeadersInTheFirstReleasesManualKeepTheirPaths) {
  const Includes::mapped_type& reached = Project().at("framework/vizlet.h");
  for (const std::string name : {"comm/Launch",          "comm/Layers",
                                 "comm/Ranks",           "comm/Rpc",
                                 "comm/Serialize",       "comm/SerializeData",
                                 "comm/ViewArgument",    "cont/Append",
                                 "cont/CellParts",       "cont/CellsNear",
                                 "cont/Classify",        "cont/MapFields",
                                 "cont/MergeEdges",      "cont/MeshSampler",
                                 "cont/NewPoints",       "cont/SampleFields",
                                 "cont/Storage",         "cont/Subset",
                                 "cont/UsedPoints",      "core/Math",
                                 "exec/CellIntegral",    "pipeline/Graph",
                                 "pipeline/GraphRunner", "pipeline/RunFilter",
                                 "pipeline/SavedGraph",  "worklet/WorkletSumOntoPoints"}) {
    EXPECT_TRUE(reached.contains("framework/" + name + ".h")) << name;
  }
}

TEST(Api, PluginsUseOnlyWhatAnAuthorCan) {
  EXPECT_EQ(FindForbiddenHeaders(Project()), Faults{});

  for (const std::string header :
       {"framework/cont/detail/b.h", "framework/pipeline/ranks/b.h", "framework/viskores/b.h",
        "framework/viskores.h", "converters/xml/b.h", "plugins/flow/b.h"}) {
    EXPECT_EQ(FindForbiddenHeaders(
                  {{"plugins/cut/a.cpp", {"framework/cont/c.h", "plugins/cut/common/c.h", header}}}),
              Faults{"plugins/cut/a.cpp includes " + header});
  }
  EXPECT_EQ(FindForbiddenHeaders({{"converters/a.h", {"converters/xml/b.h"}}}),
            Faults{"converters/a.h includes converters/xml/b.h"});
}

}  // namespace
}  // namespace vizlet::layout
