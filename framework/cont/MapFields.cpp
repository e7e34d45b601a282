#include <vizlet/cont/MapFields.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include <vizlet/cont/NewPoints.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cont {
namespace {

/// Writes `count` values of `components` each, from `make(value, component)`.
template <typename T, std::invocable<Id, Id> Make>
void Generate(T* to, Id count, Id components, const Make& make) {
  ForEachRange(count, [components, &make, to](Id begin, Id end) {
    const auto loop = [=, own = make](auto width) {
      for (Id i = begin; i < end; ++i) {
        for (Id component = 0; component < width; ++component) to[i * width + component] = own(i, component);
      }
    };
    if (components == 1) return loop(std::integral_constant<Id, 1>{});
    if (components == 3) return loop(std::integral_constant<Id, 3>{});
    loop(components);
  });
}

template <Arithmetic T, std::invocable<Id, Id> Make>
ArrayHandle<T> Generate(Id count, Id components, const Make& make) {
  auto result = AllocateArrayHandle<T>(count * components);
  Generate(result.WriteSpan().data(), count, components, make);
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

template <Arithmetic T>
auto Pick(const T* from, Id components, const ArrayHandle<Id>& indices) {
  return [from, components, index = indices.ReadSpan().data()](Id i, Id component) {
    return from[index[i] * components + component];
  };
}

template <Arithmetic T>
auto BlendAt(const T* from, Id components, const ArrayHandle<EdgePoint>& points) {
  return [from, components, point = points.ReadSpan().data()](Id i, Id component) {
    return Blend(from[point[i].From * components + component], from[point[i].To * components + component],
                 point[i].Weight);
  };
}

/// The mean of `value(0)` to `value(count - 1)`. Equal values give that very value.
template <Arithmetic T, std::invocable<IdComponent> Value>
T Mean(IdComponent count, const Value& value) {
  T least = value(0);
  T most = least;
  for (IdComponent i = 1; i < count; ++i) {
    least = std::min(least, value(i));
    most = std::max(most, value(i));
  }
  const auto rise = [least](T to) {
    if constexpr (std::floating_point<T>)
      return Float64{to} - Float64{least};
    else
      return static_cast<Float64>(static_cast<UInt64>(+to) - static_cast<UInt64>(+least));
  };
  Float64 sum = 0;
  for (IdComponent i = 0; i < count; ++i) sum += rise(value(i));
  return Blend(least, most, sum == 0 ? 0 : sum / count / rise(most));
}

/// The same in one pass for `Width` finite floats at each of some points. False if one is not finite.
template <Id Width, std::floating_point T>
bool FindFiniteMean(const T* values, const exec::IndexLists::IndicesType& points, T* mean) {
  const auto at = [&](IdComponent i) {
    Vec<Float64, Width> value;
    for (Id component = 0; component < Width; ++component)
      value[component] = values[points[i] * Width + component];
    return value;
  };
  const Vec<Float64, Width> first = at(0);
  Vec<Float64, Width> rise(0);
  for (IdComponent i = 1; i < points.GetNumberOfComponents(); ++i) rise += at(i) - first;
  const Float64 share = 1.0 / points.GetNumberOfComponents();
  for (Id component = 0; component < Width; ++component)
    mean[component] = static_cast<T>(first[component] + rise[component] * share);
  return std::isfinite(ReduceSum(rise));
}

/// Fills in the values at the means, which come last.
template <Arithmetic T>
void AddMeans(T* values, Id components, const NewPoints& points) {
  const exec::IndexLists lists{points.MeanOffsets.ReadPortal(), points.MeanPoints.ReadPortal()};
  ForEachRange(lists.GetNumberOfElements(),
               [=, to = values + (points.GetNumberOfPoints() - lists.GetNumberOfElements()) * components](
                   Id begin, Id end) {
                 for (Id i = begin; i < end; ++i) {
                   const auto list = lists.GetIndices(i);
                   if constexpr (std::floating_point<T>) {
                     if (components == 1 && FindFiniteMean<1>(values, list, to + i)) continue;
                     if (components == 3 && FindFiniteMean<3>(values, list, to + 3 * i)) continue;
                   }
                   for (Id component = 0; component < components; ++component) {
                     to[i * components + component] =
                         Mean<T>(list.GetNumberOfComponents(),
                                 [&](IdComponent k) { return values[list[k] * components + component]; });
                   }
                 }
               });
}

UnknownArrayHandle Mix(const UnknownArrayHandle& array, const NewPoints& points) {
  return CallWithScalarType(array.GetComponentType(), [&]<typename T>(T) -> UnknownArrayHandle {
    const Id components = array.GetNumberOfComponents();
    const Id keptCount = points.Kept.GetNumberOfValues();
    const ArrayHandle<T> values = array.GetComponents<T>();
    const T* from = values.ReadSpan().data();
    const auto mixed = AllocateArrayHandle<T>(points.GetNumberOfPoints() * components);
    T* to = mixed.WriteSpan().data();
    Generate(to, keptCount, components, Pick(from, components, points.Kept));
    Generate(to + keptCount * components, points.OnEdges.GetNumberOfValues(), components,
             BlendAt(from, components, points.OnEdges));
    AddMeans(to, components, points);
    return {array.GetComponentType(), array.GetNumberOfComponents(), mixed.GetStorage().GetBuffer()};
  });
}

/// The same without making all of a grid's points first.
UnknownArrayHandle MixGrid(const CoordinateSystem& grid, const NewPoints& points) {
  const auto all = grid.GetPoints();
  const auto mixed = AllocateArrayHandle<Vec3f_64>(points.GetNumberOfPoints());
  const Id keptCount = points.Kept.GetNumberOfValues();
  ForEachRange(keptCount + points.OnEdges.GetNumberOfValues(),
               [keptCount, from = all.ReadPortal(), kept = points.Kept.ReadPortal(),
                edges = points.OnEdges.ReadPortal(), to = mixed.WriteSpan().data()](Id begin, Id end) {
                 for (Id i = begin; i < end; ++i) {
                   to[i] = from.Get(i < keptCount ? kept.Get(i) : edges.Get(i - keptCount).From);
                   if (i < keptCount) continue;
                   const EdgePoint edge = edges.Get(i - keptCount);
                   const Vec3f_64 other = from.Get(edge.To);
                   for (IdComponent axis = 0; axis < 3; ++axis)
                     to[i][axis] = Blend(to[i][axis], other[axis], edge.Weight);
                 }
               });
  AddMeans(reinterpret_cast<Float64*>(mixed.WriteSpan().data()), 3, points);
  return UnknownArrayHandle(mixed).ConvertTo(grid.GetComponentType());
}

/// The old point whose labels each new one takes.
ArrayHandle<Id> FindNearest(const NewPoints& points) {
  const Id keptCount = points.Kept.GetNumberOfValues();
  const Id firstMean = keptCount + points.OnEdges.GetNumberOfValues();
  return Generate<Id>(
      points.GetNumberOfPoints(), 1,
      [=, kept = points.Kept.ReadPortal(), edges = points.OnEdges.ReadPortal(),
       means = exec::IndexLists{points.MeanOffsets.ReadPortal(), points.MeanPoints.ReadPortal()}](Id i, Id) {
        if (i >= firstMean) i = means.GetIndices(i - firstMean)[0];
        return i < keptCount ? kept.Get(i) : edges.Get(i - keptCount).GetNearer();
      });
}

}  // namespace

DataSet MakePoints(const DataSet& input, const NewPoints& points) {
  const CoordinateSystem& old = input.GetCoordinateSystem();
  DataSet output;
  output.AddCoordinateSystem(old.GetName(), old.GetKind() == CoordinatesKind::Explicit
                                                ? Mix(old.GetData(), points)
                                                : MixGrid(old, points));
  for (const Field& field : input.GetFields()) {
    if (!field.IsPointField()) continue;
    output.AddField(field.WithData(field.HoldsLabels() ? Gather(field.GetData(), FindNearest(points))
                                                       : Mix(field.GetData(), points)));
  }
  return output;
}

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
    const auto pick = Pick(words.ReadSpan().data(), components, indices);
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
    const auto blend = BlendAt(values.ReadSpan().data(), components, points);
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
