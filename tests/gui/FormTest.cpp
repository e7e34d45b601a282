#include <QCheckBox>
#include <QPushButton>
#include <QSlider>

#include "gui/Window.h"

namespace vizlet::test {

TEST_F(Window, AFormShowsDefaultsThatComeFromTheData) {
  Write("tet.vtk", Tetrahedron());
  Open("tet.vtk");
  Click("echo");
  EXPECT_EQ(TextOf("number"), "1.5");
  EXPECT_EQ(Find<QComboBox>("field").currentText(), "pressure");
  EXPECT_EQ(TextOf("levels"), "2.5");
  EXPECT_EQ(TextOf("origin x"), "1.5");
  EXPECT_EQ(TextOf("high y"), "2");
  EXPECT_EQ(TextOf("end z"), "1");
  EXPECT_DOUBLE_EQ(std::stod(TextOf("radius")), std::sqrt(14) / 4);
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
  QTest::keyClick(Shown.findChild<QPushButton*>(), Qt::Key_Space);
  Settle();
  EXPECT_THAT((std::vector{Used("number"), TextOf("number"), Used("field")}),
              ElementsAre("1.5", "1.5", "constant"));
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

}  // namespace vizlet::test
