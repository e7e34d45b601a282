// What the flow filters ask of their input.
#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::flow {

/// A value of one to three components as a vector, whose others are 0. No field at all gives the x axis.
VIZLET_EXEC inline Vec3f_64 GetVector(const exec::ArrayPortalAnyValues<AnyVec>& field, Id point) {
  if (field.Numbers.Count == 0) return {1, 0, 0};
  return field.Get(point);
}

/// A filter's whole input. Making one is a collective.
class Input {
public:
  /// Refuses an input that has only tables. A block that lacks the field of one of these parameters is left
  /// out.
  Input(const cont::DataTree& tree, const plugin::Arguments& arguments,
        const std::vector<std::string>& fields);

  /// This rank's share of each block. One that is left out, or a table, is an empty mesh.
  const std::vector<cont::DataSet>& GetMeshes() const { return meshes_; }
  /// Over all the ranks.
  const Bounds& GetBounds() const { return bounds_; }
  Float64 GetDiagonal() const {
    return bounds_.IsNonEmpty() ? Magnitude(bounds_.MaxCorner() - bounds_.MinCorner()) : 0;
  }

  /// The vector field that a parameter names, on the points and along x, y and z. Refuses any other field.
  /// Empty if it names none.
  cont::UnknownArrayHandle GetVectors(const std::string& parameter, const cont::DataSet& mesh) const;
  /// The field that a parameter names, on the points, for a use of its magnitude alone.
  cont::UnknownArrayHandle GetSizes(const std::string& parameter, const cont::DataSet& mesh) const;

  /// The tree with `map(index among the meshes)` for each mesh.
  cont::DataTree MapMeshes(const std::function<cont::DataSet(std::size_t)>& map) const;

private:
  const cont::DataTree& tree_;
  const plugin::Arguments& arguments_;
  std::vector<cont::DataSet> meshes_;
  Bounds bounds_;
};

/// A mesh of nothing.
cont::DataSet MakeEmptyMesh();

/// Polygonal data on these points, in the precision of `source` and with its whole-data-set fields.
cont::DataSet MakePolygonal(const cont::CellSet& cells, const cont::ArrayHandle<Vec3f_64>& points,
                            const cont::DataSet& source);

/// Adds the values at `sources` of the fields with one association, but for ghost flags.
void CarryFields(const cont::DataSet& input, cont::Field::Association association,
                 const cont::ArrayHandle<Id>& sources, cont::DataSet& output);

/// The greatest finite length of `GetVector` at some points; 0 if there is none.
Float64 FindLongest(const cont::UnknownArrayHandle& vectors, const cont::ArrayHandle<Id>& ids);

/// A unit vector at right angles to another.
VIZLET_EXEC inline Vec3f_64 FindPerpendicular(const Vec3f_64& unit) {
  return Normal(Abs(unit[2]) < 0.9 ? Vec3f_64(-unit[1], unit[0], 0.0) : Vec3f_64(0.0, unit[2], -unit[1]));
}

}  // namespace vizlet::flow
