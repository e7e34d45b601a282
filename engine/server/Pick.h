#pragma once

#include <vizlet/plugin/Registry.h>

#include "engine/Questions.h"

namespace vizlet::engine {

/// Answers a pick, but for its row of values. `getBlock` gives a block's own data, or none if it has none
/// now.
Picked Pick(const plugin::Registry& registry, const PickQuestion& question,
            const std::function<std::optional<cont::DataSet>(const BlockOf&)>& getBlock);

/// Finds where a block's point, cell or row lies. Throws `ErrorBadValue` if it has none of that number.
Picked Locate(const plugin::Registry& registry, const cont::DataSet& block, const PlaceQuestion& question);

/// Runs the question's filter on `data`.
Preview MakePreview(const plugin::Registry& registry, const cont::DataTree& data,
                    const PreviewQuestion& question);

}  // namespace vizlet::engine
