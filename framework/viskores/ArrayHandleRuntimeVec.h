#pragma once

#include <vizlet/cont/array/UnknownArrayHandle.h>
#include <vizlet/exec/detail/ArrayPortalGroupVec.h>
#include <vizlet/exec/detail/ArrayPortalImplicit.h>
#include <vizlet/viskores/ArrayHandleStride.h>

namespace vizlet::cont {

template <typename T>
class Storage<VecFromPortal<exec::ArrayPortalBasic<T>>, StorageTagRuntimeVec> {
  template <typename Component>
  using Portal =
      exec::ArrayPortalGroupVecVariable<exec::ArrayPortalBasic<Component>, exec::ArrayPortalCounting<Id>>;

public:
  using ReadPortalType = Portal<const T>;

  ArrayHandle<T> Components;
  IdComponent Width = 1;

  Id GetNumberOfValues() const { return Components.GetNumberOfValues() / Width; }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {Components.PrepareForInput(device, token), {0, Width, GetNumberOfValues() + 1}};
  }
  Portal<T> Write(DeviceAdapterId device, Token& token) const {
    return {Components.PrepareForInPlace(device, token), {0, Width, GetNumberOfValues() + 1}};
  }
  void Resize(Id count, CopyFlag preserve, Token& token) const {
    Components.Allocate(count * Width, preserve, token);
  }
};

/// A basic array whose number of components is known only at run time, so that one worklet serves them
/// all. To an `UnknownArrayHandle` it is the same as a basic array of `Vec`s.
template <Arithmetic T>
class ArrayHandleRuntimeVec
    : public ArrayHandle<VecFromPortal<exec::ArrayPortalBasic<T>>, StorageTagRuntimeVec> {
public:
  using Superclass = typename ArrayHandleRuntimeVec::ArrayHandle;

  ArrayHandleRuntimeVec() = default;
  ArrayHandleRuntimeVec(const Superclass& array) : Superclass(array) {}
  ArrayHandleRuntimeVec(IdComponent width, const ArrayHandle<T>& components = {})
      : Superclass(typename Superclass::StorageType{components, width}) {
    if (width < 1)
      throw ErrorBadValue("cannot make values of " + std::to_string(width) +
                          " components; they need one at least");
  }

  IdComponent GetNumberOfComponents() const { return this->GetStorage().Width; }
  IdComponent GetNumberOfComponentsFlat() const { return GetNumberOfComponents(); }
  ArrayHandle<T> GetComponentsArray() const { return this->GetStorage().Components; }
  /// One component of each value.
  ArrayHandleStride<T> GetComponentArray(IdComponent component) const {
    return {GetComponentsArray(), this->GetNumberOfValues(), GetNumberOfComponents(), component};
  }

  /// The same values with their length in their type. Throws `ErrorBadType` if it is another.
  template <ArrayHandleType Array>
  Array AsArrayHandleBasic() const {
    return UnknownArrayHandle(*this).AsArrayHandle<Array>();
  }
  template <ArrayHandleType Array>
  void AsArrayHandleBasic(Array& array) const {
    array = AsArrayHandleBasic<Array>();
  }
};

/// What a type-erased array gives for all its components.
template <Arithmetic T>
using ArrayHandleRecombineVec = ArrayHandleRuntimeVec<T>;

/// Groups each `width` values of a basic array, or of a vector or memory as `make_ArrayHandle` takes it.
template <NumericValue T, typename Component = typename VecTraits<T>::BaseComponentType>
ArrayHandleRuntimeVec<Component> make_ArrayHandleRuntimeVec(IdComponent width,
                                                            const ArrayHandle<T>& values = {}) {
  return {width * FlatComponentCount<T>, make_ArrayHandleOver<Component>(values.GetStorage().GetBuffer())};
}
template <NumericValue T>
auto make_ArrayHandleRuntimeVec(const ArrayHandle<T>& values) {
  return make_ArrayHandleRuntimeVec(1, values);
}
template <typename Vector>
auto make_ArrayHandleRuntimeVec(IdComponent width, Vector&& values, CopyFlag copy) {
  return make_ArrayHandleRuntimeVec(width, make_ArrayHandle(std::forward<Vector>(values), copy));
}
template <NumericValue T>
auto make_ArrayHandleRuntimeVec(IdComponent width, const T* values, Id count, CopyFlag copy) {
  return make_ArrayHandleRuntimeVec(width, make_ArrayHandle(values, count, copy));
}

template <Arithmetic T>
auto UnknownArrayHandle::ExtractArrayFromComponents(CopyFlag mayCopy) const {
  const bool copies = mayCopy == CopyFlag::On && !IsStorageType<StorageTagBasic>();
  return (copies ? Freeze() : *this).template AsArrayHandle<ArrayHandleRuntimeVec<T>>();
}

template <Arithmetic T>
auto UnknownArrayHandle::ExtractComponent(IdComponent component, CopyFlag mayCopy) const {
  if (component < 0 || component >= components_) {
    throw ErrorBadValue("there is no component " + std::to_string(component) + " in values of " +
                        GetValueTypeName());
  }
  return ExtractArrayFromComponents<T>(mayCopy).GetComponentArray(component);
}

template <typename Function, typename... Arguments>
void UnknownArrayHandle::CastAndCallWithExtractedArray(Function&& function, Arguments&&... arguments) const {
  const auto call = [&]<typename T>(T) {
    if (!IsBaseComponentType<T>()) return false;
    ArrayHandleRuntimeVec<T> array = ExtractArrayFromComponents<T>();
    function(array, arguments...);
    return true;
  };
  const auto callAny = [&]<typename... Ts>(List<Ts...>) { return (call(Ts{}) || ...); };
  if (!callAny(TypeListScalarAll{})) ThrowBadCast(typeid(TypeListScalarAll));
}

}  // namespace vizlet::cont
