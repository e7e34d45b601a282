// The manual's three jobs, done in the window.
#include <cmath>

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

}  // namespace vizlet::test
