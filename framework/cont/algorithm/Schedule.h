#pragma once

#include <vizlet/cont/Error.h>
#include <vizlet/cont/Scheduler.h>
#include <vizlet/exec/ConnectivityStructured.h>
#include <vizlet/exec/FunctorBase.h>

namespace vizlet::cont::detail {

/// Runs a function object without a worklet's signatures.
struct ScheduleAlgorithms {
  /// Calls `function(index)` for each index. `RaiseError` in an `exec::FunctorBase` ends as `ErrorExecution`.
  template <typename Function>
  static void Schedule(DeviceAdapterId device, Function function, Id count) {
    Run(device, function, count, [](Id index) { return index; });
  }
  /// The same over a grid, where the index is an `Id3`.
  template <typename Function>
  static void Schedule(DeviceAdapterId device, Function function, const Id3& range) {
    Run(device, function, range[0] * range[1] * range[2],
        [&](Id index) { return exec::LogicalIndex(index, range); });
  }

private:
  template <typename Function>
  static void Run(DeviceAdapterId device, Function& function, Id count, const auto& indexAt) {
    exec::detail::ErrorSlot errors;
    if constexpr (std::derived_from<Function, exec::FunctorBase>) function.SetErrorSlot(&errors);
    const Chunks chunks(count);
    ForEachTask(
        chunks.GetNumberOfChunks(),
        [&](Id chunk) {
          for (Id i = chunks.Begin(chunk), end = chunks.End(chunk); i < end; ++i) function(indexAt(i));
        },
        device);
    if (errors.Raised != 0) throw ErrorExecution(errors.Message);
  }
};

}  // namespace vizlet::cont::detail
