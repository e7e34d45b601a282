// The reader of CGNS. A file's bytes are the CGNS library's to parse, so an input lists nodes, and the
// library makes the file of them. Each line has a node's depth, name, label and type, and then its values.
#include <sstream>

#include <vtk_cgns.h>
#include VTK_CGNS(cgns_io.h)

#include "tests/fuzz/Harness.h"

namespace vizlet::testing {
namespace {

/// Texts are rows of 32 letters.
std::string TakeCgnsValues(std::istream& line, const std::string& type, std::vector<cgsize_t>& sizes) {
  std::string bytes;
  cgsize_t count = 0;
  const auto append = [&](auto number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof(number));
  };
  for (std::string word; line >> word; ++count) {
    const Int64 integer = std::strtoll(word.c_str(), nullptr, 10);
    if (type == "I4") append(static_cast<Int32>(integer));
    if (type == "I8") append(integer);
    if (type == "R8") append(std::strtod(word.c_str(), nullptr));
    if (type == "C1") bytes += word.append(32, ' ').substr(0, 32);
  }
  if (!bytes.empty()) sizes = type == "C1" ? std::vector<cgsize_t>{32, count} : std::vector{count};
  return bytes;
}

/// Leaves out the nodes that the library refuses.
void WriteCgnsNodes(const std::string& path, std::string_view nodes) {
  std::filesystem::remove(path);
  int file = 0;
  if (cgio_open_file(path.c_str(), CGIO_MODE_WRITE, CGIO_FILE_ADF, &file) != 0) std::abort();
  std::vector<double> parents(1);
  cgio_get_root_id(file, parents.data());
  std::istringstream lines{std::string(nodes)};
  for (std::string text, name, label, type; std::getline(lines, text);) {
    std::istringstream line(text);
    std::size_t depth = 0;
    if (!(line >> depth >> name >> label >> type) || depth >= parents.size()) continue;
    std::vector<cgsize_t> sizes;
    const std::string values = TakeCgnsValues(line, type, sizes);
    double id = 0;
    if (cgio_new_node(file, parents[depth], name.c_str(), label.c_str(), sizes.empty() ? "MT" : type.c_str(),
                      static_cast<int>(sizes.size()), sizes.data(), values.data(), &id) != 0)
      continue;
    parents.resize(depth + 1);
    parents.push_back(id);
  }
  cgio_close_file(file);
}

}  // namespace

FuzzTarget MakeFuzzTarget(const ScratchFolder& folder) {
  const auto zone = [](const std::string& sizes, const std::string& kind) {
    return "0 Base CGNSBase_t I4 3 3\n1 Zone Zone_t I4 " + sizes + "\n2 ZoneType ZoneType_t C1 " + kind + R"(
2 GridCoordinates GridCoordinates_t MT
3 CoordinateX DataArray_t R8 0 1 0 1 0 1 0 1
3 CoordinateY DataArray_t R8 0 0 1 1 0 0 1 1
3 CoordinateZ DataArray_t R8 0 0 0 0 1 1 1 1
2 nodes FlowSolution_t MT
3 T DataArray_t R8 1 2 3 4 5 6 7 8
2 flow1 FlowSolution_t MT
3 GridLocation GridLocation_t C1 CellCenter
3 VelocityX DataArray_t R8 1
3 VelocityY DataArray_t R8 2
)";
  };
  const auto section = [](const std::string& name, const std::string& type, const std::string& range,
                          const std::string& items) {
    return "2 " + name + " Elements_t I4 " + type + " 0\n3 ElementRange IndexRange_t I4 " + range +
           "\n3 ElementConnectivity DataArray_t I8 " + items + '\n';
  };
  const auto boundary = [](const std::string& location, const std::string& indices) {
    return "3 " + location + " BC_t C1 BCWall\n4 GridLocation GridLocation_t C1 " + location + "\n4 " +
           indices + '\n';
  };
  const std::string mesh = zone("8 1 0", "Unstructured");
  const std::string boundaries =
      "2 ZoneBC ZoneBC_t MT\n" + boundary("Vertex", "PointList IndexArray_t I4 1 2 3 4") +
      boundary("FaceCenter", "PointRange IndexRange_t I4 1 1") + "4 FamilyName FamilyName_t C1 walls\n";
  const std::string faces = section("faces", "22", "1 4", "1 3 2 1 2 5 2 3 5 3 1 5") +
                            "3 ElementStartOffset DataArray_t I4 0 3 6 9 12\n";
  const std::string steps = R"(2 flow2 FlowSolution_t MT
3 GridLocation GridLocation_t C1 CellCenter
3 Rind Rind_t I4 1 1 0 0 0 0
3 p DataArray_t R8 0 5 0
2 Steps ZoneIterativeData_t MT
3 FlowSolutionPointers DataArray_t C1 flow1 flow2
3 GridCoordinatesPointers DataArray_t C1 GridCoordinates GridCoordinates
1 Steps BaseIterativeData_t I4 2
2 TimeValues DataArray_t R8 0.5 1
2 ZonePointers DataArray_t C1 Zone Zone
)";
  const std::string region = R"(2 part ZoneSubRegion_t I4 2
3 BCRegionName Descriptor_t C1 FaceCenter
3 GridLocation GridLocation_t C1 FaceCenter
3 q DataArray_t R8 7
)";
  return {
      {{"nodes",
        {mesh + section("all", "20", "1 2", "7 1 3 4 2 17 1 2 4 3 5 6 8 7") + boundaries + region,
         mesh + section("top", "5", "1 1", "1 3 2") + section("cells", "10", "2 2", "1 2 3 5") + boundaries,
         mesh + faces + section("cells", "23", "5 5", "4 -1 2 3 4") + boundaries,
         mesh + faces + "3 ParentElements DataArray_t I4 5 5 5 5 0 0 0 0\n",
         zone("2 2 2 1 1 1 0 0 0", "Structured") + "2 ZoneBC ZoneBC_t MT\n" +
             boundary("Vertex", "PointRange IndexRange_t I4 1 2 2 1 1 1") +
             boundary("IFaceCenter", "PointRange IndexRange_t I4 2 1 1 2 1 1") + steps},
        "input.cgns",
        [&folder](std::string_view nodes) { WriteCgnsNodes(folder / "input.cgns", nodes); }}}};
}

}  // namespace vizlet::testing
