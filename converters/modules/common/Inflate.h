// Compressed data is one zlib stream, or any number of gzip members. Any other bytes after it are ignored.
#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// The format of deflated data allows no higher ratio.
inline constexpr Id MostInflation = 1032;

constexpr bool IsGzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

/// Inflates all of `compressed` into `to`, and gives the count of its bytes; nothing if they do not fit.
/// Throws if it is cut short or fails its checksum.
std::optional<std::size_t> InflateInto(std::string_view compressed, std::span<char> to);

/// All that `compressed` holds. Throws if it is cut short or fails its checksum.
std::string Inflate(std::string_view compressed);

/// Up to `count` first bytes of a file, which are inflated if it is a gzip file.
std::string InflateStart(const std::string& path, std::size_t count);

/// Whether a gzip file ends with the checksum and the length of these bytes, one part after the other.
bool EndsWithChecksumOf(std::string_view gzip, std::initializer_list<std::string_view> parts);

}  // namespace vizlet::converters::detail
