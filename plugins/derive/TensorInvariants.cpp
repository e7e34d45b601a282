#include <array>

#include "Derive.h"

namespace vizlet::derive {
namespace {

using cont::Field;

const plugin::FieldFit TensorFit{.Components = {3, 4, 5, 6, 9}, .IsOptional = true};

struct Invariants : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn tensor, FieldOut vonMises, FieldOut greatest, FieldOut middle,
                                FieldOut least, FieldOut mean, FieldOut shear);

  VIZLET_EXEC void operator()(const Matrix3f_64& s, Float64& vonMises, Float64& greatest, Float64& middle,
                              Float64& least, Float64& mean, Float64& shear) const {
    for (int i = 0, j = 1; i < 3; ++i, j = (i + 1) % 3)
      vonMises += MagnitudeSquared(s(i, i) - s(j, j)) / 2 + 3 * MagnitudeSquared((s(i, j) + s(j, i)) / 2);
    vonMises = Sqrt(vonMises);
    const Vec3f_64 principal = SolveEigensystem(s).Values;
    greatest = principal[0];
    middle = principal[1];
    least = principal[2];
    mean = MatrixTrace(s) / 3;
    shear = (greatest - least) / 2;
  }
};

/// The only tensor, or else the active one. The number of components does not tell a plane tensor from a
/// vector.
std::string ChooseTensor(const cont::DataTree& input) {
  std::vector<Field> tensors = plugin::CollectFields(input);
  std::erase_if(tensors,
                [](const Field& field) { return !TensorFit.Accepts(field) || !cont::IsTensor(field); });
  const std::vector<std::string> names = plugin::ListFieldNames(tensors);
  if (names.size() == 1) return names[0];
  for (const auto place : {Field::Association::Points, Field::Association::Cells}) {
    for (const Field& field : tensors) {
      if (field.GetAssociation() == place && field.HasRole(cont::FieldRole::Tensors)) return field.GetName();
    }
  }
  if (!names.empty())
    throw cont::ErrorUsage("several fields fit, so name one with field=NAME; " +
                           SuggestNames("", names, "choices"));
  std::vector<std::string> unread = plugin::FindFittingFields({.Components = {6, 9}}, input);
  if (unread.size() == 1) return unread[0];
  throw cont::ErrorFilterExecution("a tensor is needed, but there is none");
}

/// The user's word is taken for a field that has a tensor's size, and names that say nothing else.
Field ReadTensor(Field field, const cont::DataSet& mesh, const plugin::Arguments& arguments) {
  const IdComponent size = field.GetNumberOfComponents();
  if (!cont::IsTensor(field) &&
      (size == 6 || size == 9 || (size == 4 && field.GetComponentNames().empty()))) {
    const std::string name = field.GetName();
    field = Field("stress", field.GetAssociation(), field.GetData());
    std::string order;
    for (const std::string& axes : cont::NameComponents(field, {})) order += " " + axes;
    arguments.Note("the components of \"" + name + "\" are not named after axes, so they are taken to be" +
                   order);
  }
  return cont::ToWorldTensor(field, mesh);
}

cont::DataSet AddInvariants(const cont::DataSet& input, const Field& field,
                            const plugin::Arguments& arguments) {
  const auto make = [&] { return cont::WriteAs<Float64>(field); };
  const std::array results{make(), make(), make(), make(), make(), make()};
  cont::Invoker{}(Invariants{}, cont::ReadAs<Matrix3f_64>(field), results[0], results[1], results[2],
                  results[3], results[4], results[5]);
  cont::DataSet output = input;
  for (std::size_t i = 0; const char* name : {"von-mises", "principal-1", "principal-2", "principal-3",
                                              "hydrostatic", "max-shear"})
    output.AddField(arguments.GetText("prefix") + name, field.GetAssociation(), results[i++]);
  return output;
}

cont::DataTree AddInvariantsToAll(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const std::string name =
      arguments.GetText("field").empty() ? ChooseTensor(input) : arguments.GetText("field");
  arguments.ReportField("field", name);
  return input.MapLeaves([&](const cont::DataSet& mesh) {
    if (const Field* field = plugin::FindFittingField(TensorFit, name, mesh))
      return AddInvariants(mesh, ReadTensor(*field, mesh, arguments), arguments);
    if (mesh.GetNumberOfPoints() > 0)
      arguments.Note("blocks that have no field \"" + name + "\" are left as they are");
    return mesh;
  });
}

}  // namespace

plugin::Filter TensorInvariantsFilter() {
  return {
      .Name = "tensor-invariants",
      .Summary =
          "Adds a stress tensor's \"von-mises\", \"principal-1\" (the greatest) to \"principal-3\", "
          "\"hydrostatic\" and \"max-shear\".",
      .Parameters = {plugin::FieldParameter(
                         "field", TensorFit,
                         "The tensor, whose symmetric part is used. Without it, the only or the active one."),
                     plugin::TextParameter("prefix", "", "Goes before each new field's name.")},
      .RunOnTree = AddInvariantsToAll,
      .GhostLayers = 0,
      .NeedsMesh = true,
      .Keywords = {"von Mises", "principal stress", "Tresca", "eigenvalues"}};
}

}  // namespace vizlet::derive
