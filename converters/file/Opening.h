// From a path to its format, and to a reader whose failures name the file.
#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

using FormatPointer = std::shared_ptr<const plugin::Format>;

/// Does `work`, and turns whatever it throws into an `ErrorFile` that starts with `failure`.
template <std::invocable Work>
auto OnFile(const std::string& failure, const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    Fail("{}: out of memory", failure);
  } catch (const std::system_error& error) {
    Fail("{}: {}", failure, error.code().message());
  } catch (const std::exception& error) {
    Fail("{}: {}", failure, error.what());
  }
}

/// The formats with the longest extension that ends `path`. If there is none, `cause` says why.
std::vector<FormatPointer> FindFormats(const plugin::Registry& registry, std::string_view path,
                                       bool forWriting, std::string& cause);

/// The format of the extensions that any text may have, such as `.txt` and `.dat`. It gives way to every
/// format that recognizes a file.
inline constexpr const char* LooseTableFormat = "table";

/// The first of `formats` that recognizes a file or folder; null if none does.
FormatPointer FindByContent(const std::vector<FormatPointer>& formats, const std::string& path);

/// The only format with the path's extension. Among several, or without one, the content decides.
FormatPointer FindReadingFormat(const plugin::Registry& registry, const std::string& path);

/// Opens a file with its format, which gets the checked `options`. What it reads is validated, and has the
/// file's name. A choice of fields or blocks among the options is passed on, but not applied.
plugin::FileReader OpenWithFormat(const plugin::Registry& registry, const std::string& path,
                                  const plugin::Settings& options);

/// `FileReader::MeasureVolume` for a file of a set or a series.
std::optional<plugin::VolumeSize> MeasureVolumeOfFile(const plugin::Registry& registry,
                                                      const std::string& path,
                                                      const plugin::Settings& options, std::size_t step,
                                                      const DataRequest& request);

}  // namespace vizlet::converters::detail
