#include <numeric>

#include <vizlet/pipeline/RunFilter.h>

#include "support/Meshes.h"
#include "support/OnEachDevice.h"

namespace vizlet::test::any_components {

using cont::ScalarType;
using testing::ElementsAre;

struct Doubled : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);
  using ExecutionSignature = _2(_1);
  auto operator()(const AnyVec& value) const { return 2 * value; }
};

struct AddTo : worklet::WorkletMapField {
  using ControlSignature = void(FieldInOut, FieldIn);
  void operator()(AnyVecOut& sum, const AnyVec& term) const { sum += term; }
};

struct Trace : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut trace, FieldOut xz);
  void operator()(const Matrix3f_64& tensor, Float64& trace, Float64& xz) const {
    trace = MatrixTrace(tensor);
    xz = tensor(2, 0);
  }
};

struct CellSum : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldOutCell);
  using ExecutionSignature = void(_2, _3);
  void operator()(const auto& values, auto& sum) const {
    sum = ReduceSum(values);
    for (Float64& component : sum) component += 0.5;
  }
};

struct FromFirst : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, WholeArrayIn, FieldOut);
  using ExecutionSignature = void(_1, _2, WholeArray<_1>, _3);
  void operator()(Float64 own, const auto& all, const auto& again, Float64& rise) const {
    rise = own - (all.Get(0) + again.Get(0)) / 2;
  }
};

struct EdgeRises : worklet::WorkletMapField {
  using ControlSignature = void(CellEdgesIn, WholeArrayIn, FieldOut);
  using ExecutionSignature = void(ValuesAt<_2, _1>, _3);
  void operator()(const auto& edges, auto& rises) const {
    for (const auto& ends : edges) rises += ends[1] - ends[0];
  }
};

struct AtWrongPlace : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, CellEdgesIn, FieldOut);
  using ExecutionSignature = void(ValuesAt<_1, _2>, _3);
  void operator()(const auto&, Float64&) const {}
};

struct CountAround : worklet::WorkletMapField {
  using ControlSignature = void(CellNeighborsIn, FieldOut);
  void operator()(const exec::NeighborIds& ids, Int32& count) const { count = ids.GetNumberOfComponents(); }
};

class AnyComponents : public testing::Test {
protected:
  AnyComponents() {
    plugin::Plugin worklets("worklets", "1");
    worklets.AddWorklet<Doubled>({"doubled", "Doubles."});
    worklets.AddWorklet<AddTo>({"add", "Adds."});
    worklets.AddWorklet<Trace>({"trace", "Traces."});
    worklets.AddWorklet<CellSum, void, AnyVec, AnyVec>({"sum", "Sums."});
    worklets.AddWorklet<FromFirst>({"rise", "Subtracts."});
    worklets.AddWorklet<EdgeRises, void, AnyVec, AnyVec>({"rises", "Subtracts along edges."});
    worklets.AddWorklet<CountAround>({"count", "Counts."});
    Plugins.Add(worklets);
  }

  /// Adds the point field 0, 1, 2 and so on, through all its components.
  cont::Field Add(const std::string& name, ScalarType type, IdComponent components) {
    const auto numbers = cont::Snapshot(cont::ArrayHandleIndex(3 * components)).GetStorage().GetBuffer();
    Line.AddPointField(name,
                       cont::UnknownArrayHandle(ScalarType::Int64, components, numbers).ConvertTo(type));
    return Line.GetField(name);
  }
  cont::DataSet Filtered(const std::string& name, const plugin::Settings& settings = {}) const {
    return *pipeline::RunFilter(Plugins, *Plugins.GetFilter(name), settings, Line).Output.Leaf;
  }

  plugin::Registry Plugins;
  cont::DataSet Line{cont::CellSetStructured<1>(3), {"points", Id3(3, 1, 1)}};
};

