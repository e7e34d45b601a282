#pragma once

#include <array>

#include <vizlet/cont/array/ArrayHandleZip.h>
#include <vizlet/viskores/ArrayHandleRuntimeVec.h>

namespace vizlet::cont {

/// Deduces the type of an `ArrayHandleStride`.
template <typename T>
ArrayHandleStride<T> make_ArrayHandleStride(const ArrayHandle<T>& source, Id count, Id stride, Id offset,
                                            Id modulo = 0, Id divisor = 1) {
  return {source, count, stride, offset, modulo, divisor};
}

/// One number of each value, counted through nested `Vec`s. It shares the memory of a basic array and copies
/// any other, or throws `ErrorBadType` if it may not.
template <NumericValue T, typename Tag>
auto ArrayExtractComponent(const ArrayHandle<T, Tag>& array, IdComponent component,
                           CopyFlag mayCopy = CopyFlag::On) {
  using Number = typename VecTraits<T>::BaseComponentType;
  return UnknownArrayHandle(array).ExtractComponent<Number>(component, mayCopy);
}

/// One `ArrayHandleStride` for each component.
struct StorageTagSOAStride {};

/// A number, or a `Vec` of numbers.
template <typename T>
concept FlatValue = NumericValue<T> && Arithmetic<typename VecTraits<T>::ComponentType>;

template <FlatValue T>
class Storage<T, StorageTagSOAStride> {
  using Traits = VecTraits<T>;
  using Array = ArrayHandleStride<typename Traits::ComponentType>;
  static constexpr IdComponent Width = Traits::NUM_COMPONENTS;

  template <typename Part>
  struct Portal {
    using ValueType = T;

    Vec<Part, Width> Parts;

    VIZLET_EXEC Id GetNumberOfValues() const { return Parts[0].GetNumberOfValues(); }
    VIZLET_EXEC T Get(Id index) const {
      T value{};
      for (IdComponent i = 0; i < Width; ++i) Traits::SetComponent(value, i, Parts[i].Get(index));
      return value;
    }
    VIZLET_EXEC void Set(Id index, const T& value) const requires exec::WritablePortal<Part> {
      for (IdComponent i = 0; i < Width; ++i) Parts[i].Set(index, Traits::GetComponent(value, i));
    }
  };

public:
  using ReadPortalType = Portal<typename Array::ReadPortalType>;

  std::array<Array, static_cast<std::size_t>(Width)> Components;

  Id GetNumberOfValues() const { return Components[0].GetNumberOfValues(); }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return Join([&](const Array& component) { return component.PrepareForInput(device, token); });
  }
  Portal<typename Array::WritePortalType> Write(DeviceAdapterId device, Token& token) const {
    return Join([&](const Array& component) { return component.PrepareForInPlace(device, token); });
  }
  void Resize(Id count, CopyFlag preserve, Token& token) const {
    for (const Array& component : Components) component.Allocate(count, preserve, token);
  }

  /// A type-erased array of `T` gives one of these, whatever its storage.
  static bool CanView(const UnknownArrayHandle& unknown) { return unknown.IsValueType<T>(); }
  static Storage View(const UnknownArrayHandle& unknown, CopyFlag mayCopy = CopyFlag::On) {
    const auto whole = unknown.ExtractArrayFromComponents<typename Traits::ComponentType>(mayCopy);
    Storage storage;
    for (IdComponent i = 0; Array & component : storage.Components) component = whole.GetComponentArray(i++);
    return storage;
  }

private:
  auto Join(const auto& prepare) const {
    Portal<decltype(prepare(Components[0]))> portal{};
    for (IdComponent i = 0; const Array& component : Components) {
      detail::CommonLength(GetNumberOfValues(), component.GetNumberOfValues());
      portal.Parts[i++] = prepare(component);
    }
    return portal;
  }
};

/// An array whose components each lie anywhere in a basic array, so that one type serves many layouts.
template <FlatValue T>
class ArrayHandleSOAStride : public ArrayHandle<T, StorageTagSOAStride> {
  using Component = typename VecTraits<T>::ComponentType;

public:
  using Superclass = ArrayHandle<T, StorageTagSOAStride>;
  using ComponentArrayType = ArrayHandle<Component, StorageTagStride>;

  ArrayHandleSOAStride() = default;
  ArrayHandleSOAStride(const Superclass& array) : Superclass(array) {}
  ArrayHandleSOAStride(std::initializer_list<ComponentArrayType> components)
      : ArrayHandleSOAStride(std::vector(components)) {}
  ArrayHandleSOAStride(const std::vector<ComponentArrayType>& components) {
    if (std::ssize(components) != FlatComponentCount<T>) {
      throw ErrorBadValue("cannot make values of " + std::to_string(FlatComponentCount<T>) +
                          " components from " + std::to_string(components.size()) +
                          " arrays; give one for each component");
    }
    for (IdComponent i = 0; const ComponentArrayType& component : components) SetArray(i++, component);
  }

  ComponentArrayType GetArray(IdComponent component) const {
    return this->GetStorage().Components.at(static_cast<std::size_t>(component));
  }
  /// Makes this handle, but not its copies, use `array` for one component.
  void SetArray(IdComponent component, const ComponentArrayType& array) {
    typename Superclass::StorageType storage = this->GetStorage();
    storage.Components.at(static_cast<std::size_t>(component)) = array;
    *this = ArrayHandleSOAStride(Superclass(storage));
  }
};

/// An `ArrayHandleSOAStride` over strided or basic arrays, one for each component.
template <Arithmetic T, typename... Tags>
auto make_ArrayHandleSOAStride(const ArrayHandle<T, Tags>&... components) {
  const auto strided =
      []<typename Tag>(const ArrayHandle<T, Tag>& array) -> ArrayHandle<T, StorageTagStride> {
    if constexpr (std::same_as<Tag, StorageTagStride>) {
      return array;
    } else {
      return ArrayExtractComponent(array, 0);
    }
  };
  return ArrayHandleSOAStride<Vec<T, IdComponent{sizeof...(Tags)}>>{strided(components)...};
}

template <NumericValue T>
auto UnknownArrayHandle::ExtractArrayWithValueType(CopyFlag mayCopy) const {
  using Array = ArrayHandleSOAStride<T>;
  if (!IsValueType<T>()) ThrowBadCast(typeid(T));
  return IsType<Array>() ? AsArrayHandle<Array>()
                         : Array(typename Array::Superclass(Array::StorageType::View(*this, mayCopy)));
}

}  // namespace vizlet::cont
