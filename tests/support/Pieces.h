#pragma once

#include <vizlet/trials/Rearranged.h>

#include "support/Meshes.h"

namespace vizlet::test {

using trials::CloseSeams;
using trials::InPieces;

}  // namespace vizlet::test
