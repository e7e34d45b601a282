#include <vizlet/pipeline/ranks/Numbering.h>

#include <algorithm>
#include <numeric>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Homes.h>
#include <vizlet/cont/Append.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/array/detail/RadixSort.h>

namespace vizlet::pipeline {
namespace detail {
namespace {

Ids GetSortedOrder(const Ids& keys) {
  if (std::ranges::is_sorted(keys.ReadSpan())) return CountFrom(0, keys.GetNumberOfValues());
  return cont::detail::RadixSortedOrder(cont::DeviceAdapterTagAny{}, cont::ScalarType::Int64, 1,
                                        keys.GetReadPointer(), keys.GetNumberOfValues());
}

/// Each rank sorts one stretch of the keys from 0 to `largest`, and tells their senders where they came.
Ids NumberByKeys(std::span<const Id> keys, Id largest) {
  std::map<int, std::span<const Id>> outgoing = comm::detail::Homes(largest + 1).Divide(keys);
  const std::map<int, view<Id>> incoming = comm::Exchange(outgoing);
  Arrays arrays{Ids()};
  for (const auto& sent : incoming) arrays.emplace_back(comm::make_ArrayHandle(sent.second));
  const Ids order = GetSortedOrder(JoinArrays(arrays).GetComponents<Id>());
  std::vector<Id> numbers(order.GetNumberOfValues());
  for (Id next = SumLowerRanks(std::ssize(numbers)); const Id index : order.ReadSpan())
    numbers[index] = next++;

  outgoing.clear();
  for (std::size_t first = 0; const auto& [rank, sent] : incoming)
    outgoing[rank] = std::span(numbers).subspan(std::exchange(first, first + sent.size()), sent.size());
  arrays = {Ids()};
  for (const auto& sent : comm::Exchange(outgoing)) arrays.emplace_back(comm::make_ArrayHandle(sent.second));
  return JoinArrays(arrays).GetComponents<Id>();
}

}  // namespace

Ids GetIds(const cont::DataSet& mesh, const char* name) {
  const cont::Field* field = mesh.FindField(name);
  return field != nullptr ? field->GetData().GetComponents<Id>() : Ids();
}

Id CountOwnedPoints(const cont::DataSet& mesh) {
  const cont::Field* owned = mesh.FindField(OwnedName);
  if (owned == nullptr) return mesh.GetNumberOfPoints();
  return std::ranges::count(owned->GetData().GetComponents<UInt8>().ReadSpan(), 1);
}

Id SumLowerRanks(Id count) {
  const std::vector<Id> counts = comm::AllGather(count);
  return std::accumulate(counts.begin(), counts.begin() + comm::GetRank(), Id{0});
}

Ids NumberItems(Id count, const Ids& keys, bool* isByRank) {
  const std::span<const Id> key = keys.ReadSpan();
  const bool isUsable =
      std::ssize(key) == count && std::ranges::is_sorted(key) && (count == 0 || key[0] >= 0);
  const std::optional<Id2> span =
      isUsable && count > 0 ? std::optional(Id2(key.front(), key.back())) : std::nullopt;
  bool areUsable = true;
  bool interleave = false;
  Id largest = 0;
  for (const auto& [usable, ends] : comm::AllGather(std::pair(isUsable, span))) {
    areUsable = areUsable && usable;
    interleave = interleave || (ends && (*ends)[0] < largest);
    if (ends) largest = std::max(largest, (*ends)[1]);
  }
  if (isByRank != nullptr) *isByRank = !areUsable || !interleave;
  return areUsable && interleave ? NumberByKeys(key, largest) : CountFrom(SumLowerRanks(count), count);
}

Assembly::Assembly(const std::vector<cont::DataSet>& parts) {
  const cont::DataSet all = cont::Append(parts, {.Noun = "piece"});
  const Ids pointIds = GetIds(all, PointIdName);
  const Ids sorted = GetSortedOrder(pointIds);
  const Ids newPoints = cont::AllocateArrayHandle<Id>(all.GetNumberOfPoints());
  std::vector<Id> firsts;
  const Id* const id = pointIds.GetReadPointer();
  for (Id* const newPoint = newPoints.GetWritePointer(); const Id point : sorted.ReadSpan()) {
    if (firsts.empty() || id[firsts.back()] != id[point]) firsts.push_back(point);
    newPoint[point] = std::ssize(firsts) - 1;
  }
  PointSources = cont::make_ArrayHandleMove(std::move(firsts));

  const bool isInOrder = std::ranges::is_sorted(GetIds(all, CellIdName).ReadSpan());
  CellSources = isInOrder ? CountFrom(0, all.GetNumberOfCells()) : GetSortedOrder(GetIds(all, CellIdName));
  const cont::UnknownCellSet cells =
      isInOrder ? all.GetCellSet() : cont::GatherCells(all.GetCellSet(), CellSources);
  Mesh = WithChangedFields({cont::RenumberPoints(cells, newPoints, PointSources.GetNumberOfValues()),
                            cont::GatherPoints(all.GetCoordinateSystem(), PointSources)},
                           all, [&](const cont::Field& field) {
                             if (field.IsCellField() && isInOrder) return field.GetData();
                             return cont::Gather(field.GetData(),
                                                 field.IsPointField() ? PointSources : CellSources);
                           });
}

}  // namespace detail

cont::DataSet WithoutNumbering(const cont::DataSet& share) {
  cont::DataSet plain = share;
  plain.RemoveFields(detail::IsNumbering);
  return plain;
}

}  // namespace vizlet::pipeline
