#include <vizlet/vizlet.h>

#include "decimate/Collapse.h"

namespace vizlet::reshape {
namespace {

/// The triangles around a point, if they make one closed ring.
class Fan {
public:
  /// A point with more stays until its neighbours' collapses have taken some away.
  static constexpr IdComponent Most = 32;

  IdComponent Count = 0;
  Vec<Id, Most + 1> Ring;
  /// From the point to each of the ring, and to the first again.
  Vec<Vec3f_64, Most + 1> Spokes;

  VIZLET_EXEC Fan(const TrianglesAround& triangles, Id point) {
    const IdComponent count = triangles.OfPoint.GetNumberOfIndices(point);
    if (count < 3 || count > Most) return;
    Vec<Id2, Most> rims;
    rims[0] = Id2(-1);
    IdComponent next = 0;
    triangles.ForEach(point, [&](Id a, Id b) { rims[next++] = {a, b}; });
    Ring[0] = rims[0][0];
    Ring[1] = rims[0][1];
    for (IdComponent done = 1; done < count; ++done) {
      // Neighbours may be wound either way, but just one may go on from here.
      IdComponent found = 0;
      for (IdComponent i = done; i < count; ++i) {
        if (rims[i][0] != Ring[done] && rims[i][1] != Ring[done]) continue;
        next = i;
        ++found;
      }
      if (found != 1 || Ring[done] == Ring[0]) return;
      Ring[done + 1] = rims[next][0] + rims[next][1] - Ring[done];
      rims[next] = rims[done];
    }
    if (Ring[count] != Ring[0]) return;
    Count = count;
    for (IdComponent i = 0; i <= count; ++i)
      Spokes[i] = triangles.Points.Get(Ring[i]) - triangles.Points.Get(point);
  }

  /// Whether no triangle turns far or becomes a sliver, if the point moves to `Ring[to]`.
  VIZLET_EXEC bool KeepsShape(IdComponent to) const {
    for (IdComponent i = 0; i < Count; ++i) {
      if (i == to || (i + 1) % Count == to) continue;
      const Shape before(Spokes[i], Spokes[i + 1]);
      const Shape after(Spokes[i] - Spokes[to], Spokes[i + 1] - Spokes[to]);
      if (!(after.Fullness >= Min(before.Fullness / 4, 1e-3))) return false;
      // A triangle without area faces as the whole fan does.
      const Vec3f_64 facing = before.Fullness > 1e-12 ? before.Normal : GetNormal();
      const Float64 agreement = Dot(facing, after.Normal);
      if (agreement < 0 ||
          agreement * agreement < MagnitudeSquared(facing) * MagnitudeSquared(after.Normal) / 4)
        return false;
    }
    return true;
  }

  /// Whether the collapse makes no edge or triangle that is there already.
  VIZLET_EXEC bool KeepsTopology(const TrianglesAround& triangles, IdComponent to) const {
    const Id after = Ring[to + 1];
    const Id before = Ring[(to + Count - 1) % Count];
    bool isSound = true;
    triangles.ForEach(Ring[to], [&](Id a, Id b) {
      if (Count == 3 && (Id2(a, b) == Id2(before, after) || Id2(b, a) == Id2(before, after))) isSound = false;
      for (IdComponent i = 0; i < Count; ++i) {
        if ((Ring[i] == a || Ring[i] == b) && Ring[i] != before && Ring[i] != after) isSound = false;
      }
    });
    return isSound;
  }

private:
  struct Shape {
    Vec3f_64 Normal;
    /// 0 without area, and 3/16 for equal sides.
    Float64 Fullness;

    VIZLET_EXEC Shape(const Vec3f_64& a, const Vec3f_64& b) : Normal(PlainCross(a, b)) {
      const Float64 sides = MagnitudeSquared(a) + MagnitudeSquared(b);
      Fullness = sides > 0 ? MagnitudeSquared(Normal) / (sides * sides) : 0;
    }
  };

  VIZLET_EXEC Vec3f_64 GetNormal() const {
    Vec3f_64 sum(0);
    for (IdComponent i = 0; i < Count; ++i) sum += Shape(Spokes[i], Spokes[i + 1]).Normal;
    return sum;
  }
};

struct FindCheapest : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, ExecObject triangles, WholeArrayIn quadrics, FieldOut collapse,
                                FieldOut cost);

  VIZLET_EXEC void operator()(Id point, const TrianglesAround& triangles, const auto& quadrics,
                              Collapse& collapse, Float32& cost) const {
    collapse = {point, -1};
    cost = Infinity32();
    const Fan fan(triangles, point);
    Vec<Float64, Fan::Most> errors;
    for (IdComponent i = 0; i < fan.Count; ++i) {
      // On a plane, where no collapse has an error, the shortest go first.
      const Float64 square = MagnitudeSquared(fan.Spokes[i]);
      errors[i] =
          quadrics.At(point).At(fan.Spokes[i]) + quadrics.At(fan.Ring[i]).AtOrigin + 1e-8 * square * square;
    }
    for (IdComponent tried = 0; tried < fan.Count; ++tried) {
      IdComponent best = 0;
      for (IdComponent i = 1; i < fan.Count; ++i) best = errors[i] < errors[best] ? i : best;
      if (!IsFinite(errors[best])) return;
      if (fan.KeepsShape(best) && fan.KeepsTopology(triangles, best)) {
        collapse.To = fan.Ring[best];
        // The root is a length, which single precision holds at any scale.
        cost = static_cast<Float32>(Min(Sqrt(Sqrt(Max(errors[best], 0.0))), 1e38));
        return;
      }
      errors[best] = Infinity64();
    }
  }
};

}  // namespace

cont::ArrayHandle<Collapse> FindCollapses(const Triangles& triangles,
                                          const cont::ArrayHandle<Quadric>& quadrics,
                                          const cont::ArrayHandle<Id>& points) {
  cont::ArrayHandle<Collapse> collapses;
  cont::ArrayHandle<Float32> costs;
  cont::Invoker{}(FindCheapest{}, points, triangles, quadrics, collapses, costs);
  const auto sorted = cont::make_ArrayHandlePermutation(cont::Algorithm::SortedOrder(costs), collapses);
  cont::ArrayHandle<Collapse> sound;
  cont::Algorithm::CopyIf(sorted, sorted, sound, [](const Collapse& collapse) { return collapse.To >= 0; });
  return sound;
}

}  // namespace vizlet::reshape
