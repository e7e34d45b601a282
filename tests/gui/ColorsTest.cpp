#include <QCheckBox>
#include <QPushButton>
#include <QTabWidget>

#include <vizlet/core/VectorAnalysis.h>

#include "gui/Window.h"
#include "gui/view/ColorFlags.h"

namespace vizlet::test {

class ColorsWindow : public Window {
protected:
  /// A grid of 3 by 3 by 3 points whose field `t` is `skin`, but `peak` in the middle.
  static std::string PeakedCube(int skin, int peak) {
    std::string values;
    for (int point = 0; point < 27; ++point)
      values += std::to_string(point == 13 ? peak : skin + point % 2) + ' ';
    return "# vtk DataFile Version 4.2\ncube\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 3 3 3\nORIGIN 0 0 "
           "0\n"
           "SPACING 1 1 1\nPOINT_DATA 27\nSCALARS t double\nLOOKUP_TABLE default\n" +
           values + '\n';
  }
  static std::string Unstructured(const std::string& rest) {
    return "# vtk DataFile Version 4.2\nmesh\nASCII\nDATASET UNSTRUCTURED_GRID\n" + rest + '\n';
  }
  void OpenSquare() { Open("", {{"block", {{"flat", "true"}, {"side", "5"}}}}); }
  QColor ColorOf(const Vec3f_64& point) { return Picture().pixelColor(PixelOf(point)); }
  /// Whether a dark line passes within two pixels.
  bool HasEdgeAt(const Vec3f_64& point) {
    const QImage near = Picture().copy(QRect(PixelOf(point) - QPoint(2, 2), QSize(5, 5)));
    for (int i = 0; i < 25; ++i) {
      if (near.pixelColor(i % 5, i / 5).value() < 115) return true;
    }
    return false;
  }
  std::vector<std::string> ListLabels() {
    std::vector<std::string> texts;
    for (const gui::Label& label : GetView().GetAnnotations().Labels)
      texts.push_back(label.Text.toStdString());
    return texts;
  }
  void SaveAndOpenAgain() {
    const QImage before = Picture();
    ExpectFileDialog(PathOf("work.json"));
    Press("Ctrl+S");
    Press("Ctrl+N");
    Shown.GetFiles().Open(PathOf("work.json"));
    Settle();
    EXPECT_EQ(Picture(), before);
  }
};

TEST(ColorMap, ThePublishedOnesHaveTheirKnownEndsUnderAnySpelling) {
  EXPECT_EQ(gui::FindColorMap("Viridis").ColorAt(0), QColor(68, 1, 84));
  EXPECT_EQ(gui::FindColorMap("viridis").ColorAt(1), QColor(253, 231, 37));
  EXPECT_EQ(gui::FindColorMap("inferno").ColorAt(1), QColor(252, 255, 164));
  EXPECT_EQ(gui::FindColorMap("turbo").ColorAt(0), QColor(48, 18, 59));
  EXPECT_EQ(gui::FindColorMap("coolwarm").ColorAt(0), QColor(59, 76, 192));
  EXPECT_EQ(gui::FindColorMap("Cool to Warm").ColorAt(0.5), QColor(221, 221, 221));
  EXPECT_EQ(gui::FindMapName("Grayscale"), "grey");
  EXPECT_FALSE(gui::FindMapName("jet"));
}

TEST(Legend, ItsEndsAndTheEdgesOfItsBandsAreRound) {
  EXPECT_EQ(gui::RoundOutwards({{0.013, 287.4}}, 0), Range(0, 300));
  EXPECT_EQ(gui::RoundOutwards({{0, 0.3F}}, 0), Range(0, 0.3)) << "single precision is no reason to grow";
  EXPECT_EQ(gui::RoundOutwards({{-1.41, 1.41}}, 4), Range(-1.6, 1.6));
  EXPECT_EQ(gui::RoundOutwards({{3, 287}}, 12), Range(0, 300));
  EXPECT_EQ(gui::RoundOutwards({{0.023, 412}, true}, 0), Range(0.02, 500));
  EXPECT_EQ(gui::RoundOutwards({{-1e308, 1e308}}, 0), Range(-1e308, 1e308));
}

TEST(Legend, ItsNumbersFollowTheRangeOrAnExample) {
  const auto write = [](const Range& range, const char* format) {
    gui::Legend legend{"", {range}};
    legend.NumberFormat = format;
    QStringList texts;
    for (const gui::Tick& tick : legend.ListTicks(2)) texts.push_back(tick.Text);
    return texts.join(' ').toStdString();
  };
  EXPECT_EQ(write({0, 50000}, ""), "0 30000 50000");
  EXPECT_EQ(write({0, 3e8}, ""), "0 1.5e8 3e8");
  EXPECT_EQ(write({-2e-5, 2e-5}, ""), "-2e-5 0 2e-5");
  EXPECT_EQ(write({-1, 1}, "0.00"), "-1.00 0.00 1.00");
  EXPECT_EQ(write({0, 400}, "0.0e0"), "0.0e0 2.0e2 4.0e2");
  EXPECT_EQ(write({0, 400}, "%s"), "0 200 400");
}

TEST_F(ColorsWindow, AQuadraticCellHasItsOwnCurvedEdges) {
  // The lower edge is the parabola y = -x (2 - x) / 2.
  Write("bent.vtk", Unstructured("POINTS 6 double\n0 0 0 2 0 0 0 2 0 1 -0.5 0 1 1 0 0 1 0\nCELLS 1 7\n6 0 1 "
                                 "2 3 4 5\nCELL_TYPES 1\n22"));
  Open("bent.vtk");
  Command("White background");
  Choose("style", "surface with edges");
  EXPECT_TRUE(HasEdgeAt({0.5, -0.375, 0}));
  EXPECT_TRUE(HasEdgeAt({0.5, 1.5, 0}));
  EXPECT_FALSE(HasEdgeAt({0.5, -0.25, 0})) << "on the chord";
  EXPECT_FALSE(HasEdgeAt({0.5, 1, 0})) << "between two middle nodes";
  Choose("style", "wireframe");
  EXPECT_EQ(ColorOf({0.5, 1, 0}), QColor(Qt::white));
}

TEST_F(ColorsWindow, AnOwnEdgeThatRunsIntoTheDistanceStaysAboveItsFaces) {
  Write("pair.vtk", Unstructured("POINTS 9 double\n0 0 0 2 0 0 2 2 0 0 2 0 1 0 0 2 1 0 1 2 0 0 1 0 1 1 0\n"
                                 "CELLS 2 14\n6 0 1 2 4 5 8\n6 0 2 3 8 6 7\nCELL_TYPES 2\n22 22"));
  Write("aslant.json", R"({"vizlet-pipeline": 2, "nodes": [{"id": 1, "file": "pair.vtk"}],
      "views": [{"nodes": [{"node": 1, "display": {"style": "edges"}}],
      "options": {"camera-position": [-3, -3, 5], "camera-focus": [1, 1, 0], "camera-up": [-1, 1, 0.05]}}]})");
  Shown.GetFiles().Open(PathOf("aslant.json"));
  Settle();
  EXPECT_TRUE(HasEdgeAt({0.8, 0.8, 0}));
  EXPECT_FALSE(HasEdgeAt({0.6, 1, 0}));
}

