#include <QCheckBox>
#include <QMenu>

#include <vizlet/plugin/Settings.h>

#include "gui/Window.h"

namespace vizlet::test {

TEST_F(Window, AFormShowsDefaultsThatComeFromTheData) {
  Write("tet.vtk", Tetrahedron());
  Open("tet.vtk");
  AddFilter("echo");
  EXPECT_EQ(TextOf("number"), "1.5");
  EXPECT_EQ(Find<QComboBox>("field").currentText(), "pressure");
  EXPECT_EQ(TextOf("levels"), "2.5");
  EXPECT_EQ(TextOf("origin x"), "1.5");
  EXPECT_EQ(TextOf("high y"), "2");
  EXPECT_EQ(TextOf("end z"), "1");
  EXPECT_DOUBLE_EQ(std::stod(Used("radius")), std::sqrt(14) / 4);
  EXPECT_EQ(TextOf("radius"), "0.93541") << "with digits that fit the box";
}

TEST_F(Window, EveryKindOfParameterReachesTheFilter) {
  Write("tet.vtk", Tetrahedron());
  Open("", {{"block"}, {"echo", {{"field", "x"}}}});
  const std::string path = PathOf("tet.vtk");
  const plugin::Settings typed{{"number", "-2.5"}, {"integer", "7"}, {"text", "a b"},
                               {"radius", "0.5"},  {"file", path},   {"other", path}};
  for (const auto& [name, text] : typed) Type(QString::fromStdString(name), QString::fromStdString(text));
  for (const char* part : {"vector y", "normal y", "low y", "center y", "start y"}) Type(part, "-4");
  QTest::keyClick(&Find<QCheckBox>("flag"), Qt::Key_Space);
  Choose("choice", "second");
  Type("levels", "0.1,0.2");

  for (const auto& [name, text] : typed) EXPECT_EQ(Used(name), text);
  EXPECT_THAT((std::vector{Used("vector"), Used("normal"), Used("low"), Used("center"), Used("start")}),
              ElementsAre("1,-4,3", "1,-4,0", "0,-4,0", "0.5,-4,0.5", "0,-4,0"));
  EXPECT_THAT((std::vector{Used("flag"), Used("choice"), Used("levels")}),
              ElementsAre("true", "second", "0.1,0.2"));

  Choose("field", "constant");
  EXPECT_EQ(Used("levels"), "7") << "a new field brings its own level";
  Click("Restore defaults");
  EXPECT_THAT((std::vector{Used("number"), TextOf("number"), Used("field")}),
              ElementsAre("1.5", "1.5", "constant"));
}

TEST_F(Window, AChosenFileArrivesAlthoughItsFormWasReplacedMeanwhile) {
  Write("tet.vtk", Tetrahedron());
  Open("", {{"block"}, {"echo", {{"field", "x"}}}});
  Expect([this](QWidget&) {
    const QPointer<QWidget> button = &Find<QAbstractButton>("file browse");
    Work.Select(1);
    Await([&] { return button.isNull(); });
    ExpectFileDialog(PathOf("tet.vtk"));
  });
  Click("file browse");
  EXPECT_THAT(Work.GetGraph().Find(2)->Values, testing::Contains(testing::Pair("file", PathOf("tet.vtk"))));
}

TEST_F(Window, SlidersSpanLimitsOrTheFieldAndTheNewestValueWins) {
  Write("tet.vtk", Tetrahedron(10));
  Open("tet.vtk", {{"echo"}});
  QTest::keyClick(&Find<QSlider>("levels slider"), Qt::Key_End);
  QTest::keyClick(&Find<QSlider>("number slider"), Qt::Key_Home);
  for (int i = 0; i < 4; ++i) QTest::keyClick(&Find<QSlider>("integer slider"), Qt::Key_Right);
  Settle();
  EXPECT_THAT((std::vector{Used("levels"), Used("number"), Used("integer")}), ElementsAre("13", "-10", "7"));
}

TEST_F(Window, ABadValueIsNamedAndCanBeMended) {
  Open("", {{"block"}, {"echo", {{"field", "x"}}}});
  Type("number", "1,5");
  EXPECT_THAT(Messages(), HasSubstr("number=1,5"));
  EXPECT_EQ(TextOf("number"), "1,5");
  Type("number", "");
  EXPECT_THAT(Messages(), Not(HasSubstr("Error")));
  EXPECT_EQ(TextOf("number"), "1.5");
}

TEST_F(Window, ADragOfASliderIsOneStepAndTheOldPictureStaysMeanwhile) {
  Open("", {{"block"}, {"contour", {{"field", "x"}}}});
  auto& slider = Find<QSlider>("values slider");
  Drag(slider, slider.rect().center(), {slider.width() * 3 / 4, slider.height() / 2});
  const Float64 dragged = std::stod(Used("values"));
  EXPECT_NEAR(dragged, 0.77, 0.05);
  EXPECT_NEAR(GetSelected().Picture->Drawn.Box.X.Min, dragged, 1e-6);

  const auto picture = GetView().GetLayers().at(0).Picture;
  QTest::keyClick(&slider, Qt::Key_Left);
  EXPECT_EQ(gui::PlanLayers(Work, 0).at(0).Picture, picture);
  Settle();
  EXPECT_NE(GetView().GetLayers().at(0).Picture, picture);

  Press("Ctrl+Z");
  EXPECT_EQ(std::stod(Used("values")), dragged);
  Press("Ctrl+Z");
  EXPECT_EQ(Used("values"), "0.5");
  EXPECT_FALSE(Work.GetDocument().IsModified());
  Press("Ctrl+Shift+Z");
  EXPECT_EQ(std::stod(TextOf("values")), dragged);
}

TEST_F(Window, UndoReachesThePipelineFromABoxUnlessSomethingIsBeingTypedThere) {
  Open("", {{"block"}, {"contour", {{"field", "x"}}}});
  auto& line = Find<QLineEdit>("values");
  Type("values", "0.25");
  QTest::keyClicks(&line, "9");
  Press("Ctrl+Z", &line);
  EXPECT_EQ(TextOf("values"), "0.25");
  EXPECT_EQ(Used("values"), "0.25");
  Press("Ctrl+Z", &line);
  EXPECT_EQ(Used("values"), "0.5");
}

TEST_F(Window, LimitsSlideOverTheirFieldAndATextTakesNamesFromAList) {
  Write("tet.vtk", Tetrahedron(10));
  Open("tet.vtk", {{"isovolume"}});
  QTest::keyClick(&Find<QSlider>("max slider"), Qt::Key_PageDown);
  Settle();
  EXPECT_EQ(Used("max"), "12.85");

  AddFilter("calculator");
  const auto putInFirstName = [&] {
    Find<QAction>("expression names").trigger();
    auto& menu = dynamic_cast<QMenu&>(*QApplication::activePopupWidget());
    QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(menu.actions().at(0)).center());
    Settle();
  };
  putInFirstName();
  EXPECT_EQ(Used("expression"), "pressure");
  QTest::keyClicks(&Find<QLineEdit>("expression"), " * ");
  putInFirstName();
  EXPECT_EQ(Used("expression"), "pressure * pressure");
  EXPECT_EQ(GetColorRange().Min, 100);
}

