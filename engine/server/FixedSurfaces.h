#pragma once

#include <vizlet/plugin/Registry.h>

#include "engine/State.h"

namespace vizlet::engine {

/// The surfaces of one node, for as long as its meshes stay the same from one time step to the next. They are
/// extracted and shaded once, and each step only puts its fields on them.
class FixedSurfaces {
public:
  /// The shaded blocks and notes of the picture of `tree`. Nothing unless it has the meshes of the last
  /// call's, and their surfaces do not depend on the fields.
  std::optional<Drawing> Draw(const plugin::Registry& registry, const cont::DataTree& tree);

  /// Takes out of a drawing what the window has from an earlier one with the same `Surfaces`.
  void LeaveOnlyFields(Drawing& drawing) const;

private:
  /// The meshes, with only the fields that have a say in their surfaces.
  std::vector<cont::DataSet> meshes_;
  bool isTried_ = false;
  /// Its blocks have fields that say which point or cell each of theirs is.
  std::optional<Drawing> surfaces_;
};

}  // namespace vizlet::engine
