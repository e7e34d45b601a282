// A crash leaves no memory to trust. So the stack's addresses go into fixed buffers, and another process, the
// compiler's addr2line, turns them into files and lines.
#include <vizlet/plugin/detail/Fault.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <span>
#include <string_view>

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <vizlet/plugin/Loader.h>

namespace vizlet {
namespace {

/// Lets the first thread pass, however often it comes. Others wait for the process to end.
void LetOneThreadFail() {
  static std::atomic<pthread_t> failing = 0;
  pthread_t first = 0;
  if (failing.compare_exchange_strong(first, pthread_self()) || first == pthread_self()) return;
  while (true) pause();
}

}  // namespace

void detail::FailOnIndex(long long index, long long count) {
  LetOneThreadFail();
  fmt::print(stderr, "bad index: {} where there {}\n", index,
             count == 1 ? "is 1 value" : fmt::format("are {} values", count));
  std::abort();
}

namespace plugin::detail {
namespace {

/// A list that only grows, so that a handler can walk it at any moment.
struct LoadedCopy {
  std::string Path;
  OpenFile File;
  Dl_info Object;
  bool IsUsers;
  LoadedCopy* Earlier;
};
std::atomic<LoadedCopy*> latestCopy;

const LoadedCopy* FindUsersCopy(const void* address) {
  Dl_info object{};
  if (dladdr(address, &object) == 0) return nullptr;
  for (const LoadedCopy* copy = latestCopy; copy != nullptr; copy = copy->Earlier) {
    if (copy->IsUsers && copy->Object.dli_fbase == object.dli_fbase) return copy;
  }
  return nullptr;
}

constexpr int MostFrames = 128;

/// A `file:line` for each of the frames that are in `copy`, and for each function that was inlined there.
std::string_view LookUpLines(const LoadedCopy& copy, std::span<void* const> frames) {
  static std::array<std::array<char, 24>, MostFrames> offsets{};
  std::array<const char*, MostFrames + 5> words{"addr2line", "-i", "-e", copy.Object.dli_fname};
  for (std::size_t count = 0; const void* frame : frames) {
    if (FindUsersCopy(frame) != &copy) continue;
    // A frame has the address that follows its call.
    fmt::format_to(offsets[count].data(), "{:x}",
                   static_cast<const char*>(frame) - static_cast<const char*>(copy.Object.dli_fbase) - 1);
    words[4 + count] = offsets[count].data();
    ++count;
  }
  std::array<int, 2> ends{};
  if (!copy.File || pipe2(ends.data(), O_CLOEXEC) != 0) return {};
  // Unlike `fork`, it takes no lock of the allocator's.
  if (syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) == 0) {
    dup2(ends[1], STDOUT_FILENO);
    close(STDERR_FILENO);
    execvp(words[0], const_cast<char* const*>(words.data()));
    _exit(1);
  }
  close(ends[1]);
  static std::array<char, 1 << 16> text;
  std::size_t size = 0;
  for (ssize_t more = 0; (more = read(ends[0], text.data() + size, text.size() - size)) > 0;)
    size += static_cast<std::size_t>(more);
  return {text.data(), size};
}

bool IsLibraryHeader(std::string_view place) {
  return place.starts_with("/usr/include/") || place.starts_with("/usr/lib/") ||
         place.find("/include/vizlet/") != place.npos || place.find("/include/c++/") != place.npos;
}

}  // namespace

void KeepSymbols(const std::string& path, OpenFile copy, const void* entry) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  for (LoadedCopy* earlier = latestCopy; earlier != nullptr; earlier = earlier->Earlier) {
    if (earlier->Path == path) earlier->File.reset();
  }
  // Modules lie beside the folder of the built-in plugins.
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  const std::filesystem::path builtIn = GetBuiltInPluginFolder();
  const bool isOurs = folder == builtIn ? IsBuiltInPlugin(path) : folder == builtIn.parent_path() / "formats";
  Dl_info object{};
  dladdr(entry, &object);
  latestCopy = new LoadedCopy{path, std::move(copy), object, !isOurs, latestCopy};
}

const char* DescribeFault() {
  LetOneThreadFail();
  static std::array<char, 2048> message{};
  static bool isLooking = false;
  // The stack may be so damaged that walking it crashes too.
  if (std::exchange(isLooking, true)) return message.data();
  sigset_t faults;
  sigemptyset(&faults);
  sigaddset(&faults, SIGSEGV);
  sigaddset(&faults, SIGBUS);
  pthread_sigmask(SIG_UNBLOCK, &faults, nullptr);

  std::array<void*, MostFrames> stack{};
  const std::span frames(stack.data(), static_cast<std::size_t>(backtrace(stack.data(), MostFrames)));
  const auto innermost = std::ranges::find_if(frames, FindUsersCopy);
  if (innermost == frames.end()) return "";
  const LoadedCopy& copy = *FindUsersCopy(*innermost);
  const auto tell = [&](std::string_view place, std::string_view advice) {
    fmt::format_to_n(message.data(), message.size() - 1, "; it happened in {}{}", place, advice);
    return message.data();
  };
  bool hasLines = false;
  for (std::string_view rest = LookUpLines(copy, frames); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (line.starts_with("??") || line.ends_with('?') || line.ends_with(":0")) continue;
    if (!IsLibraryHeader(line)) return tell(line.substr(0, line.rfind(" (discriminator")), "");
    hasLines = true;
  }
  return tell(copy.Path, hasLines ? ", while fetching a worklet's arguments; --threads 1 finds the line"
                                  : ", and `vizlet plugin build --debug` finds the line");
}

}  // namespace plugin::detail
}  // namespace vizlet
