#include "gui/panels/ColorControls.h"

#include <algorithm>

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "gui/document/Coloring.h"
#include "gui/document/Edits.h"
#include "gui/look/Text.h"
#include "gui/panels/Parts.h"
#include "gui/view/Layer.h"

namespace vizlet::gui {
namespace {

QIcon MakeSwatch(const std::function<QColor(Float64 position)>& colorAt) {
  QImage swatch(80, 28, QImage::Format_RGB32);
  for (int x = 0; x < swatch.width(); ++x) {
    const QColor color = colorAt(x / (swatch.width() - 1.0));
    for (int y = 0; y < swatch.height(); ++y) swatch.setPixelColor(x, y, color);
  }
  return QPixmap::fromImage(swatch);
}

template <typename T>
int IndexOf(const std::vector<T>& items, const std::function<bool(const T&)>& matches) {
  const auto found = std::ranges::find_if(items, matches);
  return found == items.end() ? -1 : static_cast<int>(found - items.begin());
}

}  // namespace

ColorControls::ColorControls(Session& session, QFormLayout& rows)
    : session_(session),
      field_(MakeChooser("color field",
                         [this](int index) { ChooseColoring(fields_.at(static_cast<std::size_t>(index))); })),
      component_(MakeChooser(
          "color component",
          [this](int index) { ChooseColoring(components_.at(static_cast<std::size_t>(index))); })),
      plain_(new QPushButton("Choose…")),
      map_(MakeChooser(
          "color map",
          [this](int) { Edit([&](Display& shown) { shown.Map = map_->currentText().toStdString(); }); })),
      rangeKind_(MakeChooser("color range",
                             [this](int index) {
                               const Range range = FindShownRange();
                               Edit([&](Display& shown) {
                                 shown.FixedRange =
                                     index == 1 && range.IsNonEmpty() ? std::optional(range) : std::nullopt;
                               });
                             })),
      endRow_(new QWidget),
      logarithmic_(new QCheckBox("logarithmic")),
      reversed_(new QCheckBox("reversed")) {
  for (const ColorMap& map : ListColorMaps())
    map_->addItem(MakeSwatch([&](Float64 at) { return map.ColorAt(at); }), ToQt(std::string(map.Name)));
  map_->setIconSize({40, 14});
  plain_->setIconSize({40, 14});
  rangeKind_->addItems({"automatic", "fixed"});
  auto* both = new QHBoxLayout(endRow_);
  both->setContentsMargins(0, 0, 0, 0);
  both->setSpacing(4);
  for (QLineEdit*& end : ends_) {
    end = new QLineEdit;
    end->setObjectName(&end == ends_.data() ? "color minimum" : "color maximum");
    end->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    both->addWidget(end);
    QObject::connect(end, &QLineEdit::editingFinished, end, [this] { FixRange(); });
  }
  QObject::connect(plain_, &QPushButton::clicked, plain_, [this] { ChoosePlainColor(); });
  for (const auto& [box, flag] :
       {std::pair(logarithmic_, &Display::IsLogarithmic), {reversed_, &Display::IsReversed}}) {
    box->setObjectName(box->text());
    QObject::connect(box, &QCheckBox::clicked, box,
                     [this, flag = flag](bool on) { Edit([&](Display& shown) { shown.*flag = on; }); });
  }
  auto* either = new QWidget;
  auto* place = new QHBoxLayout(either);
  place->setContentsMargins(0, 0, 0, 0);
  place->addWidget(component_);
  place->addWidget(plain_);
  auto* flags = new QWidget;
  auto* pair = new QHBoxLayout(flags);
  pair->setContentsMargins(0, 0, 0, 0);
  pair->addWidget(logarithmic_);
  pair->addWidget(reversed_);
  logarithmic_->setToolTip("Needs values above zero. Where some are not, it spans four powers of ten.");
  for (const auto& [name, widget] :
       std::initializer_list<std::pair<const char*, QWidget*>>{{"colour by", field_},
                                                               {"", either},
                                                               {"map", map_},
                                                               {"range", rangeKind_},
                                                               {"", endRow_},
                                                               {"", flags}})
    rows.addRow(MakePlainLabel(name), widget);
}

void ColorControls::Edit(const std::function<void(Display&)>& change) {
  EditDisplay(session_, session_.GetSelection(), change);
}

void ColorControls::ChooseColoring(const Coloring& coloring) {
  if (coloring == FindColoring(session_, session_.GetSelection())) return;
  Edit([&](Display& shown) {
    shown.ColorBy = coloring;
    shown.FixedRange.reset();
  });
}

void ColorControls::ChoosePlainColor() {
  const QColor old(ToQt(session_.GetDisplay(session_.GetSelection()).PlainColor));
  const QColor chosen = QColorDialog::getColor(old, plain_->window(), "Colour");
  if (chosen.isValid()) Edit([&](Display& shown) { shown.PlainColor = chosen.name().toStdString(); });
}

void ColorControls::FixRange() {
  Range range = FindShownRange();
  bool isChanged = false;
  for (QLineEdit* end : ends_) {
    bool isNumber = false;
    const Float64 value = end->text().toDouble(&isNumber);
    const bool isTaken = end->isModified() && isNumber && std::isfinite(value);
    end->setModified(false);
    if (!isTaken) continue;
    range =
        end == ends_[0] ? Range(value, std::max(value, range.Max)) : Range(std::min(value, range.Min), value);
    isChanged = true;
  }
  if (isChanged)
    Edit([&](Display& shown) {
      // Or another field might be chosen, for which the range means nothing.
      shown.ColorBy = FindColoring(session_, session_.GetSelection());
      shown.FixedRange = range;
    });
  Show();
}

Range ColorControls::FindShownRange() const {
  const Node* node = session_.FindSelected();
  if (node == nullptr) return {};
  if (const std::optional<Range> fixed = session_.GetDisplay(node->Id).FixedRange) return *fixed;
  for (const Layer& layer : PlanLayers(session_)) {
    if (layer.Node == node->Id && layer.Picture) return layer.Colors.Spread.Values;
  }
  return FindValueRange(session_, node->Id, FindColoring(session_, node->Id));
}

void ColorControls::ShowFields(const Coloring& coloring) {
  fields_ = {Coloring()};
  components_.clear();
  QStringList fieldNames{"one colour"};
  QStringList componentNames;
  const engine::DataDescription* data = FindColorable(session_, session_.GetSelection());
  for (std::size_t i = 0; data != nullptr && i < data->Fields.size(); ++i) {
    const cont::Field& field = data->Fields[i].Header;
    fields_.push_back({field.GetName(), field.GetAssociation(), ListComponents(field).front()});
    fieldNames.push_back(ToQt(field.GetName()) + (field.IsCellField() ? " (cells)" : ""));
    if (field.GetName() != coloring.Field || field.GetAssociation() != coloring.Place) continue;
    for (const IdComponent component : ListComponents(field)) {
      components_.push_back({coloring.Field, coloring.Place, component});
      componentNames.push_back(field.GetNumberOfComponents() > 1 ? ToQt(NameComponent(field, component))
                                                                 : "one component");
    }
  }
  ShowChoices(*field_, fieldNames, IndexOf<Coloring>(fields_, [&](const Coloring& one) {
    return one.Field == coloring.Field && one.Place == coloring.Place;
  }));
  ShowChoices(*component_, componentNames,
              IndexOf<Coloring>(components_, [&](const Coloring& one) { return one == coloring; }));
}

void ColorControls::Show() {
  const Node* node = session_.FindSelected();
  if (node == nullptr) return;
  const Display display = session_.GetDisplay(node->Id);
  const Coloring coloring = FindColoring(session_, node->Id);
  ShowFields(coloring);
  if (plain_->property("color") != ToQt(display.PlainColor)) {
    plain_->setProperty("color", ToQt(display.PlainColor));
    plain_->setIcon(MakeSwatch([&](Float64) { return QColor(ToQt(display.PlainColor)); }));
  }
  map_->setCurrentText(ToQt(std::string(FindColorMap(display.Map).Name)));
  rangeKind_->setCurrentIndex(display.FixedRange ? 1 : 0);
  reversed_->setChecked(display.IsReversed);
  logarithmic_->setChecked(display.IsLogarithmic);
  const Range range = FindShownRange();
  for (QLineEdit* end : ends_) {
    const Float64 value = end == ends_[0] ? range.Min : range.Max;
    const QString text =
        range.IsNonEmpty()
            ? QString::number(value, 'g', display.FixedRange ? CountDigits(range) + 2 : CountDigits(range))
            : "";
    if (end->isModified() || end->text() == text) continue;
    end->setText(text);
    end->setCursorPosition(0);
  }

  // One row holds whichever of the two applies, so that the rows below stay in place.
  component_->setVisible(!coloring.IsPlain());
  component_->setEnabled(components_.size() > 1);
  plain_->setVisible(coloring.IsPlain());
  for (QWidget* row : std::initializer_list<QWidget*>{map_, reversed_, rangeKind_, endRow_, logarithmic_})
    row->setEnabled(!coloring.IsPlain() && coloring.Component != Coloring::Direct);
}

}  // namespace vizlet::gui
