#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "engine/State.h"
#include "engine/link/Descriptor.h"

namespace vizlet::engine {

/// Builds a plugin's source folder at once, and again whenever a source file in or below it is saved. A
/// folder that is removed and made again counts as saved.
class PluginWatcher {
public:
  /// `vizlet` is the program that builds. `tell` is called on another thread as each build starts and ends.
  /// Throws `std::system_error` if the folder cannot be watched.
  PluginWatcher(std::string vizlet, const std::string& folder,
                std::function<void(const WatchedFolder&)> tell);
  /// For Python's files, which need no build: `tell` is called at once, and after each save. The folder
  /// need not exist yet.
  PluginWatcher(const std::string& folder, std::function<void(const WatchedFolder&)> tell)
      : PluginWatcher({}, folder, std::move(tell)) {}
  /// Ends a build that is running.
  ~PluginWatcher();

private:
  int WatchFolder(const std::string& path);
  /// Watches the folder that has the path now. True if that is not the one which had it before.
  bool WatchRoot();
  void WatchSubfolders();
  /// Waits up to `milliseconds` for anything to happen in the folders. True if a source has changed or the
  /// watcher is ending.
  bool TakeChanges(int milliseconds);
  void AwaitChange();
  /// False if a change has interrupted it.
  bool Build();
  bool IsSourceName(const std::string& name) const;

  /// Empty if nothing is built.
  std::string vizlet_;
  WatchedFolder state_;
  std::function<void(const WatchedFolder&)> tell_;
  Descriptor changes_;
  Descriptor ending_;
  /// Can be read when either of those two can.
  Descriptor either_;
  /// The watch on the folder itself; -1 while that is missing.
  int root_ = -1;
  std::atomic<bool> isEnding_ = false;
  std::jthread thread_;
};

}  // namespace vizlet::engine
