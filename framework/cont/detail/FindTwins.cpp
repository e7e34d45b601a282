#include <vizlet/cont/detail/FindTwins.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <string>
#include <unordered_map>

#include <vizlet/cont/Subset.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/detail/Cracks.h>
#include <vizlet/cont/detail/HashGroups.h>
#include <vizlet/cont/detail/Overlaps.h>

namespace vizlet::cont::detail {
namespace {

/// More points at one place are a pole or an axis, where cells collapse.
constexpr std::size_t MostAtCrack = 32;

/// Calls `settle(group)` for each rising list of two or more `candidates` that have one hash.
template <std::invocable<Id> Hash, std::invocable<std::span<const Id>> Settle>
void ForEachGroup(const ArrayHandle<Id>& candidates, const Hash& hashOf, const Settle& settle) {
  const Id count = candidates.GetNumberOfValues();
  const Id* const candidate = candidates.ReadSpan().data();
  const auto hashes = AllocateArrayHandle<UInt64>(count);
  ForEachRange(count, [&, hash = hashes.WriteSpan().data()](Id begin, Id end) {
    for (Id i = begin; i < end; ++i) hash[i] = hashOf(candidate[i]);
  });
  ForEachHashGroup(hashes.ReadSpan(), [&](std::span<const Id> indices) {
    std::vector<Id> group(indices.size());
    std::ranges::transform(indices, group.begin(), [&](Id i) { return candidate[i]; });
    settle(group);
  });
}

/// All the values of each point in the fields that can jump, as bytes to compare.
class PointValues {
public:
  explicit PointValues(const DataSet& mesh) {
    for (const Field& field : mesh.GetFields()) {
      if (!CanJump(field)) continue;
      const UnknownArrayHandle values = field.GetData();
      const bool isText = values.GetComponentType() == ScalarType::String;
      columns_.push_back({values, isText ? nullptr : values.GetBuffer().Lend()});
    }
  }

