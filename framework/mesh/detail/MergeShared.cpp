// Merges the new points that several cells have named. `MergeEdges` groups them by a key: an edge's ends, or
// a blend's lowest point and a hash of the others. Nearly every group is one point, so each member is only
// compared with the group's first. Those that differ, as where an edge is cut twice, are sorted and told
// apart afterwards.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <tuple>

#include <vizlet/comm/Layers.h>
#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/array/detail/ListWhere.h>
#include <vizlet/cont/detail/WeighPoints.h>
#include <vizlet/mesh/detail/MeshDraft.h>

namespace vizlet::cont::detail {
namespace {

/// Weights that are worked out from either end in single precision differ by less.
constexpr Float64 SameWeight = 1e-6;

/// For each group, its lowest member.
ArrayHandle<Int32> FindFirstMembers(const MergedEdges& groups) {
  ArrayHandle<Int32> firsts;
  firsts.AllocateAndFill(groups.Edges.GetNumberOfValues(), std::numeric_limits<Int32>::max());
  ForEachRange(groups.Indices.GetNumberOfValues(),
               [first = firsts.GetWritePointer(), group = groups.Indices.GetReadPointer()](Id begin, Id end) {
                 for (auto i = static_cast<Int32>(begin); i < end; ++i) {
                   const std::atomic_ref<Int32> lowest(first[group[i]]);
                   Int32 known = lowest.load(std::memory_order_relaxed);
                   while (i < known && !lowest.compare_exchange_weak(known, i, std::memory_order_relaxed))
                     continue;
                 }
               });
  return firsts;
}

/// Splits the groups whose members are not all the same, and returns the member that stands for each.
/// Members that are the same have nearly the same `position`.
template <std::predicate<Id, Id> IsSame, std::invocable<Id> Position>
ArrayHandle<Int32> SplitGroups(MergedEdges& groups, const IsSame& isSame, const Position& position) {
  const ArrayHandle<Int32> firsts = FindFirstMembers(groups);
  Int32* const group = groups.Indices.GetWritePointer();
  const ArrayHandle<Id> odd =
      ListWhere(groups.Indices.GetNumberOfValues(),
                [&, first = firsts.GetReadPointer()](Id start, Id size, UInt8* flags) {
                  for (Id i = 0; i < size; ++i) flags[i] = !isSame(first[group[start + i]], start + i);
                });
  std::vector<std::tuple<Int32, Float64, Int32>> order;
  for (const Id member : odd.ReadSpan()) order.emplace_back(group[member], position(member), member);
  std::ranges::sort(order);
  std::vector<Int32> leaders;
  std::vector<EdgeKey> keys;
  const EdgeKey* key = groups.Edges.GetReadPointer();
  for (const auto& [own, place, member] : order) {
    if (keys.empty() || keys.back() != key[own] || !isSame(leaders.back(), member)) {
      leaders.push_back(member);
      keys.push_back(key[own]);
    }
    group[member] = static_cast<Int32>(firsts.GetNumberOfValues() + std::ssize(leaders) - 1);
  }
  groups.Edges = Concatenate<EdgeKey>({groups.Edges, make_ArrayHandleMove(std::move(keys))});
  return Concatenate<Int32>({firsts, make_ArrayHandleMove(std::move(leaders))});
}

bool HasOthersCells(const DataSet& input) {
  const ArrayHandle<UInt8> owned = comm::GetOwned(input, Field::Association::Cells);
  return std::ranges::count(owned.ReadSpan(), 0) > 0;
}

/// A point takes the weights of the first cell that names it. Without ghost cells, ranks would each begin
/// with another, so their points match only if all cells give the very same.
template <std::predicate<Id, Id> IsEqual>
void AskForWholeUnlessEqual(const DataSet& input, const ArrayHandle<Int32>& firsts,
                            const ArrayHandle<Int32>& groups, const IsEqual& isEqual) {
  if (comm::GetNumberOfRanks() == 1 || HasOthersCells(input)) return;
  const Int32* first = firsts.GetReadPointer();
  for (Id member = 0; const Int32 group : groups.ReadSpan()) {
    if (!isEqual(first[group], member++)) return comm::AskForWhole(input);
  }
}

/// Blends, each with its shares by rising point, and with weights that add up to 1.
class SortedBlends {
public:
  explicit SortedBlends(MeshDraft& draft)
      : offsets_(JoinEnds(draft.Batches, &MeshBatch::BlendEnds).Widen()), offset_(offsets_.GetReadPointer()) {
    const ArrayHandle<Int32> points = TakeJoined(draft.Batches, &MeshBatch::BlendPoints);
    const ArrayHandle<Float64> weights = TakeJoined(draft.Batches, &MeshBatch::BlendWeights);
    shares_.Allocate(points.GetNumberOfValues());
    share_ = shares_.GetWritePointer();
    ForEachRange(GetCount(),
                 [&, point = points.GetReadPointer(), weight = weights.GetReadPointer()](Id begin, Id end) {
                   for (Id i = offset_[begin]; i < offset_[end]; ++i) share_[i] = {point[i], weight[i]};
                   for (Id blend = begin; blend < end; ++blend) Sort(Get(blend));
                 });
  }

