#include <QBoxLayout>
#include <QLabel>

#include "gui/form/Form.h"
#include "gui/look/Text.h"
#include "gui/panels/Panels.h"
#include "gui/panels/Parts.h"

namespace vizlet::gui {
namespace {

class ParameterPanel : public Panel {
public:
  explicit ParameterPanel(Session& session) : Panel(session), title_(MakeHeading({})) {
    auto* content = new QWidget;
    column_ = new QVBoxLayout(content);
    column_->setContentsMargins(0, 0, 0, 0);
    title_->setContentsMargins(0, 0, 0, 0);
    column_->addWidget(title_);
    FillScrolling(*this, {content});
  }

protected:
  void Show() override {
    const Session& session = GetSession();
    const Node* node = session.FindSelected();
    title_->setText(node == nullptr      ? ""
                    : node->File.empty() ? ToQt(node->Filter)
                                         : ToQt(FileNameOf(node->File)));
    Subject subject{session.GetDocument().GetOpening(), session.GetSelection(), session.GetState().Offers};
    if (node != nullptr) {
      subject.Rows = node->Filter;
      for (const plugin::Parameter& row : Form::ListRows(session, *node)) subject.Rows += ' ' + row.Name;
    }
    if (std::exchange(subject_, subject) != subject) {
      // An editor that loses the focus reports what was typed into it, to its own node.
      if (form_ != nullptr) form_->hide();
      delete std::exchange(form_, nullptr);
      node = session.FindSelected();
      if (node != nullptr) column_->addWidget(form_ = new Form(GetSession(), *node));
    }
    if (form_ != nullptr) form_->Show();
  }

private:
  /// All that a form is made from.
  struct Subject {
    UInt64 Opening = 0;
    NodeId Node = 0;
    std::shared_ptr<const engine::Catalog> Offers = {};
    std::string Rows = {};

    bool operator==(const Subject&) const = default;
  };

  QLabel* title_;
  QVBoxLayout* column_;
  Form* form_ = nullptr;
  Subject subject_;
};

}  // namespace

QWidget* MakeParameterPanel(Session& session) { return new ParameterPanel(session); }

}  // namespace vizlet::gui
