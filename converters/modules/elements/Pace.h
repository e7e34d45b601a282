#pragma once

#include "converters/text/InputFile.h"

namespace vizlet::converters::detail {

/// Follows a reader through a file, and releases each window that it has passed. That also reports progress.
class Pace {
public:
  Pace(const InputFile& file, const char* start) : file_(&file), released_(start) {}

  void Reach(const char* place) {
    if (AsSize(place - released_) < InputFile::Window) return;
    file_->Release({released_, place});
    released_ = place;
  }

private:
  const InputFile* file_;
  const char* released_;
};

/// Where `wanted` first is in a part of a file, or `npos`. It should be short, and start with a rare byte.
std::size_t FindInFile(const InputFile& file, std::string_view part, std::string_view wanted);

}  // namespace vizlet::converters::detail
