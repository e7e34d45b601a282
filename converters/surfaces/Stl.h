#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// A binary file is 80 bytes of title and a count, then a normal, three corners and two spare bytes for each.
inline constexpr std::size_t StlTitleSize = 80;
inline constexpr Id StlHeaderSize = 84;
inline constexpr Id StlTriangleSize = 50;

/// Our title. A colon and the solid's name may follow.
inline constexpr std::string_view StlTitle = "Written by Vizlet";
/// What we call a lone solid that has no name.
inline constexpr std::string_view UnnamedSolid = "vizlet";

}  // namespace vizlet::converters::detail
