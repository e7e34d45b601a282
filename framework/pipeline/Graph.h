#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <vizlet/pipeline/Pipeline.h>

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

/// A file, a source, or a filter of its parent's result.
struct Node {
  NodeId Id = 0;
  /// For people; it need not be unique.
  std::string Name = {};
  /// 0 for a file or a source.
  NodeId Parent = 0;
  /// Exactly one of these two is set.
  std::string File = {};
  std::string Filter = {};
  plugin::Settings Values = {};
  bool IsVisible = true;
  Properties Display = {};

  bool operator==(const Node&) const = default;
};

/// The description of a pipeline with branches. It holds no data and no code.
struct VIZLET_EXPORT Graph {
  /// A parent comes before its children.
  std::vector<Node> Nodes = {};
  /// The node that `vizlet run` writes; 0 for the last.
  NodeId Output = 0;
  /// Each file is read at its last step that is not later, or else at its first. Unset, at its first.
  std::optional<Float64> Time = {};
  Properties View = {};

  bool operator==(const Graph&) const = default;

  /// Null if there is none.
  const Node* Find(NodeId id) const;
  Node* Find(NodeId id);
  /// Appends `node` under an id above all others, which is returned. Without a name, it is named after its
  /// file or filter, with a number if that name is taken.
  NodeId Add(Node node);
  /// Removes a node. Its children take its parent; where it has none, all that lies downstream goes too.
  void Remove(NodeId id);
  /// The nodes from the root down to `id`. Throws `ErrorBadValue` if one is missing or they form a ring.
  std::vector<Node> GetChain(NodeId id) const;
};

/// The filters of a chain, which is all of it but a file at its root.
VIZLET_EXPORT std::vector<Step> ListSteps(const std::vector<Node>& chain);

/// The step of `times`, which rise, that `Graph::Time` picks.
VIZLET_EXPORT std::size_t FindTimeStep(const std::vector<Float64>& times, std::optional<Float64> time);

}  // namespace vizlet::pipeline
