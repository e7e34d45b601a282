#include <vizlet/plugin/Loader.h>

#include "support/MarkedPlugin.h"
#include "support/OnEachDevice.h"
#include "support/RunSteps.h"

namespace vizlet::test::loading {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Loading : public testing::Test, protected MarkedPlugin {
protected:
  plugin::Registry Plugins;
};

TEST_F(Loading, EachKindOfBadFileIsRefusedByNameAndCauseAndLeavesNothing) {
  const std::string whole = Bytes();
  const std::vector<std::pair<std::string, std::string>> cases{
      {"int main() {}\n", "not a shared object"},
      {"", "not a shared object"},
      {whole.substr(0, 20), "cut short"},
      {whole.substr(0, whole.size() / 3), "cut short"},
      {whole.substr(0, whole.size() * 95 / 100), "cut short"},
      {Bytes("vizlet-plugin-abi", "something-unknown"), "not a Vizlet plugin"},
      {Bytes("libvizlet.so", "libabsent.so"), "libabsent.so"},
      {Bytes("abi=" + std::string(VIZLET_ABI, 1), "abi=9"), "built for the plugin ABI 9."},
      {WithMark(9999), "this mark is unlucky"}};
  for (const auto& [bytes, cause] : cases) {
    const std::string path = Write(bytes, "bad.so");
    EXPECT_THAT([&] { Plugins.Load(path); }, Refuses<cont::ErrorPlugin>(path, cause));
    EXPECT_THAT(Plugins.GetFilters(), IsEmpty()) << cause;
  }
  EXPECT_THAT([&] { Plugins.Load(GetFolder() + "/none.so"); },
              Refuses<cont::ErrorPlugin>("none.so", "no such file"));
}

TEST_F(Loading, TheSearchWarnsOfABadPluginAndLetsTheLaterOfTwoWin) {
  const std::string own = Write(WithMark(1), "data/vizlet/plugins/marked.so");
  const std::string listed = Write(WithMark(2), "listed/marked.so");
  const std::string bad = Write("text", "listed/bad.so");
  Write(WithMark(9999), "here.so");
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(GetFolder());
  setenv("XDG_DATA_HOME", (GetFolder() + "/data").c_str(), 1);
  setenv("VIZLET_PLUGIN_PATH", (":" + GetFolder() + "/listed::/no/such/folder").c_str(), 1);
  const plugin::Registry::Warnings warnings = Plugins.LoadSearchPath();
  unsetenv("VIZLET_PLUGIN_PATH");
  std::filesystem::current_path(before);

  EXPECT_THAT(warnings,
              ElementsAre(AllOf(HasSubstr(R"(tag "k-nearest")"), HasSubstr(own), HasSubstr("neighbours.so")),
                          HasSubstr(bad), HasSubstr("k-nearest"),
                          AllOf(HasSubstr(R"(filter "mark")"), HasSubstr(own), HasSubstr(listed)),
                          AllOf(HasSubstr("k-nearest"), HasSubstr(own), HasSubstr(listed))));
  EXPECT_EQ(MarkOf(Plugins), 2);
  EXPECT_EQ(Plugins.GetFilter("contour")->PluginName, "cut");
}

TEST_F(Loading, APluginWithAnothersNameRemovesNothingOfIt) {
  Plugins.LoadSearchPath();
  plugin::Plugin program("formats", "1");
  program.AddFormat({"text", "Text."});
  Plugins.Add(program);
  for (const std::string name : {"cut", "formats"}) {
    plugin::Plugin namesake(name, "1", GetFolder() + '/' + name + ".so");
    namesake.AddFilter({name, "Keeps all.", {}, [](const cont::DataSet& mesh, const auto&) { return mesh; }});
    EXPECT_THAT(Plugins.Add(namesake), IsEmpty());
    EXPECT_FALSE(Plugins.GetFilter(name)->IsBuiltIn);
  }
  EXPECT_TRUE(Plugins.GetFilter("contour")->IsBuiltIn);
  EXPECT_EQ(Plugins.GetFormats().size(), 1);
}

TEST_F(Loading, NoTemporaryFolderIsNeeded) {
  const std::string path = Write(WithMark(7));
  const std::string before = std::filesystem::temp_directory_path();
  setenv("TMPDIR", (GetFolder() + "/missing").c_str(), 1);
  EXPECT_THAT(Plugins.LoadSearchPath(), IsEmpty());
  EXPECT_NO_THROW(Plugins.Load(path));
  setenv("TMPDIR", before.c_str(), 1);
  EXPECT_EQ(MarkOf(Plugins), 7);
}

TEST_F(Loading, TheSameFileTwiceIsNoClash) {
  const std::string path = Write(WithMark(1));
  Plugins.Load(path);
  EXPECT_THAT(Plugins.Load(GetFolder()), IsEmpty());
  EXPECT_EQ(Plugins.GetPlugins().size(), 1);
}

TEST_F(Loading, EachOfTwoHundredReloadsRunsItsOwnCode) {
  Plugins.Load(Write(WithMark(0)));
  EXPECT_THAT(Plugins.ReloadChanged().Reloaded, IsEmpty());
  for (int mark = 1; mark <= 200; ++mark) {
    Write(WithMark(mark));
    ASSERT_THAT(Plugins.ReloadChanged().Reloaded, ElementsAre("marked"));
    ASSERT_EQ(MarkOf(Plugins), mark);
  }
  EXPECT_EQ(Plugins.GetPlugins().size(), 1);
}

TEST_F(Loading, ABadRebuildLeavesTheOldPluginAndIsToldOnce) {
  Plugins.Load(Write(WithMark(1)));
  Write(Bytes().substr(0, 1000));
  EXPECT_THAT(Plugins.ReloadChanged().Problems,
              ElementsAre(AllOf(HasSubstr("cut short"), HasSubstr("stays in use"))));
  EXPECT_THAT(Plugins.ReloadChanged().Problems, IsEmpty());
  EXPECT_EQ(MarkOf(Plugins), 1);
  Write(WithMark(2));
  Plugins.ReloadChanged();
  EXPECT_EQ(MarkOf(Plugins), 2);
}

TEST_F(Loading, ARunInProgressEndsOnTheOldCodeAndItsResultOutlivesIt) {
  Plugins.Load(Write(WithMark(1)));
  pipeline::GraphRunner runner(Plugins, {});
  const pipeline::Graph graph{{{.Id = 1, .Filter = "mark"}}};
  runner.SetGraph(graph);
  const auto reload = [&](const auto&...) {
    Write(WithMark(2));
    Plugins.ReloadChanged();
  };
  const cont::DataTree old = runner.Run(1, {reload})->Output;
  runner.SetGraph(graph);
  EXPECT_EQ(MarkOf(runner.Run(1)->Output), 2) << "the old code's result is not kept";
  EXPECT_EQ(MarkOf(old), 1);
}

class SharingATag : public Loading {
protected:
  SharingATag() { Plugins.Load(plugin::GetBuiltInPluginFolder() + "/pointcloud.so"); }

