#include "Derive.h"

#include <algorithm>
#include <set>

#include <vizlet/cont/Labels.h>
#include <vizlet/plugin/ErrorNoField.h>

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

std::vector<Field> CollectFields(const cont::DataTree& tree) {
  std::vector<Field> fields = tree.Leaf ? tree.Leaf->GetFields() : tree.Fields;
  for (const cont::DataTree& block : tree.Blocks)
    std::ranges::move(CollectFields(block), std::back_inserter(fields));
  return fields;
}

std::vector<std::string> ListNames(std::span<const Field> fields) {
  std::vector<std::string> names;
  for (std::set<std::string_view> seen; const Field& field : fields) {
    if (seen.insert(field.GetName()).second) names.push_back(field.GetName());
  }
  return names;
}

void ThrowNoField(const std::string& name, std::span<const Field> fields) {
  throw plugin::ErrorNoField("no field \"" + name + "\"; " + SuggestNames(name, ListNames(fields), "fields"));
}

}  // namespace vizlet::derive
