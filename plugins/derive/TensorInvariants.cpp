#include <array>
#include <optional>

#include <vizlet/core/Eigensystem.h>
#include <vizlet/vizlet.h>

#include "Derive.h"

namespace vizlet::derive {
namespace {

/// Which component is in each row and column.
using Layout = Vec<IdComponent3, 3>;

/// Reads the two axes at the end of each name, as in `XY`, `sigma_xy` and `S12`. Nothing if that does not
/// give each component a place of its own, and each place a component.
std::optional<Layout> ReadLayout(const std::vector<std::string>& names) {
  const auto axis = [](char c) { return c >= 'x' ? c - 'x' : c - '1'; };
  Layout layout(IdComponent3(-1));
  for (IdComponent component = 0; const std::string& written : names) {
    const std::string name = Lowered(written);
    if (name.size() < 2 || name.find_first_not_of("xyz123", name.size() - 2) != std::string::npos) return {};
    const int row = axis(name[name.size() - 2]);
    const int column = axis(name.back());
    if (layout[row][column] >= 0) return {};
    layout[row][column] = component;
    if (names.size() == 6) layout[column][row] = component;
    ++component;
  }
  return layout;
}

struct Invariants : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn index, WholeArrayIn tensors, FieldOut vonMises, FieldOut greatest,
                                FieldOut middle, FieldOut least, FieldOut mean, FieldOut shear);
  static constexpr bool HasVectorVariants = false;

  Id Components;
  Layout Places;

  VIZLET_EXEC void operator()(Id index, const auto& tensors, Float64& vonMises, Float64& greatest,
                              Float64& middle, Float64& least, Float64& mean, Float64& shear) const {
    const auto at = [&](int row, int column) {
      return tensors.Get(index * Components + Places[row][column]);
    };
    Vec<Vec3f_64, 3> tensor;
    Float64 squares = 0;
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      tensor[i][i] = at(i, i);
      tensor[i][j] = tensor[j][i] = (at(i, j) + at(j, i)) / 2;
      squares += MagnitudeSquared(at(i, i) - at(j, j)) / 2 + 3 * MagnitudeSquared(tensor[i][j]);
    }
    vonMises = Sqrt(squares);
    const Vec3f_64 principal = IsFinite(squares) ? SolveEigensystem(tensor).Values : Vec3f_64(Nan64());
    greatest = principal[0];
    middle = principal[1];
    least = principal[2];
    mean = (tensor[0][0] + tensor[1][1] + tensor[2][2]) / 3;
    shear = (greatest - least) / 2;
  }
};

cont::DataSet AddInvariants(const cont::DataSet& input, const plugin::Arguments& arguments) {
  cont::Field field = arguments.GetField("field", input);
  std::optional<Layout> layout = ReadLayout(NameComponents(field));
  if (!layout) {
    arguments.Note("the components of \"" + field.GetName() +
                   "\" are not named after axes, so they are taken to be in VTK's order");
    field.SetComponentNames({});
  }
  const Id count = field.GetNumberOfValues();
  const auto make = [&] { return cont::ArrayHandleAnyFloats(field.GetComponentType(), count); };
  const std::array results{make(), make(), make(), make(), make(), make()};
  cont::Invoker{}(
      Invariants{
          {}, field.GetNumberOfComponents(), layout ? *layout : ReadLayout(NameComponents(field)).value()},
      cont::ArrayHandleIndex(count), cont::ArrayHandleAnyNumbers(field.GetData()), results[0], results[1],
      results[2], results[3], results[4], results[5]);
  cont::DataSet output = input;
  for (std::size_t i = 0; const char* name : {"von-mises", "principal-1", "principal-2", "principal-3",
                                              "hydrostatic", "max-shear"})
    output.AddField(arguments.GetText("prefix") + name, field.GetAssociation(), results[i++].GetData());
  return output;
}

}  // namespace

plugin::Filter TensorInvariantsFilter() {
  return {
      .Name = "tensor-invariants",
      .Summary =
          "Adds a stress tensor's \"von-mises\", \"principal-1\" (the greatest) to \"principal-3\", "
          "\"hydrostatic\" and \"max-shear\".",
      .Parameters = {plugin::FieldParameter("field", {.Components = {6, 9}},
                                            "The tensor. Of nine components, the symmetric part is used."),
                     plugin::TextParameter("prefix", "", "Goes before each new field's name.")},
      .Run = AddInvariants,
      .GhostLayers = 0};
}

}  // namespace vizlet::derive
