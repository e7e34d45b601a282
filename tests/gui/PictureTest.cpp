#include <vtkMath.h>

#include "gui/Window.h"

namespace vizlet::test {
namespace {

/// An image of two cells side by side, with these cell data.
std::string TwoCells(const std::string& data, const std::string& origin = "0 0 0") {
  return "# vtk DataFile Version 4.2\ntwo\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 3 2 1\nORIGIN " +
         origin + "\nSPACING 1 1 1\nCELL_DATA 2\n" + data + '\n';
}

std::vector<std::string> TickTexts(const Range& range, bool isLogarithmic = false) {
  std::vector<std::string> texts;
  for (const gui::Tick& tick : gui::ChooseTicks({range, isLogarithmic}))
    texts.push_back(tick.Text.toStdString());
  return texts;
}

}  // namespace

TEST(ColorMap, EachOfOurOwnGetsLighterEvenlyUpToItsEndOrMiddle) {
  for (const char* name : {"violet to yellow", "heat", "ice", "grey", "blue to red", "teal to brown"}) {
    const gui::ColorMap map = gui::FindColorMap(name);
    const auto lightness = [&](Float64 position) {
      const Vec3f_64 color = map.At(position);
      Vec3f_64 lab;
      vtkMath::RGBToLab(&color[0], &lab[0]);
      return lab[0];
    };
    const Float64 peak = map.IsDiverging ? 0.5 : 1;
    EXPECT_GT(lightness(peak) - lightness(0), 50) << map.Name;
    for (int i = 1; i <= 20; ++i) {
      const Float64 even = std::lerp(lightness(peak), lightness(0), std::abs(i / 20.0 - peak) / peak);
      EXPECT_NEAR(lightness(i / 20.0), even, 1.5) << map.Name << " at " << i;
    }
  }
}

TEST(Legend, HasRoundTicksWithEnoughDigits) {
  EXPECT_THAT(TickTexts({-1.01, 1.25}), ElementsAre("-1.01", "-0.5", "0", "0.5", "1", "1.25"));
  EXPECT_THAT(TickTexts({6712344, 6712346}),
              ElementsAre("6712344", "6712344.5", "6712345", "6712345.5", "6712346"));
  EXPECT_THAT(TickTexts({400, 400}), ElementsAre("400"));
  EXPECT_THAT(TickTexts({0.02, 500}, true), ElementsAre("0.02", "0.1", "1", "10", "100", "500"));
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
  EXPECT_EQ(GetColorRange(), Range(7, 7));
  EXPECT_NEAR(PlaceOnMap(ColorAt(-0.4, 0)), 0.5, 0.02);
  Choose("color field", "one colour");
  EXPECT_EQ(GetLegend().Title, "none");
  EXPECT_LT(ColorAt(0, 0).saturation(), 40);
}

TEST_F(Window, ASolidIsLitSoThatItsSidesDiffer) {
  Open("", {{"block"}});
  Choose("color field", "one colour");
  const auto lightAt = [&](const Vec3f_64& point) { return Picture().pixelColor(PixelOf(point)).value(); };
  const int top = lightAt({0.5, 0.5, 1});
  const int front = lightAt({0.5, 0, 0.5});
  const int side = lightAt({0, 0.5, 0.5});
  EXPECT_GT(top, front + 15);
  EXPECT_GT(front, side + 15);
  EXPECT_GT(side, 100);
}

TEST_F(Window, AContourIsColouredByAFieldThatVariesOnIt) {
  Open("", {{"gyroid", {{"size", "16"}}}});
  const QString contoured = GetLegend().Title;
  AddFilter("contour");
  EXPECT_NE(GetLegend().Title, contoured);
  EXPECT_GT(GetColorRange().Length(), 0.1);
}

TEST_F(Window, AResultIsColouredByWhatItsFilterAddsOrFollowsOrElseAsItsInputIs) {
  Open("", {{"flow", {{"size", "8"}}}, {"streamlines", {{"count", "4"}}}, {"tubes"}});
  EXPECT_EQ(GetLegend().Title, "velocity, magnitude");
  AddFilter("connectivity");
  EXPECT_EQ(GetLegend().Title, "region-id");
  Choose("color field", "pressure");
  AddFilter("glyphs");
  EXPECT_EQ(GetLegend().Title, "pressure");
}

TEST_F(Window, AVectorIsColouredByItsLengthOrAComponentFarFromTheOrigin) {
  Write("two.vtk", TwoCells("VECTORS v double\n3 4 0 -12 0 5", "431207000.25 6712344000.75 0"));
  Open("two.vtk");
  EXPECT_EQ(GetColorRange(), Range(5, 13));
  EXPECT_NEAR(PlaceOnMap(ColorAt(0.4, 0)), 1, 0.02);
  Choose("color component", "x");
  EXPECT_EQ(GetLegend().Title, "v, x");
  EXPECT_EQ(GetColorRange(), Range(-12.5, 12.5));
  EXPECT_NEAR(PlaceOnMap(ColorAt(0.4, 0), gui::FindColorMap("cool to warm")), 0.02, 0.02);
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
  EXPECT_EQ(GetColorRange(), Range(2, 2));
  EXPECT_EQ(GetSelected().Picture->Drawn.Box.X, Range(0, 1));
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
  EXPECT_EQ(GetColorRange(), Range(0, 4));
  EXPECT_NEAR(PlaceOnMap(ColorAt(-0.1, 0)), 0.25, 0.02);
  EXPECT_NEAR(PlaceOnMap(ColorAt(0.1, 0)), 0.75, 0.02);

  Find<QDockWidget>("Blocks").raise();
  auto& blocks = Find<QTreeWidget>("blocks");
  blocks.setCurrentItem(&FindRow("blocks", "block 0"));
  QTest::keyClick(&blocks, Qt::Key_Space);
  Settle();
  EXPECT_EQ(PlaceOnMap(ColorAt(-0.1, 0)), -1);
  EXPECT_NEAR(PlaceOnMap(ColorAt(0.1, 0)), 0.75, 0.02);
  Press("Ctrl+Z");
  EXPECT_NEAR(PlaceOnMap(ColorAt(-0.1, 0)), 0.25, 0.02);
  EXPECT_EQ(FindRow("blocks", "all").checkState(0), Qt::Checked);

  Open("left.vtk");
  Shown.GetFiles().Open(PathOf("right.vtk"));
  Settle();
  Press("Ctrl+R");
  EXPECT_EQ(GetView().GetAnnotations().Legends.size(), 1U) << "and so do two files";
  EXPECT_NEAR(PlaceOnMap(ColorAt(0.1, 0)), 0.75, 0.02);
}

TEST_F(Window, AnOnlyBlockThatIsHiddenIsExplainedAndCanBeShown) {
  Write("tet.vtk", Tetrahedron());
  Open("tet.vtk");
  gui::EditDisplay(Work, 1, [](gui::Display& shown) { shown.HiddenBlocks = {0}; });
  Find<QDockWidget>("Blocks").raise();
  Settle();
  EXPECT_THAT(GetView().GetAnnotations().Caption.toStdString(), testing::HasSubstr("All blocks are hidden"));
  EXPECT_TRUE(Find<QTreeWidget>("blocks").isVisible());
  FindRow("blocks", "block 0").setCheckState(0, Qt::Checked);
  Await([&] { return GetView().GetAnnotations().Caption.isEmpty(); });
}

TEST_F(Window, APlainColourThatIsNoneHasItsDefault) {
  Open("", {{"block"}});
  const QColor usual = GetView().GetLayers().at(0).Plain;
  gui::EditDisplay(Work, 1, [](gui::Display& shown) { shown.PlainColor = "reddish"; });
  Settle();
  EXPECT_EQ(GetView().GetLayers().at(0).Plain, usual);
}

TEST_F(Window, ManySmallBlocksKeepTheirColoursAndAreHiddenOneByOne) {
  Write("left.vtk", TwoCells("FIELD f 1\nrho 1 2 float\n0 1"));
  Write("right.vtk", TwoCells("FIELD f 1\nrho 1 2 float\n3 4", "2 0 0"));
  Output("vizlet convert left.vtk right.vtk --to vti");
  std::string blocks = R"(<DataSet index="0" file="left.vti"/>)";
  for (int block = 1; block < 100; ++block) {
    const std::string name = std::to_string(block);
    Write(name + ".vti", Read("right.vti"));
    blocks.append(R"(<DataSet index=")" + name).append(R"(" file=")" + name + R"(.vti"/>)");
  }
  Write("many.vtm", R"(<VTKFile type="vtkMultiBlockDataSet" version="1.0"><vtkMultiBlockDataSet>)" + blocks +
                        "</vtkMultiBlockDataSet></VTKFile>");
  Open("many.vtm");
  EXPECT_NEAR(PlaceOnMap(ColorAt(-0.1, 0)), 0.25, 0.02);
  Find<QDockWidget>("Blocks").raise();
  Settle();
  FindRow("blocks", "block 0").setCheckState(0, Qt::Unchecked);
  Settle();
  EXPECT_EQ(FindRow("blocks", "all").checkState(0), Qt::PartiallyChecked);
  EXPECT_EQ(PlaceOnMap(ColorAt(-0.1, 0)), -1);
  EXPECT_NEAR(PlaceOnMap(ColorAt(0.1, 0)), 0.75, 0.02);
}

TEST_F(Window, ARangeIsFixedLogarithmicOrEvenAroundZero) {
  Write("two.vtk", TwoCells("FIELD f 2\nrho 1 2 float\n10 100\nsigned 1 2 float\n-1 4"));
  Open("two.vtk");
  Type("color minimum", "1");
  Type("color maximum", "1e4");
  EXPECT_EQ(Find<QComboBox>("color range").currentText(), "fixed");
  EXPECT_NEAR(PlaceOnMap(ColorAt(0.3, 0)), 0.01, 0.02);
  Click("logarithmic");
  EXPECT_NEAR(PlaceOnMap(ColorAt(-0.3, 0)), 0.25, 0.02);
  Click("reversed");
  EXPECT_NEAR(PlaceOnMap(ColorAt(-0.3, 0)), 0.75, 0.02);
  Choose("color range", "automatic");
  EXPECT_EQ(GetColorRange(), Range(10, 100));

  Open("two.vtk");
  Choose("color field", "signed (cells)");
  Choose("color map", "blue to red");
  EXPECT_EQ(GetColorRange(), Range(-4, 4));
  EXPECT_NEAR(PlaceOnMap(ColorAt(-0.3, 0), gui::FindColorMap("blue to red")), 0.375, 0.02);
}

TEST_F(Window, EachStyleCoversItsShareOfThePicture) {
  Open("", {{"block", {{"side", "6"}}}});
  Choose("color field", "one colour");
  const double solid = CoveredShare(Picture());
  const int lit = ColorAt(-0.1, -0.1).value();
  const auto shareAs = [&](const char* style) {
    Choose("style", style);
    return CoveredShare(Picture()) / solid;
  };
  EXPECT_NEAR(shareAs("surface with edges"), 0.95, 0.045);
  EXPECT_NEAR(shareAs("wireframe"), 0.17, 0.12);
  EXPECT_NEAR(shareAs("points"), 0.07, 0.05);
  EXPECT_NEAR(shareAs("outline"), 0.03, 0.025);
  EXPECT_EQ(shareAs("surface"), 1);
  Type("opacity", "0.2");
  EXPECT_NEAR(ColorAt(-0.1, -0.1).value(), std::lerp(38, lit, 1 - 0.8 * 0.8), 20) << "two faces lie in line";
}

TEST_F(Window, AVolumeGlowsWhereItsValuesAreHigh) {
  Open("", {{"block"}});
  Choose("style", "volume");
  Press("Ctrl+5");
  EXPECT_EQ(GetLegend().Title, "x");
  EXPECT_GT(ColorAt(0.3, 0).green(), 150);
  EXPECT_LT(ColorAt(-0.33, 0).green(), 70);
  Type("opacity", "0");
  EXPECT_LT(CoveredShare(Picture()), 0.01);
}

TEST_F(Window, AScanWithABlankSkinOpensAsAVolumeEvenIfItHoldsColours) {
  std::string colors;
  for (int point = 0; point < 27; ++point) colors += point == 13 ? "1 1 1 1\n" : "0 0 0 0\n";
  Write("scan.vtk",
        "# vtk DataFile Version 4.2\nscan\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 3 3 3\nORIGIN 0 0 0\n"
        "SPACING 1 1 1\nPOINT_DATA 27\nCOLOR_SCALARS paint 4\n" +
            colors);
  Open("scan.vtk");
  EXPECT_EQ(Find<QComboBox>("style").currentText(), "volume");
  EXPECT_GT(ColorAt(0, 0).green(), 100);
  Choose("color field", "one colour");
  EXPECT_GT(ColorAt(0, 0).green(), 100);
  Choose("style", "surface");
  EXPECT_FALSE(GetView().GetLayers().at(0).IsVolume());
}

TEST_F(Window, AVolumeLooksTheSameAtAnySizeAndPlace) {
  std::vector<int> greens;
  for (const auto& [scale, shift] : {std::pair("1", "0,0,0"), {"1e-5", "0,0,0"}, {"500", "4e6,6e7,0"}}) {
    Open("", {{"block"}, {"transform", {{"scale", scale}, {"translate", shift}}}});
    Choose("style", "volume");
    Press("Ctrl+5");
    for (const double up : {0.0, 0.01}) greens.push_back(ColorAt(-0.1, up).green());
  }
  EXPECT_GT(greens[0], 80);
  for (const int green : greens) EXPECT_NEAR(green, greens[0], 5);
}

TEST_F(Window, StandardViewsAndSceneryChangeThePicture) {
  Open("", {{"block"}});
  const gui::Camera first = GetView().GetCamera();
  Press("Ctrl+1");
  EXPECT_GT(ColorAt(0, 0).red(), 3 * ColorAt(0, 0).blue() / 2) << "the face at x = 1 is yellow";
  Press("Ctrl+2");
  EXPECT_GT(ColorAt(0, 0).blue(), 3 * ColorAt(0, 0).green() / 2) << "the face at x = 0 is violet";
  Press("Alt+Left");
  Press("Alt+Left");
  EXPECT_EQ(GetView().GetCamera().Position, first.Position);

  for (const char* flag : {"Legend", "Axes", "Ruled box", "White background", "Parallel projection"}) {
    const QImage before = Picture();
    Command(flag);
    EXPECT_NE(Picture(), before) << flag;
  }
  EXPECT_EQ(Picture().pixelColor(2, 2), QColor(Qt::white));
  const QPoint near = PixelOf({0, 0, 1}) - PixelOf({0, 0, 0});
  EXPECT_LE((PixelOf({1, 1, 1}) - PixelOf({1, 1, 0}) - near).manhattanLength(), 2);
}

TEST_F(Window, PointsWithoutCellsAreDrawn) {
  Write("dots.vtk",
        "# vtk DataFile Version 4.2\ndots\nASCII\nDATASET POLYDATA\nPOINTS 3 float\n-1 0 0 0 0 0 1 0 0\n");
  Open("dots.vtk");
  EXPECT_GT(ColorAt(0, 0).value(), 150);
}

TEST_F(Window, AnEmptyResultSaysSoInsideTheOutlineOfItsInput) {
  Open("", {{"block"}, {"discard"}});
  EXPECT_EQ(GetView().GetAnnotations().Caption, "The result is empty.");
  EXPECT_EQ(Messages(), "Note: discard: <b>nothing</b> is left");
  const QImage picture = Picture();
  const double outline = CoveredShare(picture.copy(0, 0, picture.width(), picture.height() / 3));
  EXPECT_GT(outline, 0.001);
  EXPECT_LT(outline, 0.05);
}

}  // namespace vizlet::test
