// Runs kernels on the GPU, a thread to each run: in one pass, or as count-then-emit.
#pragma once

#include <vizlet/cont/device/detail/Launch.h>
#include <vizlet/worklet/detail/Launch.h>

namespace vizlet::worklet::detail {

struct GpuLaunch {
  Id Runs;
  cont::detail::GpuValue<exec::detail::ErrorSlot> Errors = {};
};

template <typename KernelType>
struct OnePass {
  KernelType Kernel;
  VIZLET_EXEC void operator()(Id run) const { Kernel.Run(Kernel.GetThreadIndices(run)); }
};

/// Each cursor has a row of `Counts`, with a value for each run.
template <typename KernelType>
struct CountingPass {
  KernelType Kernel;
  Id* Counts;
  Id Runs;

  VIZLET_EXEC void operator()(Id run) const {
    KernelType own = Kernel;
    own.Run(own.GetThreadIndices(run));
    VisitCursors(own.Arguments, [&](std::size_t, Id row, const EmitCursor& cursor) {
      Counts[row * Runs + run] = cursor.Next;
    });
  }
};

/// The first run that emitted another number of values than it had counted.
struct Disagreement {
  UInt64 Position;
  Id Counted;
  Id Written;
};

/// `Starts` are the sums before the counts.
template <typename KernelType>
struct WritingPass {
  KernelType Kernel;
  const Id* Starts;
  Id Runs;
  Disagreement* Found;

  VIZLET_EXEC void operator()(Id run) const {
    KernelType own = Kernel;
    bool emits = false;
    VisitCursors(own.Arguments, [&](std::size_t, Id row, EmitCursor& cursor) {
      const Id* starts = Starts + row * Runs;
      cursor.Next = starts[run] - starts[0];
      cursor.End = starts[run + 1] - starts[0];
      emits = emits || cursor.Next != cursor.End;
    });
    if (!emits) return;
    own.Run(own.GetThreadIndices(run));
    VisitCursors(own.Arguments, [&](std::size_t position, Id row, const EmitCursor& cursor) {
      UInt64 none = 0;
      if (cursor.Next == cursor.End || !AtomicCompareExchange(&Found->Position, &none, position)) return;
      Found->Counted = Starts[row * Runs + run + 1] - Starts[row * Runs + run];
      Found->Written = Found->Counted + cursor.Next - cursor.End;
    });
  }
};

template <typename Worklet, typename Device, typename... Objects>
void Run(const Kernel<Worklet, Device, Objects...>& kernel, const GpuLaunch& launch, const auto& arguments,
         cont::Token& token) {
  using namespace cont::detail;
  using Counting = Kernel<Worklet, Device, Objects...>;
  constexpr Id rows = RowCount<Objects...>;
  if constexpr (rows == 0) {
    ForEachOnGpu(launch.Runs, OnePass<Counting>{kernel});
    ThrowIfRaised(launch.Errors);
  } else {
    const auto memory = GetGpu().Allocate(static_cast<std::size_t>(rows * launch.Runs + 1) * sizeof(Id));
    Id* counts = static_cast<Id*>(memory.get());
    ForEachOnGpu(launch.Runs, CountingPass<Counting>{kernel, counts, launch.Runs});
    Id starts[rows + 1];
    GetGpu().SumRows(counts, rows, launch.Runs, starts);
    ThrowIfRaised(launch.Errors);

    Id totals[rows];
    for (Id row = 0; row < rows; ++row) totals[row] = starts[row + 1] - starts[row];
    const auto writing = ForWriting(kernel, arguments, totals, cont::DeviceAdapterTagCuda{}, token);
    if (starts[rows] == 0) return;
    const GpuValue<Disagreement> disagreement;
    ForEachOnGpu(launch.Runs, WritingPass<std::remove_const_t<decltype(writing)>>{
                                  writing, counts, launch.Runs, disagreement.GetPointer()});
    ThrowIfRaised(launch.Errors);
    if (const Disagreement found = disagreement.Read(); found.Position != 0)
      EmitPlan::ThrowDisagreement(found.Position, found.Counted, found.Written);
  }
}

}  // namespace vizlet::worklet::detail
