#include <vizlet/pipeline/SavedGraph.h>

#include <algorithm>
#include <locale>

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

}  // namespace

std::string FormatCommand(const Graph& graph, NodeId node, const CommandOptions& options) {
  std::string command = "vizlet run";
  for (const Node& link : graph.ListUpstream(node)) {
    command += link.File.empty() ? " -f " + Quote(link.Filter) : ' ' + QuotePath(link.File);
    for (const auto& [name, value] : link.Values) command += ' ' + Quote(name) + '=' + Quote(value);
  }
  for (const std::string& plugin : options.Plugins) command += " --plugin " + QuotePath(plugin);
  if (options.TimeStep) command += " --time-step " + std::to_string(*options.TimeStep);
  return command + " -o " + QuotePath(options.Output);
}

}  // namespace vizlet::pipeline
