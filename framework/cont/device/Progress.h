#pragma once

#include <vizlet/core/Types.h>

namespace vizlet::cont {

/// How far work has come. Each worklet and each parallel loop is a pass, and no one knows how many will
/// follow.
struct Progress {
  /// Counted from 1; 0 before the first.
  Id Pass = 0;
  /// How much of that pass is done, from 0 to 1.
  Float64 Fraction = 0;
};

/// Lets any thread follow and cancel the work of the thread that has it in a `ScopedMonitor`.
class VIZLET_EXPORT Monitor {
public:
  Progress GetProgress() const;
  /// The work throws `ErrorUserAbort` before its next chunk. This cannot be taken back.
  void Cancel();
  bool IsCancelled() const;

  /// What the work itself calls, through the scheduler or `ReportProgress`.
  void StartPass(Id total);
  void Advance(Id tasks);
  void SetProgress(Id done, Id total);
  void ThrowIfCancelled() const;

private:
  Id pass_ = 0;
  Id done_ = 0;
  Id total_ = 0;
  bool isCancelled_ = false;
};

/// Puts the calling thread's work under a monitor until the end of a scope. Null is none.
class VIZLET_EXPORT ScopedMonitor {
public:
  explicit ScopedMonitor(Monitor* monitor);
  ScopedMonitor(const ScopedMonitor&) = delete;
  ScopedMonitor& operator=(const ScopedMonitor&) = delete;
  ~ScopedMonitor();

private:
  Monitor* outer_;
};

/// The calling thread's monitor, or null.
VIZLET_EXPORT Monitor* GetMonitor();

/// Worklets and parallel loops report and stop by themselves. A long loop on one thread calls this now and
/// then instead, starting with 0. Throws `ErrorUserAbort` if the work was cancelled.
VIZLET_EXPORT void ReportProgress(Id done, Id total);

}  // namespace vizlet::cont
