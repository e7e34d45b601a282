#pragma once

#include <vizlet/cont/device/Error.h>

namespace vizlet::plugin {

/// The settings name a field that the input lacks. In a time series, other steps may have it. A filter throws
/// this on all ranks or on none.
struct VIZLET_EXPORT ErrorNoField : cont::ErrorUsage {
  using ErrorUsage::ErrorUsage;
};

}  // namespace vizlet::plugin
