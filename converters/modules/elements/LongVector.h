#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include <vizlet/cont/device/Memory.h>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Gives a vector the memory of an array, and leaves the values of a plain `resize` unset. Faulting in small
/// pages and clearing them would be most of the time that a binary file takes.
template <std::copyable T>
struct ArrayAllocator {
  using value_type = T;
  /// A block's owner lies in the bytes before its values.
  using Owner = std::shared_ptr<void>;
  static constexpr std::size_t OwnerBytes = 64;

  T* allocate(std::size_t count) const {
    Owner owner = cont::AllocateBytes(OwnerBytes + count * sizeof(T));
    char* const block = static_cast<char*>(owner.get());
    new (block) Owner(std::move(owner));
    return reinterpret_cast<T*>(block + OwnerBytes);
  }
  void deallocate(T* values, std::size_t) const {
    const Owner last = std::move(*reinterpret_cast<Owner*>(reinterpret_cast<char*>(values) - OwnerBytes));
  }
  void construct(T* place) const { new (place) T; }

  bool operator==(const ArrayAllocator&) const = default;
};

/// A value for each node or element.
template <std::copyable T>
using LongVector = std::vector<T, ArrayAllocator<T>>;

/// Room for many small additions must grow as it does for `push_back`.
template <std::copyable T>
void ReserveMore(LongVector<T>& values, Id more) {
  const std::size_t needed = values.size() + AsSize(more);
  if (needed > values.capacity()) values.reserve(std::max(needed, 2 * values.capacity()));
}

}  // namespace vizlet::converters::detail
