// What the flow filters ask of their input.
#pragma once

#include <vizlet/cont/array/ArrayHandleAnyNumbers.h>
#include <vizlet/cont/device/ExecutionObjectBase.h>
#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/plugin/Arguments.h>

namespace vizlet::flow {

/// Reads a field of one to three components as vectors, whose other components are 0, and no field as the x
/// axis.
struct VectorPortal {
  static constexpr bool IsReadOnly = true;

  exec::ArrayPortalAnyNumbers Numbers;
  IdComponent Components = 0;

  VIZLET_EXEC Vec3f_64 Get(Id index) const {
    if (Components == 3)
      return {Numbers.Get(3 * index), Numbers.Get(3 * index + 1), Numbers.Get(3 * index + 2)};
    Vec3f_64 vector(Components == 0 ? 1.0 : 0.0, 0.0, 0.0);
    for (IdComponent i = 0; i < Components; ++i) vector[i] = Numbers.Get(Components * index + i);
    return vector;
  }
};

/// The `ExecObject` argument that gives a `VectorPortal`.
struct Vectors : cont::ExecutionObjectBase {
  cont::ArrayHandleAnyNumbers Numbers = {};
  IdComponent Components = 0;

  VectorPortal PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const {
    return {Numbers.PrepareForInput(device, token), Components};
  }
};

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
  Vectors GetVectors(const std::string& parameter, const cont::DataSet& mesh) const;
  /// The field that a parameter names, on the points, for a use of its magnitude alone.
  Vectors GetSizes(const std::string& parameter, const cont::DataSet& mesh) const;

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

/// Adds the point field `normals`.
void AddNormals(const cont::ArrayHandle<Vec3f_32>& normals, cont::DataSet& output);

/// Adds the values at `sources` of the fields with one association, but for ghost flags.
void CarryFields(const cont::DataSet& input, cont::Field::Association association,
                 const cont::ArrayHandle<Id>& sources, cont::DataSet& output);

/// The greatest finite length among some of the vectors; 0 if there is none.
Float64 FindLongest(const Vectors& vectors, const cont::ArrayHandle<Id>& ids);

/// A unit vector at right angles to another.
VIZLET_EXEC inline Vec3f_64 FindPerpendicular(const Vec3f_64& unit) {
  return Normal(Abs(unit[2]) < 0.9 ? Vec3f_64(-unit[1], unit[0], 0.0) : Vec3f_64(0.0, unit[2], -unit[1]));
}

}  // namespace vizlet::flow
