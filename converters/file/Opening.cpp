#include "converters/file/Opening.h"

#include <algorithm>
#include <filesystem>

#include <vizlet/cont/data/Validate.h>
#include <vizlet/core/Text.h>
#include <vizlet/plugin/Selection.h>

#include "converters/build/StepMemory.h"
#include "converters/file/Guard.h"

namespace vizlet::converters::detail {
namespace {

plugin::Settings CompleteOptions(const plugin::Format& format, const std::string& path,
                                 plugin::Settings options) {
  plugin::Settings own = options;
  own.erase(plugin::FieldsOption);
  own.erase(plugin::BlocksOption);
  try {
    if (format.Options.empty() && !own.empty())
      throw cont::ErrorUsage(
          fmt::format("{} has no options, so leave out {}", format.Summary, own.begin()->first));
    plugin::CheckSettings(format.Options, own);
  } catch (cont::Error& error) {
    error.AddContext("cannot read " + path);
    throw;
  }
  options.merge(plugin::SettleChoices(format.Options, own));
  for (const plugin::Parameter& option : plugin::Flatten(format.Options))
    options.try_emplace(option.Name, option.Default);
  return options;
}

/// The last part of a path, also of a folder's that ends in a slash.
std::string GetLastName(const std::filesystem::path& path) {
  return (path.has_filename() ? path : path.parent_path()).filename();
}

}  // namespace

std::vector<FormatPointer> FindFormats(const plugin::Registry& registry, std::string_view path,
                                       bool forWriting, std::string& cause) {
  std::vector<FormatPointer> found;
  const std::string name = Lowered(path);
  std::size_t longest = 0;
  std::vector<std::string> known;
  for (const FormatPointer& format : registry.GetFormats()) {
    for (const std::string& extension : format->Extensions) {
      const bool matches = name.ends_with(extension);
      if (forWriting ? !format->CanWrite() : !format->CanRead()) {
        if (matches)
          cause = fmt::format("{} cannot be {}; ", format->Summary, forWriting ? "written" : "read");
        continue;
      }
      known.push_back(extension);
      if (!matches || extension.size() < longest) continue;
      if (std::exchange(longest, extension.size()) < extension.size()) found.clear();
      found.push_back(format);
    }
  }
  if (!found.empty()) return found;
  const std::string extension = std::filesystem::path(path).extension();
  if (cause.empty())
    cause = extension.empty() ? "the name has no extension; "
                              : fmt::format("no format has the extension {}; ", Quoted(extension));
  cause += SuggestNames(extension, known, "extensions");
  return found;
}

FormatPointer FindByContent(const std::vector<FormatPointer>& formats, const std::string& path) {
  const auto found = std::ranges::find_if(formats, [&](const FormatPointer& format) {
    return format->CanRead() && format->Recognizes && format->Recognizes(path);
  });
  return found != formats.end() ? *found : nullptr;
}

FormatPointer FindReadingFormat(const plugin::Registry& registry, const std::string& path) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) Fail("{}", error ? error.message() : "there is no such file");
  const bool isFolder = std::filesystem::is_directory(path, error);
  std::string cause;
  const std::vector<FormatPointer> claiming =
      isFolder ? std::vector<FormatPointer>() : FindFormats(registry, path, false, cause);
  if (claiming.size() == 1 && claiming[0]->Name != LooseTableFormat) return claiming[0];
  if (FormatPointer format = FindByContent(claiming, path)) return format;
  const auto takesAny = std::ranges::find_if(claiming, [](const FormatPointer& format) {
    return !format->Recognizes && format->Name != LooseTableFormat;
  });
  if (takesAny != claiming.end()) return *takesAny;
  const auto loose = std::ranges::find(claiming, LooseTableFormat, &plugin::Format::Name);
  if (!claiming.empty() && loose == claiming.end()) return claiming[0];
  if (FormatPointer format = FindByContent(registry.GetFormats(), path)) return format;
  if (claiming.empty()) Fail("{}", isFolder ? "it is a folder" : cause);
  return *loose;
}

plugin::FileReader OpenWithFormat(const plugin::Registry& registry, const std::string& path,
                                  const plugin::Settings& options) {
  const auto onThisFile = [failure = "cannot read " + path](const std::invocable auto& work) {
    return OnFile(failure, [&] {
      const Guarded guarded(failure);
      return work();
    });
  };
  const FormatPointer format = onThisFile([&] { return FindReadingFormat(registry, path); });
  const auto checkThread = [isSafe = format->IsThreadSafe] {
    if (!isSafe && StepMemory::IsReadingAhead()) Fail("its format cannot be read ahead");
  };
  checkThread();
  const plugin::Settings complete = CompleteOptions(*format, path, options);
  plugin::FileReader file = onThisFile([&] { return format->OpenReader(path, complete); });
  // The format keeps its plugin loaded, so it goes after the reader's functions.
  const auto own = std::make_shared<const std::pair<FormatPointer, plugin::FileReader>>(format, file);
  file.Read = [=, name = GetLastName(path)](std::size_t step, const DataRequest& request) {
    checkThread();
    return onThisFile([&] {
      if (const std::size_t steps = std::max<std::size_t>(own->second.Times.size(), 1); step >= steps)
        Fail("it has {} time steps, so there is no step {}", steps, step);
      DataTree tree = own->second.Read(step, request);
      cont::Validate(tree);
      tree.Name = name;
      return tree;
    });
  };
  if (file.List) file.List = [=] { return onThisFile(own->second.List); };
  if (file.MeasureVolume) {
    file.MeasureVolume = [=](std::size_t step, const DataRequest& request) {
      return onThisFile([&] { return own->second.MeasureVolume(step, request); });
    };
  }
  return file;
}

std::optional<plugin::VolumeSize> MeasureVolumeOfFile(const plugin::Registry& registry,
                                                      const std::string& path,
                                                      const plugin::Settings& options, std::size_t step,
                                                      const DataRequest& request) {
  const plugin::FileReader file = OpenWithFormat(registry, path, options);
  const bool hasStep = step < std::max<std::size_t>(file.Times.size(), 1);
  return file.MeasureVolume && hasStep ? file.MeasureVolume(step, request) : std::nullopt;
}

}  // namespace vizlet::converters::detail
