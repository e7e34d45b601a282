#include <vizlet/pipeline/RunFilter.h>

#include "../../../plugins/segments/WorkletSplitSegments.h"
#include "support/OnEachDevice.h"

namespace vizlet::test::registered {

using cont::ArrayHandle;
using cont::make_ArrayHandle;
using plugin::Arguments;
using testing::ElementsAre;

struct Scale : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);
  using ExecutionSignature = _2(_1);
  Float32 Factor = 1;
  Vec2f_32 operator()(Float32 value) const { return {value, Factor * value}; }
};

struct Negate : worklet::WorkletMapField {
  using ControlSignature = void(FieldInOut);
  void operator()(auto& value) const { value = -value; }
};

struct Spread : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldOutCell);
  using ExecutionSignature = _3(_2);
  Float64 operator()(const auto& values) const { return values[1] - values[0]; }
};

struct Length : segments::WorkletSplitSegments<2> {
  using ControlSignature = void(SegmentsIn, FieldOut);
  using ExecutionSignature = _2(FirstPoint<_1>, SecondPoint<_1>);
  Float64 operator()(const Vec2f_64& a, const Vec2f_64& b) const { return Magnitude(b - a) / 2; }
};

struct Offsets : plugin::SharedArrayIn<Id> {
  static constexpr plugin::TagName Name{"offsets", 1};
};
struct Extent : plugin::SharedStructIn<Range> {
  static constexpr plugin::TagName Name{"extent", 3};
};
struct ExtentAsLists : plugin::SharedListsIn {
  static constexpr plugin::TagName Name{"extent", 3};
};
struct ExtentAsBox : plugin::SharedStructIn<Bounds> {
  static constexpr plugin::TagName Name{"extent", 3};
};

struct Shift : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, Offsets, Extent, FieldOut);
  void operator()(Float64 value, Id offset, const Range& extent, Float64& shifted) const {
    shifted = value + static_cast<Float64>(offset) + extent.Max;
  }
};

class Registered : public testing::Test {
protected:
  Registered() {
    plugin::Plugin worklets("worklets", "1");
    worklets.AddWorklet<Scale>({.Name = "scale",
                                .Summary = "Scales.",
                                .Parameters = {plugin::NumberParameter("factor", 2, "The factor.")},
                                .Make = [](const Arguments& arguments) {
                                  return Scale{{}, static_cast<Float32>(arguments.GetNumber("factor"))};
                                }});
    worklets.AddWorklet<Negate, List<Float32, Vec3f_64>>({"negate", "Negates."});
    worklets.AddWorklet<Spread>({"spread", "Spreads.", {"cells", "of", "rise"}});
    worklets.AddWorklet<Length>({"length", "Measures."});
    worklets.AddWorklet<Shift>({"shift", "Shifts.", {}, {plugin::IntegerParameter("step", 10, "The step.")}});
    Plugins.Add(worklets);

    plugin::Plugin tags("tags", "1");
    tags.AddTag({"offsets",
                 1,
                 "Counts.",
                 plugin::TagLayout::Array,
                 {plugin::IntegerParameter("step", 1, "The step.")},
                 [](const cont::DataSet& input, const Arguments& arguments) {
                   return plugin::TagValue::OfArray(cont::ArrayHandleCounting<Id>(
                       0, arguments.GetInteger("step"), input.GetNumberOfPoints()));
                 }});
    tags.AddTag({"extent",
                 3,
                 "Measures.",
                 plugin::TagLayout::Struct,
                 {},
                 [](const cont::DataSet& input, const Arguments&) {
                   return plugin::TagValue::OfStruct(input.GetCoordinateSystem().GetBounds().X);
                 }});
    Plugins.Add(tags);
    Line.AddCellField("load", std::vector{10.0, 30.0});
    Line.AddPointField("height", std::vector<Int16>{1, 4, 9});
  }

  /// Runs `body` as another plugin's filter would be run.
  void AsAnotherPlugin(const std::function<void(const Arguments&)>& body) const {
    const auto run = [&](const cont::DataSet& input, const Arguments& arguments) {
      body(arguments);
      return input;
    };
    pipeline::RunFilter(Plugins, {.Name = "caller", .Summary = "Calls.", .Run = run}, {}, Line);
  }
  auto Calling(const std::string& name, const std::vector<plugin::WorkletArgument>& given) const {
    return [=, this] { AsAnotherPlugin([&](const Arguments& arguments) { arguments.Invoke(name, given); }); };
  }
  cont::DataSet Filtered(const std::string& name, const plugin::Settings& settings = {}) const {
    return *pipeline::RunFilter(Plugins, *Plugins.GetFilter(name), settings, Line).Output.Leaf;
  }

  plugin::Registry Plugins;
  cont::DataSet Line{cont::CellSetStructured<1>(3), {"points", Id3(3, 1, 1)}};
};

