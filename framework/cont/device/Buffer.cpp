#include <vizlet/cont/device/Buffer.h>

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include <fmt/core.h>

#include <vizlet/cont/device/Error.h>
#include <vizlet/cont/device/detail/Mirror.h>

namespace vizlet::cont {

struct Buffer::State {
  /// Frozen bytes may be shared with other buffers; borrowed ones always are, with their owner.
  enum class Sharing { None, Frozen, Borrowed };
  struct Use {
    std::thread::id Thread;
    bool Writes;
  };

  /// Null if there are no bytes.
  std::shared_ptr<detail::Mirror> Data;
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

  void* Get(DeviceAdapterId device, bool writes) const {
    return Data ? Data->Get(device == DeviceAdapterTagCuda{}, writes) : nullptr;
  }

  void Reallocate(std::size_t bytes, CopyFlag preserve, bool onGpu) {
    auto fresh = bytes > 0 ? std::make_shared<detail::Mirror>(bytes) : nullptr;
    if (preserve == CopyFlag::On && fresh && Data) Data->CopyTo(*fresh, std::min(bytes, Bytes), onGpu);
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
  if (bytes == 0) return buffer;
  buffer.state_->Data = std::make_shared<detail::Mirror>(
      std::shared_ptr<void>(data, [kept = std::move(owner)](void*) {}), bytes);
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
    state_->Reallocate(bytes, preserve, UsesCuda());
  }
}

const void* Buffer::Read(DeviceAdapterId device, Token& token) const {
  const auto lock = state_->Acquire(false);
  token.Keep(std::make_shared<State::Hold>(state_, false));
  return state_->Get(device, false);
}

void* Buffer::Write(DeviceAdapterId device, Token& token) const {
  const auto lock = state_->Acquire(true);
  if (state_->IsShared()) state_->Reallocate(state_->Bytes, CopyFlag::On, device == DeviceAdapterTagCuda{});
  state_->Shared = State::Sharing::None;
  state_->Identity.reset();
  token.Keep(std::make_shared<State::Hold>(state_, true));
  return state_->Get(device, true);
}

bool Buffer::IsOnDevice(DeviceAdapterId device) const {
  const std::lock_guard lock(state_->Mutex);
  return !state_->Data || state_->Data->IsOn(device == DeviceAdapterTagCuda{});
}

void Buffer::CopyOut(std::size_t first, std::size_t bytes, void* to) const {
  const auto lock = state_->Acquire(false);
  if (first > state_->Bytes || bytes > state_->Bytes - first)
    throw ErrorBadValue("cannot read beyond the end of an array");
  if (bytes > 0) state_->Data->CopyOut(first, bytes, to);
}

void Buffer::ReleaseDeviceResources() const {
  const auto lock = state_->Acquire(true);
  // Another buffer's worklet may be reading shared bytes there.
  if (state_->Data.use_count() == 1) state_->Data->LeaveGpu();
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

std::shared_ptr<const void> Buffer::Lend() const {
  const Buffer frozen = Freeze();
  return {frozen.state_->Data, frozen.state_->Get(DeviceAdapterTagSerial{}, false)};
}

std::weak_ptr<const void> Buffer::GetIdentity() const { return Freeze().state_->Identity; }

}  // namespace vizlet::cont
