#include "gui/form/Form.h"

#include <algorithm>

#include <QApplication>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

#include <vizlet/plugin/Selection.h>

#include "gui/document/Edits.h"
#include "gui/form/Checklist.h"
#include "gui/form/InputMenu.h"
#include "gui/form/Shape.h"
#include "gui/form/Values.h"
#include "gui/look/Text.h"
#include "gui/view/Framing.h"

namespace vizlet::gui {
namespace {

/// The row that slides a plane. No parameter can have this name.
constexpr const char* OffsetRow = "slide to";

/// Those of the fields, and then of the blocks, each once and no more than a menu can show.
std::vector<std::string> ListNames(const engine::DataDescription& data) {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (names.size() < 100 && !name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
  };
  for (const auto* fields : {&data.Fields, &data.OtherFields}) {
    for (const engine::FieldDescription& field : *fields) add(field.Header.GetName());
  }
  for (const engine::BlockDescription& block : data.Blocks) std::ranges::for_each(block.Path, add);
  return names;
}

std::vector<plugin::Parameter> ListFileRows(const engine::FileOffer& offer, const Node& node) {
  std::vector rows{plugin::FileParameter("file", "The file, the folder or the pattern that is read.")};
  rows.insert(rows.end(), offer.Options.begin(), offer.Options.end());
  rows.push_back(
      plugin::TextParameter(plugin::FieldsOption, "", "Read only these fields; * and ? are wildcards."));
  if (offer.Blocks.size() > 1 || node.Values.contains(plugin::BlocksOption))
    rows.push_back(
        plugin::TextParameter(plugin::BlocksOption, "", "Read only these blocks: names, numbers or paths."));
  return rows;
}

}  // namespace

std::vector<plugin::Parameter> Form::ListRows(const Session& session, const Node& node) {
  const engine::FilterDescription* filter = session.FindFilter(node);
  std::vector<plugin::Parameter> rows = !node.File.empty()  ? ListFileRows(session.GetOffer(node), node)
                                        : filter != nullptr ? filter->Parameters
                                                            : std::vector<plugin::Parameter>();
  const plugin::Settings values = FindValues(session, node);
  std::erase_if(rows, [&](const plugin::Parameter& row) { return !plugin::IsInUse(row, values); });
  const std::vector<plugin::Parameter> taken = plugin::Flatten(rows);
  const pipeline::Step given = node.GetStep();
  for (const auto& [name, value] : given.Values) {
    if (std::ranges::count(taken, name, &plugin::Parameter::Name) == 0)
      rows.push_back(
          plugin::TextParameter(name, "", "No parameter takes this value now. Clear it to remove it."));
  }
  return rows;
}

Form::Form(Session& session, const Node& node) : session_(session), node_(node.Id), layout_(MakeRows(this)) {
  const engine::FilterDescription* filter = session.FindFilter(node);
  if (filter != nullptr) layout_->addRow(MakeParagraph(filter->Summary));
  for (const plugin::Parameter& parameter : ListRows(session, node)) {
    for (const plugin::Parameter& part : plugin::Flatten({parameter})) {
      AddRow(part, parameter,
             [&session, id = node.Id, name = part.Name,
              isFile = !node.File.empty() && rows_.empty()](const std::string& value) {
               if (!isFile) return SetValues(session, id, {{name, value}});
               if (!value.empty()) ReplaceFile(session, id, value);
             });
      if (part.Kind == plugin::ParameterKind::Input) AddNodeButton(*rows_.back().Widget, part.Name);
    }
    if (parameter.Kind == plugin::ParameterKind::Plane) AddPlaneTools(parameter);
    if (!node.File.empty() &&
        (parameter.Name == plugin::FieldsOption || parameter.Name == plugin::BlocksOption))
      AddChecklist(parameter.Name);
  }
  if (filter == nullptr || rows_.empty()) return;
  layout_->addRow(fromData_ = MakeHint("Values in italics come from the data."));
  fromData_->setObjectName("from data");
  auto* reset = new QPushButton("Restore defaults");
  reset->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  layout_->addRow(reset);
  AddHelp();
  connect(reset, &QPushButton::clicked, this, [this] { RestoreDefaults(session_, node_); });
}

void Form::AddRow(const plugin::Parameter& parameter, const plugin::Parameter& whole,
                  const Editor::Edited& edited) {
  rows_.push_back({parameter, whole, AddEditor(*layout_, parameter, edited)});
}

void Form::AddChecklist(const std::string& option) {
  rows_.back().Widget->findChild<QLineEdit*>()->setPlaceholderText("all");
  const auto edited = [this, option](const std::string& value) {
    SetValues(session_, node_, {{option, value}});
  };
  layout_->addRow(checklists_[option] = new Checklist(option, edited));
}

void Form::AddNodeButton(Editor& editor, const std::string& parameter) {
  auto* button = new QToolButton;
  button->setObjectName(ToQt(parameter + " node"));
  button->setText("Node");
  button->setToolTip("Choose a node of the pipeline in place of a file");
  editor.layout()->addWidget(button);
  connect(button, &QToolButton::clicked, this, [this, button, parameter] {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    FillInputMenu(*menu, session_, node_, parameter);
    menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
  });
}

void Form::AddHelp() {
  QLabel* help = MakeHint();
  help->setObjectName("parameter help");
  layout_->addRow(help);
  connect(qApp, &QApplication::focusChanged, help, [this, help](const QWidget*, const QWidget* now) {
    for (const Row& row : rows_) {
      if (row.Widget->isAncestorOf(now)) help->setText(ToQt(row.Declared.Name + ": " + row.Declared.Help));
    }
  });
}

void Form::AddPlaneTools(const plugin::Parameter& plane) {
  auto* buttons = new QHBoxLayout;
  buttons->setSpacing(4);
  for (const auto& [axis, normal] : {std::pair("x", "1,0,0"), {"y", "0,1,0"}, {"z", "0,0,1"}}) {
    auto* button = new QToolButton;
    button->setText(QString("along ") + axis);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    buttons->addWidget(button);
    const plugin::Settings change{{plane.Parts.at(1).Name, normal}};
    connect(button, &QToolButton::clicked, this, [this, change] { SetValues(session_, node_, change); });
  }
  layout_->addRow(MakePlainLabel(), buttons);
  const plugin::Parameter offset = plugin::NumberParameter(
      OffsetRow, 0, "How far the plane lies from the middle of the data, along its normal.");
  AddRow(offset, plane, [this, plane](const std::string& value) {
    const Node* node = session_.GetGraph().Find(node_);
    if (const std::optional<Shape> shape =
            node != nullptr ? Shape::Read(session_, *node, plane) : std::nullopt)
      SetValues(session_, node_, shape->WithOffset(ToQt(value).toDouble()));
  });
}

EditorState Form::FindState(const Row& row, const Node& node, const plugin::Settings& values) const {
  const plugin::Parameter& parameter = row.Declared;
  if (!node.File.empty() && &row == &rows_.front()) return {node.File};
  if (const auto used = node.Inputs.find(parameter.Name); used != node.Inputs.end())
    return {session_.GetGraph().Find(used->second)->Name + " (node)"};
  if (parameter.Name == OffsetRow) {
    const std::optional<Shape> plane = Shape::Read(session_, node, row.Whole);
    if (!plane) return {};
    return {.Value = WriteRounded(plane->GetOffset(), plane->GetOffsetRange().Length()),
            .Span = plane->GetOffsetRange(),
            .IsSpanOfData = true,
            .IsFromData = !node.Values.contains(row.Whole.Parts.at(0).Name)};
  }
  const auto valueOf = [&](const std::string& name) { return values.contains(name) ? values.at(name) : ""; };
  EditorState state{valueOf(parameter.Name), parameter.Limits, parameter.Choices};
  state.IsDefault = !node.Values.contains(parameter.Name);
  state.IsFromData = state.IsDefault && parameter.Default.empty() && !state.Value.empty();
  const engine::DataDescription* input = session_.FindData(node.Parent);
  if (input == nullptr) return state;
  if (parameter.Kind == plugin::ParameterKind::Field) {
    state.Choices = engine::ListFittingFields(parameter, *input);
    if (parameter.Fits.IsOptional && !parameter.Fits.DefaultsToFirst)
      state.Choices.insert(state.Choices.begin(), "");
  } else if (parameter.Kind == plugin::ParameterKind::Text) {
    // Where a field is chosen from a list, a text is about something else.
    const auto choosesField = [](const Row& other) {
      return other.Declared.Kind == plugin::ParameterKind::Field;
    };
    if (std::ranges::none_of(rows_, choosesField)) state.Choices = ListNames(*input);
  } else if (const engine::FieldDescription* field =
                 parameter.RangeOf.empty() ? nullptr : input->FindField(valueOf(parameter.RangeOf))) {
    const auto isByLength = [&](const Row& other) {
      return other.Declared.Name == parameter.RangeOf && other.Declared.Fits.TakesMagnitude;
    };
    state.Span = field->Magnitudes.IsNonEmpty() && std::ranges::any_of(rows_, isByLength)
                     ? field->Magnitudes
                     : field->GetRange() + field->Magnitudes;
    state.IsSpanOfData = true;
    state.RestsAtEnd = &row != &rows_.front() && (&row - 1)->Declared.RangeOf == parameter.RangeOf;
  } else if (row.Whole.Kind == plugin::ParameterKind::Sphere) {
    state.Span = {0, GetDiagonal(input->Box)};
    state.IsSpanOfData = true;
  }
  return state;
}

void Form::Show() {
  const Node& node = *session_.GetGraph().Find(node_);
  const plugin::Settings values = FindValues(session_, node);
  bool isAnyFromData = false;
  for (const Row& row : rows_) {
    const EditorState state = FindState(row, node, values);
    row.Widget->Show(state);
    row.Widget->MarkFromData(state.IsFromData);
    isAnyFromData = isAnyFromData || state.IsFromData;
  }
  if (fromData_ != nullptr) fromData_->setVisible(isAnyFromData);
  const engine::FileOffer& offer = session_.GetOffer(node);
  for (const auto& [option, checklist] : checklists_) {
    checklist->Show({.Value = values.contains(option) ? values.at(option) : "",
                     .Choices = option == plugin::FieldsOption ? offer.Fields : offer.Blocks});
  }
}

}  // namespace vizlet::gui