TEST_F(ColorsWindow, TheEdgesOfQuadraticSolidsAndOfPolygonsHaveNoDiagonals) {
  const auto measureEdges = [&] {
    const engine::DrawnBlock& block = GetSelected().Picture->Blocks.at(0);
    const auto coordinates = block.Data.GetCoordinateSystem().GetPoints();
    Float64 length = 0;
    for (Id cell = 0; const UInt8 outline : block.Outlines.ReadSpan()) {
      std::vector<Id> ids(static_cast<std::size_t>(block.Data.GetCellSet().GetNumberOfPointsInCell(cell)));
      block.Data.GetCellSet().GetCellPointIds(cell++, ids.data());
      for (std::size_t i = 0; i < ids.size(); ++i) {
        if ((outline >> i & 1) != 0)
          length += Magnitude(coordinates.ReadPortal().Get(ids[i]) -
                              coordinates.ReadPortal().Get(ids[(i + 1) % ids.size()]));
      }
    }
    return length;
  };
  Write("brick.vtk",
        Unstructured(
            "POINTS 20 double\n0 0 0 2 0 0 2 2 0 0 2 0 0 0 2 2 0 2 2 2 2 0 2 2 1 0 0 2 1 0 1 2 0 0 1 0 "
            "1 0 2 2 1 2 1 2 2 0 1 2 0 0 1 2 0 1 2 2 1 0 2 1\nCELLS 1 21\n20 0 1 2 3 4 5 6 7 8 9 10 11 12 13 "
            "14 15 16 17 18 19\nCELL_TYPES 1\n25"));
  Open("brick.vtk");
  EXPECT_NEAR(measureEdges(), 6 * 8, 1e-9) << "the rims of six squares";
  Write(
      "corner.vtk",
      Unstructured(
          "POINTS 6 double\n0 0 0 2 0 0 2 1 0 1 1 0 1 2 0 0 2 0\nCELLS 1 7\n6 0 1 2 3 4 5\nCELL_TYPES 1\n7"));
  Open("corner.vtk");
  EXPECT_NEAR(measureEdges(), 8, 1e-9);
}

