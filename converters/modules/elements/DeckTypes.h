#pragma once

#include <optional>

#include "converters/modules/elements/ElementType.h"

namespace vizlet::converters::detail {

struct DeckType : ElementType {
  /// How many nodes an element lists. The cell may use fewer.
  std::size_t Nodes = 0;
  /// Whether one more may follow, which only turns a beam's section.
  bool MayHaveOneMore = false;
  /// Whether a node may be 0 or left out, as at a connector's ground or at the end of a network.
  bool MayLackEnd = false;
};

/// The type with a name such as `C3D20R`, in upper case; none if its shape is not known.
std::optional<DeckType> FindDeckType(std::string_view name);

}  // namespace vizlet::converters::detail
