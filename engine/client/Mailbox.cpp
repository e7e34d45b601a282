#include "engine/client/Mailbox.h"

#include <utility>

namespace vizlet::engine {

Mailbox::Mailbox(std::function<void()> wake)
    : wake_(std::move(wake)), watcher_([this](const std::stop_token& stop) { Watch(stop); }) {}

void Mailbox::Post(std::function<void()> work) {
  const std::lock_guard lock(mutex_);
  posted_.push_back(std::move(work));
  changed_.notify_one();
}

void Mailbox::SetAlarm(std::optional<Clock::time_point> time) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(alarm_, time) != time) changed_.notify_one();
}

void Mailbox::Deliver() {
  std::unique_lock lock(mutex_);
  const std::deque<std::function<void()>> posted = std::exchange(posted_, {});
  hasWoken_ = false;
  alarm_.reset();
  changed_.notify_one();
  lock.unlock();
  for (const std::function<void()>& work : posted) work();
}

void Mailbox::Watch(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    const std::optional<Clock::time_point> alarm = alarm_;
    const auto isDue = [&] {
      return !hasWoken_ && (!posted_.empty() || (alarm_ && *alarm_ <= Clock::now()));
    };
    const Clock::time_point until = alarm && !hasWoken_ ? *alarm : Clock::now() + std::chrono::hours(1);
    changed_.wait_until(lock, stop, until,
                        [&, woken = hasWoken_] { return isDue() || alarm_ != alarm || hasWoken_ != woken; });
    if (!isDue()) continue;
    hasWoken_ = true;
    lock.unlock();
    wake_();
    lock.lock();
  }
}

}  // namespace vizlet::engine
