// Several views, movies from the window, and pictures that say when they are not what was asked for.
#include <QProgressDialog>
#include <QScopeGuard>

#include "gui/Window.h"
#include "gui/commands/FilterSearch.h"

namespace vizlet::test {

class Views : public Window {
protected:
  /// The left or the right one of two views, without the frame that marks the active one.
  QImage Half(int side) { return Picture().copy(280 * side + 4, 4, 272, 412); }
  void ClickHalf(int side) {
    QTest::mouseClick(&GetView(), Qt::LeftButton, {}, {280 * side + 20, 20});
    Settle();
  }
  void ExpectSaving(const std::string& name) {
    ExpectButton("OK");
    ExpectFileDialog(PathOf(name));
  }
  void AwaitRecorder() {
    Await([&] {
      QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
      return Shown.findChild<QProgressDialog*>() == nullptr;
    });
    Settle();
  }
};

TEST_F(Views, EachHasItsOwnNodesAndColoursAndAllOfItIsUndone) {
  Open("", {{"block"}});
  const QImage single = Picture();
  Command("Add a view");
  EXPECT_EQ(Work.GetViewIndex(), 1U);
  const QImage left = Half(0);
  EXPECT_NEAR(CoveredShare(Half(1)), CoveredShare(left), 0.01);
  AddFilter("contour");
  EXPECT_THAT(Work.ListDrawn(0), ElementsAre(1));
  EXPECT_THAT(Work.ListDrawn(1), ElementsAre(2));
  EXPECT_EQ(Half(0), left);
  EXPECT_LT(CoveredShare(Half(1)), CoveredShare(left));

  ClickHalf(0);
  EXPECT_EQ(Work.GetViewIndex(), 0U);
  gui::EditDisplay(Work, 1, [](gui::Display& display) { display.ColorBy = gui::Coloring(); });
  Settle();
  EXPECT_NE(Half(0), left);
  EXPECT_EQ(GetLegend().Title, "none");
  ClickHalf(1);
  EXPECT_EQ(GetLegend().Title, "x");
  ClickHalf(0);
  Command("Close the view");
  EXPECT_THAT(Work.ListDrawn(), ElementsAre(2));
  for (int step = 0; step < 4; ++step) Press("Ctrl+Z");
  EXPECT_EQ(Picture(), single);
}

TEST_F(Views, LinkedCamerasMoveTogetherUntilOneIsUnlinked) {
  Open("", {{"block"}});
  Command("Add a view");
  const QImage before = Half(0);
  Drag(GetView(), {400, 300}, {460, 330});
  const gui::Camera turned = GetView().GetCamera();
  const QImage left = Half(0);
  EXPECT_NE(left, before);
  EXPECT_NEAR(CoveredShare(left), CoveredShare(Half(1)), 0.01);
  EXPECT_EQ(PixelOf(turned.Focus), QPoint(420, 210)) << "tools work in the active view";

  Command("Link the camera");
  EXPECT_EQ(GetView().GetCamera(), turned);
  Drag(GetView(), {400, 300}, {340, 200});
  EXPECT_NE(GetView().GetCamera(), turned);
  EXPECT_EQ(Half(0), left);
  Press("Ctrl+Z");
  EXPECT_EQ(GetView().GetCamera(), turned);
}

TEST_F(Views, AreSavedAndRenderedAsTheWindowExportsThem) {
  Open("", {{"block"}});
  Command("Add a view");
  AddFilter("contour");
  Command("Stack the views");
  Command("Link the camera");
  Drag(GetView(), {300, 300}, {360, 330});
  ExpectSaving("window.png");
  Command("Save a picture…");
  AwaitRecorder();
  ExpectFileDialog(PathOf("two.json"));
  Press("Ctrl+S");
  Output("vizlet render two.json -o command.png");
  EXPECT_EQ(LoadPicture("window.png").size(), QSize(560, 420));
  EXPECT_EQ(LoadPicture("command.png"), LoadPicture("window.png"));
  Press("Ctrl+N");
  Shown.GetFiles().Open(PathOf("two.json"));
  Settle();
  EXPECT_EQ(GetView().TakePicture({560, 420}), LoadPicture("window.png"));
}

TEST_F(Views, AddingANodeLeavesTheCameraUnlessItIsDataFromElsewhere) {
  Write("tet.vtk", Tetrahedron());
  std::string far = Tetrahedron();
  Write("far.vtk", far.replace(far.find("0 0 0 3 0 0 0 2 0 0 0 1"), 23, "9 0 0 12 0 0 9 2 0 9 0 1"));
  Open("", {{"block"}});
  const gui::Camera camera = GetView().GetCamera();
  AddFilter("contour");
  Shown.GetFiles().Open(PathOf("tet.vtk"));
  Settle();
  EXPECT_EQ(GetView().GetCamera(), camera);
  Shown.GetFiles().Open(PathOf("far.vtk"));
  Settle();
  EXPECT_EQ(GetView().GetCamera().Focus[0], 6);
}

TEST_F(Views, AStalePictureLooksSoAndIsSavedOnlyAfterAQuestion) {
  Open("", {{"block"}, {"hazard"}});
  const QImage good = Picture();
  Type("how", "throw");
  const auto hasBanner = [](const QImage& picture) { return picture.pixelColor(2, 2) == QColor(0xb3261e); };
  EXPECT_TRUE(hasBanner(Picture()));
  for (const QString answer : {"Cancel", "Use it anyway"}) {
    EXPECT_THAT(List(), Not(testing::Contains("stale.png")));
    ExpectSaving("stale.png");
    Expect([&](QWidget& dialog) {
      EXPECT_THAT(static_cast<QMessageBox&>(dialog).text().toStdString(),
                  HasSubstr("hazard failed, and its earlier result is shown"));
      answer == "Cancel" ? QTest::keyClick(&dialog, Qt::Key_Escape)
                         : Find<QAbstractButton>(answer, &dialog).click();
    });
    Command("Save a picture…");
    AwaitRecorder();
  }
  EXPECT_TRUE(hasBanner(LoadPicture("stale.png")));
  Type("how", "pass");
  EXPECT_EQ(Picture(), good);
}

TEST_F(Views, AMovieHasEveryStepOrIsNotSaved) {
  WriteSeries();
  Open("series.pvd");
  ExpectSaving("film.mp4");
  Command("Save a movie…");
  AwaitRecorder();
  EXPECT_EQ(
      Output("ffprobe -v error -count_frames -show_entries stream=width,nb_read_frames -of csv=p=0 film.mp4"),
      "560,2\n");
  EXPECT_FALSE(Work.GetGraph().Time) << "the time is as it was";

  ExpectSaving("cancelled.gif");
  const auto cancel = std::make_unique<QObject>();
  Work.Watch(cancel.get(), [&] {
    auto* progress = Shown.findChild<QProgressDialog*>();
    if (progress != nullptr && progress->value() == 1) Find<QAbstractButton>("Cancel", progress).click();
  });
  Command("Save a movie…");
  AwaitRecorder();
  EXPECT_THAT(List(), Not(testing::Contains("cancelled.gif")));

  const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
  qputenv("PATH", PathOf("").c_str());
  Command("Save a movie…");
  EXPECT_THAT(ReadMessageBox(), HasSubstr("install ffmpeg"));
}

TEST_F(Views, AMovieEndsWhenAnotherPipelineIsOpened) {
  WriteSeries();
  Open("series.pvd");
  const pipeline::Graph other = Work.GetGraph();
  ExpectSaving("film.gif");
  const auto replace = std::make_unique<QObject>();
  Work.Watch(replace.get(), [&, opening = Work.GetDocument().GetOpening()] {
    if (Shown.findChild<QProgressDialog*>() != nullptr && Work.GetDocument().GetOpening() == opening)
      Work.GetDocument().Reset(other, {});
  });
  Command("Save a movie…");
  EXPECT_THAT(ReadMessageBox(), HasSubstr("another pipeline was opened"));
  EXPECT_THAT(List(), Not(testing::Contains("film.gif")));
  EXPECT_FALSE(Work.GetDocument().IsModified());
}

TEST_F(Views, AHiddenNodeDoesNotHoldUpAVisibleOne) {
  pipeline::Graph graph;
  const gui::NodeId block = graph.Add({.Filter = "block"});
  const gui::NodeId endless = graph.Add({.Parent = block, .Filter = "hazard", .Values = {{"how", "toil"}}});
  graph.Add({.Parent = block, .Filter = "contour", .Values = {{"field", "x"}}});
  for (const gui::NodeId hidden : {block, endless}) graph.Views[0].Edit(hidden).IsVisible = false;
  Work.GetDocument().Reset(graph, {});
  const auto awaitLevel = [&](Float64 level) {
    Await([&] {
      return GetView().GetAnnotations().Box.X == Range(level, level) &&
             Work.GetNodeState(endless).Now == engine::Status::Running;
    });
  };
  awaitLevel(0.5);
  const int engine = Work.UseEngine().GetEngineProcess();
  TypeInto(Find<QLineEdit>("values"), "0.25");
  awaitLevel(0.25);
  EXPECT_EQ(Work.UseEngine().GetEngineProcess(), engine);
}

TEST_F(Views, AValueFromTheDataDoesNotLookTyped) {
  Open("", {{"block"}, {"contour", {{"field", "x"}}}});
  EXPECT_TRUE(Find<QLineEdit>("values").font().italic());
  EXPECT_FALSE(Find<QComboBox>("field").font().italic());
  const QImage hint = Find<QLabel>("from data").grab().toImage();
  QImage blank = hint;
  blank.fill(hint.pixel(0, 0));
  EXPECT_NE(hint, blank) << "its words can be seen";
  EXPECT_TRUE(Find<QLabel>("from data").isVisible());
  Type("values", "0.5");
  EXPECT_FALSE(Find<QLineEdit>("values").font().italic());
  EXPECT_FALSE(Find<QLabel>("from data").isVisible());
}

TEST_F(Views, AFieldThatAFilterChoosesItselfIsNamedInItsForm) {
  for (const auto& [filter, field] : {std::pair("warp", "displacement"), {"tensor-invariants", "stress"}}) {
    Open("", {{"bracket", {{"detail", "2"}}}, {filter}});
    EXPECT_EQ(Find<QComboBox>("field").currentText().toStdString(), field);
    EXPECT_TRUE(Find<QComboBox>("field").font().italic());
  }
}

TEST_F(Views, ThePaletteFindsAFilterByItsKeywordsAndParameters) {
  Open("", {{"block"}});
  Command("Add a filter…");
  const auto findFirst = [&](const QString& words) {
    Find<QLineEdit>("filter search").setText(words);
    return RowsOf("filters").empty() ? "" : RowsOf("filters").front();
  };
  EXPECT_THAT(findFirst("Peril"), testing::StartsWith("hazard="));
  EXPECT_THAT(findFirst("diary"), testing::StartsWith("hazard="));
  EXPECT_THAT(findFirst("milliseconds to wait"), testing::StartsWith("hazard="));
  EXPECT_THAT(Find<QLabel>("filter about").text().toStdString(), HasSubstr("sleep: Milliseconds"));
}

TEST(FilterSearch, NamesComeBeforeKeywordsSummariesAndParameters) {
  const engine::FilterDescription filter{
      .Name = "sample-line",
      .Summary = "Gives the values between two ends.",
      .Plugin = "sampling",
      .Parameters = {plugin::NumberParameter("count", 1, "How many places.")},
      .Keywords = {"plot over line", "profile"}};
  const auto rank = [&](const QString& words) {
    const std::optional<gui::FilterMatch> match = gui::MatchFilter(filter, words);
    return match ? int{match->Rank} : 99;
  };
  std::vector<int> ranks;
  for (const char* words :
       {"Sample Line", "PlotOverLine", "samp", "line", "over plot", "count", "two ends", "places", "lot"})
    ranks.push_back(rank(words));
  EXPECT_THAT(ranks, ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 99));
}

}  // namespace vizlet::test
