#include "engine/client/PluginWatcher.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>

#include <vizlet/pipeline/Paths.h>

#include "engine/client/Child.h"
#include "engine/client/Diagnostics.h"

namespace vizlet::engine {
namespace {

/// An editor may save in several steps.
constexpr int SettlingMilliseconds = 30;
/// A watch stays with its folder, so nothing tells of another that takes the path.
constexpr int FolderCheckMilliseconds = 1000;

bool IsSourceFolderName(const std::string& name) {
  return !name.starts_with('.') && !name.starts_with("build");
}

}  // namespace

PluginWatcher::PluginWatcher(std::string vizlet, const std::string& folder,
                             std::function<void(const WatchedFolder&)> tell)
    : vizlet_(std::move(vizlet)),
      tell_(std::move(tell)),
      changes_(CheckCall(inotify_init1(IN_CLOEXEC | IN_NONBLOCK), "cannot watch files")),
      ending_(CheckCall(eventfd(0, EFD_CLOEXEC), "cannot watch files")),
      either_(CheckCall(epoll_create1(EPOLL_CLOEXEC), "cannot watch files")) {
  state_.Folder = folder;
  root_ = WatchFolder(folder);
  if (!vizlet_.empty() || errno != ENOENT) CheckCall(root_, "cannot watch the folder");
  for (const Descriptor* source : {&changes_, &ending_}) {
    epoll_event readable{EPOLLIN, {}};
    CheckCall(epoll_ctl(either_.Get(), EPOLL_CTL_ADD, source->Get(), &readable), "cannot watch files");
  }
  thread_ = std::jthread([this] {
    while (!isEnding_) {
      WatchRoot();
      if (Build()) AwaitChange();
      while (!isEnding_ && TakeChanges(SettlingMilliseconds)) continue;
    }
  });
}

PluginWatcher::~PluginWatcher() {
  isEnding_ = true;
  eventfd_write(ending_.Get(), 1);
}

/// Not an editor's backup, lock or swap file.
bool PluginWatcher::IsSourceName(const std::string& name) const {
  if (vizlet_.empty()) return name.ends_with(".py");
  return !name.starts_with('.') &&
         pipeline::detail::HasExtension(name, {".cpp", ".cc", ".cxx", ".c", ".cu", ".h", ".hh", ".hpp",
                                               ".hxx", ".cuh", ".inl", ".inc", ".cmake", "CMakeLists.txt"});
}

int PluginWatcher::WatchFolder(const std::string& path) {
  // Folders are watched, not files, since many editors save by renaming a new file over the old. Without
  // IN_MASK_ADD, watching a folder again replaces its mask, and a save in that moment can be lost.
  return inotify_add_watch(changes_.Get(), path.c_str(),
                           IN_MASK_ADD | IN_ONLYDIR | IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE);
}

bool PluginWatcher::WatchRoot() {
  const int now = WatchFolder(state_.Folder);
  return std::exchange(root_, now) != now;
}

void PluginWatcher::WatchSubfolders() {
  namespace fs = std::filesystem;
  // A folder that is no plugin's may be a whole disk.
  std::error_code error;
  if (!fs::exists(state_.Folder + "/CMakeLists.txt", error)) return;
  for (fs::recursive_directory_iterator entry(state_.Folder, fs::directory_options::skip_permission_denied,
                                              error);
       !error && !isEnding_ && entry != fs::end(entry); entry.increment(error)) {
    if (IsSourceFolderName(entry->path().filename())) {
      WatchFolder(entry->path());
    } else {
      entry.disable_recursion_pending();
    }
  }
}

bool PluginWatcher::TakeChanges(int milliseconds) {
  epoll_event ready{};
  epoll_wait(either_.Get(), &ready, 1, milliseconds);
  bool hasChanged = isEnding_;
  alignas(inotify_event) std::array<char, 16384> bytes;
  for (ssize_t size = 0; (size = read(changes_.Get(), bytes.data(), bytes.size())) > 0;) {
    for (const char* at = bytes.data(); at < bytes.data() + size;) {
      const auto* event = reinterpret_cast<const inotify_event*>(at);
      at += sizeof(inotify_event) + event->len;
      const std::string name = event->len > 0 ? event->name : "";
      hasChanged = hasChanged || (event->mask & IN_Q_OVERFLOW) != 0 ||
                   ((event->mask & IN_ISDIR) != 0 ? IsSourceFolderName(name) : IsSourceName(name));
    }
  }
  return hasChanged;
}

void PluginWatcher::AwaitChange() {
  while (!TakeChanges(FolderCheckMilliseconds) && !WatchRoot()) continue;
}

bool PluginWatcher::Build() {
  if (vizlet_.empty()) {
    tell_(state_);
    return true;
  }
  const auto start = std::chrono::steady_clock::now();
  WatchSubfolders();
  state_.Last = WatchedFolder::Build::Running;
  tell_(state_);
  // A save ends the build. Its object file would be newer than the source, and pass for up to date.
  const ToolRun run =
      RunTool({vizlet_, "plugin", "build", state_.Folder}, either_.Get(), [this] { return TakeChanges(0); });
  if (run.How == ToolRun::End::Interrupted) return false;

  const bool hasFailed = run.How == ToolRun::End::Failed;
  state_.Last = hasFailed ? WatchedFolder::Build::Failed : WatchedFolder::Build::Succeeded;
  state_.Log = run.Log;
  state_.Diagnostics = ParseDiagnostics(run.Log, state_.Folder);
  if (hasFailed && std::ranges::none_of(state_.Diagnostics, &Diagnostic::IsError))
    state_.Diagnostics.push_back({{}, 0, 0, true, FindComplaint(run.Log)});
  state_.Seconds = std::chrono::duration<Float64>(std::chrono::steady_clock::now() - start).count();
  tell_(state_);
  return true;
}

}  // namespace vizlet::engine
