#pragma once

#include <functional>
#include <string>
#include <vector>

#include <vizlet/core/Config.h>

namespace vizlet::converters::detail {

/// Does `work` with VTK's errors and warnings kept from the user, and returns each one's own words. VTK's
/// readers report damage in no other way. Calls take turns.
VIZLET_EXPORT std::vector<std::string> CatchVtkMessages(const std::function<void()>& work);

/// The first of the messages that `work` causes; nothing if there was none.
VIZLET_EXPORT std::string CatchVtkMessage(const std::function<void()>& work);

}  // namespace vizlet::converters::detail
