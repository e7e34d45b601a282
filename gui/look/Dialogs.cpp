#include "gui/look/Dialogs.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

#include "gui/look/Text.h"

namespace vizlet::gui {
namespace {

std::string RunFileDialog(QFileDialog& dialog) {
  return dialog.exec() == QDialog::Accepted ? FromQtPath(dialog.selectedFiles().value(0)) : "";
}

}  // namespace

std::string ChooseFileToOpen(QWidget* parent, const QString& title, const QStringList& filters,
                             const QString& start) {
  QFileDialog dialog(parent->window(), title, start);
  dialog.setFileMode(QFileDialog::ExistingFile);
  dialog.setNameFilters(filters + QStringList("All files (*)"));
  return RunFileDialog(dialog);
}

std::string ChooseFileToSave(QWidget* parent, const QString& title, const QStringList& filters,
                             const QString& suggestion) {
  QFileDialog dialog(parent->window(), title, suggestion);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  if (filters.isEmpty()) return RunFileDialog(dialog);
  dialog.setNameFilters(filters);
  const QString suffix = QFileInfo(suggestion).suffix();
  dialog.selectNameFilter(filters.filter("*." + suffix).value(0, filters.front()));
  dialog.setDefaultSuffix(suffix);
  QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, [&](const QString& filter) {
    dialog.setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0).trimmed());
  });
  return RunFileDialog(dialog);
}

std::string ChooseFolder(QWidget* parent, const QString& title) {
  QFileDialog dialog(parent->window(), title);
  dialog.setFileMode(QFileDialog::Directory);
  dialog.setOption(QFileDialog::ShowDirsOnly);
  return RunFileDialog(dialog);
}

void FinishTyping(const QWidget& window) {
  auto* line = qobject_cast<QLineEdit*>(window.focusWidget());
  if (line != nullptr && line->isModified()) Q_EMIT line->editingFinished();
}

void ShowMessage(QWidget* parent, const QString& title, const QString& text) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, title, {}, QMessageBox::Ok, parent->window());
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setTextFormat(Qt::PlainText);
  box->setTextInteractionFlags(Qt::TextSelectableByMouse);
  box->setText(text);
  box->open();
}

bool ShowFailure(QWidget* parent, const QString& title, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    ShowMessage(parent, title, ToQt(error.what()));
    return false;
  }
}

Answer AskYesOrDiscard(QWidget* parent, const QString& text, const QString& yes, const QString& neither) {
  QMessageBox box(QMessageBox::Question, "Vizlet", {}, QMessageBox::NoButton, parent->window());
  box.setTextFormat(Qt::PlainText);
  box.setText(text);
  box.setDefaultButton(box.addButton(yes, QMessageBox::AcceptRole));
  const QPushButton* discard = box.addButton("Discard", QMessageBox::DestructiveRole);
  box.setEscapeButton(box.addButton(neither, QMessageBox::RejectRole));
  box.exec();
  return box.clickedButton() == box.defaultButton() ? Answer::Yes
         : box.clickedButton() == discard           ? Answer::Discard
                                                    : Answer::Neither;
}

OptionsDialog::OptionsDialog(QWidget* parent, const QString& title)
    : QDialog(parent->window()), rows_(new QFormLayout(this)) {
  setWindowTitle(title);
  setMinimumWidth(18 * fontMetrics().height());
}

void OptionsDialog::AddRow(const QString& label, QWidget* widget) {
  widget->setObjectName(label);
  rows_->addRow(MakePlainLabel(label.toStdString()), widget);
}

bool OptionsDialog::Ask() {
  if (rows_->rowCount() == 0) return true;
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  rows_->addRow(buttons);
  return exec() == QDialog::Accepted;
}

}  // namespace vizlet::gui
