#include <vizlet/cont/device/Scheduler.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <vizlet/cont/device/Error.h>
#include <vizlet/cont/device/Progress.h>

namespace vizlet::cont {
namespace {

/// An arena alone cannot have more threads than cores; raising the global limit lets it.
struct ThreadPool {
  /// Places for the threads that start loops: the program's, and readers that work ahead. One that finds the
  /// arena full hands its loop over, and may then take any task.
  static constexpr int Callers = 4;

  explicit ThreadPool(int count)
      : Count(count),
        Limit(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(count)),
        Arena(count - 1 + Callers, Callers) {}
  int Count;
  tbb::global_control Limit;
  tbb::task_arena Arena;
};

std::mutex chosenPoolMutex;
std::shared_ptr<ThreadPool> chosenPool;

/// Null for oneTBB's own. A reader that works ahead may still be using it when another is chosen.
std::shared_ptr<ThreadPool> GetChosenPool() {
  const std::lock_guard lock(chosenPoolMutex);
  return chosenPool;
}

}  // namespace

void Schedule(DeviceAdapterId device, Id count, void (*run)(const void*, Id), const void* context) {
  Monitor* const monitor = GetMonitor();
  // A loop inside a task is part of this pass.
  const ScopedMonitor none(nullptr);
  if (monitor != nullptr) monitor->StartPass(count);
  const auto runSome = [&](const tbb::blocked_range<Id>& tasks) {
    // Threads would fight over the count if each task added to it.
    const Id batch = count / 256 + 1;
    for (Id first = tasks.begin(); first < tasks.end(); first += batch) {
      const Id end = std::min(first + batch, tasks.end());
      for (Id index = first; index < end; ++index) {
        if (monitor != nullptr) monitor->ThrowIfCancelled();
        run(context, index);
      }
      if (monitor != nullptr) monitor->Advance(end - first);
    }
  };
  const tbb::blocked_range<Id> all(0, std::max<Id>(count, 0));
  if (GetRuntimeDeviceTracker().Resolve(device) == DeviceAdapterTagSerial{} || count < 2) return runSome(all);
  // While it waits, this thread must not take another loop's task, which may need a lock that it holds.
  const auto runAll = [&] { tbb::this_task_arena::isolate([&] { tbb::parallel_for(all, runSome); }); };
  if (const std::shared_ptr<ThreadPool> pool = GetChosenPool()) {
    pool->Arena.execute(runAll);
  } else {
    runAll();
  }
}

void SetThreadCount(int count) {
  if (count < 0 || count > 4096) {
    throw ErrorBadValue("cannot run on " + std::to_string(count) +
                        " threads; use 1 to 4096, or 0 for every core");
  }
  const std::lock_guard lock(chosenPoolMutex);
  chosenPool.reset();
  if (count > 0) chosenPool = std::make_shared<ThreadPool>(count);
}

int GetThreadCount() {
  const std::shared_ptr<ThreadPool> pool = GetChosenPool();
  return pool ? pool->Count : tbb::this_task_arena::max_concurrency();
}

}  // namespace vizlet::cont
