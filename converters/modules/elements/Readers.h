#pragma once

#include "converters/text/InputFile.h"

namespace vizlet::converters::detail {

/// With `averages`, values at each element's nodes are averaged where elements meet.
plugin::FileReader OpenGmsh(const InputFile& file, bool averages);

/// With `mayBeUnfinished`, a file without its end gives the steps before its last.
plugin::FileReader OpenFrd(const InputFile& file, bool mayBeUnfinished);

/// The mesh of an Abaqus or CalculiX input deck.
DataTree ReadDeck(const std::string& path, bool skipsUnknownElements);

}  // namespace vizlet::converters::detail
