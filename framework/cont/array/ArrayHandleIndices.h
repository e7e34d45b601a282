#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/ArrayPortalIndices.h>

namespace vizlet::cont {

/// Indices that are stored in 32 bits where they fit.
struct StorageTagIndices {};

template <>
class Storage<Id, StorageTagIndices> {
public:
  using ReadPortalType = exec::ArrayPortalIndices;

  Buffer Bytes;
  bool IsNarrow = true;

  Id GetNumberOfValues() const { return static_cast<Id>(Bytes.GetNumberOfBytes() / (IsNarrow ? 4 : 8)); }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {Bytes.Read(device, token), GetNumberOfValues(), IsNarrow};
  }
};

/// A read-only array of `Id` over 32-bit or 64-bit values: the connectivity and offsets of cell sets.
class VIZLET_EXPORT ArrayHandleIndices : public ArrayHandle<Id, StorageTagIndices> {
public:
  ArrayHandleIndices() = default;
  /// Freezes `values` without copying them.
  ArrayHandleIndices(const ArrayHandle<Int32>& values);
  /// Copies `values` into 32 bits if every one fits, and otherwise freezes them as they are.
  ArrayHandleIndices(const ArrayHandle<Int64>& values);
  /// Takes the values of a fancy array.
  template <typename Tag>
  ArrayHandleIndices(const ArrayHandle<Id, Tag>& values) : ArrayHandleIndices(Snapshot(values)) {}

  bool IsNarrow() const { return GetStorage().IsNarrow; }
  /// The values as they are stored: 32-bit if `IsNarrow()`.
  Buffer GetBuffer() const { return GetStorage().Bytes.Freeze(); }
  /// The values as a basic array of `Id`.
  ArrayHandle<Id> Widen() const;

  /// Calls `function` with the stored values, as an `ArrayHandle<Int32>` or `ArrayHandle<Int64>`.
  template <std::invocable<ArrayHandle<Int32>> Function>
  decltype(auto) CastAndCall(Function&& function) const {
    if (IsNarrow()) return function(make_ArrayHandleOver<Int32>(GetBuffer()));
    return function(make_ArrayHandleOver<Int64>(GetBuffer()));
  }
};

/// Whether every index up to `count` fits in 32 bits.
constexpr bool FitsNarrowIndices(Id count) { return count <= Id{0x7fffffff}; }

}  // namespace vizlet::cont
