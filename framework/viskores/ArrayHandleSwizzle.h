#pragma once

#include <vizlet/cont/array/ArrayHandleTransform.h>

namespace vizlet::cont {

namespace detail {

template <VecLike Source, IdComponent N>
struct Swizzle {
  Vec<IdComponent, N> Map{};

  VIZLET_EXEC Vec<typename Source::ComponentType, N> operator()(const Source& source) const {
    Vec<typename Source::ComponentType, N> picked{};
    for (IdComponent i = 0; i < N; ++i) picked[i] = source[Map[i]];
    return picked;
  }
};

template <VecLike Source, IdComponent N>
struct Unswizzle {
  Vec<IdComponent, N> Map{};

  VIZLET_EXEC Source operator()(const Vec<typename Source::ComponentType, N>& picked) const {
    Source source{};
    for (IdComponent i = 0; i < N; ++i) source[Map[i]] = picked[i];
    return source;
  }
};

template <ArrayHandleType Array, IdComponent N>
using SwizzleTransform = ArrayHandleTransform<Array, Swizzle<typename Array::ValueType, N>,
                                              Unswizzle<typename Array::ValueType, N>>;

}  // namespace detail

/// Some components of another array, in any order. Writing a value sets its other components to zero.
template <ArrayHandleType Array, IdComponent N>
class ArrayHandleSwizzle : public detail::SwizzleTransform<Array, N> {
public:
  ArrayHandleSwizzle() = default;
  ArrayHandleSwizzle(const Array& source, const Vec<IdComponent, N>& components)
      : detail::SwizzleTransform<Array, N>(source, {components}, {components}) {}
};

/// Deduces the types of an `ArrayHandleSwizzle`.
template <ArrayHandleType Array, IdComponent N>
ArrayHandleSwizzle<Array, N> make_ArrayHandleSwizzle(const Array& source,
                                                     const Vec<IdComponent, N>& components) {
  return {source, components};
}
template <ArrayHandleType Array, std::integral... Rest>
auto make_ArrayHandleSwizzle(const Array& source, IdComponent first, Rest... rest) {
  return make_ArrayHandleSwizzle(source, make_Vec(first, rest...));
}

}  // namespace vizlet::cont