  std::string Get(Id point) const {
    std::string bytes;
    for (const auto& [values, numbers] : columns_) {
      const auto width = static_cast<std::size_t>(values.GetNumberOfComponents());
      const std::size_t first = static_cast<std::size_t>(point) * width;
      if (numbers) {
        const std::size_t size = GetSize(values.GetComponentType());
        bytes.append(static_cast<const char*>(numbers.get()) + first * size, width * size);
      } else {
        for (std::size_t i = 0; i < width; ++i) (bytes += values.GetStrings()[first + i]) += '\0';
      }
    }
    return bytes;
  }

private:
  std::vector<std::pair<UnknownArrayHandle, std::shared_ptr<const void>>> columns_;
};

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
  const std::vector<std::vector<Bounds>> overlaps = ListOverlaps(boxes);
  ForEachTask(std::ssize(boxes), [&, isNear = flags.WriteSpan().data()](Id piece) {
    const std::vector<Bounds>& others = overlaps.data()[piece];
    for (Id point = start[piece]; point < start[piece + 1]; ++point) {
      isNear[point] = std::ranges::any_of(
          others, [place = points.Get(point)](const Bounds& other) { return other.Contains(place); });
    }
  });
  return ListTrue(flags);
}

ArrayHandle<UInt8> FindGhostPoints(const DataSet& mesh) {
  ArrayHandle<UInt8> flags = Snapshot(mesh.GetGhostFlags(Field::Association::Points));
  const ArrayHandle<UInt8> ofCells = mesh.GetGhostFlags(Field::Association::Cells);
  if (ofCells.GetNumberOfValues() == 0) return flags;
  const ArrayHandleIndices offsets = mesh.GetCellSet().GetOffsets();
  const ArrayHandleIndices connectivity = mesh.GetCellSet().GetConnectivity();
  const exec::IndexLists lists{offsets.ReadPortal(), connectivity.ReadPortal()};
  constexpr UInt8 byGhost = 1;
  constexpr UInt8 byOwn = 2;
  std::vector<UInt8> uses(static_cast<std::size_t>(mesh.GetNumberOfPoints()));
  for (Id cell = 0; const UInt8 flag : ofCells.ReadSpan()) {
    for (Id at = lists.Offsets.Get(cell), end = lists.Offsets.Get(++cell); at < end; ++at)
      uses.data()[lists.Indices.Get(at)] |= (flag & DuplicateBit) != 0 ? byGhost : byOwn;
  }
  flags.AllocateAndFill(mesh.GetNumberOfPoints(), 0, CopyFlag::On);
  for (auto use = uses.begin(); UInt8 & flag : flags.WriteSpan()) {
    if (*use++ == byGhost) flag |= DuplicateBit;
  }
  return flags;
}

bool CanJump(const Field& field) {
  return field.IsPointField() && field.GetName() != GhostFieldName && !field.HasIdType() &&
         !field.HasRole(FieldRole::GlobalIds) && !field.HasRole(FieldRole::PedigreeIds) &&
         !field.HasRole(FieldRole::ProcessIds);
}

TwinPoints FindTwinPoints(const DataSet& mesh, const ArrayHandle<Vec3f_64>& leanings) {
  const std::vector<Id> starts = FindStarts(mesh);
  const auto coordinates = mesh.GetCoordinateSystem().GetPoints();
  const auto points = coordinates.ReadPortal();
  const ArrayHandle<Int64> globalIds = GetGlobalIds(mesh);
  const auto idOf = [ids = globalIds.ReadSpan()](Id point) { return ids.empty() ? 0 : ids.data()[point]; };
  const ArrayHandle<UInt8> ghosts = FindGhostPoints(mesh);
  const PointValues values(mesh);

  TwinPoints twins{Snapshot(ArrayHandleIndex(starts.back())), Snapshot(ArrayHandleIndex(starts.back()))};
  std::atomic<bool> hasJumps = false;
  std::atomic<bool> meetsCracks = false;
  const auto hash = [&](Id point) {
    auto bits = static_cast<UInt64>(idOf(point));
    for (IdComponent axis = 0; axis < 3; ++axis) bits = MixIn(bits, points.Get(point)[axis]);
    return bits;
  };
  const auto pieceOf = [&](Id point) { return std::ranges::upper_bound(starts, point) - starts.begin(); };
  const std::span<const UInt8> flags = ghosts.ReadSpan();
  const auto mergeAlike = [&, ofValues = twins.OfValues.WriteSpan().data()](std::span<const Id> side) {
    const Id owner = FindOwner(side, flags);
    std::unordered_map<std::string, Id> firsts{{values.Get(owner), owner}};
    for (const bool ghostsNow : {false, true}) {
      for (const Id point : side) {
        const bool isGhost = !flags.empty() && (flags.data()[point] & DuplicateBit) != 0;
        if (isGhost != ghostsNow) continue;
        ofValues[point] = firsts.try_emplace(values.Get(point), isGhost ? owner : point).first->second;
        if (ofValues[point] != owner) hasJumps = true;
      }
    }
  };
  const auto merge = [&, leaning = leanings.ReadSpan(), hasIds = globalIds.GetNumberOfValues() > 0,
                      ofPlace = twins.OfPlaces.WriteSpan().data()](std::span<const Id> hashed) {
    // Points that coincide inside one piece are meant to: they make a crack or a baffle.
    if (pieceOf(hashed.front()) == pieceOf(hashed.back())) return;
    const Id owner = FindOwner(hashed, flags);
    std::vector<Id> group;
    std::ranges::copy_if(hashed, std::back_inserter(group), [&](Id point) {
      return points.Get(point) == points.Get(owner) && idOf(point) == idOf(owner);
    });
    if (group.empty()) return;
    for (const Id point : group) ofPlace[point] = owner;
    const bool isCracked = !hasIds && group.size() <= MostAtCrack &&
                           std::ranges::adjacent_find(group, {}, pieceOf) != group.end();
    if (isCracked) meetsCracks = true;
    if (!isCracked || leaning.empty()) return mergeAlike(group);
    std::vector<CrackPoint> met;
    met.reserve(group.size());
    for (const Id point : group) met.push_back({pieceOf(point), leaning.data()[point], values.Get(point)});
    std::map<std::size_t, std::vector<Id>> sides;
    for (auto point = group.begin(); const std::size_t side : SortIntoSides(met))
      sides[side].push_back(*point++);
    for (const auto& side : sides) mergeAlike(side.second);
  };
  ForEachGroup(ListNearOtherPieces(mesh), hash, merge);
  twins.HasJumps = hasJumps;
  twins.MeetsCracks = meetsCracks;
  return twins;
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
