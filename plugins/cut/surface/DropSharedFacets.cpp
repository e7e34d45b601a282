// Sorts the facets by their fingerprints, and compares the corners of those that have the same.
#include <vizlet/cont/array/Algorithm.h>

#include "common/Skin.h"

namespace vizlet::cut::skin {
namespace {

struct TakeFingerprints : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn facets, ExecObject parts, FieldOut keys);

  /// The upper half is enough to bring equal facets together, and sorts twice as fast.
  VIZLET_EXEC void operator()(const Facet& facet, const exec::CellParts& parts, UInt32& key) const {
    key = static_cast<UInt32>(Fingerprint(parts.GetFacet(parts.GetCell(facet.Cell), facet.Index)) >> 32);
  }
};

VIZLET_EXEC bool HasAllCorners(const exec::PointList& polygon, const exec::PointList& of) {
  for (const Id corner : of) {
    IdComponent at = 0;
    while (at < polygon.Count && polygon[at] != corner) ++at;
    if (at == polygon.Count) return false;
  }
  return true;
}

/// Of the copies of a facet, the first stays if their number is odd.
struct FindUnshared : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn order, WholeArrayIn keys, WholeArrayIn facets, ExecObject parts,
                                WholeArrayOut stays);
  using ExecutionSignature = void(InputIndex, _1, WholeArray<_1>, _2, _3, _4, _5);

  VIZLET_EXEC void operator()(Id rank, Id own, const auto& order, const auto& keys, const auto& facets,
                              const exec::CellParts& parts, const auto& stays) const {
    const auto hasOwnKey = [&](Id other) {
      return other >= 0 && other < order.GetNumberOfValues() && keys.Get(order.Get(other)) == keys.Get(own);
    };
    const auto isCopy = [&](Id other) {
      const Facet a = facets.Get(own);
      const Facet b = facets.Get(order.Get(other));
      const exec::CellParts::Cell cellOfA = parts.GetCell(a.Cell);
      const exec::CellParts::Cell cellOfB = parts.GetCell(b.Cell);
      const exec::PointList pointsOfA = parts.GetFacet(cellOfA, a.Index);
      const exec::PointList pointsOfB = parts.GetFacet(cellOfB, b.Index);
      return cellOfA.GetDimension() == 3 && cellOfB.GetDimension() == 3 &&
             HasAllCorners(pointsOfA, pointsOfB) && HasAllCorners(pointsOfB, pointsOfA);
    };
    bool isFirst = true;
    bool isOdd = true;
    for (Id other = rank - 1; isFirst && hasOwnKey(other); --other) isFirst = !isCopy(other);
    for (Id other = rank + 1; isFirst && hasOwnKey(other); ++other) isOdd ^= isCopy(other);
    stays.Set(own, isFirst && isOdd);
  }
};

struct KeepFacets : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn facets, FieldIn stays, EmitOut kept);

  VIZLET_EXEC void operator()(const Facet& facet, bool stays, auto& kept) const {
    if (stays) kept(facet);
  }
};

}  // namespace

ArrayHandle<Facet> DropSharedFacets(const cont::CellParts& parts, const ArrayHandle<Facet>& facets) {
  const cont::Invoker invoke;
  ArrayHandle<UInt32> keys;
  invoke(TakeFingerprints{}, facets, parts, keys);
  const auto stays = cont::AllocateArrayHandle<bool>(facets.GetNumberOfValues());
  invoke(FindUnshared{}, cont::Algorithm::SortedOrder(keys), keys, facets, parts, stays);
  ArrayHandle<Facet> kept;
  invoke(KeepFacets{}, facets, stays, kept);
  return kept;
}

}  // namespace vizlet::cut::skin
