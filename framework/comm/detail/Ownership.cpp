#include <vizlet/comm/detail/Ownership.h>

#include <algorithm>

#include <vizlet/comm/Layers.h>
#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>

namespace vizlet::comm {
namespace {

using Association = cont::Field::Association;

thread_local detail::ScopedOwnership* innermost = nullptr;

Id CountItems(const cont::DataSet& leaf, Association association) {
  if (association != Association::Points && association != Association::Cells)
    throw cont::ErrorBadValue("only points and cells have owners and global ids");
  return association == Association::Points ? leaf.GetNumberOfPoints() : leaf.GetNumberOfCells();
}

const detail::Ownership* Find(const cont::DataSet& leaf) {
  return innermost != nullptr && GetNumberOfRanks() > 1 ? innermost->Find(leaf) : nullptr;
}

/// Numbers the points or cells of all the leaves in one sequence.
void NumberInTurn(std::vector<cont::DataSet>& leaves, Association place, const char* name) {
  std::vector<Id> counts(leaves.size());
  std::ranges::transform(leaves, counts.begin(),
                         [place](const auto& leaf) { return CountWhole(leaf, place); });
  counts = AllReduce(counts, [](std::vector<Id> most, const std::vector<Id>& next) {
    std::ranges::transform(most, next, most.begin(), std::ranges::max);
    return most;
  });
  Id first = 0;
  for (std::size_t index = 0; index < leaves.size(); first += counts[index++]) {
    const cont::ArrayHandle<Id> ids = GetGlobalIds(leaves[index], place);
    for (Id& id : ids.WriteSpan()) id += first;
    leaves[index].AddField(name, place, ids);
  }
}

}  // namespace

detail::ScopedOwnership::ScopedOwnership(OwnershipFinder find)
    : find_(std::move(find)), outer_(std::exchange(innermost, this)) {}

detail::ScopedOwnership::~ScopedOwnership() { innermost = outer_; }

cont::ArrayHandle<UInt8> GetOwned(const cont::DataSet& leaf, Association association) {
  const Id count = CountItems(leaf, association);
  if (const detail::Ownership* share = Find(leaf)) return cont::Snapshot(share->GetOwned(association));
  cont::ArrayHandle<UInt8> all;
  all.AllocateAndFill(count, 1);
  return all;
}

cont::ArrayHandle<Id> GetGlobalIds(const cont::DataSet& leaf, Association association) {
  const Id count = CountItems(leaf, association);
  if (const detail::Ownership* share = Find(leaf)) return cont::Snapshot(share->GetGlobalIds(association));
  return cont::Snapshot(cont::ArrayHandleIndex(count));
}

Id CountWhole(const cont::DataSet& leaf, Association association) {
  const Id count = CountItems(leaf, association);
  const detail::Ownership* share = Find(leaf);
  return share != nullptr ? share->CountWhole(association) : count;
}

cont::GridExtent GetWholeExtent(const cont::DataSet& leaf) {
  const detail::Ownership* share = Find(leaf);
  return share != nullptr ? share->GetWholeExtent() : leaf.GetCellSet().GetExtent();
}

cont::DataSet WithOwnPoints(cont::DataSet made) {
  if (GetNumberOfRanks() > 1)
    made.AddField(detail::ApartName, Association::WholeDataSet, cont::make_ArrayHandle<UInt8>({1}));
  return made;
}

void AskForWhole(const cont::DataSet& leaf) {
  if (const detail::Ownership* share = Find(leaf)) share->IsTooLittle = true;
}

void AskForTouchingBlocks() {
  if (innermost != nullptr) innermost->NeedsTouchingBlocks = true;
}

cont::DataSet WithOrigins(const cont::DataSet& leaf) {
  const detail::Ownership* share = Find(leaf);
  return share != nullptr ? share->WithOrigins(leaf) : leaf;
}

std::vector<cont::DataSet> WithOrigins(std::vector<cont::DataSet> leaves) {
  if (GetNumberOfRanks() == 1) return leaves;
  for (cont::DataSet& leaf : leaves) leaf = WithOrigins(leaf);
  NumberInTurn(leaves, Association::Points, detail::PointIdName);
  NumberInTurn(leaves, Association::Cells, detail::CellIdName);
  return leaves;
}

}  // namespace vizlet::comm
