#include <vizlet/cont/data/DataTree.h>

namespace vizlet::cont {
namespace {

void CollectLeaves(const DataTree& tree, std::vector<DataSet>& leaves) {
  if (tree.Leaf) leaves.push_back(*tree.Leaf);
  for (const DataTree& block : tree.Blocks) CollectLeaves(block, leaves);
}

}  // namespace

DataTree::DataTree() = default;
DataTree::DataTree(const DataSet& leaf, std::string name) : Name(std::move(name)), Leaf(leaf) {}
DataTree::DataTree(const DataTree&) = default;
DataTree::DataTree(DataTree&&) noexcept = default;
DataTree& DataTree::operator=(const DataTree&) = default;
DataTree& DataTree::operator=(DataTree&&) noexcept = default;
DataTree::~DataTree() = default;

std::vector<DataSet> DataTree::GetLeaves() const {
  std::vector<DataSet> leaves;
  CollectLeaves(*this, leaves);
  return leaves;
}

Id DataTree::GetNumberOfPoints() const {
  Id count = Leaf ? Leaf->GetNumberOfPoints() : 0;
  for (const DataTree& block : Blocks) count += block.GetNumberOfPoints();
  return count;
}

Id DataTree::GetNumberOfCells() const {
  Id count = Leaf ? Leaf->GetNumberOfCells() : 0;
  for (const DataTree& block : Blocks) count += block.GetNumberOfCells();
  return count;
}

Bounds DataTree::GetBounds() const {
  Bounds bounds =
      Leaf && Leaf->GetNumberOfCoordinateSystems() > 0 ? Leaf->GetCoordinateSystem().GetBounds() : Bounds();
  for (const DataTree& block : Blocks) bounds.Include(block.GetBounds());
  return bounds;
}

DataTree DataTree::MapLeaves(const std::function<DataSet(const DataSet&)>& map) const {
  DataTree mapped;
  mapped.Name = Name;
  mapped.Fields = Fields;
  if (Leaf) mapped.Leaf = map(*Leaf);
  mapped.Blocks.reserve(Blocks.size());
  for (const DataTree& block : Blocks) {
    try {
      mapped.Blocks.push_back(block.MapLeaves(map));
    } catch (Error& error) {
      error.AddContext("block " +
                       (block.Name.empty() ? std::to_string(mapped.Blocks.size()) : '"' + block.Name + '"'));
      throw;
    }
  }
  return mapped;
}

}  // namespace vizlet::cont
