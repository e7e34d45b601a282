#include <vizlet/plugin/Needs.h>

#include <vizlet/plugin/Settings.h>

namespace vizlet::plugin {
namespace {

/// A request for `fields`, and for those that the settings name.
DataRequest AskForNamedFields(std::vector<std::string> fields, const std::vector<Parameter>& parameters,
                              const Settings& given) {
  Settings settings = SettleChoices(parameters, given);
  for (const Parameter& parameter : parameters) {
    if (parameter.Kind != ParameterKind::Field || !IsInUse(parameter, settings)) continue;
    const std::string& name = settings.try_emplace(parameter.Name, parameter.Default).first->second;
    if (name.empty()) return {};
    fields.push_back(name);
  }
  return {.Fields = std::move(fields)};
}

}  // namespace

Filter CarryingOtherFields(Filter filter) {
  filter.Needs = [parameters = filter.Parameters](const DataRequest& wanted, const Settings& given) {
    return wanted.Fields ? AskForNamedFields(*wanted.Fields, parameters, given) : DataRequest();
  };
  return filter;
}

Filter DroppingOtherFields(Filter filter) {
  filter.Needs = [parameters = filter.Parameters](const DataRequest&, const Settings& given) {
    return AskForNamedFields({}, parameters, given);
  };
  return filter;
}

bool DataRequest::operator==(const DataRequest&) const = default;

}  // namespace vizlet::plugin
