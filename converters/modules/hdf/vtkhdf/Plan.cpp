#include "converters/modules/hdf/vtkhdf/Plan.h"

#include <algorithm>

namespace vizlet::converters::detail::vtkhdf {
namespace {

/// Sets `value`, and notes whether that changes it.
template <std::equality_comparable T>
void Update(T& value, const T& wanted, bool& changed) {
  changed = changed || value != wanted;
  value = wanted;
}

/// The type of an array that must also mark missing values. Ghost flags do that with 0.
ScalarType WithGaps(const FieldPlan& field) {
  const bool canMark =
      field.Key.IsText || IsFloatingPoint(field.Type) || field.Key.Name == cont::GhostFieldName;
  return canMark ? field.Type : ScalarType::Float64;
}

bool IsGridKind(VtkKind kind) { return kind <= VtkKind::StructuredGrid; }

}  // namespace

std::vector<std::pair<FieldKey, const Field*>> KeyFields(std::span<const Field> fields, bool isTable) {
  std::vector<std::pair<FieldKey, const Field*>> keyed;
  for (const Field& field : fields) {
    const bool isColumn = isTable && field.GetNumberOfValues() == fields[0].GetNumberOfValues();
    const Place place = isColumn               ? RowData
                        : field.IsPointField() ? PointData
                        : field.IsCellField()  ? CellData
                                               : FieldData;
    keyed.emplace_back(FieldKey{place, field.GetName(), field.GetNumberOfComponents(),
                                field.GetComponentType() == ScalarType::String},
                       &field);
  }
  return keyed;
}

bool FieldsPlan::Admit(std::span<const Field> fields, bool isTable, const std::array<bool, 4>& needsValues) {
  bool changed = false;
  std::vector<bool> isHere(fields_.size() + fields.size());
  for (const auto& [key, field] : KeyFields(fields, isTable)) {
    const ScalarType type =
        field->GetComponentType() == ScalarType::Bit ? ScalarType::UInt8 : field->GetComponentType();
    const auto [number, isNew] = numbers_.try_emplace(key, fields_.size());
    isHere[number->second] = true;
    if (isNew) {
      const UnknownArrayHandle none = key.IsText
                                          ? UnknownArrayHandle(std::vector<std::string>(), key.Components)
                                          : UnknownArrayHandle(field->GetComponentType(), key.Components);
      fields_.push_back({key, field->WithData(none), type});
      if (hasNeeded_[key.Where]) fields_.back().Type = WithGaps(fields_.back());
      changed = true;
    } else if (ScalarType& planned = fields_[number->second].Type; planned != type) {
      Update(planned, ScalarType::Float64, changed);
    }
  }
  for (std::size_t number = 0; FieldPlan & field : fields_) {
    if (!isHere[number++] && needsValues[field.Key.Where]) Update(field.Type, WithGaps(field), changed);
  }
  for (const Place place : Places) hasNeeded_[place] = hasNeeded_[place] || needsValues[place];
  return changed;
}

cont::GridExtent GetStoredExtent(const cont::GridExtent& extent) {
  cont::GridExtent stored;
  std::remove_copy(extent.PointDimensions.GetPointer(), extent.PointDimensions.GetPointer() + 3,
                   stored.PointDimensions.GetPointer(), 1);
  return stored;
}

NodePlan::Holds GetContent(const DataTree& tree) {
  using enum NodePlan::Holds;
  if (tree.Leaf) return tree.Leaf->IsTable() ? Table : Mesh;
  return tree.Blocks.empty() && tree.Fields.empty() ? Nothing : Blocks;
}

bool NodePlan::AdmitMesh(const DataSet* mesh, bool isNew, bool isFirstStep) {
  bool changed = false;
  const bool isEmpty = mesh == nullptr || mesh->GetNumberOfPoints() == 0;
  VtkKind own = mesh != nullptr ? GetVtkKind(*mesh) : VtkKind::UnstructuredGrid;
  // A grid cannot be empty, so it cannot start late either.
  if (IsGridKind(own) && (isEmpty || (isNew && !isFirstStep))) own = VtkKind::UnstructuredGrid;
  // The axes of a rectilinear grid cannot change places.
  if (own == VtkKind::RectilinearGrid && GetStoredExtent(mesh->GetCellSet().GetExtent()).PointDimensions !=
                                             mesh->GetCellSet().GetExtent().PointDimensions)
    own = VtkKind::StructuredGrid;
  const UniformGrid lattice =
      own == VtkKind::Image ? mesh->GetCoordinateSystem().GetUniformGrid() : UniformGrid();
  if (isNew) {
    Kind = own;
    Lattice = lattice;
    if (IsGridKind(own)) Extent = mesh->GetCellSet().GetExtent();
  } else if (IsGridKind(Kind) && IsGridKind(own) && Extent == mesh->GetCellSet().GetExtent()) {
    if (own != Kind || lattice != Lattice) Update(Kind, VtkKind::StructuredGrid, changed);
  } else if (IsGridKind(own) || (own != Kind && !(isEmpty && Kind == VtkKind::PolyData))) {
    Update(Kind, VtkKind::UnstructuredGrid, changed);
  }
  if (mesh == nullptr) return changed;
  const cont::UnknownCellSet& cells = mesh->GetCellSet();
  if (mesh->GetNumberOfCoordinateSystems() > 0 &&
      mesh->GetCoordinateSystem().GetComponentType() == ScalarType::Float64)
    Update(PointType, ScalarType::Float64, changed);
  const cont::PolyhedronFaces& faces = cells.GetPolyhedronFaces();
  const Id ids = cells.GetKind() == cont::CellSetKind::Structured ? 8 * cells.GetNumberOfCells()
                 : cells.GetNumberOfCells() > 0 ? cells.GetConnectivity().GetNumberOfValues()
                                                : 0;
  if (!cont::FitsNarrowIndices(
          std::max({ids, mesh->GetNumberOfPoints(), faces.Connectivity.GetNumberOfValues()})))
    Update(IdType, ScalarType::Int64, changed);
  if (!faces.IsEmpty()) Update(HasPolyhedra, true, changed);
  // A series' arrays can grow anyway, so this alone is no reason to start again.
  HasPieces = HasPieces || mesh->GetPieces().size() > 1;
  return changed;
}

std::optional<std::size_t> NodePlan::FindChild(const DataTree& block, Id namesakes) const {
  const Holds content = GetContent(block);
  for (auto [at, end] = numbers_.equal_range({block.Name, namesakes}); at != end; ++at) {
    const Holds planned = Children[at->second].Content;
    if (planned == content || planned == Holds::Nothing || content == Holds::Nothing) return at->second;
  }
  return {};
}

std::vector<const DataTree*> NodePlan::Match(const DataTree* group) const {
  std::vector<const DataTree*> blocks(Children.size());
  if (group == nullptr) return blocks;
  std::map<std::string, Id> seen;
  for (const DataTree& block : group->Blocks) blocks[FindChild(block, seen[block.Name]++).value()] = &block;
  return blocks;
}

bool NodePlan::Admit(const DataTree* tree, bool isFirstStep) {
  if (tree != nullptr && GetContent(*tree) == Holds::Nothing) tree = nullptr;
  const bool isNew = tree != nullptr && Content == Holds::Nothing;
  bool changed = isNew;
  if (isNew) Content = GetContent(*tree);
  const DataSet* leaf = tree != nullptr && tree->Leaf ? &*tree->Leaf : nullptr;
  if (Content == Holds::Mesh) changed = AdmitMesh(leaf, isNew, isFirstStep) || changed;
  if (Content == Holds::Table) Kind = VtkKind::Table;
  if (tree != nullptr) {
    const bool isTable = Content == Holds::Table;
    const std::array needsValues{tree->Leaf && leaf->GetNumberOfPoints() > 0,
                                 tree->Leaf && leaf->GetNumberOfCells() > 0, isTable, false};
    changed = Fields.Admit(tree->Leaf ? leaf->GetFields() : tree->Fields, isTable, needsValues) || changed;
    std::map<std::string, Id> seen;
    for (const DataTree& block : tree->Blocks) {
      const Id namesakes = seen[block.Name]++;
      if (FindChild(block, namesakes)) continue;
      numbers_.emplace(std::pair(block.Name, namesakes), Children.size());
      Children.emplace_back().Name = block.Name;
      changed = true;
    }
  }
  const std::vector<const DataTree*> blocks = Match(tree);
  for (std::size_t i = 0; i < blocks.size(); ++i)
    changed = Children[i].Admit(blocks[i], isFirstStep) || changed;
  return changed;
}

}  // namespace vizlet::converters::detail::vtkhdf
