#pragma once

#include "program/Command.h"

namespace vizlet::cli {

/// `options`, followed by those that say how a file is written.
std::vector<Option> WithWriteFlags(std::vector<Option> options);

/// What those options were set to.
plugin::WriteOptions GetWriteOptions(const Invocation& invocation);

}  // namespace vizlet::cli
