#include "converters/modules/openfoam/FoamCase.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace vizlet::converters::detail {
namespace {

namespace fs = std::filesystem;

constexpr Float64 ConstantTime = -std::numeric_limits<Float64>::infinity();

std::vector<std::string> ListEntries(const fs::path& folder, bool wantsFolders) {
  std::vector<std::string> names;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    std::error_code ignored;
    if (entry.is_directory(ignored) == wantsFolders) names.push_back(entry.path().filename());
  }
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory)
    Fail("{}: {}", folder.string(), error.message());
  std::ranges::sort(names);
  return names;
}

/// The `processorN` folders, or the blocks of the collated `processors`, `processorsN` or `processorsN_A-B`.
std::vector<FoamPath> FindSubdomains(const fs::path& root) {
  std::map<Id, fs::path> plain;
  std::map<std::string, std::map<Id, fs::path>> collated;
  for (const std::string& name : ListFoamFolders(root)) {
    if (!name.starts_with("processor")) continue;
    const std::string ending = name.substr(9);
    Id number = 0;
    if (ending.find_first_not_of("0123456789") == std::string::npos && ParseNumber(ending, number)) {
      plain[number] = root / name;
    } else if (ending.starts_with('s') && ending.find_first_not_of("0123456789_-", 1) == std::string::npos) {
      const std::size_t range = std::min(ending.find('_'), ending.size());
      std::from_chars(ending.data() + std::min(range + 1, ending.size()), ending.data() + ending.size(),
                      number);
      collated[ending.substr(0, range)][number] = root / name;
    }
  }
  std::vector<FoamPath> subdomains;
  if (collated.size() > 1) {
    Fail("it is collated in several ways, as processor{} and processor{}; move all but one away",
         collated.begin()->first, collated.rbegin()->first);
  }
  for (const auto& [number, folder] : collated.empty() ? plain : collated.begin()->second) {
    if (number != std::ssize(subdomains)) Fail("the folder of processor{} is missing", subdomains.size());
    Id blocks = 1;
    if (!collated.empty()) {
      FoamPath mesh{folder / "constant"};
      for (const std::string& region : ListFoamFolders(mesh.Path)) {
        if ((mesh / region / "polyMesh/boundary").IsFile()) mesh = mesh / region;
      }
      blocks = ReadFoamFile(mesh / "polyMesh/boundary", [](FoamFile& file) { return file.CountBlocks(); });
    }
    for (Id block = 0; block < blocks; ++block) subdomains.push_back({folder, block});
  }
  return subdomains;
}

std::optional<FoamRegion> FindRegion(const FoamLayout& layout, const std::string& name) {
  FoamRegion region{name, {}, {}, {}};
  const auto look = [&](Float64 time, const std::string& folder) {
    const FoamPath mesh = layout.Subdomains[0] / folder / name / "polyMesh";
    if (std::error_code ignored; !fs::is_directory(mesh.Path, ignored)) return;
    // Any file of the cells shows a mesh, so that the loss of another is noticed.
    const bool hasCells = (mesh / "faces").IsFile() || (mesh / "owner").IsFile();
    const bool isFirst = hasCells && region.Faces.empty();
    if (hasCells) region.Faces[time] = folder;
    if (isFirst || (mesh / "points").IsFile()) region.Points[time] = folder;
    if (isFirst || (mesh / "boundary").IsFile()) region.Boundary[time] = folder;
  };
  look(ConstantTime, "constant");
  for (const auto& [time, folder] : layout.Times) look(time, folder);
  return region.Faces.empty() ? std::nullopt : std::optional(region);
}

/// `splitMeshRegions` leaves the mesh that it has split, which would count twice.
bool IsSplit(const fs::path& root, const FoamLayout& layout) {
  if (layout.Regions.size() < 2 || !layout.Regions[0].Name.empty()) return false;
  const FoamPath& first = layout.Subdomains[0];
  if (layout.Times.size() > 1 && !ListFoamFiles(first.Path / layout.Times.rbegin()->second).empty())
    return false;
  const FoamRegion& part = layout.Regions[1];
  return FoamPath{root / "constant/regionProperties"}.IsFile() ||
         (first / part.Faces.begin()->second / part.Name / "polyMesh/cellRegionAddressing").IsFile();
}

