#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// VTKHDF, as far as the linked VTK reads and writes it. What it cannot is refused with the version that can.
plugin::Format MakeHdfFormat();

}  // namespace vizlet::converters::detail
