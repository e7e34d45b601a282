#pragma once

#include <vizlet/plugin/Filter.h>

namespace vizlet::plugin {

/// For a filter whose `Run` looks at neighbours, keeps the cells, and changes fields or moves points.
/// Blocks that touch reach it as one mesh, so that their seams do not show, and each gets its part of the
/// result.
VIZLET_EXPORT Filter JoiningBlocks(Filter filter);

/// Works on several blocks at once, and replaces each with its result.
using RunOnBlocks = std::function<void(std::vector<cont::DataSet>& blocks, const Arguments& arguments)>;

/// For a filter that has no `Run`, and closes the seams between blocks itself. `run` gets together all the
/// blocks in which the fields that the parameters name lie alike and have as many components. Tables are
/// passed on, and blocks that lack one of the fields are left out. On ranks, blocks that may touch are
/// gathered.
VIZLET_EXPORT Filter TakingAllBlocks(Filter filter, RunOnBlocks run);

}  // namespace vizlet::plugin
