#include <cmath>

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

#include <vizlet/core/Text.h>

#include "gui/look/Text.h"
#include "gui/panels/ChartParts.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {
namespace {

/// The title, a row of headings and the three axes come before the curves.
constexpr int FirstCurveRow = 5;

QString NameControl(const std::optional<std::size_t>& item, const std::string& property) {
  return (item ? "curve " + QString::number(*item + 1) + ' ' : "chart ") + ToQt(property);
}

}  // namespace

ChartFormat::ChartFormat(QWidget* parent, EditChart edit)
    : QFrame(parent, Qt::Popup), edit_(std::move(edit)), grid_(new QGridLayout(this)) {
  setObjectName("chart format");
  setFrameShape(StyledPanel);
  grid_->setSizeConstraint(QLayout::SetFixedSize);
  grid_->setColumnMinimumWidth(1, 13 * fontMetrics().height());
  grid_->addWidget(MakePlainLabel("chart"), 0, 0);
  QLineEdit* title = MakeBox({}, "title");
  title->setPlaceholderText("no title");
  grid_->addWidget(title, 0, 1, 1, 4);
  for (int column = 1; const char* heading : {"title", "from", "to"})
    grid_->addWidget(MakeHint(heading), 1, column++);
  for (int row = 2;
       const auto& [name, label] : {std::pair("x", "x axis"), {"y", "left axis"}, {"right", "right axis"}}) {
    const std::string axis = name;
    grid_->addWidget(MakePlainLabel(label), row, 0);
    grid_->addWidget(titles_.at(static_cast<std::size_t>(row - 2)) = MakeBox({}, axis + "-title"), row, 1);
    grid_->addWidget(MakeBox({}, axis + "-min", true), row, 2);
    grid_->addWidget(MakeBox({}, axis + "-max", true), row, 3);
    grid_->addWidget(MakeTick(axis + "-log"), row++, 4);
  }
}

void ChartFormat::Show(const Session& session, const pipeline::Figure& chart, const Plot& plot) {
  for (std::size_t item = labels_.size(); item < chart.Items.size(); ++item) {
    const int row = FirstCurveRow + static_cast<int>(item);
    QLabel* heading = MakePlainLabel("curve " + std::to_string(item + 1));
    controls_.push_back({heading, item, [](const pipeline::Properties&) {}});
    grid_->addWidget(heading, row, 0);
    grid_->addWidget(labels_.emplace_back(MakeBox(item, "label")), row, 1);
    grid_->addWidget(MakeList(item, "axis", {"left", "right"}), row, 2, 1, 2);
    grid_->addWidget(MakeList(item, "style", {"automatic", "line", "dashes", "dots", "bars"}), row, 4);
  }
  for (const Control& control : controls_) {
    const bool exists = !control.Of || *control.Of < chart.Items.size();
    control.Widget->setVisible(exists);
    if (exists) control.Show(control.Of ? chart.Items[*control.Of].Display : chart.Options);
  }
  for (std::size_t axis = 0; const Plot::Axis* shown : {&plot.X, &plot.Left, &plot.Right})
    titles_.at(axis++)->setPlaceholderText(shown->Title);
  for (std::size_t item = 0; const pipeline::Item& curve : chart.Items)
    labels_[item++]->setPlaceholderText(
        ToQt(session.GetGraph().Find(curve.Node)->Name + ": " + CurveChoice::Read(session, curve).Y));
}

QLineEdit* ChartFormat::MakeBox(const Owner& owner, const std::string& property, bool isNumber) {
  auto* line = new QLineEdit;
  line->setObjectName(NameControl(owner, property));
  if (isNumber) {
    line->setPlaceholderText("automatic");
    line->setFixedWidth(5 * fontMetrics().height());
  }
  const auto show = [line, property, isNumber](const pipeline::Properties& properties) {
    const Float64 number = pipeline::GetProperty(properties, property, Nan64());
    const std::string text = !isNumber ? pipeline::GetProperty<std::string>(properties, property, {})
                             : std::isnan(number) ? ""
                                                  : FormatNumber(number);
    if (!line->isModified() && line->text() != ToQt(text)) line->setText(ToQt(text));
    line->setProperty("saved", ToQt(text));
  };
  controls_.push_back({line, owner, show});
  connect(line, &QLineEdit::editingFinished, this, [this, line, owner, property, isNumber] {
    if (!line->isModified()) return;
    line->setModified(false);
    bool isRead = false;
    const Float64 number = line->text().toDouble(&isRead);
    if (line->text().trimmed().isEmpty()) {
      Set(owner, property, {});
    } else if (!isNumber) {
      Set(owner, property, line->text().toStdString());
    } else if (isRead && std::isfinite(number)) {
      Set(owner, property, number);
    } else {
      line->setText(line->property("saved").toString());
    }
  });
  return line;
}

QWidget* ChartFormat::MakeList(const Owner& owner, const std::string& property, const QStringList& choices) {
  QComboBox* box = MakeChooser(NameControl(owner, property), [this, owner, property, choices](int index) {
    Set(owner, property,
        index == 0 ? std::nullopt : std::optional<pipeline::Property>(choices[index].toStdString()));
  });
  const auto show = [box, property, choices](const pipeline::Properties& properties) {
    const QString chosen = ToQt(pipeline::GetProperty<std::string>(properties, property, {}));
    ShowChoices(*box, choices, std::max(0, static_cast<int>(choices.indexOf(chosen))));
  };
  controls_.push_back({box, owner, show});
  return box;
}

QWidget* ChartFormat::MakeTick(const std::string& property) {
  auto* box = new QCheckBox("logarithmic");
  box->setObjectName(NameControl({}, property));
  connect(box, &QCheckBox::clicked, this, [this, property](bool isOn) {
    Set({}, property, isOn ? std::optional<pipeline::Property>(true) : std::nullopt);
  });
  controls_.push_back({box, {}, [box, property](const pipeline::Properties& properties) {
                         box->setChecked(pipeline::GetProperty(properties, property, false));
                       }});
  return box;
}

void ChartFormat::Set(const Owner& owner, const std::string& property,
                      const std::optional<pipeline::Property>& value) {
  edit_("Format the chart", [&](pipeline::Figure& chart) {
    if (owner && *owner >= chart.Items.size()) return;
    pipeline::Properties& properties = owner ? chart.Items[*owner].Display : chart.Options;
    properties.erase(property);
    if (value) properties[property] = *value;
  });
}

}  // namespace vizlet::gui
