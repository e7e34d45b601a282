#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail::xdmf {

/// Opens an XDMF file of version 2 or 3. The XML is parsed once; a step's arrays are read with the step.
plugin::FileReader Open(const std::string& path, const plugin::Settings& options);

}  // namespace vizlet::converters::detail::xdmf
