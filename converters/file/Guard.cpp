#include "converters/file/Guard.h"

#include <array>
#include <csignal>
#include <mutex>
#include <string_view>

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <vizlet/comm/Launch.h>
#include <vizlet/plugin/detail/Fault.h>

#include "converters/Files.h"
#include "converters/build/StepMemory.h"

namespace vizlet::converters {
namespace detail {
namespace {

/// The list is changed under the mutex, in such a way that a handler can walk it at any moment.
std::mutex guardMutex;
std::atomic<Guarded*> innermostGuard;
std::atomic<int> uninterruptedCount;
std::atomic<int> heldSignal;
std::array<struct sigaction, NSIG> earlierHandlers;

bool IsInterrupt(int signal) { return signal == SIGINT || signal == SIGTERM || signal == SIGHUP; }

void Say(std::string_view text) {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
}

void RemoveFolderAt(int parent, const char* name) {
  const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (folder < 0) return;
  alignas(dirent64) char entries[4096];
  for (ssize_t size = 0; (size = getdents64(folder, entries, sizeof(entries))) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries + at);
      at += entry->d_reclen;
      const std::string_view child = entry->d_name;
      if (child != "." && child != ".." && unlinkat(folder, entry->d_name, 0) != 0)
        RemoveFolderAt(folder, entry->d_name);
    }
  }
  close(folder);
  unlinkat(parent, name, AT_REMOVEDIR);
}

void OnSignal(int signal, siginfo_t* information, void* context) {
  if (Guarded::Handle(signal)) return;
  const struct sigaction& earlier = earlierHandlers[static_cast<std::size_t>(signal)];
  if (earlier.sa_handler == SIG_DFL) {
    sigaction(signal, &earlier, nullptr);
    raise(signal);
  } else if ((earlier.sa_flags & SA_SIGINFO) != 0) {
    earlier.sa_sigaction(signal, information, context);
  } else {
    earlier.sa_handler(signal);
  }
}

void InstallHandlers() {
  // A reader that overflows the stack leaves the handler no room on it.
  static std::array<char, 1 << 16> handlerStack;
  if (stack_t stack{}; sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
    stack = {.ss_sp = handlerStack.data(), .ss_flags = 0, .ss_size = handlerStack.size()};
    sigaltstack(&stack, nullptr);
  }
  struct sigaction action {};
  action.sa_sigaction = OnSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  sigfillset(&action.sa_mask);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
    struct sigaction& earlier = earlierHandlers[static_cast<std::size_t>(signal)];
    sigaction(signal, nullptr, &earlier);
    if (earlier.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  // The write then fails as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace

Guarded::Guarded(std::string failure, std::string scratch)
    : failure_(std::move(failure)),
      scratch_(std::move(scratch)),
      readsAhead_(StepMemory::IsReadingAhead() ? gettid() : 0) {
  const std::lock_guard lock(guardMutex);
  outer_ = innermostGuard.load();
  innermostGuard = this;
}

Guarded::~Guarded() {
  const std::lock_guard lock(guardMutex);
  std::atomic<Guarded*>* link = &innermostGuard;
  while (link->load() != this) link = &link->load()->outer_;
  *link = outer_.load();
}

bool Guarded::Handle(int signal) {
  if (IsInterrupt(signal) && uninterruptedCount > 0) {
    heldSignal = signal;
    return true;
  }
  const Guarded* innermost = nullptr;
  const Guarded* outermost = nullptr;
  for (const Guarded* guard = innermostGuard; guard != nullptr; guard = guard->outer_) {
    if (guard->readsAhead_ != 0 && guard->readsAhead_ != gettid()) continue;
    if (innermost == nullptr || (guard->readsAhead_ != 0 && innermost->readsAhead_ == 0)) innermost = guard;
    if (!guard->scratch_.empty()) RemoveFolder(guard->scratch_.c_str());
    if (!guard->failure_.empty()) outermost = guard;
  }
  if (outermost == nullptr || (!IsInterrupt(signal) && innermost->failure_.empty())) return false;
  if (!comm::detail::WaitToTellOfSignal(signal)) _exit(1);
  const char* const place = IsInterrupt(signal) ? "" : plugin::detail::DescribeFault();
  Say(isatty(STDERR_FILENO) != 0 ? "\nvizlet: error: " : "vizlet: error: ");
  Say((IsInterrupt(signal) ? outermost : innermost)->failure_);
  Say(IsInterrupt(signal) ? ": interrupted" : ": the code for its format crashed; the data may be damaged");
  Say(place);
  Say("\n");
  _exit(1);
}

Uninterrupted::Uninterrupted() { ++uninterruptedCount; }

Uninterrupted::~Uninterrupted() {
  if (--uninterruptedCount > 0) return;
  if (const int signal = heldSignal.exchange(0)) raise(signal);
}

void RemoveFolder(const char* path) { RemoveFolderAt(AT_FDCWD, path); }

}  // namespace detail

void InstallFileGuard() {
  static std::once_flag installed;
  std::call_once(installed, detail::InstallHandlers);
}

}  // namespace vizlet::converters
