#include <vizlet/plugin/Loader.h>

#include "support/OnEachDevice.h"
#include "support/RunSteps.h"

namespace vizlet::test::validation {

/// A triangle among three points, whose last corner is the point `last`.
cont::DataSet MakeTriangleUpTo(Id last) {
  cont::CellSetSingleType<> cells;
  cells.Fill(3, CELL_SHAPE_TRIANGLE, 3, cont::make_ArrayHandle<Id>({0, 1, last}));
  return {cells, {"points", cont::make_ArrayHandle<Vec3f_64>({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}})}};
}

/// Opens a file of a plugin's format "probe", whose reader gives this series.
plugin::FileReader OpenProbe(const cont::TimeSeries& series) {
  plugin::Plugin reader("reader", "1", "/plugins/reader.so");
  reader.AddFormat({"probe", "Probes.", {".probe"}, [&](const std::string&) { return series; }});
  return reader.GetFormats()[0].OpenReader("a.probe", {});
}

TEST(PluginValidation, AFiltersStrayPointIsBlamedOnItThoughItLiesAmongTheBuiltInOnes) {
  plugin::Plugin faulty("faulty", "1", plugin::GetBuiltInPluginFolder() + "/faulty.so");
  faulty.AddFilter(
      {.Name = "make", .Summary = "Makes.", .Generate = [](const auto&) { return MakeTriangleUpTo(2); }});
  faulty.AddFilter({.Name = "spoil",
                    .Summary = "Spoils.",
                    .Run = [](const auto&, const auto&) { return MakeTriangleUpTo(3); },
                    .IsBuiltIn = true});
  plugin::Registry registry;
  registry.Add(faulty);
  EXPECT_EQ(Chain(registry, {{"make"}}).Run().GetNumberOfCells(), 1);
  const auto run = [&] { Chain(registry, {{"make"}, {"spoil"}}).Run(); };
  EXPECT_THAT(run, Refuses<cont::Error>("spoil", "cell 0 uses point 3"));
}

TEST(PluginValidation, AReadersTimesMustBeFiniteAndRise) {
  const auto read = [](std::size_t) { return MakeTriangleUpTo(2); };
  EXPECT_THAT(OpenProbe({{-1, 0, 2.5}, read}).Times, testing::ElementsAre(-1, 0, 2.5));
  const std::vector<std::pair<std::vector<Float64>, std::string>> cases{
      {{Nan64()}, "step 0 the time nan"},
      {{0, Infinity64()}, "step 1 the time inf"},
      {{0, 2, 1}, "step 2 the time 1, after 2"},
      {{3, 3}, "step 1 the time 3, after 3"}};
  for (const auto& one : cases) {
    const auto open = [&] { OpenProbe({one.first, read}); };
    EXPECT_THAT(open, Refuses<cont::ErrorFile>(R"(format "probe" in /plugins/reader.so)", one.second));
  }
}

TEST(PluginValidation, AReadersStrayPointOrMissingFunctionIsBlamedOnItsFormat) {
  const plugin::FileReader file = OpenProbe({{}, [](std::size_t) { return MakeTriangleUpTo(-1); }});
  EXPECT_THAT([&] { file.Read(0, {}); }, Refuses<cont::ErrorFile>(R"(format "probe")", "uses point -1"));
  EXPECT_THAT([] { OpenProbe({}); }, Refuses<cont::ErrorFile>(R"(format "probe")", "no Read function"));
}

}  // namespace vizlet::test::validation
