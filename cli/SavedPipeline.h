#pragma once

#include "cli/program/Command.h"

namespace vizlet::cli {

/// The command `run`, made to take a saved pipeline too. That becomes the words which it stands for, so the
/// two give the same result.
Command WithSavedPipelines(Command run);

}  // namespace vizlet::cli
