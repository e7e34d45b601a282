// Lists of types, and ways to make them, beyond those of core/List.h and core/TypeList.h.
#pragma once

#include <vizlet/core/TypeList.h>
#include <vizlet/exec/AtomicArrayExecutionObject.h>
#include <vizlet/viskores/ListAlgorithms.h>

namespace vizlet {

/// Every built-in type of number, also those that the compiler tells apart from one of the same size.
using TypeListBaseC = ListAppend<TypeListScalarAll, List<bool, char, long long, unsigned long long>>;

namespace cont {
/// The types that an `AtomicArrayInOut` takes.
using AtomicArrayTypeList = exec::AtomicValues;
}  // namespace cont

namespace detail {

struct EveryType {};

template <>
struct ListTraits<List<EveryType>> {
  template <typename T>
  using Has = std::true_type;
};
template <>
struct ListAlgorithms<List<EveryType>> {
  template <typename Other>
  using Intersect = Other;
};

template <typename T, std::size_t... Indices>
List<typename Slot<Indices, T>::type...> Repeat(std::index_sequence<Indices...>);

template <typename L, template <typename, typename> class Join, typename Result>
struct Reduced {
  using type = Result;
};
template <typename First, typename... Rest, template <typename, typename> class Join, typename Result>
struct Reduced<List<First, Rest...>, Join, Result> : Reduced<List<Rest...>, Join, Join<Result, First>> {};

}  // namespace detail

/// The list that has every type, for `ListHas` and `ListIntersect`.
using ListUniversal = List<detail::EveryType>;
/// `T`, `Count` times.
template <typename T, IdComponent Count>
using ListFill = decltype(detail::Repeat<T>(std::make_index_sequence<static_cast<std::size_t>(Count)>{}));
/// `Join<Join<Initial, First>, Second>`, and so on through the list.
template <typename L, template <typename, typename> class Join, typename Initial>
using ListReduce = typename detail::Reduced<L, Join, Initial>::type;

}  // namespace vizlet
