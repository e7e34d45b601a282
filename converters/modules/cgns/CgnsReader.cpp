#include <algorithm>
#include <map>
#include <set>

#include <vizlet/cont/MapFields.h>

#include "converters/build/Unread.h"
#include "converters/modules/cgns/CgnsMesh.h"
#include "converters/modules/common/Databases.h"
#include "converters/modules/common/JoinedVariables.h"
#include "converters/modules/common/ModuleFormat.h"
#include "converters/modules/common/SolverFields.h"
#include "converters/modules/common/Wanted.h"
#include "converters/text/ReadingProgress.h"

namespace vizlet::converters::detail {
namespace {

using CgnsFieldVisitor = std::function<void(const CgnsArrays& set, const JoinedVariable& variable)>;

/// Visits the fields of the sets that a step has. Where two have one name, the later gets its set's too.
void ForEachCgnsField(const CgnsBase& base, const std::vector<CgnsArrays>& sets, std::size_t step,
                      const CgnsFieldVisitor& visit) {
  std::set<std::pair<Association, std::string>> taken;
  for (const bool areOwn : {true, false}) {
    for (const CgnsArrays& set : sets) {
      if (set.Steps.has_value() != areOwn || !set.IsIn(step)) continue;
      std::vector<std::string> names(set.Arrays.size());
      std::ranges::transform(set.Arrays, names.begin(), &CgnsNode::Name);
      for (JoinedVariable& variable :
           JoinVariables(names, base.SpaceDimension == 2 || base.CellDimension == 2)) {
        if (!taken.emplace(set.Place, variable.Name).second)
          variable.Name = fmt::format("{} ({})", variable.Name, set.Name);
        visit(set, variable);
      }
    }
  }
}

/// The zone alone, or its cells and its boundaries, which are in groups by family.
DataTree MakeZoneOutline(const CgnsZone& zone, std::vector<std::size_t>& boundaryOrder) {
  if (zone.Boundaries.empty()) return MakeGroup(zone.Node.Name);
  std::map<std::string, std::vector<std::size_t>> families;
  DataTree group = MakeGroup("boundary");
  for (std::size_t i = 0; i < zone.Boundaries.size(); ++i) {
    const CgnsBoundary& boundary = zone.Boundaries[i];
    if (!boundary.Family.empty() && boundary.Family != boundary.Name) {
      families[boundary.Family].push_back(i);
      continue;
    }
    group.Blocks.push_back(MakeGroup(boundary.Name));
    boundaryOrder.push_back(i);
  }
  for (const auto& [name, members] : families) {
    DataTree& family = group.Blocks.emplace_back(MakeGroup(name));
    for (const std::size_t i : members) family.Blocks.push_back(MakeGroup(zone.Boundaries[i].Name));
    boundaryOrder.insert(boundaryOrder.end(), members.begin(), members.end());
  }
  return MakeGroup(zone.Node.Name, {MakeGroup("internal"), group});
}

const CgnsArrays& FindGrid(const CgnsZone& zone, std::size_t step) {
  const auto own =
      std::ranges::find_if(zone.Grids, [&](const CgnsArrays& grid) { return grid.Steps && grid.IsIn(step); });
  if (own != zone.Grids.end()) return *own;
  const auto plain = std::ranges::find(zone.Grids, "GridCoordinates", &CgnsArrays::Name);
  return plain != zone.Grids.end() ? *plain : zone.Grids[0];
}

/// A boundary's own values, which replace those of the cells behind it.
void AddBoundaryValues(const CgnsFile& file, const CgnsArrays& set, const JoinedVariable& variable,
                       bool isInOrder, DataSet& data) {
  const Id count = file.CountValues(set.Arrays[variable.Members[0]]);
  const bool isOnNodes = set.Place == Association::Points;
  const bool fits =
      isOnNodes ? isInOrder && count == data.GetNumberOfPoints() : count == data.GetNumberOfCells();
  if (!fits && count != 1)
    return LeaveUnread(fmt::format("the values of {} on a boundary", Quoted(variable.Name)));
  data.AddField(variable.Read(fits ? set.Place : Association::WholeDataSet, [&](std::size_t member) {
    return ReadWithoutRind(file, set, set.Arrays[member], {count, 1, 1});
  }));
}

class CgnsReader {
public:
  explicit CgnsReader(std::string path) : path_(std::move(path)) {
    outline_ = WithUnread([&] {
      bases_ = ReadCgnsBases(CgnsFile(path_));
      return DataTree();
    });
    std::set<Float64> times;
    for (const CgnsBase& base : bases_) {
      std::ranges::copy(baseTimes_.emplace_back(MakeRising(base.Times)), std::inserter(times, times.end()));
      DataTree& group = outline_.Blocks.emplace_back(MakeGroup(base.Name));
      for (const CgnsZone& zone : base.Zones)
        group.Blocks.push_back(MakeZoneOutline(zone, zones_[&zone].BoundaryOrder));
    }
    times_.assign(times.begin(), times.end());
  }

  const std::vector<Float64>& GetTimes() const { return times_; }

