// Fields on their way from a filter's input to its output.
#include <vizlet/cont/detail/AverageWorklets.h>
#include <vizlet/cont/detail/MapValues.h>

#include "Module.h"

namespace vizlet::cont::detail {
namespace {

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

}  // namespace

Buffer Cuda::Gather(const Buffer& values, std::size_t size, const Buffer& indices) {
  const ScopedRuntimeDeviceTracker there(OnGpu);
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
  return MixValues(array, points);
}

ArrayHandle<Vec3f_64> CudaMeshes::MixGrid(const CoordinateSystem& grid, const NewPoints& points) {
  return PlaceInGrid(grid, points);
}

ArrayHandle<Id> CudaMeshes::FindNearest(const NewPoints& points) { return ListNearest(points); }

Field CudaMeshes::AverageOntoPoints(const Field& cellField, const DataSet& mesh) {
  return worklet::detail::AverageOntoPoints(cellField, mesh);
}

Field CudaMeshes::AverageOntoCells(const Field& pointField, const DataSet& mesh) {
  return worklet::detail::AverageOntoCells(pointField, mesh);
}

}  // namespace vizlet::cont::detail
