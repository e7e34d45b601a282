#include "converters/modules/exodus/ExodusMesh.h"

#include <algorithm>

#include "converters/modules/common/JoinedVariables.h"

namespace vizlet::converters::detail {
namespace {

UnknownArrayHandle ReadExodusPlaces(const NetCdfFile& file) {
  const Id count = file.GetCount("num_nodes");
  if (count == 0) return {ScalarType::Float64, 3};
  std::vector<UnknownArrayHandle> axes;
  // Old files have all the axes in one variable.
  for (std::size_t axis = 0; axis < AsSize(file.GetCount("num_dim")); ++axis)
    axes.push_back(file.Has("coord") ? file.Read("coord", count, {axis})
                                     : file.Read(fmt::format("coord{}", "xyz"[axis]), count));
  return JoinCoordinates(axes);
}

/// The name of a dimension or a variable of a block or a set that counts from 0.
std::string OfPart(std::string_view name, Id part) { return fmt::format("{}{}", name, part + 1); }

void AppendLists(std::vector<Id>& offsets, const std::vector<Int32>& sizes) {
  if (offsets.empty()) offsets.push_back(0);
  for (const Int32 size : sizes) {
    if (size < 3) Fail("a polygon or polyhedron has only {} nodes or faces", size);
    offsets.push_back(offsets.back() + size);
  }
}

}  // namespace

std::span<const Int32> ExodusMesh::Elements::Get(Id element) const {
  if (Offsets.empty()) return {Items.data() + element * Width, AsSize(Width)};
  return {Items.data() + Offsets[AsSize(element)], Items.data() + Offsets[AsSize(element) + 1]};
}

ExodusMesh::ExodusMesh(const NetCdfFile& file, bool hasSolids)
    : nodeCount_(file.GetCount("num_nodes")), hasSolids_(hasSolids), maker_(ReadExodusPlaces(file)) {
  for (Id block = 0; block < file.GetCount("num_el_blk"); ++block)
    firsts_.push_back(firsts_.back() + file.GetCount(OfPart("num_el_in_blk", block)));
  if (firsts_.back() != file.GetCount("num_elem"))
    Fail("it is damaged: its blocks have {} elements, but it declares {}", firsts_.back(),
         file.GetCount("num_elem"));
}

Id ExodusMesh::FindBlockOf(Id element) const {
  return std::ranges::upper_bound(firsts_, element) - firsts_.begin() - 1;
}

const ExodusMesh::Elements& ExodusMesh::GetFaces(const NetCdfFile& file) {
  if (elements_.contains(-1)) return elements_.at(-1);
  Elements faces;
  faces.Offsets = {0};
  for (Id block = 0; block < file.GetCount("num_fa_blk"); ++block) {
    const Id count = file.GetCount(OfPart("num_fa_in_blk", block));
    const std::string sizes = OfPart("fbepecnt", block);
    const auto width = static_cast<Int32>(file.GetCount(OfPart("num_nod_per_fa", block)));
    AppendLists(faces.Offsets,
                file.Has(sizes) ? file.ReadIntegers(sizes, count) : std::vector<Int32>(AsSize(count), width));
    const std::vector<Int32> nodes =
        file.ReadIntegers(OfPart("fbconn", block), faces.Offsets.back() - std::ssize(faces.Items));
    faces.Items.insert(faces.Items.end(), nodes.begin(), nodes.end());
  }
  CountFromZero(faces.Items, nodeCount_);
  return elements_[-1] = std::move(faces);
}

const ExodusMesh::Elements& ExodusMesh::GetElements(const NetCdfFile& file, Id block) {
  if (const auto found = elements_.find(block); found != elements_.end()) return found->second;
  const Id count = firsts_[AsSize(block) + 1] - firsts_[AsSize(block)];
  Elements elements;
  elements.ArePolyhedra = !file.Has(OfPart("connect", block)) && file.Has(OfPart("facconn", block));
  const std::string variable = OfPart(elements.ArePolyhedra ? "facconn" : "connect", block);
  if (elements.ArePolyhedra || file.Has(OfPart("ebepecnt", block))) {
    AppendLists(elements.Offsets, file.ReadIntegers(OfPart("ebepecnt", block), count));
  } else {
    elements.Width = file.GetCount(OfPart("num_nod_per_el", block));
    elements.Type =
        FindExodusType(file.GetAttribute(variable, "elem_type"), elements.Width, file.GetCount("num_dim"));
  }
  elements.Items =
      file.ReadIntegers(variable, elements.Type ? count * elements.Width : elements.Offsets.back());
  CountFromZero(elements.Items, elements.ArePolyhedra ? std::ssize(GetFaces(file).Offsets) - 1 : nodeCount_);
  return elements_[block] = std::move(elements);
}

const ExodusPart& ExodusMesh::GetBlock(const NetCdfFile& file, Id block) {
  if (blocks_.contains(block)) return blocks_.at(block);
  const Id count = firsts_.at(AsSize(block) + 1) - firsts_[AsSize(block)];
  if (count == 0) return blocks_[block];
  const Elements& elements = GetElements(file, block);
  const Elements* const faces = elements.ArePolyhedra ? &GetFaces(file) : nullptr;
  CellsBuilder cells(nodeCount_);
  for (Id element = 0; element < count; ++element) {
    const std::span<const Int32> items = elements.Get(element);
    if (elements.Type) {
      elements.Type->Cell.AddTo(cells, items.data());
    } else if (faces != nullptr) {
      for (const Int32 face : items) cells.AddFace(faces->Get(face));
      cells.EndPolyhedron();
    } else {
      cells.Add(CELL_SHAPE_POLYGON, items);
    }
  }
  ExodusPart part{maker_.Make(cells.Finish())};
  if (elements.Type && elements.Type->Cell.GetNodeCount() < elements.Width)
    part.Unread =
        fmt::format("the nodes inside the faces and bodies of elements of {} nodes", elements.Width);
  return blocks_[block] = part;
}

bool ExodusMesh::AddSide(const NetCdfFile& file, Int32 element, Int32 side, CellsBuilder& cells) {
  if (element < 0 || element >= firsts_.back())
    Fail("a side set has the element {}, but they are numbered 1 to {}", element + Id{1}, firsts_.back());
  const Id block = FindBlockOf(element);
  const Elements& elements = GetElements(file, block);
  const std::span<const Int32> items = elements.Get(element - firsts_[AsSize(block)]);
  const Id sides = elements.Type ? std::ssize(elements.Type->Sides) : std::ssize(items);
  if (side < 1 || side > sides) Fail("a side set has the side {} of an element with {}", side, sides);
  const std::size_t index = AsSize(side - 1);
  if (elements.ArePolyhedra) {
    cells.Add(CELL_SHAPE_POLYGON, GetFaces(file).Get(items[index]));
  } else if (!elements.Type) {
    cells.Add(CELL_SHAPE_LINE, std::array{items[index], items[(index + 1) % items.size()]});
  } else {
    const ExodusType::Side& own = elements.Type->Sides[index];
    if (own.IsWholeElement && !hasSolids_) return false;
    Int32 nodes[9];
    std::ranges::transform(own.Nodes, nodes, [&](UInt8 node) { return items[node]; });
    own.Cell.AddTo(cells, nodes);
  }
  return true;
}

const ExodusPart& ExodusMesh::GetSideSet(const NetCdfFile& file, Id set) {
  if (sideSets_.contains(set)) return sideSets_.at(set);
  const Id count = file.GetCount(OfPart("num_side_ss", set));
  ExodusPart part;
  part.Elements = file.ReadIntegers(OfPart("elem_ss", set), count);
  const std::vector<Int32> sides = file.ReadIntegers(OfPart("side_ss", set), count);
  CellsBuilder cells(nodeCount_);
  std::vector<Id> kept;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    part.Elements[i] = std::max(part.Elements[i], 0) - 1;
    if (AddSide(file, part.Elements[i], sides[i], cells)) {
      kept.push_back(static_cast<Id>(i));
    } else {
      part.ShellFaces.emplace_back(part.Elements[i], static_cast<UInt8>(sides[i]));
    }
  }
  if (!kept.empty()) static_cast<MeshPart&>(part) = maker_.Make(cells.Finish());
  part.Kept = cont::make_ArrayHandleMove(std::move(kept));
  return sideSets_[set] = std::move(part);
}

const ExodusPart& ExodusMesh::GetNodeSet(const NetCdfFile& file, Id set) {
  if (nodeSets_.contains(set)) return nodeSets_.at(set);
  std::vector<Int32> nodes =
      file.ReadIntegers(OfPart("node_ns", set), file.GetCount(OfPart("num_nod_ns", set)));
  if (nodes.empty()) return nodeSets_[set];
  CountFromZero(nodes, nodeCount_);
  // The points keep the set's order, which is that of its own variables.
  CellsBuilder cells(std::ssize(nodes));
  for (Int32 point = 0; point < std::ssize(nodes); ++point) cells.Add(CELL_SHAPE_VERTEX, {&point, 1});
  const auto ids = cont::make_ArrayHandleMove(std::vector<Id>(nodes.begin(), nodes.end()));
  return nodeSets_[set] = {maker_.MakeOfNodes(cells.Finish(), ids)};
}

}  // namespace vizlet::converters::detail
