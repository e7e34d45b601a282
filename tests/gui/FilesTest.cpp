#include <QClipboard>
#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QSpinBox>

#include "gui/Window.h"
#include "gui/document/Preferences.h"

namespace vizlet::test {

TEST_F(Window, OpensAFileFromTheDialogAndAgainFromTheRecentOnes) {
  Write("tet.vtk", Tetrahedron());
  ExpectFileDialog(PathOf("tet.vtk"));
  Press("Ctrl+O");
  const QImage picture = Picture();
  EXPECT_GT(CoveredShare(picture), 0.1);
  EXPECT_EQ(GetLegend().Title, "pressure");
  EXPECT_EQ(GetColorRange(), Range(1, 4));
  EXPECT_THAT(Shown.windowTitle().toStdString(), HasSubstr("tet.vtk"));

  Press("Ctrl+N");
  EXPECT_LT(CoveredShare(Picture()), 0.01);
  for (QMenu* menu : Shown.findChildren<QMenu*>()) Q_EMIT menu->aboutToShow();
  Command(PathOf("tet.vtk").c_str());
  EXPECT_EQ(Picture(), picture);
}

TEST_F(Window, OpensAFileThatIsDroppedOnIt) {
  Write("a b&é.vtk", Tetrahedron(5));
  QMimeData dragged;
  dragged.setUrls({QUrl::fromLocalFile(QString::fromStdString(PathOf("a b&é.vtk")))});
  // Newer versions of Qt take a QPointF, and warn of a QPoint.
  using Place =
      std::conditional_t<std::constructible_from<QDragEnterEvent, QPointF, Qt::DropActions, QMimeData*,
                                                 Qt::MouseButtons, Qt::KeyboardModifiers>,
                         QPointF, QPoint>;
  QDragEnterEvent enter(Place(600, 400), Qt::CopyAction, &dragged, Qt::LeftButton, {});
  QApplication::sendEvent(&Shown, &enter);
  EXPECT_TRUE(enter.isAccepted());
  QDropEvent drop({600, 400}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
  QApplication::sendEvent(&Shown, &drop);
  Settle();
  EXPECT_EQ(GetColorRange(), Range(5, 8));
}

TEST_F(Window, AnEmptyWindowOffersTheSamplesWhichAreNeverSavedOver) {
  ASSERT_GE(Work.GetSamples().size(), 3U);
  for (const engine::Sample& sample : Work.GetSamples()) {
    Click(sample.Title.c_str());
    EXPECT_FALSE(Find<QWidget>("welcome").isVisible());
    EXPECT_THAT(Messages(), Not(HasSubstr("Error")));
    EXPECT_GT(CoveredShare(Picture()), 0.05) << sample.Title;
    EXPECT_EQ(Work.GetDocument().GetPath(), "");
    Command("New");
  }
}

TEST_F(Window, ASavedPipelineComesBackWithItsViewAfterAMove) {
  Write("here/tet.vtk", Tetrahedron());
  Open("here/tet.vtk");
  AddFilter("contour");
  Type("values", "1.5,2");
  Choose("color map", "heat");
  Choose("style", "surface with edges");
  Command("Ruled box");
  Command("Parallel projection");
  Drag(GetView(), {300, 300}, {360, 330});
  const QImage picture = Picture();
  ExpectFileDialog(PathOf("here/work"));
  Press("Ctrl+S");
  EXPECT_FALSE(Shown.isWindowModified());

  Press("Ctrl+N");
  Open("", {{"block"}});
  std::filesystem::rename(PathOf("here"), PathOf("there"));
  ExpectFileDialog(PathOf("there/work.json"));
  Press("Ctrl+O");
  EXPECT_EQ(Picture(), picture);
  EXPECT_EQ(TextOf("values"), "1.5,2");

  ExpectFileDialog(PathOf("window.vtp"));
  ExpectButton("OK");
  Press("Ctrl+E");
  Press("Ctrl+Shift+C");
  Output("vizlet run there/work.json -o saved.vtp; " + QGuiApplication::clipboard()->text().toStdString());
  EXPECT_THAT(Read("window.vtp"), HasSubstr("<Polys>"));
  EXPECT_EQ(Read("saved.vtp"), Read("window.vtp"));
  EXPECT_EQ(Read("contour-result.vtp"), Read("window.vtp"));
}

TEST_F(Window, AMissingFileOrPluginMarksItsNodeAndKeepsItsSettings) {
  Write("tet.vtk", Tetrahedron());
  Write(
      "work.json",
      R"({"vizlet-pipeline": 1, "nodes": [{"id": 1, "name": "gone.vtk", "file": "gone.vtk", "visible": false},
    {"id": 2, "name": "mine", "parent": 1, "filter": "unheard-of", "settings": {"gain": "7"}}]})");
  Shown.GetFiles().Open(PathOf("work.json"));
  Settle();
  EXPECT_THAT(Messages(), HasSubstr("gone.vtk"));
  EXPECT_EQ(TextOf("gain"), "7");
  ClickNode("gone.vtk");
  Type("file", PathOf("tet.vtk").c_str());
  EXPECT_THAT(FindRow("pipeline", "mine").toolTip(0).toStdString(), HasSubstr("unheard-of"));
  EXPECT_THAT(Messages(), HasSubstr(R"(has the filter "unheard-of"; load it)"));
  EXPECT_GT(CoveredShare(Picture()), 0.1) << "the input stands in";
  Press("Ctrl+S");
  EXPECT_THAT(Read("work.json"), AllOf(HasSubstr(R"("gain": "7")"), HasSubstr(R"("file": "tet.vtk")")));
}

