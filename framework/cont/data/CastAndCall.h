#pragma once

#include <vizlet/cont/data/CoordinateSystem.h>
#include <vizlet/cont/data/Field.h>
#include <vizlet/cont/data/UnknownCellSet.h>

namespace vizlet::cont {

namespace detail {

using CommonArray = UncertainArrayHandle<TypeListCommon, StorageListBasic>;

/// Each type-erased object as one that lists the types it may have.
inline CommonArray WithCandidates(const UnknownArrayHandle& array) { return array; }
inline CommonArray WithCandidates(const Field& field) { return field.GetData(); }
inline auto WithCandidates(const CoordinateSystem& coordinates) { return coordinates.GetData(); }
inline UncertainCellSet<CellSetListCommon> WithCandidates(const std::same_as<UnknownCellSet> auto& cells) {
  return cells;
}
template <typename ValueTypes, typename StorageTags>
UncertainArrayHandle<ValueTypes, StorageTags> WithCandidates(
    const UncertainArrayHandle<ValueTypes, StorageTags>& array) {
  return array;
}
template <typename CellSets>
UncertainCellSet<CellSets> WithCandidates(const UncertainCellSet<CellSets>& cells) {
  return cells;
}

}  // namespace detail

/// An object whose real type is known only at run time.
template <typename T>
concept TypeErased = std::derived_from<T, UnknownArrayHandle> || std::derived_from<T, UnknownCellSet> ||
    std::derived_from<T, Field> || std::derived_from<T, CoordinateSystem>;

/// Calls `function(typed, arguments...)` with the object cast to its real type, or as it is if it is not
/// type-erased. An array is tried against `TypeListCommon` unless it has a list of its own.
template <typename Object, typename Function, typename... Arguments>
void CastAndCall(const Object& object, Function&& function, Arguments&&... arguments) {
  if constexpr (std::same_as<Object, UnknownArrayHandle>) {
    detail::CommonArray(object.template IsStorageType<StorageTagBasic>() ? object : object.Freeze())
        .CastAndCall(function, arguments...);
  } else if constexpr (TypeErased<Object>) {
    detail::WithCandidates(object).CastAndCall(function, arguments...);
  } else {
    function(object, arguments...);
  }
}

/// A type-erased array's `IsType` and `AsArrayHandle`, which need no `template` keyword this way.
template <ArrayHandleType Array>
bool IsType(const UnknownArrayHandle& array) {
  return array.IsType<Array>();
}
template <ArrayHandleType Array>
Array Cast(const UnknownArrayHandle& array) {
  return array.AsArrayHandle<Array>();
}

}  // namespace vizlet::cont
