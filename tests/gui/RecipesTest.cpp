// The manual's jobs and figures, done in the window.
#include <cmath>

#include <QSpinBox>
#include <QTabWidget>

#include "gui/Window.h"
#include "support/CsvColumn.h"
#include "support/ManualPage.h"

namespace vizlet::test {

class Recipe : public Window {
protected:
  using Typed = std::vector<std::pair<const char*, const char*>>;

  /// Adds a filter below a node, and fills in its form.
  void Add(const char* parent, const char* filter, const Typed& values = {}) {
    ClickNode(parent);
    AddFilter(filter);
    for (const auto& [name, text] : values) Type(name, text);
    EXPECT_EQ(Work.FindSelected()->Filter, filter);
    EXPECT_EQ(GetSelected().Now, engine::Status::Done) << Messages();
  }
  /// CSV has no options, so no dialog asks for any.
  std::string ExportTable() {
    std::filesystem::remove(PathOf("table.csv"));
    ExpectFileDialog(PathOf("table.csv"));
    Command("Export data…");
    Await([&] { return !Read("table.csv").empty(); });
    return Read("table.csv");
  }
};

TEST_F(Recipe, Flow) {
  Output("vizlet run -f flow size=24 -o flow.vtr");
  Open("flow.vtr");
  Add("flow.vtr", "slice", {{"origin x", "-2"}});
  Add("slice", "integrate");
  Choose("flux", "velocity");
  EXPECT_THAT(CsvColumn(ExportTable(), "flux"),
              ElementsAre(testing::DoubleNear(16 - 1 / std::sqrt(3.0), 0.02)));

  Add("flow.vtr", "sample-line");
  EXPECT_TRUE(Find<QWidget>("plot").isVisible());
  EXPECT_NEAR(CsvColumn(ExportTable(), "velocity:0").at(100), -1.5, 0.05);

  Add("flow.vtr", "streamlines", {{"count", "20"}});
  EXPECT_EQ(GetSelected().Report.Cells, 20);
  Add("flow.vtr", "gradient");
  Click("q-criterion");
  Add("gradient", "contour");
  Choose("field", "q-criterion");
  Type("values", "1");
  EXPECT_GT(GetSelected().Report.Cells, 100);

  ExpectButton("OK");
  ExpectFileDialog(PathOf("report.png"));
  Command("Save a picture…");
  Await([&] { return !LoadPicture("report.png").isNull(); });
  EXPECT_GT(CoveredShare(LoadPicture("report.png")), 0.02);
}

TEST_F(Recipe, Structures) {
  Output("for load in 50 100 150; do vizlet run -f bracket detail=4 load=$load -o load-$load.vtu; done");
  Write("loading.pvd", FileOfPage("docs/recipes.md", "loading.pvd"));
  Open("loading.pvd");
  Add("loading.pvd", "tensor-invariants");
  Add("tensor-invariants", "warp", {{"scale", "200"}});
  Add("warp", "point-to-cell");
  Add("point-to-cell", "statistics");
  Choose("field", "von-mises");
  const double hottest = CsvColumn(ExportTable(), "max").at(0);
  EXPECT_NEAR(hottest, 125, 25);

  PressWithoutSettling("Ctrl+P");
  Await([&] { return Work.GetGraph().Time == 2.0; });
  Press("Ctrl+P");
  ExpectFileDialog(PathOf("work.json"));
  Press("Ctrl+S");
  Output("vizlet run work.json --time-step all -f statistics-over-time field=max -o history.csv");
  EXPECT_THAT(CsvColumn(Read("history.csv"), "max"),
              testing::Pointwise(testing::DoubleNear(1e-6), {hottest, 2 * hottest, 3 * hottest}));

  Add("warp", "clip");
  ExpectFileDialog(PathOf("half.stl"));
  ExpectButton("OK");
  Command("Export data…");
  EXPECT_THAT(ReadMessageBox(), HasSubstr("von-mises"));
  EXPECT_THAT(Output("vizlet info half.stl --json"), HasSubstr(R"("5": )"));
}

TEST_F(Recipe, AFilterWithATagOfItsOwn) {
  Output("vizlet plugin new jump");
  std::string source = FileOfPage("docs/recipes.md", "jump/plugin.cpp");
  Write("jump/plugin.cpp", source);
  Write("tet.vtk", Tetrahedron(10));
  Open("tet.vtk");
  ExpectFileDialog(PathOf("jump"));
  Command("Watch a source folder…");
  AwaitBuild([&] { return Work.GetState().Offers->FindFilter("jump") != nullptr; });
  Add("tet.vtk", "jump");
  Add("jump", "statistics");
  Choose("field", "jump");
  EXPECT_THAT(CsvColumn(ExportTable(), "max"), ElementsAre(3));

  const auto before = GetSelected().Data;
  Write("jump/plugin.cpp", source.replace(source.find("range.Length()"), 14, "range.Max"));
  AwaitBuild([&] { return GetSelected().Data != before; });
  EXPECT_THAT(CsvColumn(ExportTable(), "max"), ElementsAre(13));
}

/// Follows a section of the page of figures, and compares the result with what that section's commands give.
class FigureRecipe : public Recipe {
protected:
  void RunCommands(const std::string& heading) {
    const std::string page = "docs/window/figures.md";
    Output(ScriptOfPage(page, "Four figures for a report") + ScriptOfPage(page, heading));
  }
  void ExpectSize(const QSize& size) {
    Expect([this, size](QWidget& dialog) {
      Find<QSpinBox>("width", &dialog).setValue(size.width());
      Find<QSpinBox>("height", &dialog).setValue(size.height());
      if (auto* rate = dialog.findChild<QSpinBox*>("frames a second")) rate->setValue(2);
      Find<QAbstractButton>("OK", &dialog).click();
    });
  }
  void Save(const QString& command, const std::string& name, const QSize& size) {
    ExpectSize(size);
    ExpectFileDialog(PathOf(name));
    Command(command);
    Await([&] { return std::filesystem::exists(PathOf(name)); });
    Settle();
  }
  /// The share of the pixels in which the window's picture differs visibly from this one.
  double CompareWith(const std::string& name) {
    const QImage rendered = LoadPicture(name);
    Save("Save a picture…", "window.png", rendered.size());
    const QImage saved = LoadPicture("window.png");
    int differing = 0;
    for (int y = 0; y < saved.height(); ++y) {
      for (int x = 0; x < saved.width(); ++x) {
        const auto apart = [&](int (*channel)(QRgb)) {
          return std::abs(channel(saved.pixel(x, y)) - channel(rendered.pixel(x, y)));
        };
        differing += std::max({apart(qRed), apart(qGreen), apart(qBlue)}) > 12 ? 1 : 0;
      }
    }
    return static_cast<double>(differing) / (saved.width() * saved.height());
  }
};

TEST_F(FigureRecipe, TwoFlowsSideBySideWithTheirProfilesInOneChart) {
  RunCommands("Two flows side by side");
  const auto addCase = [&](const char* size, const char* name, const char* title) {
    AddFilter("flow");
    const gui::NodeId flow = Work.GetSelection();
    Type("size", size);
    AddFilter("sample-line");
    for (const auto& [box, text] : Typed{{"start x", "0"}, {"start z", "0"}, {"end x", "0"}, {"end z", "0"}})
      Type(box, text);
    Press("F2");
    TypeInto(*Find<QTreeWidget>("pipeline").findChild<QLineEdit*>(), name);
    Work.Select(flow);
    Settle();
    AddFilter("slice");
    Click("along z");
    Choose("color field", "velocity");
    Choose("color component", "x");
    Type("text top", title);
  };
  addCase("9", "coarse", "Coarse grid");
  Command("White background");
  Command("Add a view");
  Press("Ctrl+H");
  addCase("48", "fine", "Fine grid");
  Press("Ctrl+R");
  EXPECT_EQ(GetColorRange(), Range(-1.5, 1.5));
  EXPECT_EQ(CompareWith("two-flows.png"), 0);

  ClickNode("fine");
  Choose("chart axis", "y");
  const auto tick = [&](const char* column, int line, Qt::CheckState state) {
    Find<QTreeWidget>("chart columns")
        .findItems(column, Qt::MatchRecursive)
        .at(line)
        ->setCheckState(0, state);
    Settle();
  };
  tick("velocity x", 1, Qt::Checked);
  tick("velocity x", 0, Qt::Checked);
  tick("pressure", 1, Qt::Unchecked);
  ExpectFileDialog(PathOf("chart.png"));
  ExpectSize({600, 360});
  Command("Export the chart…");
  Await([&] { return std::filesystem::exists(PathOf("chart.png")); });
  EXPECT_EQ(LoadPicture("chart.png"), LoadPicture("profiles.png"));
}

TEST_F(FigureRecipe, BandedStressOnADeformedPartWithItsPeakLabelled) {
  RunCommands("Banded stress on a deformed part");
  AddFilter("bracket");
  Add("bracket", "warp", {{"scale", "200"}});
  Choose("color field", "von Mises");
  Choose("color map", "turbo");
  Type("bands", "12");
  Type("legend units", "MPa");
  Click("greatest");
  Type("text top left", "Deformed 200 times");
  Command("White background");
  Command("+z");
  EXPECT_EQ(GetView().GetAnnotations().Labels.at(0).Text, "max 300 MPa") << "three times the load";
  EXPECT_EQ(CompareWith("stress.png"), 0);
}

TEST_F(FigureRecipe, AMovieWithATimeStampAndOneColourRange) {
  RunCommands("A movie with a time stamp");
  Shown.GetFiles().Open(PathOf("load_*.vtu"));
  Settle();
  Add("load_*.vtu", "warp", {{"scale", "200"}});
  Press("Ctrl+R");
  Choose("color field", "von Mises");
  Type("legend units", "MPa");
  Click("time stamp");
  Type("time text", "load {time} MPa");
  Command("White background");
  EXPECT_EQ(GetView().GetAnnotations().Texts.at(0).second, "load 25 MPa");
  EXPECT_EQ(GetColorRange(), Range(0, 300)) << "of the last load";
  Save("Save a movie…", "window.gif", {560, 340});
  Output("cmp window.gif loading.gif");
}

TEST_F(FigureRecipe, AShadedScan) {
  RunCommands("A shaded scan");
  AddFilter("gyroid");
  Add("gyroid", "calculator",
      {{"name", "density"}, {"expression", "max(0, min(1 - abs(gyroid), 15*(0.5 - radius)))"}});
  Choose("style", "volume");
  Choose("color map", "inferno");
  Find<QTabWidget>("display pages").setCurrentIndex(3);
  Settle();
  auto& curve = Find<QWidget>("opacity curve");
  const QRectF plot = QRectF(curve.rect()).adjusted(6, 6, -6, -14 - curve.fontMetrics().height());
  const auto at = [&](double value, double opacity) {
    return (plot.bottomLeft() + QPointF(value * plot.width(), -opacity * plot.height())).toPoint();
  };
  for (const QPoint& point : {at(0.08, 0.02), at(0.25, 0.11), at(0.55, 0.37)}) {
    QTest::mousePress(&curve, Qt::LeftButton, {}, point);
    MoveMouse(curve, {point.x(), curve.height()});
    QTest::mouseRelease(&curve, Qt::LeftButton);
  }
  QTest::mouseClick(&curve, Qt::LeftButton, {}, at(0.7, 1));
  Click("shading");
  EXPECT_LT(CompareWith("scan.png"), 0.002) << "the curve is only as exact as the mouse";
}

}  // namespace vizlet::test
