#include <vtkMath.h>

#include "gui/Window.h"

namespace vizlet::test {
namespace {

/// An image of two cells side by side, with these cell data.
std::string TwoCells(const std::string& data, const std::string& origin = "0 0 0") {
  return "# vtk DataFile Version 4.2\ntwo\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 3 2 1\nORIGIN " +
         origin + "\nSPACING 1 1 1\nCELL_DATA 2\n" + data + '\n';
}

std::vector<std::string> TickTexts(const Range& range) {
  std::vector<std::string> texts;
  for (const gui::Tick& tick : gui::ChooseTicks(range)) texts.push_back(tick.Text.toStdString());
  return texts;
}

}  // namespace

TEST(ColorMap, GetsLighterEvenly) {
  const auto lightness = [](Float64 position) {
    const Vec3f_64 color = gui::MapColor(position);
    Vec3f_64 lab;
    vtkMath::RGBToLab(&color[0], &lab[0]);
    return lab[0];
  };
  EXPECT_GT(lightness(1) - lightness(0), 55);
  for (int i = 1; i < 20; ++i)
    EXPECT_NEAR(lightness(i / 20.0), std::lerp(lightness(0), lightness(1), i / 20.0), 1.5);
}

TEST(Legend, HasRoundTicksWithEnoughDigits) {
  EXPECT_THAT(TickTexts({-1.01, 1.25}), ElementsAre("-1.01", "-0.5", "0", "0.5", "1", "1.25"));
  EXPECT_THAT(TickTexts({6712344, 6712346}),
              ElementsAre("6712344", "6712344.5", "6712345", "6712345.5", "6712346"));
  EXPECT_THAT(TickTexts({400, 400}), ElementsAre("400"));
}

TEST_F(Window, FlatDataFacesTheViewerInTheLegendsColours) {
  Open("", {{"block", {{"flat", "true"}}}});
  EXPECT_EQ(GetLegend().Title, "x") << "a field that varies comes before a constant one";
  // The square is 0.9 of the view high.
  for (const double right : {-0.4, 0.0, 0.3})
    EXPECT_NEAR(PlaceOnMap(ColorAt(right, 0.3)), 0.5 + right / 0.9, 0.02);
  const QImage picture = Picture();
  EXPECT_NEAR(PlaceOnMap(picture.pixelColor(picture.width() - 26, picture.height() - 38)), 0, 0.03)
      << "the legend's foot";

  Choose("color field", "constant");
  EXPECT_EQ(GetLegend().Values, Range(7, 7));
  EXPECT_NEAR(PlaceOnMap(ColorAt(-0.4, 0)), 0.5, 0.02);
  Choose("color field", "Plain colour");
  EXPECT_EQ(GetLegend().Title, "none");
  EXPECT_LT(ColorAt(0, 0).saturation(), 40);
}

TEST_F(Window, ASolidIsLitSoThatItsSidesDiffer) {
  Open("", {{"block"}});
  Choose("color field", "Plain colour");
  const int front = ColorAt(-0.1, -0.1).value();
  const int side = ColorAt(0.25, -0.05).value();
  EXPECT_GT(std::min(front, side), 100);
  EXPECT_GT(std::abs(front - side), 20);
}

TEST_F(Window, AContourIsColouredByAFieldThatVariesOnIt) {
  Open("", {{"gyroid"}});
  const QString contoured = GetLegend().Title;
  Click("contour");
  EXPECT_NE(GetLegend().Title, contoured);
  EXPECT_GT(GetLegend().Values.Length(), 0.1);
}

TEST_F(Window, AVectorIsColouredByItsLengthOrAComponentFarFromTheOrigin) {
  Write("two.vtk", TwoCells("VECTORS v double\n3 4 0 -12 0 5", "431207000.25 6712344000.75 0"));
  Open("two.vtk");
  EXPECT_EQ(GetLegend().Values, Range(5, 13));
  EXPECT_NEAR(PlaceOnMap(ColorAt(0.4, 0)), 1, 0.02);
  Choose("color component", "x");
  EXPECT_EQ(GetLegend().Title, "v, x");
  EXPECT_NEAR(PlaceOnMap(ColorAt(0.4, 0)), 0, 0.02);
}

TEST_F(Window, BytesAreColoursWhateverTheirOpacity) {
  Write("two.vtk", TwoCells("COLOR_SCALARS paint 4\n1 0 0 0 0 0 1 1"));
  Open("two.vtk");
  EXPECT_EQ(ColorAt(-0.3, 0), QColor(Qt::red));
  EXPECT_EQ(ColorAt(0.3, 0), QColor(Qt::blue));
}

TEST_F(Window, GhostsAreNeitherDrawnNorInTheLegendAndNanIsGrey) {
  Write("two.vtk", TwoCells("FIELD f 2\nrho 1 2 float\n2 1000\nvtkGhostType 1 2 unsigned_char\n0 1"));
  Open("two.vtk");
  EXPECT_EQ(GetLegend().Values, Range(2, 2));
  EXPECT_EQ(Shown.GetAnswer().Drawn.Box.X, Range(0, 1));
  Write("two.vtk", TwoCells("FIELD f 1\nrho 1 2 float\n2 nan"));
  Open("two.vtk");
  EXPECT_NEAR(PlaceOnMap(ColorAt(-0.3, 0)), 0.5, 0.02);
  EXPECT_EQ(ColorAt(0.3, 0), QColor(140, 140, 140));
}

TEST_F(Window, BlocksShareOneLegend) {
  Write("left.vtk", TwoCells("FIELD f 1\nrho 1 2 float\n0 1"));
  Write("right.vtk", TwoCells("FIELD f 1\nrho 1 2 float\n3 4", "2 0 0"));
  Output("vizlet convert left.vtk right.vtk --to vti");
  Write("both.vtm", R"(<VTKFile type="vtkMultiBlockDataSet" version="1.0"><vtkMultiBlockDataSet>
    <DataSet index="0" file="left.vti"/><DataSet index="1" file="right.vti"/></vtkMultiBlockDataSet></VTKFile>)");
  Open("both.vtm");
  EXPECT_EQ(GetLegend().Values, Range(0, 4));
  EXPECT_NEAR(PlaceOnMap(ColorAt(-0.1, 0)), 0.25, 0.02);
  EXPECT_NEAR(PlaceOnMap(ColorAt(0.1, 0)), 0.75, 0.02);
}

TEST_F(Window, PointsWithoutCellsAreDrawn) {
  Write("dots.vtk",
        "# vtk DataFile Version 4.2\ndots\nASCII\nDATASET POLYDATA\nPOINTS 3 float\n-1 0 0 0 0 0 1 0 0\n");
  Open("dots.vtk");
  EXPECT_GT(ColorAt(0, 0).value(), 150);
}

TEST_F(Window, AnEmptyResultSaysSoInsideTheOutlineOfItsInput) {
  Open("", {{"block"}, {"discard"}});
  EXPECT_EQ(Shown.GetView().GetOverlay().GetCaption(), "The result is empty.");
  EXPECT_EQ(Messages(), "Note: discard: <b>nothing</b> is left");
  const QImage picture = Picture();
  const double outline = CoveredShare(picture.copy(0, 0, picture.width(), picture.height() / 3));
  EXPECT_GT(outline, 0.001);
  EXPECT_LT(outline, 0.05);
}

}  // namespace vizlet::test
