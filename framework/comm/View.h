// Sequences that are sent from where they lie, or from a function that lists them, and read in the message.
#pragma once

#include <iterator>
#include <optional>

#include <vizlet/comm/Archive.h>

namespace vizlet::comm {

/// An emitter's modes: a flag tells it the pass at run time; it adds up sizes; it writes.
struct view_emitter_unknown {};
struct view_emitter_ubound {};
struct view_emitter_serialize {};

namespace detail {

[[noreturn]] VIZLET_EXPORT void ThrowWrongLength(std::size_t given, std::size_t length);
/// Throws `ErrorBadValue` for a length that is negative, or whose values no memory holds.
[[noreturn]] VIZLET_EXPORT void ThrowBadLength(Id length);

/// One pass of a generator. Emitters are passed by value, so they all point here.
struct Emission {
  std::size_t Length = 0;
  std::size_t Count = 0;
  Sizer* Sizes = nullptr;
  Writer* Writes = nullptr;
  /// Where trivial values go.
  std::byte* Values = nullptr;
};

struct InMessage {};
template <typename Iterator, typename Sentinel>
struct Iterated {};
template <typename Generator>
struct Generated {};

}  // namespace detail

/// What a generator calls with each of its view's values. One more than the view's length throws.
template <typename T, typename Mode = view_emitter_unknown>
class view_emitter {
public:
  using value_type = T;

  explicit view_emitter(detail::Emission& emission) : emission_(&emission) {}
  /// The emitter of either pass can stand for one that learns the pass at run time.
  template <typename Known>
  requires std::same_as<Mode, view_emitter_unknown> view_emitter(const view_emitter<T, Known>& other)
      : emission_(other.emission_) {}

  void operator()(const T& value) const { Put(value); }
  /// Takes what arrives as a `T` without making one: a `string_view` for a string, any view for a `view`.
  template <typename U>
  requires(!Trivial<T> && std::same_as<Received<U>, Received<T>>) void operator()(const U& value) const {
    Put(value);
  }

private:
  template <typename, typename>
  friend class view_emitter;

  template <typename U>
  void Put(const U& value) const {
    detail::Emission& pass = *emission_;
    const std::size_t index = pass.Count;
    if (index >= pass.Length) detail::ThrowWrongLength(pass.Count = pass.Length + 1, pass.Length);
    pass.Count = index + 1;
    // The size of trivial values follows from their number, so theirs is always the second pass.
    if constexpr (std::is_arithmetic_v<T>) {
      // After a store of bytes, the generator would have to read all its variables again.
      using Unaligned [[gnu::aligned(1)]] = T;
      reinterpret_cast<Unaligned*>(pass.Values)[index] = value;
    } else if constexpr (Trivial<T>) {
      std::memcpy(pass.Values + index * sizeof(T), &value, sizeof(T));
    } else if constexpr (std::same_as<Mode, view_emitter_ubound>) {
      (*pass.Sizes)(value);
    } else if constexpr (std::same_as<Mode, view_emitter_serialize>) {
      (*pass.Writes)(value);
    } else {
      pass.Sizes != nullptr ? (*pass.Sizes)(value) : (*pass.Writes)(value);
    }
  }

  detail::Emission* emission_;
};

/// An emitter of `T` in any mode.
template <typename Emitter, typename T>
concept EmitterOf = std::convertible_to<Emitter, view_emitter<T>>;

/// A sequence of `T`. A `view<T>` is one that has arrived: it lies in its message, which it keeps alive.
/// `make_view` makes the other kinds, which are for sending and do not keep their values alive.
template <typename T, typename Source = detail::InMessage>
class view;

/// Trivial values are read in place, in any order.
template <Trivial T>
class view<T, detail::InMessage> {
public:
  static_assert(alignof(T) <= MessageAlignment, "a message cannot align this type; give it VisitMembers");
  using value_type = T;

