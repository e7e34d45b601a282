#pragma once

#include <utility>

#include <vizlet/core/Types.h>

namespace vizlet::worklet::detail {

template <std::size_t Index, typename T>
struct PackItem {
  T Value;
};

template <typename Indices, typename... Ts>
struct PackOf;
template <std::size_t... Indices, typename... Ts>
struct PackOf<std::index_sequence<Indices...>, Ts...> : PackItem<Indices, Ts>... {};

/// A tuple that compiles in a fraction of `std::tuple`'s time, and can be copied to a GPU.
template <typename... Ts>
using Pack = PackOf<std::index_sequence_for<Ts...>, Ts...>;

template <std::size_t Index, typename T>
VIZLET_EXEC T& Get(PackItem<Index, T>& item) {
  return item.Value;
}
template <std::size_t Index, typename T>
VIZLET_EXEC const T& Get(const PackItem<Index, T>& item) {
  return item.Value;
}

}  // namespace vizlet::worklet::detail
