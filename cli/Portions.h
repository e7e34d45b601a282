#pragma once

#include <vizlet/plugin/Format.h>

#include "cli/Summary.h"

namespace vizlet::cli {

/// Reads the first step of the file at `path` into a summary. Where its format can skip blocks or fields, it
/// reads some at a time, so that a file of many is never held whole. Returns the last of those portions.
cont::DataTree SummarizeInPortions(const plugin::FileReader& file, const std::string& path,
                                   Summarizer& summary);

}  // namespace vizlet::cli
