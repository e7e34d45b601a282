// Fields on their way from a filter's input to its output.
#include <vizlet/cont/detail/Blend.h>
#include <vizlet/worklet/detail/Average.h>

#include "Module.h"

namespace vizlet::cont::detail {
namespace {

template <std::unsigned_integral Word>
Buffer GatherWords(const Buffer& values, Id width, const ArrayHandle<Id>& indexArray) {
  const Id count = indexArray.GetNumberOfValues() * width;
  const ArrayHandle<Word> gathered;
  Word* to = Making(gathered, count);
  if (count == 0) return gathered.GetStorage().GetBuffer();
  const Word* from = Reading(make_ArrayHandleOver<Word>(values));
  const Id* indices = Reading(indexArray);
  ForEachOnGpu(count, [=] VIZLET_EXEC(Id i) { to[i] = from[indices[i / width] * width + i % width]; });
  return gathered.GetStorage().GetBuffer();
}

template <Arithmetic To, Arithmetic From>
VIZLET_EXEC To Load(const void* values, Id index) {
  return static_cast<To>(+static_cast<const From*>(values)[index]);
}

/// All the threads take one case, so one kernel serves every source.
template <Arithmetic To>
Buffer ConvertAll(ScalarType type, const Buffer& values) {
  const auto count = static_cast<Id>(values.GetNumberOfBytes() / GetSize(type));
  const void* from = Reading(make_ArrayHandleOver<UInt8>(values));
  const ArrayHandle<To> converted;
  To* to = Making(converted, count);
  ForEachOnGpu(count, [=] VIZLET_EXEC(Id i) {
    switch (type) {
      // clang-format off
      case ScalarType::Int8: to[i] = Load<To, Int8>(from, i); break;
      case ScalarType::Int16: to[i] = Load<To, Int16>(from, i); break;
      case ScalarType::UInt16: to[i] = Load<To, UInt16>(from, i); break;
      case ScalarType::Int32: to[i] = Load<To, Int32>(from, i); break;
      case ScalarType::UInt32: to[i] = Load<To, UInt32>(from, i); break;
      case ScalarType::Int64: to[i] = Load<To, Int64>(from, i); break;
      case ScalarType::UInt64: to[i] = Load<To, UInt64>(from, i); break;
      case ScalarType::Float32: to[i] = Load<To, Float32>(from, i); break;
      case ScalarType::Float64: to[i] = Load<To, Float64>(from, i); break;
      default: to[i] = Load<To, UInt8>(from, i);
        // clang-format on
    }
  });
  return converted.GetStorage().GetBuffer();
}

template <Arithmetic T>
void SetMeans(T* values, Id components, const NewPointsPortal& points) {
  ForEachOnGpu(points.Means.GetNumberOfElements(),
               [=] VIZLET_EXEC(Id mean) { points.SetMean(mean, values, components); });
}

template <Arithmetic T>
Buffer MixAll(const ArrayHandle<T>& values, Id components, const NewPoints& newPoints) {
  Token token;
  const NewPointsPortal points(newPoints, OnGpu, token);
  const T* from = Reading(values);
  const ArrayHandle<T> mixed;
  T* to = Making(mixed, newPoints.GetNumberOfPoints() * components);
  ForEachOnGpu(points.GetFirstMean() * components, [=] VIZLET_EXEC(Id i) {
    const T* own = from + i % components;
    const Id point = i / components;
    if (point < points.Kept.GetNumberOfValues()) {
      to[i] = own[points.Kept.Get(point) * components];
    } else {
      const EdgePoint edge = points.OnEdges.Get(point - points.Kept.GetNumberOfValues());
      to[i] = Blend(own[edge.From * components], own[edge.To * components], edge.Weight);
    }
  });
  SetMeans(to, components, points);
  return mixed.GetStorage().GetBuffer();
}

}  // namespace

Buffer Cuda::Gather(const Buffer& values, std::size_t size, const Buffer& indices) {
  Buffer gathered;
  WithWordOf(size, [&]<typename Word>(Word) {
    gathered =
        GatherWords<Word>(values, static_cast<Id>(size / sizeof(Word)), make_ArrayHandleOver<Id>(indices));
  });
  return gathered;
}

Buffer Cuda::Convert(ScalarType from, const Buffer& values, ScalarType to) {
  if (from == to) return values;
  return CallWithScalarType(to, [&]<typename To>(To) { return ConvertAll<To>(from, values); });
}

UnknownArrayHandle CudaMeshes::Mix(const UnknownArrayHandle& array, const NewPoints& points) {
  const IdComponent components = array.GetNumberOfComponents();
  return {array.GetComponentType(), components,
          CallWithScalarType(array.GetComponentType(), [&]<typename T>(T) {
            return MixAll(array.GetComponents<T>(), components, points);
          })};
}

ArrayHandle<Vec3f_64> CudaMeshes::MixGrid(const CoordinateSystem& grid, const NewPoints& newPoints) {
  Token token;
  const NewPointsPortal points(newPoints, OnGpu, token);
  const auto old = grid.GetPoints().PrepareForInput(OnGpu, token);
  ArrayHandle<Vec3f_64> mixed;
  Vec3f_64* to = Making(mixed, newPoints.GetNumberOfPoints());
  ForEachOnGpu(points.GetFirstMean(), [=] VIZLET_EXEC(Id point) { to[point] = points.Place(point, old); });
  SetMeans(reinterpret_cast<Float64*>(to), 3, points);
  return mixed;
}

ArrayHandle<Id> CudaMeshes::FindNearest(const NewPoints& newPoints) {
  Token token;
  const NewPointsPortal points(newPoints, OnGpu, token);
  ArrayHandle<Id> nearest;
  Id* to = Making(nearest, newPoints.GetNumberOfPoints());
  ForEachOnGpu(newPoints.GetNumberOfPoints(),
               [=] VIZLET_EXEC(Id point) { to[point] = points.GetNearest(point); });
  return nearest;
}

Field CudaMeshes::AverageOntoPoints(const Field& cellField, const DataSet& mesh) {
  return worklet::detail::AverageOntoPoints(cellField, mesh);
}

Field CudaMeshes::AverageOntoCells(const Field& pointField, const DataSet& mesh) {
  return worklet::detail::AverageOntoCells(pointField, mesh);
}

}  // namespace vizlet::cont::detail
