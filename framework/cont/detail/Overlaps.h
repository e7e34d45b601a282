#pragma once

#include <vector>

#include <vizlet/core/Bounds.h>

namespace vizlet::cont::detail {

/// The box with a margin for the rounding of its corners. An empty one stays so.
Bounds Widened(Bounds box);

/// For each box, some that cover all that it has in common with the others. It has none if it meets no other.
std::vector<std::vector<Bounds>> ListOverlaps(const std::vector<Bounds>& boxes);

}  // namespace vizlet::cont::detail
