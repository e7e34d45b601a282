#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "engine/client/Client.h"

namespace vizlet::test {

/// A client with the event loop that a window would give it.
class EngineDriver {
public:
  explicit EngineDriver(std::vector<std::string> plugins = {}, std::string programs = VIZLET_PROGRAMS)
      : client_({std::move(plugins), std::move(programs)}, [this] {
          const std::lock_guard lock(mutex_);
          isWoken_ = true;
          woken_.notify_one();
        }) {}

  engine::Client* operator->() { return &client_; }
  const engine::State& GetState() const { return client_.GetState(); }
  const engine::NodeState& operator[](engine::NodeId id) const { return GetState().Nodes.at(id); }

  /// Updates the client each time that it asks for that, until `holds`. False if the time runs out first.
  bool Await(const std::function<bool()>& holds, std::chrono::milliseconds most = std::chrono::seconds(240)) {
    const auto deadline = std::chrono::steady_clock::now() + most;
    while (!holds()) {
      std::unique_lock lock(mutex_);
      if (!woken_.wait_until(lock, deadline, [&] { return isWoken_; })) return false;
      isWoken_ = false;
      lock.unlock();
      client_.Update();
    }
    return true;
  }

  /// Waits until all is answered.
  void Settle() {
    if (!Await([&] { return !GetState().IsBusy; }, std::chrono::seconds(60)))
      throw std::runtime_error("the engine stays busy");
  }

  template <typename Answer, typename Question>
  engine::Reply<Answer> Ask(const Question& question) {
    std::optional<engine::Reply<Answer>> reply;
    client_.Ask(question, [&](const engine::Reply<Answer>& given) { reply = given; });
    Await([&] { return reply.has_value(); });
    if (!reply) throw std::runtime_error("the engine does not answer");
    return *reply;
  }

private:
  std::mutex mutex_;
  std::condition_variable woken_;
  bool isWoken_ = false;
  engine::Client client_;
};

}  // namespace vizlet::test
