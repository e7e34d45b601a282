// Carries one field to a filter's result. Each function takes any field and so returns true, and gives a
// field or adds it to a data set.
#pragma once

#include <vizlet/cont/data/DataSet.h>
#include <vizlet/core/MathConstants.h>
#include <vizlet/worklet/detail/KeysBase.h>

namespace vizlet::filter {

/// The values at `indices`, with `invalid` for an index that is out of range. Where that is not finite, a
/// field of integers gets its greatest value for infinity and otherwise its least.
VIZLET_EXPORT bool MapFieldPermutation(const cont::Field& field, const cont::ArrayHandle<Id>& indices,
                                       cont::Field& result, Float64 invalid = Nan64());
VIZLET_EXPORT bool MapFieldPermutation(const cont::Field& field, const cont::ArrayHandle<Id>& indices,
                                       cont::DataSet& result, Float64 invalid = Nan64());
VIZLET_EXPORT bool MapFieldPermutation(const cont::CoordinateSystem& points,
                                       const cont::ArrayHandle<Id>& indices, cont::CoordinateSystem& result,
                                       Float64 invalid = Nan64());

/// The mean of each key's values, in the field's own type. A field that `HoldsLabels` takes the first value.
VIZLET_EXPORT bool MapFieldMergeAverage(const cont::Field& field, const worklet::internal::KeysBase& keys,
                                        cont::Field& result);
VIZLET_EXPORT bool MapFieldMergeAverage(const cont::Field& field, const worklet::internal::KeysBase& keys,
                                        cont::DataSet& result);

}  // namespace vizlet::filter
