// More ways to make an array, a field or coordinates from a program's own memory.
#pragma once

#include <vizlet/cont/data/CoordinateSystem.h>
#include <vizlet/cont/data/Field.h>
#include <vizlet/viskores/ArrayHandleRuntimeVec.h>

namespace vizlet::cont {

/// Groups each `width` values of a vector, whose memory it takes over.
template <NumericValue T, typename Allocator>
auto make_ArrayHandleRuntimeVecMove(IdComponent width, std::vector<T, Allocator>&& values) {
  return make_ArrayHandleRuntimeVec(width, make_ArrayHandleMove(std::move(values)));
}

/// A field that takes over a vector's memory, and one of some listed values.
template <NumericValue T>
Field make_FieldMove(std::string name, Field::Association association, std::vector<T>&& values) {
  return {std::move(name), association, make_ArrayHandleMove(std::move(values))};
}
template <NumericValue T>
Field make_Field(std::string name, Field::Association association, std::initializer_list<T> values) {
  return {std::move(name), association, make_ArrayHandle(values)};
}

/// The coordinate system of some points in memory. It always keeps its own.
template <Arithmetic T>
CoordinateSystem make_CoordinateSystem(std::string name, const Vec<T, 3>* points, Id count,
                                       CopyFlag = CopyFlag::On) {
  return {std::move(name), make_ArrayHandle(points, count, CopyFlag::On)};
}

}  // namespace vizlet::cont
