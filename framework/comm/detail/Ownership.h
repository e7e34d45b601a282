#pragma once

#include <functional>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::comm::detail {

/// The fields that number a share of a mesh. First, each point's global id.
inline constexpr const char* PointIdName = "vizletPointId";
/// 1 in one of each point's copies.
inline constexpr const char* OwnedName = "vizletOwned";
/// Each cell's global id. Without this field, cells are numbered rank after rank.
inline constexpr const char* CellIdName = "vizletCellId";
/// 0 in the cells of other ranks, where `WithOrigins` has taken their ghost flags away.
inline constexpr const char* CellOwnedName = "vizletCellOwned";
/// A whole-data-set field, which `WithOwnPoints` adds.
inline constexpr const char* ApartName = "vizletApart";

inline bool IsNumbering(const cont::Field& field) {
  const std::string& name = field.GetName();
  return name == PointIdName || name == OwnedName || name == CellIdName || name == CellOwnedName ||
         name == ApartName;
}

/// How a leaf of a filter's input stands in its block. `Ranks.h` and `Layers.h` say what each answer means.
class Ownership {
public:
  virtual ~Ownership() = default;

  virtual cont::ArrayHandle<Id> GetGlobalIds(cont::Field::Association place) const = 0;
  virtual cont::ArrayHandle<UInt8> GetOwned(cont::Field::Association place) const = 0;
  virtual Id CountWhole(cont::Field::Association place) const = 0;
  virtual cont::GridExtent GetWholeExtent() const = 0;
  virtual cont::DataSet WithOrigins(cont::DataSet leaf) const = 0;

  /// Set by `AskForWhole`.
  mutable bool IsTooLittle = false;
};

/// Gives null for a leaf that is not a share of something larger.
using OwnershipFinder = std::function<const Ownership*(const cont::DataSet&)>;

/// Answers this thread's questions about leaves until the end of a scope.
class ScopedOwnership {
public:
  explicit ScopedOwnership(OwnershipFinder find);
  ScopedOwnership(const ScopedOwnership&) = delete;
  ScopedOwnership& operator=(const ScopedOwnership&) = delete;
  ~ScopedOwnership();

  const Ownership* Find(const cont::DataSet& leaf) const { return find_(leaf); }
  /// Set by `AskForTouchingBlocks`.
  bool NeedsTouchingBlocks = false;

private:
  OwnershipFinder find_;
  ScopedOwnership* outer_;
};

}  // namespace vizlet::comm::detail
