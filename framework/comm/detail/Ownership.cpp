#include <vizlet/comm/detail/Ownership.h>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/ArrayHandleImplicit.h>

namespace vizlet::comm {
namespace {

using Association = cont::Field::Association;

thread_local detail::OwnershipFinder findOwnership;

Id CountItems(const cont::DataSet& leaf, Association association) {
  return association == Association::Points ? leaf.GetNumberOfPoints() : leaf.GetNumberOfCells();
}

std::optional<detail::Ownership> Find(const cont::DataSet& leaf, Association association) {
  if (association != Association::Points && association != Association::Cells)
    throw cont::ErrorBadValue("only points and cells have owners and global ids");
  if (!findOwnership || GetNumberOfRanks() == 1 || CountItems(leaf, association) == 0) return std::nullopt;
  return findOwnership(leaf, association);
}

}  // namespace

detail::ScopedOwnership::ScopedOwnership(OwnershipFinder find)
    : outer_(std::exchange(findOwnership, std::move(find))) {}

detail::ScopedOwnership::~ScopedOwnership() { findOwnership = std::move(outer_); }

cont::ArrayHandle<UInt8> GetOwned(const cont::DataSet& leaf, Association association) {
  if (const auto found = Find(leaf, association)) return cont::Snapshot(found->Owned);
  cont::ArrayHandle<UInt8> all;
  all.AllocateAndFill(CountItems(leaf, association), 1);
  return all;
}

cont::ArrayHandle<Id> GetGlobalIds(const cont::DataSet& leaf, Association association) {
  if (const auto found = Find(leaf, association)) return cont::Snapshot(found->GlobalIds);
  return cont::Snapshot(cont::ArrayHandleIndex(CountItems(leaf, association)));
}

}  // namespace vizlet::comm
