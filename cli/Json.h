#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace vizlet::cli {

/// Keeps its keys in the order in which they were added.
using Json = nlohmann::ordered_json;

/// Indented, with a final newline. Bytes that are not UTF-8 become U+FFFD.
inline std::string ToText(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace vizlet::cli
