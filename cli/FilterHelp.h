// Filters described for people, from what they declare.
#pragma once

#include <memory>

#include <vizlet/plugin/Filter.h>

namespace vizlet::cli {

using Filters = std::vector<std::shared_ptr<const plugin::Filter>>;

/// One filter with its parameters, and a list of names with summaries, for a terminal.
std::string FilterAsText(const plugin::Filter& filter);
std::string ListAsText(const Filters& filters);

/// A page with all their parameters, by plugin.
std::string ReferenceAsMarkdown(const Filters& filters);

}  // namespace vizlet::cli
