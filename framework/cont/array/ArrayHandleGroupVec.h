#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/detail/ArrayPortalGroupVec.h>

namespace vizlet::cont {

/// Each `N` consecutive values of another array.
template <typename Tag, IdComponent N>
struct StorageTagGroupVec {};

template <typename T, IdComponent N, typename Tag>
class Storage<Vec<T, N>, StorageTagGroupVec<Tag, N>> {
  using Array = ArrayHandle<T, Tag>;

public:
  using ReadPortalType = exec::ArrayPortalGroupVec<typename Array::ReadPortalType, N>;

  Array Components;

  Id GetNumberOfValues() const { return Components.GetNumberOfValues() / N; }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {Components.PrepareForInput(device, token)};
  }
  exec::ArrayPortalGroupVec<typename Array::WritePortalType, N> Write(
      DeviceAdapterId device, Token& token) const requires WritableArray<Array> {
    return {Components.PrepareForInPlace(device, token)};
  }
  void Resize(Id count, CopyFlag preserve, Token& token) const {
    Components.Allocate(count * N, preserve, token);
  }
};

/// Another array with each `N` consecutive values as one `Vec`; any left over are not seen. Writes and
/// resizes go to that array.
template <ArrayHandleType Array, IdComponent N>
class ArrayHandleGroupVec : public ArrayHandle<Vec<typename Array::ValueType, N>,
                                               StorageTagGroupVec<typename Array::StorageTag, N>> {
public:
  using Superclass = typename ArrayHandleGroupVec::ArrayHandle;
  using ComponentType = typename Array::ValueType;

  ArrayHandleGroupVec() = default;
  ArrayHandleGroupVec(const Superclass& array) : Superclass(array) {}
  ArrayHandleGroupVec(const Array& components) : Superclass(typename Superclass::StorageType{components}) {}

  Array GetComponentsArray() const { return this->GetStorage().Components; }
};

/// Deduces the array type of an `ArrayHandleGroupVec`.
template <IdComponent N, ArrayHandleType Array>
ArrayHandleGroupVec<Array, N> make_ArrayHandleGroupVec(const Array& components) {
  return ArrayHandleGroupVec<Array, N>(components);
}

}  // namespace vizlet::cont
