#include "converters/modules/elements/ElementMesh.h"

#include <algorithm>
#include <limits>
#include <memory>
#include <numeric>
#include <unordered_set>

#include <sys/mman.h>

namespace vizlet::converters::detail {
namespace {

/// Room for many small additions must grow as it does for `push_back`.
template <std::copyable T>
void ReserveMore(std::vector<T>& values, Id more) {
  const std::size_t needed = values.size() + AsSize(more);
  if (needed <= values.capacity()) return;
  values.reserve(std::max(needed, 2 * values.capacity()));
  // Faulting in small pages would be most of the time that a binary file takes.
  constexpr std::size_t hugePage = std::size_t{2} << 20;
  void* start = values.data();
  std::size_t bytes = values.capacity() * sizeof(T);
  if (std::align(hugePage, hugePage, start, bytes) != nullptr) madvise(start, bytes, MADV_HUGEPAGE);
}

/// The numbers in 32 bits, if they fit.
UnknownArrayHandle MakeNarrowArray(const std::vector<Id>& numbers) {
  const NewArray narrow(ScalarType::Int32, std::ssize(numbers));
  bool fit = true;
  for (Int32* to = narrow.As<Int32>(); const Id number : numbers) {
    *to = static_cast<Int32>(number);
    fit &= *to++ == number;
  }
  if (fit) return narrow.Array;
  return cont::make_ArrayHandle(numbers, CopyFlag::On);
}

template <std::copyable T>
std::vector<T> GatherAt(const std::vector<T>& values, const std::vector<Id>& indices) {
  std::vector<T> gathered(indices.size());
  std::ranges::transform(indices, gathered.begin(), [&](Id index) { return values[AsSize(index)]; });
  return gathered;
}

}  // namespace

void ElementMesh::ExpectNodes(Id count) {
  ReserveMore(Places, count);
  ReserveMore(NodeNumbers, count);
  Nodes.Expect(count);
}

void ElementMesh::ExpectElements(Id count, Id nodesOfEach) {
  ReserveMore(Shapes, count);
  ReserveMore(Cells.Offsets, count);
  ReserveMore(Cells.Items, count * nodesOfEach);
  ReserveMore(ElementNumbers, count);
}

void ElementMesh::AddNode(Id number, const Vec3f_64& place, bool mayMove) {
  if (const Id known = Nodes.Find(number); known != Numbering::None) {
    if (!mayMove && Places[AsSize(known)] != place)
      Fail("node {} is given twice, at different places; a file can hold only one mesh", number);
    Places[AsSize(known)] = place;
    return;
  }
  Nodes.Add(number, CountNodes());
  Places.push_back(place);
  NodeNumbers.push_back(number);
}

void ElementMesh::FindNodes(const std::function<Id(Id number)>& findOther) {
  for (Id& item : Cells.Items) {
    Id index = Nodes.Find(item);
    if (index == Numbering::None && findOther) index = findOther(item);
    if (index == Numbering::None) {
      const auto next = std::ranges::upper_bound(Cells.Offsets, &item - Cells.Items.data());
      Fail("element {} has the node {}, which is not defined",
           ElementNumbers[AsSize(next - Cells.Offsets.begin() - 1)], item);
    }
    item = index;
  }
}

std::vector<Id> ElementMesh::RemoveRepeats(const std::function<bool(Id cell)>& mayRepeat) {
  // A sum, so that a repeat may be wound the other way.
  const auto hash = [this](Id cell) {
    UInt64 sum = 0;
    for (const Id node : GetNodes(cell)) {
      const UInt64 mixed = static_cast<UInt64>(node) * 0x9e3779b97f4a7c15U;
      sum += (mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9U;
    }
    return sum;
  };
  const auto same = [this](Id a, Id b) {
    return Shapes[AsSize(a)] == Shapes[AsSize(b)] && std::ranges::is_permutation(GetNodes(a), GetNodes(b));
  };
  std::unordered_set<Id, decltype(hash), decltype(same)> seen(0, hash, same);
  std::vector<Id> kept(Shapes.size());
  ElementMesh rest;
  for (Id cell = 0; cell < CountCells(); ++cell) {
    const Id first = mayRepeat(cell) ? *seen.insert(cell).first : cell;
    kept[AsSize(cell)] = first == cell ? rest.CountCells() : kept[AsSize(first)];
    if (first != cell) continue;
    std::ranges::copy(GetNodes(cell), std::back_inserter(rest.Cells.Items));
    rest.Cells.EndList();
    rest.Shapes.push_back(Shapes[AsSize(cell)]);
    rest.ElementNumbers.push_back(ElementNumbers[AsSize(cell)]);
  }
  Shapes = std::move(rest.Shapes);
  Cells = std::move(rest.Cells);
  ElementNumbers = std::move(rest.ElementNumbers);
  return kept;
}

void ElementMesh::Append(const ElementMesh& other) {
  const Id firstItem = std::ssize(Cells.Items);
  ReserveMore(Cells.Items, std::ssize(other.Cells.Items));
  for (const Id node : other.Cells.Items) Cells.Items.push_back(CountNodes() + node);
  for (const Id end : std::span(other.Cells.Offsets).subspan(1)) Cells.Offsets.push_back(firstItem + end);
  const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
  append(Places, other.Places);
  append(NodeNumbers, other.NodeNumbers);
  append(Shapes, other.Shapes);
  append(ElementNumbers, other.ElementNumbers);
}

DataSet ElementMesh::MakeDataSet(bool separates) const {
  std::vector<Vec3f_64> points = separates ? GatherAt(Places, Cells.Items) : Places;
  std::vector<Id> own(separates ? points.size() : 0);
  std::iota(own.begin(), own.end(), 0);
  DataSet data;
  data.SetCellSet(MakeCells(std::ssize(points), cont::make_ArrayHandle(Shapes, CopyFlag::On),
                            {AsIndices(MakeNarrowArray(Cells.Offsets)),
                             AsIndices(MakeNarrowArray(separates ? own : Cells.Items))}));
  data.AddCoordinateSystem({PointsName, cont::make_ArrayHandleMove(std::move(points))});
  data.AddPointField("node_id",
                     MakeNarrowArray(separates ? GatherAt(NodeNumbers, Cells.Items) : NodeNumbers));
  data.AddCellField("element_id", MakeNarrowArray(ElementNumbers));
  return data;
}

NewArray MakeMissingValues(Id count, Id components) {
  NewArray values(ScalarType::Float64, count, components);
  std::fill_n(values.As<Float64>(), count * components, std::numeric_limits<Float64>::quiet_NaN());
  return values;
}

}  // namespace vizlet::converters::detail
