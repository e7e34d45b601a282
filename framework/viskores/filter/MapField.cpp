#include <vizlet/viskores/filter/MapField.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/array/ArrayHandlePermutation.h>
#include <vizlet/cont/array/ArrayHandleView.h>

namespace vizlet::filter {
namespace {

template <Arithmetic T>
T CastInvalid(Float64 invalid) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::integral<T>) {
    if (invalid >= static_cast<Float64>(Limits::max())) return Limits::max();
    if (!(invalid > static_cast<Float64>(Limits::min()))) return Limits::min();
  }
  return static_cast<T>(invalid);
}

/// The values, and one more that is `invalid`, or empty text.
cont::UnknownArrayHandle WithInvalidLast(const cont::UnknownArrayHandle& values, Float64 invalid) {
  const IdComponent width = values.GetNumberOfComponents();
  if (values.GetComponentType() == cont::ScalarType::String) {
    std::vector<std::string> strings(values.GetStrings().begin(), values.GetStrings().end());
    strings.resize(strings.size() + static_cast<std::size_t>(width));
    return cont::UnknownArrayHandle(std::move(strings), width);
  }
  return cont::CallWithScalarType(values.GetComponentType(), [&]<typename T>(T) {
    const auto last = cont::AllocateArrayHandle<T>(width);
    std::ranges::fill(last.WriteSpan(), CastInvalid<T>(invalid));
    return cont::Concatenate(std::array{
        values, cont::UnknownArrayHandle(values.GetComponentType(), width, last.GetStorage().GetBuffer())});
  });
}

cont::UnknownArrayHandle Permute(const cont::UnknownArrayHandle& values, const cont::ArrayHandle<Id>& indices,
                                 Float64 invalid) {
  const Id count = values.GetNumberOfValues();
  const auto isOutside = [count](Id index) { return index < 0 || index >= count; };
  if (std::ranges::none_of(indices.ReadSpan(), isOutside)) return cont::Gather(values, indices);
  const cont::ArrayHandle<Id> inside = cont::Snapshot(indices);
  std::ranges::replace_if(inside.WriteSpan(), isOutside, count);
  return cont::Gather(WithInvalidLast(values, invalid), inside);
}

/// `sorted` has the values key by key.
template <Arithmetic T>
cont::Buffer AverageRuns(const cont::UnknownArrayHandle& sorted, const cont::ArrayHandle<Id>& offsets,
                         Id runs) {
  // A long double holds every 64-bit integer.
  using Sum = std::conditional_t<std::integral<T>, long double, Float64>;
  const Id width = sorted.GetNumberOfComponents();
  const cont::ArrayHandle<T> values = sorted.GetComponents<T>();
  const auto means = cont::AllocateArrayHandle<T>(runs * width);
  cont::ForEachRange(runs, [width, from = values.ReadSpan().data(), start = offsets.ReadSpan().data(),
                            to = means.WriteSpan().data()](Id begin, Id end) {
    for (Id run = begin; run < end; ++run) {
      for (Id component = 0; component < width; ++component) {
        Sum sum = 0;
        for (Id i = start[run]; i < start[run + 1]; ++i) sum += static_cast<Sum>(from[i * width + component]);
        to[run * width + component] = static_cast<T>(sum / static_cast<Sum>(start[run + 1] - start[run]));
      }
    }
  });
  return means.GetStorage().GetBuffer();
}

cont::UnknownArrayHandle Merge(const cont::Field& field, const worklet::internal::KeysBase& keys) {
  if (field.GetNumberOfValues() != keys.GetNumberOfValues()) {
    throw cont::ErrorBadValue(
        fmt::format(R"(cannot merge the {} values of the field "{}" by {} keys; one key is needed for each)",
                    field.GetNumberOfValues(), field.GetName(), keys.GetNumberOfValues()));
  }
  if (field.HoldsLabels()) {
    const auto starts = cont::make_ArrayHandleView(keys.GetOffsets(), 0, keys.GetInputRange());
    return cont::Gather(field.GetData(),
                        cont::Snapshot(cont::make_ArrayHandlePermutation(starts, keys.GetSortedValuesMap())));
  }
  const cont::UnknownArrayHandle sorted = cont::Gather(field.GetData(), keys.GetSortedValuesMap());
  return {field.GetComponentType(), field.GetNumberOfComponents(),
          cont::CallWithScalarType(field.GetComponentType(), [&]<typename T>(T) {
            return AverageRuns<T>(sorted, keys.GetOffsets(), keys.GetInputRange());
          })};
}

}  // namespace

bool MapFieldPermutation(const cont::Field& field, const cont::ArrayHandle<Id>& indices, cont::Field& result,
                         Float64 invalid) {
  result = field.WithData(Permute(field.GetData(), indices, invalid));
  return true;
}

bool MapFieldPermutation(const cont::Field& field, const cont::ArrayHandle<Id>& indices,
                         cont::DataSet& result, Float64 invalid) {
  result.AddField(field.WithData(Permute(field.GetData(), indices, invalid)));
  return true;
}

bool MapFieldPermutation(const cont::CoordinateSystem& points, const cont::ArrayHandle<Id>& indices,
                         cont::CoordinateSystem& result, Float64 invalid) {
  result = {points.GetName(), Permute(points.GetData().Freeze(), indices, invalid)};
  return true;
}

bool MapFieldMergeAverage(const cont::Field& field, const worklet::internal::KeysBase& keys,
                          cont::Field& result) {
  result = field.WithData(Merge(field, keys));
  return true;
}

bool MapFieldMergeAverage(const cont::Field& field, const worklet::internal::KeysBase& keys,
                          cont::DataSet& result) {
  result.AddField(field.WithData(Merge(field, keys)));
  return true;
}

}  // namespace vizlet::filter
