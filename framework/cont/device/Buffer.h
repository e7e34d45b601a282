#pragma once

#include <memory>

#include <vizlet/cont/device/Device.h>
#include <vizlet/cont/device/Token.h>

namespace vizlet::cont {

/// The bytes behind an array. Copies of a `Buffer` are the same buffer: each sees the others' writes
/// and resizes. Only `Freeze` makes another one.
class VIZLET_EXPORT Buffer {
public:
  Buffer();
  // Declared so that there are no moves, and a moved-from array stays usable.
  Buffer(const Buffer&);
  Buffer& operator=(const Buffer&);
  ~Buffer();

  /// Reads someone else's memory, which `owner` keeps alive. It is copied before the first write.
  static Buffer Borrow(const void* data, std::size_t bytes, std::shared_ptr<const void> owner);
  /// Like `Borrow`, but writes go to that memory until the buffer grows or is frozen.
  static Buffer Adopt(void* data, std::size_t bytes, std::shared_ptr<const void> owner);

  std::size_t GetNumberOfBytes() const;

  /// Makes room for `count` values of `valueSize` bytes. New bytes are uninitialised.
  void Resize(Id count, std::size_t valueSize, CopyFlag preserve, Token& token) const;

  /// The bytes on `device`, valid while `token` is attached. After that they stay valid until the
  /// buffer is resized, destroyed, or used on the other side. Any device but CUDA means the host.
  const void* Read(DeviceAdapterId device, Token& token) const;
  void* Write(DeviceAdapterId device, Token& token) const;

  /// Whether `device` could read the bytes without a transfer.
  bool IsOnDevice(DeviceAdapterId device) const;
  /// Copies a few bytes to the host's `to`, and leaves the rest where they are.
  void CopyOut(std::size_t first, std::size_t bytes, void* to) const;
  /// Moves the bytes to the host, and frees their memory on the GPU, unless others share them.
  void ReleaseDeviceResources() const;

  /// Another buffer with today's bytes, at no cost: whichever of the two is written first copies them.
  Buffer Freeze() const;

  /// Today's bytes on the host, which stay alive and unchanged for as long as the pointer is held.
  std::shared_ptr<const void> Lend() const;

  /// Stands for today's bytes: frozen copies share it, and it expires when no buffer has those bytes any
  /// more.
  std::weak_ptr<const void> GetIdentity() const;

  bool operator==(const Buffer& other) const { return state_ == other.state_; }

private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace vizlet::cont