TEST_F(ColorsWindow, TheRangeAndTheLabelsFindAPeakInsideButNoUnusedPoint) {
  Write("cube.vtk", PeakedCube(0, 90));
  Open("cube.vtk");
  EXPECT_EQ(GetColorRange(), Range(0, 90));
  const QImage bare = Picture();
  Click("greatest");
  EXPECT_THAT(ListLabels(), ElementsAre("max 90"));
  EXPECT_EQ(GetView().GetAnnotations().Labels.at(0).Positions.at(0), Vec3f_64(1, 1, 1));
  EXPECT_NE(Picture(), bare);
  Press("Ctrl+Z");
  EXPECT_EQ(Picture(), bare);

  Write(
      "spare.vtk",
      Unstructured("POINTS 5 double\n0 0 0 1 0 0 0 1 0 0 0 1 9 9 9\nCELLS 1 5\n4 0 1 2 3\nCELL_TYPES 1\n10\n"
                   "POINT_DATA 5\nSCALARS t double\nLOOKUP_TABLE default\n301 302 303 304 0"));
  Open("spare.vtk");
  Click("least");
  EXPECT_EQ(GetColorRange(), Range(301, 304));
  EXPECT_THAT(ListLabels(), ElementsAre("min 301"));
}

TEST_F(ColorsWindow, ALabelSaysWhenItsPlaceIsBehindASurface) {
  Write("cube.vtk", PeakedCube(0, 90));
  Open("cube.vtk");
  Click("greatest");
  // On the dark background, a ring is dark inside and a dot is light.
  const auto isRing = [&](const QImage& picture) {
    return picture.pixelColor(PixelOf({1, 1, 1})).value() < 60;
  };
  for (int projection = 0; projection < 2; ++projection) {
    EXPECT_TRUE(isRing(Picture()));
    EXPECT_TRUE(isRing(GetView().TakePicture(GetView().size())));
    AddFilter("slice");
    Click("greatest");
    // A saved picture has no handle there.
    EXPECT_GT(GetView().TakePicture(GetView().size()).pixelColor(PixelOf({1, 1, 1})).blue(), 200)
        << "the slice lays it open";
    Command("Remove");
    Command("Parallel projection");
  }
}

TEST_F(ColorsWindow, AHiddenBlockHasNoLabel) {
  Write("hot.vtk", PeakedCube(0, 90));
  Write("cool.vtk", PeakedCube(0, 30));
  Output("vizlet convert hot.vtk cool.vtk --to vti");
  Write("both.vtm", R"(<VTKFile type="vtkMultiBlockDataSet" version="1.0"><vtkMultiBlockDataSet>
    <DataSet index="0" file="hot.vti"/><DataSet index="1" file="cool.vti"/></vtkMultiBlockDataSet></VTKFile>)");
  Open("both.vtm");
  Click("greatest");
  EXPECT_THAT(ListLabels(), ElementsAre("max 90"));
  gui::EditDisplay(Work, 1, [](gui::Display& display) { display.HiddenBlocks = {0}; });
  Settle();
  EXPECT_THAT(ListLabels(), ElementsAre("max 30"));
}

