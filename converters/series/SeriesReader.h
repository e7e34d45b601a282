#pragma once

#include "converters/file/Opening.h"

namespace vizlet::converters::detail {

/// Opens whatever a user may name as an input: a series, a plain folder, or what `OpenWithFormat` opens. Each
/// step's format gets the options and the requests.
plugin::FileReader OpenInput(const plugin::Registry& registry, const std::string& path,
                             const plugin::Settings& options);

/// The format of `.series` files.
plugin::Format MakeSeriesFormat(const plugin::Registry& registry);

}  // namespace vizlet::converters::detail
