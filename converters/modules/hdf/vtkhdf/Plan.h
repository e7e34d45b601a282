// What a file must be able to hold. An array has one type and shape for all steps, and VTK's reader wants
// every block and every field at every step, so the plan is the union of what the steps have.
#pragma once

#include <map>

#include "converters/VtkKind.h"
#include "converters/modules/hdf/vtkhdf/Names.h"

namespace vizlet::converters::detail::vtkhdf {

/// Fields with equal keys share an array.
struct FieldKey {
  Place Where;
  std::string Name;
  IdComponent Components;
  bool IsText;

  // NOLINTNEXTLINE(modernize-use-nullptr): the 0 is the compiler's
  auto operator<=>(const FieldKey&) const = default;
};

/// The key of each of `fields`. Those of a table that are as long as its first are its columns.
std::vector<std::pair<FieldKey, const Field*>> KeyFields(std::span<const Field> fields, bool isTable);

struct FieldPlan {
  FieldKey Key;
  /// As it first came, without values.
  Field Form;
  /// Holds the values of every step, and NaN where a step has none.
  ScalarType Type;
};

/// The fields of a data set or of a group.
class FieldsPlan {
public:
  /// Makes room for one step. `needsValues` says in which places a missing field leaves a gap. Returns
  /// whether the plan changed.
  bool Admit(std::span<const Field> fields, bool isTable, const std::array<bool, 4>& needsValues);

  const std::vector<FieldPlan>& Get() const { return fields_; }

private:
  std::vector<FieldPlan> fields_;
  std::map<FieldKey, std::size_t> numbers_;
  /// Whether any step so far needed values.
  std::array<bool, 4> hasNeeded_{};
};

/// A block, or a group of blocks.
struct NodePlan {
  enum class Holds { Nothing, Mesh, Table, Blocks };

  /// Makes room for what one step has here: null if it has no such block. Returns whether the plan changed.
  bool Admit(const DataTree* tree, bool isFirstStep);

  /// The block of `group` for each of `Children`, or null.
  std::vector<const DataTree*> Match(const DataTree* group) const;

  std::string Name;
  Holds Content = Holds::Nothing;
  FieldsPlan Fields;
  std::vector<NodePlan> Children;

  /// Of a mesh. A grid that does not stay the same becomes a more general kind.
  VtkKind Kind = VtkKind::UnstructuredGrid;
  cont::GridExtent Extent;
  UniformGrid Lattice;
  ScalarType PointType = ScalarType::Float32;
  ScalarType IdType = ScalarType::Int32;
  bool HasPolyhedra = false;
  bool HasPieces = false;

private:
  bool AdmitMesh(const DataSet* mesh, bool isNew, bool isFirstStep);
  std::optional<std::size_t> FindChild(const DataTree& block, Id namesakes) const;

  /// The children by their name and the number of earlier blocks with that name.
  std::multimap<std::pair<std::string, Id>, std::size_t> numbers_;
};

/// A grid's extent as VTK can read it: from 0, with its flat axes last. Its points keep their order.
cont::GridExtent GetStoredExtent(const cont::GridExtent& extent);

/// What a node of a tree holds.
NodePlan::Holds GetContent(const DataTree& tree);

}  // namespace vizlet::converters::detail::vtkhdf
