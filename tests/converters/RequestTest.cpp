#include <vizlet/cont/Append.h>
#include <vizlet/cont/data/DataSetBuilderStructured.h>
#include <vizlet/pipeline/GraphRunner.h>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

using Steps = std::vector<pipeline::Step>;

/// A grid of 4 x 5 x 9 points with the point fields `p`, `q` and `ids`, and the cell fields `c` and `d`.
cont::DataSet MakeGridWithFields(Float64 shift = 0) {
  cont::DataSet grid = cont::DataSetBuilderUniform::Create(Id3(4, 5, 9), Vec3f_64(shift, 0, 0), Vec3f_64(1));
  const auto ramp = [](Id count, Float64 slope) {
    std::vector<Float64> values;
    for (Id i = 0; i < count; ++i) values.push_back(slope * static_cast<Float64>(i));
    return values;
  };
  grid.AddPointField("p", ramp(180, 1));
  grid.AddPointField("q", ramp(180, -2));
  cont::Field ids = cont::make_FieldPoint("ids", cont::make_ArrayHandleMove(ramp(180, 1)));
  ids.SetRole(cont::FieldRole::PedigreeIds);
  grid.AddField(ids);
  grid.AddCellField("c", ramp(96, 3));
  grid.AddCellField("d", ramp(96, 4));
  return grid;
}

std::vector<std::string> ListFieldNames(const cont::DataTree& tree) {
  std::vector<std::string> names;
  for (const cont::DataSet& leaf : tree.GetLeaves()) {
    for (const cont::Field& field : leaf.GetFields()) names.push_back(field.GetName());
  }
  return names;
}

class Requests : public FileTest {
protected:
  Requests() {
    cont::DataTree blocks;
    blocks.Blocks = {{MakeGridWithFields(), "core"}, {}};
    blocks.Blocks[1].Name = "walls";
    blocks.Blocks[1].Blocks = {{MakeGridWithFields(3), "left"}, {MakeGridWithFields(6), "a,b"}};
    Write(blocks, "blocks.vtm");
    for (const char* name : {"grid.vti", "grid.vts", "grid.vtu", "grid.vtk"})
      Write(MakeGridWithFields(), name);
    // Two pieces that share a face, on which only `q` jumps.
    std::vector pieces{MakeGridWithFields(), MakeGridWithFields(3)};
    for (cont::DataSet& piece : pieces) {
      std::vector<Float64> heights(180);
      for (Float64 point = 0; Float64 & height : heights) height = std::floor(point++ / 20);
      piece.RemoveField("p");
      piece.AddPointField("p", heights);
    }
    Write(cont::Append(pieces, {.RecordsPieces = true}), "pieces.pvtu");
  }

  cont::DataTree Ask(const std::string& name, const plugin::DataRequest& request) const {
    return converters::OpenShares(GetFormats(), Folder / name, {}).Read(0, request);
  }
  cont::DataTree Choose(const std::string& name, const plugin::Settings& options) const {
    return converters::OpenFile(GetFormats(), Folder / name, options).Read(0);
  }

  /// The result with its notes, or the error. `Asked` is what the reader was first asked for.
  std::string Run(const std::string& name, const Steps& steps, bool obeys) {
    static const plugin::Registry* const filters = [] {
      auto* made = new plugin::Registry;
      made->Load(VIZLET_PLUGINS);
      return made;
    }();
    Asked.reset();
    const auto open = [&](const std::string& path, const plugin::Settings& options) {
      plugin::FileReader file = converters::OpenShares(GetFormats(), path, options);
      file.Read = [this, obeys, read = file.Read](std::size_t step, const plugin::DataRequest& request) {
        if (!Asked) Asked = request;
        return read(step, obeys ? request : plugin::DataRequest());
      };
      return file;
    };
    pipeline::GraphRunner runner(*filters, open, pipeline::GraphRunner::KeepNothing);
    pipeline::Graph graph;
    const pipeline::NodeId last = graph.AddChain(Folder / name, steps);
    runner.SetGraph(graph);
    std::string notes;
    const auto note = [&](const auto&, auto, const pipeline::StepReport& report) {
      for (const std::string& text : report.Notes) notes += text;
    };
    try {
      const std::string result = Dump(runner.Run(last, {{}, note})->Output);
      return result + notes;
    } catch (const cont::Error& error) {
      return "error: " + error.GetMessage();
    }
  }

