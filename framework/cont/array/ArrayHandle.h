#pragma once

#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <vizlet/cont/Storage.h>
#include <vizlet/cont/device/Error.h>
#include <vizlet/cont/device/Scheduler.h>
#include <vizlet/cont/device/detail/Gpu.h>
#include <vizlet/core/VecTraits.h>

namespace vizlet::cont {

namespace detail {

struct ArrayHandleBase {};

template <typename S>
struct WritePortalOf {
  using type = typename S::ReadPortalType;
};
template <WritableStorage S>
struct WritePortalOf<S> {
  using type = decltype(std::declval<const S&>().Write(DeviceAdapterTagAny{}, std::declval<Token&>()));
};

}  // namespace detail

/// A shared handle to an array of `T`: copies see each other's writes and resizes, so even a const
/// handle can write. The exception is a field, which keeps the values that it was given.
template <typename T, typename Tag = StorageTagBasic>
class ArrayHandle : public detail::ArrayHandleBase {
public:
  using ValueType = T;
  using StorageTag = Tag;
  using StorageType = Storage<T, Tag>;
  using ReadPortalType = typename StorageType::ReadPortalType;
  using WritePortalType = typename detail::WritePortalOf<StorageType>::type;

  ArrayHandle() = default;
  explicit ArrayHandle(StorageType storage) : storage_(std::move(storage)) {}

  Id GetNumberOfValues() const { return storage_.GetNumberOfValues(); }
  IdComponent GetNumberOfComponentsFlat() const requires NumericValue<T> { return FlatComponentCount<T>; }
  const StorageType& GetStorage() const { return storage_; }
  /// True for two handles to the same array, not for two arrays with equal values.
  bool operator==(const ArrayHandle& other) const requires std::equality_comparable<StorageType> {
    return storage_ == other.storage_;
  }

  /// Access from the control side. Without a token, the portal is valid until the array is resized,
  /// destroyed, or written after becoming a field.
  ReadPortalType ReadPortal(Token& token) const { return storage_.Read(DeviceAdapterTagSerial{}, token); }
  ReadPortalType ReadPortal() const {
    Token token;
    return ReadPortal(token);
  }
  WritePortalType WritePortal(Token& token) const requires WritableStorage<StorageType> {
    return storage_.Write(DeviceAdapterTagSerial{}, token);
  }
  WritePortalType WritePortal() const requires WritableStorage<StorageType> {
    Token token;
    return WritePortal(token);
  }

  /// The values of a basic array as plain memory, valid for as long as a portal without a token.
  std::span<const T> ReadSpan() const requires std::same_as<Tag, StorageTagBasic> {
    const ReadPortalType portal = ReadPortal();
    return {portal.GetArray(), static_cast<std::size_t>(portal.GetNumberOfValues())};
  }
  std::span<T> WriteSpan() const requires std::same_as<Tag, StorageTagBasic> {
    const WritePortalType portal = WritePortal();
    return {portal.GetArray(), static_cast<std::size_t>(portal.GetNumberOfValues())};
  }

  /// The first of them, valid for as long as a portal with or without that token.
  const T* GetReadPointer(
      std::same_as<Token> auto&... token) const requires std::same_as<Tag, StorageTagBasic> {
    return ReadPortal(token...).GetArray();
  }
  T* GetWritePointer(std::same_as<Token> auto&... token) const requires std::same_as<Tag, StorageTagBasic> {
    return WritePortal(token...).GetArray();
  }

  /// Access from a worklet on `device`, valid while `token` is attached.
  ReadPortalType PrepareForInput(DeviceAdapterId device, Token& token) const {
    return storage_.Read(device, token);
  }
  WritePortalType PrepareForInPlace(DeviceAdapterId device,
                                    Token& token) const requires WritableStorage<StorageType> {
    return storage_.Write(device, token);
  }
  WritePortalType PrepareForOutput(Id count, DeviceAdapterId device,
                                   Token& token) const requires WritableStorage<StorageType> {
    Allocate(count, CopyFlag::Off, token);
    return storage_.Write(device, token);
  }

