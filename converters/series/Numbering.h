// The numbers in the names of files.
#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// A file, and its place in a series.
struct SeriesStep {
  std::string File;
  Float64 Time = 0;
};

/// The paths in the order of the number that tells them apart, with that as their time; a single one has its
/// name's last. Throws `ErrorFile` if they differ in more than numbers, or if no number is another in each.
std::vector<SeriesStep> OrderByNumber(const std::vector<std::string>& paths);

/// Whether `text` is one number as a name may hold it, such as `007`, `0.25` or `1e-05`.
bool IsNumberInName(std::string_view text);

/// Whether all the paths are members of one spread set.
bool AreOneSpreadSet(const std::vector<std::string>& paths);

}  // namespace vizlet::converters::detail
