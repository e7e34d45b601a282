#pragma once

#include <optional>

#include <QObject>
#include <QPoint>

#include "gui/document/Session.h"

class QPainter;

namespace vizlet::gui {

class View;

/// Turns a click in the view into the session's pick, and marks that. A drag still turns the view.
class Picker : public QObject {
public:
  Picker(Session& session, View& view);

  /// Points or cells; unset to stop picking.
  void SetPlace(std::optional<cont::Field::Association> place);

protected:
  bool eventFilter(QObject* target, QEvent* event) override;

private:
  void PickAt(const QPointF& pixel, cont::Field::Association place);
  void Paint(QPainter& painter) const;

  Session& session_;
  View& view_;
  std::optional<cont::Field::Association> place_;
  QPoint pressed_;
  std::shared_ptr<const Session::Pick> marked_;
};

}  // namespace vizlet::gui
