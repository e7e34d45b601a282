#include <vizlet/cont/MapFields.h>

#include <cmath>
#include <cstring>

namespace vizlet::cont {
namespace {

/// Makes `count` values of `components` each, from `make(value, component)`.
template <Arithmetic T, std::invocable<Id, Id> Make>
ArrayHandle<T> Generate(Id count, Id components, const Make& make) {
  auto result = AllocateArrayHandle<T>(count * components);
  ForEachRange(count, [components, make, to = result.WriteSpan().data()](Id begin, Id end) {
    for (Id i = begin; i < end; ++i) {
      for (Id component = 0; component < components; ++component)
        to[i * components + component] = make(i, component);
    }
  });
  return result;
}

template <Arithmetic T>
T Blend(T from, T to, Float64 weight) {
  // The ends are exact, even beside a NaN or an infinity.
  if (weight == 0 || from == to) return from;
  if (weight == 1) return to;
  if constexpr (std::floating_point<T>) {
    const Float64 step = Float64{to} - Float64{from};
    return static_cast<T>(std::isfinite(step) ? from + weight * step : (1 - weight) * from + weight * to);
  } else {
    // Only the step from the nearer end is a float, so a large value loses no digits.
    if (weight > 0.5) return Blend(to, from, 1 - weight);
    const auto start = static_cast<UInt64>(from);  // NOLINT(bugprone-signed-char-misuse): Int8 is a number
    const auto finish = static_cast<UInt64>(to);   // NOLINT(bugprone-signed-char-misuse)
    const auto step = static_cast<UInt64>(
        std::round(weight * static_cast<Float64>(to > from ? finish - start : start - finish)));
    return static_cast<T>(to > from ? start + step : start - step);
  }
}

}  // namespace

UnknownArrayHandle Gather(const UnknownArrayHandle& values, const ArrayHandle<Id>& indices) {
  const IdComponent components = values.GetNumberOfComponents();
  if (values.GetComponentType() == ScalarType::String) {
    std::vector<std::string> picked;
    for (const Id index : indices.ReadSpan()) {
      const auto first = values.GetStrings().begin() + index * components;
      picked.insert(picked.end(), first, first + components);
    }
    return UnknownArrayHandle(std::move(picked), components);
  }
  const auto gather = [&]<typename Word>(Word) {
    const ArrayHandle<Word> words = make_ArrayHandleOver<Word>(values.GetBuffer());
    const auto pick = [components, from = words.ReadSpan().data(), index = indices.ReadSpan().data()](
                          Id i, Id component) { return from[index[i] * components + component]; };
    return UnknownArrayHandle(
        values.GetComponentType(), components,
        Generate<Word>(indices.GetNumberOfValues(), components, pick).GetStorage().GetBuffer());
  };
  const std::size_t size = GetSize(values.GetComponentType());
  return size == 8   ? gather(UInt64{})
         : size == 4 ? gather(UInt32{})
         : size == 2 ? gather(UInt16{})
                     : gather(UInt8{});
}

UnknownArrayHandle Concatenate(std::span<const UnknownArrayHandle> arrays) {
  if (arrays.empty()) throw ErrorBadValue("there are no arrays to concatenate");
  if (arrays.size() == 1) return arrays.front().Freeze();
  Id total = 0;
  for (const UnknownArrayHandle& array : arrays) {
    if (array.GetValueTypeName() != arrays.front().GetValueTypeName()) {
      throw ErrorBadType("cannot concatenate arrays of " + arrays.front().GetValueTypeName() + " and " +
                         array.GetValueTypeName());
    }
    total += static_cast<Id>(array.GetBuffer().GetNumberOfBytes());
  }
  const auto all = AllocateArrayHandle<UInt8>(total);
  UInt8* to = all.WriteSpan().data();
  for (const UnknownArrayHandle& array : arrays) {
    const auto bytes = make_ArrayHandleOver<UInt8>(array.GetBuffer());
    ForEachRange(bytes.GetNumberOfValues(), [to, from = bytes.ReadSpan().data()](Id begin, Id end) {
      std::memcpy(to + begin, from + begin, static_cast<std::size_t>(end - begin));
    });
    to += bytes.GetNumberOfValues();
  }
  return {arrays.front().GetComponentType(), arrays.front().GetNumberOfComponents(),
          all.GetStorage().GetBuffer()};
}

Field Interpolate(const Field& field, const ArrayHandle<EdgePoint>& points) {
  const Id count = points.GetNumberOfValues();
  const EdgePoint* point = points.ReadSpan().data();
  if (field.HoldsLabels())
    return field.WithData(
        Gather(field.GetData(), Generate<Id>(count, 1, [point](Id i, Id) { return point[i].GetNearer(); })));
  const IdComponent components = field.GetNumberOfComponents();
  return CallWithScalarType(field.GetComponentType(), [&]<typename T>(T) {
    const ArrayHandle<T> values = field.GetData().GetComponents<T>();
    const auto blend = [components, point, from = values.ReadSpan().data()](Id i, Id component) {
      return Blend(from[point[i].From * components + component], from[point[i].To * components + component],
                   point[i].Weight);
    };
    return field.WithData({field.GetComponentType(), components,
                           Generate<T>(count, components, blend).GetStorage().GetBuffer()});
  });
}

void MapPointFields(const DataSet& input, const ArrayHandle<EdgePoint>& sources, DataSet& output) {
  for (const Field& field : input.GetFields()) {
    if (field.IsPointField()) output.AddField(Interpolate(field, sources));
  }
}

void MapPointFields(const DataSet& input, const ArrayHandle<Id>& sources, DataSet& output) {
  for (const Field& field : input.GetFields()) {
    if (field.IsPointField()) output.AddField(field.WithData(Gather(field.GetData(), sources)));
  }
}

void MapCellFields(const DataSet& input, const ArrayHandle<Id>& sources, DataSet& output) {
  for (const Field& field : input.GetFields()) {
    if (field.IsCellField()) output.AddField(field.WithData(Gather(field.GetData(), sources)));
  }
}

void PassFields(const DataSet& input, Field::Association association, DataSet& output) {
  for (const Field& field : input.GetFields()) {
    if (association == Field::Association::Any || field.GetAssociation() == association)
      output.AddField(field);
  }
}

}  // namespace vizlet::cont
