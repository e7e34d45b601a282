#include <vizlet/pipeline/SavedGraph.h>

#include <algorithm>
#include <locale>

#include <fmt/core.h>

namespace vizlet::pipeline {
namespace {

bool IsPlain(char letter) {
  return std::isalnum(letter, std::locale::classic()) ||
         std::string_view("+,-./:=@_").find(letter) != std::string_view::npos;
}

std::string Quote(const std::string& word) {
  if (!word.empty() && std::ranges::all_of(word, IsPlain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + "'";
}

/// A path must not pass for an option or a list.
std::string QuotePath(const std::string& path) {
  return Quote(path.find_first_of("-[=") == 0 ? "./" + path : path);
}

/// A node's own words.
std::string FormatNode(const Graph& graph, const Node& node) {
  plugin::Settings values = node.Values;
  for (const auto& [name, id] : node.Inputs) {
    const Node& input = *graph.Find(id);
    if (input.File.empty() || !input.Values.empty()) {
      throw cont::ErrorUsage(fmt::format(
          R"(a command holds one chain of filters, but "{}" takes its input {} from the node "{}"; )"
          "save the pipeline, and give that file to `vizlet run`",
          node.Name, name, input.Name));
    }
    values[name] = input.File;
  }
  std::string words = node.File.empty() ? " -f " + Quote(node.Filter) : ' ' + QuotePath(node.File);
  for (const auto& [name, value] : values)
    words += (node.File.empty() ? " " : " --read ") + Quote(name) + '=' + Quote(value);
  return words;
}

}  // namespace

std::string FormatCommand(const Graph& graph, NodeId node, const CommandOptions& options) {
  const std::vector<Node> upstream = graph.ListUpstream(node);
  std::string command;
  for (auto link = upstream.rbegin(); link != upstream.rend(); ++link) {
    if (link->Id != node) continue;
    command.insert(0, FormatNode(graph, *link));
    node = link->Parent;
  }
  command.insert(0, "vizlet run");
  for (const std::string& plugin : options.Plugins) command += " --plugin " + QuotePath(plugin);
  if (options.TimeStep) command += " --time-step " + std::to_string(*options.TimeStep);
  return command + " -o " + QuotePath(options.Output);
}

}  // namespace vizlet::pipeline
