#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

#include <vizlet/core/Text.h>

#include "gui/look/Text.h"
#include "gui/panels/DisplayRows.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {
namespace {

class LegendControls : public DisplayRows {
public:
  LegendControls(Session& session, QFormLayout& rows)
      : session_(session),
        page_(rows.parentWidget()),
        shown_(MakeDisplayTick("show this legend", "View > Legend hides all of a view's legends.",
                               [this](bool on) { Set(&FieldColors::HasLegend, on); })),
        title_(MakeDisplayLine("legend title",
                               [this](const std::string& text) { Set(&FieldColors::Title, text); })),
        units_(MakeDisplayLine("legend units",
                               [this](const std::string& text) { Set(&FieldColors::Units, text); })),
        format_(MakeChooser("number format",
                            [this](int index) {
                              Set(&FieldColors::NumberFormat,
                                  index > 0 ? format_->currentText().toStdString() : "");
                            })),
        place_(MakeAnchorChooser("legend place",
                                 [this](Anchor place) { Set(&FieldColors::LegendPlace, place); })),
        category_(MakeChooser("category", [this](int) { ShowCategoryName(); })),
        name_(MakeDisplayLine("category name", [this](const std::string& text) { Rename(text); })) {
    units_->setToolTip("They are only written, and change no value. A space hides those of the file.");
    AddDisplayRow(rows, "", {shown_});
    AddDisplayRow(rows, "title", {title_});
    AddDisplayRow(rows, "units", {units_});
    AddDisplayRow(rows, "numbers", {format_});
    AddDisplayRow(rows, "place", {place_});
    naming_ = AddDisplayRow(rows, "category", {category_, name_});
    category_->setMinimumContentsLength(2);
    name_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  }

  void Show(const NodeColors& colors, const Layer& layer) override {
    page_->setEnabled(colors.Field != nullptr);
    const cont::Field field = colors.Field != nullptr ? colors.Field->Header : cont::Field();
    shown_->setChecked(colors.Colors.HasLegend);
    ShowDisplayLine(*title_, ToQt(colors.Colors.Title),
                    colors.Field != nullptr ? ToQt(NameColoring(field, colors.By.Component)) : "");
    ShowDisplayLine(*units_, ToQt(colors.Colors.Units), ToQt(field.GetUnits()));
    QStringList formats{"automatic", "0", "0.0", "0.00", "0.000", "0.0000", "0.0e0", "0.00e0", "0.000e0"};
    const QString format = ToQt(colors.Colors.NumberFormat);
    if (!format.isEmpty() && !formats.contains(format)) formats.push_back(format);
    ShowChoices(*format_, formats, std::max(0, static_cast<int>(formats.indexOf(format))));
    place_->setCurrentIndex(static_cast<int>(colors.Colors.LegendPlace));

    categories_ = layer.Colors.Categories;
    QStringList values;
    for (const Category& category : categories_) values.push_back(ToQt(FormatNumber(category.Value)));
    ShowChoices(*category_, values, std::max(0, static_cast<int>(values.indexOf(category_->currentText()))));
    naming_->setEnabled(!categories_.empty());
    ShowCategoryName();
  }

private:
  template <typename T>
  void Set(T FieldColors::*member, const std::type_identity_t<T>& value) {
    EditColors(session_, [&](FieldColors& colors) { colors.*member = value; });
  }

  const Category* FindCategory() const {
    const auto index = static_cast<std::size_t>(category_->currentIndex());
    return index < categories_.size() ? &categories_[index] : nullptr;
  }
  void ShowCategoryName() { ShowDisplayLine(*name_, FindCategory() != nullptr ? FindCategory()->Name : ""); }
  void Rename(const std::string& name) {
    if (const Category* category = FindCategory())
      EditColors(session_, [&](FieldColors& colors) {
        colors.CategoryNames[category->Value] = name;
        if (name.empty()) colors.CategoryNames.erase(category->Value);
      });
  }

  Session& session_;
  QWidget* page_;
  QCheckBox* shown_;
  QLineEdit* title_;
  QLineEdit* units_;
  QComboBox* format_;
  QComboBox* place_;
  QComboBox* category_;
  QLineEdit* name_;
  QWidget* naming_;
  std::vector<Category> categories_;
};

}  // namespace

std::unique_ptr<DisplayRows> AddLegendRows(Session& session, QFormLayout& rows) {
  return std::make_unique<LegendControls>(session, rows);
}

}  // namespace vizlet::gui