  std::optional<plugin::DataRequest> Asked;
};

TEST_F(Requests, AnArrayThatIsNotWantedIsNotLookedAtAndIsNoLoss) {
  Folder.Put("a.vtu",
             Replaced(XmlTetrahedron, "</PointData>",
                      R"(<DataArray type="Float32" Name="bad" format="ascii">1</DataArray></PointData>)"));
  EXPECT_THAT(ErrorOf([&] { Read("a.vtu"); }), HasSubstr("bad"));
  const cont::DataTree tree = Ask("a.vtu", {.Fields = {{"p"}}});
  EXPECT_THAT(ListFieldNames(tree), ElementsAre("p"));
  EXPECT_THAT(tree.Unread, IsEmpty());
  EXPECT_THAT(ListFieldNames(Ask("grid.vti", {.Fields = {{"?x", "q*", "d"}}})), ElementsAre("q", "ids", "d"));
}

TEST_F(Requests, TheFileOfABlockThatIsNotWantedIsNotOpened) {
  Folder.Put("one.vtu", XmlTetrahedron);
  Folder.Put("a.vtm", R"(<VTKFile type="vtkMultiBlockDataSet"><vtkMultiBlockDataSet>
    <DataSet name="gone" file="gone.vtu"/><Block name="in"><DataSet name="here" file="one.vtu"/></Block>
    </vtkMultiBlockDataSet></VTKFile>)");
  for (const std::string word : {"here", "in", "1/0", "in/here"}) {
    const cont::DataTree tree = Ask("a.vtm", {.Blocks = std::vector{word}});
    EXPECT_EQ(tree.GetNumberOfCells(), 1) << word;
    EXPECT_EQ(tree.Blocks.at(0).Name, "gone");
  }
  EXPECT_THAT(ErrorOf([&] {
                converters::OpenFile(GetFormats(), Folder / "a.vtm", {{"blocks", "gonne"}});
              }),
              AllOf(HasSubstr(R"(no block "gonne")"), HasSubstr(R"(did you mean "gone")")));
}

TEST_F(Requests, OnlyTheWantedLayersOfAGridAreRead) {
  for (const char* name : {"grid.vti", "grid.vts"}) {
    const cont::DataSet slab = *Ask(name, {.Extent = RangeId3(0, 1, 0, 1, 2, 5)}).Leaf;
    EXPECT_EQ(slab.GetCellSet().GetExtent(), (cont::GridExtent{Id3(4, 5, 3), Id3(0, 0, 2)}));
    EXPECT_EQ(NumbersOf(slab.GetField("p").GetData()).at(0), 40);
    EXPECT_EQ(NumbersOf(slab.GetField("c").GetData()).at(0), 3 * 24);
  }
}

TEST_F(Requests, AChoiceHoldsForEveryFormat) {
  for (const char* name : {"grid.vtu", "grid.vtk", "pieces.pvtu"}) {
    EXPECT_THAT(ListFieldNames(Choose(name, {{"fields", "q,c"}})),
                ::testing::UnorderedElementsAre("q", "ids", "c"));
    EXPECT_THAT(ErrorOf([&] { Choose(name, {{"fields", "p,idz"}}); }), HasSubstr(R"(did you mean "ids")"));
  }
  const cont::DataTree walls = Choose("blocks.vtm", {{"blocks", "left"}});
  ASSERT_EQ(walls.Blocks.size(), 1U);
  ASSERT_EQ(walls.Blocks[0].Blocks.size(), 1U);
  EXPECT_EQ(walls.GetBounds().X.Min, 3);
  EXPECT_THAT(ErrorOf([&] { Choose("blocks.vtm", {{"blocks", "walls/7"}}); }), HasSubstr("no block"));
  Folder.Put("a.csv", "t,u,v\n1,2,3\n");
  EXPECT_THAT(ListFieldNames(Choose("a.csv", {{"fields", "t,v"}})), ElementsAre("t", "v"));
  Folder.Put("b.csv", "u*,uv\n1,2\n");
  EXPECT_THAT(ListFieldNames(Choose("b.csv", {{"fields", "u\\*"}})), ElementsAre("u*"));
}