TEST_F(Window, OnlyTheParametersInUseHaveRows) {
  Open("", {{"block"}, {"either", {{"radius", "2"}}}});
  EXPECT_EQ(Find<QComboBox>("by").currentText(), "sphere");
  EXPECT_THROW(Find<QComboBox>("field"), std::runtime_error);
  Type("radius", "");
  EXPECT_EQ(Used("by"), "sphere") << "the choice outlasts the value that it was inferred from";
  Type("radius", "3");
  Choose("by", "field");
  EXPECT_EQ(Messages(), "");
  EXPECT_THROW(Find<QLineEdit>("radius"), std::runtime_error);
  EXPECT_EQ(Used("field"), "x") << "the field on show";

  EXPECT_EQ(Find<QComboBox>("weight").currentText(), "(not set)");
  Choose("weight", "constant");
  EXPECT_EQ(Used("weight"), "constant");
  Choose("weight", "(not set)");
  EXPECT_EQ(Used("weight"), "");
}

TEST_F(Window, HandlesMoveEachShapeInOneStep) {
  Open("", {{"block", {{"flat", "true"}}},
            {"echo",
             {{"field", "x"},
              {"origin", "0.2,0.8,0"},
              {"center", "0.8,0.2,0"},
              {"radius", "0.1"},
              {"start", "0.1,0.1,0"},
              {"end", "0.3,0.3,0"}}}});
  const gui::Camera camera = GetView().GetCamera();
  const auto drags = [&](const Vec3f_64& from, const Vec3f_64& to, const std::string& part,
                         const std::vector<Float64>& wanted) {
    const int steps = Work.GetDocument().GetHistory().count();
    Drag(GetView(), PixelOf(from), PixelOf(to));
    EXPECT_THAT(plugin::ParseNumbers(plugin::ListParameter(part, {}, {}), Used(part)),
                testing::Pointwise(testing::DoubleNear(0.015), wanted))
        << part;
    EXPECT_EQ(Work.GetDocument().GetHistory().count(), steps + 1) << part;
  };
  const QPoint grip = PixelOf({0.2, 0.8, 0});
  EXPECT_EQ(Picture().pixelColor(grip), QColor(255, 170, 60));
  drags({0.2, 0.8, 0}, {0.3, 0.7, 0}, "origin", {0.3, 0.8, 0});
  drags({0.3 + std::sqrt(2) / 5, 0.8, 0}, {0.3, 0.6, 0}, "normal", {0, -1, 0});
  drags({1, 0.5, 0}, {0.9, 0.6, 0}, "high", {0.9, 1, 0});
  drags({0.45, 0.5, 0}, {0.5, 0.45, 0}, "low", {0.05, -0.05, 0});
  drags({0.9, 0.2, 0}, {0.95, 0.2, 0}, "radius", {0.15});
  drags({0.8, 0.2, 0}, {0.7, 0.3, 0}, "center", {0.7, 0.3, 0});
  drags({0.3, 0.3, 0}, {0.4, 0.2, 0}, "end", {0.4, 0.2, 0});
  EXPECT_EQ(GetView().GetCamera().Position, camera.Position);

  Click("along x");
  QTest::keyClick(&Find<QSlider>("slide to slider"), Qt::Key_End);
  Settle();
  EXPECT_EQ(Used("origin"), "1,0.8,0");
}

}  // namespace vizlet::test
