// Tecplot has only scalar variables. Their names tell which are coordinates, and which make up the velocity.
#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include <vizlet/cont/BlockSeams.h>
#include <vizlet/core/Text.h>

#include "converters/modules/common/ModuleFormat.h"
#include "converters/modules/common/SolverFields.h"
#include "converters/modules/common/Wanted.h"
#include "converters/modules/tecplot/TecplotValues.h"

namespace vizlet::converters::detail {
namespace {

constexpr const char* VelocityName = "velocity";

/// The variable for each axis, or -1.
using AxisVariables = std::array<Id, 3>;

/// A name in lower case, without its units and without marks between its words.
std::string GetStem(const std::string& name) {
  std::string stem = Lowered(name.substr(0, name.find_first_of("([,", 1)));
  std::erase_if(stem, [](char c) { return std::string_view(" _-.:<>").find(c) != std::string_view::npos; });
  return stem;
}

Id CountAxes(const AxisVariables& axes) { return 3 - std::ranges::count(axes, -1); }

/// The variables of the pattern that most axes have. Its `%` stands for x, y or z, and `#` for u, v or w.
AxisVariables FindAxes(const std::vector<std::string>& names,
                       std::initializer_list<std::string_view> patterns) {
  AxisVariables best = {-1, -1, -1};
  for (const std::string_view pattern : patterns) {
    AxisVariables found;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      std::string wanted(pattern);
      std::ranges::replace(wanted, '%', "xyz"[axis]);
      std::ranges::replace(wanted, '#', "uvw"[axis]);
      auto name = std::ranges::find(names, wanted, GetStem);
      // A scaled variable, such as `x/c`, stands in where there is no plain one.
      if (name == names.end())
        name = std::ranges::find_if(
            names, [&](const std::string& n) { return GetStem(n).starts_with(wanted + '/'); });
      found[axis] = name != names.end() ? name - names.begin() : -1;
    }
    if (CountAxes(found) > CountAxes(best)) best = found;
  }
  return best;
}

AxisVariables FindCoordinates(const std::vector<std::string>& names) {
  AxisVariables axes =
      FindAxes(names, {"%", "coordinate%", "%coordinate", "%coord", "coord%", "%position", "position%"});
  // `Y(OH)` is a mass fraction. A unit has no capitals, or is that of x too.
  const auto getUnit = [&](Id variable) {
    const std::string& name = names[AsSize(variable)];
    return name.substr(std::min(name.find_first_of("(["), name.size()));
  };
  for (Id& variable : std::span(axes).subspan(1)) {
    if (variable < 0 || getUnit(variable) == Lowered(getUnit(variable))) continue;
    if (axes[0] < 0 || getUnit(variable) != getUnit(axes[0])) variable = -1;
  }
  return axes;
}

class TecplotReader {
public:
  explicit TecplotReader(const std::string& path)
      : file_(path),
        coordinates_(FindCoordinates(file_.Variables)),
        velocity_(FindAxes(file_.Variables,
                           {"#", "%velocity", "velocity%", "#velocity", "u%", "v%", "vel%", "%vel"})) {
    if (CountAxes(velocity_) < 2 || std::ranges::count(file_.Variables, VelocityName) > 0) velocity_.fill(-1);
    ArrangeSteps();
  }

  const std::vector<Float64>& GetTimes() const { return times_; }

  plugin::FileContents List() const {
    plugin::FileContents contents;
    std::set<std::string> seen;
    for (std::size_t step = 0; step < steps_.size() && !isOneZone_; ++step) {
      for (const std::string& name : ListBlocks(MakeOutline(step))) {
        if (seen.insert(name).second) contents.Blocks.push_back(name);
      }
    }
    const auto declare = [&](const std::string& name, Id variable, IdComponent components) {
      const bool isOnCells = file_.Zones[0].Variables[AsSize(variable)].IsOnCells;
      contents.Fields.emplace_back(name, isOnCells ? Association::Cells : Association::Points,
                                   UnknownArrayHandle(ScalarType::Float64, components));
    };
    for (Id variable = 0; variable < std::ssize(file_.Variables); ++variable) {
      if (std::ranges::count(coordinates_, variable) == 0)
        declare(file_.Variables[AsSize(variable)], variable, 1);
    }
    if (CountAxes(velocity_) > 0) declare(VelocityName, std::ranges::max(velocity_), 3);
    return contents;
  }

