#include <vizlet/cont/MapFields.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include <vizlet/cont/Subset.h>
#include <vizlet/cont/detail/Blend.h>
#include <vizlet/cont/gpu/GpuMeshes.h>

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
auto Pick(const T* from, Id components, const ArrayHandle<Id>& indices) {
  return [from, components, index = indices.ReadSpan().data()](Id i, Id component) {
    return from[index[i] * components + component];
  };
}

template <Arithmetic T>
auto BlendAt(const T* from, Id components, const ArrayHandle<EdgePoint>& points) {
  return [from, components, point = points.ReadSpan().data()](Id i, Id component) {
    return detail::Blend(from[point[i].From * components + component],
                         from[point[i].To * components + component], point[i].Weight);
  };
}

/// Fills in the values at the means, which come last.
template <Arithmetic T>
void AddMeans(T* values, Id components, const NewPoints& points) {
  Token token;
  const detail::NewPointsPortal portal(points, DeviceAdapterTagSerial{}, token);
  ForEachRange(portal.Means.GetNumberOfElements(), [=](Id begin, Id end) {
    for (Id mean = begin; mean < end; ++mean) portal.SetMean(mean, values, components);
  });
}

UnknownArrayHandle Mix(const UnknownArrayHandle& array, const NewPoints& points) {
  if (auto* gpu = detail::FindGpuMeshes()) return gpu->Mix(array, points);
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
  if (auto* gpu = detail::FindGpuMeshes())
    return UnknownArrayHandle(gpu->MixGrid(grid, points)).ConvertTo(grid.GetComponentType());
  Token token;
  const detail::NewPointsPortal portal(points, DeviceAdapterTagSerial{}, token);
  const auto mixed = AllocateArrayHandle<Vec3f_64>(points.GetNumberOfPoints());
  ForEachRange(portal.GetFirstMean(), [portal, old = grid.GetPoints().ReadPortal(token),
                                       to = mixed.WriteSpan().data()](Id begin, Id end) {
    for (Id point = begin; point < end; ++point) to[point] = portal.Place(point, old);
  });
  AddMeans(reinterpret_cast<Float64*>(mixed.WriteSpan().data()), 3, points);
  return UnknownArrayHandle(mixed).ConvertTo(grid.GetComponentType());
}

/// The old point whose labels each new one takes.
ArrayHandle<Id> FindNearest(const NewPoints& points) {
  if (auto* gpu = detail::FindGpuMeshes()) return gpu->FindNearest(points);
  Token token;
  const detail::NewPointsPortal portal(points, DeviceAdapterTagSerial{}, token);
  return Generate<Id>(points.GetNumberOfPoints(), 1,
                      [portal](Id point, Id) { return portal.GetNearest(point); });
}

/// A point field at the new points.
Field Carry(const Field& field, const NewPoints& points) {
  return field.WithData(field.HoldsLabels() ? Gather(field.GetData(), FindNearest(points))
                                            : Mix(field.GetData(), points));
}

}  // namespace

DataSet MakePoints(const DataSet& input, const NewPoints& points) {
  const CoordinateSystem& old = input.GetCoordinateSystem();
  DataSet output;
  output.AddCoordinateSystem(old.GetName(), old.GetKind() == CoordinatesKind::Explicit
                                                ? Mix(old.GetData(), points)
                                                : MixGrid(old, points));
  for (const Field& field : input.GetFields()) {
    if (field.IsPointField()) output.AddField(Carry(field, points));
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
  const std::size_t size = GetSize(values.GetComponentType());
  if (detail::Gpu* gpu = detail::FindGpu()) {
    return {values.GetComponentType(), components,
            gpu->Gather(values.GetBuffer(), size * static_cast<std::size_t>(components),
                        indices.GetStorage().GetBuffer())};
  }
  const auto gather = [&]<typename Word>(Word) {
    const ArrayHandle<Word> words = make_ArrayHandleOver<Word>(values.GetBuffer());
    const auto pick = Pick(words.ReadSpan().data(), components, indices);
    return UnknownArrayHandle(
        values.GetComponentType(), components,
        Generate<Word>(indices.GetNumberOfValues(), components, pick).GetStorage().GetBuffer());
  };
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
  std::size_t place = 0;
  for (const UnknownArrayHandle& array : arrays) {
    const auto bytes = make_ArrayHandleOver<UInt8>(array.GetBuffer());
    const auto size = static_cast<std::size_t>(bytes.GetNumberOfValues());
    if (UsesCuda()) {
      detail::CopyOnGpu(bytes.GetStorage().GetBuffer(), 0, size, all.GetStorage().GetBuffer(), place);
    } else {
      ForEachRange(bytes.GetNumberOfValues(),
                   [to = all.WriteSpan().data() + place, from = bytes.ReadSpan().data()](Id begin, Id end) {
                     std::memcpy(to + begin, from + begin, static_cast<std::size_t>(end - begin));
                   });
    }
    place += size;
  }
  return {arrays.front().GetComponentType(), arrays.front().GetNumberOfComponents(),
          all.GetStorage().GetBuffer()};
}

Field Interpolate(const Field& field, const ArrayHandle<EdgePoint>& points) {
  return Carry(field, {{}, points, {}, {}});
}

CoordinateSystem GatherPoints(const CoordinateSystem& points, const ArrayHandle<Id>& ids) {
  return {points.GetName(), points.GetKind() == CoordinatesKind::Explicit
                                ? Gather(points.GetData(), ids)
                                : MixGrid(points, {ids, {}, {}, {}})};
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
