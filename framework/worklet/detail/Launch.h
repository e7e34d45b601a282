// Runs kernels on the host's devices: in one pass, or as count-then-emit.
#pragma once

#include <vizlet/cont/arg/Emit.h>
#include <vizlet/cont/device/detail/InstructionSet.h>
#include <vizlet/exec/FunctorBase.h>
#include <vizlet/worklet/detail/Kernel.h>

namespace vizlet::worklet::detail {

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
  EmitPlan(const cont::Chunks& threads, std::size_t arguments);
  ~EmitPlan();

  /// A chunk's count for the argument at `position`; after `Sum`, where its values start.
  Id& At(std::size_t position, Id chunk) const {
    return counts_[static_cast<Id>(position) * (chunks_ + 1) + chunk];
  }
  UInt64* GetBits(Id chunk) const { return bits_ + chunk * wordsPerChunk_; }
  Id Sum(std::size_t position) const;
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

/// Calls `function(position, channel)` for each emitter among the execution objects.
template <std::size_t... Positions, typename... Objects, typename Function>
void ForEachChannel(PackOf<std::index_sequence<Positions...>, Objects...>& objects,
                    const Function& function) {
  const auto visit = [&]<typename Object>(std::size_t position, Object& object) {
    if constexpr (exec::detail::IsEmitChannel<Object>) function(position, object);
  };
  (visit(Positions, Get<Positions>(objects)), ...);
}

template <typename KernelType, typename Range>
void RunCounting(const KernelType& kernel, const Launch<Range>& launch, const EmitPlan& plan) {
  launch.ForEachChunk(
      kernel, [&plan, threads = launch.Threads, range = launch.InputRange](KernelType& own, Id chunk) {
        UInt64* bits = plan.GetBits(chunk);
        const Range dimensions = range;
        Id before = 0;
        for (Id first = threads.Begin(chunk), end = threads.End(chunk); first < end; first += 64) {
          UInt64 emitted = 0;
          int bit = 0;
          own.ForEachThread(first, first + 64 < end ? first + 64 : end, dimensions, [&](const auto& indices) {
            own.Run(indices);
            Id total = 0;
            ForEachChannel(own.Arguments, [&](std::size_t, const auto& channel) { total += channel.Next; });
            emitted |= UInt64{total != before} << bit++;
            before = total;
          });
          *bits++ = emitted;
        }
        ForEachChannel(own.Arguments, [&](std::size_t position, const auto& channel) {
          plan.At(position, chunk) = channel.Next;
        });
      });
}

template <typename KernelType, typename Range>
void RunWriting(const KernelType& kernel, const Launch<Range>& launch, const EmitPlan& plan) {
  launch.ForEachChunk(kernel, [&plan, threads = launch.Threads](KernelType& own, Id chunk) {
    ForEachChannel(own.Arguments, [&](std::size_t position, auto& channel) {
      channel.Next = plan.At(position, chunk);
      channel.End = plan.At(position, chunk + 1);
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
    ForEachChannel(own.Arguments, [&](std::size_t position, const auto& channel) {
      const Id start = plan.At(position, chunk);
      if (channel.Next != channel.End)
        EmitPlan::ThrowDisagreement(position, channel.End - start, channel.Next - start);
    });
  });
}

/// An execution object as the writing pass needs it: an emitter gets its array, allocated.
template <typename Object>
const Object& ForWriting(const Object& object, const auto&, std::size_t, const auto&, cont::DeviceAdapterId,
                         cont::Token&) {
  return object;
}
template <exec::WritablePortal Portal>
exec::detail::EmitChannel<Portal, true> ForWriting(const exec::detail::EmitChannel<Portal, false>&,
                                                   const auto& array, std::size_t position, const auto& plan,
                                                   cont::DeviceAdapterId device, cont::Token& token) {
  return {array.PrepareForOutput(plan.Sum(position), device, token)};
}

template <typename Object>
struct Writing {
  using type = Object;
};
template <exec::WritablePortal Portal>
struct Writing<exec::detail::EmitChannel<Portal, false>> {
  using type = exec::detail::EmitChannel<Portal, true>;
};

/// The same for a kernel. `arguments` are the control-side objects, of which the emitters' arrays are needed.
template <typename Worklet, typename Device, typename... Objects, std::size_t... Indices,
          typename... Arguments>
Kernel<Worklet, Device, typename Writing<Objects>::type...> ForWriting(
    const Kernel<Worklet, Device, Objects...>& kernel,
    const PackOf<std::index_sequence<Indices...>, Arguments...>& arguments, const auto& plan,
    cont::DeviceAdapterId device, cont::Token& token) {
  return {kernel.Worklet,
          kernel.Maps,
          {{Device{}},
           {ForWriting(Get<Indices + 1>(kernel.Arguments), Get<Indices>(arguments), Indices + 1, plan, device,
                       token)}...}};
}

template <typename Worklet, typename Device, typename... Objects, typename Range>
void Run(const Kernel<Worklet, Device, Objects...>& kernel, const Launch<Range>& launch,
         const auto& arguments, cont::Token& token) {
  if constexpr ((exec::detail::IsEmitChannel<Objects> || ...)) {
    const EmitPlan plan(launch.Threads, sizeof...(Objects) + 1);
    RunCounting(kernel, launch, plan);
    RunWriting(ForWriting(kernel, arguments, plan, launch.Device, token), launch, plan);
  } else {
    RunOnce(kernel, launch);
  }
}

}  // namespace vizlet::worklet::detail