TEST_F(Requests, AChosenFieldMayStartLate) {
  Folder.Put("0.vtu", XmlTetrahedron);
  Folder.Put("1.vtu", Replaced(XmlTetrahedron, R"("p")", R"("late")"));
  Folder.Put("a.pvd", R"(<VTKFile type="Collection"><Collection><DataSet timestep="0" file="0.vtu"/>
    <DataSet timestep="1" file="1.vtu"/></Collection></VTKFile>)");
  EXPECT_THAT(ListFieldNames(Choose("a.pvd", {{"fields", "late"}})), IsEmpty());
  EXPECT_THAT(ErrorOf([&] { Choose("a.pvd", {{"fields", "never"}}); }), HasSubstr(R"(no field "never")"));
}

TEST_F(Requests, FiltersGiveTheSameWithAndWithoutThem) {
  const pipeline::Step keep{"keep-fields", {{"fields", "c"}}};
  const std::vector<Steps> chains{
      {keep},
      {{"keep-fields", {{"fields", "q"}, {"invert", "true"}}}, keep},
      {{"contour", {{"field", "p"}, {"values", "3.5"}}}, keep},
      {{"slice"}, keep},
      {{"clip"}, keep},
      {{"clip", {{"field", "d"}}}, keep},
      {{"isovolume", {{"field", "p"}, {"min", "2"}, {"max", "50"}}}, keep},
      {{"threshold", {{"field", "d"}}}, keep},
      {{"surface"}, keep},
      {{"surface"}, {"feature-edges"}, keep},
      {{"extract-cells"}, keep},
      {{"gradient", {{"field", "p"}}},
       {"magnitude", {{"field", "gradient"}}},
       {"statistics", {{"field", "magnitude"}}}},
      {{"calculator", {{"expression", "p * q + x"}}}, {"statistics", {{"field", "result"}}}},
      {{"rename-field", {{"field", "q"}, {"name", "r"}}}, {"statistics", {{"field", "r"}}}},
      {{"cell-to-point", {{"fields", "d,c"}}}, keep},
      {{"point-to-cell"}, {"statistics", {{"field", "p"}}}},
      {{"cell-size"}, {"elevation"}, {"mesh-quality"}, keep},
      {{"triangulate"}, {"transform"}, {"reflect"}, {"connectivity"}, keep},
      {{"merge-blocks"}, {"merge-points"}, keep},
      {{"surface"}, {"normals"}, {"smooth"}, {"decimate"}, keep},
      {{"statistics", {{"field", "p"}}}},
      {{"statistics-over-time", {{"field", "c"}}}},
      {{"surface"}, {"histogram", {{"field", "p"}}}}};
  for (const std::string name : {"grid.vti", "grid.vtu", "blocks.vtm", "pieces.pvtu"}) {
    for (const Steps& chain : chains) {
      const std::string whole = Run(name, chain, false);
      EXPECT_FALSE(whole.starts_with("error")) << whole;
      EXPECT_TRUE(Run(name, chain, true) == whole) << name << ' ' << chain[0].Filter;
      EXPECT_TRUE(Asked.value().Fields) << chain[0].Filter;
    }
  }
}

