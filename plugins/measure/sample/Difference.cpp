// Where the other input has the same blocks, points and cells, values are subtracted one by one, which is
// exact. Otherwise it is sampled: at the points for a point field, and at the cells' middles for a cell
// field. A patch is sampled on the other's patch of its name, since the cells beside a wall have other
// values.
#include "Measure.h"
#include "sample/Sampling.h"

namespace vizlet::measure {
namespace {

using cont::DataSet;
using cont::Field;

struct Subtract : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldIn, FieldOut);

  VIZLET_EXEC void operator()(const AnyVec& own, const AnyVec& other, AnyVecOut& difference) const {
    for (IdComponent i = 0; i < difference.GetNumberOfComponents(); ++i) difference[i] = own[i] - other[i];
  }
};

/// Whether a field measures something. Labels, and the fields that describe the mesh, stay as they are.
bool IsQuantity(const Field& field) {
  return plugin::FieldFit{}.Accepts(field) && !field.HoldsLabels() &&
         field.GetName() != "HigherOrderDegrees" && field.GetName() != "RationalWeights" &&
         !field.HasRole(cont::FieldRole::HigherOrderDegrees) &&
         !field.HasRole(cont::FieldRole::RationalWeights);
}

/// The field of `other` that stands for the same as `field`, in the same place if there are two.
const Field* FindCounterpart(const Field& field, const DataSet& other) {
  const Field* found = plugin::FindFittingField({field.GetAssociation(), {field.GetNumberOfComponents()}},
                                                field.GetName(), other);
  const bool hasOtherUnits = found != nullptr && !found->GetUnits().empty() && !field.GetUnits().empty() &&
                             found->GetUnits() != field.GetUnits();
  return hasOtherUnits ? nullptr : found;
}

/// Grids are compared by what describes them, which spares the memory for all their points and cells.
bool IsSameMesh(const DataSet& own, const DataSet& other) {
  if (own.GetNumberOfPoints() != other.GetNumberOfPoints() ||
      own.GetNumberOfCells() != other.GetNumberOfCells())
    return false;
  if (own.GetNumberOfPoints() == 0) return true;
  const auto same = [&](const auto& get) { return cont::HaveSameValues(get(own), get(other)); };
  const auto areBoth = [&](cont::CoordinatesKind kind) {
    return own.GetCoordinateSystem().GetKind() == kind && other.GetCoordinateSystem().GetKind() == kind;
  };
  const auto hasSameAxis = [&](IdComponent axis) {
    return same([axis](const DataSet& mesh) { return mesh.GetCoordinateSystem().GetAxis(axis); });
  };
  const bool hasSamePoints =
      areBoth(cont::CoordinatesKind::Uniform)
          ? own.GetCoordinateSystem().GetUniformGrid() == other.GetCoordinateSystem().GetUniformGrid()
      : areBoth(cont::CoordinatesKind::Rectilinear)
          ? std::ranges::all_of(std::array{0, 1, 2}, hasSameAxis)
          : same([](const DataSet& mesh) { return mesh.GetCoordinateSystem().GetData().Freeze(); });
  if (!hasSamePoints) return false;
  const bool hasSameCells =
      own.GetCellSet().GetKind() == cont::CellSetKind::Structured &&
              other.GetCellSet().GetKind() == cont::CellSetKind::Structured
          ? own.GetCellSet().GetExtent().PointDimensions == other.GetCellSet().GetExtent().PointDimensions
          : same([](const DataSet& mesh) { return mesh.GetCellSet().GetConnectivity().Widen(); });
  return hasSameCells &&
         same([](const DataSet& mesh) { return mesh.GetGhostFlags(Field::Association::Cells); }) &&
         same([](const DataSet& mesh) { return mesh.GetGhostFlags(Field::Association::Points); });
}

/// The other input's values for a field of one of the blocks; an array that is not valid if it has none.
using FindValues = std::function<cont::UnknownArrayHandle(std::size_t block, const Field& field)>;

