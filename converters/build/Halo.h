#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Layers that every piece of a grid has towards its neighbours, and that neither flags nor extents set
/// apart.
class Halo {
public:
  /// Finds how many layers must go so that the pieces fill `whole` exactly. There are none if no number does.
  Halo(std::span<const cont::GridExtent> pieces, const cont::GridExtent& whole);

  /// What a piece that is declared as `extent` owns. One with ghost flags says that itself.
  cont::GridExtent Remove(const cont::GridExtent& extent, const DataSet& piece) const;

private:
  cont::GridExtent Trim(cont::GridExtent extent, Id layers) const;

  cont::GridExtent whole_;
  Id layers_ = 0;
  /// Whether the pieces then share no points either, so that the cells between them are in none.
  bool dividesPoints_ = false;
};

}  // namespace vizlet::converters::detail
