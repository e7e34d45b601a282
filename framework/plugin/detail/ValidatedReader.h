#pragma once

#include <vizlet/plugin/Format.h>

namespace vizlet::plugin::detail {

/// The format's `Open`, which now refuses times that are not finite or do not rise. For a format from the
/// shared object `pluginPath`, which may be empty, a fault in a step's data is told as that format's too.
decltype(Format::Open) MakeValidatedReader(const Format& format, const std::string& pluginPath);

}  // namespace vizlet::plugin::detail
