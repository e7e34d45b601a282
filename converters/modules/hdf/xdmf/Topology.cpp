// XDMF numbers a cell's nodes as VTK does, so only the types are translated.
#include <algorithm>
#include <numeric>

#include <vizlet/core/Text.h>

#include "converters/build/Cells.h"
#include "converters/modules/hdf/xdmf/Grids.h"

namespace vizlet::converters::detail::xdmf {
namespace {

struct CellType {
  std::string_view Name;
  std::string_view ShortName;
  /// Its number in a mixed topology.
  Id Code;
  UInt8 Shape;
  /// 0 where the file gives the number.
  Id Nodes;
};

constexpr Id NoCode = -1;

constexpr CellType CellTypes[] = {
    {"polyvertex", "vertex", 1, CELL_SHAPE_POLY_VERTEX, 0},
    {"polyline", "line", 2, CELL_SHAPE_POLY_LINE, 0},
    {"polygon", "polygon", 3, CELL_SHAPE_POLYGON, 0},
    {"triangle", "tri", 4, CELL_SHAPE_TRIANGLE, 3},
    {"quadrilateral", "quad", 5, CELL_SHAPE_QUAD, 4},
    {"tetrahedron", "tet", 6, CELL_SHAPE_TETRA, 4},
    {"pyramid", "pyramid", 7, CELL_SHAPE_PYRAMID, 5},
    {"wedge", "wedge", 8, CELL_SHAPE_WEDGE, 6},
    {"hexahedron", "hex", 9, CELL_SHAPE_HEXAHEDRON, 8},
    {"polyhedron", "polyhedron", 16, CELL_SHAPE_POLYHEDRON, 0},
    {"edge_3", "edge_3", 34, 21, 3},
    {"quadrilateral_9", "quad_9", 35, 28, 9},
    {"triangle_6", "tri_6", 36, 22, 6},
    {"quadrilateral_8", "quad_8", 37, 23, 8},
    {"tetrahedron_10", "tet_10", 38, 24, 10},
    {"pyramid_13", "pyramid_13", 39, 27, 13},
    {"wedge_15", "wedge_15", 40, 26, 15},
    {"wedge_18", "wedge_18", 41, 32, 18},
    {"hexahedron_20", "hex_20", 48, 25, 20},
    {"hexahedron_24", "hex_24", 49, 33, 24},
    {"hexahedron_27", "hex_27", 50, 29, 27},
    // DOLFINx writes these, as VTK's Lagrange cells.
    {"triangle_10", "tri_10", NoCode, 69, 10},
    {"quadrilateral_16", "quad_16", NoCode, 70, 16},
    {"tetrahedron_20", "tet_20", NoCode, 71, 20},
};

UInt8 GetShapeOfSize(const CellType& type, Id nodes) {
  if (type.Shape == CELL_SHAPE_POLY_VERTEX && nodes == 1) return CELL_SHAPE_VERTEX;
  return type.Shape == CELL_SHAPE_POLY_LINE && nodes == 2 ? UInt8{CELL_SHAPE_LINE} : type.Shape;
}

/// Cells that each start with their type, or polyhedra alone.
cont::UnknownCellSet ReadCellStream(const ArrayHandleIndices& numbers, const CellType* only, Id base,
                                    Id points) {
  const auto stream = numbers.ReadPortal();
  const Id end = stream.GetNumberOfValues();
  std::vector<UInt8> shapes;
  ListsBuilder cells;
  ListsBuilder faces;
  std::vector<Id> firstFaces = {0};
  cells.Items.reserve(AsSize(end));
  Id at = 0;
  const auto takeCount = [&](Id given) {
    const Id count = given > 0 ? given : at < end ? stream.Get(at++) : -1;
    if (count < 0 || count > end - at) Fail("the list of cells ends inside cell {}", shapes.size());
    return count;
  };
  const auto takeIds = [&](Id count, std::vector<Id>& to) {
    for (; count > 0; --count) to.push_back(std::max<Id>(stream.Get(at++), -MostItems) - base);
  };
  for (const CellType* type = only; at < end;) {
    if (only == nullptr) {
      const Id code = stream.Get(at++);
      if (type == nullptr || type->Code != code) type = std::ranges::find(CellTypes, code, &CellType::Code);
      if (type == std::end(CellTypes) || code == NoCode)
        Fail("cell {} has the type {}, which is not read", shapes.size(), code);
    }
    const Id count = takeCount(type->Nodes);
    if (type->Shape == CELL_SHAPE_POLYHEDRON) {
      const Id first = std::ssize(faces.Items);
      for (Id face = 0; face < count; ++face) {
        takeIds(takeCount(0), faces.Items);
        faces.EndList();
      }
      const auto own = cells.Items.insert(cells.Items.end(), faces.Items.begin() + first, faces.Items.end());
      std::sort(own, cells.Items.end());
      cells.Items.erase(std::unique(own, cells.Items.end()), cells.Items.end());
      firstFaces.resize(shapes.size() + 1, firstFaces.back());
      firstFaces.push_back(std::ssize(faces.Offsets) - 1);
    } else {
      takeIds(count, cells.Items);
    }
    cells.EndList();
    shapes.push_back(GetShapeOfSize(*type, count));
  }
  cont::PolyhedronFaces polyhedra;
  if (firstFaces.back() > 0) {
    firstFaces.resize(shapes.size() + 1, firstFaces.back());
    const Lists lists = faces.Finish();
    polyhedra = {{}, cont::make_ArrayHandleMove(std::move(firstFaces)), lists.Offsets, lists.Items};
  }
  return MakeCells(points, cont::make_ArrayHandleMove(std::move(shapes)), cells.Finish(), polyhedra);
}

/// Applies a topology's `BaseOffset` and `Order`.
ArrayHandleIndices Renumber(const ArrayHandleIndices& ids, Id nodes, Id base, const h5::Shape& order) {
  if (base == 0 && order.empty()) return ids;
  if (!order.empty() && (std::ssize(order) != nodes || std::ranges::max(order) >= nodes))
    Fail("its Order must have the numbers from 0 to {}", nodes - 1);
  const auto given = ids.ReadPortal();
  std::vector<Id> own(AsSize(given.GetNumberOfValues()));
  for (Id i = 0; i < std::ssize(own); ++i)
    own[AsSize(i)] =
        std::max<Id>(given.Get(order.empty() ? i : i - i % nodes + order[AsSize(i % nodes)]), -MostItems) -
        base;
  return cont::make_ArrayHandleMove(std::move(own));
}

cont::UnknownCellSet ReadLikeCells(ItemReader& items, const Node& topology, const CellType& type,
                                   const h5::Shape& declared, Id base, Id points) {
  Id nodes = type.Nodes > 0
                 ? type.Nodes
                 : topology.Xml->GetCount("NodesPerElement", 0, std::numeric_limits<IdComponent>::max());
  ArrayHandleIndices ids;
  if (topology.Find("DataItem") != nullptr) {
    const Item item = items.ReadOnly(topology, IndexType(std::max(points, points + base)));
    ids = AsIndices(item.Values);
    if (nodes == 0 && !declared.empty() && declared[0] > 0 && declared.size() == 1)
      nodes = item.GetCount() / declared[0];
    if (nodes == 0 && item.Shape.size() > 1) nodes = item.Shape.back();
  }
  if (nodes == 0)
    nodes = type.Shape == CELL_SHAPE_POLY_VERTEX ? 1 : type.Shape == CELL_SHAPE_POLY_LINE ? 2 : 3;
  if (topology.Find("DataItem") == nullptr) {
    // The cells then take the points in their order.
    std::vector<Id> sequence(
        AsSize(std::min(points / nodes, declared.empty() ? points : h5::CountValues(declared)) * nodes));
    std::iota(sequence.begin(), sequence.end(), Id{0});
    ids = cont::make_ArrayHandleMove(std::move(sequence));
    base = 0;
  }
  const Id total = ids.GetNumberOfValues();
  if (total % nodes != 0 || !cont::FitsNarrowIndices(nodes))
    Fail("it has {} point ids, which do not make cells of {}", total, nodes);
  ids = Renumber(ids, nodes, base, ParseShape(topology.Get("Order")));
  const UInt8 shape = GetShapeOfSize(type, nodes);
  if (total == 0) return MakeCells(points, {}, {});
  cont::CellSetSingleType<> cells;
  cells.Fill(points, shape, static_cast<IdComponent>(nodes), ids);
  return cells;
}

}  // namespace

cont::UnknownCellSet ReadCells(ItemReader& items, const Node& topology, Id points) {
  const std::string name = Lowered(topology.Get("TopologyType", "Type"));
  const auto* type = std::ranges::find_if(
      CellTypes, [&](const CellType& each) { return each.Name == name || each.ShortName == name; });
  const bool isMixed = name == "mixed";
  if (!isMixed && type == std::end(CellTypes))
    Fail("cells of the type {} are not read", Quoted(topology.Get("TopologyType", "Type")));
  const h5::Shape declared = ParseShape(topology.Get("NumberOfElements", "Dimensions"));
  const h5::Shape offset = ParseShape(topology.Get("BaseOffset", "Offset"));
  const Id base = offset.empty() ? 0 : offset[0];
  cont::UnknownCellSet cells;
  Id length = 0;
  if (isMixed || type->Shape == CELL_SHAPE_POLYHEDRON) {
    const Item item = items.ReadOnly(topology, IndexType(points + base));
    length = item.GetCount();
    cells = ReadCellStream(AsIndices(item.Values), isMixed ? nullptr : type, base, points);
  } else {
    cells = ReadLikeCells(items, topology, *type, declared, base, points);
    length = cells.GetNumberOfCells() > 0 ? cells.GetConnectivity().GetNumberOfValues() : 0;
  }
  // Some programs declare the length of the list.
  if (const Id count = h5::CountValues(declared);
      !declared.empty() && count != cells.GetNumberOfCells() && count != length)
    Fail("it declares {} cells, but has {}", h5::Show(declared), cells.GetNumberOfCells());
  return cells;
}

}  // namespace vizlet::converters::detail::xdmf
