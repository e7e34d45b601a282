#include "converters/modules/cgns/CgnsModel.h"

#include <algorithm>
#include <map>

#include "converters/build/Unread.h"
#include "converters/modules/cgns/CgnsElements.h"
#include "converters/modules/common/SolverFields.h"

namespace vizlet::converters::detail {
namespace {

using CgnsNodes = std::vector<CgnsNode>;

CgnsNodes WithLabel(CgnsNodes nodes, std::string_view label) {
  std::erase_if(nodes, [&](const CgnsNode& node) { return node.Label != label; });
  return nodes;
}

CgnsNodes GetChildrenOf(const CgnsFile& file, const CgnsNodes& nodes, std::string_view label) {
  const CgnsNode* const found = FindNode(nodes, label);
  return found != nullptr ? file.GetChildren(*found) : CgnsNodes();
}

void NoteUnreadNodes(const CgnsNodes& nodes) {
  constexpr std::pair<const char*, const char*> kinds[] = {
      {"ConvergenceHistory_t", "the convergence history"},
      {"IntegralData_t", "the integral data"},
      {"RigidGridMotion_t", "the rigid motion of a grid"},
      {"ParticleZone_t", "the particles"}};
  for (const auto& [label, what] : kinds) {
    if (FindNode(nodes, label) != nullptr) LeaveUnread(what);
  }
}

CgnsArrays ListArrays(const CgnsFile& file, const CgnsNode& node, const CgnsNodes& children,
                      Association place) {
  CgnsArrays arrays{node.Name, place, WithLabel(children, "DataArray_t")};
  if (std::ssize(arrays.Arrays) > MostFields)
    Fail("{} has more than the limit of {} fields", node.Path, MostFields);
  if (const CgnsNode* rind = FindNode(children, "Rind_t")) arrays.Rind = file.ReadIntegers(*rind);
  arrays.Rind.resize(6);
  return arrays;
}

void AddSolution(const CgnsFile& file, const CgnsNode& node, CgnsZone& zone) {
  const CgnsNodes children = file.GetChildren(node);
  const std::string location = file.ReadText(children, "GridLocation_t", "Vertex");
  const Association place = location == "Vertex" ? Association::Points : Association::Cells;
  CgnsArrays solution = ListArrays(file, node, children, place);
  const bool isPartial =
      FindNode(children, "PointRange") != nullptr || FindNode(children, "PointList") != nullptr;
  if (isPartial || (location != "Vertex" && location != "CellCenter")) {
    LeaveUnread(fmt::format("the solutions {}at {}", isPartial ? "on part of a zone " : "", location));
    // A step may still point to it.
    solution = {node.Name, Association::Any};
  }
  zone.Solutions.push_back(solution);
}

void AddBoundary(const CgnsFile& file, const CgnsNode& node, CgnsZone& zone) {
  const CgnsNodes children = file.GetChildren(node);
  CgnsBoundary boundary{node.Name, file.ReadText(children, "FamilyName_t"),
                        file.ReadText(children, "GridLocation_t", "Vertex")};
  const CgnsNode* indices = nullptr;
  for (const char* name : {"PointList", "PointRange", "ElementList", "ElementRange"}) {
    if (const CgnsNode* found = FindNode(children, name)) indices = found;
  }
  if (indices == nullptr) Fail("{} has no range and no list of its points or elements", node.Path);
  boundary.IsRange = indices->Name.ends_with("Range");
  if (indices->Name.starts_with("Element")) boundary.Location = "FaceCenter";
  if (zone.IsStructured && !boundary.IsRange)
    return LeaveUnread("the boundaries of structured zones that are lists of points");
  boundary.Indices = file.ReadIntegers(*indices, boundary.IsRange ? 2 * zone.Axes : 0);
  for (const CgnsNode& set : WithLabel(children, "BCDataSet_t")) {
    const CgnsNodes parts = file.GetChildren(set);
    if (FindNode(parts, "IndexRange_t") != nullptr || FindNode(parts, "IndexArray_t") != nullptr) {
      LeaveUnread("the values on part of a boundary");
      continue;
    }
    for (const CgnsNode& data : WithLabel(parts, "BCData_t"))
      boundary.Values.push_back(
          ListArrays(file, set, file.GetChildren(data),
                     boundary.Location == "Vertex" ? Association::Points : Association::Cells));
  }
  zone.Boundaries.push_back(boundary);
}

void AddSubRegion(const CgnsFile& file, const CgnsNode& node, CgnsZone& zone) {
  const CgnsNodes children = file.GetChildren(node);
  const auto boundary =
      std::ranges::find(zone.Boundaries, file.ReadText(children, "BCRegionName"), &CgnsBoundary::Name);
  if (boundary == zone.Boundaries.end()) return LeaveUnread("the subregions that are no boundaries");
  const bool isOnNodes = file.ReadText(children, "GridLocation_t", boundary->Location.c_str()) == "Vertex";
  boundary->Values.push_back(
      ListArrays(file, node, children, isOnNodes ? Association::Points : Association::Cells));
}

void AddSections(const CgnsFile& file, const CgnsNodes& children, CgnsZone& zone) {
  for (const CgnsNode& node : WithLabel(children, "Elements_t")) {
    const CgnsNodes own = file.GetChildren(node);
    const std::vector<Int32> range = file.ReadIntegers(GetNode(own, "ElementRange", node), 2);
    if (range[0] <= range[1])
      zone.Sections.push_back({node, own, file.ReadIntegers(node, 1)[0], range[0], range[1]});
  }
  std::ranges::sort(zone.Sections, {}, &CgnsSection::First);
  for (Id last = 0; const CgnsSection& section : zone.Sections) {
    if (section.First <= std::exchange(last, section.Last))
      Fail("the numbers of the elements of {} are below 1, or those of another section too",
           section.Node.Path);
  }
}

/// Marks the sections whose first face has only nodes of `boundary`, which takes such faces.
void MarkSectionsOfNodes(const CgnsBoundary& boundary, const std::vector<SectionGlimpse>& glimpses,
                         std::vector<bool>& isNamed) {
  std::vector<Int32> nodes = boundary.Indices;
  std::ranges::sort(nodes);
  const auto isListed = [&](Int32 node) {
    return boundary.IsRange ? node >= nodes.front() && node <= nodes.back()
                            : std::ranges::binary_search(nodes, node);
  };
  for (std::size_t i = 0; i < glimpses.size(); ++i) {
    if (std::ranges::all_of(glimpses[i].FirstNodes, isListed)) isNamed[i] = true;
  }
}

/// Mesh generators name boundaries by sections of faces, often without a boundary condition.
void AddSectionsAsBoundaries(const CgnsFile& file, int cellDimension, CgnsZone& zone) {
  std::vector<SectionGlimpse> glimpses;
  int highest = 0;
  for (const CgnsSection& section : zone.Sections)
    highest =
        std::max(highest, glimpses.emplace_back(GlimpseSection(file, section, cellDimension)).Dimension);
  std::vector<bool> isNamed(zone.Sections.size());
  const auto sectionOf = [&](Id element) {
    return AsSize(std::ranges::lower_bound(zone.Sections, element, {}, &CgnsSection::Last) -
                  zone.Sections.begin());
  };
  std::map<std::size_t, std::vector<UInt8>> mixed;
  // A MIXED section may hold faces too, and polygons with parents are faces.
  const auto listsCells = [&](const CgnsBoundary& boundary) {
    if (boundary.Location == "Vertex" || boundary.Indices.empty()) return false;
    const std::size_t index = sectionOf(boundary.Indices[0]);
    if (index == glimpses.size() || glimpses[index].Dimension < highest) return false;
    const CgnsSection& section = zone.Sections[index];
    if (section.Type == CgnsMixed) {
      const auto [found, isNew] = mixed.try_emplace(index);
      if (isNew) found->second = ReadMixedDimensions(file, section);
      return boundary.Indices[0] >= section.First &&
             found->second[AsSize(boundary.Indices[0] - section.First)] == highest;
    }
    return section.Type != CgnsPolygons || cellDimension == 2 ||
           (FindNode(section.Children, "ParentElements") == nullptr &&
            FindNode(section.Children, "ParentData") == nullptr);
  };
  for (CgnsBoundary& boundary : std::exchange(zone.Boundaries, {}))
    (listsCells(boundary) ? zone.Regions : zone.Boundaries).push_back(std::move(boundary));
  if (std::ranges::any_of(zone.Regions, [](const CgnsBoundary& region) { return !region.Values.empty(); }))
    LeaveUnread("the values of boundary conditions that list cells");
  if (zone.Regions.size() > MostGroupFields) {
    LeaveUnread(fmt::format("the boundary conditions that list cells, after the first {}", MostGroupFields));
    zone.Regions.resize(MostGroupFields);
  }
  for (const CgnsBoundary& boundary : zone.Boundaries) {
    if (boundary.Location == "Vertex") MarkSectionsOfNodes(boundary, glimpses, isNamed);
    for (std::size_t i = 0;
         boundary.Location != "Vertex" && i < (boundary.IsRange ? 1 : boundary.Indices.size()); ++i) {
      const std::size_t last = sectionOf(boundary.Indices[boundary.IsRange ? 1 : i]);
      for (std::size_t section = sectionOf(boundary.Indices[i]); section <= last && section < isNamed.size();
           ++section)
        isNamed[section] = true;
    }
  }
  for (std::size_t i = 0; i < zone.Sections.size(); ++i) {
    const CgnsSection& section = zone.Sections[i];
    if (isNamed[i] || section.Type == CgnsPolygons || glimpses[i].Dimension == highest ||
        std::ranges::count(zone.Boundaries, section.Node.Name, &CgnsBoundary::Name) > 0)
      continue;
    zone.Boundaries.push_back(
        {.Name = section.Node.Name,
         .Indices = {static_cast<Int32>(section.First), static_cast<Int32>(section.Last)}});
  }
}

/// Gives each of `sets` the steps whose pointers name it. A list that names none of them says nothing.
void FollowPointers(const std::vector<std::string>& pointers, std::vector<CgnsArrays>& sets, CgnsZone& zone) {
  std::map<std::string_view, CgnsArrays*> byName;
  for (CgnsArrays& set : sets) byName.emplace(set.Name, &set);
  if (std::ranges::none_of(pointers, [&](const std::string& name) { return byName.contains(name); })) return;
  for (std::size_t step = 0; step < std::min(pointers.size(), zone.Missing.size()); ++step) {
    if (const auto found = byName.find(pointers[step]); found != byName.end()) {
      std::optional<std::vector<std::size_t>>& steps = found->second->Steps;
      if (!steps) steps.emplace();
      steps->insert(std::ranges::upper_bound(*steps, step), step);
    } else if (pointers[step] != "Null") {
      zone.Missing[step] = pointers[step];
    }
  }
}

/// Many writers leave out the pointers. As many sets of the same fields as there are steps are then one for
/// each, in the order of the numbers in their names if those differ in nothing else.
void GuessPointers(std::vector<CgnsArrays>& sets, std::size_t steps) {
  std::map<std::pair<Association, std::string>, std::vector<CgnsArrays*>> alike;
  for (CgnsArrays& set : sets) {
    if (!set.Steps && !set.Arrays.empty())
      alike[{set.Place, std::ranges::min_element(set.Arrays, {}, &CgnsNode::Name)->Name}].push_back(&set);
  }
  for (auto& [key, run] : alike) {
    if (run.size() != steps) continue;
    const auto stem = [](const CgnsArrays* set) {
      return set->Name.substr(0, set->Name.find_last_not_of("0123456789") + 1);
    };
    if (!stem(run[0]).ends_with('.') && std::ranges::count(run, stem(run[0]), stem) == std::ssize(run))
      std::ranges::sort(run, {},
                        [](const CgnsArrays* set) { return std::pair(set->Name.size(), set->Name); });
    for (std::size_t step = 0; step < steps; ++step) run[step]->Steps = std::vector{step};
  }
}

void AssignSteps(const CgnsFile& file, const CgnsNodes& pointers, std::size_t steps, CgnsZone& zone) {
  zone.Missing.resize(steps);
  for (const CgnsNode& node : pointers) {
    // Writers add lists such as `FlowSolutionCellPointers` to the standard's.
    if (node.Name == "GridCoordinatesPointers") FollowPointers(file.ReadTexts(node), zone.Grids, zone);
    if (node.Name.find("Solution") != std::string::npos && node.Name.ends_with("Pointers"))
      FollowPointers(file.ReadTexts(node), zone.Solutions, zone);
  }
  GuessPointers(zone.Grids, steps);
  GuessPointers(zone.Solutions, steps);
  for (CgnsBoundary& boundary : zone.Boundaries) GuessPointers(boundary.Values, steps);
}

CgnsZone ReadZone(const CgnsFile& file, const CgnsNode& node, const CgnsBase& base) {
  const CgnsNodes children = file.GetChildren(node);
  CgnsZone zone{node, file.ReadText(children, "ZoneType_t", "Structured") == "Structured"};
  if (zone.IsStructured) zone.Axes = base.CellDimension;
  const std::vector<Int32> sizes = file.ReadIntegers(node, 2 * zone.Axes);
  Id total = 1;
  for (IdComponent axis = 0; axis < zone.Axes; ++axis) {
    zone.Nodes[axis] = sizes[AsSize(axis)];
    zone.Cells[axis] = zone.IsStructured ? std::max<Id>(zone.Nodes[axis] - 1, 1) : sizes[1];
    if (zone.Nodes[axis] < 1 || !cont::FitsNarrowIndices(total *= zone.Nodes[axis]))
      Fail("{} must have 1 to 2^31 nodes", node.Path);
  }
  NoteUnreadNodes(children);
  for (const CgnsNode& child : children) {
    if (child.Label == "GridCoordinates_t")
      zone.Grids.push_back(ListArrays(file, child, file.GetChildren(child), Association::Points));
    if (child.Label == "FlowSolution_t" || child.Label == "DiscreteData_t") AddSolution(file, child, zone);
  }
  if (zone.Grids.empty())
    Fail("{} has no GridCoordinates; a solution needs its grid, or a link to it", node.Path);
  for (const CgnsNode& condition : WithLabel(GetChildrenOf(file, children, "ZoneBC_t"), "BC_t"))
    AddBoundary(file, condition, zone);
  for (const CgnsNode& region : WithLabel(children, "ZoneSubRegion_t")) AddSubRegion(file, region, zone);
  if (!zone.IsStructured) {
    AddSections(file, children, zone);
    AddSectionsAsBoundaries(file, base.CellDimension, zone);
  }
  AssignSteps(file, GetChildrenOf(file, children, "ZoneIterativeData_t"), base.Times.size(), zone);
  return zone;
}

std::vector<Float64> ReadCgnsTimes(const CgnsFile& file, const CgnsNodes& iterative) {
  const CgnsNode* node = FindNode(iterative, "TimeValues");
  if (node == nullptr) node = FindNode(iterative, "IterationValues");
  if (node == nullptr) return {};
  const auto times = file.Read(*node).ConvertTo(ScalarType::Float64).GetComponents<Float64>();
  return {times.ReadSpan().begin(), times.ReadSpan().end()};
}

/// A mesh that adapts has other zones in each step.
void FollowZonePointers(const std::vector<std::string>& names, CgnsBase& base) {
  std::map<std::string_view, CgnsZone*> zones;
  for (CgnsZone& zone : base.Zones) zones.emplace(zone.Node.Name, &zone);
  const std::size_t perStep = names.size() / base.Times.size();
  for (std::size_t i = 0; i < perStep * base.Times.size(); ++i) {
    if (names[i].empty() || names[i] == "Null") continue;
    const auto found = zones.find(names[i]);
    if (found == zones.end())
      Fail("the steps of {} point to the zone {}, which it lacks", Quoted(base.Name), Quoted(names[i]));
    found->second->IsInStep.resize(base.Times.size());
    found->second->IsInStep[i / perStep] = true;
  }
}

}  // namespace

bool CgnsArrays::IsIn(std::size_t step) const { return !Steps || std::ranges::binary_search(*Steps, step); }

std::vector<CgnsBase> ReadCgnsBases(const CgnsFile& file) {
  std::vector<CgnsBase> bases;
  for (const CgnsNode& node : WithLabel(file.GetChildren(file.GetRoot()), "CGNSBase_t")) {
    const std::vector<Int32> dimensions = file.ReadIntegers(node, 2);
    const CgnsNodes children = file.GetChildren(node);
    NoteUnreadNodes(children);
    if (FindNode(children, "Zone_t") == nullptr) continue;
    if (dimensions[0] < 0 || dimensions[0] > 3)
      Fail("{} has cells of {} dimensions", node.Path, dimensions[0]);
    const CgnsNodes iterative = GetChildrenOf(file, children, "BaseIterativeData_t");
    CgnsBase& base =
        bases.emplace_back(CgnsBase{node.Name, dimensions[0], dimensions[1], ReadCgnsTimes(file, iterative)});
    for (const CgnsNode& zone : WithLabel(children, "Zone_t"))
      base.Zones.push_back(ReadZone(file, zone, base));
    if (const CgnsNode* pointers = FindNode(iterative, "ZonePointers");
        pointers != nullptr && !base.Times.empty())
      FollowZonePointers(file.ReadTexts(*pointers), base);
  }
  if (bases.empty()) Fail("it has no base with a zone");
  return bases;
}

}  // namespace vizlet::converters::detail
