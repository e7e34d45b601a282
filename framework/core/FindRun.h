#pragma once

#include <algorithm>
#include <span>

namespace vizlet {

/// The items whose key is `key`, in a list that is sorted by it.
auto FindRun(auto& sorted, const auto& key, const auto& getKey) {
  return std::span(std::ranges::lower_bound(sorted, key, {}, getKey),
                   std::ranges::upper_bound(sorted, key, {}, getKey));
}

}  // namespace vizlet
