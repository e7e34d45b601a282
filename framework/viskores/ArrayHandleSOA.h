#pragma once

#include <array>

#include <vizlet/cont/array/ArrayHandleZip.h>

namespace vizlet::cont {

/// One basic array for each component.
struct StorageTagSOA {};

template <typename T, IdComponent N>
class Storage<Vec<T, N>, StorageTagSOA> {
public:
  using ReadPortalType = exec::ArrayPortalSOA<exec::ArrayPortalBasic<const T>, N>;

  std::array<ArrayHandle<T>, static_cast<std::size_t>(N)> Components;

  Id GetNumberOfValues() const { return Components[0].GetNumberOfValues(); }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return Join([&](const ArrayHandle<T>& component) { return component.PrepareForInput(device, token); });
  }
  exec::ArrayPortalSOA<exec::ArrayPortalBasic<T>, N> Write(DeviceAdapterId device, Token& token) const {
    return Join([&](const ArrayHandle<T>& component) { return component.PrepareForInPlace(device, token); });
  }
  void Resize(Id count, CopyFlag preserve, Token& token) const {
    for (const ArrayHandle<T>& component : Components) component.Allocate(count, preserve, token);
  }
  bool operator==(const Storage&) const = default;

private:
  auto Join(const auto& prepare) const {
    exec::ArrayPortalSOA<decltype(prepare(Components[0])), N> portal{};
    IdComponent next = 0;
    for (const ArrayHandle<T>& component : Components) {
      detail::CommonLength(GetNumberOfValues(), component.GetNumberOfValues());
      portal.Components[next++] = prepare(component);
    }
    return portal;
  }
};

/// An array of `Vec`s as a structure of arrays: each component lies in a basic array of its own.
template <StaticVecLike T>
class ArrayHandleSOA : public ArrayHandle<T, StorageTagSOA> {
  using Component = typename T::ComponentType;
  using Array = ArrayHandle<Component>;
  static constexpr std::size_t Width = T::NUM_COMPONENTS;

public:
  using Superclass = ArrayHandle<T, StorageTagSOA>;

  ArrayHandleSOA() = default;
  ArrayHandleSOA(const Superclass& array) : Superclass(array) {}
  ArrayHandleSOA(const std::array<Array, Width>& components)
      : Superclass(typename Superclass::StorageType{components}) {}
  ArrayHandleSOA(std::initializer_list<Array> components) {
    Take(components, [](const Array& array) { return array; });
  }
  ArrayHandleSOA(const std::vector<Array>& components) {
    Take(components, [](const Array& array) { return array; });
  }
  /// Copies the vectors.
  ArrayHandleSOA(std::initializer_list<std::vector<Component>> components) {
    Take(components, [](const auto& values) { return make_ArrayHandle(values, CopyFlag::On); });
  }
  /// Takes one vector, or one pointer, for each component, as `make_ArrayHandle` does.
  template <typename... Vectors>
  requires(sizeof...(Vectors) == Width) ArrayHandleSOA(CopyFlag copy, Vectors&&... components)
      : Superclass(typename Superclass::StorageType{
            {make_ArrayHandle(std::forward<Vectors>(components), copy)...}}) {}
  ArrayHandleSOA(std::initializer_list<const Component*> components, Id count, CopyFlag copy) {
    Take(components, [&](const Component* values) { return make_ArrayHandle(values, count, copy); });
  }

  Array GetArray(IdComponent component) const {
    return this->GetStorage().Components.at(static_cast<std::size_t>(component));
  }
  /// Makes this handle, but not its copies, use `array` for one component.
  void SetArray(IdComponent component, const Array& array) {
    auto components = this->GetStorage().Components;
    components.at(static_cast<std::size_t>(component)) = array;
    *this = ArrayHandleSOA(components);
  }

private:
  void Take(const auto& sources, const auto& makeArray) {
    if (sources.size() != Width) {
      throw ErrorBadValue("cannot make values of " + std::to_string(Width) + " components from " +
                          std::to_string(sources.size()) + " arrays; give one for each component");
    }
    IdComponent next = 0;
    for (const auto& source : sources) SetArray(next++, makeArray(source));
  }
};

/// An `ArrayHandleSOA` over basic arrays, vectors or pointers, one for each component.
template <typename T, std::convertible_to<ArrayHandle<T>>... Rest>
auto make_ArrayHandleSOA(const ArrayHandle<T>& first, const Rest&... rest) {
  return ArrayHandleSOA<Vec<T, IdComponent{1 + sizeof...(Rest)}>>{first, ArrayHandle<T>(rest)...};
}
template <StaticVecLike T>
ArrayHandleSOA<T> make_ArrayHandleSOA(
    std::initializer_list<ArrayHandle<typename T::ComponentType>> components) {
  return components;
}
template <StaticVecLike T>
ArrayHandleSOA<T> make_ArrayHandleSOA(
    std::initializer_list<std::vector<typename T::ComponentType>> components) {
  return components;
}
template <StaticVecLike T>
ArrayHandleSOA<T> make_ArrayHandleSOA(std::initializer_list<const typename T::ComponentType*> components,
                                      Id count, CopyFlag copy) {
  return {components, count, copy};
}
template <typename... Vectors>
auto make_ArrayHandleSOA(CopyFlag copy, Vectors&&... components) {
  return make_ArrayHandleSOA(make_ArrayHandle(std::forward<Vectors>(components), copy)...);
}
template <typename... Ts>
auto make_ArrayHandleSOA(Id count, CopyFlag copy, const Ts*... components) {
  return make_ArrayHandleSOA(make_ArrayHandle(components, count, copy)...);
}
/// An `ArrayHandleSOA` that takes over the vectors' memory.
template <typename... Ts>
auto make_ArrayHandleSOAMove(std::vector<Ts>&&... components) {
  return make_ArrayHandleSOA(make_ArrayHandleMove(std::move(components))...);
}

}  // namespace vizlet::cont
