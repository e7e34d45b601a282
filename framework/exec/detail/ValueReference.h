#pragma once

#include <vizlet/exec/ArrayPortal.h>

namespace vizlet::exec {

/// Stands for one value of a portal that has no address to refer to: it reads and writes like a `T&`.
template <WritablePortal Portal>
class ValueReference {
public:
  using ValueType = typename Portal::ValueType;

  VIZLET_EXEC ValueReference(const Portal& portal, Id index) : portal_(portal), index_(index) {}
  ValueReference(const ValueReference&) = default;

  VIZLET_EXEC ValueType Get() const { return portal_.Get(index_); }
  VIZLET_EXEC operator ValueType() const { return Get(); }

  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment): these assign the
  // value
  VIZLET_EXEC const ValueReference& operator=(const ValueType& value) const {
    portal_.Set(index_, value);
    return *this;
  }
  VIZLET_EXEC const ValueReference& operator=(const ValueReference& other) const {
    return *this = other.Get();
  }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

  VIZLET_EXEC const ValueReference& operator+=(const auto& other) const {
    return *this = static_cast<ValueType>(Get() + other);
  }
  VIZLET_EXEC const ValueReference& operator-=(const auto& other) const {
    return *this = static_cast<ValueType>(Get() - other);
  }
  VIZLET_EXEC const ValueReference& operator*=(const auto& other) const {
    return *this = static_cast<ValueType>(Get() * other);
  }
  VIZLET_EXEC const ValueReference& operator/=(const auto& other) const {
    return *this = static_cast<ValueType>(Get() / other);
  }
  VIZLET_EXEC const ValueReference& operator%=(const auto& other) const {
    return *this = static_cast<ValueType>(Get() % other);
  }
  VIZLET_EXEC const ValueReference& operator&=(const auto& other) const {
    return *this = static_cast<ValueType>(Get() & other);
  }
  VIZLET_EXEC const ValueReference& operator|=(const auto& other) const {
    return *this = static_cast<ValueType>(Get() | other);
  }
  VIZLET_EXEC const ValueReference& operator^=(const auto& other) const {
    return *this = static_cast<ValueType>(Get() ^ other);
  }

  VIZLET_EXEC friend void swap(const ValueReference& a,
                               const ValueReference& b) {  // NOLINT(readability-identifier-naming)
    const ValueType first = a;
    a = b;
    b = first;
  }

private:
  Portal portal_;
  Id index_;
};

/// The best way to name one value of a portal: a true reference where the portal has `At(index)`, a
/// `ValueReference` where it can otherwise be written, and the value itself where it cannot.
template <ArrayPortal Portal>
VIZLET_EXEC decltype(auto) ReferTo(const Portal& portal, Id index) {
  if constexpr (!WritablePortal<Portal>) {
    return portal.Get(index);
  } else if constexpr (requires { portal.At(index); }) {
    return portal.At(index);
  } else {
    return ValueReference<Portal>(portal, index);
  }
}

}  // namespace vizlet::exec
