#pragma once

#include <vizlet/trials/Difference.h>

#include "support/Meshes.h"

namespace vizlet::test {

using trials::FindDifference;

}  // namespace vizlet::test
