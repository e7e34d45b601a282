#pragma once

#include <vizlet/exec/Atomic.h>

namespace vizlet::exec {

namespace detail {

/// Holds the first message that any thread raises.
struct ErrorSlot {
  Int32 Raised = 0;
  char Message[1024] = {};

  __attribute__((noinline, cold)) VIZLET_EXEC void Raise(const char* message) {
    if (AtomicOr(&Raised, 1, MemoryOrder::Relaxed) != 0) return;
    for (std::size_t i = 0; i + 1 < sizeof Message && message[i] != '\0'; ++i) Message[i] = message[i];
  }
};

}  // namespace detail

/// The base of whatever runs on a device, where nothing can be thrown.
class FunctorBase {
public:
  /// Makes the call that started this work throw `ErrorExecution` with the message. It returns, and
  /// other threads go on for a while, so the caller should return too.
  VIZLET_EXEC void RaiseError(const char* message) const {
    if (errors_ != nullptr) errors_->Raise(message);
  }

  /// Called by whoever schedules the work.
  void SetErrorSlot(detail::ErrorSlot* errors) { errors_ = errors; }

private:
  detail::ErrorSlot* errors_ = nullptr;
};

}  // namespace vizlet::exec