  DataTree Read(std::size_t step, const DataRequest& request) {
    const std::lock_guard lock(mutex_);
    DataTree tree = MakeOutline(step);
    const std::vector<Id> zones = GetZones(step);
    for (std::size_t index = 0;
         const BlockSlot& slot : FindSlots(tree, isOneZone_ ? DataRequest() : request)) {
      const Id zone = zones[index++];
      if (slot.IsWanted)
        slot.Block->Leaf = InContext(fmt::format("zone {}", zone + 1), [&] { return ReadZone(zone); });
    }
    if (isOneZone_) tree = DataTree(*tree.Blocks[0].Leaf);
    tree.Unread = file_.Unread;
    return tree;
  }

private:
  void ArrangeSteps() {
    // Tecplot gives zones without time the strand 0, but programs that know no strands give it to all.
    std::set<Float64> ofStrandZero;
    for (const TecplotZone& zone : file_.Zones) {
      if (zone.Time && zone.Strand == 0) ofStrandZero.insert(*zone.Time);
    }
    const bool hasStatic =
        ofStrandZero.size() == 1 &&
        (*ofStrandZero.begin() == 0 ||
         std::ranges::any_of(file_.Zones, [](const TecplotZone& zone) { return zone.Strand > 0; }));
    std::map<Float64, std::vector<Id>> byTime;
    for (Id index = 0; const TecplotZone& zone : file_.Zones) {
      const bool isStatic = !zone.Time || (hasStatic && zone.Strand == 0);
      (isStatic ? static_ : byTime[*zone.Time]).push_back(index);
      if (!isStatic && zone.Strand > 0) strands_[*zone.Strand][*zone.Time].push_back(index);
      ++index;
    }
    for (auto& [time, zones] : byTime) {
      times_.push_back(time);
      steps_.push_back(std::move(zones));
    }
    steps_.resize(std::max<std::size_t>(steps_.size(), 1));
    for (std::size_t step = 0; step < steps_.size() && isOneZone_; ++step)
      isOneZone_ = GetZones(step).size() == 1;
  }

  /// Those without a strand come first. A strand shows its latest zones until its last time.
  std::vector<Id> GetZones(std::size_t step) const {
    std::vector<Id> zones = static_;
    std::ranges::copy_if(steps_[step], std::back_inserter(zones),
                         [&](Id zone) { return !(file_.Zones[AsSize(zone)].Strand > 0); });
    for (const auto& entry : strands_) {
      const auto later = entry.second.upper_bound(times_[step]);
      if (later != entry.second.begin() && entry.second.rbegin()->first >= times_[step])
        std::ranges::copy(std::prev(later)->second, std::back_inserter(zones));
    }
    return zones;
  }

  DataTree MakeOutline(std::size_t step) const {
    DataTree tree;
    for (Id index : GetZones(step)) {
      // Titles often give the time, but a block must keep its name.
      const TecplotZone& zone = file_.Zones[AsSize(index)];
      if (const auto strand = strands_.find(zone.Strand.value_or(0)); zone.Time && strand != strands_.end()) {
        const std::vector<Id>& first = strand->second.begin()->second;
        if (first.size() == 1) index = first[0];
      }
      const std::string& title = file_.Zones[AsSize(index)].Title;
      tree.Blocks.push_back(
          MakeGroup(title.empty() ? fmt::format("zone {}", tree.Blocks.size() + 1) : title));
    }
    return tree;
  }

  TecplotValues GetValues(Id zone) {
    if (!file_.Zones[AsSize(zone)].IsShared) return ReadTecplotValues(file_, zone);
    if (!shared_.contains(zone)) shared_.emplace(zone, ReadTecplotValues(file_, zone));
    return shared_.at(zone);
  }

  /// The zone's values, with those that it shares.
  TecplotValues CompleteValues(Id index) {
    const TecplotZone& zone = file_.Zones[AsSize(index)];
    TecplotValues values = GetValues(index);
    if (!values.Cells.IsValid()) values.Cells = GetValues(zone.ElementsZone).Cells;
    if (!values.Cells.IsValid()) Fail("it shares the elements of a zone that has none");
    for (std::size_t variable = 0; variable < zone.Variables.size(); ++variable) {
      const auto [isOnCells, source] = zone.Variables[variable];
      if (source < 0) continue;
      UnknownArrayHandle& array = values.Variables[variable];
      if (source != index) array = GetValues(source).Variables[variable];
      const Id count = isOnCells ? values.Cells.GetNumberOfCells() : values.Cells.GetNumberOfPoints();
      if (array.GetNumberOfValues() != count) {
        Fail("{} has {} values for {} {}", Quoted(file_.Variables[variable]), array.GetNumberOfValues(),
             count, isOnCells ? "elements" : "nodes");
      }
    }
    return values;
  }

