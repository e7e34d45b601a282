#include <vizlet/cont/device/Progress.h>

#include <algorithm>
#include <utility>

#include <vizlet/cont/device/Error.h>

namespace vizlet::cont {
namespace {

thread_local Monitor* current = nullptr;

// The builtins keep <atomic> out of every plugin's headers.
template <std::integral T>
T Load(const T& value) {
  return __atomic_load_n(&value, __ATOMIC_RELAXED);
}

template <std::integral T>
void Store(T& place, T value) {
  __atomic_store_n(&place, value, __ATOMIC_RELAXED);
}

}  // namespace

Progress Monitor::GetProgress() const {
  const auto total = static_cast<Float64>(std::max<Id>(Load(total_), 1));
  return {Load(pass_), std::min(static_cast<Float64>(Load(done_)) / total, 1.0)};
}

void Monitor::Cancel() { Store(isCancelled_, true); }

bool Monitor::IsCancelled() const { return Load(isCancelled_); }

void Monitor::StartPass(Id total) {
  Store(done_, Id{0});
  Store(total_, total);
  Store(pass_, Load(pass_) + 1);
}

void Monitor::Advance(Id tasks) { __atomic_fetch_add(&done_, tasks, __ATOMIC_RELAXED); }

void Monitor::SetProgress(Id done, Id total) {
  Store(total_, total);
  Store(done_, done);
}

void Monitor::ThrowIfCancelled() const {
  if (IsCancelled()) throw ErrorUserAbort();
}

ScopedMonitor::ScopedMonitor(Monitor* monitor) : outer_(std::exchange(current, monitor)) {}

ScopedMonitor::~ScopedMonitor() { current = outer_; }

Monitor* GetMonitor() { return current; }

void ReportProgress(Id done, Id total) {
  if (current == nullptr) return;
  current->ThrowIfCancelled();
  if (done == 0) current->StartPass(total);
  current->SetProgress(done, total);
}

}  // namespace vizlet::cont