  std::vector<Float64> Spacing() {
    return ValuesOf(Steps.Run().Leaf->GetField("spacing").GetData().GetComponents<Float64>());
  }

  Chain Steps{Plugins,
              {{"point-spacing"}},
              Still(cont::DataSet(cont::CellSetStructured<1>(3), {"points", Id3(3, 1, 1)})),
              0};
};

TEST_F(SharingATag, ReloadingTheProviderChangesTheConsumersResult) {
  Plugins.Load(Write(WithMark(0)));
  EXPECT_THAT(Spacing(), ElementsAre(0, 1, 2));
  Write(WithMark(2));
  Plugins.ReloadChanged();
  EXPECT_THAT(Spacing(), ElementsAre(2, 1, 0));
}

TEST_F(SharingATag, AMissingProviderOrAnotherVersionIsNamed) {
  EXPECT_THAT(
      [&] { Spacing(); },
      Refuses<cont::ErrorPlugin>("point-spacing", R"(no plugin provides the tag "k-nearest", version 1)"));
  const std::string path = Write(WithMark(9998));
  Plugins.Load(path);
  EXPECT_THAT([&] { Spacing(); }, Refuses<cont::ErrorPlugin>(R"(version 1 of the tag "k-nearest")",
                                                             path + " provides version 2"));
}

}  // namespace vizlet::test::loading
