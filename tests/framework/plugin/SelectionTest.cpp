#include <gmock/gmock.h>

#include <vizlet/plugin/Selection.h>

namespace vizlet::plugin {
namespace {

TEST(FieldPatterns, AListMeansTheSameToReadersAndFilters) {
  using Names = std::vector<std::string>;
  const Names all{"a*", "ab", "a?c", "abc", "a,b", "a\\b", "p [Pa]"};
  const std::vector<std::pair<std::string, Names>> cases{
      {R"(a\*)", {"a*"}},    {R"(a\?*)", {"a?c"}}, {"a?c", {"a?c", "abc"}}, {R"(a\,b,\ab)", {"ab", "a,b"}},
      {R"(a\\b)", {"a\\b"}}, {"*[Pa]", {"p [Pa]"}}};
  for (const auto& [list, expected] : cases) {
    Names read;
    Names filtered;
    for (const std::string& name : all) {
      const cont::Field field = cont::make_FieldPoint(name, cont::ArrayHandle<Float32>());
      if (WantsField({.Fields = SplitFieldList(list)}, field)) read.push_back(name);
      if (FieldPatterns(list).Matches(name)) filtered.push_back(name);
    }
    EXPECT_EQ(read, expected) << list;
    EXPECT_EQ(filtered, expected) << list;
  }
  EXPECT_THAT(FieldPatterns(R"(a\*,b*,c\)").GetNames(), testing::ElementsAre("a*", "c\\"));
}

}  // namespace
}  // namespace vizlet::plugin
