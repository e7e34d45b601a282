// The filters that show vector fields.
#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::flow {

/// The `streamlines`, `glyphs` and `tubes` filters.
plugin::Filter PathlinesFilter();
plugin::Filter StreamlinesFilter();
plugin::Filter GlyphsFilter();
plugin::Filter TubesFilter();

}  // namespace vizlet::flow
