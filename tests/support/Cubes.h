// The cube [-1, 1]^3, meshed in every way that Vizlet knows.
#pragma once

#include <algorithm>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include <vizlet/trials/Meshes.h>
#include <vizlet/vizlet.h>

namespace vizlet::test {

using trials::MakeCube;

inline const std::vector<std::string> CubeKinds{
    "uniform",    "rotated", "mirrored", "rectilinear", "curvilinear", "voxels",    "hexahedra",
    "tetrahedra", "wedges",  "pyramids", "pentagonal",  "hexagonal",   "polyhedra", "mixed"};

/// The mesh with a point field `name` that is `formula` of each point.
inline cont::DataSet WithField(cont::DataSet mesh, const std::string& name,
                               const std::function<Float64(const Vec3f_64&)>& formula) {
  const auto points = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
  std::vector<Float64> values;
  for (const Vec3f_64& point : points.ReadSpan()) values.push_back(formula(point));
  mesh.AddPointField(name, values);
  return mesh;
}

}  // namespace vizlet::test