/// It has no regions if it has no mesh, and no times before its first mesh.
std::shared_ptr<FoamLayout> FindLayout(const fs::path& root, const std::vector<FoamPath>& subdomains) {
  auto layout = std::make_shared<FoamLayout>(FoamLayout{subdomains, {}, {}});
  if (subdomains.empty()) return layout;
  for (const FoamPath& subdomain : subdomains) {
    for (const std::string& name :
         subdomain.Block == 0 ? ListFoamFolders(subdomain.Path) : std::vector<std::string>()) {
      Float64 time = 0;
      const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), time);
      if (error == std::errc() && *end == 0 && std::isfinite(time)) layout->Times.emplace(time, name);
    }
  }
  std::set<std::string> names = {""};
  for (const std::string& folder :
       {std::string("constant"), layout->Times.empty() ? "constant" : layout->Times.rbegin()->second})
    std::ranges::copy(ListFoamFolders(subdomains[0].Path / folder), std::inserter(names, names.end()));
  for (const std::string& name : names) {
    if (std::optional<FoamRegion> region = FindRegion(*layout, name)) layout->Regions.push_back(*region);
  }
  layout->IsSplit = IsSplit(root, *layout);
  if (layout->IsSplit) layout->Regions.erase(layout->Regions.begin());
  std::erase_if(layout->Times, [&](const auto& entry) {
    return std::ranges::all_of(
        layout->Regions, [&](const FoamRegion& region) { return entry.first < region.Faces.begin()->first; });
  });
  return layout;
}

/// Whether the whole case has all that the subdomains have. Having their first time alone shows nothing: its
/// mesh may be the one that a parallel mesher started from.
bool IsReconstructed(const FoamLayout& whole, const FoamLayout& parts) {
  if (parts.Regions.empty()) return true;
  const auto isInWhole = [&](const auto& entry) { return whole.Times.contains(entry.first); };
  if (whole.Regions.empty() || !std::ranges::all_of(parts.Times, isInWhole)) return false;
  if (whole.Times.size() > parts.Times.size()) return true;
  return whole.Times.size() > 1 && std::ranges::all_of(parts.Regions, [&](const FoamRegion& region) {
           const auto list = [&](const FoamLayout& layout) {
             return ListFoamFiles(layout.Subdomains[0].Path / layout.Times.rbegin()->second / region.Name);
           };
           return std::ranges::includes(list(whole), list(parts));
         });
}

}  // namespace

std::optional<FoamMeshPlaces> FoamRegion::FindMesh(const FoamPath& subdomain, Float64 time) const {
  if (time < Faces.begin()->first) return {};
  const auto latest = [&](const FoamTimes& times) {
    return subdomain / std::prev(times.upper_bound(time))->second / Name / "polyMesh";
  };
  return FoamMeshPlaces{latest(Points), latest(Faces), latest(Boundary)};
}

std::vector<FoamStep> FindFoamSteps(const fs::path& root, const std::string& form) {
  std::vector<FoamPath> own;
  if (form != "decomposed") own.push_back({root});
  const auto whole = FindLayout(root, own);
  const auto parts =
      FindLayout(root, form != "reconstructed" ? FindSubdomains(root) : std::vector<FoamPath>());
  if (whole->Regions.empty() && parts->Regions.empty()) {
    Fail("the case has no mesh: there is no {}constant/polyMesh/faces in {}",
         form == "decomposed" ? "processor0/" : "", root.string());
  }
  const bool isReconstructed = IsReconstructed(*whole, *parts);
  std::map<Float64, FoamStep> byTime;
  for (const auto& layout : {isReconstructed ? whole : parts, whole}) {
    for (const auto& [time, folder] : layout->Times) byTime.try_emplace(time, FoamStep{time, folder, layout});
  }
  if (byTime.empty()) return {{ConstantTime, "constant", isReconstructed ? whole : parts}};
  std::vector<FoamStep> steps;
  steps.reserve(byTime.size());
  for (const auto& entry : byTime) steps.push_back(entry.second);
  return steps;
}

std::vector<std::string> ListFoamFiles(const fs::path& folder) {
  constexpr std::string_view copies[] = {"~",     ".bak",      ".BAK", ".old",  ".orig",    ".org",
                                         ".save", ".template", ".m4",  ".foam", ".OpenFOAM"};
  std::set<std::string> names;
  for (std::string name : ListEntries(folder, false)) {
    // decomposePar links this folder to the whole case's, which users delete.
    if (name == "uniform") continue;
    if (name.ends_with(".gz")) name.resize(name.size() - 3);
    const auto isCopy = [&](std::string_view ending) { return name.ends_with(ending); };
    if (name.find_first_of(".#") != 0 && !name.empty() && std::ranges::none_of(copies, isCopy))
      names.insert(name);
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> ListFoamFolders(const fs::path& folder) { return ListEntries(folder, true); }

}  // namespace vizlet::converters::detail
