#include "program/Activity.h"

#include <chrono>
#include <condition_variable>
#include <mutex>

#include <fmt/core.h>
#include <unistd.h>

#include "program/Console.h"
#include "program/Crash.h"

namespace vizlet::cli {
namespace {

std::mutex activityMutex;
std::string currentActivity;

cont::Monitor monitor;
/// The passes that earlier activities made.
Id earlierPasses = 0;

std::string DescribeProgress() {
  const cont::Progress progress = monitor.GetProgress();
  if (progress.Pass == earlierPasses) return {};
  return fmt::format(": pass {}, {:.0f}%", progress.Pass - earlierPasses, 100 * progress.Fraction);
}

void ShowClock(const std::stop_token& stop) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  std::condition_variable_any sleeper;
  std::unique_lock lock(activityMutex);
  while (!sleeper.wait_for(lock, stop, 200ms, [&] { return stop.stop_requested(); })) {
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    ShowProgress(fmt::format("{:5.1f} s  {}{}", time.count(), currentActivity, DescribeProgress()));
  }
  ShowProgress({});
}

}  // namespace

Activity::Activity(const std::string& doing) : outer_(currentActivity), monitored_(&monitor) {
  Change(doing);
  if (outer_.empty() && isatty(STDERR_FILENO) != 0) clock_ = std::jthread(ShowClock);
}

Activity::~Activity() { Change(outer_); }

void Activity::Change(const std::string& doing) {
  const std::lock_guard lock(activityMutex);
  currentActivity = doing;
  earlierPasses = monitor.GetProgress().Pass;
  SetCrashContext(Printable(doing));
}

}  // namespace vizlet::cli
