#pragma once

#include "program/Command.h"

namespace vizlet::cli {

/// The commands of `vizlet`, each in the file of its name.
Command InfoCommand();
Command ConvertCommand();
Command RunCommand();
Command FiltersCommand();
Command FormatsCommand();
Command PluginsCommand();
Command PluginCommand();
/// These are in `WindowCommands.cpp`.
Command GuiCommand();
Command RenderCommand();
/// These describe `program`, which must outlive them.
Command CompleteCommand(const Command& program);
Command ManualPageCommand(const Command& program);

}  // namespace vizlet::cli
