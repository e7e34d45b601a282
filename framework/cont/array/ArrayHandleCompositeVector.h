#pragma once

#include <vizlet/cont/array/ArrayHandleTransform.h>
#include <vizlet/cont/array/ArrayHandleZip.h>

namespace vizlet::cont {

namespace detail {

/// Arrays side by side, as pairs of the first and all the rest.
template <ArrayHandleType First, ArrayHandleType... Rest>
auto ZipAll(const First& first, const Rest&... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return first;
  } else {
    return make_ArrayHandleZip(first, ZipAll(rest...));
  }
}

/// Converts between the values of `ZipAll` and a `Vec`.
template <typename Zipped, typename T, IdComponent N>
struct Unzip {
  template <IdComponent Index = 0>
  VIZLET_EXEC static void Visit(auto& zipped, const auto& visit) {
    if constexpr (Index == N - 1) {
      visit(zipped, Index);
    } else {
      visit(zipped.first, Index);
      Visit<Index + 1>(zipped.second, visit);
    }
  }
  VIZLET_EXEC Vec<T, N> operator()(const Zipped& zipped) const {
    Vec<T, N> vec{};
    Visit(zipped, [&](const T& component, IdComponent i) { vec[i] = component; });
    return vec;
  }
  VIZLET_EXEC Zipped operator()(const Vec<T, N>& vec) const {
    Zipped zipped{};
    Visit(zipped, [&](T& component, IdComponent i) { component = vec[i]; });
    return zipped;
  }
};

template <typename T, IdComponent N, typename... Tags>
struct CompositeStorageOf {
  using Zip = decltype(ZipAll(std::declval<ArrayHandle<T, Tags>>()...));
  using Convert = Unzip<typename Zip::ValueType, T, N>;
  using type = TransformStorage<Vec<T, N>, Zip, Convert, Convert>;
};

}  // namespace detail

/// One array of any kind for each component.
template <typename... Tags>
struct StorageTagCompositeVec {};

template <typename T, IdComponent N, typename... Tags>
class Storage<Vec<T, N>, StorageTagCompositeVec<Tags...>>
    : public detail::CompositeStorageOf<T, N, Tags...>::type {};

/// Arrays of one length and value type as the components of an array of `Vec`s. Writes and resizes go
/// to them.
template <ArrayHandleType... Arrays>
class ArrayHandleCompositeVector
    : public ArrayHandle<
          Vec<std::common_type_t<typename Arrays::ValueType...>, IdComponent{sizeof...(Arrays)}>,
          StorageTagCompositeVec<typename Arrays::StorageTag...>> {
public:
  using Superclass = typename ArrayHandleCompositeVector::ArrayHandle;

  ArrayHandleCompositeVector() = default;
  ArrayHandleCompositeVector(const Superclass& array) : Superclass(array) {}
  ArrayHandleCompositeVector(const Arrays&... components)
      : Superclass(typename Superclass::StorageType{{detail::ZipAll(
            ArrayHandle<typename Arrays::ValueType, typename Arrays::StorageTag>(components)...)}}) {}
};

/// Deduces the types of an `ArrayHandleCompositeVector`.
template <ArrayHandleType... Arrays>
ArrayHandleCompositeVector<Arrays...> make_ArrayHandleCompositeVector(const Arrays&... components) {
  return {components...};
}

}  // namespace vizlet::cont
