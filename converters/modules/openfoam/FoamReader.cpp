// Each rank first makes the same outline of a step's blocks, from the first subdomain's patches. It then
// reads its own subdomains, whose parts of each block become that block's pieces.
#include <algorithm>
#include <cmath>
#include <mutex>
#include <set>

#include <vizlet/cont/Append.h>

#include "converters/build/Share.h"
#include "converters/build/Unread.h"
#include "converters/modules/common/ModuleFormat.h"
#include "converters/modules/common/Wanted.h"
#include "converters/modules/openfoam/FoamCase.h"
#include "converters/modules/openfoam/FoamFields.h"
#include "converters/modules/openfoam/FoamZones.h"
#include "converters/text/ReadingProgress.h"

namespace vizlet::converters::detail {
namespace {

constexpr const char* VolumeName = "internalMesh";
constexpr const char* PatchesName = "boundary";
constexpr const char* CloudsName = "lagrangian";
constexpr const char* DefaultRegionName = "defaultRegion";

/// The pieces of each wanted block of a region, by the names of the block's group and of the block.
using RegionPieces = std::map<std::pair<std::string, std::string>, std::vector<DataSet>>;

std::set<std::string> FindClouds(const FoamStep& step, const FoamRegion& region) {
  std::set<std::string> clouds;
  for (const FoamPath& subdomain : step.Layout->Subdomains) {
    if (subdomain.Block > 0) continue;
    for (const std::string& name : ListFoamFolders(subdomain.Path / step.Folder / region.Name / CloudsName))
      clouds.insert(name);
  }
  return clouds;
}

std::vector<std::string> ListWanted(std::initializer_list<FoamPath> folders, const DataRequest& request) {
  std::set<std::string> names;
  for (const FoamPath& folder : folders) {
    for (const std::string& name : ListFoamFiles(folder.Path)) {
      if (WantsFieldNamed(request, name)) names.insert(name);
    }
  }
  return {names.begin(), names.end()};
}

bool HasRegions(const FoamLayout& layout) { return !layout.Regions.back().Name.empty(); }

class FoamReader {
public:
  FoamReader(std::filesystem::path root, const std::string& form)
      : root_(std::move(root)), steps_(FindFoamSteps(root_, form)) {}

  static bool ReadsShares() { return true; }

  std::vector<Float64> GetTimes() const {
    std::vector<Float64> times;
    for (const FoamStep& step : steps_) {
      if (std::isfinite(step.Time)) times.push_back(step.Time);
    }
    return times;
  }

  plugin::FileContents List() const {
    std::set<std::string> blocks;
    std::map<std::string, Field> fields;
    const auto declare = [&](const FoamPath& folder) {
      for (const std::string& name : ListFoamFiles(folder.Path)) {
        try {
          const auto field = fields.contains(name) ? std::nullopt : DeclareFoamField(folder / name);
          if (field && !field->IsWholeDataSetField()) fields.emplace(name, *field);
        } catch (const cont::ErrorFile&) {
          // Damage, as in the step that a solver is writing, is for the reading of that field to report.
          fields.emplace(name, cont::make_FieldCell(name, {ScalarType::Float64, 1}));
        }
      }
    };
    plugin::FileContents contents;
    for (const FoamStep& step : steps_) {
      for (const std::string& path : ListBlocks(MakeOutline(step))) {
        if (blocks.insert(path).second) contents.Blocks.push_back(path);
      }
      for (const FoamRegion& region : step.Layout->Regions) {
        if (std::isfinite(step.Time)) declare(step.Layout->Subdomains[0] / step.Folder / region.Name);
        for (const std::string& cloud : FindClouds(step, region)) {
          for (const FoamPath& subdomain : step.Layout->Subdomains)
            declare({subdomain.Path / step.Folder / region.Name / CloudsName / cloud});
        }
      }
    }
    for (const auto& entry : fields) contents.Fields.push_back(entry.second);
    const FoamStep& last = steps_.back();
    for (const FoamRegion& region : last.Layout->Regions) {
      const std::optional<FoamMeshPlaces> places = region.FindMesh(last.Layout->Subdomains[0], last.Time);
      for (const Field& zone : places ? DeclareFoamZones(places->Faces) : std::vector<Field>()) {
        if (fields.emplace(zone.GetName(), zone).second) contents.Fields.push_back(zone);
      }
    }
    return contents;
  }

