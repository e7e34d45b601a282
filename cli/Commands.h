#pragma once

#include "cli/program/Command.h"

namespace vizlet::cli {

/// The commands of `vizlet`, each in the file of its name.
Command InfoCommand();
Command ConvertCommand();
Command RunCommand();
Command FiltersCommand();
Command PluginsCommand();
Command PluginCommand();
Command GuiCommand();

}  // namespace vizlet::cli
