#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace vizlet::engine {

using Clock = std::chrono::steady_clock;

/// Carries work from any thread to the one that owns it, and wakes that one for it or at a set time.
class Mailbox {
public:
  /// `wake` is called on a thread of the mailbox's own, once between two calls of `Deliver`.
  explicit Mailbox(std::function<void()> wake);

  void Post(std::function<void()> work);
  /// Replaces the earlier alarm.
  void SetAlarm(std::optional<Clock::time_point> time);
  /// Does the work that has been posted, in order.
  void Deliver();

private:
  void Watch(const std::stop_token& stop);

  std::function<void()> wake_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::function<void()>> posted_;
  std::optional<Clock::time_point> alarm_;
  bool hasWoken_ = false;
  std::jthread watcher_;
};

}  // namespace vizlet::engine
