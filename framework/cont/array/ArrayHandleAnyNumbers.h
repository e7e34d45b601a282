#pragma once

#include <vizlet/cont/array/UnknownArrayHandle.h>

namespace vizlet::exec {

/// Reads numbers of any type as `Float64`.
struct ArrayPortalAnyNumbers {
  using ValueType = Float64;

  const void* Values = nullptr;
  Id Count = 0;
  cont::ScalarType Type = cont::ScalarType::Float32;
  Id ValueSize = 4;

  VIZLET_EXEC Id GetNumberOfValues() const { return Count; }
  VIZLET_EXEC Float64 Get(Id index) const {
    VIZLET_CHECK_INDEX(index, Count);
    if (Type == cont::ScalarType::Float32) return As<Float32>(index);
    if (Type == cont::ScalarType::Float64) return As<Float64>(index);
    return GetInteger(Values, Type, index);
  }
  /// Starts loading a value that will be read soon. The index may lie past the end.
  VIZLET_EXEC void Prefetch(Id index) const {
    PrefetchMemory(static_cast<const char*>(Values) + (index < Count ? index : 0) * ValueSize);
  }

private:
  template <Arithmetic T>
  VIZLET_EXEC Float64 As(Id index) const {
    return static_cast<Float64>(static_cast<const T*>(Values)[index]);
  }

  /// Kept out of line: eight more cases in every loop would cost more than the call.
  __attribute__((noinline, pure)) VIZLET_EXEC static Float64 GetInteger(const void* values,
                                                                        cont::ScalarType type, Id index) {
    const ArrayPortalAnyNumbers portal{values};
    switch (type) {
      // clang-format off
      case cont::ScalarType::Int8: return portal.As<Int8>(index);
      case cont::ScalarType::Int16: return portal.As<Int16>(index);
      case cont::ScalarType::UInt16: return portal.As<UInt16>(index);
      case cont::ScalarType::Int32: return portal.As<Int32>(index);
      case cont::ScalarType::UInt32: return portal.As<UInt32>(index);
      case cont::ScalarType::Int64: return portal.As<Int64>(index);
      case cont::ScalarType::UInt64: return portal.As<UInt64>(index);
      default: return portal.As<UInt8>(index);
        // clang-format on
    }
  }
};

}  // namespace vizlet::exec

namespace vizlet::cont {

/// Numbers of any type, read as `Float64`.
struct StorageTagAnyNumbers {};

template <>
class Storage<Float64, StorageTagAnyNumbers> {
public:
  using ReadPortalType = exec::ArrayPortalAnyNumbers;

  Buffer Bytes;
  ScalarType Type = ScalarType::Float32;

  Id GetNumberOfValues() const { return static_cast<Id>(Bytes.GetNumberOfBytes() / GetSize(Type)); }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {Bytes.Read(device, token), GetNumberOfValues(), Type, static_cast<Id>(GetSize(Type))};
  }
};

/// The components of any numeric array, one after the other, read as `Float64` without a copy. A worklet
/// that takes a field this way is compiled once, not once for each type.
class ArrayHandleAnyNumbers : public ArrayHandle<Float64, StorageTagAnyNumbers> {
public:
  ArrayHandleAnyNumbers() = default;
  explicit ArrayHandleAnyNumbers(const UnknownArrayHandle& array)
      : ArrayHandle(StorageType{array.GetBuffer(), array.GetComponentType()}) {}
};

}  // namespace vizlet::cont
