#include "gui/Window.h"
#include "gui/charts/PlotView.h"

namespace vizlet::test {

class Selecting : public Window {
protected:
  void ClickAt(const Vec3f_64& point, Qt::KeyboardModifiers keys = {}) {
    QTest::mouseClick(&GetView(), Qt::LeftButton, keys, PixelOf(point));
    Settle();
  }
  std::string Status() { return Find<QLabel>("selection").text().toStdString(); }
  bool IsHighlighted(const QImage& picture, const Vec3f_64& point) {
    const QColor color = picture.pixelColor(PixelOf(point));
    return std::abs(color.hue() - QColor(255, 90, 200).hue()) < 6 && color.value() > 110;
  }
};

TEST_F(Selecting, ClicksAndABoxSelectCellsWhichBecomeANode) {
  Open("", {{"block", {{"flat", "true"}, {"side", "5"}}}});
  Command("Pick cells");
  ClickAt({0.1, 0.1, 0});
  ClickAt({0.9, 0.6, 0}, Qt::ShiftModifier);
  EXPECT_EQ(Status(), "2 cells of block");
  EXPECT_TRUE(IsHighlighted(Picture(), {0.15, 0.05, 0}));
  EXPECT_FALSE(IsHighlighted(Picture(), {0.4, 0.05, 0}));
  EXPECT_FALSE(IsHighlighted(GetView().TakePicture(GetView().size()), {0.15, 0.05, 0}));

  const gui::Camera camera = GetView().GetCamera();
  Command("Drag a box");
  Drag(GetView(), PixelOf({0.2, 0.2, 0}), PixelOf({0.8, 1.03, 0}));
  EXPECT_EQ(GetView().GetCamera(), camera);
  EXPECT_EQ(Status(), "6 cells of block");
  Type("selection condition", "y > 0.5");
  EXPECT_EQ(Status(), "4 cells of block");
  Choose("selection kind", "points");
  EXPECT_EQ(Status(), "6 points of block");
  Command("Previous selection");
  EXPECT_EQ(Status(), "4 cells of block");

  Command("Extract the selection");
  EXPECT_EQ(GetSelected().Data->Box, Bounds(0.25, 0.75, 0.5, 1, 0, 0));
  EXPECT_EQ(Status(), "");
  Command("Undo Extract the selection");
  EXPECT_THAT(RowsOf("pipeline"), testing::ElementsAre("block"));
}

TEST_F(Selecting, AClickTakesAFaceUpToItsEdgesAndTheCommandLineRepeatsIt) {
  Open("", {{"block", {{"side", "4"}}}});
  Command("+x");
  Command("Pick faces");
  ClickAt({1, 0.2, 0.8});
  EXPECT_EQ(Status(), "9 surface cells of block");
  EXPECT_TRUE(IsHighlighted(Picture(), {1, 0.85, 0.15}));
  Command("Extract the selection");
  EXPECT_EQ(GetSelected().Data->Box, Bounds(1, 1, 0, 1, 0, 1));
  ExpectFileDialog(PathOf("face.json"));
  Press("Ctrl+S");
  EXPECT_THAT(Output("vizlet run face.json -f integrate -f keep-fields fields=size -o -"),
              testing::StartsWith("size\n1"));
}

TEST_F(Selecting, AConditionThatIsWrongSaysWhyAndCannotBeExtracted) {
  Open("", {{"block", {{"side", "3"}}}});
  Command("Select by a condition…");
  Type("selection condition", "constnt > 1");
  EXPECT_THAT(Status(), HasSubstr("did you mean \"constant\""));
  EXPECT_THROW(Command("Extract the selection"), std::runtime_error);
  Type("selection condition", "z < 0.5");
  EXPECT_EQ(Status(), "4 cells of block");
  Command("Invert the selection");
  Command("Extract the selection");
  EXPECT_EQ(GetSelected().Data->Box.Z, Range(0.5, 1));
}

TEST_F(Selecting, OneClickChartsThePickedPointsHistory) {
  for (const int step : {1, 2, 5}) Write("step_" + std::to_string(step) + ".vtk", Tetrahedron(10 * step));
  Open("step_*.vtk");
  Command("Pick points");
  ClickAt({0.5, 0.4, 0.2});
  const auto index = static_cast<Float64>(Work.GetPick()->Found.Index);
  Command("Chart the pick's history");
  const auto& view = dynamic_cast<gui::PlotView&>(Find<QWidget>("plot"));
  ASSERT_TRUE(view.isVisible());
  EXPECT_THAT(view.GetPlot().Curves.at(0).X.Values, testing::ElementsAre(1, 2, 5));
  EXPECT_THAT(view.GetPlot().Curves.at(0).Y.Values, testing::ElementsAre(10 + index, 20 + index, 50 + index));
}

}  // namespace vizlet::test
