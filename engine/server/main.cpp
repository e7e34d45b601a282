// The engine's program. The window starts it with a socket as its standard input, and it ends with that
// socket.
#include <condition_variable>
#include <csignal>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <sys/stat.h>

#include "engine/server/Worker.h"
#include "program/Console.h"
#include "program/Crash.h"

namespace vizlet::engine {
namespace {

using namespace std::chrono_literals;

/// Takes orders on one thread and reports progress on another, while the main one works.
class Desk {
public:
  explicit Desk(Channel& channel) : channel_(channel) {}

  /// Ends the process once the window has gone, whatever the work is stuck in.
  [[noreturn]] void Listen() {
    while (std::optional<Order> order = ReceiveOrder(channel_)) {
      const std::lock_guard lock(mutex_);
      if (std::holds_alternative<Stop>(*order)) {
        monitor_->Cancel();
      } else {
        waiting_ = std::move(order);
        monitor_ = std::make_shared<cont::Monitor>();
        changed_.notify_all();
      }
    }
    // The handler removes a file that is half written. Whatever a plugin has started goes too.
    const pid_t all = getpgrp() == getpid() ? 0 : getpid();
    kill(all, SIGTERM);
    std::this_thread::sleep_for(500ms);
    kill(all, SIGKILL);
    std::_Exit(1);
  }

  [[noreturn]] void ReportProgress() {
    for (std::unique_lock lock(mutex_);;) {
      changed_.wait(lock, [&] { return isWorking_; });
      if (changed_.wait_for(lock, 100ms, [&] { return !isWorking_; })) continue;
      const cont::Progress progress = monitor_->GetProgress();
      lock.unlock();
      Send(channel_, progress);
      lock.lock();
    }
  }

  [[noreturn]] void Work() {
    Worker worker(channel_);
    using Clock = std::chrono::steady_clock;
    Clock::time_point nextLook = Clock::now() + 1s;
    for (std::unique_lock lock(mutex_);;) {
      if (!changed_.wait_until(lock, nextLook, [&] { return waiting_.has_value(); })) {
        lock.unlock();
        const Clock::time_point start = Clock::now();
        worker.LookAtFiles();
        // A slow file system is asked less often.
        nextLook = Clock::now() + std::max<Clock::duration>(1s, 20 * (Clock::now() - start));
        lock.lock();
        continue;
      }
      const Order order = std::exchange(waiting_, {}).value_or(Stop{});
      const std::shared_ptr<cont::Monitor> monitor = monitor_;
      isWorking_ = true;
      changed_.notify_all();
      lock.unlock();
      const cont::ScopedMonitor monitored(monitor.get());
      worker.CarryOut(order);
      lock.lock();
      isWorking_ = false;
      changed_.notify_all();
    }
  }

private:
  Channel& channel_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Order> waiting_;
  /// That of the newest order.
  std::shared_ptr<cont::Monitor> monitor_ = std::make_shared<cont::Monitor>();
  bool isWorking_ = false;
};

void Serve() {
  if (struct stat input{}; fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode))
    throw cont::ErrorUsage("this is the window's engine, which `vizlet gui` starts by itself");
  // A plugin may read its standard input or start programs, and neither must touch the socket.
  Channel channel(Descriptor(CheckCall(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "cannot take the socket")));
  dup2(Descriptor(open("/dev/null", O_RDONLY)).Get(), STDIN_FILENO);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  // When memory runs out, the kernel is to end this process and not the window.
  std::ofstream("/proc/self/oom_score_adj") << 1000;

  Desk desk(channel);
  std::thread([&desk] { desk.Listen(); }).detach();
  std::thread([&desk] { desk.ReportProgress(); }).detach();
  desk.Work();
}

}  // namespace
}  // namespace vizlet::engine

int main() {
  vizlet::cli::ReportCrashesAsFailures();
  return vizlet::cli::ReportFailure(vizlet::engine::Serve);
}
