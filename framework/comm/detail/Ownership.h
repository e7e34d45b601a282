#pragma once

#include <functional>

#include <vizlet/cont/DataSet.h>

namespace vizlet::comm::detail {

/// How the points or the cells of a leaf stand in the whole block.
struct Ownership {
  cont::ArrayHandle<Id> GlobalIds;
  cont::ArrayHandle<UInt8> Owned;
};

/// Gives nothing for a leaf that is not a share of something larger.
using OwnershipFinder =
    std::function<std::optional<Ownership>(const cont::DataSet&, cont::Field::Association)>;

/// Answers this thread's `GetOwned` and `GetGlobalIds` until the end of a scope.
class ScopedOwnership {
public:
  explicit ScopedOwnership(OwnershipFinder find);
  ScopedOwnership(const ScopedOwnership&) = delete;
  ScopedOwnership& operator=(const ScopedOwnership&) = delete;
  ~ScopedOwnership();

private:
  OwnershipFinder outer_;
};

}  // namespace vizlet::comm::detail
