#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/core/Text.h>

#include "cli/Commands.h"
#include "cli/FilterHelp.h"
#include "program/Console.h"

namespace vizlet::cli {
namespace {

using Formats = std::vector<std::shared_ptr<const plugin::Format>>;

/// The format with this name, or else with this extension.
std::shared_ptr<const plugin::Format> GetFormat(const Formats& formats, const std::string& name) {
  std::vector<std::string> names;
  for (const auto& format : formats) {
    if (format->Name == name) return format;
    names.push_back(format->Name);
  }
  for (const auto& format : formats) {
    if (std::ranges::count(format->Extensions, Lowered(name.starts_with('.') ? name : '.' + name)) > 0)
      return format;
  }
  throw cont::ErrorUsage(fmt::format(R"(no format "{}"; {})", name, SuggestNames(name, names, "formats")));
}

std::vector<std::string> ListWriteFlags(const plugin::Format& format) {
  std::vector<std::string> flags;
  if (format.TakesAscii) flags.emplace_back("--ascii");
  if (format.TakesVersion) flags.emplace_back("--legacy-version");
  if (format.TakesCompression) flags.emplace_back("--compress");
  return flags;
}

std::string DescribePaths(const plugin::Format& format) {
  std::vector<std::string> paths = format.Extensions;
  if (format.Recognizes) paths.emplace_back("by content");
  return fmt::format("{}", fmt::join(paths, ", "));
}

std::string DescribeUse(const plugin::Format& format) {
  return !format.CanWrite() ? "read" : format.CanRead() ? "read, write" : "write";
}

std::string FormatAsText(const plugin::Format& format) {
  std::vector<std::vector<std::string>> facts{{"Paths", DescribePaths(format)}, {"Can", DescribeUse(format)}};
  if (const auto flags = ListWriteFlags(format); !flags.empty())
    facts.push_back({"Writing takes", fmt::format("{}", fmt::join(flags, ", "))});
  return fmt::format("{}: {}\n{}\n{}", format.Name, Printable(format.Summary), AlignColumns(facts, "  "),
                     format.Options.empty() ? "It has no options for --read.\n"
                                            : "Options for --read\n" + ParametersAsText(format.Options));
}

Json FormatAsJson(const plugin::Format& format) {
  return {{"name", format.Name},
          {"summary", format.Summary},
          {"extensions", format.Extensions},
          {"by_content", static_cast<bool>(format.Recognizes)},
          {"read", format.CanRead()},
          {"write", format.CanWrite()},
          {"write_flags", ListWriteFlags(format)},
          {"options", ParametersAsJson(format.Options)}};
}

void RunFormats(const Invocation& invocation) {
  Formats formats = invocation.GetRegistry().GetFormats();
  if (invocation.Has("NAME")) formats = {GetFormat(formats, invocation.Get("NAME"))};
  if (invocation.Has("--json")) {
    Json json = Json::array();
    for (const auto& format : formats) json.push_back(FormatAsJson(*format));
    return Print(ToText(json));
  }
  if (invocation.Has("NAME")) return Print(FormatAsText(*formats.front()));
  std::vector<std::vector<std::string>> rows;
  for (const auto& format : formats)
    rows.push_back({format->Name, DescribeUse(*format), DescribePaths(*format), format->Summary});
  Print("Formats\n" + AlignColumns(rows, "  ") + "\n`vizlet formats NAME` gives one's options.\n");
}

}  // namespace

Command FormatsCommand() {
  return {
      .Name = "formats",
      .Summary = "List the file formats, or one format's options.",
      .Options = {{"NAME", "The format to describe, or one of its extensions."}, {"--json", "Print JSON."}},
      .Examples = {"vizlet formats vtu"},
      .Run = RunFormats};
}

}  // namespace vizlet::cli
