#pragma once

#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::cut {

struct Store : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);

  VIZLET_EXEC void operator()(const auto& value, auto& stored) const { stored = value; }
};

/// A fancy array's values in memory. Unlike `Snapshot`, it makes them on the device that will read them.
template <typename T, typename Tag>
cont::ArrayHandle<T> Stored(const cont::ArrayHandle<T, Tag>& array) {
  cont::ArrayHandle<T> stored;
  cont::Invoker{}(Store{}, array, stored);
  return stored;
}

}  // namespace vizlet::cut
