#include <fmt/format.h>

#include "cli/Commands.h"
#include "program/Console.h"

namespace vizlet::cli {
namespace {

/// Text in which troff keeps each character as it is typed.
std::string AsRoff(const std::string& text) {
  std::string roff = "\\&";
  for (const char letter : text) {
    roff += letter == '\\' ? "\\e" : letter == '-' ? "\\-" : letter == '`' ? "\\(ga" : std::string(1, letter);
  }
  return roff;
}

std::string DescribeInRoff(const Command& command, const std::string& spelling) {
  if (command.IsHidden) return {};
  std::string roff;
  if (command.Run) {
    roff = fmt::format(".SS {}\n{}\n", spelling, AsRoff(command.Summary));
    for (const Option& option : command.ListAllOptions()) {
      if (option.Names == PluginOption.Names) continue;
      roff += fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", AsRoff(option.Names), AsRoff(option.DescribeValue()),
                          AsRoff(option.Help));
    }
    roff += ".PP\n.EX\n";
    for (const std::string& example : command.Examples) roff += AsRoff(example) + '\n';
    roff += ".EE\n";
  }
  for (const Command& inner : command.Subcommands) roff += DescribeInRoff(inner, spelling + ' ' + inner.Name);
  return roff;
}

void PrintManualPage(const Command& program) {
  Print(fmt::format(R"(.TH VIZLET 1 "" "Vizlet {}"
.SH NAME
vizlet \- {}
.SH SYNOPSIS
\fBvizlet\fR COMMAND [OPTIONS]
.SH OPTIONS
.TP
\fB\-h,\-\-help\fR
Show a command's help.
.TP
\fB\-\-version\fR
Show the version.
.TP
\fB\-\-plugin\fR PATH
{}
.SH COMMANDS
{}.SH EXIT STATUS
0 when done; 1 if the input, a plugin, a filter or the output failed; 2 for wrong usage.
A failure leaves an existing output as it was.
.SH ENVIRONMENT
.TP
.B VIZLET_ALONE
Set to 1, a process that mpirun or srun has started works by itself.
.TP
.B VIZLET_PLUGIN_PATH
Further plugins, or folders of them, separated by colons.
.SH SEE ALSO
The manual is in share/doc/vizlet of the installation.
)",
                    VIZLET_VERSION, program.Summary, PluginOption.Help,
                    DescribeInRoff(program, program.Name)));
}

}  // namespace

Command ManualPageCommand(const Command& program) {
  return {.Name = "manual-page",
          .Summary = "Print the page that `man` shows.",
          .IsHidden = true,
          .Run = [&program](const Invocation&) { PrintManualPage(program); }};
}

}  // namespace vizlet::cli
