// Finite element functions, as FEniCS' checkpoints have them. One item lists each cell's degrees of freedom,
// component by component, and a second has their values. For Lagrange elements those are the values at the
// cell's corners and then at the middles of its edges, so they become point fields of a mesh with such nodes.
#include <algorithm>
#include <cmath>
#include <numeric>

#include <vizlet/core/Text.h>
#include <vizlet/plugin/Selection.h>

#include "converters/build/Cells.h"
#include "converters/build/Unread.h"
#include "converters/modules/hdf/xdmf/Grids.h"

namespace vizlet::converters::detail::xdmf {
namespace {

using CornerPair = std::array<Id, 2>;

/// A kind of cell. Corners and edges are in VTK's order, each with its degree of freedom.
struct Element {
  struct Edge {
    CornerPair Ends;
    Id Freedom;
  };

  UInt8 Shape;
  std::vector<Id> Corners;
  UInt8 QuadraticShape = CELL_SHAPE_EMPTY;
  std::vector<Edge> Edges = {};
};

/// Null unless the mesh's cells are all of one kind that has functions of degree 1.
const Element* FindElement(const cont::CellSet& cells) {
  // An edge's degree of freedom is numbered by the corners that it does not touch.
  static const std::vector<Element> elements{
      {CELL_SHAPE_LINE, {0, 1}, 21, {{{0, 1}, 2}}},
      {CELL_SHAPE_TRIANGLE, {0, 1, 2}, 22, {{{0, 1}, 5}, {{1, 2}, 3}, {{2, 0}, 4}}},
      {CELL_SHAPE_TETRA,
       {0, 1, 2, 3},
       24,
       {{{0, 1}, 9}, {{1, 2}, 6}, {{2, 0}, 8}, {{0, 3}, 7}, {{1, 3}, 5}, {{2, 3}, 4}}},
      {CELL_SHAPE_QUAD, {0, 1, 3, 2}},
      {CELL_SHAPE_HEXAHEDRON, {0, 1, 3, 2, 4, 5, 7, 6}}};
  if (cells.GetKind() != cont::CellSetKind::SingleType) return nullptr;
  const auto found = std::ranges::find(elements, cells.GetCellShape(0), &Element::Shape);
  return found != elements.end() ? &*found : nullptr;
}

struct FunctionSpace {
  const Node* Attribute;
  Id Degree;
  bool Jumps;
};

/// Nothing for a space that is not read.
std::optional<FunctionSpace> FindSpace(const Node& node, const Element* element) {
  const std::string family = Lowered(node.Get("ElementFamily"));
  const Id degree = node.Xml->GetCount("ElementDegree");
  const bool jumps = family == "dg" || family == "dq";
  const Id highest = element == nullptr ? 0 : element->Edges.empty() ? 1 : 2;
  if ((!jumps && family != "cg" && family != "q") || degree > highest) return {};
  return FunctionSpace{&node, degree, jumps && degree > 0};
}

/// The mesh with a node at each middle of an edge, or with each cell's own nodes, or both.
DataSet WithNodes(const DataSet& mesh, const Element& element, bool isQuadratic, bool jumps) {
  const ArrayHandleIndices connectivity = mesh.GetCellSet().GetConnectivity();
  const auto ids = connectivity.ReadPortal();
  const Id corners = std::ssize(element.Corners);
  // Each node of each cell lies between two old points, which for a corner are the same.
  std::vector<CornerPair> between;
  for (Id first = 0; first < ids.GetNumberOfValues(); first += corners) {
    for (Id corner = 0; corner < corners; ++corner)
      between.push_back({ids.Get(first + corner), ids.Get(first + corner)});
    for (std::size_t edge = 0; isQuadratic && edge < element.Edges.size(); ++edge) {
      const Id a = ids.Get(first + element.Edges[edge].Ends[0]);
      const Id b = ids.Get(first + element.Edges[edge].Ends[1]);
      between.push_back({std::min(a, b), std::max(a, b)});
    }
  }
  std::vector<Id> nodes(between.size());
  std::iota(nodes.begin(), nodes.end(), Id{0});
  if (!jumps) {
    std::vector<CornerPair> edges;
    std::ranges::copy_if(between, std::back_inserter(edges),
                         [](const CornerPair& ends) { return ends[0] != ends[1]; });
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    const Id points = mesh.GetNumberOfPoints();
    std::ranges::transform(between, nodes.begin(), [&](const CornerPair& ends) {
      return ends[0] == ends[1] ? ends[0] : points + (std::ranges::lower_bound(edges, ends) - edges.begin());
    });
    between.clear();
    for (Id point = 0; point < points; ++point) between.push_back({point, point});
    between.insert(between.end(), edges.begin(), edges.end());
  }
  const auto carry = [&](const UnknownArrayHandle& values, bool blends) -> UnknownArrayHandle {
    std::array<UnknownArrayHandle, 2> sides;
    std::vector<Id> end(between.size());
    for (std::size_t side = 0; side < 2; ++side) {
      std::ranges::transform(between, end.begin(), [side](const CornerPair& ends) { return ends[side]; });
      sides[side] = Pick(values, end);
      if (!blends || !isQuadratic) return sides[0];
    }
    const auto sums = sides[0].ConvertTo(ScalarType::Float64).GetComponents<Float64>();
    const auto others = sides[1].ConvertTo(ScalarType::Float64).GetComponents<Float64>();
    const std::span<Float64> to = sums.WriteSpan();
    std::ranges::transform(to, others.ReadSpan(), to.begin(),
                           [](Float64 a, Float64 b) { return (a + b) / 2; });
    return Regroup(sums, values.GetNumberOfComponents());
  };
  cont::CellSetSingleType<> cells;
  const auto size = static_cast<IdComponent>(std::ssize(nodes) / mesh.GetNumberOfCells());
  cells.Fill(std::ssize(between), isQuadratic ? element.QuadraticShape : element.Shape, size,
             cont::make_ArrayHandleMove(std::move(nodes)));
  DataSet data(cells, {PointsName, carry(GetExplicitPoints(mesh), true)});
  data.SetHasJumps(jumps);
  for (const Field& field : mesh.GetFields())
    data.AddField(field.IsPointField() ? field.WithData(carry(field.GetData(), !field.HoldsLabels()))
                                       : field);
  return data;
}

/// A function's values at each degree of freedom of each cell.
class Freedoms {
public:
  Freedoms(ItemReader& items, const Node& attribute, Id cells, Id perComponent)
      : perComponent_(perComponent) {
    const Nodes parts = attribute.List("DataItem");
    if (parts.size() < 2) Fail("it needs a <DataItem> of indices and one of values");
    const auto indices = items.Read(*parts[0], ScalarType::Int64).Values.GetComponents<Id>();
    const std::vector<Float64> given = items.ReadNumbers(*parts[1]);
    Components = indices.GetNumberOfValues() / (cells * perComponent);
    if (Components < 1 || Components > MostComponents ||
        Components * cells * perComponent != indices.GetNumberOfValues())
      Fail("it has {} degrees of freedom for {} cells of {} nodes", indices.GetNumberOfValues(), cells,
           perComponent);
    for (const Id index : indices.ReadSpan()) {
      if (index < 0 || index >= std::ssize(given))
        Fail("it uses value {}, but there are {}", index, given.size());
      values_.push_back(given[AsSize(index)]);
    }
  }

