#pragma once

#include <concepts>

#include <vizlet/cont/device/Device.h>

namespace vizlet::cont {

/// Splits `[0, count)` into consecutive chunks. The split never depends on the number of threads, so
/// whatever is summed or numbered chunk by chunk comes out the same on any machine.
struct Chunks {
  /// No chunk is larger, unless it is asked to be.
  static constexpr Id MostByDefault = 16384;

  Id Count = 0;
  Id ChunkSize = 1;

  /// Enough chunks to keep many cores busy, each of at least `least` items.
  explicit constexpr Chunks(Id count, Id least = 1) : Count(count) {
    const Id even = count / 512 < MostByDefault ? count / 512 : MostByDefault;
    ChunkSize = even > least ? even : least;
  }

  constexpr Id GetNumberOfChunks() const { return (Count + ChunkSize - 1) / ChunkSize; }
  constexpr Id Begin(Id chunk) const { return chunk * ChunkSize; }
  constexpr Id End(Id chunk) const { return Begin(chunk + 1) < Count ? Begin(chunk + 1) : Count; }
};

/// Calls `run(context, i)` once for each `i` in `[0, count)`, in any order, and returns when all are
/// done. An exception from `run` stops the rest and is thrown here. It is one pass for the thread's
/// `Monitor`.
VIZLET_EXPORT void Schedule(DeviceAdapterId device, Id count, void (*run)(const void* context, Id index),
                            const void* context);

/// `Schedule` for a function object.
template <std::invocable<Id> Task>
void ForEachTask(Id count, const Task& task, DeviceAdapterId device = DeviceAdapterTagAny{}) {
  Schedule(
      device, count, [](const void* context, Id index) { (*static_cast<const Task*>(context))(index); },
      &task);
}

/// Calls `body(begin, end)` over all of `[0, count)`, for loops whose items are as cheap as a copy.
template <std::invocable<Id, Id> Body>
void ForEachRange(Id count, const Body& body, DeviceAdapterId device = DeviceAdapterTagAny{}) {
  const Chunks chunks(count, 4096);
  ForEachTask(
      chunks.GetNumberOfChunks(), [&](Id chunk) { body(chunks.Begin(chunk), chunks.End(chunk)); }, device);
}

/// Sets how many threads the threaded device uses; 0 is one for each core. Call it while no work runs.
VIZLET_EXPORT void SetThreadCount(int count);
VIZLET_EXPORT int GetThreadCount();

}  // namespace vizlet::cont
