// What is promised of each built-in filter, on every kind of mesh.
#include <random>

#include <vizlet/cont/Seams.h>
#include <vizlet/cont/data/Validate.h>

#include "support/BuiltInFilters.h"
#include "support/MeshKinds.h"
#include "support/NeededSettings.h"
#include "support/OnEachDevice.h"
#include "support/Pieces.h"

namespace vizlet::test::every {

using cont::DataSet;
using cont::DataTree;
using cont::Field;

/// No double holds these exactly.
constexpr Int64 FirstId = (Int64{1} << 60) + 1;

DataSet WithFields(DataSet mesh) {
  std::vector<Float64> scalars;
  std::vector<Vec3f_32> vectors;
  std::vector<Vec<Float64, 6>> tensors;
  std::vector<std::string> names;
  const auto points = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
  for (const Vec3f_64& at : points.ReadSpan()) {
    scalars.push_back(at[0] + 0.5 * at[1] + 0.3 * at[2] * at[2]);
    vectors.emplace_back(Vec3f_64(0.1 - at[1], at[0], 0.1));
    tensors.push_back({at[0], at[1], at[2], 1, 2, 3});
    names.emplace_back(at[0] < 0 ? "left" : "right");
  }
  mesh.AddPointField("scalar", scalars);
  // The second input has this one too.
  mesh.AddPointField("pressure", scalars);
  mesh.AddPointField("vector", vectors);
  mesh.AddPointField("tensor", tensors);
  mesh.AddPointField("side", cont::UnknownArrayHandle(names));
  mesh.AddPointField("NodeId", cont::ArrayHandleCounting<Int64>(FirstId, 2, mesh.GetNumberOfPoints()));
  mesh.AddCellField("CellId", cont::ArrayHandleCounting<Int64>(FirstId, 2, mesh.GetNumberOfCells()));
  mesh.AddCellField("weight", cont::ArrayHandleCounting<Float32>(1, 0.5F, mesh.GetNumberOfCells()));
  Field active = mesh.GetField("scalar");
  active.SetRole(cont::FieldRole::Scalars);
  mesh.AddField(active);
  return mesh;
}

const std::map<std::string, DataTree>& GetInputs() {
  static const auto inputs = [] {
    std::map<std::string, DataTree> all;
    for (const auto& [name, mesh] : MakeMeshKinds()) all[name] = WithFields(mesh);
    DataSet table;
    table.AddField("scalar", Field::Association::WholeDataSet, cont::make_ArrayHandle<Float64>({1, 2, 4}));
    all["table"] = table;
    all["blocks"].Blocks = {
        all["uniform"], {}, all["empty"], all["triangles"], all["lines"], table, MakeCube("wedges", Id3(2))};
    all["pieces"] = InPieces(*all["mixed"].Leaf, 3, true);
    return all;
  }();
  return inputs;
}

/// Some of the parameters at random values that their declarations allow.
plugin::Settings Vary(const plugin::Filter& filter, plugin::Settings settings, std::mt19937& random) {
  const auto pick = [&](const std::vector<std::string>& values) { return values[random() % values.size()]; };
  for (const plugin::Parameter& parameter : plugin::Flatten(filter.Parameters)) {
    using Kind = plugin::ParameterKind;
    if (random() % 2 == 0 || settings.contains(parameter.Name)) continue;
    if (!parameter.DependsOn.empty()) settings.try_emplace(parameter.DependsOn, parameter.UsedFor.front());
    if (!plugin::IsInUse(parameter, settings)) continue;
    const Range limits = parameter.Limits.IsNonEmpty() ? parameter.Limits : Range(-9, 9);
    const auto number = [&](const std::vector<Float64>& values) {
      return FormatNumber(std::clamp(values[random() % values.size()], limits.Min, limits.Max));
    };
    const std::vector<Float64> reals{-1, 0, 0.25, 0.5, 1, 3};
    std::string value;
    if (parameter.Kind == Kind::Flag) value = pick({"true", "false"});
    if (parameter.Kind == Kind::Choice) value = pick(parameter.Choices);
    if (parameter.Kind == Kind::Field) value = pick({"scalar", "vector", "tensor", "weight"});
    if (parameter.Kind == Kind::Integer) value = number({0, 1, 2, 3});
    if (parameter.Kind == Kind::Number) value = number(reals);
    if (parameter.Kind == Kind::Vector || parameter.Kind == Kind::List) {
      for (const char* after : {",", ",", ""}) value += number(reals) + after;
    }
    if (!value.empty()) settings[parameter.Name] = value;
  }
  return settings;
}

bool AreIdentical(const DataSet& a, const DataSet& b) {
  const auto same = [](const Field& x, const Field& y) {
    return cont::HaveSameValues(x.GetData(), y.GetData());
  };
  if (!std::ranges::equal(a.GetFields(), b.GetFields(), same) || a.IsTable() != b.IsTable()) return false;
  return a.IsTable() || (cont::HaveSameValues(a.GetCellSet().GetConnectivity().Widen(),
                                              b.GetCellSet().GetConnectivity().Widen()) &&
                         cont::HaveSameValues(a.GetCoordinateSystem().GetData().Freeze(),
                                              b.GetCoordinateSystem().GetData().Freeze()));
}

class EveryFilter : public testing::TestWithParam<std::string> {
protected:
  ~EveryFilter() override {
    cont::SetThreadCount(0);
    cont::SetInstructionSet(cont::GetBestInstructionSet());
  }

