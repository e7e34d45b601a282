#pragma once

#include <vizlet/cont/device/Error.h>
#include <vizlet/cont/device/Scheduler.h>
#include <vizlet/exec/ConnectivityStructured.h>
#include <vizlet/exec/FunctorBase.h>

#if defined(VIZLET_CUDA)
#include <vizlet/cont/device/detail/Launch.h>
#endif

namespace vizlet::cont::detail {

template <typename Function>
struct AtLogicalIndex {
  Function Call;
  Id3 Size;
  VIZLET_EXEC void operator()(Id index) { Call(exec::LogicalIndex(index, Size)); }
};

/// A kernel's argument is constant, but a function's call need not be.
template <typename Function>
struct CallOwnCopy {
  Function Call;
  VIZLET_EXEC void operator()(Id index) const { Function{Call}(index); }
};

/// Runs a function object without a worklet's signatures.
struct ScheduleAlgorithms {
  /// Calls `function(index)` for each index. `RaiseError` in an `exec::FunctorBase` ends as `ErrorExecution`.
  template <typename Function>
  static void Schedule(DeviceAdapterId device, Function function, Id count) {
    Run(device, function, function, count);
  }
  /// The same over a grid, where the index is an `Id3`.
  template <typename Function>
  static void Schedule(DeviceAdapterId device, Function function, const Id3& range) {
    AtLogicalIndex<Function> body{function, range};
    Run(device, body.Call, body, range[0] * range[1] * range[2]);
  }

private:
  /// `body` is or holds `function`. The GPU must be named, since the function's portals are for one device.
  template <typename Function>
  static void Run(DeviceAdapterId device, Function& function, auto& body, Id count) {
    if (device == DeviceAdapterTagCuda{}) {
      ChooseDevice(device, DeviceAdapterTagCuda::IsEnabled);
#if defined(VIZLET_CUDA)
      const GpuValue<exec::detail::ErrorSlot> slot;
      if constexpr (std::derived_from<Function, exec::FunctorBase>) function.SetErrorSlot(slot.GetPointer());
      ForEachOnGpu(count, CallOwnCopy<std::remove_reference_t<decltype(body)>>{body});
      return ThrowIfRaised(slot);
#endif
    }
    exec::detail::ErrorSlot errors;
    if constexpr (std::derived_from<Function, exec::FunctorBase>) function.SetErrorSlot(&errors);
    const Chunks chunks(count);
    ForEachTask(
        chunks.GetNumberOfChunks(),
        [&](Id chunk) {
          for (Id i = chunks.Begin(chunk), end = chunks.End(chunk); i < end; ++i) body(i);
        },
        device);
    if (errors.Raised != 0) throw ErrorExecution(errors.Message);
  }
};

}  // namespace vizlet::cont::detail
