#include <vizlet/pipeline/Graph.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <unordered_map>

#include <fmt/core.h>

namespace vizlet::pipeline {

const Node* Graph::Find(NodeId id) const {
  const auto found = std::ranges::find(Nodes, id, &Node::Id);
  return found == Nodes.end() ? nullptr : &*found;
}

Node* Graph::Find(NodeId id) { return const_cast<Node*>(std::as_const(*this).Find(id)); }

NodeId Graph::Add(Node node) {
  node.Id = Nodes.empty() ? 1 : std::ranges::max_element(Nodes, {}, &Node::Id)->Id + 1;
  if (node.Name.empty()) {
    const std::string name =
        node.File.empty() ? node.Filter : std::filesystem::path(node.File).filename().string();
    node.Name = name;
    std::set<std::string_view> taken;
    for (const Node& other : Nodes) taken.insert(other.Name);
    for (int number = 2; taken.contains(node.Name); ++number) node.Name = fmt::format("{} {}", name, number);
  }
  return Nodes.emplace_back(std::move(node)).Id;
}

void Graph::Remove(NodeId id) {
  const Node* removed = Find(id);
  if (removed == nullptr) return;
  const NodeId parent = removed->Parent;
  std::set<NodeId> gone{id};
  for (Node& node : Nodes) {
    if (parent != 0 && node.Parent == id) node.Parent = parent;
    if (gone.contains(node.Parent)) gone.insert(node.Id);
  }
  std::erase_if(Nodes, [&](const Node& node) { return gone.contains(node.Id); });
  if (gone.contains(Output)) Output = parent;
}

std::vector<Node> Graph::GetChain(NodeId id) const {
  std::vector<Node> chain;
  std::unordered_map<NodeId, const Node*> byId;
  for (const Node& node : Nodes) byId.emplace(node.Id, &node);
  do {
    const Node* node = byId[id];
    if (node == nullptr) throw cont::ErrorBadValue(fmt::format("the pipeline has no node {}", id));
    if (chain.size() == Nodes.size())
      throw cont::ErrorBadValue(fmt::format("node {} of the pipeline lies downstream of itself", id));
    id = chain.emplace_back(*node).Parent;
  } while (id != 0);
  std::ranges::reverse(chain);
  return chain;
}

std::vector<Step> ListSteps(const std::vector<Node>& chain) {
  std::vector<Step> steps;
  for (const Node& node : chain) {
    if (node.File.empty()) steps.push_back({node.Filter, node.Values});
  }
  return steps;
}

std::size_t FindTimeStep(const std::vector<Float64>& times, std::optional<Float64> time) {
  if (!time) return 0;
  const auto reached = static_cast<std::size_t>(std::ranges::upper_bound(times, *time) - times.begin());
  return reached == 0 ? 0 : reached - 1;
}

}  // namespace vizlet::pipeline
