// Looks at the values that count: all but those of ghosts, and of points that no visible cell uses.
#pragma once

#include <optional>

#include "engine/Description.h"
#include "engine/Studies.h"

namespace vizlet::engine {

/// The numeric fields of points and cells. `known` describes the same leaves, and saves a pass over them.
std::vector<FieldDescription> DescribeCounted(const std::vector<cont::DataSet>& leaves,
                                              const DataDescription* known = nullptr);

/// Unset where there is no such place, or no finite value.
std::optional<Mark> FindMark(const std::vector<cont::DataSet>& leaves, const Spot& spot);

}  // namespace vizlet::engine