  plugin::FileContents List() const {
    plugin::FileContents contents{ListBlocks(outline_)};
    std::set<std::pair<Association, std::string>> listed;
    const auto add = [&](const CgnsArrays& set, const JoinedVariable& variable) {
      if (listed.emplace(set.Place, variable.Name).second)
        contents.Fields.push_back(
            variable.Read(set.Place, [](std::size_t) { return UnknownArrayHandle(ScalarType::Float64, 1); }));
    };
    for (const CgnsBase& base : bases_) {
      if (MakeRising(base.Times) != base.Times) contents.Fields.push_back(MakeFileTimeField(0));
      for (const CgnsZone& zone : base.Zones) {
        for (std::size_t step = 0; step < std::max<std::size_t>(base.Times.size(), 1); ++step) {
          ForEachCgnsField(base, zone.Solutions, step, add);
          for (const CgnsBoundary& boundary : zone.Boundaries)
            ForEachCgnsField(base, boundary.Values, step, add);
        }
        for (const CgnsBoundary& region : zone.Regions) {
          const Field flags = MakeGroupField(region.Name, Association::Cells);
          if (listed.emplace(Association::Cells, flags.GetName()).second) contents.Fields.push_back(flags);
        }
      }
    }
    return contents;
  }

  DataTree Read(std::size_t number, const DataRequest& request) {
    // Its lock also guards the meshes.
    const CgnsFile file(path_);
    DataTree tree = outline_;
    std::ranges::for_each(std::exchange(tree.Unread, {}), LeaveUnread);
    const std::vector<BlockSlot> all = FindSlots(tree, request);
    std::size_t first = 0;
    for (std::size_t index = 0; index < bases_.size(); ++index) {
      const CgnsBase& base = bases_[index];
      // A base shows its latest step.
      const std::vector<Float64>& own = baseTimes_[index];
      const std::size_t step =
          own.empty()
              ? 0
              : AsSize(std::upper_bound(own.begin() + 1, own.end(), times_[number]) - own.begin() - 1);
      if (own != base.Times) tree.Blocks[index].Fields = {MakeFileTimeField(base.Times[step])};
      for (const CgnsZone& zone : base.Zones) {
        ReportReading(first, all.size());
        const std::span<const BlockSlot> slots(&all[first], zone.Boundaries.size() + 1);
        first += slots.size();
        if (!zone.IsInStep.empty() && !zone.IsInStep[step]) {
          zones_.at(&zone).Mesh = {};
        } else if (std::ranges::any_of(slots, &BlockSlot::IsWanted)) {
          ReadZoneStep(file, base, zone, step, request, slots);
        }
      }
    }
    return tree;
  }

private:
  struct ZoneState {
    /// The boundary of each slot after the first.
    std::vector<std::size_t> BoundaryOrder;
    CgnsMesh Mesh;
  };

  void ReadZoneStep(const CgnsFile& file, const CgnsBase& base, const CgnsZone& zone, std::size_t step,
                    const DataRequest& request, std::span<const BlockSlot> slots) {
    if (!zone.Missing.empty() && !zone.Missing[step].empty())
      Fail("step {} of {} points to {}, which the zone lacks", step, zone.Node.Path,
           Quoted(zone.Missing[step]));
    ZoneState& state = zones_.at(&zone);
    state.Mesh.Update(file, zone, FindGrid(zone, step));
    std::ranges::for_each(state.Mesh.Unread, LeaveUnread);
    DataSet cells = state.Mesh.Cells;
    const Id3 cellCounts = zone.IsStructured ? zone.Cells : Id3(cells.GetNumberOfCells(), 1, 1);
    ForEachCgnsField(base, zone.Solutions, step, [&](const CgnsArrays& set, const JoinedVariable& variable) {
      if (!WantsFieldNamed(request, variable.Name)) return;
      AddFileField(cells, variable.Read(set.Place, [&](std::size_t member) {
        return ReadWithoutRind(file, set, set.Arrays[member],
                               set.Place == Association::Points ? zone.Nodes : cellCounts);
      }));
    });
    for (const Field& region : state.Mesh.Regions) {
      if (WantsFieldNamed(request, region.GetName())) AddFileField(cells, region);
    }
    if (slots[0].IsWanted) slots[0].Block->Leaf = cells;
    for (std::size_t slot = 1; slot < slots.size(); ++slot) {
      const CgnsBoundary& boundary = zone.Boundaries[state.BoundaryOrder[slot - 1]];
      const CgnsMesh::Boundary& part = state.Mesh.Boundaries[state.BoundaryOrder[slot - 1]];
      if (!slots[slot].IsWanted || part.Mesh.GetNumberOfCells() == 0) continue;
      DataSet& data = slots[slot].Block->Leaf.emplace(part.Mesh);
      for (const Field& field : cells.GetFields()) {
        if (field.IsPointField()) part.AddNodeField(data, field);
        if (field.IsCellField() && part.Owners)
          data.AddField(field.WithData(cont::Gather(field.GetData(), *part.Owners)));
      }
      // A boundary's points are in the order of their numbers.
      const bool isInOrder =
          zone.IsStructured || (boundary.Location == "Vertex" && std::ranges::is_sorted(boundary.Indices));
      ForEachCgnsField(base, boundary.Values, step,
                       [&](const CgnsArrays& set, const JoinedVariable& variable) {
                         if (WantsFieldNamed(request, variable.Name))
                           AddBoundaryValues(file, set, variable, isInOrder, data);
                       });
    }
  }

  std::string path_;
  std::vector<CgnsBase> bases_;
  std::vector<std::vector<Float64>> baseTimes_;
  std::vector<Float64> times_;
  DataTree outline_;
  std::map<const CgnsZone*, ZoneState> zones_;
};

}  // namespace
}  // namespace vizlet::converters::detail

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::converters::detail;
  AddModuleFormat(plugin, "cgns", "CGNS", ".cgns", OpenWith<CgnsReader, std::string>);
}
