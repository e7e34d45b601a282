#pragma once

#include <map>

#include <vizlet/plugin/Registry.h>

namespace vizlet::trials {

using Totals = std::map<std::string, std::vector<Float64>>;

/// What does not depend on how a result is cut into cells, by name: the `size` of its cells of the highest
/// dimension, the integrals over them of its fields and of the `place`, a surface's `flux` of that, and its
/// tables' numbers but for places. `registry` has the filter `integrate`.
VIZLET_EXPORT Totals FindTotals(const plugin::Registry& registry, const cont::DataTree& result);

}  // namespace vizlet::trials