  /// Sets the length. Values are uninitialised, but for those that `preserve` keeps. An array that
  /// cannot be resized throws `ErrorBadAllocation` unless it has that length already.
  void Allocate(Id count, CopyFlag preserve, Token& token) const {
    if constexpr (ResizableStorage<StorageType>) {
      storage_.Resize(count, preserve, token);
    } else if (count != GetNumberOfValues()) {
      throw ErrorBadAllocation("this kind of array cannot be resized from " +
                               std::to_string(GetNumberOfValues()) + " to " + std::to_string(count) +
                               " values");
    }
  }
  void Allocate(Id count, CopyFlag preserve = CopyFlag::Off) const {
    Token token;
    Allocate(count, preserve, token);
  }

  /// Sets the length, and every value that `preserve` does not keep.
  void AllocateAndFill(Id count, const T& value,
                       CopyFlag preserve = CopyFlag::Off) const requires WritableStorage<StorageType> {
    const Id kept = preserve == CopyFlag::On ? GetNumberOfValues() : 0;
    Allocate(count, preserve);
    if (kept < count) Fill(value, kept);
  }

  /// Sets the values in `[first, last)`.
  void Fill(const T& value, Id first, Id last) const requires WritableStorage<StorageType> {
    if (first < 0 || last > GetNumberOfValues())
      throw ErrorBadValue("cannot fill beyond the ends of an array");
    if constexpr (std::same_as<Tag, StorageTagBasic>) {
      if (detail::FillOnGpu(storage_.GetBuffer(), &value, sizeof value, first, last)) return;
    }
    Token token;
    const WritePortalType portal = WritePortal(token);
    // A store of a byte may change anything but a local, and would keep the loop from being vectorized.
    ForEachRange(last - first, [portal, first, value](Id begin, Id end) {
      const WritePortalType to = portal;
      const T own = value;
      for (Id i = first + begin, stop = first + end; i < stop; ++i) to.Set(i, own);
    });
  }
  void Fill(const T& value, Id first = 0) const requires WritableStorage<StorageType> {
    Fill(value, first, GetNumberOfValues());
  }

  /// Takes the length and values of `source`, and shares nothing with it afterwards.
  template <typename SourceTag>
  void DeepCopyFrom(const ArrayHandle<T, SourceTag>& source) const requires WritableStorage<StorageType> {
    if (source.GetNumberOfValues() == 0) return Allocate(0);
    Token token;
    const auto from = source.ReadPortal(token);
    const WritePortalType to = PrepareForOutput(from.GetNumberOfValues(), DeviceAdapterTagSerial{}, token);
    ForEachRange(from.GetNumberOfValues(), [from, to](Id begin, Id end) {
      const auto ownFrom = from;
      const WritePortalType ownTo = to;
      for (Id i = begin; i < end; ++i) ownTo.Set(i, ownFrom.Get(i));
    });
  }