/// What a field's counterparts are called while they are sampled.
std::string NameSample(const Field& field) {
  return field.GetName() + (field.IsPointField() ? " p" : " c") +
         std::to_string(field.GetNumberOfComponents());
}

/// `lift` is that of `SamplerOptions`.
FindValues Sample(const std::vector<DataSet>& blocks, std::vector<DataSet> others, Float64 lift,
                  const plugin::Arguments& arguments) {
  std::map<std::string, Field> wanted;
  for (const DataSet& block : blocks) {
    for (const Field& field : block.GetFields()) {
      if (IsQuantity(field)) wanted.try_emplace(NameSample(field), field);
    }
  }
  cont::DataTree sources;
  bool needsMiddles = false;
  for (DataSet& other : others) {
    const DataSet whole = other;
    other.RemoveFields(IsQuantity);
    for (const auto& [name, field] : wanted) {
      const Field* found = FindCounterpart(field, whole);
      if (found == nullptr) continue;
      other.AddField(name, found->GetAssociation(), found->GetData().ConvertTo(cont::ScalarType::Float64));
      needsMiddles = needsMiddles || field.IsCellField();
    }
    sources.Blocks.emplace_back(other);
  }

  // Each block has two lists of places: its points, and its cells' middles.
  std::vector<cont::CoordinateSystem> places;
  for (const DataSet& block : blocks) {
    const cont::CoordinateSystem none("points", cont::ArrayHandle<Vec3f_64>());
    places.push_back(block.GetNumberOfPoints() > 0 && !block.IsTable() ? block.GetCoordinateSystem() : none);
    const Field points = cont::make_FieldPoint("points", places.back().GetData());
    places.push_back(
        needsMiddles && block.GetNumberOfCells() > 0
            ? cont::CoordinateSystem("points", worklet::AverageOntoCells(points, block).GetData())
            : none);
  }
  const auto samples = Sampling(sources, arguments, FindRounding(places), lift).ReadEach(places);
  for (const std::vector<Field>& fields : samples) {
    if (cont::ComputeRanges(fields.front().GetData())[0].Min == 0)
      arguments.Note(
          "the difference is NaN where this mesh lies outside the other; a tolerance reaches further");
  }
  return [samples](std::size_t block, const Field& field) {
    const std::vector<Field>& fields = samples[2 * block + (field.IsCellField() ? 1 : 0)];
    const auto found = std::ranges::find(fields, NameSample(field), &Field::GetName);
    return found != fields.end() ? found->GetData() : cont::UnknownArrayHandle();
  };
}

/// Adds the name of each data set, in the order of `GetLeaves`.
void ListLeafNames(const cont::DataTree& tree, std::vector<std::string>& names) {
  if (tree.Leaf) names.push_back(tree.Name);
  for (const cont::DataTree& block : tree.Blocks) ListLeafNames(block, names);
}

