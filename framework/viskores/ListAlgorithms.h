#pragma once

#include <vizlet/core/List.h>

namespace vizlet {

namespace detail {

template <typename L>
struct ListAlgorithms;
template <typename... Ts>
struct ListAlgorithms<List<Ts...>> {
  template <typename T>
  static constexpr IdComponent IndexOf() {
    IdComponent index = 0;
    return ((std::is_same_v<T, Ts> || (++index, false)) || ...) ? index : -1;
  }
  template <template <typename...> class Target>
  static std::type_identity<Target<Ts...>> Apply();
  template <typename First>
  using PairedWith = List<List<First, Ts>...>;
  template <typename Other>
  using Cross = ListAppend<typename ListAlgorithms<Other>::template PairedWith<Ts>...>;
  template <typename Other>
  using Intersect = ListAppend<std::conditional_t<ListHas<Other, Ts>::value, List<Ts>, List<>>...>;
};

}  // namespace detail

/// `::value` is the first index of `T` in the list, or -1.
template <typename L, typename T>
using ListIndexOf = std::integral_constant<IdComponent, detail::ListAlgorithms<L>::template IndexOf<T>()>;
/// `Target` with the list's types as its arguments.
template <typename L, template <typename...> class Target>
using ListApply = typename decltype(detail::ListAlgorithms<L>::template Apply<Target>())::type;
/// The list of `List<A, B>` for each `A` of the first list and `B` of the second.
template <typename First, typename Second>
using ListCross = typename detail::ListAlgorithms<First>::template Cross<Second>;
/// The types of the first list that are in the second too.
template <typename First, typename Second>
using ListIntersect = typename detail::ListAlgorithms<First>::template Intersect<Second>;
/// `::value` says whether `Predicate<T>::value` holds for all the types, or for any.
template <typename L, template <typename> class Predicate>
using ListAll = ListApply<ListTransform<L, Predicate>, std::conjunction>;
template <typename L, template <typename> class Predicate>
using ListAny = ListApply<ListTransform<L, Predicate>, std::disjunction>;

}  // namespace vizlet

/// Refuses to compile unless the type is a `List`.
#define VIZLET_IS_LIST(...) static_assert(::vizlet::ListSize<__VA_ARGS__>::value >= 0)
