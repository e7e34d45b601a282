#include <vizlet/plugin/Plugin.h>

#include <algorithm>

#include <fmt/core.h>

#include <vizlet/plugin/Loader.h>
#include <vizlet/plugin/Selection.h>
#include <vizlet/plugin/Settings.h>
#include <vizlet/plugin/detail/ValidatedReader.h>
#include <vizlet/plugin/detail/WorkletCalls.h>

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
  for (const Parameter& parameter : Flatten(parameters)) {
    CheckNewName("parameter", parameter.Name, seen);
    seen.push_back(parameter);
    // One at a time, since the parameters of different choices cannot be set together.
    CheckSettings(parameters, {{parameter.Name, parameter.Default}});
    const auto field = std::ranges::find(parameters, parameter.RangeOf, &Parameter::Name);
    if (!parameter.RangeOf.empty() && (field == parameters.end() || field->Kind != ParameterKind::Field)) {
      throw cont::ErrorPlugin(fmt::format(R"("{}" is a level of "{}", which is not a field parameter)",
                                          parameter.Name, parameter.RangeOf));
    }
  }
}

/// Checks an entry that has parameters. `flaw` says what else is wrong with it, if anything.
template <typename Entry>
void CheckEntry(const char* kind, const Entry& entry, const std::vector<Entry>& others, const char* flaw,
                ParameterList Entry::*parameters = &Entry::Parameters) {
  CheckNewName(kind, entry.Name, others);
  try {
    if (flaw != nullptr) throw cont::ErrorPlugin(flaw);
    CheckParameters(entry.*parameters);
  } catch (const cont::Error& error) {
    throw cont::ErrorPlugin(fmt::format(R"(the {} "{}": {})", kind, entry.Name, error.GetMessage()));
  }
}

}  // namespace

Plugin::Plugin(std::string name, std::string version, std::string path)
    : name_(std::move(name)), version_(std::move(version)), path_(std::move(path)) {}
Plugin::Plugin(const Plugin&) = default;
Plugin& Plugin::operator=(const Plugin&) = default;
Plugin::~Plugin() = default;

void Plugin::AddFilter(Filter filter) {
  const int functions = (filter.Run ? 1 : 0) + (filter.RunOnTree ? 1 : 0) + (filter.RunOverTime ? 1 : 0) +
                        (filter.Generate ? 1 : 0);
  CheckEntry(
      "filter", filter, filters_,
      functions == 1 ? nullptr : "exactly one of Run, RunOnTree, RunOverTime and Generate must be set");
  filter.PluginName = name_;
  filter.IsBuiltIn = IsBuiltInPlugin(path_);
  filter.IsThreadSafe = filter.IsThreadSafe || filter.IsBuiltIn;
  filters_.push_back(std::move(filter));
}

void Plugin::AddFormat(Format format) {
  const bool isReserved = std::ranges::any_of(Flatten(format.Options), [](const Parameter& option) {
    return option.Name == FieldsOption || option.Name == BlocksOption;
  });
  CheckEntry("format", format, formats_,
             isReserved ? "every format has the options fields and blocks already" : nullptr,
             &Format::Options);
  if (format.CanRead()) format.OpenReader = detail::MakeValidatedReader(format, path_);
  formats_.push_back(std::move(format));
}

void Plugin::AddTag(Tag tag) {
  CheckEntry("tag", tag, tags_, tag.Build ? nullptr : "Build must be set");
  tags_.push_back(std::move(tag));
}

void Plugin::Add(const std::string& name, const std::string& summary,
                 const std::vector<std::string>& argumentNames, const ParameterList& parameters,
                 std::initializer_list<detail::ArgumentSlot> slots, bool keepsMesh, bool isLocal,
                 const decltype(Worklet::Run)& run) {
  Worklet worklet{name, summary, argumentNames, parameters, slots, keepsMesh, isLocal, run};
  const bool isNamed = worklet.ArgumentNames.empty() || worklet.ArgumentNames.size() == worklet.Slots.size();
  Worklet checked = worklet;
  // A level may be one of a field that the worklet's filter has a parameter for.
  std::optional<Filter> filter = isNamed ? detail::MakeFilter(worklet) : std::nullopt;
  if (filter) checked.Parameters = filter->Parameters;
  CheckEntry("worklet", checked, worklets_,
             isNamed ? nullptr : "ArgumentNames needs one name for each tag of the ControlSignature");
  if (filter) AddFilter(std::move(*filter));
  worklets_.push_back(std::move(worklet));
}

}  // namespace vizlet::plugin
