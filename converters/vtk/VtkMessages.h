#pragma once

#include <functional>
#include <string>

#include <vizlet/core/Config.h>

namespace vizlet::converters::detail {

/// Does `work` with VTK's errors and warnings kept from the user, and returns the first one's own words;
/// nothing if there was none. VTK's readers report damage in no other way. Calls take turns.
VIZLET_EXPORT std::string CatchVtkMessage(const std::function<void()>& work);

}  // namespace vizlet::converters::detail
