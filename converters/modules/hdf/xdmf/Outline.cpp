#include "converters/modules/hdf/xdmf/Outline.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <vizlet/core/Text.h>

#include "converters/build/Unread.h"
#include "converters/modules/hdf/xdmf/Grids.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail::xdmf {
namespace {

/// A single time may be followed by its unit, as in `0.5 ms`.
std::vector<Float64> ParseTimes(const Node& time) {
  const std::string text = time.Get("Value");
  const std::size_t blank = text.find(' ');
  Float64 value = 0;
  if (blank != std::string::npos && text.find_first_of("0123456789", blank) == std::string::npos &&
      ParseNumber(std::string_view(text).substr(0, blank), value))
    return {value};
  return time.Xml->GetNumbers("Value");
}

class OutlineReader {
public:
  explicit OutlineReader(ItemReader& items) : items_(items) {}

  Outline Read(const Node& grid, Id depth) {
    if (depth > MostNesting)
      Fail("its grids nest deeper than the limit of {}, or include themselves", MostNesting);
    if (++grids_ > MostXmlElements) Fail("it has more than the limit of {} grids", MostXmlElements);
    const std::string type = Lowered(grid.Get("GridType", "Type"));
    const Nodes members = ListGrids(grid);
    Outline outline{&grid};
    if (type == "subset") outline.Kind = Outline::Is::Unread;
    if (type == "subset") return outline;
    const bool isGroup = !SameWord(grid.Xml->Name, "Grid") || type == "collection" || type == "tree" ||
                         (!members.empty() && grid.Find("Topology") == nullptr);
    const std::vector<Float64> times = ReadTimes(grid, std::ssize(members));
    if (!times.empty()) outline.Time = times[0];
    if (!isGroup) outline.Kind = Outline::Is::Uniform;
    if (!isGroup) return outline;
    for (const Node* member : members) outline.Children.push_back(Read(*member, depth + 1));
    grid.Has("CollectionType", "Temporal") ? MakeSeries(outline, times) : GatherSteps(outline);
    return outline;
  }

private:
  /// A whole file that is included brings its root and its domain along.
  static Nodes ListGrids(const Node& parent, Id depth = 0) {
    Nodes grids = parent.List("Grid");
    for (const char* wrapper : {"Xdmf", "Domain"}) {
      for (const Node* inner : parent.List(wrapper)) {
        if (depth == 2) Fail("a <{}> is inside a <Domain>", wrapper);
        std::ranges::copy(ListGrids(*inner, depth + 1), std::back_inserter(grids));
        if (std::ssize(grids) > MostXmlElements)
          Fail("it has more than the limit of {} grids", MostXmlElements);
      }
    }
    return grids;
  }

  /// A grid's time, or those of the `count` grids of a series.
  std::vector<Float64> ReadTimes(const Node& grid, Id count) {
    const Node* time = grid.Find("Time");
    if (time == nullptr) return {};
    const Node* item = time->Find("DataItem");
    std::vector<Float64> times = item != nullptr ? items_.ReadNumbers(*item) : ParseTimes(*time);
    const std::string type = Lowered(time->Get("TimeType", "Type"));
    if ((type == "hyperslab" && times.size() == 3) || (type == "range" && times.size() == 2)) {
      const Float64 first = times[0];
      const Float64 step =
          type == "range" ? (times[1] - first) / static_cast<Float64>(std::max<Id>(count - 1, 1)) : times[1];
      times.resize(AsSize(std::max<Id>(count, 1)));
      for (Float64 index = 0; Float64 & each : times) each = first + step * index++;
    }
    if (!std::ranges::all_of(times, [](Float64 each) { return std::isfinite(each); }))
      Fail("a <Time> is not a finite number");
    return times;
  }

