#pragma once

#include <vizlet/cont/data/CellSetExplicit.h>

namespace vizlet::cont {

/// The cells with these ids, in that order, on all the same points. Throws `ErrorBadValue` for an id
/// that is not a cell's.
VIZLET_EXPORT CellSetExplicit<> SelectCells(const CellSet& cells, const ArrayHandle<Id>& ids);

/// Some cells of another cell set, and which they were. They are copied when it is filled, so worklets
/// need no code for it, and once type-erased it is a `CellSetExplicit`.
template <CellSetType Full, ArrayHandleType Ids = ArrayHandle<Id>>
class CellSetPermutation : public CellSetExplicit<> {
public:
  CellSetPermutation() = default;
  CellSetPermutation(const Ids& ids, const Full& full)
      : CellSetExplicit(SelectCells(full, Snapshot(ids))), ids_(ids), full_(full) {}

  static bool Describes(const CellSet&) { return false; }

  void Fill(const Ids& ids, const Full& full) { *this = {ids, full}; }
  const Ids& GetValidCellIds() const { return ids_; }
  const Full& GetFullCellSet() const { return full_; }

private:
  Ids ids_;
  Full full_;
};

/// Deduces the types of a `CellSetPermutation`.
template <ArrayHandleType Ids, CellSetType Full>
CellSetPermutation<Full, Ids> make_CellSetPermutation(const Ids& ids, const Full& full) {
  return {ids, full};
}

}  // namespace vizlet::cont
