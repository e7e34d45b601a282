#include <QClipboard>
#include <QMenu>

#include "gui/Window.h"

namespace vizlet::test {

class Inputs : public Window {
protected:
  void Load(const std::string& nodes, const std::string& more = "") {
    Write("work.json", R"({"vizlet-pipeline": 2, "nodes": [)" + nodes + ']' + more + '}');
    Shown.GetFiles().Open(PathOf("work.json"));
    Settle();
  }
  /// Picks a node from a menu, and gives the names of those that could not be picked.
  std::vector<std::string> PickFrom(QMenu& menu, const QString& name) {
    std::vector<std::string> disabled;
    QAction* wanted = nullptr;
    for (QAction* action : menu.actions()) {
      if (!action->isEnabled()) disabled.push_back(action->text().toStdString());
      if (action->text() == name) wanted = action;
    }
    if (wanted == nullptr) throw std::runtime_error("no node " + name.toStdString());
    menu.setActiveAction(wanted);
    QTest::keyClick(&menu, Qt::Key_Return);
    Settle();
    return disabled;
  }
  std::vector<std::string> PickInput(const QString& parameter, const QString& name) {
    Click(parameter + " node");
    return PickFrom(dynamic_cast<QMenu&>(*QApplication::activePopupWidget()), name);
  }
  std::vector<std::string> PickMainInput(const QString& name) {
    for (QMenu* menu : Shown.findChildren<QMenu*>()) {
      if (menu->title() != "Change the &input") continue;
      menu->popup(Shown.pos());
      return PickFrom(*menu, name);
    }
    throw std::runtime_error("no menu of inputs");
  }
  Range RangeOf(gui::NodeId node, const std::string& field) {
    return Work.FindData(node)->FindField(field)->GetRange();
  }

  /// A cube with the field x, resampled onto its own section at x = 0.25.
  const std::string Resampled = R"({"id": 1, "filter": "block"},
      {"id": 2, "parent": 1, "filter": "contour", "settings": {"field": "x", "values": 0.25}},
      {"id": 3, "parent": 1, "filter": "resample", "settings": {"onto": {"node": 2}}})";
};

TEST_F(Inputs, ASecondInputIsAnyNodeThatMakesNoCircleAndIsFollowed) {
  Load(R"({"id": 1, "filter": "block"}, {"id": 2, "parent": 1, "filter": "resample", "settings": {"size": 3}},
          {"id": 3, "parent": 2, "filter": "surface"},
          {"id": 4, "parent": 1, "filter": "contour", "settings": {"field": "x", "values": 0.25}})");
  const std::vector<std::string> rows = RowsOf("pipeline");
  ClickNode("resample");
  Choose("target", "input");
  const pipeline::Graph before = Work.GetGraph();
  EXPECT_THAT(PickInput("onto", "contour"), ElementsAre("surface"));
  EXPECT_EQ(TextOf("onto"), "contour (node)");
  EXPECT_EQ(Work.FindData(3)->Box.X, Range(0.25, 0.25));
  EXPECT_EQ(RowsOf("pipeline"), rows);

  ClickNode("contour");
  Type("values", "0.75");
  EXPECT_EQ(Work.FindData(3)->Box.X, Range(0.75, 0.75));
  Press("Ctrl+Z");
  EXPECT_EQ(Work.FindData(3)->Box.X, Range(0.25, 0.25));
  Press("Ctrl+Z");
  EXPECT_EQ(Work.GetGraph(), before);
}

TEST_F(Inputs, ANodeOutlastsOtherSettingsAndGivesWayToAFileOrAnotherChoice) {
  Write("tet.vtk", Tetrahedron());
  Load(Resampled);
  Type("tolerance", "0.01");
  EXPECT_EQ(Work.FindSelected()->Inputs.at("onto"), 2);
  EXPECT_FALSE(Work.FindSelected()->Values.contains("onto"));
  Type("onto", PathOf("tet.vtk").c_str());
  EXPECT_EQ(GetSelected().Data->Box.X, Range(0, 3));
  PickInput("onto", "contour");
  EXPECT_EQ(GetSelected().Data->Box.X, Range(0.25, 0.25));
  Choose("target", "grid");
  EXPECT_THAT(Work.FindSelected()->Inputs, testing::IsEmpty());
}

TEST_F(Inputs, ACrashInASecondInputIsBlamedOnItAndBlocksItsUser) {
  Load(
      R"({"id": 1, "filter": "block"}, {"id": 2, "parent": 1, "filter": "hazard", "settings": {"how": "crash"}},
          {"id": 3, "parent": 1, "filter": "resample", "settings": {"onto": {"node": 2}}})");
  EXPECT_TRUE(Work.GetNodeState(2).Cause.IsCrash);
  EXPECT_EQ(Work.GetNodeState(3).Now, engine::Status::Blocked);
  ClickNode("hazard");
  Command("Remove");
  EXPECT_EQ(Work.GetNodeState(3).Now, engine::Status::Done) << "it takes the hazard's input";
}

