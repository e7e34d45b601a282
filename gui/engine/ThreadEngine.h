#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "gui/engine/Engine.h"

namespace vizlet::gui {

/// An engine on a thread of the window's process. Destroying it waits for the request in hand.
class ThreadEngine final : public Engine {
public:
  /// The registry must outlive it.
  explicit ThreadEngine(const plugin::Registry& registry);

  Catalog GetCatalog() const override;
  void SetListener(Listener listener) override;
  void Submit(Request request) override;

private:
  void Serve(const std::stop_token& stop);

  const plugin::Registry& registry_;
  std::mutex mutex_;
  std::condition_variable_any submitted_;
  Listener listener_;
  std::optional<Request> waiting_;
  std::jthread thread_;
};

}  // namespace vizlet::gui
