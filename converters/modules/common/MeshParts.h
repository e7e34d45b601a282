// Blocks and boundaries whose elements name the nodes of one list, as those of Exodus II and CGNS do.
#pragma once

#include "converters/modules/common/CellsBuilder.h"

namespace vizlet::converters::detail {

/// A kind of element that has its corners first, then its middle nodes: those of a solid's bottom edges, its
/// upright edges, its top edges, and its faces.
class ElementKind {
public:
  /// Nothing unless VTK has such a cell. Formats differ in a hexahedron's last seven nodes: `centres` says
  /// which are at low x, high x, low y, high y, low z, high z and in the middle.
  static std::optional<ElementKind> Find(UInt8 linearShape, Id nodes, std::array<UInt8, 7> centres = {});

  UInt8 GetShape() const { return shape_; }
  Id GetNodeCount() const { return std::ssize(order_); }
  void AddTo(CellsBuilder& cells, const Int32* nodes) const;

private:
  UInt8 shape_ = CELL_SHAPE_EMPTY;
  std::vector<UInt8> order_;
};

/// Some cells, with only the nodes that they use.
struct MeshPart {
  DataSet Mesh;
  /// The node of each point, unless it has them all.
  std::optional<cont::ArrayHandle<Id>> Nodes;

  /// Adds the part's values of a field of all the nodes.
  void AddNodeField(DataSet& to, const Field& field) const;
};

/// Makes each part in a time that depends only on the part's size.
class PartMaker {
public:
  explicit PartMaker(const UnknownArrayHandle& places) : places_(places) {}

  MeshPart Make(const cont::UnknownCellSet& cells);
  /// A part whose cells already count their points in `nodes`.
  MeshPart MakeOfNodes(const cont::UnknownCellSet& cells, const cont::ArrayHandle<Id>& nodes) const;

private:
  UnknownArrayHandle places_;
  /// -1 between two parts.
  cont::ArrayHandle<Id> newIds_;
};

}  // namespace vizlet::converters::detail
