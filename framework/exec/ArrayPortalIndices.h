#pragma once

#include <vizlet/core/Types.h>

namespace vizlet::exec {

/// Reads 32-bit or 64-bit indices as `Id`. The test of the width is the same all through a loop, so it
/// costs less than compiling every worklet twice would.
class ArrayPortalIndices {
public:
  using ValueType = Id;

  ArrayPortalIndices() = default;
  VIZLET_EXEC ArrayPortalIndices(const void* values, Id count, bool narrow)
      : values_(values), count_(count), narrow_(narrow) {}

  VIZLET_EXEC Id GetNumberOfValues() const { return count_; }
  VIZLET_EXEC bool IsNarrow() const { return narrow_; }
  VIZLET_EXEC Id Get(Id index) const {
    VIZLET_CHECK_INDEX(index, count_);
    if (narrow_) [[likely]]
      return static_cast<const Int32*>(values_)[index];
    return static_cast<const Int64*>(values_)[index];
  }
  /// Starts loading a value that will be read soon.
  VIZLET_EXEC void Prefetch(Id index) const {
    PrefetchMemory(static_cast<const Int32*>(values_) + (narrow_ ? index : 2 * index));
  }

private:
  const void* values_ = nullptr;
  Id count_ = 0;
  bool narrow_ = true;
};

}  // namespace vizlet::exec
