#include <vizlet/pipeline/detail/Requests.h>

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include <vizlet/core/Text.h>
#include <vizlet/plugin/ErrorNoField.h>
#include <vizlet/plugin/Selection.h>
#include <vizlet/plugin/Settings.h>

namespace vizlet::pipeline::detail {
namespace {

void UniteNames(std::optional<std::vector<std::string>>& into,
                const std::optional<std::vector<std::string>>& more) {
  if (into && more) {
    into->insert(into->end(), more->begin(), more->end());
  } else {
    into.reset();
  }
}

void UniteRequests(plugin::DataRequest& into, const plugin::DataRequest& more) {
  UniteNames(into.Fields, more.Fields);
  UniteNames(into.Blocks, more.Blocks);
  into.Extent = into.Extent && more.Extent ? std::optional(into.Extent->Union(*more.Extent)) : std::nullopt;
}

/// The fields that a filter cannot do without.
std::vector<std::string> ListRequiredFields(const plugin::Filter& filter, const plugin::Settings& given) {
  std::vector<std::string> required;
  const plugin::Settings settings = plugin::SettleChoices(filter.Parameters, given);
  for (const plugin::Parameter& parameter : filter.Parameters) {
    const auto named = settings.find(parameter.Name);
    if (parameter.Kind == plugin::ParameterKind::Field && named != settings.end() && !named->second.empty() &&
        plugin::IsInUse(parameter, settings))
      required.push_back(named->second);
  }
  // A plugin's filter may ask for a field that it can do without.
  if (!filter.IsBuiltIn || !filter.Needs) return required;
  for (const std::string& name : filter.Needs({}, given).Fields.value_or(std::vector<std::string>())) {
    if (!name.empty() && name.find_first_of("*?\\") == std::string::npos) required.push_back(name);
  }
  return required;
}

/// Throws if the filter's main input is a file that lists its fields, and a required one is not among them.
void CheckFieldsAreListed(const NodeState& node) {
  const std::vector<std::string> required = ListRequiredFields(*node.Filter, node.Self.Values);
  if (required.empty()) return;
  const std::vector<std::string> listed = plugin::ListFieldNames(node.Main->File.List().Fields);
  const std::filesystem::path file = node.Main->Self.File;
  for (const std::string& name : required) {
    // A reader may make ghost flags that its file does not have under that name.
    if (listed.empty() || name == cont::GhostFieldName || std::ranges::count(listed, name) > 0) continue;
    throw plugin::ErrorNoField(
        fmt::format(R"({}: no field "{}" in {}; {})", node.Filter->Name, name,
                    (file.has_filename() ? file : file.parent_path()).filename().string(),
                    SuggestNames(name, listed, "fields")));
  }
}

}  // namespace

std::map<const NodeState*, plugin::DataRequest> SendRequestsUpstream(const NodeState& target) {
  std::map<const NodeState*, plugin::DataRequest> requests{{&target, {}}};
  // The highest version first, so that a node's request is complete before it is passed on.
  std::map<UInt64, const NodeState*, std::greater<>> open{{target.Version, &target}};
  const auto ask = [&](const NodeState* input, const plugin::DataRequest& request) {
    const auto [entry, isNew] = requests.emplace(input, request);
    if (!isNew) UniteRequests(entry->second, request);
    open.emplace(input->Version, input);
  };
  while (!open.empty()) {
    const NodeState& node = *open.extract(open.begin()).mapped();
    if (node.Main != nullptr && node.Main->File.List) CheckFieldsAreListed(node);
    if (node.Main != nullptr)
      ask(node.Main, node.Filter->Needs ? node.Filter->Needs(requests.at(&node), node.Self.Values)
                                        : plugin::DataRequest());
    for (const auto& other : node.Others) ask(other.second, {});
  }
  return requests;
}

}  // namespace vizlet::pipeline::detail
