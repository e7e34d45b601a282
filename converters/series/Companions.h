#pragma once

#include <filesystem>
#include <vector>

namespace vizlet::converters::detail {

/// Whether a file is, by its extension, a text that names the files which hold its data: an XDMF file, an
/// EnSight case, a scan's header or an Abaqus deck.
bool HasCompanions(const std::filesystem::path& path);

/// The existing files that such a text names. Its words are tried as names, so no format's code is loaded.
std::vector<std::filesystem::path> ListCompanions(const std::filesystem::path& path);

}  // namespace vizlet::converters::detail