  static void MakeSeries(Outline& series, const std::vector<Float64>& times) {
    std::vector<Outline> steps;
    for (std::size_t index = 0; Outline & child : series.Children) {
      // A series in a series, as a file for each step gives, continues it.
      if (child.Kind == Outline::Is::Series) {
        std::ranges::move(child.Children, std::back_inserter(steps));
      } else {
        if (!child.Time && !times.empty() && index >= times.size())
          Fail("the collection {} has {} times for {} grids", Quoted(series.Grid->Get("Name")), times.size(),
               series.Children.size());
        if (!child.Time) child.Time = times.empty() ? static_cast<Float64>(index) : times[index];
        steps.push_back(std::move(child));
      }
      ++index;
    }
    std::ranges::stable_sort(steps, {}, &Outline::Time);
    series = {series.Grid, Outline::Is::Series, {}, std::move(steps)};
  }

  /// Grids with different times are a series, whatever their collection says.
  static void GatherSteps(Outline& group) {
    std::set<Float64> times;
    for (const Outline& child : group.Children) {
      if (child.Time) times.insert(*child.Time);
    }
    if (times.size() == 1 && !group.Time) group.Time = *times.begin();
    if (times.size() < 2) return;
    Outline series{group.Grid};
    std::vector<Outline> others;
    for (Outline& child : group.Children) (child.Time ? series.Children : others).push_back(std::move(child));
    MakeSeries(series, {});
    others.push_back(std::move(series));
    group.Children = std::move(others);
  }

  ItemReader& items_;
  Id grids_ = 0;
};

void CollectTimes(const Outline& outline, std::set<Float64>& times) {
  for (const Outline& child : outline.Children) {
    if (outline.Kind == Outline::Is::Series) times.insert(*child.Time);
    CollectTimes(child, times);
  }
}

/// What tells the grids of one time apart: a grid's name and those of its fields.
std::vector<std::string> GetSignature(const Node& grid) {
  std::vector<std::string> names{grid.Get("Name")};
  for (const Node* field : ListFieldNodes(grid)) names.push_back(field->Get("Name"));
  return names;
}

}  // namespace

Outline Outline::Read(ItemReader& items, const Node& root) { return OutlineReader(items).Read(root, 0); }

std::vector<Float64> Outline::ListTimes() const {
  std::set<Float64> times;
  CollectTimes(*this, times);
  if (times.empty() && Time) return {*Time};
  return {times.begin(), times.end()};
}

void Outline::Show(Float64 time, std::vector<Shown>& shown) const {
  const std::string name = Grid->Get("Name");
  if (Kind == Is::Unread)
    return LeaveUnread(fmt::format("the grid {}, which is a subset of another", Quoted(name)));
  if (Kind == Is::Uniform) return shown.push_back({Grid, name});
  for (const Node* field : ListFieldNodes(*Grid))
    LeaveUnread(
        fmt::format("the attribute {} of the collection {}", Quoted(field->Get("Name")), Quoted(name)));
  if (Kind == Is::Group) {
    Shown group{Grid, name, true};
    for (const Outline& child : Children) child.Show(time, group.Blocks);
    return shown.push_back(std::move(group));
  }
  if (Children.empty()) return;
  const bool hasOneTime = Children.front().Time == Children.back().Time;
  const std::optional<Float64> own = hasOneTime ? Children[0].Time : time;
  const std::span steps(std::ranges::lower_bound(Children, own, {}, &Outline::Time),
                        std::ranges::upper_bound(Children, own, {}, &Outline::Time));
  // A restart writes a time again. Grids side by side in a collection that is not temporal are no restart.
  const bool isTemporal = Grid->Has("CollectionType", "Temporal");
  std::map<std::vector<std::string>, const Outline*> latest;
  for (const Outline& step : steps) latest[GetSignature(*step.Grid)] = &step;
  for (const Outline& step : steps) {
    if (isTemporal && latest[GetSignature(*step.Grid)] != &step) {
      LeaveUnread("the steps whose time a later step has too");
      continue;
    }
    step.Show(time, shown);
    // The names of steps often count them, and a block must keep its name.
    if (isTemporal && steps.size() == 1 && !name.empty() && step.Kind != Is::Unread) shown.back().Name = name;
  }
}

void Outline::Visit(const std::function<void(const Node&, bool)>& visit, bool isTimed) const {
  if (Kind == Is::Uniform) visit(*Grid, isTimed);
  for (const Outline& child : Children) child.Visit(visit, isTimed || Kind == Is::Series);
}

}  // namespace vizlet::converters::detail::xdmf
