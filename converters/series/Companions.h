#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Whether a file may be, by its extension, a text that names the files which hold its data: an XDMF file, an
/// EnSight case, a scan's header or an Abaqus deck.
bool HasCompanions(const std::filesystem::path& path);

/// The existing files that such a text names. Its words are tried as names, so no format's code is loaded.
std::vector<std::filesystem::path> ListCompanions(const std::filesystem::path& path);

/// The file that `name` stands for in `includer`, which is the `deck` or one of the files that it includes.
VIZLET_EXPORT std::optional<std::filesystem::path> FindIncludedFile(std::string name,
                                                                    const std::filesystem::path& deck,
                                                                    const std::filesystem::path& includer);

}  // namespace vizlet::converters::detail
