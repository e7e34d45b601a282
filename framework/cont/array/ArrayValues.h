#pragma once

#include <vizlet/cont/array/ArrayHandleIndices.h>

namespace vizlet::cont {

namespace detail {

/// A few values, however the caller happens to hold them.
template <typename T>
struct FewValues : std::vector<T> {
  FewValues(std::initializer_list<T> values) : std::vector<T>(values) {}
  FewValues(const std::vector<T>& values) : std::vector<T>(values) {}
  template <typename Tag>
  FewValues(const ArrayHandle<T, Tag>& values) {
    const auto portal = values.ReadPortal();
    for (Id i = 0; i < portal.GetNumberOfValues(); ++i) this->push_back(portal.Get(i));
  }
};

inline Id CheckedIndex(Id index, Id count) {
  if (index >= 0 && index < count) return index;
  throw ErrorBadValue("there is no index " + std::to_string(index) + " in an array of " +
                      std::to_string(count) + " values");
}

}  // namespace detail

/// One value of an array. A basic array or one of indices stays on the GPU, if it is there. Like the rest of
/// this file, it throws `ErrorBadValue` for an index out of range.
template <typename T, typename Tag>
T ArrayGetValue(Id index, const ArrayHandle<T, Tag>& array) {
  detail::CheckedIndex(index, array.GetNumberOfValues());
  if constexpr (std::same_as<Tag, StorageTagIndices>) {
    const Buffer& bytes = array.GetStorage().Bytes;
    return array.GetStorage().IsNarrow ? ArrayGetValue(index, make_ArrayHandleOver<Int32>(bytes))
                                       : ArrayGetValue(index, make_ArrayHandleOver<Int64>(bytes));
  } else if constexpr (std::same_as<Tag, StorageTagBasic> && std::default_initializable<T>) {
    T value{};
    array.GetStorage().GetBuffer().CopyOut(static_cast<std::size_t>(index) * sizeof(T), sizeof(T), &value);
    return value;
  } else {
    return array.ReadPortal().Get(index);
  }
}
template <typename T, typename Tag>
void ArrayGetValue(Id index, const ArrayHandle<T, Tag>& array, T& value) {
  value = ArrayGetValue(index, array);
}

/// The values at some indices, which are a braced list, a vector or an array.
template <typename T, typename Tag>
std::vector<T> ArrayGetValues(const detail::FewValues<Id>& indices, const ArrayHandle<T, Tag>& array) {
  const auto portal = array.ReadPortal();
  std::vector<T> values;
  values.reserve(indices.size());
  for (const Id index : indices)
    values.push_back(portal.Get(detail::CheckedIndex(index, portal.GetNumberOfValues())));
  return values;
}
template <typename T, typename Tag>
void ArrayGetValues(const detail::FewValues<Id>& indices, const ArrayHandle<T, Tag>& array,
                    std::vector<T>& values) {
  values = ArrayGetValues(indices, array);
}
template <typename T, typename Tag, WritableArray Output>
void ArrayGetValues(const detail::FewValues<Id>& indices, const ArrayHandle<T, Tag>& array,
                    const Output& values) {
  values.DeepCopyFrom(make_ArrayHandleMove(ArrayGetValues(indices, array)));
}
template <ArrayHandleType Array, typename... Output>
auto ArrayGetValues(const Id* indices, Id count, const Array& array, Output&... values) {
  return ArrayGetValues(std::vector<Id>(indices, indices + count), array, values...);
}

/// Sets one value of an array.
template <WritableArray Array>
void ArraySetValue(Id index, const typename Array::ValueType& value, const Array& array) {
  detail::CheckedIndex(index, array.GetNumberOfValues());
  if (UsesCuda()) return array.Fill(value, index, index + 1);
  array.WritePortal().Set(index, value);
}

/// Sets the values at some indices.
template <WritableArray Array>
void ArraySetValues(const detail::FewValues<Id>& indices,
                    const detail::FewValues<typename Array::ValueType>& values, const Array& array) {
  if (indices.size() != values.size()) {
    throw ErrorBadValue("cannot set " + std::to_string(values.size()) + " values at " +
                        std::to_string(indices.size()) + " indices; give one for each");
  }
  const auto portal = array.WritePortal();
  for (std::size_t i = 0; i < indices.size(); ++i)
    portal.Set(detail::CheckedIndex(indices[i], portal.GetNumberOfValues()), values[i]);
}

}  // namespace vizlet::cont
