#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// The file that `open` gives. While it is opened or read, the thread's monitor follows the way through
/// each file as one pass, in place of the many short loops that a reader runs.
VIZLET_EXPORT plugin::FileReader FollowReading(const std::function<plugin::FileReader()>& open);

/// Says how far a reader has come in a file. Throws `ErrorUserAbort` if the reading was cancelled.
VIZLET_EXPORT void ReportReading(std::size_t done, std::size_t size);

}  // namespace vizlet::converters::detail
