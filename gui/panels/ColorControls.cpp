#include <algorithm>

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

#include "gui/document/Edits.h"
#include "gui/look/Dialogs.h"
#include "gui/look/Text.h"
#include "gui/panels/DisplayRows.h"
#include "gui/panels/Parts.h"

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

class ColorControls : public DisplayRows {
public:
  ColorControls(Session& session, QFormLayout& rows) : session_(session) {
    AddFieldRows(rows);
    AddMapRows(rows);
    AddRangeRows(rows);
    categories_ = MakeDisplayTick(
        "categories", "Gives each value a colour of its own. It needs a few whole numbers.",
        [this](bool on) { EditColors(session_, [&](FieldColors& colors) { colors.HasCategories = on; }); });
    own_ = MakeDisplayTick(
        "own colours",
        "Gives this node, in this view, another map, range and legend than the field has elsewhere.",
        [this](bool on) { SetOwn(on); });
    AddDisplayRow(rows, "", {categories_, own_});
  }

  void Show(const NodeColors& colors, const Layer& layer) override {
    ShowFields(colors);
    if (plain_->property("color") != layer.Plain) {
      plain_->setProperty("color", layer.Plain);
      plain_->setIcon(MakeSwatch([&](Float64) { return layer.Plain; }));
    }
    ShowMap(colors.Colors, layer.Colors.Map);
    ShowRange(colors, layer.Colors.Spread.Values);
    ShowDisplayLine(*bands_, colors.Colors.Bands > 0 ? QString::number(colors.Colors.Bands) : "", "smooth");
    reversed_->setChecked(colors.Colors.IsReversed);
    logarithmic_->setChecked(colors.Colors.IsLogarithmic);
    const bool isMapped = colors.Field != nullptr;
    categories_->setChecked(!layer.Colors.Categories.empty());
    categories_->setEnabled(isMapped && colors.Field->Categories && !layer.IsVolume());
    own_->setChecked(colors.IsOwn);
    own_->setEnabled(isMapped);
    for (QWidget* row : mapRows_) row->setEnabled(isMapped && layer.Colors.Categories.empty());
  }

private:
  void AddFieldRows(QFormLayout& rows) {
    field_ = MakeChooser("color field",
                         [this](int index) { Choose(fields_.at(static_cast<std::size_t>(index))); });
    component_ = MakeChooser("color component",
                             [this](int index) { Choose(components_.at(static_cast<std::size_t>(index))); });
    plain_ = new QPushButton("Choose…");
    plain_->setIconSize({40, 14});
    QObject::connect(plain_, &QPushButton::clicked, plain_, [this] {
      const QColor chosen = QColorDialog::getColor(PlanSelected().Plain, plain_->window(), "Colour");
      if (chosen.isValid())
        EditDisplay(session_, session_.GetSelection(),
                    [&](Display& shown) { shown.PlainColor = chosen.name().toStdString(); });
    });
    AddDisplayRow(rows, "colour by", {field_});
    AddDisplayRow(rows, "", {component_, plain_});
  }

  void AddMapRows(QFormLayout& rows) {
    map_ = MakeChooser("color map", [this](int index) {
      if (index >= std::ssize(ListColorMaps())) return;
      EditColors(session_, [&](FieldColors& colors) {
        colors.Map = ListColorMaps()[static_cast<std::size_t>(index)].Name;
        colors.MapPoints.clear();
        colors.MapSpace.clear();
      });
    });
    for (const ColorMap& map : ListColorMaps())
      map_->addItem(MakeSwatch([&](Float64 at) { return map.ColorAt(at); }), ToQt(map.Name));
    map_->setIconSize({40, 14});
    auto* load = new QToolButton;
    load->setObjectName("import map");
    load->setText("…");
    load->setToolTip("Import a colour map that ParaView has exported");
    QObject::connect(load, &QToolButton::clicked, load, [this] {
      const std::string path =
          ChooseFileToOpen(map_, "Import a colour map", {"ParaView colour maps (*.json)"});
      if (path.empty()) return;
      ShowFailure(map_, "Import a colour map",
                  [&] { EditColors(session_, [&](FieldColors& colors) { ImportColorMap(path, colors); }); });
    });
    bands_ = MakeDisplayLine("bands", [this](const std::string& text) {
      bool isNumber = false;
      const int bands = ToQt(text).toInt(&isNumber);
      if (isNumber || text.empty())
        EditColors(session_, [&](FieldColors& colors) {
          colors.Bands = bands < 2 ? 0 : std::min(bands, FieldColors::MostBands);
        });
    });
    bands_->setToolTip(QString("The number of flat colours, from 2 to %1.").arg(FieldColors::MostBands));
    mapRows_.push_back(AddDisplayRow(rows, "map", {map_, load}));
    mapRows_.push_back(AddDisplayRow(rows, "bands", {bands_}));
  }

