#pragma once

#include <atomic>
#include <string>

#include <sys/types.h>

namespace vizlet::converters::detail {

/// Tells the handlers of `InstallFileGuard` what is going on for as long as it lives.
class Guarded {
public:
  /// `failure` starts the message, as in "cannot read a.vtk". Without one, a crash is not a file's fault
  /// and goes to the earlier handler. The folder `scratch` is removed either way.
  explicit Guarded(std::string failure, std::string scratch = {});
  Guarded(const Guarded&) = delete;
  Guarded& operator=(const Guarded&) = delete;
  ~Guarded();

  /// Handles one of the guarded signals; false if it is for the earlier handler.
  static bool Handle(int signal);

private:
  std::string failure_;
  std::string scratch_;
  /// The thread, if it is reading ahead. What happens on the others is then not this file's affair.
  pid_t readsAhead_;
  std::atomic<Guarded*> outer_;
};

/// Holds interrupts back while it lives, so that an output that starts to move into place gets there.
struct Uninterrupted {
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

/// Removes a folder with all that is in it, and follows no link. It is safe in a signal handler.
void RemoveFolder(const char* path);

}  // namespace vizlet::converters::detail
