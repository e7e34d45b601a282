#pragma once

#include <vizlet/cont/device/Buffer.h>
#include <vizlet/exec/ArrayPortal.h>

namespace vizlet::cont {

/// Says where the values of an `ArrayHandle<T, Tag>` come from. A specialization is a cheap handle
/// whose copies share their values, and has these members:
///
///     using ReadPortalType = ...;
///     Id GetNumberOfValues() const;
///     ReadPortalType Read(DeviceAdapterId, Token&) const;
///     WritePortal Write(DeviceAdapterId, Token&) const;      // if it can be written
///     void Resize(Id count, CopyFlag preserve, Token&) const;  // if it can be resized
template <typename T, typename Tag>
class Storage;

/// Values that lie one after the other in a `Buffer`.
struct StorageTagBasic {};

template <typename T>
class Storage<T, StorageTagBasic> {
public:
  using ReadPortalType = exec::ArrayPortalBasic<const T>;

  Storage() = default;
  explicit Storage(const Buffer& buffer) : buffer_(buffer) {}

  Id GetNumberOfValues() const { return static_cast<Id>(buffer_.GetNumberOfBytes() / sizeof(T)); }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {static_cast<const T*>(buffer_.Read(device, token)), GetNumberOfValues()};
  }
  exec::ArrayPortalBasic<T> Write(DeviceAdapterId device, Token& token) const {
    return {static_cast<T*>(buffer_.Write(device, token)), GetNumberOfValues()};
  }
  void Resize(Id count, CopyFlag preserve, Token& token) const {
    buffer_.Resize(count, sizeof(T), preserve, token);
  }

  const Buffer& GetBuffer() const { return buffer_; }
  bool operator==(const Storage&) const = default;

private:
  Buffer buffer_;
};

/// A storage whose values can be changed.
template <typename S>
concept WritableStorage = requires(const S& storage, Token& token) {
  storage.Write(DeviceAdapterTagAny{}, token);
};

/// A storage whose length can be changed.
template <typename S>
concept ResizableStorage = requires(const S& storage, Token& token) {
  storage.Resize(Id{}, CopyFlag::Off, token);
};

}  // namespace vizlet::cont

#define VIZLET_DEFAULT_STORAGE_TAG ::vizlet::cont::StorageTagBasic
