#pragma once

#include "program/Command.h"

namespace vizlet::cli {

/// `options`, followed by those that say what is read of a file, and how.
std::vector<Option> WithReadFlags(std::vector<Option> options);

/// What those were set to, as the options of `converters::OpenFile` and of a file's node.
plugin::Settings GetReadOptions(const Invocation& invocation);

}  // namespace vizlet::cli
