// The cross-sections of a tube along a line.
#pragma once

#include "Input.h"

namespace vizlet::flow {

/// A circle of radius 1 round a point of a line. At a bend it is stretched, so that the tube stays as thick.
struct Ring {
  /// A cap has a ring of its own, for a sharp edge. A `Next` ring is joined to the one before it.
  enum class Role : UInt8 { StartCap, First, Next, EndCap };

  Role Kind;
  Id Point;
  Id Cell;
  /// Unit vectors: along the tube, and to the first corner.
  Vec3f_64 Along;
  Vec3f_64 Across;
  /// A corner at `spoke` moves by `Stretch * Dot(Stretch, spoke)`.
  Vec3f_64 Stretch;
};

/// Walks along each line. A ring is the one before it, turned no more than the line turns, so nothing twists.
struct ListRings : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, EmitOut rings);

  /// Points that are closer together count as one.
  Float64 Nearest;
  bool HasCaps;

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, auto& rings) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    if (cell.GetDimension() != 1 || !parts.IsVisible(index)) return;
    const Path path{parts, cell, Nearest};
    IdComponent at = 0;
    while (at < path.GetCount() && !IsFinite(ReduceSum(path.GetPlace(at)))) ++at;
    IdComponent next = path.FindApart(at, 1);
    if (next < 0) return;
    const Vec3f_64 start = path.GetWay(at, next);
    const IdComponent last = path.GetCount() - 1;
    const IdComponent before = path.FindApart(last, -1);
    const bool isLoop = before > next && Magnitude(path.GetPlace(last) - path.GetPlace(at)) <= Nearest;

    Ring ring{Ring::Role::First, path.GetId(at), index, start, FindPerpendicular(start), Vec3f_64(0)};
    if (HasCaps && !isLoop) rings(WithRole(ring, Ring::Role::StartCap));
    if (isLoop && IsGentle(path.GetWay(before, last), start)) Mitre(path.GetWay(before, last), start, ring);
    rings(ring);
    ring.Kind = Ring::Role::Next;
    for (Vec3f_64 in = start; next >= 0;) {
      at = next;
      next = path.FindApart(at, 1);
      const Vec3f_64 out = next >= 0 ? path.GetWay(at, next) : isLoop ? start : in;
      ring.Point = path.GetId(at);
      Turn(in, ring);
      Bend(out, ring, rings);
      in = out;
    }
    if (HasCaps && !isLoop) rings(WithRole(ring, Ring::Role::EndCap));
  }

private:
  /// The points of a line or a polyline, in order.
  struct Path {
    const exec::CellParts& Parts;
    const exec::CellParts::Cell& Cell;
    Float64 Nearest;

    VIZLET_EXEC IdComponent GetCount() const { return Cell.Shape == CELL_SHAPE_LINE ? 2 : Cell.Points.Count; }
    VIZLET_EXEC Id GetId(IdComponent at) const { return Cell.Points[at]; }
    VIZLET_EXEC Vec3f_64 GetPlace(IdComponent at) const { return Parts.Points.Get(GetId(at)); }
    VIZLET_EXEC Vec3f_64 GetWay(IdComponent from, IdComponent to) const {
      return Normal(GetPlace(to) - GetPlace(from));
    }
    /// The first point on one side that is somewhere else; -1 if there is none.
    VIZLET_EXEC IdComponent FindApart(IdComponent from, IdComponent step) const {
      for (IdComponent at = from + step; at >= 0 && at < GetCount(); at += step) {
        const Float64 distance = Magnitude(GetPlace(at) - GetPlace(from));
        if (distance > Nearest && IsFinite(distance)) return at;
      }
      return -1;
    }
  };

  VIZLET_EXEC static Ring WithRole(Ring ring, Ring::Role kind) {
    ring.Kind = kind;
    return ring;
  }

  /// Up to 60 degrees.
  VIZLET_EXEC static bool IsGentle(const Vec3f_64& in, const Vec3f_64& out) { return Dot(in, out) >= 0.5; }

  /// Turns a ring the shortest way to face along `to`, which is less than a right angle away.
  VIZLET_EXEC static void Turn(const Vec3f_64& to, Ring& ring) {
    ring.Across -= (ring.Along + to) * (Dot(ring.Across, to) / (1 + Dot(ring.Along, to)));
    ring.Across = Normal(ring.Across - to * Dot(ring.Across, to));
    ring.Along = to;
    ring.Stretch = Vec3f_64(0);
  }

  /// Makes a ring the ellipse in which two straight tubes meet.
  VIZLET_EXEC static void Mitre(const Vec3f_64& in, const Vec3f_64& out, Ring& ring) {
    Turn(Normal(in + out), ring);
    const Float64 cosine = Dot(in, ring.Along);
    ring.Stretch = (out - in) * RSqrt(4 * cosine * (1 + cosine));
  }

  /// A mitre would grow without bound at a sharp turn, so there the ring swings round the point instead.
  VIZLET_EXEC static void Bend(const Vec3f_64& out, Ring& ring, auto& rings) {
    const Vec3f_64 in = ring.Along;
    if (IsGentle(in, out)) {
      Mitre(in, out, ring);
      rings(ring);
      return;
    }
    const Vec3f_64 aside = out - in * Dot(in, out);
    const Vec3f_64 side = Magnitude(aside) > 1e-8 ? Normal(aside) : ring.Across;
    const Float64 angle = ATan2(Magnitude(aside), Dot(in, out));
    const auto steps = static_cast<int>(Ceil(angle / Pi_4()));
    for (int step = 0; step <= steps; ++step) {
      Turn(Normal(in * Cos(angle * step / steps) + side * Sin(angle * step / steps)), ring);
      rings(ring);
    }
  }
};

}  // namespace vizlet::flow
