#include <QXmlStreamReader>

#include <set>

#include "gui/Window.h"
#include "gui/charts/Fetch.h"
#include "gui/charts/PlotView.h"

namespace vizlet::test {

using testing::ElementsAre;

class Charts : public Window {
protected:
  gui::PlotView& GetPlotView() { return dynamic_cast<gui::PlotView&>(Find<QWidget>("plot")); }
  const gui::Plot& GetPlot() { return GetPlotView().GetPlot(); }

  /// Two tables, of which the second is selected.
  void OpenTwoCases() {
    Write("coarse.csv", "t,p,u\n0,1,0.5\n1,10,0.25\n2,100,0.75\n");
    Write("fine.csv", "t,p,u\n0,2,0.5\n0.5,4,0.5\n1,8,0.5\n2,0,1\n");
    Open("coarse.csv");
    Shown.GetFiles().OpenAll({PathOf("fine.csv")});
    Settle();
  }
  void Tick(const QString& node, const QString& column) {
    const QTreeWidgetItem& group = FindRow("chart columns", node);
    for (int row = 0; row < group.childCount(); ++row) {
      QTreeWidgetItem& item = *group.child(row);
      if (item.text(0) == column)
        item.setCheckState(0, item.checkState(0) == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    }
    Settle();
  }
  std::vector<std::string> ListCurves() {
    std::vector<std::string> names(GetPlot().Curves.size());
    std::ranges::transform(GetPlot().Curves, names.begin(),
                           [](const gui::Plot::Curve& curve) { return curve.Name.toStdString(); });
    return names;
  }
  /// Whether a curve's colour is painted at these values.
  bool IsPaintedAt(std::size_t curve, Float64 x, Float64 y) {
    const QImage picture = GetPlotView().grab().toImage();
    const QColor color = picture.pixelColor(
        GetPlotView().GetFrame().Place(x, y, GetPlot().Curves.at(curve).IsRight).toPoint());
    return std::abs(color.hue() - gui::GetCurveColor(curve).hue()) < 8 && color.saturation() > 50;
  }
  void Export(const std::string& name) {
    ExpectFileDialog(PathOf(name));
    if (!name.ends_with(".csv")) ExpectButton("OK");
    Command("Export the chart…");
    Await([&] { return std::filesystem::exists(PathOf(name)); });
  }
};

TEST_F(Charts, OnlyACurveOpensAsAChart) {
  Open("", {{"gyroid", {{"size", "8"}}}, {"gradient"}});
  AddFilter("statistics");
  EXPECT_TRUE(Find<QWidget>("table").isVisible());
  EXPECT_FALSE(GetPlotView().isVisible());
  ClickNode("gyroid");
  AddFilter("sample-line");
  ASSERT_TRUE(GetPlotView().isVisible());
  EXPECT_THAT(ListCurves(), ElementsAre("gyroid"));
  EXPECT_EQ(GetPlot().X.Title, "distance");
  ClickNode("gyroid");
  EXPECT_EQ(GetPlot().X.Title, "distance") << "it stays while its input is edited";
  EXPECT_TRUE(Work.GetGraph().Charts.empty());
}

TEST_F(Charts, AChartFitsBetweenThePanelsOfASmallWindow) {
  EXPECT_LT(Find<QDockWidget>("Chart").widget()->minimumSizeHint().width(),
            22 * Shown.fontMetrics().height());
}

TEST_F(Charts, BinsAreBarsAndOtherCurvesAreLines) {
  Write("bins.csv", "low,high,count\n0,1,2\n1,2,8\n2,4,0\n4,5,4\n");
  Open("bins.csv");
  EXPECT_THAT(GetView().GetAnnotations().Caption.toStdString(), HasSubstr("table"));
  EXPECT_TRUE(IsPaintedAt(0, 1.5, 7.5) && IsPaintedAt(0, 1.1, 1) && IsPaintedAt(0, 4.5, 3.5));
  EXPECT_FALSE(IsPaintedAt(0, 0.5, 2.5) || IsPaintedAt(0, 3, 0.5) || IsPaintedAt(0, 4.5, 4.5));
  Choose("chart axis", "high");
  EXPECT_TRUE(IsPaintedAt(0, 3, 4));
  EXPECT_FALSE(IsPaintedAt(0, 2, 4));
}

TEST_F(Charts, SeveralNodesShareAChartThatIsSavedAndUndone) {
  OpenTwoCases();
  Tick("coarse.csv", "p");
  EXPECT_THAT(ListCurves(), ElementsAre("fine.csv", "coarse.csv"));
  EXPECT_TRUE(IsPaintedAt(1, 1.5, 55));
  Tick("coarse.csv", "u");
  Choose("curve 3 axis", "right");
  Type("chart title", "Two cases");
  Type("curve 1 label", "fine");
  Command("Format");
  Click("chart y-log");
  Find<QWidget>("chart format").close();
  EXPECT_TRUE(IsPaintedAt(1, 1.5, std::sqrt(1000))) << "a power is straight";
  EXPECT_TRUE(IsPaintedAt(2, 1.5, 0.5));
  EXPECT_LT(GetPlotView().GetFrame().Right.Values.Max, 1);
  EXPECT_THAT(Find<QLabel>("chart note").text().toStdString(), HasSubstr("zero or less"));
  Command("Undo Format the chart");
  EXPECT_FALSE(GetPlot().Left.IsLogarithmic);
  Command("Redo Format the chart");

  ExpectFileDialog(PathOf("work.json"));
  Press("Ctrl+S");
  Command("New");
  Command("Chart");
  ASSERT_FALSE(GetPlotView().isVisible());
  Shown.GetFiles().Open(PathOf("work.json"));
  Settle();
  ASSERT_TRUE(GetPlotView().isVisible());
  EXPECT_THAT(ListCurves(), ElementsAre("fine", "coarse.csv: p", "coarse.csv: u"));
  EXPECT_EQ(GetPlot().Title, "Two cases");
  EXPECT_TRUE(GetPlot().Left.IsLogarithmic && GetPlot().Curves.at(2).IsRight);
  Command("Remove the chart");
  EXPECT_TRUE(Work.GetGraph().Charts.empty());
}

TEST_F(Charts, AChartIsExportedAsAPictureADrawingAndItsNumbers) {
  OpenTwoCases();
  Tick("fine.csv", "u");
  Tick("coarse.csv", "p");
  Type("chart title", "a<b & \"c\"");
  Type("chart y-max", "20");
  Type("curve 3 label", "'=1");
  Export("quote.csv");
  EXPECT_THAT(Read("quote.csv"), HasSubstr("\"''=1\"")) << "our reader takes one quote off again";
  Type("curve 3 label", "=1,\"2\"");
  Export("chart.csv");
  EXPECT_EQ(Read("chart.csv"),
            "\"t\",\"fine.csv: p\",\"fine.csv: "
            "u\",\"t_2\",\"'=1,\"\"2\"\"\"\n0,2,0.5,0,1\n0.5,4,0.5,1,10\n1,8,0.5,2,100\n2,0,1,,\n");
  Export("chart.png");
  const QImage picture = LoadPicture("chart.png");
  ASSERT_EQ(picture.size(), QSize(1600, 1000));
  int rows = 0;
  for (int y = 0; y < picture.height(); ++y)
    rows += picture.pixelColor(400, y) == gui::GetCurveColor(2) ? 1 : 0;
  EXPECT_THAT(rows, testing::AllOf(testing::Gt(1), testing::Lt(8)));

  Export("chart.svg");
  QXmlStreamReader drawing(QByteArray::fromStdString(Read("chart.svg")));
  QStringList texts;
  Range heights;
  while (!drawing.atEnd()) {
    if (drawing.readNext() != QXmlStreamReader::StartElement) continue;
    for (const QString& point : drawing.attributes().value("points").toString().simplified().split(' '))
      heights.Include(point.section(',', 1).toDouble());
    if (drawing.name() == QString("text")) texts.push_back(drawing.readElementText());
  }
  EXPECT_FALSE(drawing.hasError());
  EXPECT_TRUE(texts.contains("a<b & \"c\""));
  EXPECT_GE(heights.Min, 0) << "a line ends at the frame";
}

TEST_F(Charts, CurvesDifferInNameAndColour) {
  Write("tet.vtk", Tetrahedron() + "CELL_DATA 1\nSCALARS pressure float\nLOOKUP_TABLE default\n9\n");
  Open("tet.vtk");
  pipeline::Figure chart;
  for (const std::string rows : {"points", "cells"})
    chart.Items.push_back({1, true, {{"rows", rows}, {"x", std::string()}, {"y", std::string("pressure")}}});
  std::vector<std::string> names;
  gui::FetchPlot(Work, chart, [&](const engine::Reply<gui::Plot>& reply) {
    for (const gui::Plot::Curve& curve : reply.Value.Curves) names.push_back(curve.Name.toStdString());
    names.resize(2);
  });
  Await([&] { return !names.empty(); });
  EXPECT_THAT(names, ElementsAre("pressure", "pressure (cells)"));

  std::set<QRgb> colors;
  for (std::size_t curve = 0; curve < 40; ++curve) colors.insert(gui::GetCurveColor(curve).rgb());
  EXPECT_EQ(colors.size(), 40U);
}

TEST_F(Charts, AMissingColumnIsNamedAndStopsAnExport) {
  OpenTwoCases();
  Tick("coarse.csv", "p");
  Write("coarse.csv", "t,pp\n0,1\n1,2\n");
  Command("Reload changed files and run again");
  EXPECT_THAT(Find<QLabel>("chart note").text().toStdString(), HasSubstr("coarse.csv: no column \"p\""));
  EXPECT_THAT(ListCurves(), ElementsAre("fine.csv"));
  ExpectFileDialog(PathOf("chart.csv"));
  Command("Export the chart…");
  EXPECT_THAT(ReadMessageBox(), HasSubstr("not saved"));
  EXPECT_FALSE(std::filesystem::exists(PathOf("chart.csv")));
  Tick("coarse.csv", "p");
  EXPECT_FALSE(Find<QLabel>("chart note").isVisible());
}

}  // namespace vizlet::test
