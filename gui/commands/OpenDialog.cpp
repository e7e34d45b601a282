#include "gui/commands/OpenDialog.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFileSystemModel>
#include <QGridLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QSortFilterProxyModel>
#include <QTreeView>

#include <vizlet/pipeline/SavedGraph.h>

#include "converters/Series.h"
#include "gui/look/Text.h"

namespace vizlet::gui {
namespace {

/// Shows a series' first file under the pattern's name, or a spread set's under its own, and hides the
/// others.
class GroupingModel : public QSortFilterProxyModel {
public:
  using QSortFilterProxyModel::QSortFilterProxyModel;

  void SetGroups(bool groups) {
    groups_ = groups;
    invalidate();
  }

  QVariant data(const QModelIndex& index, int role) const override {
    const Member member = role == Qt::DisplayRole ? FindMember(mapToSource(index)) : Member();
    if (member.Files == 0 || index.column() > 2) return QSortFilterProxyModel::data(index, role);
    return index.column() == 0   ? member.Name
           : index.column() == 1 ? WriteCount(member.Files, "file")
                                 : member.Kind;
  }
  /// The file system's own order has the folders first, and numbers by their values.
  void sort(int column, Qt::SortOrder order) override { sourceModel()->sort(column, order); }

protected:
  bool filterAcceptsRow(int row, const QModelIndex& parent) const override {
    return !FindMember(sourceModel()->index(row, 0, parent)).IsHidden;
  }

private:
  struct Member {
    bool IsHidden = false;
    /// Set for the first of a group.
    QString Name = {};
    QString Kind = {};
    Id Files = 0;
  };

  Member FindMember(const QModelIndex& source) const {
    const auto* files = static_cast<const QFileSystemModel*>(sourceModel());
    if (!groups_ || !source.isValid() || files->isDir(source)) return {};
    const QString path = files->filePath(source);
    if (!members_.contains(path)) GroupFolder(QFileInfo(path).dir());
    return members_[path];
  }

  void GroupFolder(const QDir& folder) const {
    std::vector<std::string> paths;
    for (const QString& name : folder.entryList(QDir::Files | QDir::Hidden | QDir::System, QDir::Unsorted)) {
      members_[folder.filePath(name)] = {};
      if (!pipeline::IsSavedGraph(FromQtPath(name))) paths.push_back(FromQtPath(folder.filePath(name)));
    }
    for (const converters::FileGroup& group : converters::GroupFiles(paths)) {
      if (!group.IsSeries() && group.Files.size() < 2) continue;
      for (const std::string& file : group.Files) members_[ToQtPath(file)].IsHidden = true;
      members_[ToQtPath(group.Files[0])] = {false, ToQtPath(FileNameOf(group.Name)),
                                            group.IsSeries() ? "Series" : "Spread set",
                                            std::ssize(group.Files)};
    }
  }

  bool groups_ = true;
  mutable QHash<QString, Member> members_;
};

/// Qt's own dialog, since no desktop's can show a list other than the folder's.
class OpenDialog : public QFileDialog {
public:
  OpenDialog(QWidget* parent, const QStringList& filters, const QString& start) : QFileDialog(parent) {
    setOptions(DontUseNativeDialog | HideNameFilterDetails);
    setWindowTitle("Open");
    setFileMode(ExistingFile);
    setNameFilters(filters + QStringList("All files (*)"));
    auto* model = new GroupingModel(this);
    setProxyModel(model);
    if (!start.isEmpty()) setDirectory(start);

    auto* groups = new QCheckBox("Group numbered files as one series");
    groups->setChecked(true);
    connect(groups, &QCheckBox::toggled, this, [model](bool isOn) { model->SetGroups(isOn); });
    auto* folder = new QPushButton("Open folder");
    folder->setAutoDefault(false);
    folder->setToolTip("Open the selected folder, or else this one, as a case or a series");
    connect(folder, &QPushButton::clicked, this,
            [this] { Finish(QFileInfo(GetTyped()).isDir() ? GetTyped() : directory().absolutePath()); });
    auto* grid = static_cast<QGridLayout*>(layout());
    const int row = grid->rowCount();
    grid->addWidget(groups, row, 1);
    grid->addWidget(folder, row, 2);

    // Qt offers to open only what exists under that name.
    name_ = findChild<QLineEdit*>("fileNameEdit");
    connect(name_, &QLineEdit::textChanged, this, [this] {
      if (converters::IsPattern(FromQtPath(GetTyped())))
        findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Open)->setEnabled(true);
    });
    resize(size().expandedTo(QSize(46, 28) * fontMetrics().height()));
    QHeaderView* header = findChild<QTreeView*>("treeView")->header();
    header->setStretchLastSection(false);
    header->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int column = 1; const int width : {5, 6, 9})
      header->resizeSection(column++, width * fontMetrics().height());
  }

  std::string Ask() {
    if (exec() != Accepted) return {};
    return FromQtPath(chosen_.isEmpty() ? selectedFiles().value(0) : chosen_);
  }

protected:
  void accept() override {
    converters::IsPattern(FromQtPath(GetTyped())) ? Finish(GetTyped()) : QFileDialog::accept();
  }

private:
  QString GetTyped() const { return directory().absoluteFilePath(name_->text()); }

  void Finish(const QString& path) {
    chosen_ = path;
    done(Accepted);
  }

  QLineEdit* name_ = nullptr;
  QString chosen_;
};

}  // namespace

std::string ChooseInput(QWidget* parent, const QStringList& filters, const QString& start) {
  return OpenDialog(parent->window(), filters, start).Ask();
}

}  // namespace vizlet::gui
