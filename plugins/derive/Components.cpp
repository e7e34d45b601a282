#include "Derive.h"

namespace vizlet::derive {
namespace {

cont::DataSet AddComponents(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const cont::Field field = arguments.GetField("field", input);
  const cont::UnknownArrayHandle numbers(field.GetComponentType(), 1, field.GetData().GetBuffer());
  cont::DataSet output = input;
  for (Id component = 0; const std::string& name : cont::NameComponents(field, input)) {
    const cont::ArrayHandleCounting<Id> places(component++, field.GetNumberOfComponents(),
                                               field.GetNumberOfValues());
    output.AddField(field.GetName() + "_" + name, field.GetAssociation(),
                    cont::Gather(numbers, cont::Snapshot(places)));
  }
  return output;
}

}  // namespace

plugin::Filter ComponentsFilter() {
  return {
      .Name = "components",
      .Summary = "Adds each component of a field as a field of its own, such as \"U_x\", in the same type.",
      .Parameters = {VectorFieldParameter("The vector or tensor.")},
      .Run = AddComponents,
      .GhostLayers = 0,
      .Keywords = {"extract component", "split vector"},
      .OnEachSlab = plugin::SlabResult::SameGrid};
}

}  // namespace vizlet::derive
