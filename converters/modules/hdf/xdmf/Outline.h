// Which grids a file has at each time.
#pragma once

#include "converters/modules/hdf/xdmf/Items.h"

namespace vizlet::converters::detail::xdmf {

/// A grid at one time.
struct Shown {
  const Node* Grid = nullptr;
  std::string Name = {};
  bool IsGroup = false;
  std::vector<Shown> Blocks = {};
};

/// A <Grid> or a <Domain>, with the grids in it.
struct Outline {
  enum class Is { Uniform, Group, Series, Unread };

  /// Reads the outline of a document's root.
  static Outline Read(ItemReader& items, const Node& root);

  /// In rising order; none if no grid has a time.
  std::vector<Float64> ListTimes() const;
  /// Adds the grids that this stands for at `time`. A series of several steps has none at other times.
  void Show(Float64 time, std::vector<Shown>& shown) const;
  /// Calls `visit` with each uniform grid of any time, and whether it is in a series.
  void Visit(const std::function<void(const Node& grid, bool isTimed)>& visit, bool isTimed = false) const;

  const Node* Grid = nullptr;
  Is Kind = Is::Group;
  /// Its own, or that of its first grid.
  std::optional<Float64> Time = {};
  /// Those of a series all have a time, and are sorted by it.
  std::vector<Outline> Children = {};
};

}  // namespace vizlet::converters::detail::xdmf
