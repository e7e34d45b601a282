#include <gmock/gmock.h>

#include <vizlet/pipeline/RunFilter.h>

namespace vizlet::test {

/// The values of one field after one of the page's filters has run on a line of four points.
std::vector<Float64> After(const std::string& filter, const std::string& field) {
  plugin::Registry registry;
  registry.Load(VIZLET_EXAMPLES);
  cont::DataSet line(cont::CellSetStructured<1>(4), {"points", Id3(4, 1, 1)});
  line.AddPointField("heat", std::vector{1.0, 9.0, 2.0, 6.0});
  const cont::DataSet output =
      *pipeline::RunFilter(registry, *registry.GetFilter(filter), {}, line).Output.Leaf;
  const auto values = output.GetField(field).GetData().GetComponents<Float64>();
  return {values.ReadSpan().begin(), values.ReadSpan().end()};
}

TEST(Manual, ThePluginsPagesFiltersDoWhatItSays) {
  EXPECT_THAT(After("spread", "spread"), testing::ElementsAre(8, 7, 4));
  EXPECT_THAT(After("hotspots", "heat"), testing::ElementsAre(9, 6));
  EXPECT_THAT(After("remoteness", "distance"), testing::ElementsAre(1.5, 0.5, 0.5, 1.5));
}

}  // namespace vizlet::test