TEST_F(Registered, AWorkletIsInvokedByNameWithTypeErasedArguments) {
  cont::UnknownArrayHandle scaled;
  const ArrayHandle<Float64> rises;
  AsAnotherPlugin([&](const Arguments& arguments) {
    arguments.Invoke("scale", {Line.GetField("height"), scaled}, {{"factor", "-1"}});
    arguments.Invoke("spread", {Line.GetCellSet(), cont::ArrayHandleCounting(0.0, 0.5, 3), rises});
  });
  EXPECT_THAT(ValuesOf(scaled.GetComponents<Float32>()), ElementsAre(1, -1, 4, -4, 9, -9));
  EXPECT_THAT(ValuesOf(rises), ElementsAre(0.5, 0.5));
}

TEST_F(Registered, AWrongArgumentIsRefusedWithItsPositionAndWhatFits) {
  const ArrayHandle<Float64> out;
  const auto refuses = [](const auto&... parts) { return Refuses<cont::ErrorBadType>(parts...); };
  EXPECT_THAT(
      Calling("spread", {out, out, out}),
      refuses(
          R"(the worklet "spread": argument 1 (CellSetIn): it is an array of float64; what fits is a cell set)"));
  EXPECT_THAT(Calling("spread", {Line, Line.GetCoordinateSystem(), out}),
              refuses("argument 2 (FieldInPoint)", "3 x float32; what fits is an array of float64"));
  EXPECT_THAT(Calling("scale", {out, out}), refuses("argument 2 (FieldOut)", "a basic array of 2 x float32"));
  EXPECT_THAT(Calling("shift", {out, out, Line, out}), refuses("argument 2 (Offsets)", "the data set"));
  EXPECT_THAT(Calling("scale", {out}), Refuses<cont::ErrorBadValue>("takes 2 arguments, but was given 1"));
  EXPECT_THAT(Calling("scael", {}), Refuses<cont::ErrorPlugin>(R"(did you mean "scale"?)"));
}

TEST_F(Registered, AWorkletsOwnTypeCheckDecidesWhatFits) {
  const ArrayHandle<Float64> halves;
  Calling("length", {make_ArrayHandle<Vec2f_32>({{0, 0}, {3, 4}}), halves})();
  EXPECT_THAT(ValuesOf(halves), ElementsAre(2.5, 2.5));
  EXPECT_THAT(Calling("length", {make_ArrayHandle<Id2>({{0, 0}, {3, 4}}), halves}),
              Refuses<cont::ErrorBadType>("argument 1 (SegmentsIn): it is an array of 2 x int64; what fits "
                                          "is an array of 2 x float32 or 2 x float64"));
}

TEST_F(Registered, AFieldMapIsAFilterOnPointsOrCells) {
  EXPECT_THAT(ValuesOf(Filtered("scale").GetPointField("scale").GetData().GetComponents<Float32>()),
              ElementsAre(1, 2, 4, 8, 9, 18));
  EXPECT_THAT(ValuesOf(Filtered("scale", {{"field", "load"}, {"factor", "3"}})
                           .GetCellField("scale")
                           .GetData()
                           .GetComponents<Float32>()),
              ElementsAre(10, 30, 30, 90));
  EXPECT_THAT(ValuesOf(Filtered("negate").GetField("height").GetData().GetComponents<Float32>()),
              ElementsAre(-1, -4, -9));
}

TEST_F(Registered, ACellVisitIsAFilterThatAveragesWhatItNeeds) {
  EXPECT_THAT(ValuesOf(Filtered("spread").GetCellField("rise").GetData().GetComponents<Float64>()),
              ElementsAre(3, 5));
  EXPECT_THAT(
      ValuesOf(Filtered("spread", {{"of", "load"}}).GetCellField("rise").GetData().GetComponents<Float64>()),
      ElementsAre(10, 10));
  EXPECT_THROW(Plugins.GetFilter("length"), cont::ErrorUsage) << "a scatter's outputs are no field";
}

TEST_F(Registered, SharedArraysAndStructsReachAWorkletWithItsParameters) {
  EXPECT_THAT(
      ValuesOf(Filtered("shift", {{"step", "100"}}).GetField("shift").GetData().GetComponents<Float64>()),
      ElementsAre(3, 106, 211));
}

TEST_F(Registered, ATagOfAnotherLayoutOrSizeIsRefused) {
  EXPECT_THAT(
      [&] { AsAnotherPlugin([&](const Arguments& arguments) { arguments.BuildTag<ExtentAsLists>(Line); }); },
      Refuses<cont::ErrorPlugin>(R"(the tag "extent": it is a struct, but lists of indices is wanted)"));
  EXPECT_THAT(
      [&] { AsAnotherPlugin([&](const Arguments& arguments) { arguments.BuildTag<ExtentAsBox>(Line); }); },
      Refuses<cont::ErrorArgumentSize>(R"(the tag "extent")", "16", "48"));
}

}  // namespace vizlet::test::registered
