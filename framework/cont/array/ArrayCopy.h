#pragma once

#include <vizlet/cont/array/UnknownArrayHandle.h>
#include <vizlet/cont/array/detail/Copy.h>

namespace vizlet::cont {

/// Gives `destination` the length and values of `source`, cast to its own type. A type-erased
/// destination that holds no array yet takes the source's type.
template <ArrayHandleType Source, WritableArray Destination>
void ArrayCopy(const Source& source, const Destination& destination) {
  detail::CopyAlgorithms::Copy(DeviceAdapterTagAny{}, source, destination);
}
inline void ArrayCopy(const UnknownArrayHandle& source, UnknownArrayHandle& destination) {
  destination.DeepCopyFrom(source);
}
inline void ArrayCopy(const UnknownArrayHandle& source, const UnknownArrayHandle& destination) {
  destination.DeepCopyFrom(source);
}
template <WritableArray Destination>
void ArrayCopy(const UnknownArrayHandle& source, const Destination& destination) {
  using T = typename Destination::ValueType;
  if constexpr (NumericValue<T>) {
    const ArrayHandle<T> values =
        source.ConvertTo(detail::ComponentTypeOf<T>).template AsArrayHandle<ArrayHandle<T>>();
    destination.DeepCopyFrom(values);
  } else {
    destination.DeepCopyFrom(source.AsArrayHandle<ArrayHandle<T>>());
  }
}

/// The same as `ArrayCopy`, which here takes every kind of array.
template <ArrayHandleType Source, WritableArray Destination>
void ArrayCopyDevice(const Source& source, const Destination& destination) {
  ArrayCopy(source, destination);
}

/// Makes `destination` a handle to `source` if that has its type, and otherwise to a converted copy.
template <typename T, typename Tag>
void ArrayCopyShallowIfPossible(const UnknownArrayHandle& source, ArrayHandle<T, Tag>& destination) {
  if (source.CanConvert<ArrayHandle<T, Tag>>()) {
    source.AsArrayHandle(destination);
  } else {
    const ArrayHandle<T, Tag> converted;
    ArrayCopy(source, converted);
    destination = converted;
  }
}

}  // namespace vizlet::cont
