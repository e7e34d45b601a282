#pragma once

#include <vizlet/plugin/Format.h>

namespace vizlet::plugin::detail {

/// The format's `OpenReader`, or else its `Open` in that form. It refuses times that are not finite or do not
/// rise, and gives an empty slot to the later ranks unless the reader `ReadsShares`. For a format from the
/// shared object `pluginPath`, which may be empty, a fault in a step's data is told as that format's too.
decltype(Format::OpenReader) MakeValidatedReader(const Format& format, const std::string& pluginPath);

}  // namespace vizlet::plugin::detail
