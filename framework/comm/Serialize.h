// Values into one buffer, and back. These can be sent, and nested in each other:
//
// - numbers, enums, `Vec`, `Range`, `Bounds` and every other trivially copyable type without pointers;
// - strings, views, standard containers, `array`, `pair`, `tuple`, `optional` and `variant`;
// - arrays, fields and data sets, with `SerializeData.h`;
// - a default-constructible type that lists its members, inside it or in its namespace:
//
//       void VisitMembers(auto& visit) { visit(Name, Weights); }
//       void VisitMembers(auto& visit, Sample& sample) { visit(sample.Name, sample.Weights); }
//
// Sender and receiver must agree on the types, and on the byte order.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

#include <vizlet/comm/View.h>

namespace vizlet::comm {

/// Serialized values with their length and a checksum. Copies share the bytes.
class VIZLET_EXPORT Message {
public:
  /// No bytes, which is not a valid message.
  Message() = default;
  /// Bytes that `owner` keeps alive and unchanged, such as mapped memory. They are copied if there is no
  /// owner, or if they do not start at a multiple of `MessageAlignment`.
  explicit Message(std::span<const std::byte> bytes, std::shared_ptr<const void> owner = {});

  std::span<const std::byte> GetBytes() const { return bytes_; }
  /// A reader of the values. Throws `ErrorBadMessage` if the length or the checksum is wrong.
  Reader Open() const;

private:
  std::span<const std::byte> bytes_;
  std::shared_ptr<const void> owner_;
};

namespace detail {

inline constexpr std::size_t HeaderSize = 16;
/// Fills in the header of a written message.
VIZLET_EXPORT void Seal(std::span<std::byte> message);
VIZLET_EXPORT std::shared_ptr<void> AllocateMessage(std::size_t bytes);
/// A 64-bit hash, by which a damaged message shows.
VIZLET_EXPORT UInt64 GetChecksum(std::span<const std::byte> bytes);

}  // namespace detail

/// The first pass: no fewer bytes than the message of these values has.
template <Serializable... Ts>
std::size_t GetSerializedSize(const Ts&... values) {
  Sizer sizer;
  sizer(values...);
  return detail::HeaderSize + sizer.GetSize();
}

/// The second pass, into the caller's memory. Gives the length of the message, which starts the buffer.
/// Throws `ErrorBadValue` if it does not fit.
template <Serializable... Ts>
std::size_t SerializeInto(std::span<std::byte> buffer, const Ts&... values) {
  Writer writer(buffer.data(), buffer.size());
  writer.Reserve(detail::HeaderSize);
  writer(values...);
  detail::Seal(buffer.first(writer.GetSize()));
  return writer.GetSize();
}

/// Both passes, with one allocation between them.
template <Serializable... Ts>
Message Serialize(const Ts&... values) {
  const std::size_t bound = GetSerializedSize(values...);
  const std::shared_ptr<void> memory = detail::AllocateMessage(bound);
  const std::span buffer(static_cast<std::byte*>(memory.get()), bound);
  return Message(buffer.first(SerializeInto(buffer, values...)), memory);
}

/// The value in a message; several are read as a `std::tuple`. Views and arrays point into the message and
/// keep it alive. Throws `ErrorBadMessage` for one that is cut, corrupt, or longer than a `T`.
template <Serializable T>
Received<T> Deserialize(const Message& message) {
  Reader in = message.Open();
  Received<T> value = in.Read<T>();
  in.ExpectEnd();
  return value;
}

template <detail::HasMembers T>
struct Serializer<T> {
  // One function lists the members for reading and for writing, so it cannot be const.
  static void Write(Sink auto& out, const T& value) { Visit(out, const_cast<T&>(value)); }
  static T Read(Reader& in) {
    T value{};
    Visit(in, value);
    return value;
  }

private:
  static void Visit(auto& visit, T& value) {
    if constexpr (detail::VisitsOwnMembers<T>) {
      value.VisitMembers(visit);
    } else {
      VisitMembers(visit, value);
    }
  }
};

template <>
struct Serializer<std::string_view> {
  static void Write(Sink auto& out, std::string_view text) {
    out(UInt64{text.size()});
    out.Put(text.data(), text.size());
  }
  static std::string Read(Reader& in) {
    const auto size = in.Read<UInt64>();
    return {reinterpret_cast<const char*>(in.Take(size, 1)), size};
  }
};
template <>
struct Serializer<std::string> : Serializer<std::string_view> {};
template <>
struct Serializer<const char*> : Serializer<std::string_view> {};

/// A message inside another is not copied when it is read.
template <>
struct Serializer<Message> {
  static void Write(Sink auto& out, const Message& message) {
    out(UInt64{message.GetBytes().size()});
    out.Put(message.GetBytes().data(), message.GetBytes().size(), MessageAlignment);
  }
  static Message Read(Reader& in) {
    const auto size = in.Read<UInt64>();
    return Message({in.Take(size, 1, MessageAlignment), size}, in.GetOwner());
  }
};

template <typename First, typename Second>
struct Serializer<std::pair<First, Second>> {
  static void Write(Sink auto& out, const std::pair<First, Second>& pair) { out(pair.first, pair.second); }
  static std::pair<Received<First>, Received<Second>> Read(Reader& in) {
    return {in.Read<First>(), in.Read<Second>()};
  }
};

template <typename... Ts>
struct Serializer<std::tuple<Ts...>> {
  // With `Sink auto` beside a pack, nvcc 13 crashes.
  template <Sink Out>
  static void Write(Out& out, const std::tuple<Ts...>& tuple) {
    std::apply(out, tuple);
  }
  static std::tuple<Received<std::remove_reference_t<Ts>>...> Read([[maybe_unused]] Reader& in) {
    return {in.Read<std::remove_reference_t<Ts>>()...};
  }
};

template <typename T, std::size_t N>
requires(!Trivial<T>) struct Serializer<std::array<T, N>> {
  static void Write(Sink auto& out, const std::array<T, N>& values) {
    for (const T& value : values) out(value);
  }
  static std::array<Received<T>, N> Read(Reader& in) {
    std::array<Received<T>, N> values;
    for (auto& value : values) in(value);
    return values;
  }
};

template <typename T>
struct Serializer<std::optional<T>> {
  static void Write(Sink auto& out, const std::optional<T>& value) {
    out(value.has_value());
    if (value) out(*value);
  }
  static std::optional<Received<T>> Read(Reader& in) {
    if (!in.Read<bool>()) return std::nullopt;
    return in.Read<T>();
  }
};

template <typename... Ts>
struct Serializer<std::variant<Ts...>> {
  using Result = std::variant<Received<Ts>...>;

