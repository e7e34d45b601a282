#pragma once

#include <functional>
#include <string>
#include <vector>

#include <vizlet/cont/DataTree.h>

namespace vizlet::plugin {

/// A file format as a plugin declares it.
struct Format {
  std::string Name;
  std::string Summary;
  /// In lower case, with the dot.
  std::vector<std::string> Extensions = {};
  /// Unset for a format that cannot be read.
  std::function<cont::TimeSeries(const std::string& path)> Open = {};
};

}  // namespace vizlet::plugin