TEST_F(Window, ADamagedOrNewerPipelineIsRefusedAndTheWorkStays) {
  AddFilter("block");
  Write("<b>cut.json", R"({"vizlet-pipeline": 1, "nodes": [)");
  Write("new.json", R"({"vizlet-pipeline": 999})");
  for (const auto& [name, reason] : {std::pair("<b>cut.json", "<b>cut.json"), {"new.json", "999"}}) {
    Shown.GetFiles().Open(PathOf(name));
    EXPECT_THAT(ReadMessageBox(), HasSubstr(reason));
    EXPECT_THAT(RowsOf("pipeline"), ElementsAre("block"));
  }
}

TEST_F(Window, UnsavedWorkIsAskedAboutAtExit) {
  AddFilter("block");
  ExpectButton("Cancel");
  Press("Ctrl+Q");
  EXPECT_TRUE(Shown.isVisible());
  ExpectButton("Save");
  ExpectButton("Cancel");
  EXPECT_FALSE(Shown.close()) << "the save was cancelled";
  ExpectButton("Save");
  ExpectFileDialog(PathOf("kept.json"));
  EXPECT_TRUE(Shown.close());
  EXPECT_THAT(Read("kept.json"), HasSubstr(R"("filter": "block")"));
}

TEST_F(Window, WhatIsBeingTypedIsSavedAndAskedAbout) {
  Open("", {{"block"}, {"echo", {{"field", "x"}}}});
  Work.GetDocument().MarkSaved(PathOf("kept.json"));
  auto& line = Find<QLineEdit>("text");
  const auto type = [&](const char* text) {
    line.setFocus();
    line.selectAll();
    QTest::keyClicks(&line, text);
  };
  type("first");
  Press("Ctrl+S", &line);
  EXPECT_THAT(Read("kept.json"), HasSubstr(R"("first")"));
  type("second");
  ExpectButton("Save");
  EXPECT_TRUE(Shown.close());
  EXPECT_THAT(Read("kept.json"), HasSubstr(R"("second")"));
}

TEST_F(Window, TheWorkOfAKilledWindowIsOfferedAndItsEngineEnds) {
  Write("work.json", R"({"vizlet-pipeline": 1, "nodes": [{"id": 1, "name": "cube", "filter": "block"}]})");
  const std::string window =
      Output("vizlet gui work.json -f contour field=x values=0.25 >/dev/null 2>&1 & echo -n $!");
  const auto copies = [&] { return QDir(PathOf("vizlet/unsaved").c_str()).entryList({"*.json"}); };
  Await([&] { return !copies().isEmpty(); });
  Shown.GetFiles().OfferRecovery();  // nothing, while that window lives

  const std::string engine = Output("cat /proc/" + window + "/task/*/children; kill -KILL " + window);
  ASSERT_NE(engine, "");
  for (const std::string& process : {window, std::to_string(std::stoi(engine))})
    Await([&] { return access(("/proc/" + process + "/exe").c_str(), F_OK) != 0; });
  ExpectButton("Later");
  Await([&] { return Shown.GetFiles().OfferRecovery(), !IsExpecting(); });
  ExpectButton("Restore");
  Shown.GetFiles().OfferRecovery();
  Settle();
  EXPECT_THAT(RowsOf("pipeline"), ElementsAre("cube", " contour"));
  EXPECT_EQ(GetView().GetAnnotations().Box.X, Range(0.25, 0.25));
  EXPECT_TRUE(Shown.isWindowModified());
  EXPECT_EQ(copies().size(), 1) << "this window's own";
  Press("Ctrl+S");
  EXPECT_THAT(Read("work.json"), AllOf(HasSubstr("0.25"), Not(HasSubstr("saved-as"))));
  Await([&] { return copies().isEmpty(); });
}

