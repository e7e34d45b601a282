#include "converters/modules/cgns/CgnsElements.h"

#include <algorithm>
#include <numeric>

#include "converters/build/Unread.h"
#include "converters/modules/common/FaceCells.h"

namespace vizlet::converters::detail {
namespace {

struct CgnsType {
  int Dimension = 0;
  Id Nodes = 0;
  std::optional<ElementKind> Cell = {};
};

/// The types from NODE (2) on. Those after NFACE_n (23) are cubic and quartic.
const CgnsType& GetCgnsType(Id type) {
  static const std::vector<CgnsType> types = [] {
    std::vector<CgnsType> all(2);
    const auto add = [&](UInt8 shape, int dimension, std::initializer_list<Id> counts) {
      // PYRA_14 has a node in the middle of its base, for which VTK has no place.
      for (const Id nodes : counts)
        all.push_back({dimension, nodes,
                       ElementKind::Find(shape, nodes == 14 ? 13 : nodes, {24, 22, 21, 23, 20, 25, 26})});
    };
    add(CELL_SHAPE_VERTEX, 0, {1});
    add(CELL_SHAPE_LINE, 1, {2, 3});
    add(CELL_SHAPE_TRIANGLE, 2, {3, 6});
    add(CELL_SHAPE_QUAD, 2, {4, 8, 9});
    add(CELL_SHAPE_TETRA, 3, {4, 10});
    add(CELL_SHAPE_PYRAMID, 3, {5, 14});
    add(CELL_SHAPE_WEDGE, 3, {6, 15, 18});
    add(CELL_SHAPE_HEXAHEDRON, 3, {8, 20, 27});
    all.emplace_back();
    add(CELL_SHAPE_PYRAMID, 3, {13});
    all.insert(all.end(), {{2}, {3}});
    return all;
  }();
  if (type < 2 || type == CgnsMixed || type >= std::ssize(types))
    Fail(
        "it has elements of the type {}, but only linear and quadratic elements, NGON_n and NFACE_n can be "
        "read",
        type);
  return types[AsSize(type)];
}

/// Before CGNS 3.4, each element's length or type comes first in the one array. In later files a MIXED
/// element still starts with its type. This takes those numbers out.
void SplitElements(Id count, bool isMixed, std::span<Int32>& items, std::vector<Int32>& offsets,
                   std::vector<UInt8>& types) {
  offsets = {0};
  for (auto next = items.begin(); count > 0; --count) {
    if (next == items.end()) Fail("its ElementConnectivity ends {} elements early", count);
    const Id head = *next++;
    const Id size = isMixed ? GetCgnsType(head).Nodes : head;
    if (size < 1 || size > items.end() - next)
      Fail("an element has {} nodes or faces, with {} numbers left", size, items.end() - next);
    if (isMixed) types.push_back(static_cast<UInt8>(head));
    std::copy(next, next + size, items.begin() + offsets.back());
    next += size;
    offsets.push_back(offsets.back() + static_cast<Int32>(size));
  }
  items = items.first(AsSize(offsets.back()));
}

}  // namespace

std::vector<UInt8> ReadMixedDimensions(const CgnsFile& file, const CgnsSection& section) {
  const auto numbers =
      file.ReadIntegerArray(GetNode(section.Children, "ElementConnectivity", section.Node), 0);
  std::span<Int32> items = numbers.WriteSpan();
  std::vector<Int32> offsets;
  std::vector<UInt8> types;
  InContext(section.Node.Path,
            [&] { SplitElements(section.Last - section.First + 1, true, items, offsets, types); });
  for (UInt8& type : types) type = static_cast<UInt8>(GetCgnsType(type).Dimension);
  return types;
}

SectionGlimpse GlimpseSection(const CgnsFile& file, const CgnsSection& section, int cellDimension) {
  const CgnsNode& connectivity = GetNode(section.Children, "ElementConnectivity", section.Node);
  const Id firstType = section.Type == CgnsMixed ? file.ReadFirstInteger(connectivity) : section.Type;
  const CgnsType first = InContext(section.Node.Path, [&] { return GetCgnsType(firstType); });
  SectionGlimpse glimpse{first.Dimension};
  if (first.Dimension >= cellDimension || first.Nodes == 0) return glimpse;
  const Id head = section.Type == CgnsMixed ? 1 : 0;
  const std::vector<Int32> items = file.ReadIntegers(connectivity, head + first.Nodes);
  glimpse.FirstNodes.assign(items.begin() + head, items.begin() + head + first.Nodes);
  if (section.Type == CgnsMixed) glimpse.Dimension = std::ranges::max(ReadMixedDimensions(file, section));
  return glimpse;
}

std::span<const Int32> CgnsElements::Section::Get(Id index) const {
  if (!Offsets.empty())
    return {Items.data() + Offsets[AsSize(index)], Items.data() + Offsets[AsSize(index) + 1]};
  const Id width = GetCgnsType(Header->Type).Nodes;
  return {Items.data() + index * width, AsSize(width)};
}

CgnsElements::Section CgnsElements::ReadSection(const CgnsFile& file, const CgnsSection& header) const {
  Section section{&header};
  const Id count = section.GetCount();
  const Id width = header.Type == CgnsMixed ? 0 : GetCgnsType(header.Type).Nodes;
  section.Memory =
      file.ReadIntegerArray(GetNode(header.Children, "ElementConnectivity", header.Node), count * width);
  section.Items = section.Memory.WriteSpan();
  const CgnsNode* const starts = FindNode(header.Children, "ElementStartOffset");
  const CgnsNode* parents = FindNode(header.Children, "ParentElements");
  if (parents == nullptr) parents = FindNode(header.Children, "ParentData");
  if (hasOnlyParents_ && parents != nullptr) section.Parents = file.ReadIntegers(*parents, 2 * count);
  if (width == 0 && header.Type != CgnsMixed && starts != nullptr)
    section.Offsets = file.ReadIntegers(*starts, count + 1);
  InContext(header.Node.Path, [&] {
    if (width > 0) {
      section.Items = section.Items.first(AsSize(count * width));
    } else if (section.Offsets.empty()) {
      SplitElements(count, header.Type == CgnsMixed, section.Items, section.Offsets, section.Types);
    } else {
      section.Offsets.resize(AsSize(count + 1));
      if (section.Offsets[0] != 0 || section.Offsets.back() > std::ssize(section.Items) ||
          std::ranges::adjacent_find(section.Offsets, std::greater_equal()) != section.Offsets.end())
        Fail("its ElementStartOffset must rise from 0 to the length of its ElementConnectivity");
      section.Items = section.Items.first(AsSize(section.Offsets.back()));
    }
    if (header.Type != CgnsPolyhedra) CountFromZero(section.Items, zone_.Nodes[0]);
    for (Id face = 0; header.Type == CgnsPolygons && face < count; ++face) {
      if (section.Get(face).size() < 3) Fail("a polygon has only {} nodes", section.Get(face).size());
    }
  });
  return section;
}

CgnsElements::CgnsElements(const CgnsFile& file, const CgnsZone& zone) : zone_(zone) {
  const auto has = [&](Int32 type, const char* child) {
    return std::ranges::any_of(zone.Sections, [&](const CgnsSection& s) {
      return s.Type == type && FindNode(s.Children, child) != nullptr;
    });
  };
  hasOnlyParents_ = !has(CgnsPolyhedra, "ElementRange") &&
                    (has(CgnsPolygons, "ParentElements") || has(CgnsPolygons, "ParentData"));
  for (const CgnsSection& header : zone.Sections) {
    const Section& section = sections_.emplace_back(ReadSection(file, header));
    for (Id i = 0; i < std::max<Id>(std::ssize(section.Types), 1); ++i) {
      dimension_ = std::max(dimension_, GetCgnsType(section.GetType(i)).Dimension);
      if (GetCgnsType(section.GetType(i)).Nodes == 14)
        LeaveUnread("the node in the middle of the base of a PYRA_14");
    }
  }
  if (dimension_ == 3) hasOnlyParents_ = false;
  if (hasOnlyParents_) dimension_ = 3;
}

const CgnsElements::Section& CgnsElements::FindSection(Id element) const {
  const auto found =
      std::ranges::lower_bound(sections_, element, {}, [](const Section& s) { return s.Header->Last; });
  if (found == sections_.end() || found->Header->First > element)
    Fail("it names the element {}, which no section has", element);
  return *found;
}

void CgnsElements::Add(const Section& section, Id index, CellsBuilder& cells) const {
  const Int32 type = section.GetType(index);
  const std::span<const Int32> items = section.Get(index);
  if (const std::optional<ElementKind>& kind = GetCgnsType(type).Cell)
    return kind->AddTo(cells, items.data());
  if (type == CgnsPolygons)
    return cells.Add(items.size() == 3   ? CELL_SHAPE_TRIANGLE
                     : items.size() == 4 ? CELL_SHAPE_QUAD
                                         : CELL_SHAPE_POLYGON,
                     items);
  for (const Id face : items) {
    const Section& faces = FindSection(std::abs(face));
    const Id own = std::abs(face) - faces.Header->First;
    if (GetCgnsType(faces.GetType(own)).Dimension != 2)
      Fail("a polyhedron has the element {}, which is no face", face);
    cells.AddFace(faces.Get(own), face < 0);
  }
  cells.EndPolyhedron();
}

cont::UnknownCellSet CgnsElements::MakeCellsOfParents() const {
  std::vector<Int32> offsets = {0}, points, sides[2];
  Int32 first = std::numeric_limits<Int32>::max();
  for (const Section& section : sections_) {
    for (Id face = 0; !section.Parents.empty() && face < section.GetCount(); ++face) {
      if (section.Get(face).size() < 3)
        Fail("{} has parents, but is not of faces", section.Header->Node.Path);
      std::ranges::copy(section.Get(face), std::back_inserter(points));
      offsets.push_back(static_cast<Int32>(points.size()));
      for (const Id side : {0, 1}) {
        const Int32 parent =
            sides[side].emplace_back(section.Parents[AsSize(side * section.GetCount() + face)]);
        if (parent > 0) first = std::min(first, parent);
      }
    }
  }
  const Id count = zone_.Cells[0];
  if (count < 1 || count > std::ssize(offsets))
    Fail("it declares {} cells, but has {} faces", count, offsets.size() - 1);
  // Cells count from 1, or follow the faces.
  for (std::vector<Int32>& parents : sides) {
    for (Int32& parent : parents) {
      if (parent > 0 && parent - first >= count)
        Fail("a face has the parent {}, which is none of {} cells", parent, count);
      parent = parent > 0 ? parent - first : -1;
    }
  }
  return BuildCellsOfFaces({offsets, points, sides[0], sides[1]}, zone_.Nodes[0], count);
}

std::optional<cont::UnknownCellSet> CgnsElements::TakeWholeSections() const {
  std::vector<UnknownArrayHandle> arrays;
  std::vector<Run> runs;
  std::vector<UInt8> shapes;
  std::vector<Int32> offsets = {0};
  const auto hasCells = [&](const Section& section) {
    return !section.Types.empty() || GetCgnsType(section.Header->Type).Dimension == dimension_;
  };
  const bool isOne = std::ranges::count_if(sections_, hasCells) == 1;
  for (const Section& section : sections_) {
    if (!hasCells(section)) continue;
    AppendRun(runs, arrays.size(), 0, std::ssize(section.Items));
    arrays.emplace_back(section.Memory);
    if (!cont::FitsNarrowIndices(CountValues(runs))) return {};
    const CgnsType* type = nullptr;
    for (Id index = 0; index < section.GetCount(); ++index) {
      if (index == 0 || !section.Types.empty()) type = &GetCgnsType(section.GetType(index));
      if (!type->Cell || type->Nodes > 13 || type->Dimension < dimension_) return {};
      if (isOne && section.Types.empty() &&
          section.Memory.GetNumberOfValues() == zone_.Cells[0] * type->Nodes &&
          section.GetCount() == zone_.Cells[0]) {
        cont::CellSetSingleType<> alike;
        alike.Fill(zone_.Nodes[0], type->Cell->GetShape(), static_cast<IdComponent>(type->Nodes),
                   section.Memory);
        return alike;
      }
      shapes.push_back(type->Cell->GetShape());
      offsets.push_back(offsets.back() + static_cast<Int32>(type->Nodes));
    }
  }
  if (shapes.empty() || std::ssize(shapes) != zone_.Cells[0]) return {};
  return detail::MakeCells(
      zone_.Nodes[0], cont::make_ArrayHandleMove(std::move(shapes)),
      {cont::make_ArrayHandleMove(std::move(offsets)), AsIndices(Splice(arrays, runs, CountValues(runs)))});
}

cont::UnknownCellSet CgnsElements::MakeCells() const {
  if (hasOnlyParents_) return MakeCellsOfParents();
  if (const std::optional<cont::UnknownCellSet> cells = TakeWholeSections()) return *cells;
  CellsBuilder cells(zone_.Nodes[0]);
  for (Int32 node = 0; sections_.empty() && zone_.Cells[0] == 0 && node < zone_.Nodes[0]; ++node)
    cells.Add(CELL_SHAPE_VERTEX, {&node, 1});
  Id found = 0;
  Id all = 0;
  for (const Section& section : sections_) {
    for (Id index = 0; index < section.GetCount(); ++index, ++all) {
      if (GetCgnsType(section.GetType(index)).Dimension < dimension_) continue;
      Add(section, index, cells);
      ++found;
    }
  }
  // Some writers count the faces too, and some count nothing in a mesh of a surface.
  const Id declared = zone_.Cells[0];
  if (declared != found && declared != 0 &&
      (declared != all ||
       std::ranges::any_of(sections_, [](const Section& s) { return s.Header->Type == CgnsPolyhedra; })))
    Fail("it declares {} cells, but its sections have {}", declared, found);
  return cells.Finish();
}

cont::UnknownCellSet CgnsElements::MakeBoundaryOfNodes(std::vector<Int32> nodes) const {
  CountFromZero(nodes, zone_.Nodes[0]);
  std::vector<bool> isListed(AsSize(zone_.Nodes[0]));
  for (const Int32 node : nodes) isListed[AsSize(node)] = true;
  CellsBuilder cells(zone_.Nodes[0]);
  bool hasFaces = false;
  for (const Section& section : sections_) {
    if (section.Types.empty() && GetCgnsType(section.Header->Type).Dimension != dimension_ - 1) continue;
    for (Id index = 0; index < section.GetCount(); ++index) {
      if (GetCgnsType(section.GetType(index)).Dimension != dimension_ - 1 ||
          !std::ranges::all_of(section.Get(index), [&](Int32 node) { return isListed[AsSize(node)]; }))
        continue;
      Add(section, index, cells);
      hasFaces = true;
    }
  }
  for (std::size_t i = 0; !hasFaces && i < nodes.size(); ++i) cells.Add(CELL_SHAPE_VERTEX, {&nodes[i], 1});
  return cells.Finish();
}

std::vector<Int32> CgnsElements::ListNumbers(const CgnsBoundary& boundary) const {
  std::vector<Int32> numbers = boundary.Indices;
  const bool isOfNodes = boundary.Location == "Vertex";
  if (boundary.IsRange) {
    const Id first = std::min(numbers[0], numbers[1]);
    const Id last = std::max(numbers[0], numbers[1]);
    const Id most = isOfNodes ? zone_.Nodes[0]
                              : std::transform_reduce(sections_.begin(), sections_.end(), Id{0}, std::plus(),
                                                      std::mem_fn(&Section::GetCount));
    if (last - first >= most || last == std::numeric_limits<Int32>::max())
      Fail("its range, {} to {}, is larger than the zone", first, last);
    numbers.resize(AsSize(last - first + 1));
    std::iota(numbers.begin(), numbers.end(), static_cast<Int32>(first));
  }
  return numbers;
}

std::vector<UInt8> CgnsElements::FlagCells(const CgnsBoundary& region) const {
  std::vector<Int32> numbers = ListNumbers(region);
  for (const Int32 element : numbers) FindSection(element);
  std::ranges::sort(numbers);
  std::vector<UInt8> flags;
  auto next = numbers.begin();
  for (const Section& section : sections_) {
    for (Id index = 0; index < section.GetCount(); ++index) {
      const Id element = section.Header->First + index;
      while (next != numbers.end() && *next < element) ++next;
      if (GetCgnsType(section.GetType(index)).Dimension == dimension_)
        flags.push_back(next != numbers.end() && *next == element ? 1 : 0);
    }
  }
  return flags;
}

cont::UnknownCellSet CgnsElements::MakeBoundary(const CgnsBoundary& boundary) const {
  const std::vector<Int32> numbers = ListNumbers(boundary);
  if (boundary.Location == "Vertex") return MakeBoundaryOfNodes(numbers);
  CellsBuilder cells(zone_.Nodes[0]);
  for (const Int32 element : numbers) {
    const Section& section = FindSection(element);
    const Id index = element - section.Header->First;
    if (GetCgnsType(section.GetType(index)).Dimension < dimension_) {
      Add(section, index, cells);
    } else {
      LeaveUnread("the cells that a boundary of faces lists too");
    }
  }
  return cells.Finish();
}

}  // namespace vizlet::converters::detail
