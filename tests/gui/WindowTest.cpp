#include <QDropEvent>
#include <QFileDialog>
#include <QListWidget>
#include <QMimeData>
#include <QTimer>

#include "gui/Window.h"

namespace vizlet::test {
namespace {

/// Answers the next file dialog.
void TypeIntoDialog(const std::string& path) {
  QTimer::singleShot(0, [path] {
    QWidget* dialog = QApplication::activeModalWidget();
    ASSERT_NE(dialog, nullptr);
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    name->setText(QString::fromStdString(path));
    QTest::keyClick(name, Qt::Key_Return);
  });
}

}  // namespace

TEST_F(Window, OpensAFileFromTheDialogAndSavesItsPicture) {
  EXPECT_LT(CoveredShare(Picture()), 0.02);
  Write("tet.vtk", Tetrahedron());
  TypeIntoDialog(PathOf("tet.vtk"));
  Click("Open…");
  EXPECT_GT(CoveredShare(Picture()), 0.1);
  EXPECT_EQ(GetLegend().Title, "pressure");
  EXPECT_EQ(GetLegend().Values, Range(1, 4));
  EXPECT_THAT(Shown.windowTitle().toStdString(), HasSubstr("tet.vtk"));

  TypeIntoDialog(PathOf("view"));
  Click("Save picture…");
  EXPECT_NEAR(CoveredShare(QImage(QString::fromStdString(PathOf("view.png")))), CoveredShare(Picture()),
              1e-3);
}

TEST_F(Window, OpensAFileThatIsDroppedOnIt) {
  Write("a b&é.vtk", Tetrahedron(5));
  QMimeData dragged;
  dragged.setUrls({QUrl::fromLocalFile(QString::fromStdString(PathOf("a b&é.vtk")))});
  QDragEnterEvent enter(QPoint(600, 400), Qt::CopyAction, &dragged, Qt::LeftButton, {});
  QApplication::sendEvent(&Shown, &enter);
  EXPECT_TRUE(enter.isAccepted());
  QDropEvent drop({600, 400}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
  QApplication::sendEvent(&Shown, &drop);
  Settle();
  EXPECT_EQ(GetLegend().Values, Range(5, 8));
}

TEST_F(Window, AFilterIsAddedEditedAndRemoved) {
  Click("block");
  const double cube = CoveredShare(Picture());
  Click("contour");
  EXPECT_EQ(Used("field"), "x") << "the field on show";
  EXPECT_EQ(Shown.GetAnswer().Drawn.Box.X, Range(0.5, 0.5));
  Type("values", "0.25,0.75");
  EXPECT_EQ(Shown.GetAnswer().Drawn.Box.X, Range(0.25, 0.75));
  Click("Remove");
  EXPECT_EQ(Find<QListWidget>("pipeline").count(), 1);
  EXPECT_NEAR(CoveredShare(Picture()), cube, 0.01);
  Click("Remove");
  EXPECT_LT(CoveredShare(Picture()), 0.02);
}

TEST_F(Window, AnEditRerunsOnlyTheStepsAfterIt) {
  Open("", {{"block"}, {"echo", {{"field", "x"}}}});
  const Float64 first = Shown.GetAnswer().Steps[0].Report.Milliseconds;
  Type("text", "other");
  EXPECT_EQ(Used("text"), "other");
  EXPECT_EQ(Shown.GetAnswer().Steps[0].Report.Milliseconds, first);
}

TEST_F(Window, AFailureIsShownBesideWhatCameBeforeIt) {
  Open("absent.vtk");
  EXPECT_THAT(Messages(), AllOf(HasSubstr("Error"), HasSubstr("absent.vtk")));
  Open("", {{"block"}, {"misbehave"}});
  EXPECT_THAT(Messages(), HasSubstr("misbehave: it was asked to fail"));
  EXPECT_FALSE(Find<QListWidget>("pipeline").item(1)->icon().isNull());
  EXPECT_GT(CoveredShare(Picture()), 0.2);
  Click("Remove");
  EXPECT_EQ(Messages(), "");
}

TEST_F(Window, NoLabelTakesANameOrANoteForMarkup) {
  Write("<i>.vtk", Tetrahedron(1, "<b>p</b>"));
  Open("<i>.vtk", {{"echo", {{"text", "<h1>"}}}});
  EXPECT_THAT(Messages(), HasSubstr("text is [<h1>]"));
  EXPECT_EQ(GetLegend().Title, "<b>p</b>");
  for (const int row : {1, 0}) {
    Find<QListWidget>("pipeline").setCurrentRow(row);
    for (const QLabel* label : Shown.findChildren<QLabel*>())
      EXPECT_EQ(label->textFormat(), Qt::PlainText) << label->text().toStdString();
  }
}

TEST_F(Window, TheCameraStaysWhereTheUserPutIt) {
  Open("", {{"block"}});
  const QImage framed = Picture();
  QWidget* view = &Shown.GetView();
  QTest::mousePress(view, Qt::LeftButton, {}, {300, 300});
  QMouseEvent drag(QEvent::MouseMove, QPointF(420, 330), QPointF(420, 330), Qt::NoButton, Qt::LeftButton, {});
  QApplication::sendEvent(view, &drag);
  QTest::mouseRelease(view, Qt::LeftButton, {}, {420, 330});
  const QImage turned = Picture();
  EXPECT_NE(turned, framed);
  Click("triangulate");
  EXPECT_NEAR(CoveredShare(Picture()), CoveredShare(turned), 1e-3);
  EXPECT_GT(std::abs(CoveredShare(turned) - CoveredShare(framed)), 3e-3);
  Click("Remove");
  Click("Reset view");
  EXPECT_EQ(Picture(), framed);
}

}  // namespace vizlet::test
