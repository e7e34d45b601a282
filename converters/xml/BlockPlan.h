#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// The blocks of a set as its index lists them, before any of their files is opened.
struct VIZLET_EXPORT BlockPlan {
  /// A block that is read from files.
  struct Slot {
    /// Its index at each level of the tree.
    std::vector<std::size_t> Path;
    std::function<DataTree(const DataRequest& request)> Read;
    /// Whether it may turn out to have named blocks of its own.
    bool MayNest = false;
  };

  /// With its groups and names, and empty slots.
  DataTree Tree;
  std::vector<Slot> Slots;

  /// The tree with the slots that a request wants. The ranks divide those among them.
  DataTree Read(const DataRequest& request) &&;

  /// The path of each block; none if some are in other files.
  std::vector<std::string> ListPaths() const;
};

}  // namespace vizlet::converters::detail
