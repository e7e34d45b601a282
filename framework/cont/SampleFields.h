// Carries fields from a mesh to any places in it, whatever their types.
#pragma once

#include <vizlet/cont/MeshSampler.h>

namespace vizlet::cont {

/// The cell that a place was found in or near. Of two with one grade, the sampler takes the lesser.
struct SampleSource {
  Float64 SquaredDistance;
  Id Block;
  Id Cell;

  auto operator<=>(const SampleSource&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// What a mesh holds at some places.
struct SampledFields {
  /// The blocks' point and cell fields, as point fields of their own types. Where a place is outside, or its
  /// block lacks the field, they hold NaN; integers hold 0, and text is empty.
  std::vector<Field> Fields;
  /// Each place's `Sample::GetGrade`, which is 0 outside the mesh.
  ArrayHandle<UInt8> Grades;
  /// For each place, on request.
  ArrayHandle<SampleSource> Sources;
};

/// Interpolates point fields, rounding integers without passing them through a float. A field that
/// `HoldsLabels` takes the nearest point's value, and a cell field its cell's. A cell field with a point
/// field's name gets `_cell` after it. Ghost flags and the degrees of cells are left out.
VIZLET_EXPORT SampledFields SampleFields(const MeshSampler& sampler, const CoordinateSystem& places,
                                         bool listsSources = false);

/// The grades alone. It also fills `sources`, if that has room for each place.
VIZLET_EXPORT ArrayHandle<UInt8> GradePlaces(const MeshSampler& sampler, const CoordinateSystem& places,
                                             const ArrayHandle<SampleSource>& sources = {});

/// The points of a mesh, or the rows of a table with the columns `x`, `y` and `z`, or `Points`. Throws
/// `ErrorBadValue` for any other table.
VIZLET_EXPORT CoordinateSystem GetPlaces(const DataSet& data);

/// Adds a field without taking another's name or roles. Where its name is taken, it gets `_2` after it.
VIZLET_EXPORT void AddFieldKeepingOthers(DataSet& data, const Field& field);

}  // namespace vizlet::cont
