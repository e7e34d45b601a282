#include <algorithm>
#include <numeric>

#include <vizlet/core/CellTypes.h>

#include "converters/modules/common/CellsBuilder.h"
#include "converters/modules/common/CurvedShape.h"
#include "converters/modules/common/SolverFields.h"
#include "converters/modules/common/WholeNumbers.h"
#include "converters/modules/ensight/EnSightParts.h"

namespace vizlet::converters::detail {
namespace {

constexpr const char* ElementIdsName = "ElementId";

/// VTK's type for each element. Their nodes are in VTK's order, but for the middle one of `bar3`.
constexpr std::pair<std::string_view, UInt8> ElementShapes[] = {
    {"point", CELL_SHAPE_VERTEX},     {"bar2", CELL_SHAPE_LINE},        {"bar3", QuadraticEdge},
    {"tria3", CELL_SHAPE_TRIANGLE},   {"tria6", QuadraticTriangle},     {"quad4", CELL_SHAPE_QUAD},
    {"quad8", QuadraticQuad},         {"tetra4", CELL_SHAPE_TETRA},     {"tetra10", QuadraticTetra},
    {"pyramid5", CELL_SHAPE_PYRAMID}, {"pyramid13", QuadraticPyramid},  {"penta6", CELL_SHAPE_WEDGE},
    {"penta15", QuadraticWedge},      {"hexa8", CELL_SHAPE_HEXAHEDRON}, {"hexa20", QuadraticHexahedron},
    {"nsided", CELL_SHAPE_POLYGON},   {"nfaced", CELL_SHAPE_POLYHEDRON}};

/// What a file does with the ids of its nodes or elements.
struct IdMode {
  IdMode(EnSightInput& input, const std::string& item) {
    const std::string line = input.Keyword();
    if (!line.starts_with(item + " id")) {
      input.FailHere(
          fmt::format("{} stands where \"{} id\" should be; the file is cut short or not EnSight Gold",
                      Quoted(line), item));
    }
    IsKept = line.ends_with("given");
    IsStored = IsKept || line.ends_with("ignore");
  }

