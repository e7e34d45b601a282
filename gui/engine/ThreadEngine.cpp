#include "gui/engine/ThreadEngine.h"

#include "gui/engine/Evaluator.h"

namespace vizlet::gui {

ThreadEngine::ThreadEngine(const plugin::Registry& registry)
    : registry_(registry), thread_([this](const std::stop_token& stop) { Serve(stop); }) {}

Catalog ThreadEngine::GetCatalog() const { return MakeCatalog(registry_); }

void ThreadEngine::SetListener(Listener listener) {
  const std::lock_guard lock(mutex_);
  listener_ = std::move(listener);
}

void ThreadEngine::Submit(Request request) {
  const std::lock_guard lock(mutex_);
  waiting_ = std::move(request);
  submitted_.notify_one();
}

void ThreadEngine::Serve(const std::stop_token& stop) {
  Evaluator evaluator(registry_);
  std::unique_lock lock(mutex_);
  while (true) {
    submitted_.wait(lock, stop, [&] { return waiting_.has_value(); });
    const std::optional<Request> request = std::exchange(waiting_, {});
    if (!request || stop.stop_requested()) return;
    lock.unlock();
    const Answer answer = evaluator.Evaluate(*request, [&](const std::string& doing) {
      const std::lock_guard listening(mutex_);
      if (listener_.Progressed) listener_.Progressed(doing);
    });
    lock.lock();
    if (listener_.Answered) listener_.Answered(answer);
  }
}

}  // namespace vizlet::gui
