#pragma once

#include <variant>

#include <vizlet/viskores/ListAlgorithms.h>

namespace vizlet::exec {

/// A value of one of the types, or none. It is trivially copyable if they are.
template <typename... Ts>
class Variant {
public:
  template <IdComponent Index>
  using TypeAt = ListAt<List<Ts...>, Index>;
  template <typename T>
  using IndexOf = ListIndexOf<List<Ts...>, T>;
  template <typename T>
  using CanStore = ListHas<List<Ts...>, T>;

  Variant() = default;
  template <typename T>
  requires CanStore<T>::value VIZLET_EXEC Variant(const T& value) : held_(std::in_place_type<T>, value) {}

  /// The index of the type that it holds; -1 if it holds none.
  VIZLET_EXEC IdComponent GetIndex() const { return static_cast<IdComponent>(held_.index()) - 1; }
  VIZLET_EXEC bool IsValid() const { return GetIndex() >= 0; }
  template <typename T>
  VIZLET_EXEC bool IsType() const {
    return IsValid() && GetIndex() == IndexOf<T>::value;
  }

  /// The value, by its type or that type's index. It must be the one that is held.
  template <typename T>
  VIZLET_EXEC const T& Get() const {
    VIZLET_ASSERT(IsType<T>());
    return *std::get_if<T>(&held_);
  }
  template <typename T>
  VIZLET_EXEC T& Get() {
    return const_cast<T&>(std::as_const(*this).template Get<T>());
  }
  template <IdComponent Index>
  VIZLET_EXEC const TypeAt<Index>& Get() const {
    return Get<TypeAt<Index>>();
  }
  template <IdComponent Index>
  VIZLET_EXEC TypeAt<Index>& Get() {
    return Get<TypeAt<Index>>();
  }

  /// Holds a `T` that is made from the arguments.
  template <typename T, typename... Arguments>
  VIZLET_EXEC T& Emplace(Arguments&&... arguments) {
    *this = Variant(T(static_cast<Arguments&&>(arguments)...));
    return Get<T>();
  }
  VIZLET_EXEC void Reset() { *this = Variant(); }

  /// Returns `function(value, arguments...)`. There must be a value.
  VIZLET_EXEC decltype(auto) CastAndCall(auto&& function, auto&&... arguments) const {
    return Call<0>(*this, function, arguments...);
  }
  VIZLET_EXEC decltype(auto) CastAndCall(auto&& function, auto&&... arguments) {
    return Call<0>(*this, function, arguments...);
  }

private:
  /// `std::visit` may throw, and so does not compile for a GPU.
  template <IdComponent Index>
  VIZLET_EXEC static decltype(auto) Call(auto& self, auto& function, auto&... arguments) {
    if constexpr (Index + 1 < IdComponent{sizeof...(Ts)}) {
      if (self.GetIndex() != Index) return Call<Index + 1>(self, function, arguments...);
    }
    return function(self.template Get<Index>(), arguments...);
  }

  std::variant<std::monostate, Ts...> held_;
};

/// The `Variant` of a list's types.
template <typename L>
using ListAsVariant = ListApply<L, Variant>;

}  // namespace vizlet::exec

namespace vizlet::cont {
using exec::ListAsVariant;
using exec::Variant;
}  // namespace vizlet::cont
