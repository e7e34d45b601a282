#include <vizlet/viskores.h>

#include "support/OnEachDevice.h"

namespace vizlet::test::ported_filters {

using cont::ArrayHandle;
using cont::DataSet;
using cont::Field;
using cont::make_ArrayHandle;
using filter::FieldSelection;
using filter::PluginFilter;
using plugin::FieldFit;
using testing::ElementsAre;
using Mode = FieldSelection::Mode;
using Place = Field::Association;

/// Three points on the x axis, with two cells between them.
DataSet MakeRod() {
  DataSet rod = cont::DataSetBuilderUniform::Create(3);
  rod.AddPointField("p", make_ArrayHandle({1, 2, 4}));
  rod.AddPointField("v", make_ArrayHandle<Vec3f_64>({{3, 4, 0}, {0, 0, 2}, {1, 0, 0}}));
  rod.AddCellField("c", make_ArrayHandle({10.0, 30.0}));
  return rod;
}

std::vector<Float64> Numbers(const DataSet& mesh, const std::string& name) {
  return ValuesOf(
      mesh.GetField(name).GetData().ConvertTo(cont::ScalarType::Float64).GetComponents<Float64>());
}

/// A factor times the sum of each value's components.
class Total : public filter::Filter {
public:
  enum class Sign { Plus, Minus };
  void SetFactor(Float32 factor) { factor_ = factor; }
  void SetSign(Sign sign) { factor_ *= sign == Sign::Minus ? -1.0F : 1.0F; }

private:
  struct Sum : worklet::WorkletMapField {
    using ControlSignature = void(FieldIn, FieldOut);
    Float64 Factor;
    void operator()(const auto& value, Float64& sum) const {
      for (IdComponent i = 0; i < value.GetNumberOfComponents(); ++i) sum += Factor * value[i];
    }
  };

  DataSet DoExecute(const DataSet& input) override {
    const Field& field = GetFieldFromDataSet(input);
    const ArrayHandle<Float64> sums;
    CastAndCallVariableVecField(field, [&](const auto& values) { Invoke(Sum{{}, factor_}, values, sums); });
    return CreateResultField(input, GetOutputFieldName(), field.GetAssociation(), sums);
  }

  Float32 factor_ = 1;
};

/// Has the protected members at hand.
struct Open : filter::FilterField {
  DataSet DoExecute(const DataSet& input) override { return input; }

