#pragma once

#include <vizlet/exec/detail/FitCell.h>

namespace vizlet::exec {

/// Where `MeshSampler::Find` found a place. It is also the hint for the next search.
struct Sample {
  /// -1 if the place is outside the mesh, and then nothing else is set.
  IdComponent Block = -1;
  Id Cell = -1;
  IdComponent Dimension = 0;
  /// From the place to the nearest one in the cell, which is the one that is weighted.
  Vec3f_64 Offset{0};
  /// Of length 1 in a face that has an area, and otherwise zero.
  Vec3f_64 Normal{0};

  VIZLET_EXEC bool IsFound() const { return Block >= 0; }
  /// 0 outside the mesh. Of two samples of one place, that with the higher grade is the better.
  VIZLET_EXEC UInt8 GetGrade() const {
    return static_cast<UInt8>(IsFound() ? 1 + 2 * Dimension + (Offset == Vec3f_64(0) ? 1 : 0) : 0);
  }
  /// The point that counts most, whose value a label takes.
  VIZLET_EXEC Id GetNearestPoint() const {
    IdComponent most = 0;
    for (IdComponent i = 1; i < Stencil.Count; ++i)
      most = Stencil.Weights[i] > Stencil.Weights[most] ? i : most;
    return Stencil.Points[most];
  }

  // The rest is the sampler's.
  Id Slot = 0;
  detail::Stencil Stencil{};
};

}  // namespace vizlet::exec
