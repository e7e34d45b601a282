#include <vizlet/cont/detail/FindTwins.h>

#include <algorithm>
#include <bit>

#include <vizlet/cont/ArrayHandleImplicit.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/algorithm/RadixSort.h>

namespace vizlet::cont::detail {
namespace {

UInt64 Mix(UInt64 bits) {
  bits = (bits ^ bits >> 29) * 0x9e3779b97f4a7c15;
  return bits ^ bits >> 31;
}

/// Calls `settle(group)` for each rising list of two or more `candidates` that have one hash.
template <std::invocable<Id> Hash, std::invocable<std::span<const Id>> Settle>
void ForEachGroup(const ArrayHandle<Id>& candidates, const Hash& hashOf, const Settle& settle) {
  const Id count = candidates.GetNumberOfValues();
  const Id* const candidate = candidates.ReadSpan().data();
  const auto hashes = AllocateArrayHandle<UInt64>(count);
  UInt64* const hash = hashes.WriteSpan().data();
  ForEachRange(count, [&](Id begin, Id end) {
    for (Id i = begin; i < end; ++i) hash[i] = hashOf(candidate[i]);
  });
  const ArrayHandle<Id> sorted = RadixSortedOrder(DeviceAdapterTagAny{}, ScalarType::UInt64, 1, hash, count);
  ForEachRange(count, [&, order = sorted.ReadSpan().data()](Id begin, Id end) {
    std::vector<Id> group;
    for (Id first = begin; first < end; ++first) {
      if (first > 0 && hash[order[first - 1]] == hash[order[first]]) continue;
      group.clear();
      for (Id i = first; i < count && hash[order[i]] == hash[order[first]]; ++i)
        group.push_back(candidate[order[i]]);
      if (group.size() > 1) settle(group);
    }
  });
}

/// The first of a group that is no duplicate, or else the first.
Id FindOwner(std::span<const Id> group, std::span<const UInt8> flags) {
  const auto owner = std::ranges::find_if(
      group, [&](Id member) { return flags.empty() || (flags.data()[member] & DuplicateBit) == 0; });
  return owner != group.end() ? *owner : group.front();
}

/// Each piece's first point, and the end of the last.
std::vector<Id> FindStarts(const DataSet& mesh) {
  std::vector<Id> starts{0};
  for (const Piece& piece : mesh.GetPieces()) starts.push_back(starts.back() + piece.Points);
  return starts;
}

ArrayHandle<Int64> GetGlobalIds(const DataSet& mesh) {
  for (const Field& field : mesh.GetFields()) {
    if (field.IsPointField() && field.HasRole(FieldRole::GlobalIds) && field.GetNumberOfComponents() == 1 &&
        IsNumeric(field.GetComponentType()))
      return field.GetData().ConvertTo(ScalarType::Int64).GetComponents<Int64>();
  }
  return {};
}

}  // namespace

ArrayHandle<Id> ListNearOtherPieces(const DataSet& mesh) {
  const std::vector<Id> starts = FindStarts(mesh);
  const auto coordinates = mesh.GetCoordinateSystem().GetPoints();
  const auto points = coordinates.ReadPortal();
  const Id* const start = starts.data();
  std::vector<Bounds> boxes(starts.size() - 1);
  ForEachTask(std::ssize(boxes), [&](Id piece) {
    Bounds box;
    for (Id point = start[piece]; point < start[piece + 1]; ++point) box.Include(points.Get(point));
    boxes.data()[piece] = box;
  });
  const auto flags = AllocateArrayHandle<bool>(starts.back());
  ForEachTask(std::ssize(boxes), [&, isNear = flags.WriteSpan().data()](Id piece) {
    const Bounds& own = boxes.data()[piece];
    std::vector<Bounds> others;
    for (const Bounds& other : boxes) {
      if (&other != &own && own.Intersection(other).IsNonEmpty()) others.push_back(other);
    }
    for (Id point = start[piece]; point < start[piece + 1]; ++point) {
      isNear[point] = std::ranges::any_of(
          others, [place = points.Get(point)](const Bounds& other) { return other.Contains(place); });
    }
  });
  return ListTrue(flags);
}

ArrayHandle<Id> FindTwinPoints(const DataSet& mesh) {
  const std::vector<Id> starts = FindStarts(mesh);
  const auto coordinates = mesh.GetCoordinateSystem().GetPoints();
  const auto points = coordinates.ReadPortal();
  const ArrayHandle<Int64> globalIds = GetGlobalIds(mesh);
  const auto idOf = [ids = globalIds.ReadSpan()](Id point) { return ids.empty() ? 0 : ids.data()[point]; };
  const ArrayHandle<UInt8> ghosts = mesh.GetGhostFlags(Field::Association::Points);

  ArrayHandle<Id> standIns = Snapshot(ArrayHandleIndex(starts.back()));
  const auto hash = [&](Id point) {
    auto bits = static_cast<UInt64>(idOf(point));
    // Adding 0 gives -0 the bits of 0.
    const Vec3f_64 place = points.Get(point) + Vec3f_64(0);
    for (IdComponent axis = 0; axis < 3; ++axis) bits = Mix(Mix(bits) ^ std::bit_cast<UInt64>(place[axis]));
    return bits;
  };
  const auto merge = [&, flags = ghosts.ReadSpan(),
                      standIn = standIns.WriteSpan().data()](std::span<const Id> group) {
    // Points that coincide inside one piece are meant to: they make a crack or a baffle.
    if (std::ranges::upper_bound(starts, group.front()) == std::ranges::upper_bound(starts, group.back()))
      return;
    const Id owner = FindOwner(group, flags);
    for (const Id point : group) {
      if (points.Get(point) == points.Get(owner) && idOf(point) == idOf(owner)) standIn[point] = owner;
    }
  };
  ForEachGroup(ListNearOtherPieces(mesh), hash, merge);
  return standIns;
}

ArrayHandle<Id> FindTwinCells(const DataSet& mesh) {
  const UnknownCellSet& cells = mesh.GetCellSet();
  const ArrayHandleIndices offsets = cells.GetOffsets();
  const ArrayHandleIndices connectivity = cells.GetConnectivity();
  const exec::IndexLists lists{offsets.ReadPortal(), connectivity.ReadPortal()};
  const auto pointsOf = [&](Id cell) {
    std::vector<Id> points(static_cast<std::size_t>(lists.GetNumberOfIndices(cell)));
    for (Id at = lists.Offsets.Get(cell); Id & point : points) point = lists.Indices.Get(at++);
    std::ranges::sort(points);
    return points;
  };
  const ArrayHandle<UInt8> ghosts = mesh.GetGhostFlags(Field::Association::Cells);

  ArrayHandle<Id> standIns = Snapshot(ArrayHandleIndex(cells.GetNumberOfCells()));
  const auto hash = [&](Id cell) {
    UInt64 sum = 0;
    for (Id at = lists.Offsets.Get(cell); at < lists.Offsets.Get(cell + 1); ++at)
      sum += Mix(Mix(static_cast<UInt64>(lists.Indices.Get(at)) + 1));
    return sum;
  };
  const auto merge = [&, flags = ghosts.ReadSpan(),
                      standIn = standIns.WriteSpan().data()](std::span<const Id> group) {
    const Id owner = FindOwner(group, flags);
    for (const Id cell : group) {
      if ((flags.data()[cell] & DuplicateBit) != 0 && pointsOf(cell) == pointsOf(owner))
        standIn[cell] = owner;
    }
  };
  ForEachGroup(Snapshot(ArrayHandleIndex(cells.GetNumberOfCells())), hash, merge);
  return standIns;
}

}  // namespace vizlet::cont::detail
