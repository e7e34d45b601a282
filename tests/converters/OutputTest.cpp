#include <csignal>
#include <fstream>

#include <sys/resource.h>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

namespace fs = std::filesystem;

class Output : public FileTest {
protected:
  /// Surface formats call filters.
  static void SetUpTestSuite() { GetFormats().Load(VIZLET_PLUGINS); }

  /// Two steps, of which the second does `interrupt` first.
  static cont::TimeSeries MakeSteps(const std::function<void()>& interrupt) {
    return {{0, 1}, [=](std::size_t step) {
              if (step == 1) interrupt();
              return MakeRandomTriangles(7);
            }};
  }

  cont::DataSet Tetrahedron() const { return Parse("input.vtk", LegacyTetrahedron); }
};

TEST_F(Output, AVolumeBecomesItsSurfaceAndTheLossesAreNamed) {
  EXPECT_THAT(
      Write(Tetrahedron(), "a.stl"),
      ElementsAre(HasSubstr("only its surface"), HasSubstr(R"(a.stl cannot keep the point field "p")")));
  EXPECT_EQ(Read("a.stl").GetNumberOfCells(), 4);
  EXPECT_THAT(Write(Tetrahedron(), "a.ply"), ElementsAre(HasSubstr("only its surface")));
  EXPECT_EQ(Read("a.ply").GetLeaves().at(0).GetField("p").GetNumberOfValues(), 4);
}

TEST_F(Output, LostFieldsOfOnePlaceShareALine) {
  cont::DataSet mesh = Tetrahedron();
  mesh.AddPointField("q", std::vector(4, 1.0));
  mesh.AddCellField("c", std::vector{1.0});
  mesh.AddPointField("r", std::vector(4, 2.0));
  EXPECT_THAT(Write(mesh, "a.stl"),
              ::testing::UnorderedElementsAre(HasSubstr("only its surface"),
                                              ::testing::EndsWith(R"(the point fields "p", "q", "r")"),
                                              ::testing::EndsWith(R"(the cell field "c")")));
}

TEST_F(Output, StrictMakesALossAnErrorAndKeepsTheEarlierFile) {
  Folder.Put("a.obj", "earlier");
  EXPECT_THAT(ErrorOf([&] { Write(Tetrahedron(), "a.obj", {.Strict = true}); }),
              AllOf(HasSubstr("a.obj"), HasSubstr(R"("p")")));
  EXPECT_EQ(Folder.Get("a.obj"), "earlier");
  EXPECT_THAT(Folder.List(), ElementsAre("a.obj", "input.vtk"));
}

TEST_F(Output, AGridBecomesAnyMoreGeneralKind) {
  const Id3 size{3, 2, 2};
  const cont::DataSet image(cont::UnknownCellSet(cont::GridExtent{size}),
                            {"points", UniformGrid{.Dimensions = size, .Origin = {0.1, 0, 7}}});
  for (const char* name : {"a.vtr", "a.vts", "a.vtu", "a.pvtr"}) {
    EXPECT_THAT(Write(image, name), IsEmpty());
    const cont::DataSet read = Read(name).GetLeaves().at(0);
    EXPECT_EQ(NumbersOf(read.GetCoordinateSystem().GetData()),
              NumbersOf(image.GetCoordinateSystem().GetData()))
        << name;
    EXPECT_EQ(NumbersOf(read.GetCellSet().GetConnectivity()), NumbersOf(image.GetCellSet().GetConnectivity()))
        << name;
  }
  EXPECT_THAT(ErrorOf([&] { Write(Tetrahedron(), "a.vti"); }),
              AllOf(HasSubstr("a.vti"), HasSubstr("unstructured")));
}

TEST_F(Output, PolygonalCellsTakeTheirFieldsIntoVtksOrder) {
  const std::string mixed = Replaced(
      LegacyTetrahedron, "CELLS 1 5\n4 0 1 2 3\nCELL_TYPES 1\n10\n",
      "CELLS 3 10\n4 0 1 2 3\n2 1 2\n1 3\nCELL_TYPES 3\n8 3 1\nCELL_DATA 3\nSCALARS c int\n80 30 10\n");
  EXPECT_THAT(Write(Parse("a.vtk", mixed), "a.vtp"), IsEmpty());
  const cont::DataSet read = Read("a.vtp").GetLeaves().at(0);
  EXPECT_THAT(NumbersOf(read.GetField("c").GetData()), ElementsAre(10, 30, 80));
  EXPECT_THAT(NumbersOf(read.GetCellSet().GetConnectivity()), ElementsAre(3, 1, 2, 0, 1, 3, 2));
}