  /// The result, or nothing after a refusal that is clear.
  std::optional<DataTree> Try(const plugin::Settings& settings, const DataTree& input) {
    try {
      return RunBuiltIn(GetParam(), settings, input).Output;
    } catch (const cont::Error& error) {
      const bool isRefusal = dynamic_cast<const cont::ErrorUsage*>(&error) != nullptr ||
                             dynamic_cast<const cont::ErrorFilterExecution*>(&error) != nullptr;
      EXPECT_TRUE(isRefusal) << error.what();
      EXPECT_THAT(error.GetMessage(), testing::StartsWith(GetParam() + ": "));
      EXPECT_THAT(error.GetMessage(), testing::Not(testing::HasSubstr("::")));
      Refusal = error.what();
      return std::nullopt;
    }
  }

  /// `NodeId` and `CellId` hold only ids of the input, and no field has lost digits.
  static void ExpectCarried(const DataSet& output) {
    if (output.IsTable() || output.GetNumberOfPoints() == 0) return;
    EXPECT_EQ(output.GetCoordinateSystem().GetComponentType(), cont::ScalarType::Float64);
    for (const Field& field : output.GetFields()) {
      const DataSet& model = *GetInputs().at("uniform").Leaf;
      if (const Field* source = model.FindField(field.GetName()); source != nullptr) {
        EXPECT_EQ(field.GetData().GetValueTypeName(), source->GetData().GetValueTypeName())
            << field.GetName();
      }
      if (field.GetName() != "NodeId" && field.GetName() != "CellId") continue;
      // A sample outside the mesh has no id.
      const auto isId = [](Int64 id) { return id < FirstId / 2 || (id >= FirstId && id % 2 == 1); };
      EXPECT_THAT(ValuesOf(field.GetData().GetComponents<Int64>()), testing::Each(testing::Truly(isId)));
    }
  }

