#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/cont/array/Offsets.h>
#include <vizlet/cont/device/detail/Gpu.h>
#include <vizlet/cont/device/detail/Prepared.h>
#include <vizlet/core/Operators.h>

namespace vizlet::cont::detail {

// The few parallel passes that all the algorithms are made of. Each works in chunks that depend on
// the length alone, so that sums are grouped, and rounded, alike on every device.

/// The device to prepare arrays for. These passes run on the host's threads even where CUDA is asked for.
inline DeviceAdapterId OnHost(DeviceAdapterId device) {
  if (device == DeviceAdapterTagCuda{}) return DeviceAdapterTagTBB{};
  return device;
}

/// A basic array, whose bytes the GPU's algorithms can take.
template <typename Array>
concept BasicArray = ArrayHandleType<Array> && std::same_as<typename Array::StorageTag, StorageTagBasic>;

/// Gives `output` `count` values of `values` from `first` on, without leaving the GPU.
template <BasicArray Output>
void CopyOnGpu(const Buffer& values, Id first, Id count, const Output& output) {
  constexpr std::size_t size = sizeof(typename Output::ValueType);
  const ScopedRuntimeDeviceTracker there{DeviceAdapterTagCuda{}};
  output.Allocate(count);
  CopyOnGpu(values, static_cast<std::size_t>(first) * size, static_cast<std::size_t>(count) * size,
            output.GetStorage().GetBuffer(), 0);
}

/// Resizes `output` to `count` values and sets each to `valueAt(index)`.
template <WritableArray Output, std::invocable<Id> ValueAt>
void Generate(DeviceAdapterId device, Id count, const Output& output, const ValueAt& valueAt) {
  Token token;
  const auto to = output.PrepareForOutput(count, OnHost(device), token);
  ForEachRange(
      count,
      [&](Id begin, Id end) {
        for (Id i = begin; i < end; ++i) to.Set(i, static_cast<typename Output::ValueType>(valueAt(i)));
      },
      device);
}

/// Sets `output` to `valueAt(i)` for each `i` in `[0, count)` that is kept, in order.
template <WritableArray Output, std::predicate<Id> Keep, std::invocable<Id> ValueAt>
void Compact(DeviceAdapterId device, Id count, const Output& output, const Keep& keep,
             const ValueAt& valueAt) {
  const Chunks chunks(count, 4096);
  const auto counts = AllocateArrayHandle<Id>(chunks.GetNumberOfChunks());
  Id* starts = counts.WriteSpan().data();
  ForEachTask(
      chunks.GetNumberOfChunks(),
      [&](Id chunk) {
        Id kept = 0;
        for (Id i = chunks.Begin(chunk), end = chunks.End(chunk); i < end; ++i) kept += keep(i) ? 1 : 0;
        starts[chunk] = kept;
      },
      device);
  Token token;
  const auto to = output.PrepareForOutput(CountsToOffsets(counts.WriteSpan(), device), OnHost(device), token);
  ForEachTask(
      chunks.GetNumberOfChunks(),
      [&](Id chunk) {
        Id next = starts[chunk];
        for (Id i = chunks.Begin(chunk), end = chunks.End(chunk); i < end; ++i) {
          if (keep(i)) to.Set(next++, valueAt(i));
        }
      },
      device);
}

/// Joins `valueAt(0)`, `valueAt(1)` and so on onto `initial`, calls `put(i, before, after)` with the
/// total before and after each, and returns the last. `put(i)` may overwrite what `valueAt(i)` reads.
template <typename T, std::invocable<Id> ValueAt, typename Join, typename Put>
T Scan(DeviceAdapterId device, Id count, const T& initial, const ValueAt& valueAt, const Join& join,
       const Put& put) {
  if (count == 0) return initial;
  const Chunks chunks(count, 4096);
  const Id last = chunks.GetNumberOfChunks() - 1;
  const auto totals = AllocateArrayHandle<T>(last + 1);
  T* carried = totals.WriteSpan().data();
  ForEachTask(
      last,
      [&](Id chunk) {
        T total = valueAt(chunks.Begin(chunk));
        for (Id i = chunks.Begin(chunk) + 1, end = chunks.End(chunk); i < end; ++i)
          total = static_cast<T>(join(total, valueAt(i)));
        carried[chunk + 1] = total;
      },
      device);
  carried[0] = initial;
  for (Id chunk = 1; chunk <= last; ++chunk)
    carried[chunk] = static_cast<T>(join(carried[chunk - 1], carried[chunk]));
  ForEachTask(
      last + 1,
      [&](Id chunk) {
        T before = carried[chunk];
        for (Id i = chunks.Begin(chunk), end = chunks.End(chunk); i < end; ++i) {
          const T after = static_cast<T>(join(before, valueAt(i)));
          put(i, before, after);
          before = after;
        }
        carried[chunk] = before;
      },
      device);
  return carried[last];
}

/// `input`, or a copy of it if it is the very array that is about to be written.
template <typename T, typename Tag, ArrayHandleType Output>
ArrayHandle<T, Tag> ApartFrom(const Output& output, const ArrayHandle<T, Tag>& input) {
  if constexpr (std::derived_from<Output, ArrayHandle<T, Tag>> && std::same_as<Tag, StorageTagBasic>) {
    if (input == output) {
      ArrayHandle<T> copied;
      copied.DeepCopyFrom(input);
      return copied;
    }
  }
  return input;
}

/// The length of two arrays that `algorithm` reads side by side. Throws `ErrorBadValue` if they differ.
VIZLET_EXPORT Id SharedLength(const char* algorithm, Id first, Id second);

}  // namespace vizlet::cont::detail
