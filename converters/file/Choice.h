#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// A reader that gives only the fields and blocks that `options` choose, whatever its format leaves out by
/// itself. A name that no time step has is an `ErrorUsage`, thrown here already if the format lists its
/// contents.
plugin::FileReader WithChoice(plugin::FileReader file, const std::string& path,
                              const plugin::Settings& options);

}  // namespace vizlet::converters::detail
