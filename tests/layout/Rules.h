// The rules of docs/architecture.md for folders, includes and headers. Each returns what breaks it.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace vizlet::layout {

/// Each source file, with those of the project that it includes. All paths start at the project's root.
using Includes = std::map<std::string, std::set<std::string>>;
using Faults = std::vector<std::string>;

/// Reads every `.h` and `.cpp` in the folders of `root` that are neither hidden nor builds.
Includes ReadIncludes(const std::filesystem::path& root);

/// Folders with more than 50 source files.
Faults FindCrowdedFolders(const Includes& sources);
/// Includes that do not point down the layers, and files that are in no layer. Tests may include anything.
Faults FindUpwardIncludes(const Includes& sources);
/// Circles among files, and among folders. A folder's `detail` is a part of it.
Faults FindCircles(const Includes& sources);

/// Public headers that `vizlet.h` does not include. One in `viskores/` may be in `viskores.h` instead, not in
/// both.
Faults FindUnreachedHeaders(const Includes& sources);
/// Public headers that `page` does not name under the heading that ends with their folder.
Faults FindUnnamedHeaders(const Includes& sources, const std::string& page);
/// Private headers in a plugin or a public header of the converters, and Viskores' anywhere in the product.
Faults FindForbiddenHeaders(const Includes& sources);

}  // namespace vizlet::layout
