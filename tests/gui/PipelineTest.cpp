#include <QMenu>
#include <QTextDocument>

#include "gui/Window.h"
#include "gui/document/Preferences.h"

namespace vizlet::test {

TEST_F(Window, AFilterIsAddedEditedAndRemoved) {
  AddFilter("block");
  const QImage cube = Picture();
  AddFilter("contour");
  EXPECT_EQ(Used("field"), "x") << "the field on show";
  EXPECT_EQ(GetView().GetAnnotations().Box.X, Range(0.5, 0.5));
  Type("values", "0.25,0.75");
  EXPECT_EQ(GetView().GetAnnotations().Box.X, Range(0.25, 0.75));
  Command("Remove");
  EXPECT_THAT(RowsOf("pipeline"), ElementsAre("block"));
  EXPECT_EQ(Picture(), cube);
  Command("Remove");
  EXPECT_TRUE(Find<QWidget>("welcome").isVisible());
}

TEST_F(Window, BranchesAreRenamedAndHiddenAndAllOfItIsUndoneAndRedone) {
  std::vector<std::pair<pipeline::Graph, double>> history;
  const auto note = [&] { history.emplace_back(Work.GetGraph(), CoveredShare(Picture())); };
  Open("", {{"block"}});
  note();
  AddFilter("contour");
  note();
  ClickNode("block");
  AddFilter("surface");
  note();
  Press("F2");
  TypeInto(*Find<QTreeWidget>("pipeline").findChild<QLineEdit*>(), "skin & bone");
  Settle();
  EXPECT_THAT(RowsOf("pipeline"), ElementsAre("block", " contour", " skin & bone"));
  note();
  Choose("style", "wireframe");
  note();
  ClickNode("contour", true);
  EXPECT_EQ(Work.FindSelected()->Filter, "surface");
  note();
  EXPECT_LT(history.back().second, history[1].second / 2);

  for (std::size_t step = history.size() - 1; step-- > 0;) {
    Press("Ctrl+Z");
    EXPECT_EQ(std::pair(Work.GetGraph(), CoveredShare(Picture())), history[step]) << step;
  }
  for (std::size_t step = 1; step < history.size(); ++step) Press("Ctrl+Y");
  EXPECT_EQ(std::pair(Work.GetGraph(), CoveredShare(Picture())), history.back());
}

TEST_F(Window, ThePaletteSearchesSummariesAndSaysWhyAFilterDoesNotFit) {
  Write("bare.vtk", Tetrahedron().substr(0, Tetrahedron().find("POINT_DATA")));
  Open("bare.vtk");
  Press("Ctrl+F");
  Type("filter search", "echo");
  EXPECT_THAT(RowsOf("filters"), ElementsAre("echo=needs a numeric field of 1 component"));
  EXPECT_THAT(RowsOf("pipeline"), ElementsAre("bare.vtk"));
  Type("filter search", "nothing KEEPS");
  EXPECT_THAT(RowsOf("pipeline"), ElementsAre("bare.vtk", " discard"));
}

TEST_F(Window, EveryBuiltInFilterRunsAsItIsAddedToSomethingThatFits) {
  WriteSeries();
  pipeline::Graph graph;
  const auto add = [&](const pipeline::Node& node) { return graph.Add(node); };
  const gui::NodeId flow = add({.Filter = "flow", .Values = {{"size", "4"}}});
  const std::vector inputs{flow, add({.Parent = flow, .Filter = "surface"}),
                           add({.Parent = flow, .Filter = "streamlines", .Values = {{"count", "2"}}}),
                           add({.Parent = flow, .Filter = "gradient", .Values = {{"field", "velocity"}}}),
                           add({.File = PathOf("series.pvd")})};
  graph.Views[0] = {};
  Work.GetDocument().Reset(graph, {});
  // Drawing would take most of the time.
  StopDrawing();
  Settle();
  const std::shared_ptr<const engine::Catalog> offers = Work.GetState().Offers;
  std::map<std::string, std::string> failures;
  for (const engine::FilterDescription& filter : offers->Filters) {
    if (filter.IsSource ||
        !std::ranges::find(offers->Plugins, filter.Plugin, &engine::PluginDescription::Name)->IsBuiltIn)
      continue;
    failures[filter.Name] = "nothing fits";
    for (const gui::NodeId input : inputs) {
      if (!failures.contains(filter.Name) || !engine::ExplainMisfit(filter, Work.FindData(input)).empty())
        continue;
      Work.Select(input);
      gui::AddFilter(Work, filter, {});
      Settle();
      failures[filter.Name] = GetSelected().Cause.Message;
      if (GetSelected().Now == engine::Status::Done) failures.erase(filter.Name);
      Command("Remove");
    }
  }
  EXPECT_THAT(failures,
              ElementsAre(testing::Key("difference"), testing::Key("distance"), testing::Key("rename-field")))
      << "which have to be given a second input, and two names";
}

TEST_F(Window, AnEditRerunsOnlyWhatLiesDownstream) {
  Open("", {{"block"}, {"hazard", {{"diary", PathOf("diary")}}}, {"echo", {{"field", "x"}}}});
  Type("text", "other");
  Choose("color map", "heat");
  EXPECT_EQ(Used("text"), "other");
  EXPECT_EQ(Read("diary"), ".");
}

TEST_F(Window, NoWidgetTakesANameOrANoteForMarkup) {
  const std::string name = "<i>[*]&a.vtk";
  Write(name, Tetrahedron(1, "<b>$p$</b>"));
  Shown.GetFiles().Open(PathOf(name));
  Settle();
  AddFilter("echo");
  Type("text", "<h1>");
  EXPECT_THAT(Messages(), HasSubstr("text is [<h1>]"));
  EXPECT_EQ(GetLegend().Title, "<b>$p$</b>");
  EXPECT_THAT(Shown.windowHandle()->title().toStdString(), testing::StartsWith(name + "* "));

  ClickNode(name.c_str());
  const auto asRead = [](const QString& tip) {
    QTextDocument read;
    Qt::mightBeRichText(tip) ? read.setHtml(tip) : read.setPlainText(tip);
    return read.toPlainText().toStdString();
  };
  EXPECT_EQ(asRead(FindRow("pipeline", name.c_str()).toolTip(0)), PathOf(name));
  EXPECT_THAT(asRead(FindRow("information", "<b>$p$</b>").toolTip(0)), HasSubstr("<b>$p$</b>"));
  Command("Remove");
  for (const QLabel* label : Shown.findChildren<QLabel*>())
    EXPECT_EQ(label->textFormat(), Qt::PlainText) << label->text().toStdString();
  EXPECT_NO_THROW(Find<QAbstractButton>("<i>[*]&&a.vtk")) << "among the recent files";
  for (const QAction* action : Shown.findChildren<QAction*>()) {
    EXPECT_FALSE(action->text().contains("]&a")) << action->text().toStdString();
    EXPECT_FALSE(action->toolTip().contains("<i>")) << action->toolTip().toStdString();
  }
}

TEST_F(Window, TheCameraStaysWhereTheUserPutIt) {
  Open("", {{"block"}});
  const QImage framed = Picture();
  Drag(GetView(), {300, 300}, {420, 330});
  const QImage turned = Picture();
  EXPECT_GT(std::abs(CoveredShare(turned) - CoveredShare(framed)), 3e-3);
  AddFilter("triangulate");
  EXPECT_NEAR(CoveredShare(Picture()), CoveredShare(turned), 1e-3);
  Command("Remove");
  Press("Ctrl+R");
  EXPECT_EQ(Picture(), framed);
}

TEST_F(Window, TheGpuIsRememberedAndWithoutOneTheErrorSaysHowToGoBack) {
  if (cont::RuntimeDeviceTracker().CanRunOn(cont::DeviceAdapterTagCuda{})) GTEST_SKIP() << "there is a GPU";
  Write("tet.vtk", Tetrahedron());
  Open("tet.vtk", {{"contour"}});
  Command("Run filters on the GPU");
  EXPECT_TRUE(gui::Preferences::Read().UsesGpu);
  EXPECT_THAT(Messages(), AllOf(HasSubstr("Cuda"), HasSubstr("Turn off Edit > Run filters on the GPU")));
  Command("Run filters on the GPU");
  EXPECT_EQ(Messages(), "");
  EXPECT_EQ(GetSelected().Report.Device, "threads");
}

TEST_F(Window, TimeIsSteppedAndPlayed) {
  EXPECT_FALSE(Find<QSlider>("time").isVisible());
  WriteSeries();
  Open("series.pvd");
  EXPECT_EQ(GetDrawnRange(), Range(10, 13));
  QTest::keyClick(&Find<QSlider>("time"), Qt::Key_End);
  Settle();
  EXPECT_EQ(GetDrawnRange(), Range(20, 23));
  EXPECT_THAT(Find<QLabel>("time label").text().toStdString(), HasSubstr("time 2.0 "));
  QTest::mouseClick(&Find<QAbstractButton>("Play"), Qt::LeftButton);
  for (const int first : {10, 20, 10}) Await([&] { return GetDrawnRange().Min == first; });
  Click("Play");
  EXPECT_LE(Work.GetDocument().GetHistory().count(), 2) << "playing is one step";
}

}  // namespace vizlet::test
