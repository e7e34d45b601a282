// Filters and parameters, described from what they declare.
#pragma once

#include <memory>

#include <vizlet/plugin/Filter.h>

#include "cli/Json.h"

namespace vizlet::cli {

using Filters = std::vector<std::shared_ptr<const plugin::Filter>>;

/// A filter's parameters or a format's options, as indented lines and as a JSON list.
std::string ParametersAsText(const std::vector<plugin::Parameter>& parameters);
Json ParametersAsJson(const std::vector<plugin::Parameter>& parameters);

/// One filter with its parameters, and a list of names with summaries, for a terminal.
std::string FilterAsText(const plugin::Filter& filter);
std::string ListAsText(const Filters& filters);

/// A page with all their parameters, by plugin.
std::string ReferenceAsMarkdown(const Filters& filters);

}  // namespace vizlet::cli
