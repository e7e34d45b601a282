// The controls of the Chart panel. Each shows a chart, and hands the user's changes to a function.
#pragma once

#include <array>
#include <functional>

#include <QFrame>
#include <QTreeWidget>

#include "gui/charts/Curves.h"
#include "gui/charts/Plot.h"

class QGridLayout;

namespace vizlet::gui {

/// Makes one step of undo, which is called `what`.
using EditChart =
    std::function<void(const QString& what, const std::function<void(pipeline::Figure&)>& change)>;

/// The columns of the nodes that can be charted, with a tick for each curve.
class CurveList : public QTreeWidget {
public:
  CurveList(const Session& session, EditChart edit);

  /// Lists the chart's nodes, then `selected`, and then all tables of several rows.
  void Show(const pipeline::Figure& chart, const CurveSource& selected);

private:
  struct Group {
    CurveSource From;
    QString Name;
    std::vector<std::string> Columns;

    bool operator==(const Group&) const = default;
  };

  std::vector<Group> ListGroups(const std::vector<CurveChoice>& curves, const CurveSource& selected) const;
  void Toggle(const CurveSource& source, const std::string& column, bool isOn);

  const Session& session_;
  EditChart edit_;
  std::vector<Group> groups_;
};

/// A popup with a chart's title, its axes, and each curve's name, side and style.
class ChartFormat : public QFrame {
public:
  ChartFormat(QWidget* parent, EditChart edit);

  /// `plot` gives the titles that empty boxes stand for.
  void Show(const Session& session, const pipeline::Figure& chart, const Plot& plot);

private:
  /// The chart's own properties, or those of one of its items.
  using Owner = std::optional<std::size_t>;
  /// A control, and how it shows its owner's properties.
  struct Control {
    QWidget* Widget;
    Owner Of;
    std::function<void(const pipeline::Properties&)> Show;
  };

  QLineEdit* MakeBox(const Owner& owner, const std::string& property, bool isNumber = false);
  QWidget* MakeList(const Owner& owner, const std::string& property, const QStringList& choices);
  QWidget* MakeTick(const std::string& property);
  /// Nothing takes the property away.
  void Set(const Owner& owner, const std::string& property, const std::optional<pipeline::Property>& value);

  EditChart edit_;
  QGridLayout* grid_;
  std::vector<Control> controls_;
  std::array<QLineEdit*, 3> titles_{};
  std::vector<QLineEdit*> labels_;
};

}  // namespace vizlet::gui
