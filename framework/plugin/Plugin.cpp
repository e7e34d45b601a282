#include <vizlet/plugin/Plugin.h>

#include <algorithm>

#include <fmt/core.h>

#include <vizlet/plugin/Settings.h>

namespace vizlet::plugin {
namespace {

/// Names are typed on command lines and stored in pipelines, so they need no quoting.
void CheckName(const char* kind, const std::string& name) {
  if (name.empty() || name[0] == '-' ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") !=
          std::string::npos) {
    throw cont::ErrorPlugin(
        fmt::format(R"("{}" cannot name a {}; use letters, digits, - and _)", name, kind));
  }
}

template <typename Entry>
void CheckNewName(const char* kind, const std::string& name, const std::vector<Entry>& others) {
  CheckName(kind, name);
  if (std::ranges::count(others, name, &Entry::Name) > 0)
    throw cont::ErrorPlugin(fmt::format(R"(the {} "{}" is declared twice)", kind, name));
}

void CheckParameters(const std::vector<Parameter>& parameters) {
  std::vector<Parameter> seen;
  Settings defaults;
  for (const Parameter& parameter : Flatten(parameters)) {
    CheckNewName("parameter", parameter.Name, seen);
    seen.push_back(parameter);
    defaults[parameter.Name] = parameter.Default;
    const auto field = std::ranges::find(parameters, parameter.RangeOf, &Parameter::Name);
    if (!parameter.RangeOf.empty() && (field == parameters.end() || field->Kind != ParameterKind::Field)) {
      throw cont::ErrorPlugin(fmt::format(R"("{}" is a level of "{}", which is not a field parameter)",
                                          parameter.Name, parameter.RangeOf));
    }
  }
  CheckSettings(parameters, defaults);
}

}  // namespace

Plugin::Plugin(std::string name, std::string version, std::string path)
    : name_(std::move(name)), version_(std::move(version)), path_(std::move(path)) {}
Plugin::Plugin(const Plugin&) = default;
Plugin& Plugin::operator=(const Plugin&) = default;
Plugin::~Plugin() = default;

void Plugin::AddFilter(Filter filter) {
  CheckNewName("filter", filter.Name, filters_);
  try {
    if ((filter.Run ? 1 : 0) + (filter.RunOnTree ? 1 : 0) + (filter.Generate ? 1 : 0) != 1) {
      throw cont::ErrorPlugin("exactly one of Run, RunOnTree and Generate must be set");
    }
    CheckParameters(filter.Parameters);
  } catch (const cont::Error& error) {
    throw cont::ErrorPlugin(fmt::format(R"(the filter "{}": {})", filter.Name, error.GetMessage()));
  }
  filter.PluginName = name_;
  filters_.push_back(std::move(filter));
}

void Plugin::AddFormat(Format format) {
  CheckNewName("format", format.Name, formats_);
  formats_.push_back(std::move(format));
}

}  // namespace vizlet::plugin
