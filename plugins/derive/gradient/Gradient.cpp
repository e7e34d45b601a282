#include <vizlet/cont/Components.h>
#include <vizlet/plugin/Settings.h>
#include <vizlet/vizlet.h>

#include "Derive.h"
#include "gradient/Steps.h"

namespace vizlet::derive {
namespace {

enum class Quantity { Vorticity, Divergence, QCriterion };
constexpr std::pair<Quantity, const char*> Quantities[] = {{Quantity::Vorticity, "vorticity"},
                                                           {Quantity::Divergence, "divergence"},
                                                           {Quantity::QCriterion, "q-criterion"}};

struct OfVectorGradient : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, WholeArrayIn gradients, WholeArrayOut results);

  Quantity Wanted;
  IdComponent Components;
  /// The direction that each component stands for.
  Vec<Vec3f_64, 3> Ways;

  VIZLET_EXEC void operator()(Id point, const auto& gradients, const auto& results) const {
    Vec<Vec3f_64, 3> inWorld(Vec3f_64(0));
    for (IdComponent component = 0; component < Components; ++component) {
      const Id first = (point * Components + component) * 3;
      const Vec3f_64 gradient(gradients.Get(first), gradients.Get(first + 1), gradients.Get(first + 2));
      for (IdComponent i = 0; i < 3; ++i) {
        if (Ways[component][i] != 0) inWorld[i] += gradient * Ways[component][i];
      }
    }
    const auto slope = [&](Id component, Id axis) { return inWorld[component][axis]; };
    Float64 sum = 0;
    for (Id i = 0; i < 3; ++i) {
      const Id j = (i + 1) % 3;
      if (Wanted == Quantity::Vorticity) results.Set(3 * point + (i + 2) % 3, slope(j, i) - slope(i, j));
      if (Wanted == Quantity::Divergence) sum += slope(i, i);
      if (Wanted == Quantity::QCriterion) sum -= slope(i, i) * slope(i, i) / 2 + slope(i, j) * slope(j, i);
    }
    if (Wanted != Quantity::Vorticity) results.Set(point, sum);
  }
};

plugin::FieldFit GetGradientFit() {
  return {.Place = cont::Field::Association::Points, .VectorFor = {"vorticity", "divergence", "q-criterion"}};
}

void CheckQuantities(const cont::DataSet& mesh, const cont::Field& field,
                     const plugin::Arguments& arguments) {
  const IdComponent components = field.GetNumberOfComponents();
  for (const auto& [quantity, flag] : Quantities) {
    if (!arguments.GetFlag(flag)) continue;
    if (components != 2 && components != 3) {
      throw cont::ErrorUsage(std::string(flag) + " needs a vector of 2 or 3 components, but \"" +
                             field.GetName() + "\" has " + std::to_string(components) +
                             "; name one with field=NAME");
    }
    // This says why it is none.
    if (!cont::IsVector(field)) cont::ToWorldVector(field, mesh);
  }
}

/// Without names, six numbers would be taken for a symmetric tensor, and nine for rows in the order x, y, z.
std::vector<std::string> NameDerivatives(const cont::DataSet& mesh, const cont::Field& field) {
  if (field.GetNumberOfComponents() != 2 && field.GetNumberOfComponents() != 3) return {};
  const std::vector<IdComponent2> places = cont::ReadComponents(field).Places;
  if (field.GetNumberOfComponents() == 3 &&
      std::ranges::is_sorted(places, {}, [](const IdComponent2& place) { return place[0]; }))
    return {};
  std::vector<std::string> names;
  for (const std::string& component : cont::NameComponents(field, mesh)) {
    for (const char axis : {'x', 'y', 'z'}) names.push_back(component + axis);
  }
  return names;
}

cont::DataSet WithGradient(cont::DataSet mesh, const cont::Field& field,
                           const cont::UnknownArrayHandle& gradients, const plugin::Arguments& arguments) {
  const Id count = mesh.GetNumberOfPoints();
  if (count > 0 &&
      std::ranges::none_of(mesh.GetCellSet().GetShapeCounts(), [](const cont::ShapeCount& found) {
        return GetCellTypeInfo(found.Shape).Dimension > 0;
      }))
    arguments.Note("loose points have no gradient, and get 0; it takes lines, faces or solids");
  cont::Field result = cont::make_FieldPoint(GetResultName(arguments), gradients);
  result.SetComponentNames(NameDerivatives(mesh, field));
  mesh.AddField(result);
  for (const auto& [quantity, flag] : Quantities) {
    if (!arguments.GetFlag(flag)) continue;
    OfVectorGradient derive{{}, quantity, 0, Vec<Vec3f_64, 3>(Vec3f_64(0))};
    for (const Vec<Float64, 9>& way : cont::FindComponentBasis(cont::ReadComponents(field), mesh))
      derive.Ways[derive.Components++] = {way[0], way[1], way[2]};
    const cont::ArrayHandleAnyFloats results(field.GetComponentType(), count,
                                             quantity == Quantity::Vorticity ? 3 : 1);
    cont::Invoker{}(derive, cont::ArrayHandleIndex(count), cont::ArrayHandleAnyNumbers(gradients), results);
    mesh.AddPointField(flag, results.GetData());
  }
  return mesh;
}

cont::DataTree AddGradient(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const std::string& name = arguments.GetText("field");
  const auto find = [&, fit = GetGradientFit()](const cont::DataSet& leaf) {
    return leaf.IsTable() ? nullptr : plugin::FindFittingField(fit, name, leaf);
  };
  std::vector<cont::DataSet> blocks;
  std::vector<cont::Field> fields;
  input.MapLeaves([&](const cont::DataSet& leaf) {
    if (const cont::Field* field = find(leaf)) {
      CheckQuantities(blocks.emplace_back(leaf), fields.emplace_back(*field), arguments);
    } else if (leaf.GetNumberOfPoints() > 0) {
      arguments.Note("blocks that have no field \"" + name + "\" are left out");
    }
    return leaf;
  });
  const std::vector<cont::UnknownArrayHandle> gradients = DifferentiateBlocks(blocks, fields);
  std::size_t next = 0;
  return input.MapLeaves([&](const cont::DataSet& leaf) {
    if (find(leaf) == nullptr) return leaf.IsTable() ? leaf : cont::DataSet(cont::CellSetExplicit<>(), {});
    const std::size_t block = next++;
    return WithGradient(leaf, fields[block], gradients[block], arguments);
  });
}

}  // namespace

plugin::Filter GradientFilter() {
  return {.Name = "gradient",
          .Summary = "Adds a field's derivatives by x, y and z at the points, for each component in turn.",
          .Parameters = {plugin::FieldParameter(
                             "field", GetGradientFit(),
                             "The field, of any number of components; a vector for the quantities below."),
                         plugin::FlagParameter("vorticity", false, "Adds a vector's curl, \"vorticity\"."),
                         plugin::FlagParameter("divergence", false, "Adds a vector's \"divergence\"."),
                         plugin::FlagParameter(
                             "q-criterion", false,
                             "Adds \"q-criterion\", which is positive where rotation exceeds strain."),
                         NameParameter("gradient")},
          .RunOnTree = AddGradient,
          // One layer gives a point its gradient, and another those that it may borrow.
          .GhostLayers = 2,
          .NeedsMesh = true};
}

}  // namespace vizlet::derive
