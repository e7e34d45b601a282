#pragma once

#include <vizlet/cont/array/ArrayHandleAnyNumbers.h>

namespace vizlet::exec {

/// Stores a `Float64` in single or double precision.
struct ArrayPortalAnyFloats {
  using ValueType = Float64;

  void* Values = nullptr;
  Id Count = 0;
  bool IsSingle = false;

  VIZLET_EXEC Id GetNumberOfValues() const { return Count; }
  VIZLET_EXEC Float64 Get(Id index) const {
    VIZLET_CHECK_INDEX(index, Count);
    return IsSingle ? static_cast<const Float32*>(Values)[index] : static_cast<const Float64*>(Values)[index];
  }
  VIZLET_EXEC void Set(Id index, Float64 value) const {
    VIZLET_CHECK_INDEX(index, Count);
    if (IsSingle) {
      static_cast<Float32*>(Values)[index] = static_cast<Float32>(value);
    } else {
      static_cast<Float64*>(Values)[index] = value;
    }
  }
};

}  // namespace vizlet::exec

namespace vizlet::cont {

/// Numbers of either precision, written as `Float64`.
struct StorageTagAnyFloats {};

template <>
class Storage<Float64, StorageTagAnyFloats> : public Storage<Float64, StorageTagAnyNumbers> {
public:
  IdComponent Components = 1;

  exec::ArrayPortalAnyFloats Write(DeviceAdapterId device, Token& token) const {
    return {Bytes.Write(device, token), GetNumberOfValues(), Type == ScalarType::Float32};
  }
  void Resize(Id count, CopyFlag preserve, Token& token) const {
    Bytes.Resize(count, GetSize(Type), preserve, token);
  }
};

/// The components of a result, one after the other: what `ArrayHandleAnyNumbers` is for an input. A worklet
/// that writes this way is compiled once, and keeps its input's precision.
class ArrayHandleAnyFloats : public ArrayHandle<Float64, StorageTagAnyFloats> {
public:
  /// Room for `count` uninitialised values, in single precision if `source` is and otherwise in double.
  ArrayHandleAnyFloats(ScalarType source, Id count, IdComponent components = 1)
      : ArrayHandle(
            StorageType{{{}, source == ScalarType::Float32 ? source : ScalarType::Float64}, components}) {
    Allocate(count * components);
  }

  /// The values with their type and their number of components, for a field.
  UnknownArrayHandle GetData() const {
    return {GetStorage().Type, GetStorage().Components, GetStorage().Bytes};
  }
};

}  // namespace vizlet::cont
