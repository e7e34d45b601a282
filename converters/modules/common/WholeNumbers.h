#pragma once

#include "converters/build/Values.h"

namespace vizlet::converters::detail {

/// A file's numbers as `Int32` or `Int64`. Throws for one that is not whole or does not fit, where
/// `ConvertTo` would give another number.
template <std::signed_integral T>
cont::ArrayHandle<T> AsWholeNumbers(const UnknownArrayHandle& numbers) {
  const Id count = numbers.GetNumberOfValues() * numbers.GetNumberOfComponents();
  const NewArray whole(cont::ScalarTypeOf<T>(), count);
  CopyNumbers(GetBytes(numbers).data(), {numbers.GetComponentType()}, whole.Bytes, cont::ScalarTypeOf<T>(),
              count);
  return whole.Array.GetComponents<T>();
}

}  // namespace vizlet::converters::detail
