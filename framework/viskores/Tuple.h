#pragma once

#include <vizlet/core/List.h>

namespace vizlet {

namespace detail {

struct TupleBase {};

template <std::size_t Index, typename T>
struct TupleLeaf {
  T Value;
};
template <typename Indices, typename... Ts>
struct TupleLeaves;
template <std::size_t... Indices, typename... Ts>
struct TupleLeaves<std::index_sequence<Indices...>, Ts...> : TupleLeaf<Indices, Ts>... {};

template <typename T>
concept AnyTuple = std::is_base_of_v<TupleBase, std::remove_cvref_t<T>>;

template <IdComponent... Indices, typename... Arguments>
VIZLET_EXEC decltype(auto) Spread(std::integer_sequence<IdComponent, Indices...>,
                                  [[maybe_unused]] auto& tuple, auto& function, Arguments&&... first) {
  return function(static_cast<Arguments&&>(first)..., tuple.template Get<Indices>()...);
}

}  // namespace detail

template <typename... Ts>
class Tuple;

/// `::value` is the length of a tuple.
template <detail::AnyTuple T>
using TupleSize = std::integral_constant<IdComponent, T::Size>;
/// The type at `Index`, counted from 0.
template <IdComponent Index, detail::AnyTuple T>
using TupleElement = ListAt<typename T::Types, Index>;

/// A tuple of copies of the values.
template <typename... Ts>
VIZLET_EXEC Tuple<std::decay_t<Ts>...> MakeTuple(Ts&&... values) {
  return {static_cast<Ts&&>(values)...};
}

/// The value at `Index`, counted from 0.
template <IdComponent Index>
VIZLET_EXEC auto& Get(detail::AnyTuple auto&& tuple) {
  return tuple.template Get<Index>();
}
/// The same, spelled as in the standard library.
template <std::size_t Index>
VIZLET_EXEC auto& get(detail::AnyTuple auto&& tuple) {
  return tuple.template Get<static_cast<IdComponent>(Index)>();
}

/// Returns `function(first..., values...)`.
template <detail::AnyTuple T, typename... Arguments>
VIZLET_EXEC decltype(auto) Apply(T&& tuple, auto&& function, Arguments&&... first) {
  return detail::Spread(std::make_integer_sequence<IdComponent, std::remove_cvref_t<T>::Size>{}, tuple,
                        function, static_cast<Arguments&&>(first)...);
}

/// Calls `function(value)` for each value in turn.
VIZLET_EXEC void ForEach(detail::AnyTuple auto&& tuple, auto&& function) {
  vizlet::Apply(tuple, [&](auto&... values) { (static_cast<void>(function(values)), ...); });
}

/// The tuple of `function(value)` for each value in turn.
VIZLET_EXEC auto Transform(detail::AnyTuple auto&& tuple, auto&& function) {
  return vizlet::Apply(tuple, [&](auto&... values) {
    return Tuple<std::decay_t<decltype(function(values))>...>{function(values)...};
  });
}

/// Values of any types, like `std::tuple`, but trivially copyable if they are, and usable on every device.
/// Its members do what the functions of the same names do.
template <typename... Ts>
class Tuple : public detail::TupleBase {
  template <IdComponent Index>
  using Leaf = detail::TupleLeaf<static_cast<std::size_t>(Index), ListAt<List<Ts...>, Index>>;

public:
  using Types = List<Ts...>;
  static constexpr IdComponent Size = sizeof...(Ts);

  Tuple() = default;
  template <typename... Values>
  requires(sizeof...(Values) == sizeof...(Ts) && (std::is_constructible_v<Ts, Values> && ...))
      VIZLET_EXEC Tuple(Values&&... values)
      : leaves_{{static_cast<Ts>(static_cast<Values&&>(values))}...} {}

  template <IdComponent Index>
  VIZLET_EXEC auto& Get() {
    return static_cast<Leaf<Index>&>(leaves_).Value;
  }
  template <IdComponent Index>
  VIZLET_EXEC const auto& Get() const {
    return static_cast<const Leaf<Index>&>(leaves_).Value;
  }

  VIZLET_EXEC decltype(auto) Apply(auto&&... call) { return vizlet::Apply(*this, call...); }
  VIZLET_EXEC decltype(auto) Apply(auto&&... call) const { return vizlet::Apply(*this, call...); }
  VIZLET_EXEC void ForEach(auto&& function) { vizlet::ForEach(*this, function); }
  VIZLET_EXEC void ForEach(auto&& function) const { vizlet::ForEach(*this, function); }
  VIZLET_EXEC auto Transform(auto&& function) const { return vizlet::Transform(*this, function); }

private:
  detail::TupleLeaves<std::index_sequence_for<Ts...>, Ts...> leaves_;
};

}  // namespace vizlet
