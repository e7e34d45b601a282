#include <vizlet/pipeline/Step.h>

#include "support/OnEachDevice.h"

namespace vizlet::test::pipelines {

class Pipelines : public testing::Test {
protected:
  Pipelines() {
    plugin::Plugin probes("probes", "1");
    probes.AddFilter({"add",
                      "Adds a field.",
                      {plugin::TextParameter("name", "a", "Its name."),
                       plugin::IntegerParameter("size", 2, "Its length.")},
                      [](cont::DataSet data, const plugin::Arguments& arguments) {
                        if (arguments.GetText("name") == "throw") throw std::out_of_range("a plugin's own");
                        data.AddPointField(arguments.GetText("name"),
                                           cont::ArrayHandleIndex(arguments.GetInteger("size")));
                        return data;
                      }});
    Plugins.Add(probes);
  }

  plugin::Registry Plugins;
  cont::DataSet Line{cont::CellSetStructured<1>(2), {"points", Id3(2, 1, 1)}};
};

TEST_F(Pipelines, WhateverGoesWrongNamesTheFilter) {
  const auto running = [&](const plugin::Settings& settings, const cont::DataSet& input) {
    return [=, this] { pipeline::RunFilter(Plugins, *Plugins.GetFilter("add"), settings, input); };
  };
  EXPECT_THAT(running({{"name", "throw"}}, Line), Refuses<cont::ErrorFilterExecution>("add: a plugin's own"));
  EXPECT_THAT(
      running({{"size", "3"}}, Line),
      Refuses<cont::ErrorFilterExecution>(R"(add: the result's field "a" has 3 values for 2 points)"));
  EXPECT_THAT(running({}, cont::DataSet()), Refuses<cont::ErrorFilterExecution>("add: a mesh is needed"));
}

TEST_F(Pipelines, StepsAreCheckedBeforeAnyDataIsRead) {
  EXPECT_EQ(pipeline::ParseStep({"add", "name=a=b"}), (pipeline::Step{"add", {{"name", "a=b"}}}));
  EXPECT_THAT([] { pipeline::ParseStep({"add", "name"}); }, Refuses<cont::ErrorUsage>("KEY=VALUE"));
  EXPECT_THAT([&] { pipeline::CheckSteps(Plugins, {{"ad"}}, true); },
              Refuses<cont::ErrorUsage>(R"(did you mean "add"?)"));
  EXPECT_THAT([&] { pipeline::CheckSteps(Plugins, {{"add"}}, false); },
              Refuses<cont::ErrorUsage>("no input"));
}

}  // namespace vizlet::test::pipelines
