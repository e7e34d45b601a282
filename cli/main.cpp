#include "cli/Commands.h"

int main(int argc, char** argv) {
  using namespace vizlet::cli;
  const Command program{.Name = "vizlet",
                        .Summary = "Describe, convert, filter and show VTK data.",
                        .Examples = {"vizlet info wing.vtu", "vizlet run --help"},
                        .Subcommands = {
                            InfoCommand(),
                            ConvertCommand(),
                            RunCommand(),
                            RenderCommand(),
                            FiltersCommand(),
                            FormatsCommand(),
                            PluginsCommand(),
                            PluginCommand(),
                            GuiCommand(),
                            CompleteCommand(program),
                            ManualPageCommand(program),
                        }};
  return RunProgram(program, argc, argv);
}
