#pragma once

#include <bit>

#include <vizlet/exec/ArrayPortalIndices.h>

namespace vizlet::cont::detail {

/// Whether the point ids from `first` on jump about, so that each is likely a cache miss. It tells how many
/// different stretches of 64 points the next 64 ids lie in, and only ever chooses how a result is worked out.
inline bool AreScattered(const exec::ArrayPortalIndices& ids, Id first) {
  UInt64 stretches = 0;
  for (Id i = first; i < first + 64 && i < ids.GetNumberOfValues(); ++i)
    stretches |= UInt64{1} << (static_cast<UInt64>(ids.Get(i) >> 6) * 0x9e3779b97f4a7c15 >> 58);
  return std::popcount(stretches) > 24;
}

}  // namespace vizlet::cont::detail