TEST_F(Output, BlocksJoinIntoOneMeshWithTheFieldsThatTheyShare) {
  cont::DataTree tree;
  tree.Blocks = {Tetrahedron(), Parse("b.vtk", Replaced(LegacyTetrahedron, "p float", "p double") +
                                                   "SCALARS q int\n1 2 3 4\n")};
  EXPECT_THAT(Write(tree, "a.vtu"), ElementsAre(HasSubstr("2 blocks"), HasSubstr(R"("q")")));
  const cont::DataSet read = Read("a.vtu").GetLeaves().at(0);
  EXPECT_THAT(NumbersOf(read.GetCellSet().GetConnectivity()), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
  EXPECT_THAT(NumbersOf(read.GetField("p").GetData()), ElementsAre(1.5, 23, -4, 0.25, 1.5, 23, -4, 0.25));
}

TEST_F(Output, ASpreadsheetTakesNoTextForAFormula) {
  cont::DataSet table;
  table.AddField("=A1", cont::Field::Association::WholeDataSet,
                 cont::UnknownArrayHandle({"@x", "-1+\"2\"", "'+3", "plain"}));
  table.AddField("n", cont::Field::Association::WholeDataSet,
                 cont::make_ArrayHandle({-1.5, 0.1, 1e300, 2.0}));
  EXPECT_THAT(Write(table, "a.csv"), IsEmpty());
  EXPECT_EQ(Folder.Get("a.csv"), "'=A1,n\n'@x,-1.5\n\"'-1+\"\"2\"\"\",0.1\n''+3,1e+300\nplain,2\n");
  EXPECT_EQ(Dump(Read("a.csv")), Dump(table));
}

TEST_F(Output, AMeshGivesCsvARowForEachPoint) {
  EXPECT_THAT(Write(Tetrahedron(), "a.csv"), ElementsAre(HasSubstr("cells")));
  EXPECT_EQ(Folder.Get("a.csv"), "Points:0,Points:1,Points:2,p\n0,0,0,1.5\n3,0,0,23\n0,2,0,-4\n0,0,1,0.25\n");
}

TEST_F(Output, ANameThatXmlCannotHoldIsSpeltOutAndReported) {
  EXPECT_THAT(Write(Parse("a.vtk", Replaced(LegacyTetrahedron, "p float",
                                            "\xb0"
                                            "C%01 float")),
                    "a.vtu"),
              ElementsAre(HasSubstr("%B0C%01")));
  EXPECT_TRUE(Read("a.vtu").GetLeaves().at(0).HasField("%B0C%01"));
}

TEST_F(Output, WrongUsageIsFoundBeforeAnyWork) {
  const auto check = [&](const char* name, const WriteOptions& options) {
    converters::CheckOutput(GetFormats(), Folder / name, options);
  };
  EXPECT_THROW(check("a.xyz", {}), cont::ErrorUsage);
  EXPECT_THROW(check("a.vtu", {.Version = LegacyVersion::V4_2}), cont::ErrorUsage);
  EXPECT_THROW(check("a.vtk", {.Compress = Compression::Lz4}), cont::ErrorUsage);
  EXPECT_THROW(check("a.vtu", {.Ascii = true, .Compress = Compression::Zlib}), cont::ErrorUsage);
  EXPECT_THROW(check("missing/a.vtu", {}), cont::ErrorFile);
  fs::create_directory(Folder / "folder.vtu");
  EXPECT_THROW(check("folder.vtu", {}), cont::ErrorFile);
}

TEST_F(Output, AFileConvertsOntoItselfThroughALinkAndKeepsItsPermissions) {
  const std::string before = Dump(Tetrahedron());
  fs::permissions(Folder / "input.vtk", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("input.vtk", Folder / "link.vtk");
  converters::WriteFile(GetFormats(), converters::OpenFile(GetFormats(), Folder / "link.vtk"),
                        Folder / "link.vtk");
  EXPECT_THAT(Folder.Get("input.vtk"), HasSubstr("BINARY"));
  EXPECT_EQ(Dump(Read("link.vtk")), before);
  EXPECT_EQ(fs::status(Folder / "input.vtk").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Output, ASetConvertsOntoItselfAndLeavesOnlyItsNewPartsAndTheUsersFiles) {
  converters::WriteFile(GetFormats(), MakeSteps([] {}), Folder / "a.pvd");
  Folder.Put("a_pvd/notes.txt", "mine");
  for (int round = 0; round < 2; ++round)
    converters::WriteFile(GetFormats(), converters::OpenFile(GetFormats(), Folder / "a.pvd"),
                          Folder / "a.pvd");
  EXPECT_THAT(Folder.List(), ElementsAre("a.pvd", "a_pvd", "a_pvd/notes.txt", "a_pvd_3", "a_pvd_3/part-0.vtp",
                                         "a_pvd_3/part-1.vtp"));
  EXPECT_EQ(Dump(Read("a.pvd")), Dump(MakeRandomTriangles(7)));
}

TEST_F(Output, AFullDiskLeavesTheEarlierOutput) {
  const cont::DataSet data = MakeRandomTriangles(1);
  for (const std::string name :
       {"a.vtk", "a.vtu", "a.pvtp", "a.vtm", "a.pvd", "a.stl", "a.ply", "a.obj", "a.csv"}) {
    Folder.Put(name, "earlier");
    const std::vector<std::string> before = Folder.List();
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit small{100, limit.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const std::string message = ErrorOf([&] { Write(data, name); });
    setrlimit(RLIMIT_FSIZE, &limit);
    EXPECT_THAT(message, AllOf(HasSubstr(name), HasSubstr("File too large")));
    EXPECT_EQ(Folder.Get(name), "earlier");
    EXPECT_EQ(Folder.List(), before);
  }
}

TEST_F(Output, AnInterruptAKillOrAFailingStepLeavesTheEarlierSet) {
  Write(MakeRandomTriangles(1), "a.pvd");
  const std::vector<std::string> before = Folder.List();
  const auto write = [&](const std::function<void()>& interrupt) {
    // The child of a death test has none of its parent's threads.
    const cont::ScopedRuntimeDeviceTracker serial(cont::DeviceAdapterTagSerial{});
    converters::WriteFile(GetFormats(), MakeSteps(interrupt), Folder / "a.pvd");
  };
  const auto signalled = [&](int signal) {
    std::signal(SIGTERM, SIG_DFL);
    converters::InstallFileGuard();
    write([=] { raise(signal); });
  };
  EXPECT_THROW(write([] { throw cont::ErrorUsage("no such field"); }), cont::ErrorUsage);
  EXPECT_EXIT(signalled(SIGTERM), ::testing::ExitedWithCode(1), "a.pvd: interrupted");
  EXPECT_EQ(Folder.List(), before);

  EXPECT_EXIT(signalled(SIGKILL), ::testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(Dump(Read("a.pvd")), Dump(MakeRandomTriangles(1)));
  EXPECT_THAT(Folder.List(), Contains(HasSubstr("partial")));
  write([] {});
  EXPECT_THAT(Folder.List(), ElementsAre("a.pvd", "a_pvd_2", "a_pvd_2/part-0.vtp", "a_pvd_2/part-1.vtp"));
}

TEST_F(Output, APluginsFormatIsWrittenSafelyValidatedAndGuarded) {
  plugin::Plugin plugin("mine", "1");
  const auto open = [](const std::string& path) {
    if (path.ends_with("crash.count")) raise(SIGSEGV);
    cont::DataSet data = MakeRandomTriangles(1);
    data.AddPointField("short", std::vector<Float32>(1));
    return cont::TimeSeries{{}, [=](std::size_t) { return data; }};
  };
  const auto write = [](const cont::DataTree& tree, plugin::FileOutput& output) {
    std::ofstream(output.GetPath()) << tree.GetNumberOfCells();
    output.Lose("the points");
  };
  plugin.AddFormat(
      {.Name = "count", .Summary = "A count", .Extensions = {".count"}, .Open = open, .Write = write});
  plugin::Registry registry;
  registry.Add(plugin);
  EXPECT_THAT(converters::WriteFile(registry, Tetrahedron(), Folder / "a.count"),
              ElementsAre(HasSubstr("a.count cannot keep the points")));
  EXPECT_EQ(Folder.Get("a.count"), "1");
  EXPECT_THAT(ErrorOf([&] { converters::ReadFile(registry, Folder / "a.count"); }),
              HasSubstr(R"(a.count: the field "short" has 1 values)"));
  const auto crash = [&] {
    converters::InstallFileGuard();
    converters::ReadFile(registry, Folder.Put("crash.count", "1"));
  };
  EXPECT_EXIT(crash(), ::testing::ExitedWithCode(1), "cannot read .*crash.count: .*crashed");
}

}  // namespace
}  // namespace vizlet::testing
