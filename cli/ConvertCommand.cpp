#include <algorithm>
#include <filesystem>

#include "cli/Batch.h"
#include "cli/Commands.h"
#include "cli/WriteFlags.h"
#include "converters/Files.h"
#include "program/Activity.h"
#include "program/Console.h"
#include "program/ReadFlags.h"
#include "program/WholeFile.h"

namespace vizlet::cli {
namespace {

void Convert(const Invocation& invocation, const Conversion& conversion) {
  const plugin::Registry& registry = invocation.GetRegistry();
  const plugin::WriteOptions options = GetWriteOptions(invocation);
  converters::CheckOutput(registry, conversion.Output, options);
  const Activity activity("converting " + conversion.Input + " to " + conversion.Output);
  TellAll("warning",
          converters::WriteFile(registry,
                                converters::OpenFile(registry, conversion.Input, GetReadOptions(invocation)),
                                conversion.Output, options, {conversion.Input, conversion.Sharing}));
}

/// A batch makes up its outputs' names, so the user has not agreed to lose a file that has one.
void CheckNothingIsInTheWay(const Conversion& conversion) {
  std::error_code ignored;
  if (std::filesystem::exists(std::filesystem::symlink_status(conversion.Output, ignored)) &&
      ResolvePath(conversion.Output) != ResolvePath(conversion.Input)) {
    throw cont::ErrorFile("cannot convert " + conversion.Input + ": " + conversion.Output +
                          " is in the way; --overwrite replaces it");
  }
}

void ConvertMany(const Invocation& invocation) {
  namespace fs = std::filesystem;
  const std::string format = invocation.Get("--to");
  const std::string extension = format.starts_with('.') ? format : '.' + format;
  const std::string folder = invocation.Get("--into", ".");
  const Int64 jobs =
      invocation.GetInteger("--jobs", std::clamp(std::thread::hardware_concurrency(), 1U, 4U), 1, 256);
  if (extension.find_first_of("./", 1) != std::string::npos)
    throw cont::ErrorUsage("--to " + format + ": a format's extension is needed, such as vtu");

  // Wrong usage is told once, and not for each file.
  GetReadOptions(invocation);

  const plugin::Registry& registry = invocation.GetRegistry();
  BatchTarget target{folder, extension};
  const auto checkOutput = [&] {
    const auto writer =
        converters::CheckOutput(registry, fs::path(folder) / ("*" + extension), GetWriteOptions(invocation));
    target.HoldsTime = static_cast<bool>(writer->WriteSeries);
  };
  try {
    checkOutput();
  } catch (const cont::ErrorFile&) {
    // Only now that the format is known to be right, so that wrong usage leaves no folder behind.
    if (std::error_code error; !fs::create_directories(folder, error) && error)
      throw cont::ErrorFile("cannot make the folder " + folder + ": " + error.message());
    checkOutput();
  }
  RunBatch(PlanBatch(ListBatchInputs(registry, invocation.GetAll("FILES"), target), target),
           static_cast<std::size_t>(jobs), [&](const Conversion& conversion) {
             if (!invocation.Has("--overwrite")) CheckNothingIsInTheWay(conversion);
             Convert(invocation, conversion);
           });
}

void RunConvert(const Invocation& invocation) {
  if (invocation.Has("--to")) return ConvertMany(invocation);
  const std::vector<std::string> files = invocation.GetAll("FILES");
  if (files.size() != 2 || invocation.Has("--into") || invocation.Has("--jobs")) {
    throw cont::ErrorUsage(
        "write `vizlet convert IN OUT` for one file or a quoted pattern, "
        "or `vizlet convert IN... --to FORMAT --into DIR` for "
        "many");
  }
  Convert(invocation, {files[0], files[1]});
}

}  // namespace

Command ConvertCommand() {
  return {
      .Name = "convert",
      .Summary = "Convert a file to the format of OUT's extension, or many files to one format.",
      .Options = WithWriteFlags(WithReadFlags(
          {{.Names = "FILES",
            .Help = "IN and OUT; with --to, the inputs: files, folders or quoted patterns.",
            .IsRequired = true,
            .Repeats = true},
           {"--to", "Convert every file to the format with this extension.", "FORMAT"},
           {"--into", "The folder for those outputs; by default the current one.", "DIR"},
           {"--overwrite", "Replace files that have those outputs' names."},
           {"--jobs", "How many of them to convert at a time; by default one a core, up to 4.", "N"}})),
      .RefusesRanks = true,
      .Examples = {"vizlet convert wing.vtk wing.vtu --compress lzma", "vizlet convert 'step_*.vtk' run.pvd",
                   "vizlet convert runs/*.vtk --to vtu --into converted"},
      .Run = RunConvert};
}

}  // namespace vizlet::cli
