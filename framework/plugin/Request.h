#pragma once

#include <optional>
#include <string>
#include <vector>

#include <vizlet/core/RangeId.h>

namespace vizlet::plugin {

/// One of several processes that read a file between them.
struct RankShare {
  int Rank = 0;
  int Ranks = 1;

  bool operator==(const RankShare&) const = default;
};

/// What is wanted of some data. It travels upstream, so that a reader can leave out the rest. What is unset
/// is wanted whole, and whoever answers may give more than was asked for, except of the `Share`.
struct VIZLET_EXPORT DataRequest {
  /// Names of point and cell fields, in which `*` and `?` are wildcards unless a backslash comes first.
  /// Ghost flags, ids and other fields that describe the mesh are always wanted.
  std::optional<std::vector<std::string>> Fields = {};
  /// Blocks as `extract-block` names them. One that is left out keeps its place and name in the tree.
  std::optional<std::vector<std::string>> Blocks = {};
  /// The points of a grid, by the indices of its file.
  std::optional<RangeId3> Extent = {};
  RankShare Share = {};

  bool operator==(const DataRequest&) const;
};

}  // namespace vizlet::plugin
