// Runs kernels on the host's devices: in one pass, or as count-then-emit.
#pragma once

#include <vizlet/cont/arg/Emit.h>
#include <vizlet/cont/device/detail/InstructionSet.h>
#include <vizlet/exec/FunctorBase.h>
#include <vizlet/worklet/detail/Kernel.h>

namespace vizlet::worklet::detail {

using exec::detail::EmitCursor;

/// What is scheduled, and where errors go.
template <typename Range>
struct Launch {
  cont::DeviceAdapterId Device;
  cont::Chunks Threads;
  Range InputRange;
  const exec::detail::ErrorSlot& Errors;

  /// Calls `body(kernel, chunk)` for each chunk, with a copy of the kernel. The compiler can keep a copy in
  /// registers, since no store through a portal can reach it.
  template <typename KernelType, typename Body>
  void ForEachChunk(const KernelType& kernel, const Body& body) const {
    cont::ForEachTask(
        Threads.GetNumberOfChunks(),
        [&](Id chunk) {
          if (__atomic_load_n(&Errors.Raised, __ATOMIC_RELAXED) != 0) return;
          cont::RunVectorized<decltype(kernel.Worklet)::HasVectorVariants>([&] {
            KernelType own = kernel;
            body(own, chunk);
          });
        },
        Device);
    if (Errors.Raised != 0) throw cont::ErrorExecution(Errors.Message);
  }
};

template <typename KernelType, typename Range>
void RunOnce(const KernelType& kernel, const Launch<Range>& launch) {
  launch.ForEachChunk(
      kernel, [threads = launch.Threads, range = launch.InputRange](const KernelType& own, Id chunk) {
        const auto loop = [&] {
          own.ForEachThread(threads.Begin(chunk), threads.End(chunk), Range(range),
                            [&](const auto& indices) { own.Run(indices); });
        };
        const auto& domain = own.template GetObject<typename decltype(own.Worklet)::InputDomain>();
        if constexpr (requires { domain.WithKnownLayout(loop); }) {
          domain.WithKnownLayout(loop);
        } else {
          loop();
        }
      });
}

/// What the counting pass found: each chunk's share of each output, and a bit for each run that emitted.
class VIZLET_EXPORT EmitPlan {
public:
  EmitPlan(const cont::Chunks& threads, Id rows);
  ~EmitPlan();

  /// A chunk's count for one cursor; after `Sum`, where its values start.
  Id& At(Id row, Id chunk) const { return counts_[row * (chunks_ + 1) + chunk]; }
  UInt64* GetBits(Id chunk) const { return bits_ + chunk * wordsPerChunk_; }
  Id Sum(Id row) const;
  /// Writes the places in a chunk of `size` runs of those that emitted, and returns how many they are.
  Id ListRuns(Id chunk, Id size, UInt16* runs) const;

