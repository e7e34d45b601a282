#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::sources {

/// The sample data sets, each from a formula, so that filters can be checked against it.
plugin::Filter GyroidSource();
plugin::Filter FlowSource();
plugin::Filter BracketSource();

}  // namespace vizlet::sources
