// Takes triangles, lines or points away from others that lie in the same plane.
#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::cut {

/// The corners of a triangle, a line or a point. Those that it lacks repeat its last.
using Simplex = Vec<Vec3f_64, 3>;

/// Simplices of one dimension in a plane, to be taken away from others.
class Cover {
public:
  Cover(std::vector<Simplex> simplices, IdComponent dimension, const Vec3f_64& normal);

  struct Rest {
    bool IsWhole = true;
    /// What is left if it is not whole, wound as before. Each corner is given by its weights of the old ones.
    std::vector<Simplex> Parts;
  };
  Rest TakeFrom(const Simplex& simplex) const;

private:
  /// Drops the coordinate that changes least in the plane, which leaves the others exact.
  Simplex Flatten(Simplex simplex) const;
  std::vector<Bounds> FlattenAll();

  IdComponent dimension_;
  IdComponent across_;
  std::vector<Simplex> simplices_;
  cont::BoxTree tree_;
};

}  // namespace vizlet::cut