  using Filter::CastAndCallScalarField, Filter::CastAndCallVecField, Filter::CreateResult;
  using Filter::CreateResultCoordinateSystem, Filter::CreateResultFieldCell, Filter::CreateResultFieldPoint;
};

TEST(PortedFilter, ReadsItsActiveFieldOrTheCoordinates) {
  Total total;
  total.SetInvoker(cont::Invoker(cont::DeviceAdapterTagSerial{}));
  total.SetActiveField("v", Place::Points);
  total.SetOutputFieldName("sum");
  EXPECT_THAT(Numbers(total.Execute(MakeRod()), "sum"), ElementsAre(7, 2, 1));
  EXPECT_EQ(total.GetActiveFieldName(), "v");
  EXPECT_EQ(total.GetActiveFieldAssociation(), Place::Points);

  total.SetUseCoordinateSystemAsField(true);
  total.SetRunMultiThreadedFilter(total.CanThread());
  const cont::PartitionedDataSet results = total.Execute(cont::PartitionedDataSet({MakeRod(), MakeRod()}));
  EXPECT_THAT(Numbers(results.GetPartition(1), "sum"), ElementsAre(0, 1, 2));
  EXPECT_TRUE(total.GetUseCoordinateSystemAsField());

  total.SetActiveCoordinateSystem(1);
  EXPECT_EQ(total.GetActiveCoordinateSystemIndex(), 1);
  EXPECT_THAT([&] { total.Execute(MakeRod()); }, Refuses<cont::ErrorBadValue>("no coordinate system 1"));
  EXPECT_THAT([&] { total.GetActiveFieldName(1); },
              Refuses<cont::ErrorBadValue>("index 1", "SetActiveField"));
  total.SetActiveField(2, "c");
  EXPECT_EQ(total.GetNumberOfActiveFields(), 3);
}

TEST(PortedFilter, CastsToFloatsOfTheRightWidth) {
  const DataSet rod = MakeRod();
  const Open open;
  std::string type;
  const auto name = [&](const cont::UnknownArrayHandle& values) { type = values.GetValueTypeName(); };
  open.CastAndCallScalarField(rod.GetField("p"), name);
  EXPECT_EQ(type, "float32");
  open.CastAndCallScalarField(rod.GetField("c").GetData(), name);
  EXPECT_EQ(type, "float64");
  open.CastAndCallVecField<3>(rod.GetCoordinateSystem(), name);
  EXPECT_EQ(type, "3 x float32");
  EXPECT_THAT([&] { open.CastAndCallVecField<3>(rod.GetField("p"), name); },
              Refuses<cont::ErrorBadType>(R"(the field "p" holds int32)", "vectors of 3"));
}

TEST(PortedFilter, PassesTheSelectedFields) {
  Open open;
  const auto passed = [&] {
    const DataSet result = open.CreateResult(MakeRod());
    std::string names = result.GetNumberOfCoordinateSystems() > 0 ? "+" : "";
    for (const Field& field : result.GetFields()) names += field.GetName();
    return names;
  };
  EXPECT_EQ(passed(), "+pvc");
  open.SetFieldsToPass({"p", "c"});
  EXPECT_EQ(passed(), "+pc");
  open.SetFieldsToPass("v", Mode::Exclude);
  EXPECT_EQ(passed(), "+pc");
  open.SetFieldsToPass({{"p", Place::Cells}, {"c", Place::Cells}});
  EXPECT_EQ(passed(), "+c");
  open.GetFieldsToPass().AddField(MakeRod().GetField("v"));
  EXPECT_EQ(passed(), "+vc");
  open.SetPassCoordinateSystems(!open.GetPassCoordinateSystems());
  open.SetFieldsToPass(Mode::None);
  EXPECT_EQ(passed(), "");

  FieldSelection selection("p", Place::Points, Mode::Exclude);
  EXPECT_EQ(selection.GetFieldMode("p"), Mode::Exclude);
  EXPECT_FALSE(selection.HasField("p", Place::Cells));
  selection.SetMode(Mode::All);
  EXPECT_EQ(selection.GetMode(), Mode::Exclude);
  EXPECT_TRUE(selection.IsFieldSelected("p"));
  selection.AddField("p");
  selection.ClearFields();
  EXPECT_FALSE(selection.HasField("p"));

  EXPECT_TRUE(open.CreateResultFieldCell(MakeRod(), "n", make_ArrayHandle({1, 2})).HasCellField("n"));
  EXPECT_TRUE(open.CreateResultFieldPoint(MakeRod(), "n", make_ArrayHandle({1, 2, 3})).HasPointField("n"));
}

TEST(PortedFilter, MapsFieldsAndCoordinatesOntoNewCells) {
  const Open open;
  DataSet rod = MakeRod();
  rod.AddPointField("coords", make_ArrayHandle({7, 8, 9}));
  const auto pass = [](DataSet& output, const Field& field) { output.AddField(field); };
  EXPECT_EQ(open.CreateResult(rod, rod.GetCellSet(), pass).GetCoordinateSystem().GetKind(),
            cont::CoordinatesKind::Uniform);

  const auto lastTwo = [](DataSet& output, const Field& field) {
    filter::MapFieldPermutation(
        field, field.IsCellField() ? make_ArrayHandle<Id>({1}) : make_ArrayHandle<Id>({1, 2}), output);
  };
  const DataSet end = open.CreateResult(rod, cont::CellSetStructured<1>(2), lastTwo);
  EXPECT_EQ(end.GetCoordinateSystem().GetBounds().X, Range(1, 2));
  EXPECT_THAT(Numbers(end, "coords"), ElementsAre(8, 9));
  EXPECT_THAT(Numbers(end, "c"), ElementsAre(30));

  cont::CoordinateSystem first;
  filter::MapFieldPermutation(rod.GetCoordinateSystem(), make_ArrayHandle<Id>({0, 1}), first);
  const DataSet moved =
      open.CreateResultCoordinateSystem(rod, end.GetCellSet(), "own", first.GetData(), lastTwo);
  EXPECT_EQ(moved.GetCoordinateSystem("own").GetBounds().X, Range(0, 1));
  EXPECT_THAT(Numbers(moved, "p"), ElementsAre(2, 4));
}

TEST(MapField, PermutationMarksIndicesThatAreOutOfRange) {
  const DataSet rod = MakeRod();
  const auto indices = make_ArrayHandle<Id>({-1, 1, 3});
  DataSet mapped;
  filter::MapFieldPermutation(rod.GetField("v"), indices, mapped, -5);
  EXPECT_THAT(Numbers(mapped, "v"), ElementsAre(-5, -5, -5, 0, 0, 2, -5, -5, -5));
  filter::MapFieldPermutation(rod.GetField("p"), indices, mapped);
  EXPECT_THAT(Numbers(mapped, "p"), ElementsAre(INT32_MIN, 2, INT32_MIN));
  Field words = cont::make_FieldCell("words", cont::UnknownArrayHandle(std::vector<std::string>{"a", "b"}));
  filter::MapFieldPermutation(words, indices, words);
  EXPECT_THAT(words.GetData().GetStrings(), ElementsAre("", "b", ""));
  EXPECT_THAT(ValuesOf(indices), ElementsAre(-1, 1, 3));
}

TEST(MapField, MergingAveragesNumbersAndPicksLabels) {
  const worklet::Keys<Id> keys(make_ArrayHandle<Id>({9, 4, 9}));
  DataSet merged;
  filter::MapFieldMergeAverage(MakeRod().GetField("v"), keys, merged);
  EXPECT_THAT(Numbers(merged, "v"), ElementsAre(0, 0, 2, 2, 2, 0));
  Field labels = cont::make_Field("material", Place::Cells, {1, 2, 5});
  filter::MapFieldMergeAverage(labels, keys, labels);
  EXPECT_THAT(ValuesOf(labels.GetData().GetComponents<int>()), ElementsAre(2, 1));
  EXPECT_THAT([&] { filter::MapFieldMergeAverage(labels, keys, merged); },
              Refuses<cont::ErrorBadValue>("2 values", "3 keys"));
}

pipeline::StepResult RunPorted(const plugin::Filter& ported, const plugin::Settings& settings,
                               const cont::DataTree& input = MakeRod()) {
  plugin::Plugin plugin("ported", "1");
  plugin.AddFilter(ported);
  return pipeline::RunFilter(plugin::Registry(), plugin.GetFilters().front(), settings, input);
}

TEST(PluginFilter, HasItsFieldAndItsOutputsNameAsParameters) {
  const PluginFilter<Total> total("total", "Adds components.");
  const pipeline::StepResult plain = RunPorted(total, {});
  EXPECT_THAT(Numbers(*plain.Output.Leaf, "total"), ElementsAre(1, 2, 4));
  EXPECT_TRUE(plain.Output.Leaf->GetField("total").HasRole(cont::FieldRole::Scalars));
  EXPECT_THAT(plain.Report.Notes, ElementsAre(R"(the field "p" is used; name another with field=NAME)"));
  EXPECT_THAT(Numbers(*RunPorted(total, {{"field", "c"}, {"name", "s"}}).Output.Leaf, "s"),
              ElementsAre(10, 30));
  EXPECT_THAT(Numbers(*RunPorted(total, {{"coordinates", "true"}}).Output.Leaf, "total"),
              ElementsAre(0, 1, 2));
  EXPECT_THAT([&] { RunPorted(total, {}, cont::DataSetBuilderUniform::Create(3)); },
              Refuses<cont::ErrorFilterExecution>("total: ", "field=NAME"));
}

TEST(PluginFilter, BindsSettersAndAveragesOntoTheDeclaredPlace) {
  const plugin::Filter total =
      PluginFilter<Total>("total", "Adds components.")
          .Fields({FieldFit::CellScalar()})
          .Bind("factor", &Total::SetFactor, 0.1F, "Scales.")
          .Bind(plugin::ChoiceParameter("sign", {"plus", "minus"}, "Flips."), &Total::SetSign)
          .GhostLayers(1);
  EXPECT_EQ(total.GhostLayers, 1);
  EXPECT_EQ(RunPorted(total, {{"field", "p"}}).Report.Values.at("factor"), "0.1");
  EXPECT_THAT(
      Numbers(*RunPorted(total, {{"field", "p"}, {"factor", "2"}, {"sign", "minus"}}).Output.Leaf, "total"),
      ElementsAre(-3, -6));
}

/// Joins its partitions into a table of what it was given.
struct Report : filter::Filter {
  std::vector<Float64> Given;
  template <typename T>
  void Take(T number) {
    Given.push_back(number);
  }
  void TakeText(const std::string& text) { Take(static_cast<int>(text.size())); }
  void TakeVector(const Vec3f& vector) { Take(vector[2]); }
  void TakeList(const std::vector<Float32>& list) { Take(list.back()); }

