#include <vizlet/pipeline/Graph.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/core.h>

namespace vizlet::pipeline {
namespace {

NodeId FindFreeId(const std::vector<Node>& nodes) {
  return nodes.empty() ? 1 : std::ranges::max_element(nodes, {}, &Node::Id)->Id + 1;
}

std::string NameApart(const std::vector<Node>& nodes, const std::string& wanted) {
  std::set<std::string_view> taken;
  for (const Node& node : nodes) taken.insert(node.Name);
  std::string name = wanted;
  for (int number = 2; taken.contains(name); ++number) name = fmt::format("{} {}", wanted, number);
  return name;
}

}  // namespace

std::vector<NodeId> Node::ListInputs() const {
  std::vector<NodeId> ids;
  if (Parent != 0) ids.push_back(Parent);
  for (const auto& input : Inputs) ids.push_back(input.second);
  return ids;
}

Step Node::GetStep() const {
  Step step{Filter, Values};
  for (const auto& [name, id] : Inputs) step.Values[name] = fmt::format("node {}", id);
  return step;
}

Item Figure::Get(NodeId id) const {
  const auto found = std::ranges::find(Items, id, &Item::Node);
  return found == Items.end() ? Item{id, false} : *found;
}

Item& Figure::Edit(NodeId id) {
  const auto found = std::ranges::find(Items, id, &Item::Node);
  return found == Items.end() ? Items.emplace_back(Item{id, false}) : *found;
}

const Node* Graph::Find(NodeId id) const {
  const auto found = std::ranges::find(Nodes, id, &Node::Id);
  return found == Nodes.end() ? nullptr : &*found;
}

Node* Graph::Find(NodeId id) { return const_cast<Node*>(std::as_const(*this).Find(id)); }

NodeId Graph::Add(Node node) {
  if (node.Name.empty()) {
    node.Name = NameApart(
        Nodes, node.File.empty() ? node.Filter : std::filesystem::path(node.File).filename().string());
  }
  node.Id = FindFreeId(Nodes);
  Views.front().Items.push_back({node.Id});
  return Nodes.emplace_back(std::move(node)).Id;
}

NodeId Graph::Duplicate(NodeId id) {
  if (Find(id) == nullptr) throw cont::ErrorBadValue(fmt::format("the pipeline has no node {}", id));
  Node copy = *Find(id);
  copy.Id = FindFreeId(Nodes);
  copy.Name = NameApart(Nodes, copy.Name);
  for (Figure& view : Views) {
    Item item = view.Get(id);
    item.Node = copy.Id;
    view.Items.push_back(std::move(item));
  }
  return Nodes.emplace_back(std::move(copy)).Id;
}

NodeId Graph::AddChain(const std::string& file, const std::vector<Step>& steps, NodeId parent) {
  if (!file.empty()) parent = Add({.File = file});
  for (const Step& step : steps)
    parent = Add({.Parent = parent, .Filter = step.Filter, .Values = step.Values});
  return parent;
}

void Graph::Remove(NodeId id) {
  const Node* removed = Find(id);
  if (removed == nullptr) return;
  const NodeId parent = removed->Parent;
  std::set<NodeId> gone{id};
  for (Node& node : Nodes) {
    if (parent != 0 && node.Parent == id) node.Parent = parent;
    if (gone.contains(node.Parent)) gone.insert(node.Id);
    for (auto& input : node.Inputs) {
      if (parent != 0 && input.second == id) input.second = parent;
    }
    std::erase_if(node.Inputs, [&](const auto& input) { return gone.contains(input.second); });
  }
  std::erase_if(Nodes, [&](const Node& node) { return gone.contains(node.Id); });
  for (std::vector<Figure>* figures : {&Views, &Charts}) {
    for (Figure& figure : *figures)
      std::erase_if(figure.Items, [&](const Item& item) { return gone.contains(item.Node); });
  }
  if (gone.contains(Output)) Output = parent;
}

bool Graph::CanUse(NodeId id, NodeId input) const {
  return Find(input) != nullptr && std::ranges::count(ListUpstream(input), id, &Node::Id) == 0;
}

void Graph::SetInput(NodeId id, const std::string& parameter, NodeId input) {
  Node* const node = Find(id);
  if (node == nullptr || !CanUse(id, input))
    throw cont::ErrorBadValue(fmt::format("node {} cannot be an input of node {}", input, id));
  (parameter.empty() ? node->Parent : node->Inputs[parameter]) = input;
  node->Values.erase(parameter);
  // What the input is made from moves up, in its order, to just before the node.
  std::set<NodeId> needed;
  for (const Node& upstream : ListUpstream(input)) needed.insert(upstream.Id);
  std::stable_partition(std::ranges::find(Nodes, id, &Node::Id), Nodes.end(),
                        [&](const Node& later) { return needed.contains(later.Id); });
}

std::vector<Node> Graph::ListUpstream(NodeId id) const {
  std::vector<Node> upstream;
  std::set<NodeId> wanted{id};
  for (auto node = Nodes.rbegin(); node != Nodes.rend(); ++node) {
    if (wanted.erase(node->Id) == 0) continue;
    for (const NodeId input : upstream.emplace_back(*node).ListInputs()) wanted.insert(input);
  }
  if (!wanted.empty())
    throw cont::ErrorBadValue(
        fmt::format("the pipeline has no node {} before those that use it", *wanted.begin()));
  std::ranges::reverse(upstream);
  return upstream;
}

const Node& Graph::GetRoot(NodeId id) const {
  for (auto node = Nodes.rbegin(); node != Nodes.rend(); ++node) {
    if (node->Id != id) continue;
    if (node->Parent == 0) return *node;
    id = node->Parent;
  }
  throw cont::ErrorBadValue(fmt::format("the pipeline has no node {} before those that use it", id));
}

std::size_t FindTimeStep(const std::vector<Float64>& times, std::optional<Float64> time) {
  if (!time) return 0;
  const auto reached = static_cast<std::size_t>(std::ranges::upper_bound(times, *time) - times.begin());
  return reached == 0 ? 0 : reached - 1;
}

bool Node::operator==(const Node&) const = default;
bool Item::operator==(const Item&) const = default;
bool Figure::operator==(const Figure&) const = default;
bool Graph::operator==(const Graph&) const = default;

}  // namespace vizlet::pipeline
