#include <QListWidget>
#include <QScrollBar>
#include <QTableView>

#include "gui/Window.h"
#include "gui/panels/Plot.h"

namespace vizlet::test {
namespace {

using testing::IsSupersetOf;

/// The text under a heading in one of a table's rows that are in sight.
std::string ReadCell(const QTableView& table, Id row, const QString& heading) {
  const QAbstractItemModel& page = *table.model();
  const auto first = page.headerData(0, Qt::Vertical).toLongLong();
  for (int column = 0; column < page.columnCount(); ++column) {
    if (page.headerData(column, Qt::Horizontal) == heading)
      return page.index(static_cast<int>(row - first), column).data().toString().toStdString();
  }
  return "no such column";
}

/// The height of the first series in one column of a plot's pixels, and how far it is from the top.
std::pair<int, int> MeasureSeries(const QImage& plot, double across) {
  std::pair<int, int> found{0, plot.height()};
  for (int y = 28; y < plot.height(); ++y) {
    const QColor color = plot.pixelColor(qRound(across * plot.width()), y);
    if (std::abs(color.hue() - gui::Plot::GetColor(0).hue()) < 5 && color.saturation() > 120)
      found = {found.first + 1, std::min(found.second, y)};
  }
  return found;
}

}  // namespace

TEST_F(Window, TheInformationPanelDescribesTheSelection) {
  Write("tet.vtk", Tetrahedron());
  Open("tet.vtk", {{"surface"}});
  EXPECT_THAT(RowsOf("information"),
              IsSupersetOf({" points=4", " cells=4", "  triangle=4", " x=0 to 3", " pressure=1 to 4"}));
  ClickNode("tet.vtk");
  EXPECT_THAT(RowsOf("information"), IsSupersetOf({"Unstructured grid", " cells=1"}));
  Open("", {{"block"}, {"calculator", {{"expression", "vec(3*x, 4*x, 0)"}}}});
  EXPECT_THAT(RowsOf("information"), IsSupersetOf({" |result|=0 to 5", "  y=0 to 4"}));
}

TEST_F(Window, TheTableReachesTheLastOfMillionsOfRows) {
  constexpr Id side = 1500;
  Write("wide.vtk",
        "# vtk DataFile Version 4.2\nwide\nASCII\nDATASET STRUCTURED_POINTS\nDIMENSIONS 1500 1500 1\nORIGIN "
        "0 0 0\nSPACING 1 1 1\n");
  pipeline::Graph graph;
  const gui::NodeId wide = graph.Add({.File = PathOf("wide.vtk")});
  graph.Views[0].Edit(wide).IsVisible = false;
  Work.GetDocument().Reset(graph, {});
  Command("Table");
  auto& table = Find<QTableView>("table");
  EXPECT_EQ(Find<QLabel>("table count").text(), "2,250,000 rows");
  EXPECT_EQ(ReadCell(table, 1, "x"), "1");
  QTest::keyClick(&table, Qt::Key_End);
  Settle();
  EXPECT_EQ(ReadCell(table, side * side - 1, "y"), "1499");
  Type("table row", "1,000,007");
  EXPECT_EQ(ReadCell(table, 1000007, "x"), std::to_string(1000007 % side));
  Choose("table rows", "cells");
  EXPECT_EQ(Find<QLabel>("table count").text(), "2,247,001 rows");
}

TEST_F(Window, AClickPicksAPointOrACellAndMarksIt) {
  Open("", {{"block", {{"flat", "true"}, {"side", "5"}}}});
  Command("Table");
  const auto click = [&](const Vec3f_64& point) {
    QTest::mouseClick(&GetView(), Qt::LeftButton, {}, PixelOf(point));
    Settle();
  };
  Command("Pick points");
  click({0.73, 0.52, 0});
  EXPECT_THAT(RowsOf("picked"), IsSupersetOf({"Point 13", " x=0.75", " constant=7"}));
  EXPECT_EQ(Picture().pixelColor(PixelOf({0.75, 0.5, 0})), QColor(255, 90, 200));
  EXPECT_EQ(ReadCell(Find<QTableView>("table"), 13, "y"), "0.5");
  Command("Pick cells");
  click({0.3, 0.6, 0});
  EXPECT_THAT(RowsOf("picked"), IsSupersetOf({"Cell 9"}));
  click({1.1, 0.5, 0});
  EXPECT_THAT(RowsOf("picked"), IsSupersetOf({"Nothing is picked"}));
}

TEST_F(Window, TheMeshOfASampledLineStaysInSightAndThatIsNoChangeToSave) {
  Open("", {{"gyroid", {{"size", "8"}}}, {"sample-line"}});
  EXPECT_FALSE(Work.IsVisible(Work.GetGraph().Nodes.front().Id));
  gui::ShowInputIfTable(Work, Work.GetSelection());
  Await([&] { return Work.IsVisible(Work.GetGraph().Nodes.front().Id); });
  Settle();
  EXPECT_FALSE(Work.GetDocument().IsModified());
  EXPECT_THAT(GetView().GetAnnotations().Caption.toStdString(), testing::Not(HasSubstr("table")));
}

TEST_F(Window, ATableIsChartedAsBarsIfItCountsAndOtherwiseAsLines) {
  Write("bins.csv", "centre,count,mean\n0.5,2,0.1\n1.5,8,0.5\n2.5,0,0.7\n3.5,4,0.8\n4.5,1,1.9\n");
  Open("bins.csv");
  EXPECT_THAT(GetView().GetAnnotations().Caption.toStdString(), HasSubstr("table"));
  auto& plot = Find<QWidget>("plot");
  ASSERT_TRUE(plot.isVisible());
  const QImage bars = plot.grab().toImage();
  const int highest = MeasureSeries(bars, 0.32).first;
  EXPECT_GT(highest, 40);
  EXPECT_NEAR(MeasureSeries(bars, 0.68).first, highest / 2.0, 3);
  EXPECT_EQ(MeasureSeries(bars, 0.5).first, 0);

  const auto& columns = Find<QListWidget>("chart columns");
  columns.item(1)->setCheckState(Qt::Unchecked);
  columns.item(2)->setCheckState(Qt::Checked);
  const QImage line = plot.grab().toImage();
  EXPECT_NEAR(MeasureSeries(line, 0.5).first, 2, 1);
  EXPECT_LT(MeasureSeries(line, 0.85).second, MeasureSeries(line, 0.25).second - 20) << "it rises";
}

}  // namespace vizlet::test