  bool IsKept, IsStored;
};

UnknownArrayHandle ReadCoordinates(EnSightInput& input, Id count) {
  const UnknownArrayHandle axes[] = {input.Reals(count).Array, input.Reals(count).Array,
                                     input.Reals(count).Array};
  return JoinComponents(axes);
}

/// Reads `count` sizes of `least` or more, and gives their sum.
Id ReadSizes(EnSightInput& input, Id count, Int32 least, std::vector<Int32>& sizes) {
  sizes = input.Integers(count);
  const auto small = std::ranges::find_if(sizes, [&](Int32 size) { return size < least; });
  if (small != sizes.end()) Fail("an element has {} nodes or faces where it needs {}", *small, least);
  return std::accumulate(sizes.begin(), sizes.end(), Id{0});
}

void ReadElements(EnSightInput& input, UInt8 shape, Id count, Id pointCount, CellsBuilder& cells) {
  std::vector<Int32> faceCounts, sizes;
  const Id size = GetCellTypeInfo(shape).PointCount;
  const Id total = shape == CELL_SHAPE_POLYHEDRON
                       ? ReadSizes(input, ReadSizes(input, count, 2, faceCounts), 3, sizes)
                   : shape == CELL_SHAPE_POLYGON ? ReadSizes(input, count, 1, sizes)
                                                 : count * size;
  std::vector<Int32> nodes = input.Integers(total);
  CountFromZero(nodes, pointCount);
  for (std::size_t at = 0; shape == QuadraticEdge && at < nodes.size(); at += 3)
    std::swap(nodes[at + 1], nodes[at + 2]);
  if (shape != CELL_SHAPE_POLYHEDRON && shape != CELL_SHAPE_POLYGON)
    return cells.AddAll(shape, size, std::move(nodes));
  std::span<Int32> rest = nodes;
  auto nextSize = sizes.begin();
  const auto take = [&] {
    const std::size_t length = AsSize(*nextSize++);
    return std::exchange(rest, rest.subspan(length)).first(length);
  };
  for (Id cell = 0; cell < count; ++cell) {
    if (shape == CELL_SHAPE_POLYHEDRON) {
      for (Int32 face = 0; face < faceCounts[AsSize(cell)]; ++face) cells.AddFace(take());
      cells.EndPolyhedron();
      continue;
    }
    const std::span<Int32> own = take();
    cells.Add(SimplestShape(shape, static_cast<IdComponent>(own.size())), own);
  }
}

/// False if the part ends the file without elements.
bool ReadUnstructured(EnSightInput& input, const IdMode& nodeIds, const IdMode& elementIds,
                      EnSightPart& part) {
  const Id pointCount = input.Count();
  if (nodeIds.IsStored) {
    const std::vector<Int32> ids = input.Integers(pointCount);
    if (nodeIds.IsKept) part.Mesh.AddPointField(NodeIdsName, ids);
  }
  part.Mesh.AddCoordinateSystem(PointsName, ReadCoordinates(input, pointCount));
  CellsBuilder cells(pointCount);
  std::vector<Int32> ids;
  std::vector<UInt8> ghosts;
  while (!input.AtEnd() && !EnSightInput(input).Accept("part")) {
    const std::string type = input.Keyword();
    const bool isGhost = type.starts_with("g_");
    const auto* const known = std::ranges::find(ElementShapes, std::string_view(type).substr(isGhost ? 2 : 0),
                                                &std::pair<std::string_view, UInt8>::first);
    if (known == std::end(ElementShapes))
      input.FailHere(fmt::format("{} is no element type; the file is cut short or damaged", Quoted(type)));
    const Id count = input.Count();
    if (elementIds.IsStored) std::ranges::copy(input.Integers(count), std::back_inserter(ids));
    ReadElements(input, known->second, count, pointCount, cells);
    ghosts.insert(ghosts.end(), AsSize(count), isGhost ? cont::DuplicateBit : UInt8{0});
    part.Sections.push_back({type, count});
  }
  part.Mesh.SetCellSet(cells.Finish());
  if (elementIds.IsKept) part.Mesh.AddCellField(ElementIdsName, ids);
  if (std::ranges::count(ghosts, cont::DuplicateBit) > 0)
    part.Mesh.AddCellField(cont::GhostFieldName, ghosts);
  return pointCount == 0 || !part.Sections.empty() || !input.AtEnd();
}

/// A flag for each integer: `ifZero` or `otherwise`.
std::vector<UInt8> ReadFlags(EnSightInput& input, Id count, UInt8 ifZero, UInt8 otherwise) {
  std::vector<UInt8> flags;
  for (const Int32 value : input.Integers(count)) flags.push_back(value == 0 ? ifZero : otherwise);
  return flags;
}

void ReadBlock(EnSightInput& input, const std::string& line, EnSightPart& part) {
  const auto is = [&](std::string_view word) { return line.find(word) != std::string::npos; };
  const std::vector<Int32> counts = input.Integers(3);
  Id3 size(counts[0], counts[1], counts[2]);
  if (is("range")) {
    const std::vector<Int32> range = input.Integers(6);
    for (std::size_t axis = 0; axis < 3; ++axis)
      size[static_cast<IdComponent>(axis)] = Id{range[2 * axis + 1]} - range[2 * axis] + 1;
  }
  const Vec3f_64 reals(size);
  if (size[0] < 0 || size[1] < 0 || size[2] < 0 || reals[0] * reals[1] * reals[2] > 0x1p31)
    Fail("a block cannot have {} by {} by {} nodes", size[0], size[1], size[2]);
  const Id pointCount = size[0] * size[1] * size[2];
  if (pointCount == 0) return part.Sections.push_back({"block", 0});
  DataSet& mesh = part.Mesh;
  mesh.SetCellSet(cont::UnknownCellSet(cont::GridExtent{.PointDimensions = size}));
  if (is("uniform")) {
    const auto numbers = input.Reals(6).Array.ConvertTo(ScalarType::Float64).GetComponents<Float64>();
    UniformGrid grid{.Dimensions = size};
    for (IdComponent axis = 0; axis < 3; ++axis) {
      grid.Origin[axis] = numbers.ReadSpan()[AsSize(axis)];
      grid.Spacing[axis] = size[axis] > 1 ? numbers.ReadSpan()[AsSize(axis) + 3] : 1;
    }
    mesh.AddCoordinateSystem({PointsName, grid});
  } else if (is("rectilinear")) {
    mesh.AddCoordinateSystem(
        {PointsName, input.Reals(size[0]).Array, input.Reals(size[1]).Array, input.Reals(size[2]).Array});
  } else {
    mesh.AddCoordinateSystem(PointsName, ReadCoordinates(input, pointCount));
  }
  const Id cellCount = mesh.GetNumberOfCells();
  if (is("iblanked"))
    mesh.AddPointField(cont::GhostFieldName, ReadFlags(input, pointCount, cont::HiddenPointBit, 0));
  if (input.Accept("ghost_flags"))
    mesh.AddCellField(cont::GhostFieldName, ReadFlags(input, cellCount, 0, cont::DuplicateBit));
  if (input.Accept("node_ids")) mesh.AddPointField(NodeIdsName, input.Integers(pointCount));
  if (input.Accept("element_ids")) mesh.AddCellField(ElementIdsName, input.Integers(cellCount));
  part.Sections.push_back({"block", cellCount});
}

void TakeElements(const EnSightPart& from, EnSightPart& part) {
  if (from.Mesh.GetNumberOfPoints() != part.Mesh.GetNumberOfPoints()) {
    Fail("it has {} nodes, but {} in the step with its elements", part.Mesh.GetNumberOfPoints(),
         from.Mesh.GetNumberOfPoints());
  }
  const cont::CoordinateSystem points = part.Mesh.GetCoordinateSystem();
  part = from;
  part.Mesh.AddCoordinateSystem(points);
}

}  // namespace

std::vector<EnSightPart> ReadEnSightParts(EnSightInput& input, const std::vector<EnSightPart>& earlier) {
  input.Description();
  input.Description();
  const IdMode nodeIds(input, "node"), elementIds(input, "element");
  if (input.Accept("extents")) input.Reals(6);
  std::map<Id, const EnSightPart*> models;
  for (const EnSightPart& part : earlier) models[part.Number] = &part;
  std::vector<EnSightPart> parts;
  do {
    if (!input.Accept("part")) input.FailHere("\"part\" should follow; the file is cut short or damaged");
    if (std::ssize(parts) == MostBlocks) Fail("it has more than the limit of {} parts", MostBlocks);
    EnSightPart& part = parts.emplace_back(EnSightPart{input.PartNumber(), input.Description(), {}, {}});
    if (part.Name.empty()) part.Name = fmt::format("part {}", part.Number);
    InContext("part " + Quoted(part.Name), [&] {
      // A part that is empty at this step may have only its name.
      if (EnSightInput(input).Accept("part")) return;
      const std::string kind = input.Keyword();
      if (kind.starts_with("block")) return ReadBlock(input, kind, part);
      if (kind != "coordinates")
        input.FailHere("\"coordinates\" or \"block\" should follow; the file is cut short or damaged");
      const bool isWhole = ReadUnstructured(input, nodeIds, elementIds, part);
      const auto model = models.find(part.Number);
      if (part.Sections.empty() && model != models.end()) return TakeElements(*model->second, part);
      if (!isWhole) Fail("the file is cut short where its elements should follow");
    });
  } while (!input.AtEnd());
  if (parts.size() < earlier.size())
    Fail("the file is cut short: it has {} of {} parts", parts.size(), earlier.size());
  return parts;
}

DataSet ReadEnSightParticles(EnSightInput& input) {
  input.Description();
  if (!input.Accept("particle")) input.FailHere("\"particle coordinates\" should follow");
  const Id count = input.Count();
  DataSet particles;
  if (input.IsText()) {
    constexpr IdComponent places[] = {1, 2, 3}, ids[] = {0};
    const UnknownArrayHandle rows = Regroup(input.Reals(4 * count).Array, 4);
    particles.AddCoordinateSystem(PointsName, PickComponents(rows, places));
    particles.AddPointField(NodeIdsName, AsWholeNumbers<Int32>(PickComponents(rows, ids)));
  } else {
    particles.AddPointField(NodeIdsName, input.Integers(count));
    particles.AddCoordinateSystem(PointsName, Regroup(input.Reals(3 * count).Array, 3));
  }
  CellsBuilder vertices(count);
  for (Int32 point = 0; point < count; ++point) vertices.Add(CELL_SHAPE_VERTEX, {&point, 1});
  particles.SetCellSet(vertices.Finish());
  return particles;
}

}  // namespace vizlet::converters::detail
