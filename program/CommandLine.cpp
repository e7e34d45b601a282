// The only file that includes CLI11, which is slow to compile.
#include <algorithm>

#include <fmt/core.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <vizlet/comm/Launch.h>
#include <vizlet/core/Text.h>

#include "program/Command.h"
#include "program/Console.h"
#include "program/Crash.h"
#include "program/SameCommand.h"

namespace vizlet::cli {
namespace {

void Declare(CLI::App& app, const Option& option) {
  const bool positional = !option.Names.starts_with('-');
  const std::string value = option.DescribeValue();
  CLI::Option* added = app.add_option(option.Names)->description(option.Help)->type_name(value);
  added->required(option.IsRequired)->expected(positional || !value.empty() ? 1 : 0);
  added->take_all()->disable_flag_override();
  if (option.Repeats && positional) added->expected(1, -1)->allow_extra_args();
}

void Declare(CLI::App& app, const Command& command, std::vector<pipeline::Step>& steps) {
  if (command.IsHidden) app.group("");
  app.set_help_flag("-h,--help", "Show this help.");
  // Kept, so that a misspelt word can be answered with the nearest names.
  app.allow_extras()->require_subcommand(0, 1);
  if (command.TakesFilters) {
    const auto addStep = [&steps](const CLI::results_t& words) {
      steps.push_back(pipeline::ParseStep(words));
      return true;
    };
    app.add_option(FilterOption.Names, addStep, FilterOption.Help)
        ->option_text(FilterOption.Value)
        ->expected(1, -1)
        ->allow_extra_args()
        ->trigger_on_parse();
  }
  for (const Option& option : command.Options) Declare(app, option);
  if (command.Run) Declare(app, PluginOption);
  std::string examples;
  for (const std::string& example : command.Examples) examples += "\n  " + example;
  if (!examples.empty()) app.footer("Examples:" + examples);
  for (const Command& inner : command.Subcommands)
    Declare(*app.add_subcommand(inner.Name, inner.Summary), inner, steps);
}

void RefuseExtraWords(const CLI::App& app, const Command& command) {
  std::vector<std::string> extra = app.remaining();
  std::erase(extra, "--");
  if (extra.empty()) return;
  const std::string& word = extra.front();
  std::vector<std::string> known;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : app.get_options()) {
      if (option->nonpositional()) known.push_back(option->get_name());
    }
    throw cont::ErrorUsage("no option \"" + word + "\"; " + SuggestNames(word, known, "options"));
  }
  if (command.Subcommands.empty()) throw CLI::ExtrasError("\"" + word + "\" is one word too many", 2);
  for (const Command& inner : command.Subcommands) {
    if (!inner.IsHidden) known.push_back(inner.Name);
  }
  throw cont::ErrorUsage("no command \"" + word + "\"; " + SuggestNames(word, known, "commands"));
}

void Collect(const CLI::App& app, const Option& option, Invocation::Given& given) {
  const std::string key = option.GetKey();
  for (const std::string& value : app.get_option(key)->results()) {
    if (!option.Choices.empty() && std::ranges::count(option.Choices, value) == 0) {
      throw cont::ErrorUsage(fmt::format("{} {}: no such choice; {}", key, value,
                                         SuggestNames(value, option.Choices, "choices")));
    }
    if (!option.Repeats && given.contains(key)) throw cont::ErrorUsage(key + " is given twice; give it once");
    given[key].push_back(value);
  }
}

/// The innermost command that was named, and what a user types to reach it.
struct Chosen {
  const CLI::App* App;
  const Command* Described;
  std::string Spelling;
};

std::vector<Chosen> FindChosen(const CLI::App& app, const Command& program) {
  std::vector<Chosen> path{{&app, &program, program.Name}};
  while (!path.back().App->get_subcommands().empty()) {
    const Chosen outer = path.back();
    const CLI::App* inner = outer.App->get_subcommands().front();
    path.push_back({inner,
                    &*std::ranges::find(outer.Described->Subcommands, inner->get_name(), &Command::Name),
                    outer.Spelling + " " + inner->get_name()});
  }
  return path;
}

void ParseAndRun(const Command& program, const std::vector<std::string>& words) {
  // Before parsing, so that a mistake in the words is told once.
  if (std::ranges::any_of(program.Subcommands, [&](const Command& command) {
        return command.RunsOnRanks && !words.empty() && words.front() == command.Name;
      })) {
    comm::JoinRanks();
    CheckRanksHaveSameWords(words);
  }
  CLI::App app(program.Summary, program.Name);
  app.get_formatter()->column_width(34);
  app.set_version_flag("--version", "vizlet " VIZLET_VERSION, "Show the version.");
  std::vector<pipeline::Step> steps;
  Declare(app, program, steps);
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    for (const Chosen& chosen : FindChosen(app, program)) RefuseExtraWords(*chosen.App, *chosen.Described);
  } catch (const CLI::CallForHelp&) {
    return Print(app.help());
  } catch (const CLI::CallForVersion&) {
    return Print(app.version() + "\n");
  } catch (const CLI::Error& error) {
    std::string cause = error.what();
    if (cause.ends_with(" missing")) cause = cause.substr(0, cause.find(':')) + " needs a value";
    throw cont::ErrorUsage(cause + "; see `" + FindChosen(app, program).back().Spelling + " --help`");
  }
  const Chosen chosen = FindChosen(app, program).back();
  if (!chosen.Described->Run) throw cont::ErrorUsage("a command is needed\n\n" + app.help());
  if (chosen.Described->RefusesRanks) comm::RefuseSeveralRanks(chosen.Spelling);
  Invocation::Given given;
  for (const Option& option : chosen.Described->Options) Collect(*chosen.App, option, given);
  Collect(*chosen.App, PluginOption, given);
  chosen.Described->Run(Invocation(words, std::move(given), std::move(steps)));
}

}  // namespace

int RunProgram(const Command& program, int argc, const char* const* argv) {
  ReportCrashesAsFailures();
  return ReportFailure([&] { ParseAndRun(program, {argv + std::min(argc, 1), argv + argc}); });
}

}  // namespace vizlet::cli