  Id GetCount() const { return offsets_.GetNumberOfValues() - 1; }
  std::span<NodeShare> Get(Id blend) const { return {share_ + offset_[blend], share_ + offset_[blend + 1]}; }

private:
  static void Sort(std::span<NodeShare> shares) {
    std::ranges::sort(shares, {},
                      [](const NodeShare& share) { return std::pair(share.Point, share.Weight); });
    Float64 sum = 0;
    for (const NodeShare& share : shares) sum += share.Weight;
    if (sum == 0 || !std::isfinite(sum))
      throw ErrorBadValue("AddBlend was given weights whose sum is 0 or not finite, so they give no mean");
    for (NodeShare& share : shares) share.Weight /= sum;
  }

  ArrayHandle<Id> offsets_;
  const Id* offset_;
  ArrayHandle<NodeShare> shares_;
  NodeShare* share_ = nullptr;
};

EdgeKey KeyOfBlend(std::span<const NodeShare> shares) {
  UInt64 hash = 0;
  for (const NodeShare& share : shares) hash = (hash + static_cast<UInt64>(share.Point)) * 0x9e3779b97f4a7c15;
  return {shares[0].Point, static_cast<Id>(hash >> 32)};
}

}  // namespace

ArrayHandle<EdgePoint> MergeEdgePoints(MeshDraft& draft, ArrayHandle<Int32>& indices) {
  MergedEdges merged = MergeEdges(TakeJoined(draft.Batches, &MeshBatch::Edges), draft.OldCount);
  indices = merged.Indices;
  if (merged.Edges.GetNumberOfValues() == 0) return {};
  if (draft.Options.WeighCrossings) return draft.Options.WeighCrossings(merged.Edges);

  const ArrayHandle<Float64> weights = TakeJoined(draft.Batches, &MeshBatch::EdgeWeights);
  const Float64* weight = weights.GetReadPointer();
  const auto position = [weight](Id i) { return weight[i] + (weight[i] < 0 ? 1 : 0); };
  const ArrayHandle<Int32> firsts = SplitGroups(
      merged, [position](Id a, Id b) { return std::abs(position(a) - position(b)) <= SameWeight; }, position);
  AskForWholeUnlessEqual(draft.Input, firsts, indices,
                         [weight](Id a, Id b) { return weight[a] == weight[b]; });
  auto points = AllocateArrayHandle<EdgePoint>(firsts.GetNumberOfValues());
  ForEachRange(points.GetNumberOfValues(), [weight, first = firsts.GetReadPointer(),
                                            edge = merged.Edges.GetReadPointer(),
                                            to = points.GetWritePointer()](Id begin, Id end) {
    // From the end that the worklet began at, so that other blocks get the same bits.
    for (Id i = begin; i < end; ++i) {
      const Float64 own = weight[first[i]];
      to[i] = {own < 0 ? edge[i].To : edge[i].From, own < 0 ? edge[i].From : edge[i].To, std::abs(own)};
    }
  });
  return points;
}

DataSet MergeBlends(MeshDraft& draft, ArrayHandle<Int32>& indices) {
  if (std::ranges::all_of(draft.Batches,
                          [](const MeshBatch& batch) { return batch.BlendEnds.GetNumberOfValues() == 0; }))
    return {};
  const SortedBlends blends(draft);
  const auto keys = AllocateArrayHandle<EdgeKey>(blends.GetCount());
  ForEachRange(blends.GetCount(), [&, key = keys.GetWritePointer()](Id begin, Id end) {
    for (Id blend = begin; blend < end; ++blend) key[blend] = KeyOfBlend(blends.Get(blend));
  });
  const auto isSame = [&](Id one, Id other) {
    return std::ranges::equal(blends.Get(one), blends.Get(other), [](const NodeShare& a, const NodeShare& b) {
      return a.Point == b.Point && std::abs(a.Weight - b.Weight) <= SameWeight;
    });
  };
  // The factors are no sums of each other's fractions, so that the places of a lattice all differ.
  const auto position = [&](Id blend) {
    Float64 sum = 0;
    for (Float64 place = 1; const NodeShare& share : blends.Get(blend))
      sum += share.Weight * std::sin(place++);
    return sum;
  };
  // The second half of a key is no point, as the GPU's form needs.
  const ScopedHost here;
  MergedEdges merged = MergeEdges(keys, draft.OldCount);
  indices = merged.Indices;
  const ArrayHandle<Int32> firsts = SplitGroups(merged, isSame, position);
  AskForWholeUnlessEqual(draft.Input, firsts, indices, [&](Id a, Id b) {
    return std::ranges::equal(blends.Get(a), blends.Get(b), {}, &NodeShare::Weight, &NodeShare::Weight);
  });
  return WeighPoints(draft.Input, firsts.GetNumberOfValues(),
                     [&, first = firsts.GetReadPointer()](Id point, std::vector<NodeShare>& shares) {
                       const std::span<const NodeShare> own = blends.Get(first[point]);
                       shares.assign(own.begin(), own.end());
                     });
}

}  // namespace vizlet::cont::detail
