#pragma once

#include <functional>
#include <string>
#include <vector>

#include <vizlet/plugin/Arguments.h>
#include <vizlet/plugin/Parameter.h>

namespace vizlet::plugin {

/// A filter as a plugin declares it. Exactly one of the three functions is set.
struct Filter {
  /// Lower-case letters, digits, `-` and `_`.
  std::string Name;
  /// One sentence.
  std::string Summary;
  std::vector<Parameter> Parameters = {};
  /// Called for each block that has a mesh and the fields that the parameters name.
  std::function<cont::DataSet(const cont::DataSet& input, const Arguments& arguments)> Run = {};
  /// Called once with all the blocks and tables.
  std::function<cont::DataTree(const cont::DataTree& input, const Arguments& arguments)> RunOnTree = {};
  /// A source: it makes data, and takes no input.
  std::function<cont::DataTree(const Arguments& arguments)> Generate = {};
  /// Set when the filter is added to a plugin.
  std::string PluginName = {};

  bool IsSource() const { return static_cast<bool>(Generate); }
};

}  // namespace vizlet::plugin
