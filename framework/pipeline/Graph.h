#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <vizlet/pipeline/Step.h>

namespace vizlet::pipeline {

/// Names a node within its graph. 0 is no node.
using NodeId = UInt32;

/// How something is shown, under names that the program which shows it chooses. The framework only saves and
/// restores them. Numbers are finite.
using Property = std::variant<bool, Float64, std::string, std::vector<Float64>>;
using Properties = std::map<std::string, Property>;

/// The property of this name if it has this type, which a file edited by hand need not give it.
template <typename T>
T GetProperty(const Properties& properties, const std::string& name, T fallback) {
  const auto found = properties.find(name);
  const T* value = found == properties.end() ? nullptr : std::get_if<T>(&found->second);
  return value != nullptr ? *value : fallback;
}

/// A file, a source, or a filter of other nodes' results.
struct VIZLET_EXPORT Node {
  NodeId Id = 0;
  /// For people; it need not be unique.
  std::string Name = {};
  /// The main input; 0 for a file or a source.
  NodeId Parent = 0;
  /// Exactly one of these two is set.
  std::string File = {};
  std::string Filter = {};
  /// The filter's settings, or the options of the file's format.
  plugin::Settings Values = {};
  /// The input parameters that are nodes. Those that are files are among the `Values`.
  std::map<std::string, NodeId> Inputs = {};

  bool operator==(const Node&) const;

  /// The parent, if there is one, and then the other inputs.
  std::vector<NodeId> ListInputs() const;
  /// The filter with its settings, among which an input that is a node reads like "node 3".
  Step GetStep() const;
};

/// A node as one view or chart shows it.
struct VIZLET_EXPORT Item {
  NodeId Node = 0;
  bool IsVisible = true;
  Properties Display = {};

  bool operator==(const Item&) const;
};

/// A view or a chart.
struct VIZLET_EXPORT Figure {
  /// A view has a node at most once. A chart may have it once for each curve.
  std::vector<Item> Items = {};
  /// Those of the whole, such as a camera or a title.
  Properties Options = {};

  bool operator==(const Figure&) const;

  /// A node's first item. One that has none is hidden, with the default display.
  Item Get(NodeId id) const;
  /// A node's first item, to be changed. One that has none is given a hidden one.
  Item& Edit(NodeId id);
};

/// The description of a pipeline with branches. It holds no data and no code.
struct VIZLET_EXPORT Graph {
  /// Each comes after all its inputs.
  std::vector<Node> Nodes = {};
  /// The node that `vizlet run` writes; 0 for the last.
  NodeId Output = 0;
  /// Each file is read at its last step that is not later, or else at its first. Unset, at its first.
  std::optional<Float64> Time = {};
  /// There is always a first.
  std::vector<Figure> Views = std::vector<Figure>(1);
  std::vector<Figure> Charts = {};
  /// The colouring of each field that has one, by the field's name.
  std::map<std::string, Properties> Colors = {};

  bool operator==(const Graph&) const;

  /// Null if there is none.
  const Node* Find(NodeId id) const;
  Node* Find(NodeId id);
  /// Appends `node` under an id above all others, which is returned, and shows it in the first view. Without
  /// a name, it is named after its file or filter, with a number if that name is taken.
  NodeId Add(Node node);
  /// Appends a copy of a node, with the same inputs and a numbered name, which each view shows as it does the
  /// original. Throws `ErrorBadValue` if there is no such node.
  NodeId Duplicate(NodeId id);
  /// Appends a file, unless it is empty, and then the steps, each a filter of the one before. The first step
  /// follows `parent` if there is no file. Returns the last node.
  NodeId AddChain(const std::string& file, const std::vector<Step>& steps, NodeId parent = 0);
  /// Removes a node. Those that use it take its parent. Where it has none, all that it is the main input of
  /// goes too, and other inputs are unset. Views and charts lose what goes.
  void Remove(NodeId id);
  /// Whether `input` can be an input of `id` without making a circle.
  bool CanUse(NodeId id, NodeId input) const;
  /// Makes `input` the input `parameter` of a node, or with an empty name its parent, and puts the nodes in
  /// order again. Throws `ErrorBadValue` unless `CanUse`.
  void SetInput(NodeId id, const std::string& parameter, NodeId input);
  /// A node and all that it is made from, in the graph's order. Throws `ErrorBadValue` if one is missing.
  std::vector<Node> ListUpstream(NodeId id) const;
  /// The file or source that a node's main inputs lead up to.
  const Node& GetRoot(NodeId id) const;
};

/// The step of `times`, which rise, that `Graph::Time` picks.
VIZLET_EXPORT std::size_t FindTimeStep(const std::vector<Float64>& times, std::optional<Float64> time);

}  // namespace vizlet::pipeline