TEST_F(AnyComponents, OneWorkletTakesEveryTypeAndWidthAndKeepsBoth) {
  for (const ScalarType type :
       {ScalarType::Int8, ScalarType::UInt64, ScalarType::Float32, ScalarType::Float64}) {
    for (const IdComponent width : {1, 2, 3, 4, 9, 27, 28, 40}) {
      const cont::Field field = Add("f", type, width);
      const auto invoked = cont::WriteAs<AnyVec>(field);
      cont::Invoker{}(Doubled{}, cont::ReadAs<AnyVec>(field), invoked);
      const auto changed = cont::ChangeAs<AnyVec>(field.GetData());
      cont::Invoker{}(AddTo{}, changed, cont::ReadAs<AnyVec>(field));
      std::vector<Float64> twice(3 * static_cast<std::size_t>(width));
      std::vector<Float64> sums(2 * static_cast<std::size_t>(width));
      for (int i = 0; Float64 & value : twice) value = 2 * i++;
      for (int i = 0; Float64 & value : sums) value = 2 * i++ + width + 0.5;
      for (const cont::Field& result :
           {cont::make_FieldPoint("", invoked), cont::make_FieldPoint("", changed),
            Filtered("doubled").GetField("doubled"), Filtered("add").GetField("f")}) {
        EXPECT_EQ(NumbersOf(result), twice);
        EXPECT_EQ(result.GetNumberOfComponents(), width);
        EXPECT_EQ(result.GetComponentType(), type == ScalarType::Float32 ? type : ScalarType::Float64);
      }
      EXPECT_EQ(NumbersOf(Filtered("sum").GetCellField("sum")), sums);
      EXPECT_THAT(NumbersOf(Filtered("rises").GetCellField("rises")), testing::Each(width));
      EXPECT_EQ(NumbersOf(field).back(), 3 * width - 1) << "the input is as it was";
    }
  }
}

TEST_F(AnyComponents, VectorsAndTensorsAreReadByTheNamesOfTheirComponents) {
  cont::Field stress = Add("stress", ScalarType::Int16, 6);
  EXPECT_THAT(NumbersOf(Filtered("trace").GetField("trace")), ElementsAre(3, 21, 39));
  EXPECT_THAT(NumbersOf(Filtered("trace").GetField("trace2")), ElementsAre(5, 11, 17));
  stress.SetComponentNames({"S11", "S22", "S33", "S12", "S13", "S23"});
  Line.AddField(stress);
  EXPECT_THAT(NumbersOf(Filtered("trace").GetField("trace2")), ElementsAre(4, 10, 16));
  EXPECT_EQ(Filtered("doubled").GetField("doubled").GetComponentNames(), stress.GetComponentNames());

  cont::Field flow = Add("velocity", ScalarType::Float32, 2);
  flow.SetComponentNames({"x", "z"});
  EXPECT_EQ(ValuesOf(cont::ReadAs<Vec3f_64>(flow))[1], Vec3f_64(2, 0, 3));
}

TEST_F(AnyComponents, AnotherWidthIsRefusedWithTheFieldsName) {
  const cont::Field pairs = Add("pairs", ScalarType::Int32, 2);
  Add("p", ScalarType::Float32, 1);
  EXPECT_THAT([&] { cont::ReadAs<Float64>(pairs); },
              Refuses<cont::ErrorBadType>(R"(the field "pairs" as single numbers: it holds 2 x int32)"));
  const auto addUnlike = [&] { Filtered("add", {{"field", "pairs"}, {"field2", "p"}}); };
  EXPECT_THAT(addUnlike, Refuses<cont::ErrorUsage>(R"("p" has 1 components, but "pairs" has 2)"));
}

TEST_F(AnyComponents, AFieldThatIsReadInTwoWaysHasOneParameter) {
  Line.AddPointField("first", std::vector{100.0, 0.0, 0.0});
  Line.AddPointField("height", std::vector{1.0, 4.0, 9.0});
  EXPECT_EQ(Plugins.GetFilter("rise")->Parameters.size(), 1U);
  EXPECT_THAT(NumbersOf(Filtered("rise", {{"field", "height"}}).GetField("rise")), ElementsAre(0, 3, 8));
}

TEST_F(AnyComponents, OnlyAWorkletThatSeesNoIdsRunsOnShares) {
  EXPECT_EQ(Plugins.GetFilter("rises")->GhostLayers, 0);
  EXPECT_EQ(Plugins.GetFilter("rise")->GhostLayers, plugin::AllLayers);
  EXPECT_EQ(Plugins.GetFilter("count")->GhostLayers, plugin::AllLayers);
  EXPECT_THAT(NumbersOf(Filtered("count").GetCellField("count")), ElementsAre(1, 1));
}

TEST_F(AnyComponents, ReadingCellValuesAtPointIdsIsRefused) {
  const auto add = [] { plugin::Plugin("wrong", "1").AddWorklet<AtWrongPlace>({"wrong", "Errs."}); };
  EXPECT_THAT(add, Refuses<cont::ErrorPlugin>("argument 1, which is on the cells, at the ids of points"));
}

}  // namespace vizlet::test::any_components