TEST_F(Window, AnExportTakesOptionsAndTellsWhatWasLostOrWhyItFailed) {
  Write("tet.vtk", Tetrahedron());
  Open("tet.vtk", {{"surface"}});
  ExpectFileDialog(PathOf("skin.stl"));
  Expect([&](QWidget& dialog) { Find<QComboBox>("encoding", &dialog).setCurrentText("ASCII"); });
  ExpectButton("OK");
  Press("Ctrl+E");
  EXPECT_THAT(ReadMessageBox(), HasSubstr("pressure"));
  EXPECT_THAT(Read("skin.stl"), HasSubstr("facet normal"));
  ExpectFileDialog(PathOf("skin.xyz"));
  Press("Ctrl+E");
  EXPECT_THAT(ReadMessageBox(), HasSubstr(".xyz"));
}

TEST_F(Window, APictureAndFramesAreSavedAtAChosenSize) {
  const auto save = [&](const char* command, int width, int height, const std::string& name) {
    Expect([=, this](QWidget& dialog) {
      Find<QSpinBox>("width", &dialog).setValue(width);
      Find<QSpinBox>("height", &dialog).setValue(height);
    });
    ExpectButton("OK");
    ExpectFileDialog(PathOf(name));
    Command(command);
  };
  WriteSeries();
  Open("series.pvd");
  Type("color maximum", "23");
  const QImage shown = Picture();
  save("Save a picture…", 1680, 1260, "large");
  Await([&] { return !LoadPicture("large.png").isNull(); });
  EXPECT_EQ(LoadPicture("large.png").size(), QSize(1680, 1260));
  EXPECT_NEAR(CoveredShare(LoadPicture("large.png").scaled(shown.size())), CoveredShare(shown), 0.005);
  EXPECT_EQ(Picture(), shown);

  save("Save animation frames…", 320, 200, "film.png");
  Await([&] { return !LoadPicture("film-0001.png").isNull() && !Work.GetGraph().Time; });
  EXPECT_EQ(LoadPicture("film-0000.png").size(), QSize(320, 200));
  const auto greenOf = [&](const std::string& name) {
    const QImage frame = LoadPicture(name);
    int greenest = 0;
    for (int x = 100; x < 220; ++x) greenest = std::max(greenest, frame.pixelColor(x, 120).green());
    return greenest;
  };
  EXPECT_GT(greenOf("film-0001.png"), greenOf("film-0000.png") + 40) << "from violet to yellow";
}

TEST_F(Window, TheLayoutAndTheThemeAreRemembered) {
  Command("Dark theme");
  Command("Table");
  Command("Information");
  EXPECT_LT(Shown.grab().toImage().pixelColor(Shown.width() / 2, 4).value(), 80);
  ASSERT_TRUE(Shown.close());
  gui::ApplyTheme(gui::Theme::Light);

  WindowDriver again({});
  EXPECT_TRUE(gui::IsThemeDark());
  EXPECT_TRUE(again.Find<QDockWidget>("Table").isVisible());
  EXPECT_FALSE(again.Find<QDockWidget>("Information").isVisible());
  again.Command("Restore the layout");
  EXPECT_FALSE(again.Find<QDockWidget>("Table").isVisible());
}

TEST_F(WindowHome, SettingsOfTheFirstVersionAreReadAndNewerOnesAreLeftAlone) {
  const std::string first = Read(VIZLET_FIXTURES "/window-1.ini");
  Write("config/vizlet/window.ini", first);
  EXPECT_EQ(gui::Preferences::Read().Colors, gui::Theme::Dark);
  EXPECT_EQ(gui::Preferences::Read().RecentFiles, QStringList({"/data/wing, left.vtu", "/data/work.json"}));
  EXPECT_TRUE(WindowDriver({}).Find<QDockWidget>("Chart").isVisible());

  const std::string newer = QString(first.c_str()).replace("version=1", "version=200").toStdString();
  Write("config/vizlet/window.ini", newer);
  EXPECT_EQ(gui::Preferences::Read().Colors, gui::Theme::System);
  gui::RememberFile("a.vtk");
  EXPECT_EQ(Read("config/vizlet/window.ini"), newer);
}

}  // namespace vizlet::test
