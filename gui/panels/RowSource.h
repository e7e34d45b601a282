#pragma once

#include <QWidget>

#include "gui/document/Session.h"

class QComboBox;

namespace vizlet::gui {

/// Chooses which rows of the selected node a table or a chart shows: a block, and its points, cells or own
/// fields. A choice that the data does not offer is hidden.
class RowSource : public QWidget {
public:
  struct Choice {
    engine::BlockOf Of;
    cont::Field::Association Place = cont::Field::Association::Points;
    /// Null while the node has no result.
    std::shared_ptr<const engine::DataDescription> Data;
    Id Rows = 0;

    bool operator==(const Choice& other) const {
      return Of.Block == other.Of.Block && Place == other.Place && Data == other.Data;
    }
  };

  /// The lists' names start with `name`.
  RowSource(const Session& session, const QString& name, const std::function<void()>& changed);

  /// Follows the session, and gives the choice.
  Choice Show();
  void Choose(std::size_t block, cont::Field::Association place);

private:
  const Session& session_;
  std::size_t block_ = 0;
  cont::Field::Association place_ = cont::Field::Association::Points;
  std::vector<cont::Field::Association> places_;
  std::shared_ptr<const engine::DataDescription> listed_;
  QStringList blockNames_;
  QComboBox* blockBox_;
  QComboBox* placeBox_;
};

}  // namespace vizlet::gui
