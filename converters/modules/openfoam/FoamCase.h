// Where a case keeps its files.
#pragma once

#include <map>

#include "converters/modules/openfoam/FoamMesh.h"

namespace vizlet::converters::detail {

/// The names of time folders by their times. `constant` is before all others.
using FoamTimes = std::map<Float64, std::string>;

struct FoamRegion {
  /// Empty for the default region.
  std::string Name;
  /// The folders in which each file of its mesh changes.
  FoamTimes Points, Faces, Boundary;

  /// Nothing if it has no mesh yet at that time.
  std::optional<FoamMeshPlaces> FindMesh(const FoamPath& subdomain, Float64 time) const;
};

/// A case in one of its forms: whole, as one subdomain, or decomposed.
struct FoamLayout {
  std::vector<FoamPath> Subdomains;
  FoamTimes Times;
  std::vector<FoamRegion> Regions;
  /// Whether the default region is left out, since it is only what the others were split from.
  bool IsSplit = false;
};

struct FoamStep {
  Float64 Time;
  std::string Folder;
  std::shared_ptr<const FoamLayout> Layout;
};

/// The steps of the case in `root`, in order; for one without times, its constant mesh at an infinite time.
/// `form` is `auto`, `reconstructed` or `decomposed`.
std::vector<FoamStep> FindFoamSteps(const std::filesystem::path& root, const std::string& form);

/// The sorted names of the files in a folder that may be fields, without `.gz`, and those of its folders. A
/// folder that is not there has none.
std::vector<std::string> ListFoamFiles(const std::filesystem::path& folder);
std::vector<std::string> ListFoamFolders(const std::filesystem::path& folder);

}  // namespace vizlet::converters::detail