  DataSet DoExecute(const DataSet& input) override { return input; }
  cont::PartitionedDataSet DoExecutePartitions(const cont::PartitionedDataSet& input) override {
    Take(static_cast<int>(input.GetNumberOfPartitions()));
    Take(GetFieldFromDataSet(1, input.GetPartition(0)).GetNumberOfComponents());
    DataSet table;
    table.AddField(cont::make_FieldMove("given", Place::WholeDataSet, std::move(Given)));
    return CreateResult(input, table);
  }
};

TEST(PluginFilter, GivesTheBlocksThatHaveItsFieldsAsPartitions) {
  cont::DataTree blocks;
  blocks.Blocks = {{MakeRod(), "a"}, {cont::DataSetBuilderUniform::Create(2), "bare"}, {MakeRod(), "b"}};
  const pipeline::StepResult each =
      RunPorted(PluginFilter<Total>("total", "Adds."), {{"field", "v"}}, blocks);
  EXPECT_EQ(each.Output.Blocks[2].Name, "b");
  EXPECT_THAT(Numbers(*each.Output.Blocks[2].Leaf, "total"), ElementsAre(7, 2, 1));
  EXPECT_THAT(each.Report.Notes, ElementsAre(R"(blocks that have no field "v" are left out)"));

  PluginFilter<Report> report("report", "Joins.");
  report.Bind("flag", &Report::Take<bool>, true, "A.").Bind("byte", &Report::Take<UInt8>, 5, "B.");
  report.Bind("text", &Report::TakeText, "four", "C.").Bind("vector", &Report::TakeVector, {0, 0, 6}, "D.");
  report.Bind("list", &Report::TakeList, {1, 7}, "E.");
  EXPECT_THAT([&] { RunPorted(report, {}); }, Refuses<cont::ErrorBadValue>("index 1", "Fields"));
  report.Fields({FieldFit::PointScalar(), FieldFit::PointVector()});
  EXPECT_THAT(Numbers(*RunPorted(report, {{"field", "p"}}, blocks).Output.Leaf, "given"),
              ElementsAre(1, 5, 4, 6, 7, 2, 3));
  EXPECT_THAT(
      [&] {
        RunPorted(report, {{"field", "p"}, {"byte", "256"}});
      },
      Refuses<cont::ErrorUsage>("byte", "255"));
}

}  // namespace vizlet::test::ported_filters
