#include <fstream>
#include <sstream>

#include <gmock/gmock.h>

#include <vizlet/cont/data/DataSetBuilderExplicit.h>
#include <vizlet/cont/data/DataSetBuilderStructured.h>
#include <vizlet/pipeline/RunFilter.h>

namespace vizlet::test {
namespace {

cont::DataSet MakeLine() {
  cont::DataSet line(cont::CellSetStructured<1>(4), {"points", Id3(4, 1, 1)});
  line.AddPointField("heat", std::vector{1.0, 9.0, 2.0, 6.0});
  return line;
}

/// Its sides are 3, 4 and 5 long.
cont::DataSet MakeTriangle() {
  cont::DataSet triangle =
      cont::DataSetBuilderExplicit::Create(std::vector<Vec3f_64>{{0, 0, 0}, {3, 0, 0}, {0, 4, 0}},
                                           CellShapeTagTriangle{}, 3, std::vector<Id>{0, 1, 2});
  triangle.AddPointField("heat", std::vector{0.0, 2.0, 8.0});
  return triangle;
}

/// The values of one field after one of the manual's filters has run.
std::vector<Float64> After(const std::string& filter, const std::string& field,
                           const cont::DataSet& input = MakeLine(), const plugin::Settings& settings = {}) {
  plugin::Registry registry;
  registry.Load(VIZLET_EXAMPLES);
  const cont::DataSet output =
      *pipeline::RunFilter(registry, *registry.GetFilter(filter), settings, input).Output.Leaf;
  const auto values = output.GetField(field).GetData().GetComponents<Float64>();
  return {values.ReadSpan().begin(), values.ReadSpan().end()};
}

std::string ReadSource(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(VIZLET_SOURCE_FOLDER "/" + path).rdbuf();
  return text.str();
}

}  // namespace

TEST(Manual, ThePluginsPagesFiltersDoWhatItSays) {
  EXPECT_THAT(After("spread", "spread"), testing::ElementsAre(8, 7, 4));
  EXPECT_THAT(After("hotspots", "heat"), testing::ElementsAre(9, 6));
  EXPECT_THAT(After("remoteness", "distance"), testing::ElementsAre(1.5, 0.5, 0.5, 1.5));
  EXPECT_THAT(After("relax", "heat", MakeLine(), {{"passes", "1"}}),
              testing::Pointwise(testing::DoubleEq(), {5.0, 4.0, 17.0 / 3, 4.0}));
  EXPECT_THAT(After("longest-edge", "longest", MakeTriangle()), testing::ElementsAre(5));
  EXPECT_THAT(After("quarters", "heat", MakeTriangle()), testing::UnorderedElementsAre(0, 2, 8, 1, 4, 5));
}

TEST(Manual, ItsFragmentsDoWhatItSays) {
  using testing::UnorderedElementsAre;
  EXPECT_THAT(After("unit", "unit", MakeTriangle()), testing::ElementsAre(0, 1, 1));
  EXPECT_THAT(After("finish", "heat", MakeTriangle()), UnorderedElementsAre(0, 2, 8, 1, 4, 5));
  EXPECT_THAT(After("lift", "heat", MakeTriangle()), UnorderedElementsAre(0, 2, 8, 0, 2, 8));
  EXPECT_THAT(After("move", "heat", MakeTriangle()), testing::ElementsAre(0, 2, 8));
  EXPECT_THAT(After("blur", "blurred"), testing::ElementsAre(1, 9, 2, 6));

  cont::DataSet cube = cont::DataSetBuilderUniform::Create(Id3(2));
  cube.AddCellField("mass", std::vector{3.0});
  EXPECT_EQ(After("split", "mass", cube), std::vector(6 * 4, 3.0));
}

TEST(Manual, TheFirstReleasesHotspotsStillWorks) {
  EXPECT_THAT(After("first-hotspots", "heat"), testing::ElementsAre(9, 6));
}

TEST(Manual, ShowsTheExamplesAsTheyAre) {
  const std::string pages = ReadSource("docs/plugins/fields.md") + ReadSource("docs/plugins/meshes.md") +
                            ReadSource("docs/plugins/inputs.md");
  for (const std::string name : {"smoothing.cpp", "shrink.cpp", "lambda2.cpp", "gap.cpp", "reader.cpp"}) {
    EXPECT_NE(pages.find("```cpp\n" + ReadSource("share/examples/" + name) + "```"), std::string::npos)
        << "docs/plugins/ must show share/examples/" << name << " as it is";
  }
}

}  // namespace vizlet::test
