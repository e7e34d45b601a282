// How a module hands its reader to the catalog.
#pragma once

#include <vizlet/plugin/Plugin.h>

#include "converters/build/Unread.h"
#include "converters/text/ReadingProgress.h"

namespace vizlet::converters::detail {

/// An open file that knows its times, lists its contents, and reads one step.
template <typename Reader>
concept StepReader = requires(Reader& reader, const DataRequest& request) {
  { reader.GetTimes() } -> std::convertible_to<std::vector<Float64>>;
  { reader.List() } -> std::same_as<plugin::FileContents>;
  { reader.Read(std::size_t{0}, request) } -> std::same_as<DataTree>;
};

/// Makes a `Reader` of these arguments. Each step's tree gets the notes of `LeaveUnread`. Every rank reads
/// its share if the reader has a `ReadsShares` that says so.
template <StepReader Reader, typename... Arguments>
plugin::FileReader OpenWith(const Arguments&... arguments) {
  const auto reader = std::make_shared<Reader>(arguments...);
  plugin::FileReader file{.Times = reader->GetTimes(),
                          .Read =
                              [reader](std::size_t step, const DataRequest& request) {
                                return WithUnread([&] { return reader->Read(step, request); });
                              },
                          .List = [reader] { return reader->List(); }};
  if constexpr (requires { reader->ReadsShares(); }) file.ReadsShares = reader->ReadsShares();
  return file;
}

/// Defines the format that the catalog declares as `name`, with its progress followed. `open` takes the path,
/// and may take the options.
template <typename Open>
requires std::invocable<Open, std::string> || std::invocable<Open, std::string, plugin::Settings>
void AddModuleFormat(plugin::Plugin& formats, const char* name, const char* summary, const char* extension,
                     Open open) {
  formats.AddFormat({.Name = name,
                     .Summary = summary,
                     .Extensions = {extension},
                     .OpenReader = [open](const std::string& path, const plugin::Settings& options) {
                       return FollowReading([&] {
                         if constexpr (std::invocable<Open, std::string>) {
                           return open(path);
                         } else {
                           return open(path, options);
                         }
                       });
                     }});
}

}  // namespace vizlet::converters::detail