  /// Empties the array.
  void ReleaseResources() const { Allocate(0); }
  /// Moves a basic array to the host, and frees its memory on the GPU.
  void ReleaseResourcesExecution() const {
    if constexpr (std::same_as<Tag, StorageTagBasic>) storage_.GetBuffer().ReleaseDeviceResources();
  }
  /// Brings the host's copy up to date, as the caller's own memory behind an array needs.
  void SyncControlArray() const { ReadPortal(); }
  /// Whether a basic array could be read there without a transfer. A fancy one answers for the host alone.
  bool IsOnDevice(DeviceAdapterId device) const {
    if constexpr (std::same_as<Tag, StorageTagBasic>) {
      return storage_.GetBuffer().IsOnDevice(device);
    } else {
      return device != DeviceAdapterTagCuda{};
    }
  }
  bool IsOnHost() const { return IsOnDevice(DeviceAdapterTagSerial{}); }

private:
  StorageType storage_;
};

/// An `ArrayHandle`, or one of the fancy arrays that derive from it.
template <typename A>
concept ArrayHandleType = std::derived_from<A, detail::ArrayHandleBase>;

/// An array whose values can be changed.
template <typename A>
concept WritableArray = ArrayHandleType<A> && WritableStorage<typename A::StorageType>;

/// The basic array over the bytes of `buffer`.
template <typename T>
ArrayHandle<T> make_ArrayHandleOver(const Buffer& buffer) {
  return ArrayHandle<T>(Storage<T, StorageTagBasic>(buffer));
}

/// An array of `count` uninitialised values.
template <typename T>
ArrayHandle<T> AllocateArrayHandle(Id count) {
  ArrayHandle<T> array;
  array.Allocate(count);
  return array;
}

/// An array of `count` copies of `value`.
template <typename T>
ArrayHandle<T> AllocateArrayHandle(Id count, const std::type_identity_t<T>& value) {
  ArrayHandle<T> array;
  array.AllocateAndFill(count, value);
  return array;
}

/// Reads values that `owner` keeps alive, without copying them. A write copies them first.
template <typename T>
ArrayHandle<T> BorrowArrayHandle(const T* values, Id count, const std::shared_ptr<const void>& owner) {
  return make_ArrayHandleOver<T>(Buffer::Borrow(values, static_cast<std::size_t>(count) * sizeof(T), owner));
}

/// An array of these values. With `CopyFlag::Off` it reads and writes the caller's memory, which must
/// outlive it.
template <typename T>
ArrayHandle<T> make_ArrayHandle(const T* values, Id count, CopyFlag copy) {
  auto direct = make_ArrayHandleOver<T>(
      Buffer::Adopt(const_cast<T*>(values), static_cast<std::size_t>(count) * sizeof(T), nullptr));
  if (copy == CopyFlag::Off) return direct;
  ArrayHandle<T> copied;
  copied.DeepCopyFrom(direct);
  return copied;
}
template <typename T, typename Allocator>
ArrayHandle<T> make_ArrayHandle(const std::vector<T, Allocator>& values, CopyFlag copy) {
  return make_ArrayHandle(values.data(), static_cast<Id>(values.size()), copy);
}
template <typename T>
ArrayHandle<T> make_ArrayHandle(std::initializer_list<T> values) {
  return make_ArrayHandle(values.begin(), static_cast<Id>(values.size()), CopyFlag::On);
}

/// An array that takes over the vector's memory.
template <typename T, typename Allocator>
ArrayHandle<T> make_ArrayHandleMove(std::vector<T, Allocator>&& values) {
  auto owner = std::make_shared<std::vector<T, Allocator>>(std::move(values));
  return make_ArrayHandleOver<T>(Buffer::Adopt(owner->data(), owner->size() * sizeof(T), owner));
}
/// A temporary vector is taken over whatever the flag says, since nothing could point into it for long.
template <typename T, typename Allocator>
ArrayHandle<T> make_ArrayHandle(std::vector<T, Allocator>&& values, CopyFlag) {
  return make_ArrayHandleMove(std::move(values));
}

/// A basic array with the values that `array` has now, which later writes to `array` do not change.
/// It costs nothing for a basic array.
template <typename T, typename Tag>
ArrayHandle<T> Snapshot(const ArrayHandle<T, Tag>& array) {
  if constexpr (std::same_as<Tag, StorageTagBasic>) {
    return make_ArrayHandleOver<T>(array.GetStorage().GetBuffer().Freeze());
  } else {
    ArrayHandle<T> copied;
    copied.DeepCopyFrom(array);
    return copied;
  }
}

}  // namespace vizlet::cont

/// Refuses to compile unless the type is an array handle.
#define VIZLET_IS_ARRAY_HANDLE(...)                                                \
  static_assert(::vizlet::cont::ArrayHandleType<std::remove_cvref_t<__VA_ARGS__>>, \
                #__VA_ARGS__ " is not an ArrayHandle")
