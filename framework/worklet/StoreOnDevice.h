#pragma once

#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::cont {

namespace detail {

struct StoreValue : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);

  VIZLET_EXEC void operator()(const auto& value, auto& stored) const { stored = value; }
};

}  // namespace detail

/// Copies one array into another, such as a permutation of a third, on the device that runs worklets.
template <ArrayHandleType From, ArrayHandleType To>
void StoreOnDevice(const From& values, const To& stored) {
  Invoker{}(detail::StoreValue{}, values, stored);
}

/// A fancy array's values in memory. Unlike `Snapshot`, it makes them on the device that will read them.
template <typename T, typename Tag>
ArrayHandle<T> StoreOnDevice(const ArrayHandle<T, Tag>& values) {
  ArrayHandle<T> stored;
  StoreOnDevice(values, stored);
  return stored;
}

}  // namespace vizlet::cont