TEST_F(Inputs, ASecondFileWithTimeStepsGivesTheWindowItsTimes) {
  Write("a.vtk", Tetrahedron());
  Output("vizlet run a.vtk -f transform translate=1,0,0 -o b.vtk");
  Write("moving.pvd", R"(<VTKFile type="Collection"><Collection><DataSet timestep="0" file="a.vtk"/>
                         <DataSet timestep="1" file="b.vtk"/></Collection></VTKFile>)");
  Load(R"({"id": 1, "filter": "block"},
          {"id": 2, "parent": 1, "filter": "resample", "settings": {"onto": {"path": "moving.pvd"}}})");
  EXPECT_THAT(Work.GetState().Times, ElementsAre(0, 1));
  Press("Ctrl+.");
  EXPECT_EQ(GetSelected().Data->Box.X, Range(1, 4));
}

TEST_F(Inputs, ADuplicateIsGivenAnotherMainInputAndBothAreUndone) {
  Write("low.vtk", Tetrahedron(10));
  Write("high.vtk", Tetrahedron(20));
  Load(
      R"({"id": 1, "file": "low.vtk"}, {"id": 2, "parent": 1, "filter": "surface", "display": {"opacity": 0.5}},
          {"id": 3, "file": "high.vtk"})");
  const pipeline::Graph before = Work.GetGraph();
  ClickNode("surface");
  Press("Ctrl+D");
  EXPECT_EQ(Work.GetDisplay(Work.GetSelection()).Opacity, 0.5);
  AddFilter("cell-centers");
  ClickNode("surface 2");
  EXPECT_THAT(PickMainInput("high.vtk"), ElementsAre("cell-centers"));
  EXPECT_THAT(RowsOf("pipeline"),
              ElementsAre("low.vtk", " surface", "high.vtk", " surface 2", "  cell-centers"));
  EXPECT_EQ(RangeOf(2, "pressure"), Range(10, 13));
  EXPECT_EQ(RangeOf(4, "pressure"), Range(20, 23));
  Press("Ctrl+Z");
  EXPECT_EQ(RangeOf(4, "pressure"), Range(10, 13));
  for (int step = 0; step < 2; ++step) Press("Ctrl+Z");
  EXPECT_EQ(Work.GetGraph(), before);
}

TEST_F(Inputs, ABranchIsCopiedAsPythonButNotAsACommand) {
  Load(Resampled);
  QGuiApplication::clipboard()->setText("earlier");
  Command("Copy as a command");
  EXPECT_THAT(ReadMessageBox(), HasSubstr("save the pipeline"));
  EXPECT_EQ(QGuiApplication::clipboard()->text(), "earlier");
  Command("Copy as Python");
  EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(), HasSubstr(".resample(onto="));
}

TEST_F(Inputs, WhatTheWindowDoesNotShowOutlastsAnEditAndASave) {
  Load(Resampled + R"(, {"id": 4, "file": "absent.vtk", "settings": {"fields": "p"}})",
       R"(, "views": [{"nodes": [{"node": 3, "display": {"gloss": 2}}], "options": {"title": "One"}},
                      {"nodes": [{"node": 3, "display": {"opacity": 0.5}}], "options": {"axes": false}}],
            "charts": [{"nodes": [{"node": 2, "display": {"y": "x"}}]}],
            "colors": [{"field": "x", "display": {"bands": 8}}])");
  EXPECT_EQ(TextOf("fields"), "p");
  EXPECT_THAT(Work.ListDrawn(), ElementsAre(3));
  pipeline::Graph wanted = pipeline::ReadGraph(PathOf("work.json"));
  ClickNode("resample");
  Choose("style", "wireframe");
  Press("Ctrl+S");
  wanted.Views[0].Edit(3).Display["style"] = std::string("wireframe");
  for (pipeline::Figure& view : wanted.Views) GetView().GetCamera().WriteInto(view.Options);
  wanted.Views[0].Options["picture-size"] = std::vector{560.0, 420.0};
  EXPECT_EQ(pipeline::ReadGraph(PathOf("work.json")), wanted);
}

TEST_F(Inputs, APipelineOfVersionOneKeepsItsPictureWhenItIsSavedAgain) {
  Write("old.json", R"({"vizlet-pipeline": 1, "nodes": [{"id": 1, "filter": "block", "visible": false},
      {"id": 2, "parent": 1, "filter": "contour", "settings": {"field": "x", "values": "0.25"},
       "display": {"color-by": "points", "field": "x", "color-map": "heat", "range": [0, 0.5]}}],
      "view": {"camera-position": [4, 0.5, 0.5], "camera-focus": [0, 0.5, 0.5], "camera-up": [0, 0, 1],
               "white-background": true}})");
  Shown.GetFiles().Open(PathOf("old.json"));
  Settle();
  EXPECT_THAT(Work.ListDrawn(), ElementsAre(2));
  EXPECT_EQ(GetView().GetCamera().Position, Vec3f_64(4, 0.5, 0.5));
  EXPECT_NEAR(PlaceOnMap(ColorAt(0, 0), gui::FindColorMap("heat")), 0.5, 0.02);
  EXPECT_EQ(ColorAt(0, 0.48), QColor(Qt::white));
  const QImage picture = Picture();
  Press("Ctrl+S");
  EXPECT_THAT(Read("old.json"), HasSubstr(R"("vizlet-pipeline": 2)"));
  Press("Ctrl+N");
  Shown.GetFiles().Open(PathOf("old.json"));
  Settle();
  EXPECT_EQ(Picture(), picture);
}

}  // namespace vizlet::test
