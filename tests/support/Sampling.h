// What the tests of filters that sample a mesh share.
#pragma once

#include <gmock/gmock.h>

#include <vizlet/cont/Subset.h>

#include "support/BuiltInFilters.h"
#include "support/Meshes.h"
#include "support/OnRanks.h"

namespace vizlet::test {

inline std::vector<Vec3f_64> PlacesOf(const cont::DataSet& mesh) {
  const auto points = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
  return {points.ReadSpan().begin(), points.ReadSpan().end()};
}

/// The mesh with a point field of `formula`'s values, of whatever type those are.
inline cont::DataSet WithValues(cont::DataSet mesh, const std::string& name,
                                const std::invocable<Vec3f_64> auto& formula) {
  std::vector<decltype(formula(Vec3f_64()))> values;
  for (const Vec3f_64& place : PlacesOf(mesh)) values.push_back(formula(place));
  mesh.AddPointField(name, values);
  return mesh;
}

/// The result of a filter whose input parameter `parameter` is `other`.
inline cont::DataSet FilteredWith(const std::string& filter, plugin::Settings settings,
                                  const cont::DataTree& input, const std::string& parameter,
                                  const cont::DataTree& other) {
  settings[parameter] = ".";
  return pipeline::RunFilter(GetBuiltIns(), *GetBuiltIns().GetFilter(filter), settings, input,
                             [&](const std::string&) { return other; })
      .Output.Leaf.value();
}

/// One of `count` runs of a mesh's cells.
inline cont::DataSet ShareOf(const cont::DataSet& mesh, Id index, Id count) {
  const Id first = mesh.GetNumberOfCells() * index / count;
  const Id end = mesh.GetNumberOfCells() * (index + 1) / count;
  return cont::ExtractCells(mesh, cont::Snapshot(cont::ArrayHandleCounting<Id>(first, 1, end - first))).Data;
}

/// Each rank's result, where each has a run of the mesh's cells.
inline std::vector<cont::DataSet> FilteredOnRanks(int ranks, const std::string& filter,
                                                  const plugin::Settings& settings,
                                                  const cont::DataSet& mesh) {
  std::vector<cont::DataSet> results(ranks);
  const auto run = [&] {
    results[comm::GetRank()] = Filtered(filter, settings, ShareOf(mesh, comm::GetRank(), ranks));
  };
  EXPECT_THAT(RunOnRanks(ranks, run), testing::IsEmpty());
  return results;
}

/// Expects the same points and numeric fields.
inline void ExpectAlike(const cont::DataSet& found, const cont::DataSet& expected, Float64 tolerance) {
  const auto near = testing::NanSensitiveDoubleNear(tolerance);
  if (!expected.IsTable()) {
    const auto numbers = [](const cont::DataSet& mesh) {
      return NumbersOf(cont::make_FieldPoint("", mesh.GetCoordinateSystem().GetData()));
    };
    EXPECT_THAT(numbers(found), testing::Pointwise(near, numbers(expected)));
  }
  EXPECT_EQ(found.GetNumberOfFields(), expected.GetNumberOfFields());
  for (const cont::Field& field : expected.GetFields()) {
    EXPECT_THAT(NumbersOf(found.GetField(field.GetName(), field.GetAssociation())),
                testing::Pointwise(near, NumbersOf(field)))
        << field.GetName();
  }
}

}  // namespace vizlet::test