/// Samples a block on the other input's patches of its name, or else on all of `others`, which are that
/// input's leaves. A patch is a block whose cells have a lower dimension than those of the whole.
FindValues SampleByPatch(const cont::DataTree& input, const std::vector<DataSet>& others,
                         const plugin::Arguments& arguments) {
  std::vector<std::string> names;
  ListLeafNames(arguments.GetInput("other"), names);
  const IdComponent highest = cont::GetHighestDimension(others);
  std::map<std::string, std::vector<DataSet>> patches;
  for (std::size_t index = 0; index < others.size(); ++index) {
    if (!names[index].empty() && others[index].GetNumberOfCells() > 0 &&
        cont::GetHighestDimension(others[index]) < highest)
      patches[names[index]].push_back(others[index]);
  }

  names.clear();
  ListLeafNames(input, names);
  const std::vector<DataSet> blocks = input.GetLeaves();
  const IdComponent ownHighest = cont::GetHighestDimension(blocks);
  // The blocks by their patch's name, which is empty for the rest, and each block's place among those.
  std::map<std::string, std::vector<DataSet>> groups;
  std::vector<std::size_t> places(blocks.size());
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const IdComponent dimension = cont::GetHighestDimension(blocks[index]);
    const auto patch = patches.find(names[index]);
    if (patch == patches.end() || dimension > cont::GetHighestDimension(patch->second)) {
      if (blocks[index].GetNumberOfCells() > 0 && dimension < ownHighest)
        arguments.Note("a patch whose name the other input lacks is compared with the cells beside it");
      names[index].clear();
    }
    places[index] = groups[names[index]].size();
    groups[names[index]].push_back(blocks[index]);
  }
  std::map<std::string, FindValues> finders;
  for (const auto& [name, group] : groups) {
    // Two meshes of a curved wall lie apart by a part of their faces' size.
    finders[name] =
        name.empty() ? Sample(group, others, 0, arguments) : Sample(group, patches[name], 0.25, arguments);
  }
  return [finders, names, places](std::size_t block, const Field& field) {
    return finders.at(names[block])(places[block], field);
  };
}

FindValues Match(std::vector<DataSet> others) {
  return [others = std::move(others)](std::size_t block, const Field& field) {
    const DataSet& other = others[block];
    const Field* found = FindCounterpart(field, other);
    if (found == nullptr) return cont::UnknownArrayHandle();
    if (found->GetAssociation() == field.GetAssociation()) return found->GetData();
    return (field.IsPointField() ? worklet::AverageOntoPoints : worklet::AverageOntoCells)(*found, other)
        .GetData();
  };
}

cont::DataTree Difference(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const std::vector<DataSet> blocks = input.GetLeaves();
  std::vector<DataSet> others = arguments.GetInput("other").GetLeaves();
  for (DataSet& other : others) other = cont::JoinedPieces(other).GetMesh();
  const FindValues findValues = std::ranges::equal(blocks, others, IsSameMesh)
                                    ? Match(others)
                                    : SampleByPatch(input, others, arguments);

  std::size_t next = 0;
  bool hasAny = false;
  cont::DataTree output = input.MapLeaves([&](const DataSet& block) {
    const std::size_t index = next++;
    DataSet result = block;
    for (const Field& field : block.GetFields()) {
      if (!IsQuantity(field) || field.GetNumberOfValues() == 0) continue;
      const cont::UnknownArrayHandle values = findValues(index, field);
      if (!values.IsValid()) {
        arguments.Note('"' + field.GetName() +
                       "\" is left out, since the other input lacks it or has other components or units");
        result.RemoveField(field.GetName(), field.GetAssociation());
        continue;
      }
      const auto differences = cont::WriteAs<AnyVec>(field);
      cont::Invoker{}(Subtract{}, cont::ReadAs<AnyVec>(field.GetData()), cont::ReadAs<AnyVec>(values),
                      differences);
      Field difference = field.WithData(differences);
      // A difference of unit normals must not light the mesh.
      difference.SetRole(cont::FieldRole::Normals, false);
      result.AddField(difference);
      hasAny = true;
    }
    return result;
  });
  if (!hasAny && input.GetNumberOfPoints() > 0) {
    throw cont::ErrorFilterExecution("other=" + arguments.GetText("other") +
                                     " has no field with the name, components and units of one of the "
                                     "input's; rename-field makes two names alike");
  }
  return output;
}

}  // namespace

plugin::Filter DifferenceFilter() {
  return {.Name = "difference",
          .Summary = "Takes another input's values off each field that both have. The meshes may differ.",
          .Parameters = {plugin::InputParameter("other", "The case to subtract."), ToleranceParameter()},
          .RunOnTree = Difference,
          .NeedsMesh = true,
          .Keywords = {"subtract", "compare", "minus", "error", "delta"}};
}

}  // namespace vizlet::measure
