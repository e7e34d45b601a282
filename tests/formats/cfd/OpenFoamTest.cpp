#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/pipeline/GraphRunner.h>

#include "tests/formats/cfd/FlowTest.h"

namespace vizlet::testing {
namespace {

const FoamWriter FoamText;
const FoamWriter FoamBinary{"LSB;label=32;scalar=64"};

class OpenFoam : public FlowTest {
protected:
  OpenFoam() { Folder.Put("a.foam", ""); }

  void PutSubdomains() const {
    PutFiles(Folder, FoamBinary.Duct("processor0/", 0, 1, 0));
    PutFiles(Folder, FoamBinary.Duct("processor1/", 1, 4, 1));
  }

  static void ExpectDuct(const cont::DataTree& duct) {
    ASSERT_THAT(Names(duct), ElementsAre("internalMesh", "boundary"));
    const cont::DataTree& patches = duct.Blocks[1];
    ASSERT_THAT(Names(patches), ElementsAre("walls", "inlet", "outlet"));
    EXPECT_THAT(Values(duct, "p"), ElementsAre(0, 1, 2, 3));
    EXPECT_DOUBLE_EQ(Integral(duct), 4);
    EXPECT_DOUBLE_EQ(Integral(Apply("surface", duct.Blocks[0])), 18);
    EXPECT_DOUBLE_EQ(Integral(patches.Blocks[0], "p"), 4 * (0 + 1 + 2 + 3));
    EXPECT_THAT(Values(patches.Blocks[0], "U"), ::testing::Each(0));
    EXPECT_THAT(Values(patches.Blocks[1], "U"), ElementsAre(0, 1, 0));
    EXPECT_THAT(Values(patches.Blocks[2], "U"), ElementsAre(2, 1, 0));
    EXPECT_THAT(Values(patches.Blocks[2], "p"), ElementsAre(7));
  }
};

TEST_F(OpenFoam, ReadsEveryEncodingAlike) {
  for (const char* arch : {"", "LSB;label=32;scalar=64", "MSB;label=64;scalar=32"}) {
    SCOPED_TRACE(arch);
    PutFiles(Folder, FoamWriter{arch}.Duct());
    ExpectDuct(Read("a.foam"));
  }
  const cont::DataSet volume = Read("").GetLeaves().at(0);
  EXPECT_EQ(volume.GetField("p").GetUnits(), "m^2/s^2");
  EXPECT_FALSE(volume.HasPointField("p"));
}

TEST_F(OpenFoam, FlagsTheMembersOfCellAndPointZones) {
  for (const FoamWriter& writer : {FoamText, FoamWriter{"LSB;label=64;scalar=64"}}) {
    PutFiles(Folder, writer.Duct());
    const auto putZones = [&](const std::vector<Float64>& cells) {
      Folder.Put("constant/polyMesh/cellZones",
                 writer.File("regIOobject", "2(rotor { type cellZone; cellLabels List<label> " +
                                                writer.List(cells, 0) +
                                                "; }\n"
                                                "none { type cellZone; cellLabels 0(); })"));
    };
    putZones({3, 1});
    Folder.Put("constant/polyMesh/pointZones",
               FoamText.File("regIOobject", "1(pins { pointLabels 2(0 19); })"));
    const cont::DataTree tree = Read("a.foam");
    EXPECT_THAT(Values(tree, "rotor_group"), ElementsAre(0, 1, 0, 1));
    EXPECT_THAT(Values(tree, "none_group"), ElementsAre(0, 0, 0, 0));
    EXPECT_THAT(Values(tree.Blocks.at(1).Blocks.at(2), "rotor_group"), ElementsAre(1));
    EXPECT_THAT(Values(tree.Blocks.at(1).Blocks.at(1), "pins_node_group"), ElementsAre(1, 0, 0, 0));
    EXPECT_DOUBLE_EQ(Integral(Open("a.foam", {{"fields", "rotor_group"}}).Read(0), "rotor_group"), 2);
    putZones({4});
    EXPECT_THAT(ErrorOf([&] { Read("a.foam"); }), HasSubstr("\"rotor\" has cell 4"));
  }
}

TEST_F(OpenFoam, ReadsLabelsOfEveryLengthAndSpacing) {
  PutFiles(Folder, FoamText.Duct());
  const std::vector<Float64> labels = {7,       42,       905,        1234, 98765, 100009,
                                       7654321, 12345678, 2147483647, -5,   0,     3};
  std::string places = "12(";
  for (std::size_t i = 0; i < labels.size(); ++i) places += "(0 0 0) 0\n";
  Folder.Put("1/lagrangian/c/positions", FoamText.File("Cloud<passiveParticle>", places + ')'));
  for (const char* gap : {" ", "\r\n", "// note\n"}) {
    Folder.Put("1/lagrangian/c/id",
               FoamText.File("labelField", Replaced(FoamText.List(labels, 0), " ", gap) + "\n// the end\n"));
    EXPECT_EQ(Values(Read("a.foam").Blocks.at(2), "id"), labels) << gap;
  }
}

TEST_F(OpenFoam, InflatesFilesAndRefusesACutStream) {
  PutFiles(Folder, FoamText.Duct());
  for (const auto& [name, bytes] : FoamText.Duct()) {
    std::filesystem::remove(Folder / name);
    PutGzipped(name + ".gz", bytes);
  }
  ExpectDuct(Read("a.foam"));
  ExpectCutsRefused("a.foam", "1/p.gz", 5);
}

TEST_F(OpenFoam, RefusesAFileThatIsCutAnywhere) {
  for (const FoamWriter& writer : {FoamText, FoamBinary}) {
    PutFiles(Folder, writer.Duct());
    for (const auto& file : writer.Duct()) ExpectCutsRefused("a.foam", file.first, 7);
  }
}

TEST_F(OpenFoam, JoinsSubdomainsWithoutWalls) {
  PutSubdomains();
  ExpectDuct(Read("a.foam"));
  const auto formats = GetFormats().GetFormats();
  const plugin::FileReader file = std::ranges::find(formats, "openfoam", &plugin::Format::Name)
                                      ->get()
                                      ->OpenReader(Folder / "a.foam", {{"case", "auto"}});
  std::filesystem::remove(Folder / "processor0/constant/polyMesh/points");
  EXPECT_THAT(Values(file.Read(0, {.Share = {1, 2}}), "p"), ElementsAre(1, 2, 3));
}

TEST_F(OpenFoam, NamesWhatASubdomainLacks) {
  PutSubdomains();
  std::filesystem::remove(Folder / "processor1/1/p");
  EXPECT_THAT(ErrorOf([&] { Read("a.foam"); }), HasSubstr("processor1/1/p is missing"));
  std::filesystem::remove_all(Folder / "processor1");
  EXPECT_THAT(ErrorOf([&] { Read("a.foam"); }), HasSubstr("processor1 is missing"));
}

TEST_F(OpenFoam, ReadsACollatedCase) {
  FileSet files = FoamBinary.Duct("processors2/", 0, 1, 0);
  const FileSet second = FoamBinary.Duct("processors2/", 1, 4, 1);
  const auto block = [](const std::string& bytes) {
    return "// Processor\n" + std::to_string(bytes.size()) + "\n(" + bytes + ")\n";
  };
  for (auto& [name, bytes] : files)
    bytes = FoamBinary.File("decomposedBlockData",
                            block(bytes) + block(second.at(name).substr(second.at(name).find("// rule"))));
  PutFiles(Folder, files);
  ExpectDuct(Read("a.foam"));
  ExpectCutsRefused("a.foam", "processors2/1/p", 11);
}

TEST_F(OpenFoam, TakesTheFormOfACaseThatHoldsMore) {
  PutFiles(Folder, FoamText.Duct());
  PutSubdomains();
  const auto countPoints = [&](const std::string& form) {
    return Open("a.foam", {{"case", form}}).Read(0).Blocks[0].GetNumberOfPoints();
  };
  EXPECT_EQ(countPoints("auto"), 24);
  EXPECT_EQ(countPoints("reconstructed"), 20);
  std::filesystem::copy(Folder / "1", Folder / "2");
  EXPECT_EQ(countPoints("auto"), 20);
  EXPECT_EQ(countPoints("decomposed"), 24);
}

TEST_F(OpenFoam, FollowsAMovingMeshAndFieldsThatComeAndGo) {
  FileSet files = FoamText.Duct();
  files["1e+01/polyMesh/points"] = Replaced(files["constant/polyMesh/points"], "(4.0", "(6.0");
  files["20/R"] =
      FoamText.File("volSymmTensorField", "internalField uniform (11 12 13 22 23 33); boundaryField {}");
  files["20/R.orig"] = "not read";
  files["20/phi"] = FoamText.File("surfaceScalarField", "");
  PutFiles(Folder, files);
  const cont::TimeSeries series = Open("a.foam");
  ASSERT_THAT(series.Times, ElementsAre(1, 10, 20));
  const cont::DataTree last = series.Read(2);
  EXPECT_DOUBLE_EQ(Integral(last), 6);
  EXPECT_THAT(Values(last.Blocks[1].Blocks[1], "R"), ElementsAre(11, 22, 33, 12, 23, 13));
  EXPECT_FALSE(last.GetLeaves()[0].HasField("p"));
  EXPECT_THAT(last.Unread, ElementsAre(HasSubstr("phi")));
  EXPECT_DOUBLE_EQ(Integral(series.Read(0)), 4);
}

TEST_F(OpenFoam, ExpandsIncludesAndMacrosInDoublePrecision) {
  FileSet files = FoamText.Duct();
  files["1/start"] = "air { p 101325.001; }\r\nfixed { type fixedValue; value uniform $air.p; }";
  files["1/p"] =
      FoamText.File("volScalarField",
                    "#include \"<case>/1/start\"\ninternalField uniform 1;\n"
                    "boundaryField { inlet { $:fixed; } outlet { value uniform #calc \"1+1\"; } }");
  PutFiles(Folder, files);
  const cont::DataTree duct = Read("a.foam");
  EXPECT_THAT(Values(duct.Blocks[1].Blocks[1], "p"), ElementsAre(101325.001));
  EXPECT_FALSE(duct.Blocks[1].Blocks[2].Leaf->HasField("p"));
  EXPECT_THAT(duct.Unread, ElementsAre(HasSubstr("outlet")));
  Folder.Put("1/start", "#include \"start\"");
  EXPECT_THAT(ErrorOf([&] { Read("a.foam"); }), HasSubstr("nest deeper"));
}

TEST_F(OpenFoam, NamesRegionsAndLeavesOutTheMeshThatTheyWereSplitFrom) {
  for (const auto& [name, bytes] : FoamText.Duct()) {
    const std::size_t slash = name.find('/');
    PutFiles(Folder, {{name, bytes},
                      {std::string(name).insert(slash, "/air"), bytes},
                      {std::string(name).insert(slash, "/steel"), bytes}});
  }
  EXPECT_THAT(Names(Read("a.foam")), ElementsAre("defaultRegion", "air", "steel"));
  Folder.Put("constant/regionProperties", "regions ();");
  EXPECT_THAT(Names(Read("a.foam")), ElementsAre("air", "steel"));
  Folder.Put("1/air/p", "");
  ExpectDuct(Open("a.foam", {{"blocks", "steel"}}).Read(0).Blocks.at(0));
}

TEST_F(OpenFoam, GivesEachCellItsShapeWithAPositiveVolume) {
  // A unit cube's corners. The polyhedron is the cube with its top in two triangles.
  const std::vector<Float64> points = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0,
                                       0, 0, 1, 1, 0, 1, 1, 1, 1, 0, 1, 1};
  const std::tuple<UInt8, Float64, std::vector<std::vector<Float64>>> cells[] = {
      {CELL_SHAPE_TETRA, 1. / 6, {{0, 3, 1}, {0, 1, 4}, {1, 3, 4}, {0, 4, 3}}},
      {CELL_SHAPE_PYRAMID, 1. / 3, {{0, 1, 4}, {0, 3, 2, 1}, {1, 2, 4}, {2, 3, 4}, {0, 4, 3}}},
      {CELL_SHAPE_WEDGE, 0.5, {{0, 3, 1}, {4, 5, 7}, {0, 1, 5, 4}, {1, 3, 7, 5}, {0, 4, 7, 3}}},
      {CELL_SHAPE_POLYHEDRON,
       1,
       {{0, 3, 2, 1}, {4, 5, 6}, {4, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {0, 4, 7, 3}}}};
  for (const auto& [shape, volume, faces] : cells) {
    const std::string count = std::to_string(faces.size());
    PutFiles(Folder,
             {{"constant/polyMesh/points", FoamText.File("vectorField", FoamText.List(points, 3))},
              {"constant/polyMesh/faces", FoamText.Faces(faces)},
              {"constant/polyMesh/owner", FoamText.File("labelList", count + "{0}")},
              {"constant/polyMesh/neighbour", FoamText.File("labelList", "0()")},
              {"constant/polyMesh/boundary",
               FoamText.File("polyBoundaryMesh",
                             std::string("1(all { startFace 0; nFaces ").append(count).append("; })"))}});
    const cont::DataTree cell = Read("a.foam").Blocks[0];
    EXPECT_EQ(cell.Leaf->GetCellSet().GetCellShape(0), shape);
    EXPECT_NEAR(Integral(cell), volume, 1e-14);
    if (shape == CELL_SHAPE_POLYHEDRON) continue;
    // The first corners of a cell that is not mirrored run anticlockwise seen from its last.
    const auto ids = cell.Leaf->GetCellSet().GetConnectivity();
    const auto corner = [&](Id i) {
      return reinterpret_cast<const Vec3f_64*>(points.data())[ids.ReadPortal().Get(i)];
    };
    EXPECT_GT(Dot(Cross(corner(1) - corner(0), corner(2) - corner(0)),
                  corner(ids.GetNumberOfValues() - 1) - corner(0)),
              0);
  }
}

TEST_F(OpenFoam, PlacesParticlesByPositionOrByWeights) {
  FileSet files = FoamText.Duct();
  files["1/lagrangian/dust/positions"] = FoamText.File("Cloud<parcel>", "2((0.25 0.5 0.5) 0 (3 0 1) 2)");
  files["1/lagrangian/dust/d"] = FoamText.File("scalarField", "2{0.5}");
  // Half way from the centre of cell 1 to the third corner of its face 0, which is (1, 1, 1).
  std::string particle = "1((";
  for (const Float64 weight : {0.5, 0., 0.5, 0.}) particle += BytesOf(weight, false);
  for (const Int32 label : {1, 0, 1}) particle += BytesOf(label, false);
  files["1/lagrangian/spray/coordinates"] = FoamBinary.File("Cloud<parcel>", particle + ")\n)");
  PutFiles(Folder, files);
  const cont::DataTree clouds = Read("a.foam").Blocks.at(2);
  ASSERT_THAT(Names(clouds), ElementsAre("dust", "spray"));
  const auto places = [&](std::size_t cloud) {
    return NumbersOf(clouds.Blocks[cloud].Leaf->GetCoordinateSystem().GetData());
  };
  EXPECT_THAT(places(0), ElementsAre(0.25, 0.5, 0.5, 3, 0, 1));
  EXPECT_THAT(Values(clouds, "d"), ElementsAre(0.5, 0.5));
  EXPECT_THAT(places(1),
              ElementsAre(DoubleNear(1.25, 1e-14), DoubleNear(0.75, 1e-14), DoubleNear(0.75, 1e-14)));
  ExpectCutsRefused("a.foam", "1/lagrangian/dust/positions", 3);
}

TEST_F(OpenFoam, ReadsAHeaderThatHoldsADictionary) {
  FileSet files = FoamBinary.Duct();
  for (auto& [name, bytes] : files) bytes = Replaced(bytes, " format ", "meta { names 1(a); } format ");
  PutFiles(Folder, files);
  ExpectDuct(Read("a.foam"));
}

TEST_F(OpenFoam, AResultWithOtherCellsLacksOnlyWhatItCouldHaveHeld) {
  FileSet files = FoamText.Duct();
  files["1/phi"] = FoamText.File("surfaceScalarField", "");
  files["1/T"] = FoamText.File("volScalarField", "internalField uniform #calc \"1\"; boundaryField {}");
  PutFiles(Folder, files);
  const auto unreadAfter = [&](const std::string& filter) {
    pipeline::Graph graph;
    const pipeline::NodeId file = graph.Add({.File = Folder / "a.foam"});
    const pipeline::NodeId result = graph.Add({.Parent = file, .Filter = filter});
    pipeline::GraphRunner runner(GetFormats(), [](const std::string& path, const plugin::Settings& options) {
      return converters::OpenShares(GetFormats(), path, options);
    });
    runner.SetGraph(graph);
    return runner.Run(result)->Output.Unread;
  };
  EXPECT_THAT(unreadAfter("cell-to-point"), ElementsAre(HasSubstr("\"T\""), HasSubstr("\"phi\"")));
  EXPECT_THAT(unreadAfter("integrate"), ElementsAre(HasSubstr("\"T\"")));
}

}  // namespace
}  // namespace vizlet::testing
