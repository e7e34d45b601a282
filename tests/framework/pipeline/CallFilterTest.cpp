#include <gmock/gmock.h>

#include <vizlet/cont/Components.h>
#include <vizlet/pipeline/ranks/Shares.h>

#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/OnRanks.h"
#include "support/Rearranged.h"
#include "support/RunSteps.h"
#include "support/SameData.h"

namespace vizlet::test::calling {

using cont::DataSet;
using cont::DataTree;
using plugin::Arguments;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

DataSet Wavy(const std::string& kind, Float64 shift = 0) {
  return WithField(MakeCube(kind, Id3(4, 3, 10)), "f", [=](const Vec3f_64& at) {
    return shift + Sin(3 * at[2] + at[0]) + at[1] * at[0] * at[0];
  });
}

class CallingFilters : public testing::Test {
protected:
  CallingFilters() { Plugins.Load(plugin::GetBuiltInPluginFolder()); }

  void Add(plugin::Filter filter) {
    plugin::Plugin plugin(filter.Name, "1");
    filter.Summary = "A test's.";
    plugin.AddFilter(filter);
    Plugins.Add(plugin);
  }
  pipeline::StepResult Apply(const std::string& filter, const DataTree& input,
                             const plugin::Settings& settings = {}) const {
    return pipeline::RunFilter(Plugins, *Plugins.GetFilter(filter), settings, input, ReadSecondInput);
  }
  /// The whole result, and the notes.
  pipeline::StepResult ApplyOnRanks(const std::string& filter, const DataTree& input,
                                    const plugin::Settings& settings = {}) const {
    pipeline::StepResult whole;
    EXPECT_THAT(RunOnRanks(3,
                           [&] {
                             const auto result =
                                 Apply(filter, pipeline::ShareOut(comm::GetRank() == 0 ? input : DataTree()),
                                       settings);
                             const DataTree gathered = pipeline::GatherWhole(result.Output);
                             if (comm::GetRank() == 0) whole = {gathered, result.Report};
                           }),
                testing::IsEmpty());
    return whole;
  }

