#pragma once

#include <vizlet/cont/array/Offsets.h>
#include <vizlet/exec/detail/ArrayPortalGroupVec.h>

namespace vizlet::cont {

/// The values of one array between the offsets in another.
template <typename ComponentTag, typename OffsetTag>
struct StorageTagGroupVecVariable {};

template <typename ComponentPortal, typename ComponentTag, typename OffsetTag>
class Storage<VecFromPortal<ComponentPortal>, StorageTagGroupVecVariable<ComponentTag, OffsetTag>> {
  using Array = ArrayHandle<typename ComponentPortal::ValueType, ComponentTag>;
  using OffsetArray = ArrayHandle<Id, OffsetTag>;
  template <typename Values>
  using Portal = exec::ArrayPortalGroupVecVariable<Values, typename OffsetArray::ReadPortalType>;

public:
  using ReadPortalType = Portal<typename Array::ReadPortalType>;

  Array Components;
  OffsetArray Offsets;

  Id GetNumberOfValues() const {
    return Offsets.GetNumberOfValues() > 0 ? Offsets.GetNumberOfValues() - 1 : 0;
  }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    CheckComponentCount();
    return {Components.PrepareForInput(device, token), Offsets.PrepareForInput(device, token)};
  }
  Portal<typename Array::WritePortalType> Write(DeviceAdapterId device,
                                                Token& token) const requires WritableArray<Array> {
    CheckComponentCount();
    return {Components.PrepareForInPlace(device, token), Offsets.PrepareForInput(device, token)};
  }

private:
  void CheckComponentCount() const {
    const Id needed = GetNumberOfValues() > 0 ? Offsets.ReadPortal().Get(GetNumberOfValues()) : 0;
    if (needed <= Components.GetNumberOfValues()) return;
    throw ErrorBadValue("cannot group an array of " + std::to_string(Components.GetNumberOfValues()) +
                        " components by offsets that end at " + std::to_string(needed) +
                        "; allocate the components first");
  }
};

/// Another array in groups of any length: group `i` runs from `offsets[i]` up to `offsets[i + 1]`.
/// It cannot be resized, so allocate the components before a worklet writes to it.
template <ArrayHandleType Array, ArrayHandleType OffsetArray>
class ArrayHandleGroupVecVariable
    : public ArrayHandle<
          VecFromPortal<typename Array::WritePortalType>,
          StorageTagGroupVecVariable<typename Array::StorageTag, typename OffsetArray::StorageTag>> {
public:
  using Superclass = typename ArrayHandleGroupVecVariable::ArrayHandle;
  using ComponentType = typename Array::ValueType;

  ArrayHandleGroupVecVariable() = default;
  ArrayHandleGroupVecVariable(const Superclass& array) : Superclass(array) {}
  ArrayHandleGroupVecVariable(const Array& components, const OffsetArray& offsets)
      : Superclass(typename Superclass::StorageType{components, offsets}) {}

  Array GetComponentsArray() const { return this->GetStorage().Components; }
  OffsetArray GetOffsetsArray() const { return this->GetStorage().Offsets; }
};

/// Deduces the types of an `ArrayHandleGroupVecVariable`.
template <ArrayHandleType Array, ArrayHandleType OffsetArray>
ArrayHandleGroupVecVariable<Array, OffsetArray> make_ArrayHandleGroupVecVariable(const Array& components,
                                                                                 const OffsetArray& offsets) {
  return {components, offsets};
}

}  // namespace vizlet::cont