  DataTree Read(std::size_t number, const DataRequest& request) {
    const std::lock_guard lock(mutex_);
    const FoamStep& step = steps_[number];
    const FoamLayout& layout = *step.Layout;
    if (std::exchange(cachedLayout_, &layout) != &layout) meshes_.clear();
    if (layout.IsSplit) LeaveUnread("the mesh that the regions were split from");
    DataTree tree = MakeOutline(step);
    const std::vector<BlockSlot> slots = FindSlots(tree, request);
    const std::size_t top = HasRegions(layout) ? 1 : 0;
    const auto keyOf = [&](const BlockSlot& slot) { return std::pair(slot.Path[top], slot.Path.back()); };
    const Id count = std::ssize(layout.Subdomains);
    for (const FoamRegion& region : layout.Regions) {
      std::vector<BlockSlot> wanted;
      RegionPieces pieces;
      for (const BlockSlot& slot : slots) {
        const bool isOwn =
            top == 0 || slot.Path[0] == (region.Name.empty() ? DefaultRegionName : region.Name);
        if (isOwn && slot.IsWanted && slot.Path.size() > top) pieces[keyOf(wanted.emplace_back(slot))];
      }
      for (Id subdomain = 0; subdomain < count && !wanted.empty(); ++subdomain) {
        const std::optional<plugin::RankShare> share = GetShareOfItem(request.Share, subdomain, count);
        if (share && share->Rank == 0) ReadSubdomain(step, region, subdomain, request, pieces);
      }
      for (const BlockSlot& slot : wanted)
        slot.Block->Leaf = JoinPieces(std::exchange(pieces[keyOf(slot)], {}), count > 1);
    }
    return tree;
  }

private:
  DataTree MakeOutline(const FoamStep& step) const {
    DataTree tree;
    for (const FoamRegion& region : step.Layout->Regions) {
      DataTree& group =
          HasRegions(*step.Layout)
              ? tree.Blocks.emplace_back(MakeGroup(region.Name.empty() ? DefaultRegionName : region.Name))
              : tree;
      const std::optional<FoamMeshPlaces> places = region.FindMesh(step.Layout->Subdomains[0], step.Time);
      if (!places) continue;
      DataTree patches = MakeGroup(PatchesName);
      for (const FoamPatch& patch : ReadFoamPatches(places->Boundary / "boundary")) {
        if (patch.Whole == patch.Name) patches.Blocks.push_back(MakeGroup(patch.Name));
      }
      group.Blocks = {MakeGroup(VolumeName), patches};
      // A cloud has its place before its first particle is injected.
      std::set<std::string> names = FindClouds(step, region);
      names.merge(FindClouds(steps_.back(), region));
      if (!names.empty()) group.Blocks.push_back(MakeGroup(CloudsName));
      for (const std::string& name : names) group.Blocks.back().Blocks.push_back(MakeGroup(name));
    }
    return tree;
  }

  void ReadSubdomain(const FoamStep& step, const FoamRegion& region, Id number, const DataRequest& request,
                     RegionPieces& pieces) {
    const std::vector<FoamPath>& subdomains = step.Layout->Subdomains;
    ReportReading(AsSize(number), subdomains.size());
    const FoamPath folder = subdomains[AsSize(number)] / step.Folder / region.Name;
    FoamMesh& mesh = meshes_[{region.Name, number}];
    mesh.Update(*region.FindMesh(subdomains[AsSize(number)], step.Time));
    // One `processorN` folder can be opened as a case of its own.
    if (mesh.LastNeighbour >= std::ssize(subdomains) && subdomains[0].Path != root_)
      Fail("the folder of processor{} is missing", mesh.LastNeighbour);
    bool wantsMesh = false;
    for (auto& [key, own] : pieces) {
      wantsMesh = wantsMesh || key.first != CloudsName;
      const FoamPath cloud = folder / CloudsName / key.second;
      if (key.first != CloudsName || ListFoamFiles(cloud.Path).empty()) continue;
      if (auto particles = ReadFoamCloud(cloud, ListWanted({cloud}, request), mesh))
        own.push_back(*particles);
    }
    if (!wantsMesh) return;
    FoamBlocks blocks{mesh.Volume, {}};
    for (const FoamSurface& surface : mesh.Surfaces) {
      const bool isWanted = pieces.contains({PatchesName, surface.Patch.Whole});
      blocks.Surfaces.push_back(isWanted ? std::optional(surface.Mesh) : std::nullopt);
    }
    if (std::isfinite(step.Time)) {
      const FoamPath first = subdomains[0] / step.Folder / region.Name;
      for (const std::string& name : ListWanted({first, folder}, request)) {
        const bool isHere = (folder / name).IsFile();
        if (isHere && (first / name).IsFile()) {
          AddFoamField(folder / name, root_, mesh, blocks);
        } else if (DeclareFoamField((isHere ? folder : first) / name)) {
          Fail("{} is missing, though another subdomain has that field",
               ((isHere ? first : folder) / name).Locate());
        }
      }
    }
    AddFoamZones(mesh, request, blocks);
    const auto volume = pieces.find({VolumeName, VolumeName});
    if (volume != pieces.end() && mesh.Volume.GetNumberOfCells() > 0) volume->second.push_back(blocks.Volume);
    for (std::size_t index = 0; const std::optional<DataSet>& surface : blocks.Surfaces) {
      if (surface) pieces[{PatchesName, mesh.Surfaces[index].Patch.Whole}].push_back(*surface);
      ++index;
    }
  }

  static std::optional<DataSet> JoinPieces(const std::vector<DataSet>& pieces, bool isDecomposed) {
    if (pieces.empty()) return {};
    DataSet joined =
        cont::Append(pieces, {.Noun = "piece", .RecordsPieces = true, .OnLeftOut = [](const Field& field) {
                                LeaveUnread(Describe(field) + ", which only some subdomains have");
                              }});
    // Other ranks may have read the other pieces.
    if (isDecomposed && joined.GetPieces().empty())
      joined.SetPieces({{joined.GetNumberOfPoints(), joined.GetNumberOfCells()}});
    return joined;
  }

  std::filesystem::path root_;
  std::vector<FoamStep> steps_;
  std::mutex mutex_;
  /// The meshes of the last step that was read, by region and subdomain.
  std::map<std::pair<std::string, Id>, FoamMesh> meshes_;
  const FoamLayout* cachedLayout_ = nullptr;
};

plugin::FileReader OpenFoamCase(const std::string& path, const plugin::Settings& options) {
  std::filesystem::path root = path;
  if (!std::filesystem::is_directory(root)) root = root.has_parent_path() ? root.parent_path() : ".";
  return OpenWith<FoamReader>(root, options.at("case"));
}

}  // namespace
}  // namespace vizlet::converters::detail

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::converters::detail;
  AddModuleFormat(plugin, "openfoam", "OpenFOAM", ".foam", OpenFoamCase);
}
