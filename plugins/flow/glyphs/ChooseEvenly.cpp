// Space is divided into bins, and each keeps the point nearest its middle. How many bins are filled depends
// on the shape of the data, so their number is searched for by bisection, among the winners of one fine
// division.
#include "glyphs/Steps.h"

namespace vizlet::flow {
namespace {

constexpr int IndexBits = 40;
constexpr UInt64 NoBid = ~UInt64{0};

/// Each point bids for its bin with its distance from the middle, and then its index. The lowest wins.
struct Bid : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, AtomicArrayInOut bins);
  using ExecutionSignature = void(InputIndex, _1, _2);

  Vec3f_64 Origin;
  Vec3f_64 Scale;
  Id3 Dimensions;
  Id First;

  VIZLET_EXEC void operator()(Id index, const Vec3f_64& point, const auto& bins) const {
    const Vec3f_64 place = (point - Origin) * Scale;
    const Id3 bin = Min(Id3(place), Dimensions - Id3(1));
    // A little off the middle, so that the points of a regular grid do not tie.
    const Float64 distance = MagnitudeSquared(place - Vec3f_64(bin) - Vec3f_64(0.513, 0.527, 0.541));
    const UInt64 bid =
        static_cast<UInt64>(distance * 0x1p23) << IndexBits | static_cast<UInt64>(First + index);
    bins.Min(exec::FlatIndex(bin, Dimensions), bid);
  }
};

/// One candidate from each of at most `binCount` bins, as rising indices through all the blocks.
std::vector<Id> Thin(const std::vector<Candidates>& blocks, const Bounds& bounds, Id binCount) {
  const Float64 spacing = GetSpacing(bounds, binCount);
  const Vec3f_64 sides = bounds.MaxCorner() - bounds.MinCorner();
  Bid bid{{}, bounds.MinCorner(), Vec3f_64(0), Id3(1), 0};
  for (IdComponent axis = 0; axis < 3; ++axis) {
    if (sides[axis] == 0) continue;
    bid.Dimensions[axis] = Max(static_cast<Id>(sides[axis] / spacing * (1 + 1e-14)), Id{1});
    bid.Scale[axis] = static_cast<Float64>(bid.Dimensions[axis]) / sides[axis];
  }
  auto bins = cont::AllocateArrayHandle<UInt64>(ReduceProduct(bid.Dimensions), NoBid);
  for (const Candidates& block : blocks) {
    cont::Invoker{}(bid, cont::make_ArrayHandlePermutation(block.Ids, block.Points.GetPoints()), bins);
    bid.First += block.Ids.GetNumberOfValues();
  }
  std::vector<Id> winners;
  for (const UInt64 won : bins.ReadSpan()) {
    if (won != NoBid) winners.push_back(static_cast<Id>(won & ((UInt64{1} << IndexBits) - 1)));
  }
  std::ranges::sort(winners);
  return winners;
}

/// Keeps the candidates at these rising indices, which count through all the blocks.
void Keep(const std::vector<Id>& indices, std::vector<Candidates>& blocks) {
  Id first = 0;
  for (Candidates& block : blocks) {
    const Id end = first + block.Ids.GetNumberOfValues();
    std::vector<Id> kept(std::ranges::lower_bound(indices, first), std::ranges::lower_bound(indices, end));
    for (const Id* ids = block.Ids.ReadSpan().data(); Id & index : kept) index = ids[index - first];
    block.Ids = cont::make_ArrayHandleMove(std::move(kept));
    first = end;
  }
}

}  // namespace

Float64 GetSpacing(const Bounds& bounds, Id count) {
  std::array sides{bounds.X.Length(), bounds.Y.Length(), bounds.Z.Length()};
  std::ranges::sort(sides, std::greater());
  Float64 spacing = sides[0] / static_cast<Float64>(count);
  // A side that is shorter than the spacing is not divided.
  if (sides[1] > spacing) spacing = Sqrt(spacing * sides[1]);
  if (sides[2] > spacing) spacing = Cbrt(spacing * spacing * sides[2]);
  return spacing;
}

Id ChooseEvenly(std::vector<Candidates>& blocks, const Bounds& bounds, Id limit) {
  Id own = 0;
  for (const Candidates& block : blocks) own += block.Ids.GetNumberOfValues();
  if (const Id total = comm::AllReduce(own, std::plus()); total <= limit) return total;

  // Points on a surface fill few of the bins, so a fine choice is made first, and all ranks go on from that.
  Id many = Max(Min(32 * limit, Id{1} << 21), limit);
  Keep(Thin(blocks, bounds, many), blocks);
  std::vector<cont::UnknownArrayHandle> arrays{cont::ArrayHandle<Vec3f_64>()};
  for (const Candidates& block : blocks)
    arrays.push_back(
        cont::GatherPoints(block.Points, block.Ids).GetData().ConvertTo(cont::ScalarType::Float64));
  std::vector<Candidates> all;
  for (const cont::UnknownArrayHandle& places : comm::AllGather(cont::Concatenate(arrays))) {
    all.push_back({{"places", places}, cont::Snapshot(cont::ArrayHandleIndex(places.GetNumberOfValues()))});
  }
  Keep(Thin(all, bounds, many), all);

  std::vector<Id> chosen = Thin(all, bounds, limit);
  for (Id few = limit, bins = many; bins > few + few / 32;
       bins = static_cast<Id>(Sqrt(static_cast<Float64>(few * many)))) {
    std::vector<Id> tried = Thin(all, bounds, bins);
    (std::ssize(tried) <= limit ? few : many) = bins;
    if (few == bins) chosen = std::move(tried);
  }
  Keep(chosen, all);
  const std::span<const Id> kept = all.data()[comm::GetRank()].Ids.ReadSpan();
  Keep({kept.begin(), kept.end()}, blocks);
  return std::ssize(chosen);
}

}  // namespace vizlet::flow
