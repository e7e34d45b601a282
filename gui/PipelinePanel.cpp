#include "gui/PipelinePanel.h"

#include <algorithm>

#include <QBoxLayout>
#include <QFileInfo>
#include <QListWidget>
#include <QScrollArea>

#include "gui/Text.h"
#include "gui/form/Form.h"

namespace vizlet::gui {
namespace {

/// How many of the request's steps, from the first, are the same filters on the same file as in `other`.
std::size_t CountSameSteps(const Request& request, const Request& other) {
  if (request.Opening != other.Opening) return 0;
  const auto differs =
      std::ranges::mismatch(request.Steps, other.Steps, {}, &pipeline::Step::Filter, &pipeline::Step::Filter);
  return static_cast<std::size_t>(differs.in1 - request.Steps.begin());
}

QString DescribeFile(const DataDescription& file) {
  if (file.IsTable) return "A table.";
  QString text = QString("%L1 points, %L2 cells\n").arg(file.Points).arg(file.Cells);
  for (const FieldDescription& field : file.Fields) {
    const Range range = field.GetRange();
    text +=
        '\n' + ToQt(field.Header.GetName()) +
        (range.IsNonEmpty() ? QString(":  %1 to %2").arg(range.Min).arg(range.Max) : ":  no finite value");
  }
  return text;
}

}  // namespace

PipelinePanel::PipelinePanel(const Catalog& catalog, Edited edited)
    : catalog_(catalog), edited_(std::move(edited)), list_(new QListWidget), scroller_(new QScrollArea) {
  list_->setObjectName("pipeline");
  list_->setFixedHeight(150);
  list_->setIconSize({16, 16});
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setTextElideMode(Qt::ElideMiddle);
  scroller_->setWidgetResizable(true);
  scroller_->setFrameShape(QFrame::NoFrame);
  auto* column = new QVBoxLayout(this);
  column->addWidget(list_);
  column->addWidget(scroller_);
  setMinimumWidth(240);
  connect(list_, &QListWidget::currentRowChanged, this, [this] { MakeForm(); });
}

void PipelinePanel::Show(const Request& request, const Answer& answer) {
  const std::size_t same = CountSameSteps(request, request_);
  const bool reshaped =
      request.Opening != request_.Opening || same != request.Steps.size() || same != request_.Steps.size();
  request_ = request;
  answer_ = answer;
  const int first = request.File.empty() ? 0 : 1;
  if (reshaped) {
    const QSignalBlocker quiet(list_);
    list_->clear();
    if (first > 0) list_->addItem(QFileInfo(ToQt(request.File)).fileName());
    for (const pipeline::Step& step : request.Steps) list_->addItem(ToQt(step.Filter));
    const int changed = same > 0 || list_->count() == 0 ? first + static_cast<int>(same) : list_->count();
    list_->setCurrentRow(std::min(changed, list_->count() - 1));
  }
  const int failed = !answer.Failed || answer.Asked != request ? -1
                     : first > 0 && !answer.File               ? 0
                                                 : first + static_cast<int>(answer.Steps.size());
  for (int row = 0; row < list_->count(); ++row) {
    list_->item(row)->setSizeHint({0, fontMetrics().height() + 8});
    list_->item(row)->setIcon(row == failed ? style()->standardIcon(QStyle::SP_MessageBoxCritical) : QIcon());
  }
  if (reshaped || form_ == nullptr) return MakeForm();
  UpdateForm();
}

std::optional<std::size_t> PipelinePanel::GetSelectedStep() const {
  const int step = list_->currentRow() - (request_.File.empty() ? 0 : 1);
  if (step < 0) return {};
  return step;
}

void PipelinePanel::MakeForm() {
  if (QWidget* old = scroller_->takeWidget()) {
    // Silenced, since losing the focus would send half-typed text to a step that may be gone.
    for (QObject* part : old->findChildren<QObject*>()) part->blockSignals(true);
    old->deleteLater();
  }
  form_ = nullptr;
  if (const std::optional<std::size_t> step = GetSelectedStep()) {
    const auto filter =
        std::ranges::find(catalog_.Filters, request_.Steps[*step].Filter, &FilterDescription::Name);
    if (filter != catalog_.Filters.end()) {
      form_ = new Form(*filter,
                       [this, index = *step](const plugin::Settings& values) { edited_(index, values); });
      scroller_->setWidget(form_);
      UpdateForm();
    }
  } else if (answer_.File && answer_.Asked.Opening == request_.Opening) {
    QLabel* facts = MakePlainLabel();
    facts->setText(DescribeFile(*answer_.File));
    facts->setAlignment(Qt::AlignTop);
    facts->setWordWrap(true);
    scroller_->setWidget(facts);
  }
}

void PipelinePanel::UpdateForm() {
  const std::size_t step = GetSelectedStep().value_or(0);
  const std::size_t known = CountSameSteps(request_, answer_.Asked);
  const bool ran = step < known && step < answer_.Steps.size();
  const bool hasInput = step <= known && answer_.Asked.Opening == request_.Opening;
  form_->Show(request_.Steps[step].Values, ran ? answer_.Steps[step].Report.Values : plugin::Settings(),
              hasInput ? answer_.FindInput(step) : nullptr);
}

}  // namespace vizlet::gui
