#include "Derive.h"

#include <set>

namespace vizlet::derive {

using cont::Field;

plugin::Parameter NameParameter(std::string value) {
  return plugin::TextParameter("name", std::move(value), "The new field's name.");
}

std::string GetResultName(const plugin::Arguments& arguments) {
  const std::string& name = arguments.GetText("name");
  if (name.empty()) throw cont::ErrorUsage("the field needs a name; give one with name=NAME");
  if (name == cont::GhostFieldName)
    throw cont::ErrorUsage("name=" + name + ": that name is kept for ghost flags; choose another");
  return name;
}

plugin::Parameter VectorFieldParameter(std::string help) {
  return plugin::FieldParameter("field", {.Components = {2, 3, 4, 6, 9}}, std::move(help));
}

cont::DataSet WithResult(cont::DataSet data, const plugin::Arguments& arguments, Field::Association place,
                         const cont::UnknownArrayHandle& values) {
  data.AddField(GetResultName(arguments), place, values);
  return data;
}

Field MoveField(const Field& field, const cont::DataSet& mesh, const plugin::Arguments& arguments) {
  if (field.IsPointField()) return plugin::Arguments::MoveToCells(field, mesh);
  return cont::IsNumeric(field.GetComponentType()) ? arguments.MoveToPoints(field, mesh)
                                                   : cont::PickLabelsOntoPoints(field, mesh);
}

bool DescribesMesh(const Field& field) {
  return field.GetName() == cont::GhostFieldName || field.GetName() == "HigherOrderDegrees" ||
         field.HasRole(cont::FieldRole::HigherOrderDegrees) ||
         field.HasRole(cont::FieldRole::RationalWeights);
}

}  // namespace vizlet::derive
