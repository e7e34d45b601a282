// Carries fields from a filter's input to its output, whatever their types.
#pragma once

#include <span>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// A new point between two old ones: at `From` for the weight 0, and at `To` for 1.
struct EdgePoint {
  Id From;
  Id To;
  Float64 Weight;

  /// The nearer of the two old points.
  VIZLET_EXEC Id GetNearer() const { return Weight < 0.5 ? From : To; }
};

/// The values at `indices`, which must all exist.
VIZLET_EXPORT UnknownArrayHandle Gather(const UnknownArrayHandle& values, const ArrayHandle<Id>& indices);

/// The arrays one after the other. They must be basic arrays of one numeric type, and one at least.
VIZLET_EXPORT UnknownArrayHandle Concatenate(std::span<const UnknownArrayHandle> arrays);

/// A point field's values at new points, in its own type. Integers are rounded, without passing through a
/// float, and a field that `HoldsLabels` takes the nearer end's value.
VIZLET_EXPORT Field Interpolate(const Field& field, const ArrayHandle<EdgePoint>& points);

/// Each adds to `output` the fields of `input` with one association. `sources` says where each of the
/// output's points or cells comes from.
VIZLET_EXPORT void MapPointFields(const DataSet& input, const ArrayHandle<EdgePoint>& sources,
                                  DataSet& output);
VIZLET_EXPORT void MapPointFields(const DataSet& input, const ArrayHandle<Id>& sources, DataSet& output);
VIZLET_EXPORT void MapCellFields(const DataSet& input, const ArrayHandle<Id>& sources, DataSet& output);
/// The same where the values stay as they are.
VIZLET_EXPORT void PassFields(const DataSet& input, Field::Association association, DataSet& output);

}  // namespace vizlet::cont
