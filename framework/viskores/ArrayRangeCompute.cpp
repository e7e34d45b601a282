#include <vizlet/viskores/ArrayRangeCompute.h>

#include <vizlet/cont/array/detail/Passes.h>

namespace vizlet::cont {

namespace {

/// The range of `measure(components)` over the values that count.
Range MeasureRange(const UnknownArrayHandle& doubles, const ArrayHandle<UInt8>& mask, bool finiteOnly,
                   DeviceAdapterId device, const auto& measure) {
  const Id count = doubles.GetNumberOfValues();
  const std::span<const UInt8> counts = mask.ReadSpan();
  if (!counts.empty()) detail::SharedLength("ArrayRangeCompute", count, std::ssize(counts));
  const ArrayHandle<Float64> flat = doubles.GetComponents<Float64>();
  const Float64* values = flat.ReadSpan().data();
  const Id width = doubles.GetNumberOfComponents();
  const Chunks chunks(count, 4096);
  std::vector<Range> parts(static_cast<std::size_t>(chunks.GetNumberOfChunks()));
  ForEachTask(
      chunks.GetNumberOfChunks(),
      [&](Id chunk) {
        Range range;
        for (Id i = chunks.Begin(chunk), end = chunks.End(chunk); i < end; ++i) {
          const Float64 value = measure(values + i * width);
          if ((counts.empty() || counts.data()[i] != 0) && (!finiteOnly || IsFinite(value)))
            range.Include(value);
        }
        parts.data()[chunk] = range;
      },
      device);
  Range all;
  for (const Range& part : parts) all.Include(part);
  return all;
}

}  // namespace

ArrayHandle<Range> ArrayRangeCompute(const UnknownArrayHandle& array, const ArrayHandle<UInt8>& mask,
                                     bool finiteOnly, DeviceAdapterId device) {
  const UnknownArrayHandle doubles = array.ConvertTo(ScalarType::Float64);
  auto ranges = AllocateArrayHandle<Range>(array.GetNumberOfComponents());
  for (IdComponent i = 0; i < array.GetNumberOfComponents(); ++i) {
    ranges.WritePortal().Set(
        i, MeasureRange(doubles, mask, finiteOnly, device, [i](const Float64* value) { return value[i]; }));
  }
  return ranges;
}

ArrayHandle<Range> ArrayRangeCompute(const UnknownArrayHandle& array, bool finiteOnly,
                                     DeviceAdapterId device) {
  return ArrayRangeCompute(array, ArrayHandle<UInt8>{}, finiteOnly, device);
}

Range ArrayRangeComputeMagnitude(const UnknownArrayHandle& array, const ArrayHandle<UInt8>& mask,
                                 bool finiteOnly, DeviceAdapterId device) {
  return MeasureRange(array.ConvertTo(ScalarType::Float64), mask, finiteOnly, device,
                      [width = array.GetNumberOfComponents()](const Float64* value) {
                        Float64 square = 0;
                        for (IdComponent i = 0; i < width; ++i) square += value[i] * value[i];
                        return Sqrt(square);
                      });
}

Range ArrayRangeComputeMagnitude(const UnknownArrayHandle& array, bool finiteOnly, DeviceAdapterId device) {
  return ArrayRangeComputeMagnitude(array, ArrayHandle<UInt8>{}, finiteOnly, device);
}

}  // namespace vizlet::cont
