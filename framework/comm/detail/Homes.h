#pragma once

#include <algorithm>

#include <vizlet/comm/Ranks.h>

namespace vizlet::comm::detail {

/// Gives each rank an equal stretch of the ids below a count, so that all know where to ask about one.
struct Homes {
  explicit Homes(Id count) : Stretch(count / GetNumberOfRanks() + 1) {}

  /// Rising ids, by their homes.
  std::map<int, std::span<const Id>> Divide(std::span<const Id> ids) const {
    std::map<int, std::span<const Id>> parts;
    for (auto first = ids.begin(); first != ids.end();) {
      const Id rank = *first / Stretch;
      const auto last = std::lower_bound(first, ids.end(), (rank + 1) * Stretch);
      parts[static_cast<int>(rank)] = {std::exchange(first, last), last};
    }
    return parts;
  }

  Id Stretch;
};

}  // namespace vizlet::comm::detail
