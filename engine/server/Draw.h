#pragma once

#include <vizlet/plugin/Registry.h>

#include "engine/server/FixedSurfaces.h"

namespace vizlet::engine {

/// The picture of `tree`, which `data` describes. Large surfaces await their normals. `fixed` is null, or has
/// the surfaces of other time steps.
Drawing Draw(const plugin::Registry& registry, const cont::DataTree& tree, const DataDescription& data,
             DrawAs kind, FixedSurfaces* fixed = nullptr);

/// Gives surfaces the normals that they await.
void Shade(const plugin::Registry& registry, Drawing& drawing);

}  // namespace vizlet::engine
