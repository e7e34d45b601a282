#include <cmath>
#include <filesystem>
#include <numeric>

#include <vtk_cgns.h>
#include VTK_CGNS(cgns_io.h)

#include "tests/formats/scans/ReaderTest.h"

namespace vizlet::testing {
namespace {

/// Writes the nodes that the standard's file mapping describes, each by its path.
class CgnsWriter {
public:
  explicit CgnsWriter(const std::string& path, int type = CGIO_FILE_HDF5) {
    std::filesystem::remove(path);
    EXPECT_EQ(cgio_open_file(path.c_str(), CGIO_MODE_WRITE, type, &file_), 0);
    cgio_get_root_id(file_, &ids_[""]);
    Add("/Base", "CGNSBase_t", {3, 3});
  }
  CgnsWriter(const CgnsWriter&) = delete;
  CgnsWriter& operator=(const CgnsWriter&) = delete;
  ~CgnsWriter() { cgio_close_file(file_); }

  void Add(const std::string& path, const char* label, const std::vector<Int32>& numbers = {}) {
    Put(path, label, numbers.empty() ? "MT" : "I4", {numbers.size()}, numbers.data());
  }
  void AddReals(const std::string& path, const std::vector<Float64>& numbers) {
    Put(path, "DataArray_t", "R8", {numbers.size()}, numbers.data());
  }
  void AddTexts(const std::string& path, const char* label, const std::vector<std::string>& texts) {
    std::string padded;
    for (const std::string& text : texts) padded += text + std::string(32 - text.size(), ' ');
    Put(path, label, "C1", {32, texts.size()}, padded.data());
  }
  void AddLink(const char* name, const char* file, const char* target) {
    double id = 0;
    cgio_create_link(file_, ids_.at("/Base/Zone"), name, file, target, &id);
  }

  void AddGrid(const std::string& name, const std::vector<std::vector<Float64>>& nodes, Float64 scale = 1) {
    Add(name, "GridCoordinates_t");
    for (std::size_t axis = 0; axis < 3; ++axis) {
      std::vector<Float64> places(nodes.size());
      std::ranges::transform(nodes, places.begin(),
                             [&](const std::vector<Float64>& node) { return scale * (node[axis] + 1); });
      AddReals((name + "/Coordinate").append(1, "XYZ"[axis]), places);
    }
  }
  /// The nodes are moved by (1, 1, 1). Paths without a first slash are in this zone.
  void AddZone(const std::vector<std::vector<Float64>>& nodes, const std::vector<Int32>& sizes) {
    Add("/Base/Zone", "Zone_t", sizes);
    AddTexts("ZoneType", "ZoneType_t", {sizes.size() == 3 ? "Unstructured" : "Structured"});
    AddGrid("GridCoordinates", nodes);
    Add("ZoneBC", "ZoneBC_t");
  }
  void AddSection(const std::string& name, Int32 type, const std::vector<Int32>& range,
                  const std::vector<Int32>& items) {
    Add(name, "Elements_t", {type, 0});
    Add(name + "/ElementRange", "IndexRange_t", range);
    Add(name + "/ElementConnectivity", "DataArray_t", items);
  }
  void AddBoundary(const std::string& name, const char* location, const char* kind,
                   const std::vector<Int32>& indices) {
    AddTexts("ZoneBC/" + name, "BC_t", {"BCWall"});
    AddTexts("ZoneBC/" + name + "/GridLocation", "GridLocation_t", {location});
    Add("ZoneBC/" + name + '/' + kind, "IndexRange_t", indices);
  }
  void AddSolution(const std::string& name, const char* location,
                   const std::map<std::string, std::vector<Float64>>& fields) {
    Add(name, "FlowSolution_t");
    AddTexts(name + "/GridLocation", "GridLocation_t", {location});
    for (const auto& [field, values] : fields) AddReals((name + '/').append(field), values);
  }
  void AddBox() {
    AddZone(BoxCorners, {8, 1, 0});
    AddSection("cells", 17, {1, 1}, {1, 2, 3, 4, 5, 6, 7, 8});
  }

private:
  void Put(std::string path, const char* label, const std::string& type,
           const std::vector<std::size_t>& sizes, const void* data) {
    if (!path.starts_with('/')) path.insert(0, "/Base/Zone/");
    const std::vector<cgsize_t> own(sizes.begin(), sizes.end());
    const std::size_t slash = path.rfind('/');
    EXPECT_EQ(cgio_new_node(file_, ids_.at(path.substr(0, slash)), &path[slash + 1], label, type.c_str(),
                            type == "MT" ? 0 : static_cast<int>(own.size()), own.data(), data, &ids_[path]),
              0)
        << path;
  }

