// The maps of MapFields.h that are one loop on every device. libvizlet and the CUDA module each compile them.
#pragma once

#include <vizlet/cont/array/UnknownArrayHandle.h>
#include <vizlet/cont/data/CoordinateSystem.h>
#include <vizlet/cont/detail/Blend.h>
#include <vizlet/cont/device/Scheduler.h>
#ifdef VIZLET_CUDA_ONLY
#include <vizlet/cont/device/detail/Launch.h>
#endif

namespace vizlet::cont::detail {
inline namespace VIZLET_COMPILED_FOR {

// `ForEachIndex` calls `body(index)`. `GenerateValues` writes `count` values of `components` each, from
// `make(value, component)`; a core calls `expect(value)` some values earlier, to start loading what that
// reads. Both work on the memory of `MapDevice`.
#ifdef VIZLET_CUDA_ONLY
using MapDevice = DeviceAdapterTagCuda;

template <std::invocable<Id> Body>
void ForEachIndex(Id count, const Body& body) {
  ForEachOnGpu(count, body);
}

template <typename T, std::invocable<Id, Id> Make, std::invocable<Id> Expect>
void GenerateValues(T* to, Id count, Id components, Make make, const Expect&) {
  ForEachOnGpu(count * components, [=] VIZLET_EXEC(Id i) { to[i] = make(i / components, i % components); });
}
#else
using MapDevice = DeviceAdapterTagSerial;

template <std::invocable<Id> Body>
void ForEachIndex(Id count, const Body& body) {
  ForEachRange(count, [&body](Id begin, Id end) {
    const Body own = body;
    for (Id i = begin; i < end; ++i) own(i);
  });
}

template <typename T, std::invocable<Id, Id> Make, std::invocable<Id> Expect>
void GenerateValues(T* to, Id count, Id components, const Make& make, const Expect& expect) {
  ForEachRange(count, [components, &make, &expect, to](Id begin, Id end) {
    const auto loop = [ =, own = make, ahead = expect ](auto width) __attribute__((flatten)) {
      for (Id i = begin; i < end; ++i) {
        ahead(std::min(i + 32, end - 1));
        for (Id component = 0; component < width; ++component) to[i * width + component] = own(i, component);
      }
    };
    if (components == 1) return loop(std::integral_constant<Id, 1>{});
    if (components == 3) return loop(std::integral_constant<Id, 3>{});
    loop(components);
  });
}
#endif

template <Arithmetic T>
void PickValues(const T* from, Id components, exec::ArrayPortalBasic<const Id> indices, T* to) {
  const Id* index = indices.GetArray();
  GenerateValues(
      to, indices.GetNumberOfValues(), components,
      [=] VIZLET_EXEC(Id i, Id component) { return from[index[i] * components + component]; },
      [=] VIZLET_EXEC(Id i) { exec::PrefetchMemory(from + index[i] * components); });
}

/// Fills in the values at the means, which come last.
template <Arithmetic T>
void SetMeans(T* values, Id components, const NewPointsPortal& points) {
  ForEachIndex(points.Means.GetNumberOfElements(),
               [=] VIZLET_EXEC(Id mean) { points.SetMean(mean, values, components); });
}

/// The values of `width` words at some indices.
template <std::unsigned_integral Word>
Buffer GatherWords(const Buffer& values, Id width, const ArrayHandle<Id>& indices) {
  Token token;
  const ArrayHandle<Word> words = make_ArrayHandleOver<Word>(values);
  const auto gathered = AllocateArrayHandle<Word>(indices.GetNumberOfValues() * width);
  if (indices.GetNumberOfValues() == 0) return gathered.GetStorage().GetBuffer();
  PickValues(words.PrepareForInput(MapDevice{}, token).GetArray(), width,
             indices.PrepareForInput(MapDevice{}, token),
             gathered.PrepareForInPlace(MapDevice{}, token).GetArray());
  return gathered.GetStorage().GetBuffer();
}

template <Arithmetic T>
Buffer MixComponents(const ArrayHandle<T>& values, Id components, const NewPoints& newPoints) {
  Token token;
  const NewPointsPortal points(newPoints, MapDevice{}, token);
  const auto mixed = AllocateArrayHandle<T>(newPoints.GetNumberOfPoints() * components);
  const T* from = values.PrepareForInput(MapDevice{}, token).GetArray();
  T* to = mixed.PrepareForInPlace(MapDevice{}, token).GetArray();
  const EdgePoint* edges = points.OnEdges.GetArray();
  PickValues(from, components, points.Kept, to);
  GenerateValues(
      to + points.Kept.GetNumberOfValues() * components, points.OnEdges.GetNumberOfValues(), components,
      [=] VIZLET_EXEC(Id i, Id component) {
        return Blend(from[edges[i].From * components + component], from[edges[i].To * components + component],
                     edges[i].Weight);
      },
      [=] VIZLET_EXEC(Id i) {
        exec::PrefetchMemory(from + edges[i].From * components);
        exec::PrefetchMemory(from + edges[i].To * components);
      });
  SetMeans(to, components, points);
  return mixed.GetStorage().GetBuffer();
}

/// The old points' values at the new ones.
inline UnknownArrayHandle MixValues(const UnknownArrayHandle& array, const NewPoints& points) {
  const IdComponent components = array.GetNumberOfComponents();
  return {array.GetComponentType(), components,
          CallWithScalarType(array.GetComponentType(), [&]<typename T>(T) {
            return MixComponents(array.GetComponents<T>(), components, points);
          })};
}

/// The places of the new points, without making all of a grid's first.
inline ArrayHandle<Vec3f_64> PlaceInGrid(const CoordinateSystem& grid, const NewPoints& newPoints) {
  Token token;
  const NewPointsPortal points(newPoints, MapDevice{}, token);
  const auto old = grid.GetPoints().PrepareForInput(MapDevice{}, token);
  auto places = AllocateArrayHandle<Vec3f_64>(newPoints.GetNumberOfPoints());
  Vec3f_64* to = places.PrepareForInPlace(MapDevice{}, token).GetArray();
  ForEachIndex(points.GetFirstMean(), [=] VIZLET_EXEC(Id point) { to[point] = points.Place(point, old); });
  SetMeans(reinterpret_cast<Float64*>(to), 3, points);
  return places;
}

/// The old point whose labels each new one takes.
inline ArrayHandle<Id> ListNearest(const NewPoints& newPoints) {
  Token token;
  const NewPointsPortal points(newPoints, MapDevice{}, token);
  auto nearest = AllocateArrayHandle<Id>(newPoints.GetNumberOfPoints());
  Id* to = nearest.PrepareForInPlace(MapDevice{}, token).GetArray();
  ForEachIndex(newPoints.GetNumberOfPoints(),
               [=] VIZLET_EXEC(Id point) { to[point] = points.GetNearest(point); });
  return nearest;
}

}  // namespace VIZLET_COMPILED_FOR
}  // namespace vizlet::cont::detail