  void AddRangeRows(QFormLayout& rows) {
    rangeKind_ = MakeChooser("color range", [this](int index) {
      const bool isFixed = index == rangeKind_->count() - 1;
      SetRange(isFixed ? std::optional(PlanSelected().Colors.Spread.Values) : std::nullopt,
               !isFixed && index == 1);
    });
    least_ = MakeDisplayLine("color minimum", [this](const std::string& text) { FixEnd(text, true); });
    greatest_ = MakeDisplayLine("color maximum", [this](const std::string& text) { FixEnd(text, false); });
    logarithmic_ = MakeDisplayTick(
        "logarithmic", "Needs values above zero. Where some are not, it spans four powers of ten.",
        [this](bool on) { EditColors(session_, [&](FieldColors& colors) { colors.IsLogarithmic = on; }); });
    reversed_ = MakeDisplayTick("reversed", {}, [this](bool on) {
      EditColors(session_, [&](FieldColors& colors) { colors.IsReversed = on; });
    });
    mapRows_.push_back(AddDisplayRow(rows, "range", {rangeKind_}));
    mapRows_.push_back(AddDisplayRow(rows, "", {least_, greatest_}));
    mapRows_.push_back(AddDisplayRow(rows, "", {logarithmic_, reversed_}));
  }

  NodeColors FindSelectedColors() const {
    return FindColors(session_, session_.GetViewIndex(), session_.GetSelection());
  }
  Layer PlanSelected() const { return PlanLayer(session_, session_.GetViewIndex(), session_.GetSelection()); }

  void Choose(const Coloring& coloring) {
    const NodeColors now = FindSelectedColors();
    if (coloring != now.By || !now.Missing.empty())
      EditDisplay(session_, now.Node, [&](Display& shown) { shown.ChooseColoring(coloring); });
  }

  /// They start as a copy of the field's.
  void SetOwn(bool isOwn) {
    const NodeColors now = FindSelectedColors();
    EditDisplay(session_, now.Node, [&](Display& shown) {
      if (isOwn) shown.ColorBy = now.By;
      shown.OwnColors = isOwn ? std::optional(now.Colors) : std::nullopt;
    });
  }

  void SetRange(const std::optional<Range>& fixed, bool followsStep) {
    if (fixed && !fixed->IsNonEmpty()) return;
    const std::string map = PlanSelected().Colors.Map.Name;
    EditColors(session_, [&](FieldColors& colors) {
      // Or the signs of the new ends would choose another.
      if (fixed || followsStep) colors.Map = map;
      colors.FixedRange = fixed;
      colors.FollowsStep = followsStep;
    });
  }

  void FixEnd(const std::string& text, bool isLeast) {
    if (text.empty()) return SetRange({}, false);
    bool isNumber = false;
    const Float64 value = ToQt(text).toDouble(&isNumber);
    if (!isNumber || !std::isfinite(value)) return;
    const Range old = FindSelectedColors().Colors.FixedRange.value_or(PlanSelected().Colors.Spread.Values);
    SetRange(isLeast ? Range(value, std::max(value, old.Max)) : Range(std::min(value, old.Min), value),
             false);
  }