  Float64 Get(Id cell, Id component, Id freedom) const {
    return values_[AsSize((cell * Components + component) * perComponent_ + freedom)];
  }
  UnknownArrayHandle TakeCellValues() {
    return Regroup(cont::make_ArrayHandleMove(std::move(values_)), Components);
  }

  Id Components = 0;

private:
  Id perComponent_;
  std::vector<Float64> values_;
};

/// Nothing if two cells give a node different values, as they do when their freedoms are in another order.
std::optional<UnknownArrayHandle> ReadNodeValues(ItemReader& items, const FunctionSpace& space,
                                                 const Element& element, const DataSet& mesh) {
  const Id corners = std::ssize(element.Corners);
  const Id cells = mesh.GetNumberOfCells();
  const Freedoms freedoms(items, *space.Attribute, cells,
                          corners + (space.Degree == 2 ? std::ssize(element.Edges) : 0));
  const ArrayHandleIndices connectivity = mesh.GetCellSet().GetConnectivity();
  const auto ids = connectivity.ReadPortal();
  const Id nodes = ids.GetNumberOfValues() / cells;
  std::vector<Float64> values(AsSize(mesh.GetNumberOfPoints() * freedoms.Components), std::nan(""));
  for (Id at = 0; at < cells * nodes; ++at) {
    const Id node = at % nodes;
    for (Id component = 0; component < freedoms.Components; ++component) {
      const auto get = [&](Id freedom) { return freedoms.Get(at / nodes, component, freedom); };
      const Element::Edge* edge = node < corners ? nullptr : &element.Edges[AsSize(node - corners)];
      const Float64 value = edge == nullptr     ? get(element.Corners[AsSize(node)])
                            : space.Degree == 2 ? get(edge->Freedom)
                                                : (get(edge->Ends[0]) + get(edge->Ends[1])) / 2;
      Float64& known = values[AsSize(ids.Get(at) * freedoms.Components + component)];
      if (!std::isnan(known) && known != value) return {};
      known = value;
    }
  }
  return Regroup(cont::make_ArrayHandleMove(std::move(values)), freedoms.Components);
}

void LeaveFunctionUnread(const Node& node) {
  LeaveUnread(fmt::format("the finite element function {} of the family {} and degree {}",
                          Quoted(node.Get("Name")), Quoted(node.Get("ElementFamily")),
                          node.Xml->GetCount("ElementDegree")));
}

}  // namespace

DataSet WithFunctions(ItemReader& items, const Nodes& nodes, const DataRequest& request,
                      const DataSet& mesh) {
  if (mesh.GetNumberOfCells() == 0) return mesh;
  const Element* element = FindElement(mesh.GetCellSet());
  std::vector<FunctionSpace> spaces;
  for (const Node* node : nodes) {
    if (!IsFunction(*node)) continue;
    const std::optional<FunctionSpace> space = FindSpace(*node, element);
    space ? spaces.push_back(*space) : LeaveFunctionUnread(*node);
  }
  // The mesh does not depend on which fields are asked for.
  const bool isQuadratic = std::ranges::count(spaces, 2, &FunctionSpace::Degree) > 0;
  const bool jumps = std::ranges::any_of(spaces, &FunctionSpace::Jumps);
  DataSet data = isQuadratic || jumps ? WithNodes(mesh, *element, isQuadratic, jumps) : mesh;
  for (const FunctionSpace& space : spaces) {
    const Field form = GetFieldForm(*space.Attribute);
    if (!plugin::WantsField(request, form)) continue;
    InContext("the function " + Quoted(form.GetName()), [&] {
      if (space.Degree == 0)
        return AddFileField(
            data,
            form.WithData(Freedoms(items, *space.Attribute, data.GetNumberOfCells(), 1).TakeCellValues(),
                          Association::Cells));
      const std::optional<UnknownArrayHandle> values = ReadNodeValues(items, space, *element, data);
      values ? AddFileField(data, form.WithData(*values)) : LeaveFunctionUnread(*space.Attribute);
    });
  }
  return data;
}

}  // namespace vizlet::converters::detail::xdmf
