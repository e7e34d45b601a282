#pragma once

#include <vizlet/plugin/Registry.h>

#include "engine/State.h"

namespace vizlet::engine {

/// The picture of `tree`, which `data` describes. Large surfaces await their normals.
Drawing Draw(const plugin::Registry& registry, const cont::DataTree& tree, const DataDescription& data,
             DrawAs kind);

/// Gives surfaces the normals that they await.
void Shade(const plugin::Registry& registry, Drawing& drawing);

}  // namespace vizlet::engine
