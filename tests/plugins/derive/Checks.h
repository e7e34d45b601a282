#pragma once

#include <gmock/gmock.h>

#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"

namespace vizlet::test::derived {

using cont::DataSet;
using cont::Field;
using Numbers = std::vector<Float64>;
using testing::ElementsAre;

inline auto IsNear(const Numbers& wanted, Float64 tolerance = 1e-9) {
  return testing::Pointwise(testing::NanSensitiveDoubleNear(tolerance), wanted);
}

/// Matches `count` values that are all near `value`.
inline auto IsEverywhere(const Numbers& value, Id count, Float64 tolerance = 1e-9) {
  Numbers all;
  for (Id i = 0; i < count; ++i) all.insert(all.end(), value.begin(), value.end());
  return IsNear(all, tolerance);
}

/// The numbers of the field `name` in a filter's result.
inline Numbers Derived(const std::string& filter, const plugin::Settings& settings, const DataSet& input,
                       const std::string& name) {
  return NumbersOf(Filtered(filter, settings, input).GetField(name));
}

inline cont::UnknownArrayHandle Tuples(IdComponent components, const Numbers& numbers) {
  return cont::make_ArrayHandleRuntimeVec(components, numbers, CopyFlag::On);
}

/// The mesh with a point field whose components `formula` gives.
inline DataSet WithTuples(DataSet mesh, const std::string& name,
                          const std::function<Numbers(const Vec3f_64&)>& formula) {
  Numbers all;
  for (const Vec3f_64& point : ValuesOf(mesh.GetCoordinateSystem().GetPoints()))
    std::ranges::copy(formula(point), std::back_inserter(all));
  mesh.AddPointField(name, Tuples(static_cast<IdComponent>(formula({}).size()), all));
  return mesh;
}

inline std::vector<std::string> NamesOf(const DataSet& data) {
  std::vector<std::string> names;
  std::ranges::transform(data.GetFields(), std::back_inserter(names), &Field::GetName);
  return names;
}

inline std::vector<Vec3f_64> UnitCubeCorners() {
  return {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}};
}

inline DataSet MakeQuadraticTetrahedron() {
  return MakeMesh({{0, 0, 0},
                   {2, 0, 0},
                   {0, 2, 0},
                   {0, 0, 2},
                   {1, -0.1, 0},
                   {1, 1, 0},
                   {0, 1, 0},
                   {0, 0, 1},
                   {1, 0, 1},
                   {0, 1, 1}},
                  {{24, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}});
}

}  // namespace vizlet::test::derived