  const plugin::Filter& Filter = *GetBuiltIns().GetFilter(GetParam());
  const plugin::Settings Needed = GetNeededSettings(GetParam());
  std::string Refusal;
};

TEST_P(EveryFilter, GivesValidDataOrAClearRefusalAndTheSameBitsOnAnyThreads) {
  std::mt19937 random(6);
  for (const auto& [kind, input] : GetInputs()) {
    for (const plugin::Settings& settings :
         {Needed, Vary(Filter, Needed, random), Vary(Filter, Needed, random)}) {
      SCOPED_TRACE(kind + " with " + testing::PrintToString(settings));
      cont::SetThreadCount(1);
      const std::optional<DataTree> output = Try(settings, input);
      if (settings == Needed) {
        EXPECT_TRUE(output || MayRefuse(GetParam(), kind)) << Refusal;
      }
      if (!output) continue;
      ASSERT_NO_THROW(cont::Validate(*output));
      for (const DataSet& leaf : output->GetLeaves()) ExpectCarried(leaf);
      cont::SetThreadCount(3);
      EXPECT_TRUE(
          std::ranges::equal(output->GetLeaves(), Try(settings, input).value().GetLeaves(), AreIdentical));
    }
  }
}

TEST_P(EveryFilter, GivesTheSameBitsWithEachInstructionSetOnMeshesOfManyChunks) {
  const auto make = [](const std::string& kind) {
    if (kind == "uniform") return WithFields(MakeCube(kind, Id3(70, 9, 8)));
    const DataSet volume = WithFields(MakeCube("tetrahedra", Id3(14, 12, 11)));
    if (kind == "tetrahedra") return volume;
    const DataSet skin = Filtered("surface", {}, volume);
    return kind == "triangles" ? skin : Filtered("contour", {{"values", "-0.5,0,0.5"}}, skin);
  };
  int compared = 0;
  for (const std::string kind : {"uniform", "tetrahedra", "triangles", "lines"}) {
    if (MayRefuse(GetParam(), kind) || compared++ >= 2) continue;
    const DataSet mesh = make(kind);
    std::optional<DataTree> first;
    for (int set = 0; set <= static_cast<int>(cont::GetBestInstructionSet()); ++set) {
      cont::SetInstructionSet(static_cast<cont::InstructionSet>(set));
      cont::SetThreadCount(1 + set);
      const DataTree output = RunBuiltIn(GetParam(), Needed, mesh).Output;
      if (!first) first = output;
      EXPECT_TRUE(std::ranges::equal(output.GetLeaves(), first->GetLeaves(), AreIdentical)) << kind << set;
    }
  }
  EXPECT_GT(compared, 0);
}

TEST_P(EveryFilter, SeesNeitherSeamsNorGhosts) {
  for (const std::string kind : {"tetrahedra", "triangles", "lines"}) {
    SCOPED_TRACE(kind);
    const DataSet whole = CloseSeams(InPieces(*GetInputs().at(kind).Leaf, 2));
    const std::optional<DataTree> wanted = Try(Needed, whole);
    EXPECT_TRUE(wanted || MayRefuse(GetParam(), kind)) << Refusal;
    if (!wanted) continue;
    const DataTree found = Try(Needed, InPieces(whole, 2, true)).value().MapLeaves(CloseSeams);
    EXPECT_EQ(found.GetNumberOfPoints(), wanted->GetNumberOfPoints());
    EXPECT_EQ(found.GetNumberOfCells(), wanted->GetNumberOfCells());

    DataSet haunted = whole;
    std::vector<UInt8> flags(static_cast<std::size_t>(whole.GetNumberOfCells()));
    for (std::size_t cell = 0; cell < flags.size(); cell += 2) flags[cell] = 1;
    haunted.AddCellField(cont::GhostFieldName, flags);
    for (const DataSet& leaf : Try(Needed, haunted).value().GetLeaves()) {
      if (!leaf.HasCellField("CellId")) continue;
      const DataSet drawn = cont::KeepVisibleCells(leaf);
      for (const Int64 id : ValuesOf(drawn.GetCellField("CellId").GetData().GetComponents<Int64>()))
        ASSERT_EQ((id - FirstId) / 2 % 2, 1) << "a ghost cell is drawn";
    }
  }
}

TEST_P(EveryFilter, ReportsProgressAndCanBeCancelled) {
  // These only pass arrays on, so there is nothing to wait for. Lines get no normals, and a uniform grid is
  // transformed by its origin and axes.
  const auto isInstant = [&filter = GetParam()](const std::string& kind) {
    return filter == "extract-block" || filter == "keep-fields" || filter == "rename-field" ||
           (filter == "normals" && kind == "lines") || (filter == "transform" && kind == "uniform");
  };
  int tried = 0;
  for (const std::string kind : {"uniform", "tetrahedra", "triangles", "lines"}) {
    if (MayRefuse(GetParam(), kind)) continue;
    SCOPED_TRACE(kind);
    ++tried;
    const DataTree& input = GetInputs().at(kind);
    // A mesh counts its shapes once, for whichever filter comes first.
    input.Leaf->GetCellSet().GetShapeCounts();
    cont::Monitor monitor;
    const cont::ScopedMonitor watched(&monitor);
    RunBuiltIn(GetParam(), Needed, input);
    EXPECT_EQ(monitor.GetProgress().Pass == 0, isInstant(kind));
    if (isInstant(kind)) continue;
    monitor.Cancel();
    EXPECT_THROW(RunBuiltIn(GetParam(), Needed, input), cont::ErrorUserAbort);
  }
  EXPECT_GT(tried, 0);
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, EveryFilter, testing::ValuesIn(ListBuiltInFilters()), [](const auto& run) {
  std::string name = run.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace vizlet::test::every
