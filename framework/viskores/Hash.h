#pragma once

#include <vizlet/core/VecTraits.h>

namespace vizlet {

using HashType = UInt32;

/// The FNV-1 hash of an integer or a `Vec` of them, 32 bits at a time, high bits first. Different values
/// may have one hash.
template <typename T>
requires std::integral<typename VecTraits<T>::ComponentType> VIZLET_EXEC constexpr HashType Hash(
    const T& value) {
  using Traits = VecTraits<T>;
  HashType hash = 0x811c9dc5;
  for (IdComponent i = 0; i < Traits::GetNumberOfComponents(value); ++i) {
    const auto bits = static_cast<UInt64>(Traits::GetComponent(value, i));
    for (int shift = sizeof(typename Traits::ComponentType) > 4 ? 32 : 0; shift >= 0; shift -= 32) {
      hash = hash * 0x01000193 ^ static_cast<HashType>(bits >> shift);
    }
  }
  return hash;
}

}  // namespace vizlet
