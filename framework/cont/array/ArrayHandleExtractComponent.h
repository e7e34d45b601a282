#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/detail/ArrayPortalComponent.h>

namespace vizlet::cont {

/// One component of another array.
template <ArrayHandleType Array>
struct StorageTagExtractComponent {};

template <typename T, typename Array>
class Storage<T, StorageTagExtractComponent<Array>> {
public:
  using ReadPortalType = exec::ArrayPortalComponent<typename Array::ReadPortalType>;

  Array Source;
  IdComponent Component = 0;

  Id GetNumberOfValues() const { return Source.GetNumberOfValues(); }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {Source.PrepareForInput(device, token), Component};
  }
  exec::ArrayPortalComponent<typename Array::WritePortalType> Write(
      DeviceAdapterId device, Token& token) const requires WritableArray<Array> {
    return {Source.PrepareForInPlace(device, token), Component};
  }
  /// The other components are kept, whatever becomes of this one.
  void Resize(Id count, CopyFlag, Token& token) const { Source.Allocate(count, CopyFlag::On, token); }
};

/// One component of each value of another array. Writes and resizes go to that array.
template <ArrayHandleType Array>
class ArrayHandleExtractComponent
    : public ArrayHandle<typename VecTraits<typename Array::ValueType>::ComponentType,
                         StorageTagExtractComponent<Array>> {
public:
  using Superclass = typename ArrayHandleExtractComponent::ArrayHandle;

  ArrayHandleExtractComponent() = default;
  ArrayHandleExtractComponent(const Superclass& array) : Superclass(array) {}
  ArrayHandleExtractComponent(const Array& source, IdComponent component)
      : Superclass(typename Superclass::StorageType{source, component}) {}

  Array GetArray() const { return this->GetStorage().Source; }
  IdComponent GetComponent() const { return this->GetStorage().Component; }
};

/// Deduces the type of an `ArrayHandleExtractComponent`.
template <ArrayHandleType Array>
ArrayHandleExtractComponent<Array> make_ArrayHandleExtractComponent(const Array& source,
                                                                    IdComponent component) {
  return {source, component};
}

}  // namespace vizlet::cont