  [[noreturn]] static void ThrowDisagreement(std::size_t position, Id counted, Id written);

private:
  Id chunks_;
  Id wordsPerChunk_;
  std::shared_ptr<void> memory_;
  Id* counts_;
  UInt64* bits_;
};

/// The number of cursors in all of a kernel's execution objects.
template <typename... Objects>
inline constexpr Id RowCount = static_cast<Id>((std::size_t{0} + ... + exec::detail::CursorCount<Objects>));

template <typename Object, typename Visit, std::size_t... Cursors>
VIZLET_EXEC void VisitCursorsOf([[maybe_unused]] std::size_t position, [[maybe_unused]] Object& object,
                                [[maybe_unused]] Id& row, [[maybe_unused]] const Visit& visit,
                                std::index_sequence<Cursors...>) {
  if constexpr (sizeof...(Cursors) > 0) (visit(position, row++, object.Cursors[Cursors]), ...);
}

/// Calls `visit(position, row, cursor)` for each cursor of the execution objects. `row` counts them.
template <std::size_t... Positions, typename... Objects, typename Visit>
VIZLET_EXEC void VisitCursors(PackOf<std::index_sequence<Positions...>, Objects...>& objects,
                              const Visit& visit) {
  Id row = 0;
  (VisitCursorsOf(Positions, Get<Positions>(objects), row, visit,
                  std::make_index_sequence<exec::detail::CursorCount<Objects>>{}),
   ...);
}

template <typename KernelType, typename Range>
void RunCounting(const KernelType& kernel, const Launch<Range>& launch, const EmitPlan& plan) {
  launch.ForEachChunk(kernel, [&plan, threads = launch.Threads, range = launch.InputRange](KernelType& own,
                                                                                           Id chunk) {
    UInt64* bits = plan.GetBits(chunk);
    const Range dimensions = range;
    Id before = 0;
    for (Id first = threads.Begin(chunk), end = threads.End(chunk); first < end; first += 64) {
      UInt64 emitted = 0;
      int bit = 0;
      own.ForEachThread(first, first + 64 < end ? first + 64 : end, dimensions, [&](const auto& indices) {
        own.Run(indices);
        Id total = 0;
        VisitCursors(own.Arguments, [&](std::size_t, Id, const EmitCursor& cursor) { total += cursor.Next; });
        emitted |= UInt64{total != before} << bit++;
        before = total;
      });
      *bits++ = emitted;
    }
    VisitCursors(own.Arguments,
                 [&](std::size_t, Id row, const EmitCursor& cursor) { plan.At(row, chunk) = cursor.Next; });
  });
}

template <typename KernelType, typename Range>
void RunWriting(const KernelType& kernel, const Launch<Range>& launch, const EmitPlan& plan) {
  launch.ForEachChunk(kernel, [&plan, threads = launch.Threads](KernelType& own, Id chunk) {
    VisitCursors(own.Arguments, [&](std::size_t, Id row, EmitCursor& cursor) {
      cursor = {plan.At(row, chunk), plan.At(row, chunk + 1)};
    });
    // The runs are too sparse for the processor to guess which memory comes next, so it is told.
    constexpr Id ahead = 24;
    UInt16 runs[cont::Chunks::MostByDefault];
    const Id first = threads.Begin(chunk);
    const Id count = plan.ListRuns(chunk, threads.End(chunk) - first, runs);
    for (Id run = 0; run < count; ++run) {
      own.Prefetch(first + runs[run + ahead < count ? run + ahead : count - 1]);
      own.Run(own.GetThreadIndices(first + runs[run]));
    }
    VisitCursors(own.Arguments, [&](std::size_t position, Id row, const EmitCursor& cursor) {
      const Id start = plan.At(row, chunk);
      if (cursor.Next != cursor.End)
        EmitPlan::ThrowDisagreement(position, cursor.End - start, cursor.Next - start);
    });
  });
}

/// The kernel of the writing pass. `arguments` are the control-side objects, of which those that are emitted
/// to get allocated. `totals` has a count for each cursor.
template <typename Worklet, typename Device, typename... Objects, std::size_t... Indices,
          typename... Arguments>
Kernel<Worklet, Device, typename cont::arg::WritingTransport<Objects>::ExecObjectType...> ForWriting(
    const Kernel<Worklet, Device, Objects...>& kernel,
    const PackOf<std::index_sequence<Indices...>, Arguments...>& arguments, const Id* totals,
    cont::DeviceAdapterId device, cont::Token& token) {
  // A braced list is worked out from left to right.
  const Id* const own[] = {std::exchange(totals, totals + exec::detail::CursorCount<Objects>)...};
  return {
      kernel.Worklet,
      kernel.Maps,
      {{Device{}},
       {cont::arg::WritingTransport<Objects>{}(Get<Indices + 1>(kernel.Arguments), Get<Indices>(arguments),
                                               own[Indices], device, token)}...}};
}

template <typename Worklet, typename Device, typename... Objects, typename Range>
void Run(const Kernel<Worklet, Device, Objects...>& kernel, const Launch<Range>& launch,
         const auto& arguments, cont::Token& token) {
  if constexpr (constexpr Id rows = RowCount<Objects...>; rows > 0) {
    const EmitPlan plan(launch.Threads, rows);
    RunCounting(kernel, launch, plan);
    Id totals[rows];
    for (Id row = 0; row < rows; ++row) totals[row] = plan.Sum(row);
    RunWriting(ForWriting(kernel, arguments, totals, launch.Device, token), launch, plan);
  } else {
    RunOnce(kernel, launch);
  }
}

}  // namespace vizlet::worklet::detail