  plugin::Registry Plugins;
};

TEST_F(CallingFilters, GivesWhatThePipelineWouldOnBlocksThatTouchAndOnRanks) {
  const auto twice = [](const auto& input, const Arguments& arguments) {
    const auto first = arguments.RunFilter("gradient", input, {{"field", "f"}});
    return arguments.RunFilter("gradient", first, {{"field", "gradient"}, {"name", "second"}});
  };
  Add({.Name = "whole", .Summary = "", .Run = twice});
  Add({.Name = "local", .Summary = "", .Run = twice, .GhostLayers = 0});
  Add({.Name = "layered", .Summary = "", .Run = twice, .GhostLayers = 1});
  Add({.Name = "tree", .Summary = "", .RunOnTree = twice, .GhostLayers = 0});
  for (const DataTree& input :
       {DataTree(Wavy("uniform")), DataTree(Wavy("mixed")), InBlocks(Wavy("hexahedra"), 2)}) {
    const DataTree first = Apply("gradient", input, {{"field", "f"}}).Output;
    const DataTree wanted = Apply("gradient", first, {{"field", "gradient"}, {"name", "second"}}).Output;
    for (const std::string filter : {"whole", "local", "layered", "tree"}) {
      EXPECT_EQ(FindDifference(wanted, Apply(filter, input).Output), "") << filter;
      const pipeline::StepResult shared = ApplyOnRanks(filter, input);
      EXPECT_EQ(FindDifference(wanted, shared.Output), "") << filter << " on ranks";
      if (input.Leaf) {
        EXPECT_EQ(shared.Report.Notes.empty(), filter != "whole") << filter << " gathers only if it must";
      }
    }
  }
}

TEST_F(CallingFilters, NewMeshesTablesAndSourcesAreRightWhateverTheLayers) {
  Add({.Name = "cut",
       .Summary = "",
       .Run = [](const DataSet& input,
                 const Arguments& arguments) { return arguments.RunFilter("contour", input); },
       .GhostLayers = 0});
  Add({.Name = "sized",
       .Summary = "",
       .Run =
           [](DataSet input, const Arguments& arguments) {
             const Float64 size = NumbersOf(arguments.RunFilter("integrate", input).GetField("size")).at(0);
             const Id points = arguments.RunFilter("gyroid", {}, {{"size", "3"}}).GetNumberOfPoints();
             input.AddPointField("size", cont::ArrayHandleConstant(size + static_cast<Float64>(points),
                                                                   input.GetNumberOfPoints()));
             return input;
           },
       .GhostLayers = 0});
  for (const DataTree& input : {DataTree(Wavy("hexahedra")), InBlocks(Wavy("hexahedra"), 2)}) {
    for (const auto& apply : {std::function([&](const char* name) { return Apply(name, input); }),
                              std::function([&](const char* name) { return ApplyOnRanks(name, input); })}) {
      EXPECT_EQ(FindDifference(Apply("contour", input).Output, apply("cut").Output), "");
      for (const DataSet& leaf : apply("sized").Output.GetLeaves())
        EXPECT_THAT(NumbersOf(leaf.GetField("size")), testing::Each(testing::DoubleNear(8 + 27, 1e-12)));
    }
  }
}

TEST_F(CallingFilters, PassesOnSecondInputsAndDataOfItsOwn) {
  Add({.Name = "both",
       .Summary = "",
       .Parameters = {plugin::InputParameter("other", "More.")},
       .Run =
           [](const DataSet& input, const Arguments& arguments) {
             return arguments.RunFilter("distance", input, {}, {{"to", arguments.GetInput("other")}});
           },
       .GhostLayers = 0});
  Add({.Name = "own",
       .Summary = "",
       .Run =
           [](const DataSet& input, const Arguments& arguments) {
             return arguments.RunFilter("distance", input, {}, {{"to", trials::MakeSecondInput()}});
           },
       .GhostLayers = 0});
  const DataSet input = Wavy("wedges");
  const DataTree wanted = Apply("distance", input, {{"to", "sheet"}}).Output;
  EXPECT_EQ(FindDifference(wanted, Apply("own", input).Output), "");
  EXPECT_EQ(FindDifference(wanted, ApplyOnRanks("own", input).Output), "");
  EXPECT_EQ(FindDifference(wanted, ApplyOnRanks("both", input, {{"other", "sheet"}}).Output), "");
}

TEST_F(CallingFilters, NotesAndErrorsNameBothFiltersAndCirclesAreRefused) {
  const auto calling = [this](const char* name, const char* other) {
    Add({.Name = name, .Summary = "", .Run = [=](const DataSet& input, const Arguments& arguments) {
           return arguments.RunFilter(other, input);
         }});
  };
  const auto expectRefusal = [this](const DataTree& input, const std::string& cause) {
    EXPECT_THAT([&] { Apply("a", input); }, ThrowsMessage<cont::Error>(HasSubstr(cause)));
  };
  const DataSet input = Wavy("hexahedra");
  calling("a", "b");
  Add({.Name = "b", .Summary = "", .Run = [](const DataSet& mesh, const Arguments& arguments) {
         arguments.Note("mind");
         return mesh;
       }});
  EXPECT_THAT(Apply("a", InBlocks(input, 2)).Report.Notes, ElementsAre("b: mind"));
  calling("b", "a");
  expectRefusal(input, "in a circle: a calls b calls a");
  calling("a", "tubes");
  expectRefusal(input, "a: tubes: lines are needed");
  calling("a", "gradeint");
  expectRefusal(input, R"(did you mean "gradient")");
  calling("a", "merge-blocks");
  expectRefusal(InBlocks(input, 2), "call it from RunOnTree");
}

TEST_F(CallingFilters, ADefaultHoldsThroughTimeAndAReloadDropsTheResult) {
  const auto addCallee = [this](Float64 sign) {
    Add({.Name = "level",
         .Summary = "",
         .Parameters = {plugin::FieldParameter("field", {}, "A field."),
                        plugin::LevelParameter("at", "field", "A level.")},
         .Run = [sign](const DataSet&, const Arguments& arguments) {
           DataSet table;
           const Float64 most = arguments.HoldThroughTime("most", arguments.GetFieldRange("field").Max);
           table.AddField("seen", cont::Field::Association::WholeDataSet,
                          cont::make_ArrayHandle({sign * arguments.GetNumber("at"), most}));
           return table;
         }});
  };
  addCallee(1);
  Add({.Name = "a", .Summary = "", .Run = [](const DataSet& input, const Arguments& arguments) {
         return arguments.RunFilter("level", input);
       }});
  const auto ramp = [](std::size_t step) {
    return DataTree(WithField(MakeCube("uniform", Id3(2)), "f",
                              [=](const Vec3f_64& at) { return at[0] + (step == 0 ? 5 : 50); }));
  };
  const auto seen = [](const DataTree& result) { return NumbersOf(result.Leaf->GetField("seen")); };
  Chain chain(Plugins, {{"a"}}, {{0, 1}, ramp}, 1 << 20);
  EXPECT_THAT(seen(chain.Run()), ElementsAre(5, 6));
  EXPECT_THAT(seen(chain.RunAllTimes().Read(1)), ElementsAre(5, 6));
  addCallee(-1);
  EXPECT_THAT(seen(chain.Run()), ElementsAre(-5, 6));
}

}  // namespace vizlet::test::calling
