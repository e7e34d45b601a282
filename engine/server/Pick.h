#pragma once

#include <vizlet/plugin/Registry.h>

#include "engine/Questions.h"

namespace vizlet::engine {

/// Answers a pick. `getBlock` gives a block's own data, or none if it has none now.
Picked Pick(const plugin::Registry& registry, const PickQuestion& question,
            const std::function<std::optional<cont::DataSet>(const BlockOf&)>& getBlock);

}  // namespace vizlet::engine