  int file_ = 0;
  std::map<std::string, double> ids_;
};

using CgnsTest = ReaderTest;

TEST_F(CgnsTest, BothKindsOfFileHaveAllFieldsAndBoundariesAndAreRefusedOnceCut) {
  for (const int type : {CGIO_FILE_ADF, CGIO_FILE_HDF5}) {
    SCOPED_TRACE(type);
    {
      CgnsWriter file(Folder / "a.cgns", type);
      file.AddZone(BoxCorners, {8, 1, 0});
      file.AddSection("top", 20, {1, 1}, {7, 5, 6, 7, 8});
      file.AddSection("all", 20, {2, 4}, {7, 2, 3, 7, 6, 17, 1, 2, 3, 4, 5, 6, 7, 8, 7, 1, 2, 6, 5});
      file.AddSection("quads", 7, {5, 5}, {4, 1, 5, 8});
      file.AddBoundary("inlet", "Vertex", "PointList", {8, 4, 1, 5});
      file.AddBoundary("outlet", "FaceCenter", "PointList", {2});
      file.AddBoundary("front", "Vertex", "PointList", {1, 2, 5, 6});
      file.AddTexts("ZoneBC/front/FamilyName", "FamilyName_t", {"walls"});
      file.AddSolution("nodes", "Vertex", {{"T", Ramp(8)}});
      file.AddSolution("flow", "CellCenter",
                       {{"VelocityX", {1}}, {"VelocityY", {2}}, {"VelocityZ", {3}}, {"p", {4}}});
      file.AddSolution("mean", "CellCenter", {{"p", {5}}});
    }
    const cont::DataTree tree = Read("a.cgns");
    EXPECT_DOUBLE_EQ(Size(tree), 6);
    EXPECT_THAT(Values(tree, "p (mean)"), ElementsAre(5));
    EXPECT_THAT(Values(Block(tree, "outlet"), "Velocity"), ElementsAre(1, 2, 3));
    EXPECT_THAT(Values(Block(tree, "outlet"), "T"), ElementsAre(1, 2, 5, 6));
    EXPECT_DOUBLE_EQ(Size(Block(tree, "walls")), 3);
    EXPECT_DOUBLE_EQ(Size(Block(tree, "top")), 2);
    EXPECT_DOUBLE_EQ(Size(Block(tree, "boundary")), 17);
    ExpectCutsRefused("a.cgns", "a.cgns", 4099, type == CGIO_FILE_ADF ? 4096 : 0);
  }
}

TEST_F(CgnsTest, ABoundaryConditionThatListsCellsFlagsThemAndDoesNotCountThemTwice) {
  for (const bool isMixed : {false, true}) {
    {
      CgnsWriter file(Folder / "a.cgns");
      file.AddZone(BoxCorners, {8, 2, 0});
      if (isMixed) {
        file.AddSection("all", 20, {1, 3}, {14, 1, 2, 3, 5, 6, 7, 7, 5, 6, 7, 8, 14, 1, 3, 4, 5, 7, 8});
      } else {
        file.AddSection("front", 14, {1, 1}, {1, 2, 3, 5, 6, 7});
        file.AddSection("quads", 7, {2, 2}, {5, 6, 7, 8});
        file.AddSection("back", 14, {3, 3}, {1, 3, 4, 5, 7, 8});
      }
      file.AddBoundary("top", "CellCenter", "PointRange", {2, 2});
      file.AddBoundary("steel", "CellCenter", "PointRange", {3, 3});
    }
    const cont::DataTree tree = Read("a.cgns");
    EXPECT_NEAR(Size(tree), 6, 1e-12) << isMixed;
    EXPECT_THAT(Values(tree, "steel_group"), ElementsAre(0, 1));
    EXPECT_DOUBLE_EQ(Size(Block(tree, "boundary")), 2);
  }
}

TEST_F(CgnsTest, AGridLosesItsRindAndItsBoundariesFaceOutwards) {
  {
    CgnsWriter file(Folder / "a.cgns");
    std::vector<std::vector<Float64>> nodes;
    for (const Float64 i : Ramp(12))
      nodes.push_back({std::fmod(i, 3), std::fmod(std::floor(i / 3), 2), std::floor(i / 6)});
    file.AddZone(nodes, {3, 2, 2, 2, 1, 1, 0, 0, 0});
    file.AddSolution("flow", "CellCenter", {{"p", {-1, 5, 6, -1}}});
    file.Add("flow/Rind", "Rind_t", {1, 1, 0, 0, 0, 0});
    file.AddBoundary("i0", "Vertex", "PointRange", {1, 2, 2, 1, 1, 1});
    file.AddBoundary("i1", "IFaceCenter", "PointRange", {3, 1, 1, 3, 1, 1});
    file.AddBoundary("j0", "Vertex", "PointRange", {1, 1, 1, 3, 1, 2});
    file.AddBoundary("j1", "FaceCenter", "PointRange", {1, 2, 1, 2, 2, 1});
    file.AddBoundary("k0", "KFaceCenter", "PointRange", {1, 1, 1, 2, 1, 1});
    file.AddBoundary("k1", "Vertex", "PointRange", {1, 1, 2, 3, 2, 2});
  }
  const cont::DataTree tree = Read("a.cgns");
  EXPECT_THAT(Values(tree, "p"), ElementsAre(5, 6));
  EXPECT_THAT(Values(Block(tree, "i1"), "p"), ElementsAre(6));
  EXPECT_NEAR(Outflow(Block(tree, "boundary")), 6, 1e-12);
}

TEST_F(CgnsTest, StepsFollowTheirPointersOrElseTheirNumbers) {
  for (const bool hasPointers : {true, false}) {
    {
      CgnsWriter file(Folder / "a.cgns");
      file.AddBox();
      file.Add("/Base/Steps", "BaseIterativeData_t", {2});
      file.AddReals("/Base/Steps/TimeValues", {0.1, 0.25});
      file.AddSolution("flow10", "CellCenter", {{"p", {10}}});
      file.AddSolution("flow9", "CellCenter", {{"p", {9}}});
      file.AddGrid("moved", BoxCorners, 2);
      file.Add("Steps", "ZoneIterativeData_t");
      file.AddTexts("Steps/GridCoordinatesPointers", "DataArray_t", {"GridCoordinates", "moved"});
      if (hasPointers) file.AddTexts("Steps/FlowSolutionPointers", "DataArray_t", {"flow10", "flow9"});
    }
    const cont::TimeSeries series = Open("a.cgns");
    ASSERT_THAT(series.Times, ElementsAre(0.1, 0.25));
    EXPECT_DOUBLE_EQ(Size(series.Read(0)), 6);
    EXPECT_DOUBLE_EQ(Size(series.Read(1)), 48);
    EXPECT_THAT(Values(series.Read(1), "p"), ElementsAre(hasPointers ? 9 : 10));
  }
}

TEST_F(CgnsTest, PolyhedraAreReadInEachOfTheirLayouts) {
  const std::vector<Int32> faces = {1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 6, 5, 2, 3, 7, 6, 3, 4, 8, 7, 4, 1, 5, 8};
  for (const std::string layout : {"offsets", "lengths", "parents"}) {
    {
      CgnsWriter file(Folder / "a.cgns");
      file.AddZone(BoxCorners, {8, 1, 0});
      std::vector<Int32> items = faces;
      for (Id face = 5; layout == "lengths" && face >= 0; --face) items.insert(items.begin() + 4 * face, 4);
      file.AddSection("faces", 22, {1, 6}, items);
      if (layout != "lengths") file.Add("faces/ElementStartOffset", "DataArray_t", {0, 4, 8, 12, 16, 20, 24});
      if (layout == "parents")
        file.Add("faces/ParentElements", "DataArray_t", {0, 7, 7, 7, 7, 7, 7, 0, 0, 0, 0, 0});
      if (layout == "lengths") file.AddSection("cells", 23, {7, 7}, {6, -1, 2, 3, 4, 5, 6});
      if (layout == "offsets") file.AddSection("cells", 23, {7, 7}, {-1, 2, 3, 4, 5, 6});
      if (layout == "offsets") file.Add("cells/ElementStartOffset", "DataArray_t", {0, 6});
      file.AddBoundary("sides", "FaceCenter", "PointRange", {3, 6});
    }
    EXPECT_NEAR(Size(Read("a.cgns")), 6, 1e-12) << layout;
    EXPECT_NEAR(Size(Block(Read("a.cgns"), "sides")), 18, 1e-12) << layout;
  }
}

TEST_F(CgnsTest, QuadraticSolidsHaveTheirVolume) {
  for (const auto& [type, nodes, volume] :
       {std::tuple{19, PlaceNodes(BoxCorners, BoxEdges + " 13 16 27 38 18 57 17"), 6},
        {16, PlaceNodes(WedgeCorners, WedgeMiddles), 3}}) {
    {
      CgnsWriter file(Folder / "a.cgns");
      std::vector<Int32> items(nodes.size());
      std::iota(items.begin(), items.end(), 1);
      file.AddZone(nodes, {items.back(), 1, 0});
      file.AddSection("cells", type, {1, 1}, items);
    }
    EXPECT_NEAR(Size(Read("a.cgns")), volume, 1e-9);
  }
}

TEST_F(CgnsTest, ALinkIsFollowedAndNeedsItsWholeFile) {
  for (const int type : {CGIO_FILE_ADF, CGIO_FILE_HDF5}) {
    SCOPED_TRACE(type);
    CgnsWriter(Folder / "mesh.cgns", type).AddBox();
    {
      CgnsWriter file(Folder / "a.cgns", type);
      file.AddZone(BoxCorners, {8, 1, 0});
      file.AddLink("cells", "mesh.cgns", "/Base/Zone/cells");
    }
    EXPECT_DOUBLE_EQ(Size(Read("a.cgns")), 6);
    ExpectCutsRefused("a.cgns", "mesh.cgns", 4099, type == CGIO_FILE_ADF ? 4096 : 0);
    std::filesystem::remove(Folder / "mesh.cgns");
    EXPECT_THAT(ErrorOf([&] { Read("a.cgns"); }), HasSubstr("mesh.cgns: there is no such file"));
  }
}

TEST_F(CgnsTest, WrongCountsAndUnknownElementsAreRefused) {
  const auto errorWith = [&](const std::function<void(CgnsWriter&)>& add) {
    {
      CgnsWriter file(Folder / "a.cgns");
      file.AddBox();
      add(file);
    }
    return ErrorOf([&] { Read("a.cgns"); });
  };
  EXPECT_THAT(errorWith([](CgnsWriter& file) {
                file.AddSolution("flow", "Vertex", {{"T", Ramp(5)}});
              }),
              HasSubstr("flow/T has 5 values"));
  EXPECT_THAT(errorWith([](CgnsWriter& file) {
                file.AddSection("more", 5, {2, 2}, {1, 2, 99});
              }),
              HasSubstr("the node 99"));
  EXPECT_THAT(errorWith([](CgnsWriter& file) {
                file.AddSection("more", 24, {2, 2}, {1, 2, 3, 4});
              }),
              HasSubstr("the type 24"));
}

}  // namespace
}  // namespace vizlet::testing
