#pragma once

#include <functional>

#include <vizlet/cont/DataSet.h>

namespace vizlet::comm::detail {

/// The fields that number a share of a mesh. First, each point's global id.
inline constexpr const char* PointIdName = "vizletPointId";
/// 1 in one of each point's copies.
inline constexpr const char* OwnedName = "vizletOwned";
/// Each cell's global id. Without this field, cells are numbered rank after rank.
inline constexpr const char* CellIdName = "vizletCellId";

inline bool IsNumbering(const cont::Field& field) {
  return field.GetName() == PointIdName || field.GetName() == OwnedName || field.GetName() == CellIdName;
}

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