TEST_F(Requests, BlocksAndRangesAreTheSameWithAndWithoutThem) {
  for (const std::string blocks : {"core", "1", "walls/1", "a,b", "left,0", "lft"}) {
    const Steps chain{{"extract-block", {{"blocks", blocks}}}, {"sub-grid", {{"k", "3,5"}}}};
    EXPECT_TRUE(Run("blocks.vtm", chain, false) == Run("blocks.vtm", chain, true)) << blocks;
    EXPECT_TRUE(Asked.value().Blocks && Asked.value().Extent);
  }
  for (const std::string name : {"grid.vti", "grid.vts"}) {
    for (const std::string k : {"0", "4", "8", "9", "-1", "30", "2,6", "-5,3", "7,99"}) {
      const Steps chain{{"sub-grid", {{"k", k}, {"i", "1,3"}, {"stride", "2"}}}};
      EXPECT_TRUE(Run(name, chain, false) == Run(name, chain, true)) << name << ' ' << k;
    }
    const Steps later{{"keep-fields", {{"fields", "p,c"}}},
                      {"rename-field", {{"field", "p"}, {"name", "r"}}},
                      {"sub-grid", {{"k", "2,6"}}}};
    EXPECT_TRUE(Run(name, later, false) == Run(name, later, true)) << name;
    EXPECT_TRUE(Asked.value().Extent);
  }
}

TEST_F(Requests, ADefaultAndAnErrorSeeEveryField) {
  const pipeline::Step keep{"keep-fields", {{"fields", "c"}}};
  Run("grid.vtu", {{"contour"}, keep}, true);
  EXPECT_FALSE(Asked.value().Fields);
  for (const Steps& chain :
       {Steps{{"contour", {{"field", "idz"}}}, keep}, Steps{{"keep-fields", {{"fields", "qq"}}}}}) {
    EXPECT_THAT(Run("grid.vtu", chain, true), AllOf(HasSubstr("error"), Run("grid.vtu", chain, false)));
  }
}

TEST_F(Requests, AMisspeltFieldIsRefusedBeforeAnythingIsRead) {
  for (const std::string name : {"grid.vtu", "pieces.pvtu"}) {
    EXPECT_THAT(
        Run(name, {{"contour", {{"field", "idz"}}}}, true),
        AllOf(HasSubstr(R"(contour: no field "idz" in )" + name), HasSubstr(R"(did you mean "ids")")));
    EXPECT_FALSE(Asked);
    EXPECT_THAT(Run(name, {{"keep-fields", {{"fields", "p,z*,idz"}}}}, true), HasSubstr(R"(no field "idz")"));
    EXPECT_FALSE(Asked);
  }
}

TEST_F(Requests, AFormatIsFoundByContentAndGetsItsCheckedOptions) {
  plugin::Settings given;
  plugin::Plugin mine("mine", "1");
  mine.AddFormat(
      {.Name = "case",
       .Summary = "A case",
       .Recognizes = [](const std::string& path) { return std::filesystem::exists(path + "/mesh"); },
       .Options = {plugin::IntegerParameter("level", 2, "A level.", {0, 5}),
                   plugin::FlagParameter("moved", false, "A flag.")},
       .OpenReader =
           [&](const std::string&, const plugin::Settings& options) {
             given = options;
             return plugin::FileReader{.Read = [](auto, const auto&) { return MakeGridWithFields(); }};
           }});
  plugin::Registry registry;
  converters::RegisterFormats(registry);
  registry.Add(mine);
  Folder.Put("run/mesh", "1");
  EXPECT_EQ(converters::OpenFile(registry, Folder / "run/", {{"moved", "yes"}}).Read(0).Name, "run");
  EXPECT_EQ(given, (plugin::Settings{{"level", "2"}, {"moved", "yes"}}));
  EXPECT_THROW(converters::OpenFile(registry, Folder / "run", {{"level", "6"}}), cont::ErrorUsage);
  EXPECT_THROW(converters::OpenFile(registry, Folder / "grid.vtu", {{"level", "1"}}), cont::ErrorUsage);
  EXPECT_EQ(converters::ReadFile(registry, Folder.Put("a.vtk.1", LegacyTetrahedron)).GetNumberOfCells(), 1);
}

}  // namespace
}  // namespace vizlet::testing
