// The two passes of serialization, and the reading back.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstring>
#include <memory>
#include <ranges>
#include <utility>

#include <vizlet/cont/device/Error.h>

namespace vizlet::comm {

/// A message is cut or corrupt, or is read as something that it is not.
struct VIZLET_EXPORT ErrorBadMessage : cont::Error {
  using Error::Error;
};

/// Says how a `T` is sent. Most types need none of their own: see `Serialize.h`. A specialization has
///
///     static void Write(Sink auto& out, const T& value);  // calls out(parts...), the same in both passes
///     static T Read(Reader& in);                          // calls in.Read<Part>() for each
template <typename T>
struct Serializer {};

class Reader;

/// What a `T` arrives as: itself, but that any view is a `view` and any text a `std::string`.
template <typename T>
using Received = decltype(Serializer<std::decay_t<const T>>::Read(std::declval<Reader&>()));

/// A type that can be sent.
template <typename T>
concept Serializable = requires {
  typename Received<T>;
};

/// A type that is sent as its bytes, so that its size needs no pass and many are read in place.
template <typename T>
concept Trivial = Serializer<T>::IsTrivial;

/// Arrays in a message are aligned for their type, up to this many bytes.
inline constexpr std::size_t MessageAlignment = 16;

namespace detail {

/// From this size on, a copy is shared among the threads.
inline constexpr std::size_t LargeCopyBytes = std::size_t{4} << 20;
VIZLET_EXPORT void CopyLarge(std::byte* to, const void* from, std::size_t bytes);

[[noreturn]] VIZLET_EXPORT void ThrowBeyondBound();
[[noreturn]] VIZLET_EXPORT void ThrowBadMessage(const char* found);

constexpr std::size_t GetPadding(std::size_t offset, std::size_t alignment) {
  return -offset & (alignment - 1);
}

}  // namespace detail

/// The first pass, which adds up the bytes that values will need.
class Sizer {
public:
  template <Serializable... Ts>
  void operator()(const Ts&... values) {
    (Serializer<std::decay_t<const Ts>>::Write(*this, values), ...);
  }
  /// Counts raw bytes.
  void Put(const void*, std::size_t bytes, std::size_t alignment = 1) {
    size_ += detail::GetPadding(size_, alignment) + bytes;
  }
  std::size_t GetSize() const { return size_; }

private:
  std::size_t size_ = 0;
};

/// The second pass, which fills a buffer. It throws `ErrorBadValue` instead of writing beyond its end.
class Writer {
public:
  Writer(void* buffer, std::size_t capacity)
      : buffer_(static_cast<std::byte*>(buffer)), capacity_(capacity) {}

  template <Serializable... Ts>
  void operator()(const Ts&... values) {
    (Serializer<std::decay_t<const Ts>>::Write(*this, values), ...);
  }
  /// Writes raw bytes.
  void Put(const void* data, std::size_t bytes, std::size_t alignment = 1) {
    std::byte* const to = Reserve(bytes, alignment);
    if (bytes >= detail::LargeCopyBytes) return detail::CopyLarge(to, data, bytes);
    if (bytes > 0) std::memcpy(to, data, bytes);
  }
  /// The place of the next bytes, which the caller fills.
  std::byte* Reserve(std::size_t bytes, std::size_t alignment = 1) {
    const std::size_t padding = detail::GetPadding(size_, alignment);
    if (bytes > capacity_ - size_ || padding > capacity_ - size_ - bytes) detail::ThrowBeyondBound();
    if (padding > 0) std::memset(buffer_ + size_, 0, padding);
    size_ += padding + bytes;
    return buffer_ + (size_ - bytes);
  }
  std::size_t GetSize() const { return size_; }

private:
  std::byte* buffer_;
  std::size_t capacity_;
  std::size_t size_ = 0;
};

/// Either pass.
template <typename T>
concept Sink = std::same_as<T, Sizer> || std::same_as<T, Writer>;

/// Reads what a `Writer` wrote. It throws `ErrorBadMessage` instead of reading beyond the end.
class Reader {
public:
  Reader() = default;
  /// `bytes` starts at a multiple of `MessageAlignment`. Views and arrays that are read hold on to `owner`.
  Reader(const void* bytes, std::size_t size, std::shared_ptr<const void> owner)
      : at_(static_cast<const std::byte*>(bytes)), left_(size), owner_(std::move(owner)) {}

  template <Serializable T>
  Received<T> Read() {
    return Serializer<std::decay_t<const T>>::Read(*this);
  }
  /// Reads each of `values` in turn.
  template <Serializable... Ts>
  void operator()(Ts&... values) {
    ((values = Read<Ts>()), ...);
  }

  /// The place of the next `count` items of `size` bytes.
  const std::byte* Take(std::size_t count, std::size_t size, std::size_t alignment = 1) {
    const std::size_t padding = detail::GetPadding(reinterpret_cast<std::uintptr_t>(at_), alignment);
    if (padding > left_ || count > (left_ - padding) / size)
      detail::ThrowBadMessage("it ends inside a value");
    left_ -= padding + count * size;
    return std::exchange(at_, at_ + padding + count * size) + padding;
  }
  /// A reader of the next `bytes`, which this one skips.
  Reader TakePart(std::size_t bytes) {
    // Deeper nesting than any data has would overflow the stack.
    if (depth_ == 256) detail::ThrowBadMessage("its values are nested too deeply");
    Reader part(Take(bytes, 1), bytes, owner_);
    part.depth_ = depth_ + 1;
    return part;
  }
  /// Throws if anything is left.
  void ExpectEnd() const {
    if (left_ > 0) detail::ThrowBadMessage("it holds more than is read from it");
  }

  const std::shared_ptr<const void>& GetOwner() const { return owner_; }

private:
  const std::byte* at_ = nullptr;
  std::size_t left_ = 0;
  std::shared_ptr<const void> owner_;
  int depth_ = 0;
};

namespace detail {

template <typename T>
concept VisitsOwnMembers = requires(T& value, Reader& visit) {
  value.VisitMembers(visit);
};
template <typename T>
concept HasMembers = VisitsOwnMembers<T> || requires(T& value, Reader& visit) {
  VisitMembers(visit, value);
};

/// Pointers, spans, string views and array handles would arrive pointing into another process.
template <typename T>
concept Bytewise = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::is_member_pointer_v<T> &&
                   !std::ranges::borrowed_range<T> && !HasMembers<T> && !requires {
  typename T::StorageTag;
};

/// Any byte but 0 and 1 in a `bool` is undefined behaviour.
VIZLET_EXPORT void CheckBools(const std::byte* bytes, std::size_t count);

}  // namespace detail

template <detail::Bytewise T>
struct Serializer<T> {
  static constexpr bool IsTrivial = true;

  static void Write(Sink auto& out, const T& value) {
    if constexpr (std::is_empty_v<T>) {
      out(UInt8{0});
    } else {
      out.Put(&value, sizeof(T));
    }
  }
  static T Read(Reader& in) {
    std::array<std::byte, sizeof(T)> bytes;
    std::memcpy(bytes.data(), in.Take(1, sizeof(T)), sizeof(T));
    if constexpr (std::same_as<T, bool>) detail::CheckBools(bytes.data(), 1);
    return std::bit_cast<T>(bytes);
  }
};

}  // namespace vizlet::comm
