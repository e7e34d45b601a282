#pragma once

#include <string_view>

namespace vizlet::cont::detail {

/// Ends a note in `DataTree::Unread` about something that has a place only on the file's own cells, such as
/// values on their faces. A result with other cells, or with none, could not have held it.
inline constexpr std::string_view OfOriginalMesh = " of the original mesh";

}  // namespace vizlet::cont::detail
