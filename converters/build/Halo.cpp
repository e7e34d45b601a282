#include "converters/build/Halo.h"

#include <algorithm>

namespace vizlet::converters::detail {

Halo::Halo(std::span<const cont::GridExtent> pieces, const cont::GridExtent& whole) : whole_(whole) {
  constexpr Id mostLayers = 16;
  const auto count = [&](const cont::GridExtent& extent, bool cells) {
    Float64 items = 1;
    for (IdComponent axis = 0; axis < 3; ++axis) {
      const Id fewer = cells && whole.PointDimensions[axis] > 1 ? 1 : 0;
      items *= static_cast<Float64>(std::max<Id>(extent.PointDimensions[axis] - fewer, 0));
    }
    return items;
  };
  for (Id layers = 0; layers <= mostLayers; ++layers) {
    for (const bool cells : {true, false}) {
      Float64 sum = 0;
      for (const cont::GridExtent& piece : pieces) sum += count(Trim(piece, layers), cells);
      if (sum != count(whole, cells)) continue;
      layers_ = layers;
      dividesPoints_ = !cells;
      return;
    }
  }
}

cont::GridExtent Halo::Remove(const cont::GridExtent& extent, const DataSet& piece) const {
  const bool needsAll = piece.HasField(cont::GhostFieldName) ||
                        (dividesPoints_ && std::ranges::any_of(piece.GetFields(), &Field::IsCellField));
  return needsAll ? extent : Trim(extent, layers_);
}

cont::GridExtent Halo::Trim(cont::GridExtent extent, Id layers) const {
  for (IdComponent axis = 0; axis < 3; ++axis) {
    const Id start = extent.Start[axis] - whole_.Start[axis];
    const Id before = start > 0 ? layers : 0;
    const Id after = start + extent.PointDimensions[axis] < whole_.PointDimensions[axis] ? layers : 0;
    extent.Start[axis] += before;
    extent.PointDimensions[axis] = std::max<Id>(extent.PointDimensions[axis] - before - after, 0);
  }
  return extent;
}

}  // namespace vizlet::converters::detail
