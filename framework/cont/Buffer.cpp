#include <vizlet/cont/Buffer.h>

#include <algorithm>
#include <condition_variable>
#include <cstring>
#include <list>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include <vizlet/cont/Error.h>
#include <vizlet/cont/Memory.h>
#include <vizlet/cont/Scheduler.h>

namespace vizlet::cont {

struct Buffer::State {
  /// Frozen bytes may be shared with other buffers; borrowed ones always are, with their owner.
  enum class Sharing { None, Frozen, Borrowed };
  struct Use {
    std::thread::id Thread;
    bool Writes;
  };

  std::shared_ptr<void> Data;
  std::size_t Bytes = 0;
  Sharing Shared = Sharing::None;
  /// Made when the bytes are frozen, and dropped before they may change.
  std::shared_ptr<const void> Identity;
  std::mutex Mutex;
  std::condition_variable Released;
  std::list<Use> Uses;

  /// Waits for other threads' tokens. This thread's own are no obstacle: waiting for them would never end.
  std::unique_lock<std::mutex> Acquire(bool writes) {
    std::unique_lock lock(Mutex);
    Released.wait(lock, [&] {
      return std::ranges::none_of(Uses, [&](const Use& use) {
        return use.Thread != std::this_thread::get_id() && (writes || use.Writes);
      });
    });
    return lock;
  }

  bool IsShared() const {
    return Shared == Sharing::Borrowed || (Shared == Sharing::Frozen && Data.use_count() > 1);
  }

  void Reallocate(std::size_t bytes, CopyFlag preserve) {
    std::shared_ptr<void> fresh = bytes > 0 ? AllocateBytes(bytes) : nullptr;
    if (preserve == CopyFlag::On) {
      ForEachRange(static_cast<Id>(std::min(bytes, Bytes)), [&](Id begin, Id end) {
        std::memcpy(static_cast<char*>(fresh.get()) + begin, static_cast<const char*>(Data.get()) + begin,
                    static_cast<std::size_t>(end - begin));
      });
    }
    Data = std::move(fresh);
    Bytes = bytes;
    Shared = Sharing::None;
  }

  /// What a token holds. It is made under the buffer's lock.
  class Hold {
  public:
    Hold(const std::shared_ptr<State>& state, bool writes)
        : state_(state),
          data_(state->Data),
          use_(state->Uses.insert(state->Uses.end(), {std::this_thread::get_id(), writes})) {}
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold() {
      const std::lock_guard lock(state_->Mutex);
      state_->Uses.erase(use_);
      state_->Released.notify_all();
    }

  private:
    std::shared_ptr<State> state_;
    std::shared_ptr<void> data_;
    std::list<Use>::iterator use_;
  };
};

Buffer::Buffer() : state_(std::make_shared<State>()) {}
Buffer::Buffer(const Buffer&) = default;
Buffer& Buffer::operator=(const Buffer&) = default;
Buffer::~Buffer() = default;

Buffer Buffer::Adopt(void* data, std::size_t bytes, std::shared_ptr<const void> owner) {
  Buffer buffer;
  buffer.state_->Data = std::shared_ptr<void>(data, [kept = std::move(owner)](void*) {});
  buffer.state_->Bytes = bytes;
  return buffer;
}

Buffer Buffer::Borrow(const void* data, std::size_t bytes, std::shared_ptr<const void> owner) {
  Buffer buffer = Adopt(const_cast<void*>(data), bytes, std::move(owner));
  buffer.state_->Shared = State::Sharing::Borrowed;
  return buffer;
}

std::size_t Buffer::GetNumberOfBytes() const {
  const std::lock_guard lock(state_->Mutex);
  return state_->Bytes;
}

void Buffer::Resize(Id count, std::size_t valueSize, CopyFlag preserve, Token&) const {
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(count, valueSize, &bytes)) {
    throw ErrorBadAllocation(fmt::format("cannot allocate an array of {} values", count));
  }
  const auto lock = state_->Acquire(true);
  state_->Identity.reset();
  const bool fits = bytes <= state_->Bytes && bytes >= state_->Bytes / 2;
  if (fits && (preserve == CopyFlag::On || !state_->IsShared())) {
    state_->Bytes = bytes;
  } else {
    state_->Reallocate(bytes, preserve);
  }
}

const void* Buffer::Read(DeviceAdapterId, Token& token) const {
  const auto lock = state_->Acquire(false);
  token.Keep(std::make_shared<State::Hold>(state_, false));
  return state_->Data.get();
}

void* Buffer::Write(DeviceAdapterId, Token& token) const {
  const auto lock = state_->Acquire(true);
  if (state_->IsShared()) state_->Reallocate(state_->Bytes, CopyFlag::On);
  state_->Shared = State::Sharing::None;
  state_->Identity.reset();
  token.Keep(std::make_shared<State::Hold>(state_, true));
  return state_->Data.get();
}

Buffer Buffer::Freeze() const {
  const auto lock = state_->Acquire(false);
  if (state_->Shared == State::Sharing::None) state_->Shared = State::Sharing::Frozen;
  if (!state_->Identity) state_->Identity = std::make_shared<char>();
  Buffer frozen;
  frozen.state_->Identity = state_->Identity;
  frozen.state_->Data = state_->Data;
  frozen.state_->Bytes = state_->Bytes;
  frozen.state_->Shared = state_->Shared;
  return frozen;
}

std::shared_ptr<const void> Buffer::Lend() const { return Freeze().state_->Data; }

std::weak_ptr<const void> Buffer::GetIdentity() const { return Freeze().state_->Identity; }

}  // namespace vizlet::cont
