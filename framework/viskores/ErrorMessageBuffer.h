#pragma once

#include <vizlet/exec/FunctorBase.h>

namespace vizlet::exec::internal {

/// Takes the first error that a function object raises when a program calls that itself, on the host. It must
/// outlive the calls of whatever it is given to with `SetErrorMessageBuffer`.
class ErrorMessageBuffer {
public:
  /// The message goes into the `size` characters at `text`, which start as an empty string.
  ErrorMessageBuffer(char* text, Id size) {
    slot_.Elsewhere = text;
    slot_.RoomElsewhere = static_cast<std::size_t>(size);
  }

  void RaiseError(const char* message) const { slot_.Raise(message); }
  bool IsErrorRaised() const { return slot_.RoomElsewhere > 0 && slot_.Elsewhere[0] != '\0'; }
  exec::detail::ErrorSlot* GetSlot() const { return &slot_; }

private:
  mutable exec::detail::ErrorSlot slot_;
};

}  // namespace vizlet::exec::internal
