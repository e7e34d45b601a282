#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <vizlet/pipeline/Step.h>

namespace vizlet::cli {

/// One thing that may be typed after a command's name.
struct Option {
  /// `--json` or `-o,--output`; a name without dashes, such as `FILE`, is given by its position.
  std::string Names;
  /// One sentence.
  std::string Help;
  /// What help calls the value after a dashed name. Without one, and without choices, it is a flag.
  std::string Value = {};
  std::vector<std::string> Choices = {};
  bool IsRequired = false;
  bool Repeats = false;

  /// The last of its names.
  std::string GetKey() const { return Names.substr(Names.rfind(',') + 1); }
  /// What follows the name; empty for a flag.
  std::string DescribeValue() const {
    std::string value = Value;
    for (const std::string& choice : Choices) value += (value.empty() ? "" : "|") + choice;
    return value;
  }
};

/// What every command takes, and what those that take filters do.
inline const Option PluginOption{
    .Names = "--plugin",
    .Help = "Also load this shared object or Python file, or each one in this folder; repeatable.",
    .Value = "PATH",
    .Repeats = true};
inline const Option FilterOption{.Names = "-f,--filter",
                                 .Help = "Apply this filter; repeatable. `vizlet filters` lists them.",
                                 .Value = "NAME [KEY=VALUE ...]"};

/// What the user typed. An option is asked for by the last of its names.
class Invocation {
public:
  using Given = std::map<std::string, std::vector<std::string>>;

  Invocation(std::vector<std::string> words, Given given, std::vector<pipeline::Step> steps);

  bool Has(const std::string& option) const { return given_.contains(option); }
  /// The value of an option, or `fallback` if it was left out.
  std::string Get(const std::string& option, const std::string& fallback = {}) const;
  std::vector<std::string> GetAll(const std::string& option) const;
  /// The input that the values of an option stand for: none, one path, or the series of several.
  std::string GetInput(const std::string& option) const;
  /// Throws `ErrorUsage` unless the value is a whole number from `least` to `most`.
  Int64 GetInteger(const std::string& option, Int64 fallback, Int64 least, Int64 most) const;

  /// One for each `-f`.
  const std::vector<pipeline::Step>& GetSteps() const { return steps_; }
  /// Every word after the program's name.
  const std::vector<std::string>& GetWords() const { return words_; }

  /// The plugins on the search path and those named by `--plugin`, loaded by the first call.
  plugin::Registry& GetRegistry() const;

private:
  std::vector<std::string> words_;
  Given given_;
  std::vector<pipeline::Step> steps_;
  mutable std::shared_ptr<plugin::Registry> registry_;
};

/// A command as data, from which parsing and `--help` come. Each also takes `--plugin`.
struct Command {
  std::string Name;
  std::string Summary;
  std::vector<Option> Options = {};
  /// Whether it takes `-f NAME [KEY=VALUE ...]`.
  bool TakesFilters = false;
  /// Whether the processes that `mpirun` starts do it together.
  bool RunsOnRanks = false;
  /// Whether several of them must not do it each by itself, since they would race to write its files.
  bool RefusesRanks = false;
  /// Whether it serves other programs, and help leaves it out.
  bool IsHidden = false;
  /// Shown at the end of the help.
  std::vector<std::string> Examples = {};
  /// Fails by throwing. Unset for a command that only groups others.
  std::function<void(const Invocation&)> Run = {};
  std::vector<Command> Subcommands = {};

  /// With `-f` and `--plugin` where it takes them.
  std::vector<Option> ListAllOptions() const {
    std::vector<Option> all = Options;
    if (TakesFilters) all.push_back(FilterOption);
    if (Run) all.push_back(PluginOption);
    return all;
  }
};

/// The whole of a program's `main`: parses the words, runs the command and gives the exit status, which is 0
/// when done, 2 for wrong usage and 1 for any other failure, a crash included.
int RunProgram(const Command& program, int argc, const char* const* argv);

}  // namespace vizlet::cli
