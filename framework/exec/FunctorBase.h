#pragma once

#include <vizlet/exec/Atomic.h>

namespace vizlet::exec {

namespace detail {

/// Holds the first message that any thread raises.
struct ErrorSlot {
  Int32 Raised = 0;
  char Message[1024] = {};
  /// A program's own room for the message, which is used if there is any.
  char* Elsewhere = nullptr;
  std::size_t RoomElsewhere = 0;

  __attribute__((noinline, cold)) VIZLET_EXEC void Raise(const char* message) {
    if (AtomicOr(&Raised, 1, MemoryOrder::Relaxed) != 0) return;
    char* text = RoomElsewhere > 0 ? Elsewhere : Message;
    const char* last = text + (RoomElsewhere > 0 ? RoomElsewhere : sizeof Message) - 1;
    while (text < last && *message != '\0') *text++ = *message++;
    *text = '\0';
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
  /// The same for a program that calls it itself, with an `internal::ErrorMessageBuffer`.
  void SetErrorMessageBuffer(auto& buffer) { errors_ = buffer.GetSlot(); }

private:
  detail::ErrorSlot* errors_ = nullptr;
};

}  // namespace vizlet::exec