TEST_F(ColorsWindow, FramesThatAreSavedAfterACancelStillHaveOneRange) {
  Write("run/t_0.vtk", PeakedCube(0, 10));
  Write("run/t_1.vtk", PeakedCube(0, 20));
  Write("run/t_2.vtk", PeakedCube(0, 80));
  Shown.GetFiles().Open(PathOf("run"));
  Await([&] { return Work.GetState().IsSurveying && Work.IsShown(); });
  Work.UseEngine().Cancel();
  Settle();
  ASSERT_LT(GetColorRange().Max, 80);
  ExpectButton("OK");
  ExpectFileDialog(PathOf("frame.png"));
  Command("Save animation frames…");
  Await([&] { return std::filesystem::exists(PathOf("frame-0002.png")); });
  const QRect legend(490, 0, 70, 420);
  EXPECT_EQ(LoadPicture("frame-0000.png").copy(legend), LoadPicture("frame-0002.png").copy(legend));
}

TEST_F(ColorsWindow, OneRangeServesAllStepsAndTheTextsFollowTheTime) {
  Write("run/t_0.vtk", PeakedCube(0, 10));
  Write("run/t_5.vtk", PeakedCube(0, 80));
  Write("run/t_9.vtk", PeakedCube(0, 40));
  Open("run");
  Click("time stamp");
  Type("time text", "t = {time} s, step {step}");
  Click("greatest");
  EXPECT_EQ(GetColorRange(), Range(0, 80));
  EXPECT_THAT(ListLabels(), ElementsAre("max 10"));
  Press("Ctrl+,");
  EXPECT_EQ(GetColorRange(), Range(0, 80));
  EXPECT_THAT(ListLabels(), ElementsAre("max 40"));
  EXPECT_EQ(GetView().GetAnnotations().Texts.at(0).second, "t = 9 s, step 2");
  Choose("color range", "this step");
  EXPECT_EQ(GetColorRange(), Range(0, 40));
  Press("Ctrl+Z");

  Open("run", {{"calculator", {{"expression", "t"}}}});
  Type("expression", "t / 10");
  EXPECT_EQ(GetColorRange(), Range(0, 8)) << "what was found for the old setting is forgotten";
}

TEST_F(ColorsWindow, AFixedRangePassesToASliceUnlessThatHasItsOwnColours) {
  Write("cube.vtk", PeakedCube(0, 90));
  Open("cube.vtk");
  Type("color maximum", "50");
  Choose("color map", "turbo");
  AddFilter("slice");
  EXPECT_EQ(GetColorRange(), Range(0, 50));
  EXPECT_EQ(GetLegend().Map.Name, "turbo");
  EXPECT_EQ(GetLegend().ListTicks(5).back().Text, "≥ 50");
  Click("own colours");
  Type("color maximum", "200");
  ClickNode("cube.vtk", true);
  const std::vector<gui::Legend>& legends = GetView().GetAnnotations().Legends;
  ASSERT_EQ(legends.size(), 2U);
  EXPECT_EQ(legends[0].Spread.Values, Range(0, 50));
  EXPECT_EQ(legends[1].Spread.Values, Range(0, 200));
}

TEST_F(ColorsWindow, BandsAreFlatAndASignedFieldStartsWithADivergingMap) {
  OpenSquare();
  Type("bands", "4");
  const gui::ColorMap viridis = gui::FindColorMap("viridis");
  for (const auto& [x, place] :
       {std::pair(0.02, 0.0), {0.23, 0}, {0.27, 1 / 3.0}, {0.73, 2 / 3.0}, {0.98, 1}})
    EXPECT_EQ(ColorOf({x, 0.5, 0}), viridis.ColorAt(place)) << x;
  Open("", {{"block", {{"flat", "true"}}}, {"calculator", {{"expression", "3*x - 1"}}}});
  EXPECT_EQ(GetColorRange(), Range(-2, 2));
  EXPECT_NEAR(PlaceOnMap(ColorOf({0.9, 0.5, 0}), gui::FindColorMap("cool to warm")), 0.925, 0.02);
}

