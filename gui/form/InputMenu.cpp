#include "gui/form/InputMenu.h"

#include <QMenu>

#include "gui/document/Edits.h"
#include "gui/look/Text.h"

namespace vizlet::gui {

void FillInputMenu(QMenu& menu, Session& session, NodeId node, const std::string& parameter) {
  menu.clear();
  const Graph& graph = session.GetGraph();
  const Node* user = graph.Find(node);
  if (user == nullptr) return;
  const NodeId present = parameter.empty()                  ? user->Parent
                         : user->Inputs.contains(parameter) ? user->Inputs.at(parameter)
                                                            : 0;
  for (const Node& input : graph.Nodes) {
    if (input.Id == node) continue;
    QAction* action = menu.addAction(PlainMenuText(ToQt(input.Name)));
    action->setCheckable(true);
    action->setChecked(input.Id == present);
    action->setEnabled(graph.CanUse(node, input.Id));
    QObject::connect(action, &QAction::triggered, &session,
                     [&session, node, parameter, id = input.Id] { SetInput(session, node, parameter, id); });
  }
}

}  // namespace vizlet::gui
