// Carries fields from a filter's input to its output, whatever their types.
#pragma once

#include <span>
#include <vector>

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

/// Basic arrays of any type one after the other. Where only one has values, the result is that very array.
template <typename T>
ArrayHandle<T> Concatenate(const std::vector<ArrayHandle<T>>& arrays) {
  std::vector<UnknownArrayHandle> bytes;
  for (const ArrayHandle<T>& array : arrays) {
    if (array.GetNumberOfValues() > 0)
      bytes.emplace_back(ScalarType::UInt8, 1, array.GetStorage().GetBuffer());
  }
  for (const ArrayHandle<T>& array : arrays) {
    if (bytes.size() == 1 && array.GetNumberOfValues() > 0) return array;
  }
  return bytes.empty() ? ArrayHandle<T>() : make_ArrayHandleOver<T>(Concatenate(bytes).GetBuffer());
}

/// A point field's values at new points, in its own type. Integers are rounded, without passing through a
/// float, and a field that `HoldsLabels` takes the nearer end's value.
VIZLET_EXPORT Field Interpolate(const Field& field, const ArrayHandle<EdgePoint>& points);

/// Adds to `output` every field of `input`: on points, on cells and on the whole data set. The sources say
/// which of the input's points or cells each of the output's takes its values from.
VIZLET_EXPORT void MapFields(const DataSet& input, const ArrayHandle<Id>& pointSources,
                             const ArrayHandle<Id>& cellSources, DataSet& output);

/// Each adds to `output` the fields of `input` with one association. `sources` says where each of the
/// output's points or cells comes from.
VIZLET_EXPORT void MapPointFields(const DataSet& input, const ArrayHandle<EdgePoint>& sources,
                                  DataSet& output);
VIZLET_EXPORT void MapPointFields(const DataSet& input, const ArrayHandle<Id>& sources, DataSet& output);
VIZLET_EXPORT void MapCellFields(const DataSet& input, const ArrayHandle<Id>& sources, DataSet& output);
/// Adds to `output` the fields of `input` with one association, or with any, as they are.
VIZLET_EXPORT void PassFields(const DataSet& input, Field::Association association, DataSet& output);

}  // namespace vizlet::cont
