#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/detail/ArrayPortalPermutation.h>

namespace vizlet::cont {

/// The values of one array at the indices in another.
template <typename IndexTag, typename ValueTag>
struct StorageTagPermutation {};

template <typename T, typename IndexTag, typename ValueTag>
class Storage<T, StorageTagPermutation<IndexTag, ValueTag>> {
  using IndexArray = ArrayHandle<Id, IndexTag>;
  using ValueArray = ArrayHandle<T, ValueTag>;
  template <typename ValuePortal>
  using Portal = exec::ArrayPortalPermutation<typename IndexArray::ReadPortalType, ValuePortal>;

public:
  using ReadPortalType = Portal<typename ValueArray::ReadPortalType>;

  IndexArray Indices;
  ValueArray Values;

  Id GetNumberOfValues() const { return Indices.GetNumberOfValues(); }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {Indices.PrepareForInput(device, token), Values.PrepareForInput(device, token)};
  }
  Portal<typename ValueArray::WritePortalType> Write(DeviceAdapterId device,
                                                     Token& token) const requires WritableArray<ValueArray> {
    return {Indices.PrepareForInput(device, token), Values.PrepareForInPlace(device, token)};
  }
};

/// The array of `values[indices[i]]`. Writing to it writes to `values`; it cannot be resized.
template <ArrayHandleType IndexArray, ArrayHandleType ValueArray>
class ArrayHandlePermutation
    : public ArrayHandle<
          typename ValueArray::ValueType,
          StorageTagPermutation<typename IndexArray::StorageTag, typename ValueArray::StorageTag>> {
  static_assert(std::is_same_v<typename IndexArray::ValueType, Id>,
                "the indices of a permutation must be of type Id; ArrayHandleCast converts others");

public:
  using Superclass = typename ArrayHandlePermutation::ArrayHandle;

  ArrayHandlePermutation() = default;
  ArrayHandlePermutation(const Superclass& array) : Superclass(array) {}
  ArrayHandlePermutation(const IndexArray& indices, const ValueArray& values)
      : Superclass(typename Superclass::StorageType{indices, values}) {}

  IndexArray GetIndexArray() const { return this->GetStorage().Indices; }
  ValueArray GetValueArray() const { return this->GetStorage().Values; }
};

/// Deduces the types of an `ArrayHandlePermutation`.
template <ArrayHandleType IndexArray, ArrayHandleType ValueArray>
ArrayHandlePermutation<IndexArray, ValueArray> make_ArrayHandlePermutation(const IndexArray& indices,
                                                                           const ValueArray& values) {
  return {indices, values};
}

}  // namespace vizlet::cont
