#pragma once

#include <string>
#include <thread>

#include <vizlet/cont/device/Progress.h>

namespace vizlet::cli {

/// Names the work in hand until the end of a scope: a crash blames it, and a terminal shows it with the time
/// that it has taken and how far it has come. One made inside another stands in for it.
class Activity {
public:
  /// `doing` reads like "reading wing.vtu".
  explicit Activity(const std::string& doing);
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity();

  /// Moves on to other work.
  void Change(const std::string& doing);

private:
  std::string outer_;
  cont::ScopedMonitor monitored_;
  std::jthread clock_;
};

}  // namespace vizlet::cli
