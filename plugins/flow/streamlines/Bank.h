// Tells a wall from a seam, where two cells meet that have no face in common.
//
// A gap is a wall, and so is a face on which the flow comes to rest from both sides. Faces that match in
// space but have points of their own are a baffle or a seam, and only the flow tells which: no wall has the
// same velocity on both sides, going through it. To find such faces, each point is given random marks, one by
// where it is and one by its number, and these are interpolated. Only the second jumps there. Both jump at
// hanging nodes, and neither where cells meet in an edge or a corner.
#pragma once

#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::flow {

/// The flow at one face of a cell.
struct FaceFlow {
  /// The unit normal that points into the cell.
  Vec3f_64 Inward{0};
  /// The mean velocity of the face's points, and how much more the cell's far side has.
  Vec3f_64 Mean{0};
  Vec3f_64 Rise{0};

  /// Whether flow enters or leaves, and does not die out towards the face. A mean of cells belongs half a
  /// cell inside, so at a wall it is about as great as the rise.
  VIZLET_EXEC bool IsCrossed() const {
    const Float64 across = Dot(Mean, Inward);
    return Abs(across) > 1e-6 * Magnitude(Mean) && Dot(Rise, Inward) / across < 0.5;
  }
};

/// One side of such a place.
struct Bank {
  IdComponent Block = -1;
  /// The nearest place in the cell, and how far another bank's may be from it without a gap between them.
  Vec3f_64 Foot{0};
  Float64 Play = 0;
  Vec3f_64 ByPlace{0};
  Vec3f_64 ByNumber{0};
  /// At the foot, and whether it is made of the means of a cell field.
  Vec3f_64 Velocity{0};
  bool IsAveraged = false;
  FaceFlow Face = {};

  VIZLET_EXEC bool IsWalledOff(const Bank& other) const {
    if (Magnitude(Foot - other.Foot) > Play + other.Play || (IsAtRest() && other.IsAtRest())) return true;
    return Block == other.Block &&
           Magnitude(ByNumber - other.ByNumber) > 1e-4 + 100 * Magnitude(ByPlace - other.ByPlace) &&
           !FlowsOnInto(other);
  }

private:
  VIZLET_EXEC bool IsAtRest() const { return Magnitude(Velocity) < 1e-5 * Magnitude(Face.Rise); }

  VIZLET_EXEC bool FlowsOnInto(const Bank& other) const {
    if (!IsAveraged && Magnitude(Velocity - other.Velocity) <= 1e-4 * Magnitude(Velocity)) return true;
    // Each side of a seam has values from its own cells alone, which differ as those of any neighbours do.
    const FaceFlow& far = other.Face;
    const Float64 leeway = 2 * (Magnitude(Face.Rise) + Magnitude(far.Rise)) +
                           (IsAveraged ? 0.25 : 0.05) * Min(Magnitude(Face.Mean), Magnitude(far.Mean));
    return Magnitude(Face.Mean - far.Mean) <= leeway && Face.IsCrossed() && far.IsCrossed() &&
           Dot(Face.Mean, Face.Inward) * Dot(far.Mean, far.Inward) < 0;
  }
};

}  // namespace vizlet::flow
