#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

std::string EncodeBase64(std::string_view bytes);

/// Appends to `bytes` what the start of `text` encodes, until they are at least `count`, and returns the rest
/// of the text. Blanks may come anywhere, and padding after any group. Throws if the text is damaged or ends.
std::string_view DecodeBase64(std::string_view text, std::size_t count, std::string& bytes);

}  // namespace vizlet::converters::detail
