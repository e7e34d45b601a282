#pragma once

#include <exception>
#include <string>
#include <utility>

#include <vizlet/core/Types.h>

namespace vizlet::cont {

/// The base of everything that Vizlet throws. Its message says what was being done, to which thing,
/// what was found and what would work.
class VIZLET_EXPORT Error : public std::exception {
public:
  explicit Error(std::string message);
  ~Error() override;

  const std::string& GetMessage() const { return message_; }
  const char* what() const noexcept override;

  /// Puts `context: ` before the message, so that a caller can say what it was doing and rethrow.
  void AddContext(const std::string& context);

private:
  std::string message_;
};

/// A value is outside what the function takes.
struct VIZLET_EXPORT ErrorBadValue : Error {
  using Error::Error;
};

/// A type-erased object holds a type that the function does not take.
struct VIZLET_EXPORT ErrorBadType : Error {
  using Error::Error;
};

/// There is not enough memory, or an array cannot be resized.
struct VIZLET_EXPORT ErrorBadAllocation : Error {
  using Error::Error;
};

/// The device that was asked for cannot run.
struct VIZLET_EXPORT ErrorBadDevice : Error {
  using Error::Error;
};

/// A worklet called `RaiseError`, or broke a promise of its kind.
struct VIZLET_EXPORT ErrorExecution : Error {
  using Error::Error;
};

/// Code has met what its own rules should have made impossible.
struct VIZLET_EXPORT ErrorInternal : Error {
  using Error::Error;
};

/// A filter cannot work on its input.
struct VIZLET_EXPORT ErrorFilterExecution : Error {
  using Error::Error;
};

/// A file cannot be read or written.
struct VIZLET_EXPORT ErrorFile : Error {
  using Error::Error;
};

/// A plugin cannot be loaded, or one that is needed is missing.
struct VIZLET_EXPORT ErrorPlugin : Error {
  using Error::Error;
};

/// The user asked for something that does not exist or cannot be: a misspelt name, a malformed value.
/// The command line ends with status 2 for this, and with 1 for every other error.
struct VIZLET_EXPORT ErrorUsage : Error {
  using Error::Error;
};

/// The work was cancelled through its `Monitor`.
struct VIZLET_EXPORT ErrorUserAbort : Error {
  ErrorUserAbort() : Error("cancelled") {}
};

/// An array given to a worklet has the wrong number of values.
struct VIZLET_EXPORT ErrorArgumentSize : ErrorBadValue {
  /// `counted` says what `expected` is the number of, such as "points".
  ErrorArgumentSize(Id found, Id expected, const char* counted);
};

}  // namespace vizlet::cont
