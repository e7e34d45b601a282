#pragma once

#include <array>
#include <optional>

#include "converters/modules/elements/ElementType.h"

namespace vizlet::converters::detail {

struct GmshType : ElementType {
  /// As in an interpolation scheme: 1 for a point, 2 for a line, and so on.
  int Topology = 0;
  int Dimension = 0;
  /// Gmsh's own parametric place of each node.
  std::vector<Vec3f_64> Places = {};
};

/// Gmsh's element types, each worked out when it is first asked for.
class GmshTypes {
public:
  /// Throws for a type that VTK has no cell for.
  const GmshType& Get(Id number) {
    if (AsSize(number) < known_.size() && known_[AsSize(number)]) return *known_[AsSize(number)];
    return Make(number);
  }

private:
  const GmshType& Make(Id number);

  std::array<std::optional<GmshType>, 111> known_;
};

}  // namespace vizlet::converters::detail