  /// The variables of `axes` as a vector, which is 0 along the others. Nothing unless they have one place.
  static std::optional<Field> JoinAxes(const AxisVariables& axes, const TecplotZone& zone,
                                       const TecplotValues& values) {
    std::set<bool> places;
    Id count = 0;
    for (const Id variable : axes) {
      if (variable < 0 || !values.Variables[AsSize(variable)].IsValid()) continue;
      places.insert(zone.Variables[AsSize(variable)].IsOnCells);
      count = values.Variables[AsSize(variable)].GetNumberOfValues();
    }
    if (places.size() != 1) return {};
    std::vector<UnknownArrayHandle> components;
    for (const Id variable : axes) {
      const bool isStored = variable >= 0 && values.Variables[AsSize(variable)].IsValid();
      components.push_back(isStored ? values.Variables[AsSize(variable)]
                                    : cont::make_ArrayHandleMove(std::vector<Float64>(AsSize(count))));
    }
    return Field(VelocityName, *places.begin() ? Association::Cells : Association::Points,
                 JoinComponents(components));
  }

  DataSet ReadZone(Id index) {
    const TecplotZone& zone = file_.Zones[AsSize(index)];
    const TecplotValues values = CompleteValues(index);
    DataSet data;
    data.SetCellSet(values.Cells);
    const Id dimension = cont::GetHighestDimension(data);
    AxisVariables axes = coordinates_;
    const bool isTable = zone.Shape == CELL_SHAPE_EMPTY && dimension < 2 && CountAxes(axes) == 0;
    // As in Tecplot, the first variables are the coordinates unless their names say otherwise.
    if (CountAxes(axes) < std::max<Id>(dimension, 1)) axes = {0, 1, dimension == 3 ? 2 : -1};
    if (isTable) {
      data.Clear();
      axes.fill(-1);
    } else {
      const bool hasAll = std::ranges::max(axes) < std::ssize(zone.Variables);
      const std::optional<Field> points = hasAll ? JoinAxes(axes, zone, values) : std::nullopt;
      if (!points || !points->IsPointField())
        Fail("it has no coordinates on its nodes; name them X, Y and Z");
      data.AddCoordinateSystem(PointsName, points->GetData());
    }
    for (std::size_t variable = 0; variable < zone.Variables.size(); ++variable) {
      if (!values.Variables[variable].IsValid() || std::ranges::count(axes, static_cast<Id>(variable)) > 0)
        continue;
      const Association place = isTable                              ? Association::WholeDataSet
                                : zone.Variables[variable].IsOnCells ? Association::Cells
                                                                     : Association::Points;
      AddFileField(data, {file_.Variables[variable], place, values.Variables[variable]});
    }
    if (isTable || CountAxes(velocity_) < dimension) return data;
    AxisVariables along = velocity_;
    // In a plane other than xy, U and V lie along its two axes.
    if (CountAxes(axes) == 2 && along[2] < 0 && axes[2] >= 0)
      along = axes[0] >= 0 ? AxisVariables{along[0], -1, along[1]} : AxisVariables{-1, along[0], along[1]};
    if (const std::optional<Field> velocity = JoinAxes(along, zone, values)) AddFileField(data, *velocity);
    return data;
  }

  TecplotFile file_;
  AxisVariables coordinates_;
  AxisVariables velocity_;
  std::vector<Float64> times_;
  /// The zones of each time, those of all times, and those of each strand by their times.
  std::vector<std::vector<Id>> steps_;
  std::vector<Id> static_;
  std::map<Id, std::map<Float64, std::vector<Id>>> strands_;
  bool isOneZone_ = true;
  std::mutex mutex_;
  std::map<Id, TecplotValues> shared_;
};

}  // namespace
}  // namespace vizlet::converters::detail

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::converters::detail;
  AddModuleFormat(plugin, "tecplot", "Tecplot ASCII", ".tec", OpenWith<TecplotReader, std::string>);
}
