#include "converters/modules/elements/ElementMesh.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <numeric>
#include <unordered_set>
#include <utility>

namespace vizlet::converters::detail {
namespace {

/// The numbers in 32 bits, if they fit.
UnknownArrayHandle MakeNarrowArray(LongVector<Id> numbers) {
  const NewArray narrow(ScalarType::Int32, std::ssize(numbers));
  std::atomic<bool> fit = true;
  cont::ForEachRange(std::ssize(numbers),
                     [&, from = numbers.data(), to = narrow.As<Int32>()](Id begin, Id end) {
                       Id lost = 0;
                       for (Id i = begin; i < end; ++i)
                         lost |= (to[i] = static_cast<Int32>(from[i])) ^ from[i];
                       if (lost != 0) fit = false;
                     });
  if (fit) return narrow.Array;
  return cont::make_ArrayHandleMove(std::move(numbers));
}

Int32 ToElementIndex(Id index) {
  if (!std::in_range<Int32>(index))
    Fail("its nodes, or those of all its elements, exceed the limit of {}",
         std::numeric_limits<Int32>::max());
  return static_cast<Int32>(index);
}

[[noreturn]] void RefuseUnknownNode(Id element, Id node) {
  Fail("element {} has the node {}, which is not defined", element, node);
}

template <std::copyable T>
LongVector<T> GatherAt(const LongVector<T>& values, const LongVector<Int32>& indices) {
  LongVector<T> gathered(indices.size());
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
  Nodes.Add(number, ToElementIndex(CountNodes()));
  Places.push_back(place);
  NodeNumbers.push_back(number);
}

std::size_t ElementMesh::AddUnsetElements(const ElementType& type, std::size_t count) {
  const std::size_t first = Shapes.size();
  Cells.Items.resize(AsSize(ToElementIndex(static_cast<Id>(Cells.Items.size() + count * type.Order.size()))));
  Cells.Offsets.resize(first + count + 1);
  Shapes.resize(first + count);
  ElementNumbers.resize(first + count);
  return first;
}

void ElementMesh::SetElements(const ElementType& type, std::size_t first, std::span<const Id> records) {
  const std::span<const std::size_t> order = type.Order;
  Int32* const items = Cells.Items.data();
  std::size_t item = Cells.Items.size() - (Shapes.size() - first) * order.size();
  std::size_t cell = first;
  for (std::size_t at = 0; at < records.size(); at += order.size() + 1) {
    for (const std::size_t node : order) {
      const Id index = Nodes.Find(records[at + 1 + node]);
      if (index == Numbering::None) RefuseUnknownNode(records[at], records[at + 1 + node]);
      items[item++] = static_cast<Int32>(index);
    }
    ElementNumbers[cell] = records[at];
    Cells.Offsets[++cell] = static_cast<Int32>(item);
  }
  std::fill_n(Shapes.data() + first, cell - first, UInt8{type.Shape});
}

void ElementMesh::AddElements(const ElementType& type, std::span<const Id> records) {
  SetElements(type, AddUnsetElements(type, records.size() / (type.Order.size() + 1)), records);
}

void ElementMesh::AddStoredElements(const ElementType& type, std::string_view records, Stored stored) {
  const std::size_t size = type.Order.size() + 1;
  const std::size_t bytes = size * GetSize(stored.Type);
  const std::size_t count = records.size() / bytes;
  const std::size_t first = AddUnsetElements(type, count);
  cont::ForEachRange(static_cast<Id>(count), [&](Id begin, Id end) {
    // So few that they stay in the processor's cache.
    constexpr Id batch = 256;
    std::vector<Id> numbers;
    for (Id at = begin; at < end; at += batch) {
      numbers.resize(AsSize(std::min(batch, end - at)) * size);
      CopyNumbers(&records[AsSize(at) * bytes], stored, reinterpret_cast<char*>(numbers.data()),
                  ScalarType::Int64, std::ssize(numbers));
      SetElements(type, first + AsSize(at), numbers);
    }
  });
}

void ElementMesh::AddElementWithNumbers(Id number, const ElementType& type, const Id* nodes) {
  for (const std::size_t node : type.Order) {
    if (!std::in_range<Int32>(nodes[node])) RefuseUnknownNode(number, nodes[node]);
    Cells.Items.push_back(static_cast<Int32>(nodes[node]));
  }
  Cells.Offsets.push_back(ToElementIndex(std::ssize(Cells.Items)));
  Shapes.push_back(type.Shape);
  ElementNumbers.push_back(number);
}

void ElementMesh::FindNodes(const std::function<Id(Id number)>& findOther) {
  for (Int32& item : Cells.Items) {
    Id index = Nodes.Find(item);
    if (index == Numbering::None && findOther) index = findOther(item);
    if (index == Numbering::None) {
      const auto next = std::ranges::upper_bound(Cells.Offsets, &item - Cells.Items.data());
      RefuseUnknownNode(ElementNumbers[AsSize(next - Cells.Offsets.begin() - 1)], item);
    }
    item = ToElementIndex(index);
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
    rest.Cells.Offsets.push_back(static_cast<Int32>(rest.Cells.Items.size()));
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
  for (const Id node : other.Cells.Items) Cells.Items.push_back(ToElementIndex(CountNodes() + node));
  for (const Id end : std::span(other.Cells.Offsets).subspan(1))
    Cells.Offsets.push_back(ToElementIndex(firstItem + end));
  const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
  append(Places, other.Places);
  append(NodeNumbers, other.NodeNumbers);
  append(Shapes, other.Shapes);
  append(ElementNumbers, other.ElementNumbers);
}

DataSet ElementMesh::TakeDataSet(bool separates) {
  if (separates) {
    Places = GatherAt(Places, Cells.Items);
    NodeNumbers = GatherAt(NodeNumbers, Cells.Items);
    std::iota(Cells.Items.begin(), Cells.Items.end(), 0);
  }
  const auto take = [](auto& values) { return cont::make_ArrayHandleMove(std::exchange(values, {})); };
  DataSet data;
  data.SetCellSet(MakeCells(CountNodes(), take(Shapes), {take(Cells.Offsets), take(Cells.Items)}));
  data.AddCoordinateSystem({PointsName, take(Places)});
  data.AddPointField("node_id", MakeNarrowArray(std::exchange(NodeNumbers, {})));
  data.AddCellField("element_id", MakeNarrowArray(std::exchange(ElementNumbers, {})));
  return data;
}

NewArray MakeMissingValues(Id count, Id components) {
  NewArray values(ScalarType::Float64, count, components);
  std::fill_n(values.As<Float64>(), count * components, std::numeric_limits<Float64>::quiet_NaN());
  return values;
}

}  // namespace vizlet::converters::detail
