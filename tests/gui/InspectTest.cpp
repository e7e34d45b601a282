#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

#include "gui/Window.h"

namespace vizlet::test {
namespace {

using testing::IsSupersetOf;

/// The text under a heading in one of a table's rows that are in sight.
std::string ReadCell(const QTableView& table, Id row, const QString& heading) {
  const QAbstractItemModel& page = *table.model();
  int line = 0;
  while (line < page.rowCount() && page.headerData(line, Qt::Vertical).toLongLong() != row) ++line;
  for (int column = 0; column < page.columnCount(); ++column) {
    if (page.headerData(column, Qt::Horizontal) == heading)
      return page.index(line, column).data().toString().toStdString();
  }
  return "no such column";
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

TEST_F(Window, TheTableSortsShowsFewDigitsAndMarksItsRowInTheView) {
  Open("", {{"block", {{"flat", "true"}, {"side", "5"}}},
            {"calculator", {{"expression", "1/3 - mag(coords - vec(0.75,0.25,0))"}}}});
  Command("Table");
  auto& table = Find<QTableView>("table");
  const auto sort = [&] {
    const QHeaderView& header = *table.horizontalHeader();
    table.scrollTo(table.model()->index(0, header.count() - 1));
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                      {header.sectionViewportPosition(header.count() - 1) + 20, 8});
    Settle();
    return table.model()->headerData(0, Qt::Vertical).toInt();
  };
  EXPECT_EQ(sort(), 20) << "the farthest corner";
  EXPECT_EQ(sort(), 8);
  EXPECT_EQ(ReadCell(table, 8, "result"), "0.333333");
  QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, {10, 8});
  Settle();
  EXPECT_EQ(Picture().pixelColor(PixelOf({0.75, 0.25, 0})), QColor(255, 90, 200));
  EXPECT_THAT(RowsOf("picked"), IsSupersetOf({"Point 8", " result=0.333333"}));
  Type("table row", "20");
  EXPECT_EQ(table.model()->headerData(table.model()->rowCount() - 1, Qt::Vertical).toInt(), 20);
  EXPECT_EQ(sort(), 0);

  Choose("table rows", "cells");
  Type("table row", "0");
  QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, {10, 8});
  Settle();
  EXPECT_EQ(Picture().pixelColor(PixelOf({0.125, 0.125, 0})), QColor(255, 90, 200));
}

TEST_F(Window, ATablesHeadingHasItsColumnsOwnName) {
  Write("a.csv", "R&D,b\n2,1\n1,2\n");
  Open("a.csv");
  Find<QDockWidget>("Table").show();
  Find<QDockWidget>("Table").raise();
  const QAbstractItemModel& model = *Find<QAbstractItemView>("table").model();
  Await([&] { return model.columnCount() > 0; });
  EXPECT_EQ(model.headerData(0, Qt::Horizontal).toString().toStdString(), "R&D");
}

TEST_F(Window, AProbeHasAHandle) {
  Open("", {{"block", {{"flat", "true"}, {"side", "5"}}}});
  AddFilter("probe");
  Drag(GetView(), PixelOf({0.5, 0.5, 0}), PixelOf({0.2, 0.7, 0}));
  EXPECT_NEAR(std::stod(TextOf("point x")), 0.2, 0.01);
  EXPECT_NEAR(std::stod(ReadCell(Find<QTableView>("table"), 0, "y")), 0.7, 0.01);
  EXPECT_EQ(ReadCell(Find<QTableView>("table"), 0, "valid"), "1");
  Command("Undo Change probe");
  EXPECT_EQ(ReadCell(Find<QTableView>("table"), 0, "y"), "0.5");
}

}  // namespace vizlet::test
