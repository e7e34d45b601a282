// Points are sorted into bins so small that all in one are near enough. Two bins are then joined by the first
// near pair, so a tolerance that takes in many points costs no more than a small one.
#include <vizlet/vizlet.h>

#include "DisjointSets.h"
#include "merge/Merge.h"

namespace vizlet::reshape {
namespace {

/// Bins are half the tolerance wide.
constexpr IdComponent MostReach = 2;

struct FindBin : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, FieldOut bin);

  Float64 Tolerance;

  VIZLET_EXEC void operator()(const Vec3f_64& point, Vec3f_64& bin) const {
    bin = (Tolerance > 0 ? Floor(point / (Tolerance / MostReach)) : point) + Vec3f_64(0);
    // Such points come last, and are never merged.
    if (!IsFinite(ReduceSum(bin))) bin = Vec3f_64(Infinity64());
  }
};

/// Joins each point to the one before it in its bin or, with a `Reach`, each bin to those that far after it.
struct JoinBins : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn bin, WholeArrayIn order, WholeArrayIn points,
                                AtomicArrayInOut parents);
  using ExecutionSignature = void(InputIndex, _1, WholeArray<_1>, _2, _3, _4);

  Float64 Tolerance;
  IdComponent Reach;

  VIZLET_EXEC void operator()(Id first, const Vec3f_64& bin, const auto& bins, const auto& order,
                              const auto& points, const Parents& parents) const {
    if (!IsFinite(bin[0])) return;
    const bool startsBin = first == 0 || bins.Get(first - 1) != bin;
    if (Reach == 0 && !startsBin) JoinSets(parents, order.Get(first - 1), order.Get(first));
    if (Reach == 0 || !startsBin) return;

    const Id end = Skip(bins, first, [&](const Vec3f_64& other) { return other == bin; });
    const auto touches = [&](Id from, Id to) {
      for (Id own = first; own < end; ++own) {
        for (Id other = from; other < to; ++other) {
          if (Magnitude(points.Get(order.Get(own)) - points.Get(order.Get(other))) <= Tolerance) return true;
        }
      }
      return false;
    };
    Id next = end;
    for (IdComponent x = 0; x <= Reach; ++x) {
      for (IdComponent y = x == 0 ? 0 : -Reach; y <= Reach; ++y) {
        const Vec3f_64 low = bin + Vec3f_64(x, y, -Reach);
        const Vec3f_64 high = bin + Vec3f_64(x, y, Reach);
        next = Skip(bins, next, [&](const Vec3f_64& other) { return other < low; });
        while (next < bins.GetNumberOfValues() && !(high < bins.Get(next))) {
          const Id from = next;
          next = Skip(bins, from, [&](const Vec3f_64& other) { return other == bins.Get(from); });
          if (FindRoot(parents, order.Get(first)) != FindRoot(parents, order.Get(from)) &&
              touches(from, next))
            JoinSets(parents, order.Get(first), order.Get(from));
        }
      }
    }
  }

  /// The first place from `at` on whose bin is not passed. It takes growing strides, since that is seldom
  /// far.
  VIZLET_EXEC static Id Skip(const auto& bins, Id at, const auto& isPassed) {
    const auto passes = [&](Id count) {
      return at + count <= bins.GetNumberOfValues() && isPassed(bins.Get(at + count - 1));
    };
    Id stride = 1;
    for (; passes(stride); stride *= 2) at += stride;
    for (stride /= 2; stride > 0; stride /= 2) at += passes(stride) ? stride : 0;
    return at;
  }
};

}  // namespace

cont::ArrayHandle<Id> FindNearPoints(const cont::CoordinateSystem& points, Float64 tolerance) {
  // The bins' numbers would overflow.
  if (tolerance < 1e-150) tolerance = 0;
  const cont::Invoker invoke;
  cont::ArrayHandle<Vec3f_64> bins;
  invoke(FindBin{{}, tolerance}, points.GetPoints(), bins);
  const cont::ArrayHandle<Id> order = cont::Algorithm::SortedOrder(bins);
  bins = cont::Gather(bins, order).AsArrayHandle<cont::ArrayHandle<Vec3f_64>>();
  const cont::ArrayHandle<Id> parents = MakeSets(points.GetNumberOfPoints());
  // Nearer bins go first. In dense data they join nearly all, and few of the others have to be searched.
  for (IdComponent reach = 0; reach <= (tolerance > 0 ? MostReach : 0); ++reach)
    invoke(JoinBins{{}, tolerance, reach}, bins, order, points.GetPoints(), parents);
  return FindRoots(parents);
}

}  // namespace vizlet::reshape
