#include "converters/modules/common/MeshParts.h"

#include <algorithm>
#include <numeric>

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/core/CellTypes.h>

#include "converters/modules/common/CurvedShape.h"

namespace vizlet::converters::detail {

std::optional<ElementKind> ElementKind::Find(UInt8 linearShape, Id nodes, std::array<UInt8, 7> centres) {
  constexpr UInt8 families[][3] = {{CELL_SHAPE_VERTEX},
                                   {CELL_SHAPE_LINE, QuadraticEdge},
                                   {CELL_SHAPE_TRIANGLE, QuadraticTriangle, BiquadraticTriangle},
                                   {CELL_SHAPE_QUAD, QuadraticQuad, BiquadraticQuad},
                                   {CELL_SHAPE_TETRA, QuadraticTetra},
                                   {CELL_SHAPE_PYRAMID, QuadraticPyramid},
                                   {CELL_SHAPE_WEDGE, QuadraticWedge, BiquadraticWedge},
                                   {CELL_SHAPE_HEXAHEDRON, QuadraticHexahedron, TriquadraticHexahedron}};
  ElementKind kind;
  for (const auto& family : families) {
    for (const UInt8 shape : family) {
      if (family[0] == linearShape && shape != 0 && GetCellTypeInfo(shape).PointCount == nodes)
        kind.shape_ = shape;
    }
  }
  if (kind.shape_ == CELL_SHAPE_EMPTY) return {};
  kind.order_.resize(AsSize(nodes));
  const auto first = kind.order_.begin();
  std::iota(first, kind.order_.end(), UInt8{0});
  // VTK has the top edges before the upright ones.
  const Id ring = nodes < 15 ? 0 : linearShape == CELL_SHAPE_WEDGE ? 3 : 4;
  std::rotate(first + 3 * ring, first + 4 * ring, first + 5 * ring);
  if (nodes == 27) std::ranges::copy(centres, first + 20);
  return kind;
}

void ElementKind::AddTo(CellsBuilder& cells, const Int32* nodes) const {
  if (order_.size() < 15) return cells.Add(shape_, {nodes, order_.size()});
  Int32 points[27];
  std::ranges::transform(order_, points, [&](UInt8 node) { return nodes[node]; });
  cells.Add(shape_, {points, order_.size()});
}

void MeshPart::AddNodeField(DataSet& to, const Field& field) const {
  AddFileField(to, Nodes ? field.WithData(cont::Gather(field.GetData(), *Nodes)) : field);
}

MeshPart PartMaker::Make(const cont::UnknownCellSet& cells) {
  const Id count = places_.GetNumberOfValues();
  if (newIds_.GetNumberOfValues() != count)
    newIds_ = cont::make_ArrayHandleMove(std::vector<Id>(AsSize(count), -1));
  std::span<Id> newIds = newIds_.WriteSpan();
  const ArrayHandleIndices corners = GetCellLists(cells).Items;
  const auto portal = corners.ReadPortal();
  std::vector<Id> used;
  for (Id i = 0; i < portal.GetNumberOfValues(); ++i) {
    if (std::exchange(newIds[AsSize(portal.Get(i))], 0) < 0) used.push_back(portal.Get(i));
  }
  if (std::ssize(used) == count) {
    std::ranges::fill(newIds, -1);
    return {{cells, {PointsName, places_}}, {}};
  }
  if (std::ssize(used) < count / 32) {
    std::ranges::sort(used);
  } else {
    used.clear();
    for (Id node = 0; node < count; ++node) {
      if (newIds[AsSize(node)] == 0) used.push_back(node);
    }
  }
  for (Id point = 0; const Id node : used) newIds[AsSize(node)] = point++;
  const cont::UnknownCellSet renumbered = cont::RenumberPoints(cells, newIds_, std::ssize(used));
  newIds = newIds_.WriteSpan();
  for (const Id node : used) newIds[AsSize(node)] = -1;
  return MakeOfNodes(renumbered, cont::make_ArrayHandleMove(std::move(used)));
}

MeshPart PartMaker::MakeOfNodes(const cont::UnknownCellSet& cells, const cont::ArrayHandle<Id>& nodes) const {
  return {{cells, {PointsName, cont::Gather(places_, nodes)}}, nodes};
}

}  // namespace vizlet::converters::detail
