#include "gui/document/Faults.h"

#include <algorithm>

#include "gui/look/Text.h"

namespace vizlet::gui {
namespace {

QString TellFault(const Session& session, const Node& node) {
  const engine::Status status = session.GetNodeState(node.Id).Now;
  return ToQt(node.Name) + (status == engine::Status::Failed      ? " failed"
                            : status == engine::Status::Cancelled ? " was cancelled"
                                                                  : " did not get its input");
}

}  // namespace

QStringList ListStale(const Session& session, std::size_t view) {
  const Graph& graph = session.GetGraph();
  const std::vector<NodeId> drawn = session.ListDrawn(view);
  QStringList lines;
  for (const Node& node : graph.Nodes) {
    if (!session.IsStale(node.Id) || !graph.Views[view].Get(node.Id).IsVisible) continue;
    const Node* shown = &node;
    while (shown != nullptr && std::ranges::count(drawn, shown->Id) == 0) shown = graph.Find(shown->Parent);
    lines.push_back(TellFault(session, node) +
                    (shown == nullptr ? QString(", and is not shown.")
                     : shown == &node ? QString(", and its earlier result is shown.")
                                      : ", and " + ToQt(shown->Name) + " is shown in its place."));
  }
  return lines;
}

bool IsPending(const Session& session, std::size_t view) {
  return std::ranges::any_of(session.GetGraph().Views[view].Items, [&](const pipeline::Item& item) {
    return item.IsVisible && session.GetNodeState(item.Node).Now < engine::Status::Done;
  });
}

}  // namespace vizlet::gui
