// What can be chosen of a file: what its format lists, and whatever has been read of it since.
#pragma once

#include "engine/State.h"

namespace vizlet::engine {

/// Takes the options of `listed`, and its names where it has any.
void TakeListing(const FileOffer& listed, FileOffer& offer);

/// Adds the fields and blocks of `data` that are new.
void AddNamesOf(const DataDescription& data, FileOffer& offer);

}  // namespace vizlet::engine
