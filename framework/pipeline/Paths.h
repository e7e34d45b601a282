#pragma once

#include <string>
#include <vector>

#include <vizlet/plugin/Parameter.h>

namespace vizlet::pipeline::detail {

/// Whether a parameter's value names a file.
inline bool TakesPath(const plugin::Parameter& parameter) {
  return parameter.Kind == plugin::ParameterKind::File || parameter.Kind == plugin::ParameterKind::Input;
}

/// The files that `settings` name.
VIZLET_EXPORT std::vector<std::string> ListPaths(const std::vector<plugin::Parameter>& parameters,
                                                 const plugin::Settings& settings);

/// Whether `path` ends in one of `extensions`, in any case.
VIZLET_EXPORT bool HasExtension(const std::string& path, const std::vector<std::string>& extensions);

}  // namespace vizlet::pipeline::detail
