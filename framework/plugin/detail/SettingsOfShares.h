#pragma once

#include <vizlet/plugin/Settings.h>

namespace vizlet::plugin::detail {

/// `CompleteSettings` as a collective: the defaults follow from all the ranks' shares, which have the same
/// fields.
Settings CompleteSettingsOfShares(const std::vector<Parameter>& parameters, const Settings& settings,
                                  const cont::DataTree& input);

}  // namespace vizlet::plugin::detail
