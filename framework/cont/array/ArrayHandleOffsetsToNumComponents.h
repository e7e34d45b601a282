#pragma once

#include <vizlet/cont/array/ArrayHandle.h>

namespace vizlet::cont {

/// The differences between the neighbouring values of another array.
template <typename Tag>
struct StorageTagOffsetsToNumComponents {};

template <typename Tag>
class Storage<IdComponent, StorageTagOffsetsToNumComponents<Tag>> {
public:
  struct ReadPortalType {
    using ValueType = IdComponent;

    typename ArrayHandle<Id, Tag>::ReadPortalType Offsets;

    VIZLET_EXEC Id GetNumberOfValues() const {
      return Offsets.GetNumberOfValues() > 0 ? Offsets.GetNumberOfValues() - 1 : 0;
    }
    VIZLET_EXEC IdComponent Get(Id index) const {
      return static_cast<IdComponent>(Offsets.Get(index + 1) - Offsets.Get(index));
    }
  };

  ArrayHandle<Id, Tag> Offsets;

  Id GetNumberOfValues() const {
    return Offsets.GetNumberOfValues() > 0 ? Offsets.GetNumberOfValues() - 1 : 0;
  }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {Offsets.PrepareForInput(device, token)};
  }
};

/// The lengths of the groups that some offsets mark: the inverse of `ConvertNumComponentsToOffsets`.
template <ArrayHandleType OffsetArray>
class ArrayHandleOffsetsToNumComponents
    : public ArrayHandle<IdComponent, StorageTagOffsetsToNumComponents<typename OffsetArray::StorageTag>> {
public:
  using Superclass = typename ArrayHandleOffsetsToNumComponents::ArrayHandle;

  ArrayHandleOffsetsToNumComponents() = default;
  ArrayHandleOffsetsToNumComponents(const Superclass& array) : Superclass(array) {}
  ArrayHandleOffsetsToNumComponents(const OffsetArray& offsets)
      : Superclass(typename Superclass::StorageType{offsets}) {}
};

/// Deduces the type of an `ArrayHandleOffsetsToNumComponents`.
template <ArrayHandleType OffsetArray>
auto make_ArrayHandleOffsetsToNumComponents(const OffsetArray& offsets) {
  return ArrayHandleOffsetsToNumComponents<OffsetArray>(offsets);
}

}  // namespace vizlet::cont
