#pragma once

#include <vizlet/pipeline/Graph.h>

#include "program/Command.h"

namespace vizlet::cli {

/// The saved pipeline or the file `path`, as `--input` and the flags for reading change it, followed by the
/// filters of each `-f`. Its output is set. Throws `ErrorUsage` if there is neither a file nor a filter.
pipeline::Graph MakeNamedGraph(const Invocation& invocation, const std::string& path);

}  // namespace vizlet::cli