TEST_F(ColorsWindow, AParaViewMapIsImportedAndSavedWithThePipeline) {
  OpenSquare();
  Write("map.json",
        R"([{"Name": "Flag", "ColorSpace": "RGB", "RGBPoints": [-5, 1, 0, 0, 0, 0, 1, 0, 15, 0, 0, 1]}])");
  ExpectFileDialog(PathOf("map.json"));
  Click("import map");
  EXPECT_EQ(Find<QComboBox>("color map").currentText(), "Flag");
  EXPECT_GT(ColorOf({0.25, 0.5, 0}).green(), 245);
  Write("map.json", R"([{"Name": "Flag", "RGBPoints": [0, 255, 0, 0, 1, 0, 0, 255]}])");
  gui::FieldColors refused;
  EXPECT_THROW(gui::ImportColorMap(PathOf("map.json"), refused), cont::ErrorFile);
  SaveAndOpenAgain();
}

TEST_F(ColorsWindow, GroupsAreCategoriesWithTheirNames) {
  Write("two.msh",
        "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$PhysicalNames\n2\n2 3 \"steel\"\n2 70 "
        "\"rubber\"\n$EndPhysicalNames\n"
        "$Nodes\n4\n1 0 0 0\n2 1 0 0\n3 1 1 0\n4 0 1 0\n$EndNodes\n$Elements\n2\n1 2 2 3 1 1 2 3\n2 2 2 70 2 "
        "1 3 4\n$EndElements\n");
  Open("two.msh");
  Choose("color field", "gmsh:physical (cells)");
  const std::vector<gui::Category> both = GetLegend().Categories;
  ASSERT_EQ(both.size(), 2U);
  EXPECT_EQ(both[0].Name, "steel");
  EXPECT_EQ(ColorOf({0.7, 0.3, 0}), both[0].Color);
  EXPECT_EQ(ColorOf({0.3, 0.7, 0}), both[1].Color);
  EXPECT_NE(both[0].Color, both[1].Color);
  Choose("category", "70");
  Type("category name", "seal");
  EXPECT_EQ(GetLegend().Categories.at(1).Name, "seal");
  SaveAndOpenAgain();
  Click("categories");
  EXPECT_TRUE(GetLegend().Categories.empty());
}

TEST_F(ColorsWindow, TheLegendTextsAndAPickedLabelAreSavedAndGrowWithAPicture) {
  OpenSquare();
  Type("legend title", "<b>span</b>");
  Type("legend units", "mm");
  Choose("number format", "0.000");
  Choose("legend place", "top left");
  Type("text bottom", "Load case 2");
  Command("Pick points");
  QTest::mouseClick(&GetView(), Qt::LeftButton, {}, PixelOf({0.74, 0.51, 0}));
  Settle();
  ASSERT_TRUE(Work.GetPick());
  Find<QTabWidget>("display pages").setCurrentIndex(2);
  Settle();
  ASSERT_TRUE(Find<QPushButton>("Label it").isEnabled());
  Click("Label it");
  ASSERT_EQ(Work.GetDisplay(1).Pins.size(), 1U);
  EXPECT_THAT(ListLabels(), ElementsAre("0.750 mm"));
  EXPECT_EQ(GetLegend().GetHeading(), "<b>span</b> [mm]");
  EXPECT_GT(PlaceOnMap(Picture().pixelColor(26, 180)), 0) << "the bar";
  const QImage large = GetView().TakePicture(GetView().size() * 3);
  EXPECT_NEAR(PlaceOnMap(large.pixelColor(78, 540)), PlaceOnMap(Picture().pixelColor(26, 180)), 0.03);
  EXPECT_LT(large.pixelColor(PixelOf({0.75, 0.5, 0}) * 3).saturation(), 30) << "the label's dot";
  SaveAndOpenAgain();
  Click("remove label");
  EXPECT_TRUE(ListLabels().empty());
}

