#include "layout/Rules.h"

#include <algorithm>
#include <fstream>
#include <optional>

namespace vizlet::layout {
namespace {

namespace fs = std::filesystem;

/// From the top down. Folders in one row may not include each other.
const std::vector<std::vector<std::string>> Layers{
    {"gui", "cli", "python", "share"},
    {"engine"},
    {"program"},
    {"converters"},
    {"plugins"},
    {"framework"},
    {"framework/viskores", "framework/trials"},
    {"framework/pipeline"},
    {"framework/plugin"},
    {"framework/mesh"},
    {"framework/comm"},
    {"framework/cont"},
    {"framework/worklet"},
    {"framework/cont/arg"},
    {"framework/cont/data"},
    {"framework/cont/array"},
    {"framework/cont/device"},
    {"framework/exec"},
    {"framework/core"},
};

const std::string Umbrella = "framework/vizlet.h";
const std::string PortingUmbrella = "framework/viskores.h";

bool IsUmbrella(const std::string& file) { return file == Umbrella || file == PortingUmbrella; }

std::string FolderOf(const std::string& file) { return fs::path(file).parent_path(); }

bool IsBelow(const std::string& path, const std::string& folder) {
  return (path + '/').starts_with(folder + '/');
}

/// The folder that a file counts as a part of.
std::string PartOf(const std::string& file) {
  // Programs include it by this path, and every array is built on it.
  if (file == "framework/cont/Storage.h") return "framework/cont/array";
  const std::string folder = FolderOf(file);
  return folder.ends_with("/detail") ? FolderOf(folder) : folder;
}

struct Layer {
  std::size_t Depth;
  std::string Folder;
};

std::optional<Layer> FindLayer(const std::string& file) {
  const std::string part = PartOf(file);
  std::optional<Layer> found;
  for (std::size_t depth = 0; depth < Layers.size(); ++depth) {
    for (const std::string& folder : Layers[depth]) {
      const bool holds = folder == "framework" ? part == folder : IsBelow(part, folder);
      if (holds && (!found || folder.size() > found->Folder.size())) found = Layer{depth, folder};
    }
  }
  return found;
}

bool IsPublicHeader(const std::string& file) {
  if (!file.ends_with(".h")) return false;
  const auto isPrivate = [](const fs::path& name) {
    return name == "detail" || name == "ranks" || name == "trials" || name == "mpi" || name == "cuda";
  };
  return FolderOf(file) == "converters" ||
         (IsBelow(file, "framework") && std::ranges::none_of(fs::path(file), isPrivate));
}

/// The project's file that a line includes, looked for as the build does.
std::optional<std::string> FindIncluded(const std::string& line, const std::string& file,
                                        const Includes& sources) {
  if (!line.starts_with("#include ")) return {};
  const std::size_t first = line.find_first_of("<\"") + 1;
  const std::string name = line.substr(first, line.find_first_of(">\"", first) - first);
  std::vector<fs::path> places{FolderOf(file) + '/' + name, name, "tests/" + name};
  if (name.starts_with("vizlet/")) places = {"framework/" + name.substr(7), name.substr(7)};
  if (IsBelow(file, "plugins")) places.emplace_back(file.substr(0, file.find('/', 8)) + '/' + name);
  for (const fs::path& place : places) {
    if (const std::string path = place.lexically_normal(); sources.contains(path)) return path;
  }
  return {};
}

/// Walks depth first. An edge to a node on the `way` closes a circle.
void AddCircles(const Includes& edges, const std::string& node, std::vector<std::string>& way,
                std::set<std::string>& seen, Faults& faults) {
  if (auto step = std::ranges::find(way, node); step != way.end()) {
    std::string circle;
    for (; step != way.end(); ++step) circle += *step + " -> ";
    faults.push_back(circle + node);
    return;
  }
  if (!seen.insert(node).second || !edges.contains(node)) return;
  way.push_back(node);
  for (const std::string& next : edges.at(node)) AddCircles(edges, next, way, seen, faults);
  way.pop_back();
}

std::string DescribeInclude(const std::string& file, const std::string& header) {
  return file + " includes " + header;
}

}  // namespace

Includes ReadIncludes(const fs::path& root) {
  Includes sources;
  for (const fs::path& top : fs::directory_iterator(root)) {
    const std::string name = top.filename();
    if (!fs::is_directory(top) || name.starts_with('.') || name.starts_with("build") ||
        fs::exists(top / "CMakeCache.txt"))
      continue;
    for (const fs::path& path : fs::recursive_directory_iterator(top)) {
      if (path.extension() == ".h" || path.extension() == ".cpp") sources[path.lexically_relative(root)];
    }
  }
  for (auto& [file, included] : sources) {
    std::ifstream text(root / file);
    for (std::string line; std::getline(text, line);) {
      if (const std::optional<std::string> found = FindIncluded(line, file, sources)) included.insert(*found);
    }
  }
  return sources;
}

Faults FindCrowdedFolders(const Includes& sources) {
  std::map<std::string, int> counts;
  for (const auto& source : sources) ++counts[FolderOf(source.first)];
  Faults faults;
  for (const auto& [folder, count] : counts) {
    if (count > 50) faults.push_back(folder + " has " + std::to_string(count) + " files");
  }
  return faults;
}

Faults FindUpwardIncludes(const Includes& sources) {
  Faults faults;
  for (const auto& [file, included] : sources) {
    if (IsBelow(file, "tests")) continue;
    const std::optional<Layer> from = FindLayer(file);
    if (!from) {
      faults.push_back(file + " is in no layer");
      continue;
    }
    for (const std::string& header : included) {
      const std::optional<Layer> to = FindLayer(header);
      if (!to || (to->Folder != from->Folder && to->Depth <= from->Depth))
        faults.push_back(DescribeInclude(file, header));
    }
  }
  return faults;
}

Faults FindCircles(const Includes& sources) {
  Includes edges = sources;
  for (const auto& [file, included] : sources) {
    for (const std::string& header : included) {
      if (PartOf(file) != PartOf(header)) edges[PartOf(file)].insert(PartOf(header));
    }
  }
  Faults faults;
  std::vector<std::string> way;
  std::set<std::string> seen;
  for (const auto& node : edges) AddCircles(edges, node.first, way, seen, faults);
  return faults;
}

Faults FindUnreachedHeaders(const Includes& sources) {
  Faults faults;
  for (const auto& source : sources) {
    const std::string& file = source.first;
    if (!IsBelow(file, "framework") || !IsPublicHeader(file) || IsUmbrella(file)) continue;
    const bool isForPorting =
        IsBelow(file, "framework/viskores") && sources.at(PortingUmbrella).contains(file);
    if (sources.at(Umbrella).contains(file) == isForPorting) faults.push_back(file);
  }
  return faults;
}

Faults FindUnnamedHeaders(const Includes& sources, const std::string& page) {
  Faults faults;
  for (const auto& source : sources) {
    const std::string& file = source.first;
    if (!IsPublicHeader(file) || IsUmbrella(file)) continue;
    const std::string folder = FolderOf(IsBelow(file, "framework") ? file.substr(file.find('/') + 1) : file);
    const std::size_t heading = page.find('`' + folder + "/`\n");
    if (heading == std::string::npos ||
        page.find('`' + fs::path(file).filename().string() + '`', heading) >= page.find("\n#", heading))
      faults.push_back(file);
  }
  return faults;
}

Faults FindForbiddenHeaders(const Includes& sources) {
  Faults faults;
  for (const auto& [file, included] : sources) {
    if (IsBelow(file, "tests") || IsBelow(file, "framework/viskores") || IsUmbrella(file)) continue;
    const bool isPlugin = IsBelow(file, "plugins");
    const bool needsPublic =
        isPlugin || IsBelow(file, "share") || (IsBelow(file, "converters") && IsPublicHeader(file));
    for (const std::string& header : included) {
      const bool isOwn = isPlugin && IsBelow(header, file.substr(0, file.find('/', 8)));
      const bool isForPorting = IsBelow(header, "framework/viskores") || header == PortingUmbrella;
      if (isForPorting || (needsPublic && !isOwn && !IsPublicHeader(header)))
        faults.push_back(DescribeInclude(file, header));
    }
  }
  return faults;
}

}  // namespace vizlet::layout
