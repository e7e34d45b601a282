#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// A reader of several time steps, made quick for going through them. A mesh that is that of the step before
/// is the very same object, with all that was worked out from it. Once two steps have been read in a row, the
/// next is read ahead, if its format is thread-safe and it takes little of the memory.
plugin::FileReader ReadingInSequence(plugin::FileReader file);

}  // namespace vizlet::converters::detail