  template <Sink Out>
  static void Write(Out& out, const std::variant<Ts...>& variant) {
    std::visit([&](const auto& value) { out(static_cast<UInt32>(variant.index()), value); }, variant);
  }
  static Result Read(Reader& in) { return ReadFrom<0>(in, in.Read<UInt32>()); }

private:
  template <std::size_t Index>
  static Result ReadFrom(Reader& in, UInt32 index) {
    if constexpr (Index == sizeof...(Ts)) {
      detail::ThrowBadMessage("a variant holds none of its types");
    } else {
      if (index != Index) return ReadFrom<Index + 1>(in, index);
      return Result(std::in_place_index<Index>, in.Read<std::variant_alternative_t<Index, Result>>());
    }
  }
};

namespace detail {

template <typename C>
concept Container =
    !std::is_trivially_copyable_v<C> && !HasMembers<C> && requires(C & values, typename C::value_type value) {
  values.insert(values.end(), std::move(value));
};

template <typename T>
struct WithoutConstKey : std::type_identity<T> {};
template <typename Key, typename Value>
struct WithoutConstKey<std::pair<const Key, Value>> : std::type_identity<std::pair<Key, Value>> {};

}  // namespace detail

/// A container whose values arrive as another type, as views do, arrives as a vector of those.
template <detail::Container C>
struct Serializer<C> {
  using Value = Received<typename C::value_type>;
  using Result =
      std::conditional_t<std::same_as<Value, typename detail::WithoutConstKey<typename C::value_type>::type>,
                         C, std::vector<Value>>;

  static void Write(Sink auto& out, const C& values) { out(make_view(values)); }
  static Result Read(Reader& in) {
    const view<Value> values(in);
    if constexpr (Trivial<Value>) {
      return Result(values.begin(), values.end());
    } else {
      Result result;
      for (Value& value : values) result.insert(result.end(), std::move(value));
      return result;
    }
  }
};

/// A span arrives as a view.
template <typename T, std::size_t Extent>
struct Serializer<std::span<T, Extent>> {
  static void Write(Sink auto& out, std::span<T, Extent> values) { out(make_view(values)); }
  static view<Received<T>> Read(Reader& in) { return view<Received<T>>(in); }
};

}  // namespace vizlet::comm
