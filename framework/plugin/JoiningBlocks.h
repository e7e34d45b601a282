#pragma once

#include <vizlet/plugin/Filter.h>

namespace vizlet::plugin {

/// For a filter whose `Run` looks at neighbours, keeps the points and cells, and adds or changes fields.
/// Blocks that touch reach it as one mesh, so that their seams do not show, and each gets its part of the
/// fields.
VIZLET_EXPORT Filter JoiningBlocks(Filter filter);

}  // namespace vizlet::plugin
