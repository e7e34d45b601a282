#pragma once

#include <string>
#include <typeinfo>

#include <vizlet/cont/data/CellSetExplicit.h>
#include <vizlet/cont/data/CellSetStructured.h>
#include <vizlet/core/List.h>

namespace vizlet::cont {

using CellSetListStructured1D = List<CellSetStructured<1>>;
using CellSetListStructured2D = List<CellSetStructured<2>>;
using CellSetListStructured3D = List<CellSetStructured<3>>;
using CellSetListStructured = List<CellSetStructured<3>, CellSetStructured<2>, CellSetStructured<1>>;
using CellSetListExplicitDefault = List<CellSetExplicit<>>;
using CellSetListUnstructured = List<CellSetSingleType<>, CellSetExplicit<>>;
/// Every cell set: what a worklet is compiled for when it is given an `UnknownCellSet`.
using CellSetListCommon = ListAppend<CellSetListStructured, CellSetListUnstructured>;

template <typename CellSets>
class UncertainCellSet;

/// A cell set whose type is known only at run time.
class VIZLET_EXPORT UnknownCellSet : public CellSet {
public:
  /// Holds no cell set at all.
  UnknownCellSet() : CellSet(CellSetKind::None) {}
  UnknownCellSet(const CellSet& cells) : CellSet(cells) {}
  /// The cells of a grid, of as many dimensions as it has axes with more than one point.
  explicit UnknownCellSet(const GridExtent& extent);

  bool IsValid() const { return GetKind() != CellSetKind::None; }
  /// The type, for messages: "CellSetStructured<3>".
  std::string GetCellSetName() const;
  const CellSet* GetCellSetBase() const { return IsValid() ? this : nullptr; }

  /// An empty cell set of the same type.
  UnknownCellSet NewInstance() const { return UnknownCellSet(GetKind(), GetGridDimension()); }

  template <CellSetType Cells>
  bool IsType() const {
    return Cells::Describes(*this);
  }
  template <CellSetType Cells>
  bool CanConvert() const {
    return IsType<Cells>();
  }

  /// The cell set with its type. Throws `ErrorBadType` if it has another.
  template <CellSetType Cells>
  Cells AsCellSet() const {
    if (!IsType<Cells>()) ThrowBadCast(typeid(Cells));
    Cells cells;
    static_cast<CellSet&>(cells) = *this;
    return cells;
  }
  template <CellSetType Cells>
  void AsCellSet(Cells& cells) const {
    cells = AsCellSet<Cells>();
  }

  /// Calls `function(cells, arguments...)` with the first type of the list that fits.
  template <typename CellSets, typename Function, typename... Arguments>
  void CastAndCallForTypes(Function&& function, Arguments&&... arguments) const {
    if (!TryTypes(CellSets{}, function, arguments...)) ThrowBadCast(typeid(CellSets));
  }

  /// The same cells, with the types that a worklet is to be compiled for.
  template <typename CellSets>
  UncertainCellSet<CellSets> ResetCellSetList(CellSets = {}) const {
    return *this;
  }

private:
  UnknownCellSet(CellSetKind kind, IdComponent gridDimension) : CellSet(kind, gridDimension) {}

  template <typename... Cells, typename Function, typename... Arguments>
  bool TryTypes(List<Cells...>, Function& function, Arguments&... arguments) const {
    const auto call = [&](auto cells) { return function(cells, arguments...), true; };
    return ((IsType<Cells>() && call(AsCellSet<Cells>())) || ...);
  }
  [[noreturn]] void ThrowBadCast(const std::type_info& wanted) const;
};

/// A type-erased cell set that is one of a few types. A worklet that is given one is compiled for each.
template <typename CellSets>
class UncertainCellSet : public UnknownCellSet {
public:
  using Candidates = CellSets;

  UncertainCellSet() = default;
  UncertainCellSet(const CellSet& cells) : UnknownCellSet(cells) {}

  /// Calls `function(cells, arguments...)` with the typed cell set.
  template <typename Function, typename... Arguments>
  void CastAndCall(Function&& function, Arguments&&... arguments) const {
    CastAndCallForTypes<CellSets>(function, arguments...);
  }
};

}  // namespace vizlet::cont

#define VIZLET_DEFAULT_CELL_SET_LIST ::vizlet::cont::CellSetListCommon
#define VIZLET_DEFAULT_CELL_SET_LIST_STRUCTURED ::vizlet::cont::CellSetListStructured
#define VIZLET_DEFAULT_CELL_SET_LIST_UNSTRUCTURED ::vizlet::cont::CellSetListUnstructured