  void ShowFields(const NodeColors& colors) {
    const Coloring& coloring = colors.By;
    fields_ = {Coloring()};
    components_.clear();
    QStringList fieldNames{"one colour"};
    QStringList componentNames;
    const engine::DataDescription* data = FindColorable(session_, colors.Node);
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
    int current = IndexOf<Coloring>(fields_, [&](const Coloring& one) {
      return one.Field == coloring.Field && one.Place == coloring.Place;
    });
    if (!colors.Missing.empty()) {
      current = static_cast<int>(fields_.size());
      fields_.push_back(session_.GetDisplay(colors.Node).ColorBy.value_or(Coloring()));
      fieldNames.push_back(ToQt(colors.Missing) + " (missing)");
    }
    ShowChoices(*field_, fieldNames, current);
    ShowChoices(*component_, componentNames,
                IndexOf<Coloring>(components_, [&](const Coloring& one) { return one == coloring; }));
    // One row holds whichever of the two applies, so that the rows below stay in place.
    component_->setVisible(!coloring.IsPlain());
    component_->setEnabled(components_.size() > 1);
    plain_->setVisible(coloring.IsPlain());
  }

  /// An imported map follows the others for as long as it is in use.
  void ShowMap(const FieldColors& colors, const ColorMap& map) {
    const auto own = static_cast<int>(ListColorMaps().size());
    if (std::exchange(imported_, colors.MapPoints) != colors.MapPoints) {
      map_->removeItem(own);
      const ColorMap plain{map.Name, map.Colors};
      if (!imported_.empty())
        map_->addItem(MakeSwatch([&](Float64 at) { return plain.ColorAt(at); }), ToQt(map.Name));
    }
    map_->setCurrentIndex(imported_.empty() ? std::max(0, map_->findText(ToQt(map.Name))) : own);
  }

  void ShowRange(const NodeColors& colors, const Range& shown) {
    const std::optional<Range>& fixed = colors.Colors.FixedRange;
    const bool hasSteps = session_.GetNodeState(colors.Node).Times.size() > 1;
    const QStringList kinds =
        hasSteps ? QStringList{"all steps", "this step", "fixed"} : QStringList{"automatic", "fixed"};
    ShowChoices(*rangeKind_, kinds,
                fixed                                   ? static_cast<int>(kinds.size()) - 1
                : hasSteps && colors.Colors.FollowsStep ? 1
                                                        : 0);
    const engine::NodeState& state = session_.GetNodeState(colors.Node);
    if (hasSteps) {
      const bool isPartial = rangeKind_->currentIndex() == 0 && state.SurveyedSteps < state.Times.size();
      rangeKind_->setItemText(
          0, isPartial ? QString("%1 of %2 steps so far").arg(state.SurveyedSteps).arg(state.Times.size())
                       : kinds[0]);
    }
    const Range range = fixed.value_or(shown);
    const auto write = [&](Float64 value) {
      return range.IsNonEmpty() ? QString::number(value, 'g', CountDigits(range) + 2) : "";
    };
    ShowDisplayLine(*least_, write(range.Min));
    ShowDisplayLine(*greatest_, write(range.Max));
  }

  Session& session_;
  /// What each item of the first two lists stands for.
  std::vector<Coloring> fields_;
  std::vector<Coloring> components_;
  std::vector<Float64> imported_;
  /// The rows that apply only while values go through a map.
  std::vector<QWidget*> mapRows_;
  QComboBox* field_ = nullptr;
  QComboBox* component_ = nullptr;
  QPushButton* plain_ = nullptr;
  QComboBox* map_ = nullptr;
  QLineEdit* bands_ = nullptr;
  QComboBox* rangeKind_ = nullptr;
  QLineEdit* least_ = nullptr;
  QLineEdit* greatest_ = nullptr;
  QCheckBox* logarithmic_ = nullptr;
  QCheckBox* reversed_ = nullptr;
  QCheckBox* categories_ = nullptr;
  QCheckBox* own_ = nullptr;
};

}  // namespace

std::unique_ptr<DisplayRows> AddColorRows(Session& session, QFormLayout& rows) {
  return std::make_unique<ColorControls>(session, rows);
}

}  // namespace vizlet::gui
