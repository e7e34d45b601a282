#include "Derive.h"
#include "gradient/Steps.h"

namespace vizlet::derive {
namespace {

enum class Quantity { Vorticity, Divergence, QCriterion };
constexpr std::pair<Quantity, const char*> Quantities[] = {{Quantity::Vorticity, "vorticity"},
                                                           {Quantity::Divergence, "divergence"},
                                                           {Quantity::QCriterion, "q-criterion"}};

struct OfVectorGradient : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn gradients, FieldOut result);

  Quantity Wanted;
  /// The direction that each component stands for.
  Matrix3f_64 Ways{0};

  VIZLET_EXEC void operator()(const AnyVec& gradients, AnyVecOut& result) const {
    Matrix3f_64 g{};
    for (IdComponent c = 0; 3 * c < gradients.GetNumberOfComponents(); ++c) {
      const Vec3f_64 gradient(gradients[3 * c], gradients[3 * c + 1], gradients[3 * c + 2]);
      for (IdComponent i = 0; i < 3; ++i) {
        if (Ways(c, i) != 0) g[i] += gradient * Ways(c, i);
      }
    }
    if (Wanted == Quantity::Vorticity)
      result = Vec3f_64(g(2, 1) - g(1, 2), g(0, 2) - g(2, 0), g(1, 0) - g(0, 1));
    if (Wanted == Quantity::Divergence) result[0] = MatrixTrace(g);
    if (Wanted == Quantity::QCriterion) result[0] -= MatrixTrace(g * g) / 2;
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
  if (mesh.GetNumberOfPoints() > 0 && cont::GetHighestDimension(mesh) == 0)
    arguments.Note("loose points have no gradient, and get 0; it takes lines, faces or solids");
  cont::Field result = cont::make_FieldPoint(GetResultName(arguments), gradients);
  result.SetComponentNames(NameDerivatives(mesh, field));
  mesh.AddField(result);
  for (const auto& [quantity, flag] : Quantities) {
    if (!arguments.GetFlag(flag)) continue;
    OfVectorGradient derive{{}, quantity};
    for (IdComponent c = 0; const auto& way : cont::FindComponentBasis(cont::ReadComponents(field), mesh))
      way.CopyInto(derive.Ways[c++]);
    const auto results = cont::WriteAs<AnyVec>(field, quantity == Quantity::Vorticity ? 3 : 1);
    cont::Invoker{}(derive, cont::ReadAs<AnyVec>(gradients), results);
    mesh.AddPointField(flag, results);
  }
  return mesh;
}

void AddGradients(std::vector<cont::DataSet>& blocks, const plugin::Arguments& arguments) {
  std::vector<cont::Field> fields;
  for (const cont::DataSet& block : blocks) {
    fields.push_back(*plugin::FindFittingField(GetGradientFit(), arguments.GetText("field"), block));
    CheckQuantities(block, fields.back(), arguments);
  }
  for (std::size_t i = 0; const cont::UnknownArrayHandle& gradients : DifferentiateBlocks(blocks, fields)) {
    blocks[i] = WithGradient(blocks[i], fields[i], gradients, arguments);
    ++i;
  }
}

}  // namespace

plugin::Filter GradientFilter() {
  const plugin::Filter filter{
      .Name = "gradient",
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
      // One layer gives a point its gradient, and another those that it may borrow.
      .GhostLayers = 2,
      .Keywords = {"vorticity", "curl", "Q-criterion", "divergence", "derivative", "compute derivatives",
                   "vortex"},
      .OnEachSlab = plugin::SlabResult::SameGrid};
  return plugin::TakingAllBlocks(filter, AddGradients);
}

}  // namespace vizlet::derive
