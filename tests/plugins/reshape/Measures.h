// What the tests of reshaping ask of a result.
#pragma once

#include <vizlet/cont/data/Validate.h>

#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"

namespace vizlet::test {

inline std::vector<Vec3f_64> PlacesOf(const cont::DataSet& mesh) {
  return ValuesOf(mesh.GetCoordinateSystem().GetPoints());
}

inline Float64 IntegralOf(const cont::DataTree& data, const std::string& column = "size") {
  return NumbersOf(Filtered("integrate", {}, data).GetField(column)).at(0);
}

/// The mesh with its coordinates as the point field "place".
inline cont::DataSet WithPlaces(cont::DataSet mesh) {
  mesh.AddPointField("place", PlacesOf(mesh));
  return mesh;
}

/// What a closed surface holds; negative if it faces inwards.
inline Float64 EnclosedBy(const cont::DataSet& surface) {
  return NumbersOf(Filtered("integrate", {{"flux", "place"}}, WithPlaces(surface)).GetField("flux")).at(0) /
         3;
}

inline std::vector<bool> WhichAreInverted(const cont::DataSet& mesh) {
  cont::Token token;
  const cont::CellParts cells(mesh);
  const exec::CellParts parts = cells.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
  std::vector<bool> inverted(static_cast<std::size_t>(mesh.GetNumberOfCells()));
  for (Id cell = 0; auto&& own : inverted) own = parts.IsInverted(parts.GetCell(cell++));
  return inverted;
}

/// A sphere of radius 0.8 about the origin, in triangles of all shapes that face outwards.
inline cont::DataSet MakeBall(Id size) {
  const auto depth = [](const Vec3f_64& at) { return -Magnitude(at); };
  return Filtered("contour", {{"values", "-0.8"}}, WithField(MakeCube("uniform", Id3(size)), "depth", depth));
}

/// The square [0, 1]^2 as a grid.
inline cont::DataSet MakeSheet(Id size) {
  const Id3 points(size, size, 1);
  return {cont::UnknownCellSet(cont::GridExtent{points}),
          {"points", UniformGrid{points, Vec3f_64(0), Vec3f_64(1 / static_cast<Float64>(size - 1))}}};
}

}  // namespace vizlet::test
