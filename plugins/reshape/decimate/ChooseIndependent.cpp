// Two collapses clash if an end of one is next to the point that the other moves. Each bids for the points
// around it, and is chosen if no lower bid clashes with it. Bids look random, since along a slope of costs
// only one collapse would be the lowest.
#include <vizlet/vizlet.h>

#include "decimate/Collapse.h"

namespace vizlet::reshape {
namespace {

/// What a collapse bids once it has been chosen, and once it has lost to one that was.
constexpr UInt64 Chosen = 0;
constexpr UInt64 Withdrawn = ~UInt64{0};

/// Each point takes bids as the end of a collapse, and as a neighbour.
VIZLET_EXEC Id AsEnd(Id point) { return 2 * point; }
VIZLET_EXEC Id AsNeighbour(Id point) { return 2 * point + 1; }

struct MakeBid : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn collapse, FieldOut bid);

  VIZLET_EXEC void operator()(const Collapse& collapse, UInt64& bid) const {
    // No two are equal, and none is one of the two marks.
    constexpr UInt64 values = UInt64{1} << 62;
    bid = static_cast<UInt64>(collapse.From) * 0x9e3779b97f4a7c15 % values;
    bid = (bid ^ bid >> 31) * 0x9e3779b97f4a7c15 % values + 1;
  }
};

struct PlaceBid : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn collapse, FieldIn bid, ExecObject triangles, AtomicArrayInOut lowest);

  VIZLET_EXEC void operator()(const Collapse& collapse, UInt64 bid, const TrianglesAround& triangles,
                              const auto& lowest) const {
    if (bid == Withdrawn) return;
    const auto place = [&](Id slot) {
      for (UInt64 old = lowest.Get(slot); bid < old && !lowest.CompareExchange(slot, &old, bid);) {
      }
    };
    place(AsEnd(collapse.From));
    place(AsEnd(collapse.To));
    triangles.ForEach(collapse.From, [&](Id a, Id b) {
      place(AsNeighbour(a));
      place(AsNeighbour(b));
    });
  }
};

struct SettleBid : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn collapse, FieldInOut bid, ExecObject triangles, WholeArrayIn lowest);

  VIZLET_EXEC void operator()(const Collapse& collapse, UInt64& bid, const TrianglesAround& triangles,
                              const auto& lowest) const {
    if (bid == Chosen || bid == Withdrawn) return;
    UInt64 best = Min(lowest.Get(AsNeighbour(collapse.From)), lowest.Get(AsNeighbour(collapse.To)));
    triangles.ForEach(collapse.From,
                      [&](Id a, Id b) { best = Min(best, Min(lowest.Get(AsEnd(a)), lowest.Get(AsEnd(b)))); });
    bid = best == bid ? Chosen : best == Chosen ? Withdrawn : bid;
  }
};

}  // namespace

cont::ArrayHandle<Collapse> ChooseIndependent(const Triangles& triangles,
                                              const cont::ArrayHandle<Collapse>& collapses) {
  const cont::Invoker invoke;
  cont::ArrayHandle<UInt64> bids;
  invoke(MakeBid{}, collapses, bids);
  cont::ArrayHandle<UInt64> lowest;
  // The second auction shows who has lost for good, and the third fills the gaps that those leave.
  for (int auction = 0; auction < 3; ++auction) {
    lowest.AllocateAndFill(2 * triangles.Points.GetNumberOfValues(), Withdrawn);
    invoke(PlaceBid{}, collapses, bids, triangles, lowest);
    invoke(SettleBid{}, collapses, bids, triangles, lowest);
  }
  cont::ArrayHandle<Collapse> chosen;
  cont::Algorithm::CopyIf(collapses, bids, chosen, [](UInt64 bid) { return bid == Chosen; });
  return chosen;
}

}  // namespace vizlet::reshape
