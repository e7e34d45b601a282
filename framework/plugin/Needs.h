// `Filter::Needs` for the usual kinds of filter. Both ask for all blocks and the whole extent, and for all
// fields if a field parameter is left to its default, which is chosen among them.
#pragma once

#include <vizlet/plugin/Filter.h>

namespace vizlet::plugin {

/// Declares that a filter looks only at the fields that its parameters name, and carries the others along
/// under their own names.
VIZLET_EXPORT Filter CarryingOtherFields(Filter filter);

/// Declares that a filter looks only at the fields that its parameters name, and that its result has none of
/// the others.
VIZLET_EXPORT Filter DroppingOtherFields(Filter filter);

}  // namespace vizlet::plugin
