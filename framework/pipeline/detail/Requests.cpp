#include <vizlet/pipeline/detail/Requests.h>

namespace vizlet::pipeline::detail {
namespace {

void UniteNames(std::optional<std::vector<std::string>>& into,
                const std::optional<std::vector<std::string>>& more) {
  if (into && more) {
    into->insert(into->end(), more->begin(), more->end());
  } else {
    into.reset();
  }
}

void UniteRequests(plugin::DataRequest& into, const plugin::DataRequest& more) {
  UniteNames(into.Fields, more.Fields);
  UniteNames(into.Blocks, more.Blocks);
  into.Extent = into.Extent && more.Extent ? std::optional(into.Extent->Union(*more.Extent)) : std::nullopt;
}

}  // namespace

std::map<const NodeState*, plugin::DataRequest> SendRequestsUpstream(const NodeState& target) {
  std::map<const NodeState*, plugin::DataRequest> requests{{&target, {}}};
  // The highest version first, so that a node's request is complete before it is passed on.
  std::map<UInt64, const NodeState*, std::greater<>> open{{target.Version, &target}};
  const auto ask = [&](const NodeState* input, const plugin::DataRequest& request) {
    const auto [entry, isNew] = requests.emplace(input, request);
    if (!isNew) UniteRequests(entry->second, request);
    open.emplace(input->Version, input);
  };
  while (!open.empty()) {
    const NodeState& node = *open.extract(open.begin()).mapped();
    if (node.Main != nullptr)
      ask(node.Main, node.Filter->Needs ? node.Filter->Needs(requests.at(&node), node.Self.Values)
                                        : plugin::DataRequest());
    for (const auto& other : node.Others) ask(other.second, {});
  }
  return requests;
}

}  // namespace vizlet::pipeline::detail
