#include "engine/Catalog.h"

#include <algorithm>
#include <set>

#include <vizlet/pipeline/Paths.h>

namespace vizlet::engine {

const FilterDescription* Catalog::FindFilter(const std::string& name) const {
  const auto found = std::ranges::find(Filters, name, &FilterDescription::Name);
  return found == Filters.end() ? nullptr : &*found;
}

std::vector<std::string> Catalog::ListFilesOf(const std::vector<pipeline::Node>& chain) const {
  std::vector<std::string> files;
  for (const pipeline::Node& node : chain) {
    if (!node.File.empty()) files.push_back(node.File);
    if (const FilterDescription* filter = FindFilter(node.Filter))
      std::ranges::copy(pipeline::detail::ListPaths(filter->Parameters, node.Values),
                        std::back_inserter(files));
  }
  return files;
}

std::vector<const PluginDescription*> Catalog::ListPluginsOf(const std::vector<pipeline::Node>& chain) const {
  std::set<std::string> names;
  for (const pipeline::Node& node : chain) {
    if (const FilterDescription* filter = FindFilter(node.Filter)) names.insert(filter->Plugin);
  }
  for (const std::string& file : ListFilesOf(chain)) {
    for (const FormatDescription& format : Formats) {
      if (format.CanRead && pipeline::detail::HasExtension(file, format.Extensions))
        names.insert(format.Plugin);
    }
  }
  std::vector<const PluginDescription*> used;
  for (const PluginDescription& plugin : Plugins) {
    if (!plugin.Version.empty() && (names.contains(plugin.Name) || !plugin.Tags.empty()))
      used.push_back(&plugin);
  }
  return used;
}

std::vector<std::string> ListFittingFields(const plugin::Parameter& parameter, const DataDescription& input) {
  std::vector<std::string> names;
  for (const auto* fields : {&input.Fields, &input.OtherFields}) {
    for (const FieldDescription& field : *fields) {
      if (parameter.Fits.Accepts(field.Header) && std::ranges::count(names, field.Header.GetName()) == 0)
        names.push_back(field.Header.GetName());
    }
  }
  return names;
}

std::string ExplainMisfit(const FilterDescription& filter, const DataDescription* input) {
  if (filter.IsSource) return {};
  if (input == nullptr) return "needs an input";
  if (filter.NeedsMesh && input->IsTable) return "needs a mesh, not a table";
  for (const plugin::Parameter& parameter : filter.Parameters) {
    // One that depends on a choice can be done without, by choosing otherwise.
    if (parameter.Kind == plugin::ParameterKind::Field && !parameter.Fits.IsOptional &&
        parameter.DependsOn.empty() && ListFittingFields(parameter, *input).empty()) {
      return "needs " + parameter.Fits.Describe();
    }
  }
  return {};
}

}  // namespace vizlet::engine