TEST_F(ColorsWindow, AVolumeFollowsItsOpacityCurveAndIsShaded) {
  Open("", {{"block"}});
  Choose("style", "volume");
  Press("Ctrl+5");
  Find<QTabWidget>("display pages").setCurrentIndex(3);
  Settle();
  const int faint = ColorAt(-0.25, 0).blue();
  auto& curve = Find<QWidget>("opacity curve");
  const QPoint grip(6 + (curve.width() - 12) * 15 / 100, curve.height() / 3);
  Drag(curve, grip, {grip.x(), 0});
  EXPECT_EQ(Work.GetDisplay(1).OpacityCurve.at(2)[1], 1);
  const QColor dense = ColorAt(-0.25, 0);
  EXPECT_GT(dense.blue(), faint + 10);
  Click("shading");
  EXPECT_NE(ColorAt(-0.25, 0), dense);
  SaveAndOpenAgain();
  Click("Reset the curve");
  Click("shading");
  EXPECT_EQ(ColorAt(-0.25, 0).blue(), faint);
}

TEST_F(ColorsWindow, FeatureEdgesAndArrowsOnTheirSliceStartInOneColour) {
  Open("", {{"block"}, {"feature-edges"}});
  EXPECT_EQ(GetLegend().Title, "none");
  Choose("color field", "x");
  EXPECT_EQ(GetLegend().Title, "x");
  Open("", {{"flow", {{"size", "8"}}}, {"slice"}, {"glyphs"}});
  EXPECT_FALSE(GetView().GetLayers().at(0).ColorBy.IsPlain());
  ClickNode("slice", true);
  EXPECT_FALSE(GetView().GetLayers().at(0).ColorBy.IsPlain());
  EXPECT_TRUE(GetView().GetLayers().at(1).ColorBy.IsPlain());
}

TEST_F(ColorsWindow, ATensorHasTheComponentsAndTheMagnitudeThatFiltersGiveIt) {
  Write("tensor.vtk",
        Unstructured("POINTS 3 double\n0 0 0 1 0 0 0 1 0\nCELLS 1 4\n3 0 1 2\nCELL_TYPES 1\n5\nCELL_DATA 1\n"
                     "FIELD f 1\nstress 6 1 double\n1 0 0 2 0 0"));
  Open("tensor.vtk");
  EXPECT_EQ(GetColorRange(), Range(3, 3)) << "the shear stands for two entries";
  Choose("color component", "xy");
  EXPECT_EQ(GetLegend().Title, "stress, xy");
  EXPECT_THAT(RowsOf("information"), testing::Contains("  xy=2"));
}

TEST_F(ColorsWindow, FlagsColourAViewOrSuggestAName) {
  Open("", {{"flow", {{"size", "8"}}}});
  const auto apply = [&](const gui::ColorFlags& flags) -> std::string {
    try {
      Work.GetDocument().Edit("flags",
                              [&](pipeline::Graph& graph) { gui::ApplyColorFlags(Work, flags, 0, graph); });
    } catch (const cont::ErrorUsage& error) {
      return error.GetMessage();
    }
    Settle();
    return "";
  };
  EXPECT_THAT(apply({"presure", "", "", ""}), HasSubstr(R"(did you mean "pressure")"));
  EXPECT_THAT(apply({"", "virids", "", ""}), HasSubstr(R"(did you mean "viridis")"));
  EXPECT_THAT(apply({"", "", "2,1", ""}), HasSubstr("the lesser first"));
  EXPECT_THAT(apply({"", "", "", "1"}), HasSubstr("from 2 to 64"));
  EXPECT_EQ(apply({"velocity:y", "Turbo", "-1,3", "8"}), "");
  EXPECT_EQ(GetLegend().Title, "velocity, y");
  EXPECT_EQ(GetLegend().Map.Name, "turbo");
  EXPECT_EQ(GetLegend().Map.Bands, 8);
  EXPECT_EQ(GetColorRange(), Range(-1, 3));
}

TEST_F(ColorsWindow, APipelineOfVersionOneKeepsTheMapThatItNeverNamed) {
  Write("old.json", R"({"vizlet-pipeline": 1, "nodes": [{"id": 1, "filter": "block", "visible": false},
      {"id": 2, "parent": 1, "filter": "calculator", "settings": {"expression": "2*x - 1"}}]})");
  Shown.GetFiles().Open(PathOf("old.json"));
  Settle();
  EXPECT_EQ(GetLegend().Map.Name, "violet to yellow");
}

}  // namespace vizlet::test
