#pragma once

#include <vizlet/cont/array/detail/Copy.h>
#include <vizlet/cont/array/detail/MergeSort.h>
#include <vizlet/cont/array/detail/RadixSort.h>
#include <vizlet/core/Pair.h>

namespace vizlet::cont::detail {

/// Whether `Less` orders `T` as the compiled sort does.
template <typename T, typename Less>
concept RadixSortable = NumericValue<T> && std::is_same_v<Less, SortLess> &&
    IsNumeric(ScalarTypeOf<typename VecTraits<T>::BaseComponentType>());

/// The sorts. All are stable.
struct SortAlgorithms {
  /// The indices of `keys` in the order that sorts them.
  template <ArrayHandleType Keys, typename Less = SortLess>
  static ArrayHandle<Id> SortedOrder(DeviceAdapterId device, const Keys& keys, Less less = {}) {
    using T = typename Keys::ValueType;
    const Id count = keys.GetNumberOfValues();
    Token token;
    if constexpr (RadixSortable<T, Less>) {
      constexpr ScalarType type = ScalarTypeOf<typename VecTraits<T>::BaseComponentType>();
      const ArrayHandle<T> basic = AsBasic(device, keys);
      if (Gpu* gpu = FindGpu(device))
        return make_ArrayHandleOver<Id>(
            gpu->SortedOrder(type, FlatComponentCount<T>, basic.GetStorage().GetBuffer()));
      return RadixSortedOrder(device, type, FlatComponentCount<T>, basic.GetReadPointer(token), count);
    } else {
      const auto key = keys.PrepareForInput(OnHost(device), token);
      auto before = Prepared(less, OnHost(device), token);
      ArrayHandle<Pair<T, Id>> indexed;
      Generate(device, count, indexed, [&](Id i) { return Pair<T, Id>(key.Get(i), i); });
      const auto sorted = MergeSort(device, indexed, [&](const Pair<T, Id>& a, const Pair<T, Id>& b) -> bool {
                            return before(a.first, b.first);
                          }).PrepareForInput(OnHost(device), token);
      ArrayHandle<Id> order;
      Generate(device, count, order, [&](Id i) { return sorted.Get(i).second; });
      return order;
    }
  }

  /// Puts the values in order.
  template <WritableArray Array, typename Less = SortLess>
  static void Sort(DeviceAdapterId device, const Array& values, Less less = {}) {
    using T = typename Array::ValueType;
    if constexpr (RadixSortable<T, Less> && !Arithmetic<T>) {
      Reorder(device, SortedOrder(device, values), values);
    } else {
      Token token;
      ArrayHandle<T> sorted = AsBasic(device, values);
      if constexpr (RadixSortable<T, Less>) {
        if (FindGpu(device) != nullptr) return Reorder(device, SortedOrder(device, sorted), values);
        RadixSort(device, ScalarTypeOf<T>(), sorted.PrepareForInPlace(OnHost(device), token).GetArray(),
                  sorted.GetNumberOfValues());
        if (std::is_same_v<typename Array::StorageTag, StorageTagBasic>) return;
      } else {
        auto before = Prepared(less, OnHost(device), token);
        sorted = MergeSort(device, sorted, [&](const T& a, const T& b) -> bool { return before(a, b); });
      }
      CopyAlgorithms::Copy(device, sorted, values);
    }
  }

  /// Puts the keys in order, and moves each value with its key.
  template <WritableArray Keys, WritableArray Values, typename Less = SortLess>
  static void SortByKey(DeviceAdapterId device, const Keys& keys, const Values& values, Less less = {}) {
    SharedLength("SortByKey", keys.GetNumberOfValues(), values.GetNumberOfValues());
    const ArrayHandle<Id> order = SortedOrder(device, keys, less);
    // The values are read before the keys move, in case the two share an array.
    const auto movedValues = Gather(device, order, values);
    Reorder(device, order, keys);
    CopyAlgorithms::Copy(device, movedValues, values);
  }

  /// The basic array of `values[indices[i]]`.
  template <typename T, typename Tag>
  static ArrayHandle<T> Gather(DeviceAdapterId device, const ArrayHandle<Id>& indices,
                               const ArrayHandle<T, Tag>& values) {
    if constexpr (std::same_as<Tag, StorageTagBasic>) {
      if (Gpu* gpu = FindGpu(device)) {
        return make_ArrayHandleOver<T>(
            gpu->Gather(values.GetStorage().GetBuffer(), sizeof(T), indices.GetStorage().GetBuffer()));
      }
    }
    Token token;
    const auto index = indices.PrepareForInput(OnHost(device), token);
    const auto from = values.PrepareForInput(OnHost(device), token);
    ArrayHandle<T> gathered;
    Generate(device, index.GetNumberOfValues(), gathered, [&](Id i) { return from.Get(index.Get(i)); });
    return gathered;
  }

private:
  template <typename T, typename Tag>
  static ArrayHandle<T> AsBasic(DeviceAdapterId device, const ArrayHandle<T, Tag>& array) {
    if constexpr (std::is_same_v<Tag, StorageTagBasic>) {
      return array;
    } else {
      ArrayHandle<T> copied;
      CopyAlgorithms::Copy(device, array, copied);
      return copied;
    }
  }

  static void Reorder(DeviceAdapterId device, const ArrayHandle<Id>& order, const auto& values) {
    CopyAlgorithms::Copy(device, Gather(device, order, values), values);
  }
};

}  // namespace vizlet::cont::detail