  view() = default;
  explicit view(Reader& in) : size_(in.Read<UInt64>()), owner_(in.GetOwner()) {
    const std::byte* const bytes = in.Take(size_, sizeof(T), alignof(T));
    if constexpr (std::same_as<T, bool>) detail::CheckBools(bytes, size_);
    values_ = reinterpret_cast<const T*>(bytes);
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const T* data() const { return values_; }
  const T* begin() const { return values_; }
  const T* end() const { return values_ + size_; }
  const T& operator[](std::size_t index) const { return values_[index]; }
  /// What keeps the values alive.
  const std::shared_ptr<const void>& GetOwner() const { return owner_; }

private:
  std::size_t size_ = 0;
  std::shared_ptr<const void> owner_;
  const T* values_ = nullptr;
};

/// Other values are rebuilt one by one, in order, each time the view is walked.
template <typename T>
requires(!Trivial<T>) class view<T, detail::InMessage> {
public:
  using value_type = T;

  class iterator {
  public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;

    iterator() = default;
    iterator(Reader in, std::size_t count) : in_(std::move(in)), left_(count + 1) { ++*this; }

    /// The value lives until the next step, and may be moved from.
    T& operator*() const { return *value_; }  // NOLINT(bugprone-unchecked-optional-access)
    T* operator->() const { return &**this; }
    iterator& operator++() {
      if (--left_ > 0) {
        value_.emplace(in_.Read<T>());
      } else {
        in_.ExpectEnd();
      }
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(const iterator& other) const { return left_ == other.left_; }

  private:
    Reader in_;
    std::size_t left_ = 0;
    mutable std::optional<T> value_;
  };

  view() = default;
  explicit view(Reader& in) : size_(in.Read<UInt64>()) {
    const auto bytes = in.Read<UInt64>();
    if (size_ > bytes) detail::ThrowBadMessage("it counts more values than it has bytes");
    values_ = in.TakePart(bytes);
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  iterator begin() const { return {values_, size_}; }
  iterator end() const { return {}; }

private:
  std::size_t size_ = 0;
  Reader values_;
};

/// The values between two iterators.
template <typename T, typename Iterator, typename Sentinel>
class view<T, detail::Iterated<Iterator, Sentinel>> {
public:
  using value_type = T;

  view(Iterator first, Sentinel last, std::size_t size) : first_(first), last_(last), size_(size) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Iterator begin() const { return first_; }
  Sentinel end() const { return last_; }

private:
  Iterator first_;
  Sentinel last_;
  std::size_t size_;
};

/// The values that a function gives to an emitter.
template <typename T, typename Generator>
class view<T, detail::Generated<Generator>> {
public:
  using value_type = T;

  view(std::size_t size, Generator generator) : size_(size), generator_(std::move(generator)) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  /// Runs the function for one pass.
  void Generate(EmitterOf<T> auto emitter) const { generator_(emitter); }

private:
  std::size_t size_;
  mutable Generator generator_;
};

/// A view of a container.
template <std::ranges::forward_range Container>
auto make_view(const Container& values) {
  using Source =
      detail::Iterated<std::ranges::iterator_t<const Container>, std::ranges::sentinel_t<const Container>>;
  return view<std::ranges::range_value_t<Container>, Source>(
      std::ranges::begin(values), std::ranges::end(values),
      static_cast<std::size_t>(std::ranges::distance(values)));
}

/// A view of the values from `first` up to `last`.
template <std::forward_iterator Iterator, std::sentinel_for<Iterator> Sentinel>
auto make_view(Iterator first, Sentinel last) {
  return view<std::iter_value_t<Iterator>, detail::Iterated<Iterator, Sentinel>>(
      first, last, static_cast<std::size_t>(std::ranges::distance(first, last)));
}

/// A view of the `length` values that `generator(emitter)` gives. It runs when the view is sent: once for a
/// trivial `T`, and otherwise twice, when it must give the same values. Any other number of them is an
/// `ErrorBadValue`. A generic generator is compiled for each pass.
template <Serializable T, std::invocable<view_emitter<T, view_emitter_serialize>> Generator>
view<T, detail::Generated<Generator>> make_view(Id length, Generator generator) {
  if (length < 0 || static_cast<std::size_t>(length) > (std::size_t{1} << 56) / sizeof(T))
    detail::ThrowBadLength(length);
  return {static_cast<std::size_t>(length), std::move(generator)};
}

namespace detail {

template <typename Result, typename Emitter>
std::remove_cvref_t<Emitter> GetEmitter(Result (*)(Emitter));
template <typename Result, typename Class, typename Emitter>
std::remove_cvref_t<Emitter> GetEmitter(Result (Class::*)(Emitter));
template <typename Result, typename Class, typename Emitter>
std::remove_cvref_t<Emitter> GetEmitter(Result (Class::*)(Emitter) const);
template <typename Class>
auto GetEmitter(const Class&) -> decltype(GetEmitter(&Class::operator()));

}  // namespace detail

/// The same where the generator's parameter names the type, as a `view_emitter<T>` does and `auto` does not.
template <int = 0, typename Generator,
          typename T = typename decltype(detail::GetEmitter(std::declval<Generator>()))::value_type>
auto make_view(Id length, Generator generator) {
  return make_view<T>(length, std::move(generator));
}

/// All views of one type, and containers of it, look alike in a message.
template <typename T, typename Source>
struct Serializer<view<T, Source>> {
  template <Sink Out>
  static void Write(Out& out, const view<T, Source>& values) {
    const std::size_t length = values.size();
    out(UInt64{length});
    if constexpr (Trivial<T> && std::same_as<Out, Sizer>) {
      out.Put(nullptr, length * sizeof(T), alignof(T));
    } else if constexpr (Trivial<T> && std::ranges::contiguous_range<view<T, Source>>) {
      out.Put(std::ranges::data(values), length * sizeof(T), alignof(T));
    } else if constexpr (Trivial<T>) {
      Run<view_emitter_serialize>(values,
                                  {.Length = length, .Values = out.Reserve(length * sizeof(T), alignof(T))});
    } else if constexpr (std::same_as<Out, Sizer>) {
      out(UInt64{});
      Run<view_emitter_ubound>(values, {.Length = length, .Sizes = &out});
    } else {
      // The number of bytes goes first, so that a reader can step over the values.
      std::byte* const place = out.Reserve(sizeof(UInt64));
      const std::size_t start = out.GetSize();
      Run<view_emitter_serialize>(values, {.Length = length, .Writes = &out});
      const UInt64 bytes = out.GetSize() - start;
      std::memcpy(place, &bytes, sizeof bytes);
    }
  }
  static view<Received<T>> Read(Reader& in) { return view<Received<T>>(in); }

private:
  template <typename Mode>
  static void Run(const view<T, Source>& values, detail::Emission pass) {
    const view_emitter<T, Mode> emitter(pass);
    if constexpr (std::ranges::range<view<T, Source>>) {
      for (const auto& value : values) emitter(value);
    } else {
      values.Generate(emitter);
    }
    if (pass.Count != pass.Length) detail::ThrowWrongLength(pass.Count, pass.Length);
  }
};

}  // namespace vizlet::comm

namespace vizlet {

using comm::make_view;
using comm::view;
using comm::view_emitter;
using comm::view_emitter_serialize;
using comm::view_emitter_ubound;
using comm::view_emitter_unknown;

}  // namespace vizlet

/// The type of a generator's parameter that has it compiled for each pass:
/// `make_view<T>(length, [](VIZLET_VIEW_EMITTER(T) out) { ... })`.
#define VIZLET_VIEW_EMITTER(...) ::vizlet::comm::EmitterOf<__VA_ARGS__> auto
