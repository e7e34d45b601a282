// What `transform` and `reflect` share.
#pragma once

#include <vizlet/core/Matrix.h>
#include <vizlet/plugin/Filter.h>

namespace vizlet::reshape {

/// Stretches along the axes and then turns, both about a centre, and then shifts.
struct Affine {
  /// All positive: a mirror is part of `Turn`.
  Vec3f_64 Stretch{1};
  /// A rotation, perhaps with a mirror.
  Matrix3f_64 Turn = MatrixIdentity<Float64, 3>();
  Vec3f_64 Center{0};
  Vec3f_64 Shift{0};

  VIZLET_EXEC Vec3f_64 MapVector(const Vec3f_64& vector) const { return Turn * (vector * Stretch); }
  VIZLET_EXEC Vec3f_64 MapPoint(const Vec3f_64& point) const {
    return MapVector(point - Center) + Center + Shift;
  }
  bool Mirrors() const { return MatrixDeterminant(Turn) < 0; }
};

/// The mesh at its new place, wound as it was. A grid stays uniform or rectilinear where it can; a mirrored
/// one is numbered backwards along one axis. No value of a field changes. Coordinates in single precision
/// become doubles, unless the map only scales and swaps the axes.
cont::DataSet MoveMesh(const cont::DataSet& mesh, const Affine& map);

/// The same with its vectors, normals and tensors turned.
cont::DataSet MoveWithFields(const cont::DataSet& mesh, const Affine& map, bool stretchesVectors,
                             const plugin::Arguments& arguments);

/// A vector or a tensor with all its components, along x, y and z.
cont::Field ToWorld(const cont::Field& field, const cont::DataSet& mesh);

/// The parameter that names the fields that `MoveWithFields` leaves alone.
plugin::Parameter ExceptParameter();

}  // namespace vizlet::reshape
