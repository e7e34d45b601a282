// A script has one assignment for each node upstream, in the pipeline's order. It calls a filter as a method
// of its main input, and gives the settings as keywords. Names and text are never written unquoted unless
// they are Python words.
#include "engine/client/Script.h"

#include <algorithm>
#include <filesystem>
#include <locale>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/locale/utf.hpp>

#include <vizlet/core/Text.h>
#include <vizlet/pipeline/Paths.h>

#include "engine/client/Documents.h"

namespace vizlet::engine {
namespace {

using plugin::ParameterKind;

/// A byte that is not UTF-8 becomes the surrogate which stands for it in Python's file names.
std::string QuoteForPython(const std::string& text) {
  namespace utf = boost::locale::utf;
  std::string quoted = "\"";
  for (auto at = text.begin(); at != text.end();) {
    const auto first = at;
    const utf::code_point letter = utf::utf_traits<char>::decode(at, text.end());
    if (letter == utf::illegal || letter == utf::incomplete) {
      quoted += fmt::format("\\udc{:02x}", static_cast<UInt8>(*first));
      at = first + 1;
    } else if (letter < ' ') {
      quoted += fmt::format("\\x{:02x}", letter);
    } else {
      quoted.append(letter == '"' || letter == '\\' ? "\\" : "").append(first, at);
    }
  }
  return quoted + '"';
}

bool IsPythonWord(const std::string& name) {
  const auto isPlain = [](char letter) {
    return letter == '_' || std::isalnum(letter, std::locale::classic());
  };
  return !name.empty() && std::isalpha(name[0], std::locale::classic()) && std::ranges::all_of(name, isPlain);
}

/// As the package spells a filter's or a parameter's name.
std::string SpellForPython(std::string name) {
  constexpr std::string_view keywords =
      " False None True and as assert async await break class continue def del elif else except finally for "
      "from global if import in is lambda nonlocal not or pass raise return try while with yield ";
  std::ranges::replace(name, '-', '_');
  return IsPythonWord(name) && keywords.find(' ' + name + ' ') != std::string_view::npos ? name + '_' : name;
}

std::string FormatKeyword(const std::string& name, const std::string& value) {
  const std::string word = SpellForPython(name);
  return IsPythonWord(word) ? word + '=' + value : fmt::format("**{{{}: {}}}", QuoteForPython(name), value);
}

/// The package takes any value as it would be typed, so one that does not parse stays text, and is refused
/// there.
std::string FormatValue(const std::vector<plugin::Parameter>& parameters, const std::string& name,
                        const std::string& text) {
  const auto parameter = std::ranges::find(parameters, name, &plugin::Parameter::Name);
  if (parameter == parameters.end()) return QuoteForPython(text);
  // No file has an empty name, so the package refuses one.
  if (text.empty()) return pipeline::detail::TakesPath(*parameter) ? "None" : QuoteForPython(text);
  try {
    switch (parameter->Kind) {
      case ParameterKind::Number:
        return FormatNumber(plugin::ParseNumbers(*parameter, text)[0]);
      case ParameterKind::Integer:
        return std::to_string(plugin::ParseInteger(*parameter, text));
      case ParameterKind::Flag:
        return plugin::ParseFlag(*parameter, text) ? "True" : "False";
      case ParameterKind::Vector:
        return fmt::format("({})", fmt::join(plugin::ParseNumbers(*parameter, text), ", "));
      case ParameterKind::List:
        return fmt::format("[{}]", fmt::join(plugin::ParseNumbers(*parameter, text), ", "));
      case ParameterKind::File:
      case ParameterKind::Input:
        return QuoteForPython(std::filesystem::absolute(text));
      default:
        return QuoteForPython(text);
    }
  } catch (const cont::ErrorUsage&) {
    return QuoteForPython(text);
  }
}

std::string NameVariable(const pipeline::Node& node, std::set<std::string>& taken) {
  std::string name =
      Lowered(node.File.empty() ? node.Name : std::filesystem::path(node.Name).stem().string());
  std::ranges::replace_if(
      name, [](char letter) { return !std::isalnum(letter, std::locale::classic()); }, '_');
  name.erase(0, name.find_first_not_of('_'));
  name.erase(name.find_last_not_of('_') + 1);
  name = SpellForPython(IsPythonWord(name) ? name : "data" + name);
  return *taken.insert(FindFreeName(name, [&](const std::string& other) { return taken.contains(other); }))
              .first;
}

/// The call that makes a node's result from the variables of its inputs.
std::string FormatCall(const pipeline::Node& node, const std::map<NodeId, std::string>& variables,
                       const Catalog& catalog) {
  const FilterDescription* const filter = catalog.FindFilter(node.Filter);
  const auto parameters =
      filter != nullptr ? plugin::Flatten(filter->Parameters) : std::vector<plugin::Parameter>();
  const std::string receiver = node.Parent != 0 ? variables.at(node.Parent) : "vz";
  std::string function = node.File.empty() ? SpellForPython(node.Filter) : "read";
  std::vector<std::string> arguments;
  if (!node.File.empty()) {
    arguments.push_back(QuoteForPython(std::filesystem::absolute(node.File)));
  } else if (filter == nullptr || !IsPythonWord(function) ||
             !std::ranges::all_of(catalog.ListPluginsOf({node}), &PluginDescription::IsBuiltIn)) {
    // A plugin's filter may have the name of one of the package's own methods.
    function = "apply";
    arguments.push_back(QuoteForPython(node.Filter));
  }
  for (const auto& [name, text] : node.Values) {
    if (!node.Inputs.contains(name))
      arguments.push_back(FormatKeyword(name, FormatValue(parameters, name, text)));
  }
  for (const auto& [name, input] : node.Inputs) arguments.push_back(FormatKeyword(name, variables.at(input)));
  return fmt::format("{}.{}({})", receiver, function, fmt::join(arguments, ", "));
}

/// Whether a node holds numbers through time that are no setting's, so that a script cannot give them.
bool HoldsNumbers(const State& state, NodeId node) {
  const auto known = state.Nodes.find(node);
  return known != state.Nodes.end() && known->second.Times.size() > 1 &&
         !known->second.Report.Held.Numbers.empty();
}

}  // namespace

pipeline::Graph WithHeldDefaults(pipeline::Graph graph, const State& state) {
  for (pipeline::Node& node : graph.Nodes) {
    const auto known = state.Nodes.find(node.Id);
    const FilterDescription* const filter = state.Offers ? state.Offers->FindFilter(node.Filter) : nullptr;
    if (filter == nullptr || known == state.Nodes.end() || known->second.Now != Status::Done ||
        known->second.Times.size() < 2)
      continue;
    const plugin::Settings& held = known->second.Report.Held.Values;
    for (const plugin::Parameter& parameter : plugin::Flatten(filter->Parameters)) {
      const auto value = held.find(parameter.Name);
      if (value == held.end() || node.Inputs.contains(parameter.Name)) continue;
      node.Values[parameter.Name] = value->second;
      node.Values.erase(parameter.CountedBy);
    }
  }
  return graph;
}

std::string FormatScript(const pipeline::Graph& graph, NodeId node, const State& state) {
  const std::vector<pipeline::Node> upstream = WithHeldDefaults(graph, state).ListUpstream(node);
  const Catalog catalog = state.Offers ? *state.Offers : Catalog();
  std::string script = "import vizlet as vz\n\n";
  for (const PluginDescription* plugin : catalog.ListPluginsOf(upstream)) {
    if (!plugin->IsOnSearchPath) script += fmt::format("vz.load_plugin({})\n", QuoteForPython(plugin->Path));
  }
  std::set<std::string> taken{"vz", "result"};
  std::map<NodeId, std::string> variables;
  for (const pipeline::Node& one : upstream) {
    variables[one.Id] = NameVariable(one, taken);
    if (HoldsNumbers(state, one.Id))
      script +=
          "# The window keeps the automatic sizes of the first step that it showed. Here they are found "
          "anew.\n";
    script += fmt::format("{} = {}\n", variables[one.Id], FormatCall(one, variables, catalog));
  }
  const NodeState known = state.Nodes.contains(node) ? state.Nodes.at(node) : NodeState();
  const std::string step =
      known.Times.size() > 1 ? fmt::format("[{}]", pipeline::FindTimeStep(known.Times, graph.Time)) : "";
  return script + fmt::format("result = {}{}\nresult.write({})\n", variables[node], step,
                              QuoteForPython(NameOutput(upstream.back().Name, known.Data.get())));
}

}  // namespace vizlet::engine
