#pragma once

#include <utility>

#include <vizlet/core/Types.h>

namespace vizlet {

/// A list of types, such as those that a type-erased array may hold.
template <typename... Ts>
struct List {};

using ListEmpty = List<>;

namespace detail {

template <typename... Lists>
struct Appended {
  using type = List<>;
};
template <typename... Ts>
struct Appended<List<Ts...>> {
  using type = List<Ts...>;
};
template <typename... As, typename... Bs, typename... Rest>
struct Appended<List<As...>, List<Bs...>, Rest...> : Appended<List<As..., Bs...>, Rest...> {};

template <std::size_t Index, typename T>
struct Slot {
  using type = T;
};
template <typename Indices, typename... Ts>
struct Slots;
template <std::size_t... Indices, typename... Ts>
struct Slots<std::index_sequence<Indices...>, Ts...> : Slot<Indices, Ts>... {};
template <std::size_t Index, typename T>
Slot<Index, T> FindSlot(const Slot<Index, T>*);

template <typename L>
struct ListTraits;
template <typename... Ts>
struct ListTraits<List<Ts...>> {
  using Size = std::integral_constant<IdComponent, IdComponent{sizeof...(Ts)}>;
  using Indexed = Slots<std::index_sequence_for<Ts...>, Ts...>;
  template <typename T>
  using Has = std::bool_constant<(std::is_same_v<T, Ts> || ...)>;
  template <template <typename> class Map>
  using Transform = List<Map<Ts>...>;
  template <template <typename> class Predicate>
  using RemoveIf = typename Appended<std::conditional_t<Predicate<Ts>::value, List<>, List<Ts>>...>::type;
};

}  // namespace detail

/// The lists, one after the other.
template <typename... Lists>
using ListAppend = typename detail::Appended<Lists...>::type;
/// `::value` is the length of the list.
template <typename L>
using ListSize = typename detail::ListTraits<L>::Size;
/// `::value` says whether `T` is in the list.
template <typename L, typename T>
using ListHas = typename detail::ListTraits<L>::template Has<T>;
/// The type at `Index`, counted from 0.
template <typename L, IdComponent Index>
using ListAt = typename decltype(detail::FindSlot<static_cast<std::size_t>(Index)>(
    static_cast<typename detail::ListTraits<L>::Indexed*>(nullptr)))::type;
/// The list of `Map<T>` for each `T`.
template <typename L, template <typename> class Map>
using ListTransform = typename detail::ListTraits<L>::template Transform<Map>;
/// The types for which `Predicate<T>::value` is false.
template <typename L, template <typename> class Predicate>
using ListRemoveIf = typename detail::ListTraits<L>::template RemoveIf<Predicate>;

/// Calls `function(T{}, arguments...)` for each type in turn.
template <typename Function, typename... Ts, typename... Arguments>
VIZLET_EXEC void ListForEach(Function&& function, List<Ts...>, Arguments&&... arguments) {
  (function(Ts{}, arguments...), ...);
}

}  // namespace vizlet
