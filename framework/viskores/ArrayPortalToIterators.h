#pragma once

#include <compare>
#include <iterator>

#include <vizlet/exec/detail/ValueReference.h>

namespace vizlet::cont {

/// A random-access iterator over a portal whose values are not plain memory.
template <exec::ArrayPortal Portal>
class IteratorFromArrayPortal {
  using Self = IteratorFromArrayPortal;

public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = typename Portal::ValueType;
  using difference_type = std::ptrdiff_t;
  using reference = decltype(exec::ReferTo(std::declval<const Portal&>(), Id{}));
  using pointer = void;

  IteratorFromArrayPortal() = default;
  explicit IteratorFromArrayPortal(const Portal& portal, Id index = 0) : portal_(portal), index_(index) {}

  reference operator*() const { return exec::ReferTo(portal_, index_); }
  reference operator[](Id steps) const { return exec::ReferTo(portal_, index_ + steps); }

  Self& operator+=(Id steps) {
    index_ += steps;
    return *this;
  }
  Self& operator-=(Id steps) { return *this += -steps; }
  Self& operator++() { return *this += 1; }
  Self& operator--() { return *this -= 1; }
  Self operator++(int) { return Self(portal_, index_++); }
  Self operator--(int) { return Self(portal_, index_--); }
  friend Self operator+(Self from, Id steps) { return from += steps; }
  friend Self operator+(Id steps, Self from) { return from += steps; }
  friend Self operator-(Self from, Id steps) { return from -= steps; }
  friend difference_type operator-(const Self& a, const Self& b) { return a.index_ - b.index_; }
  friend bool operator==(const Self& a, const Self& b) { return a.index_ == b.index_; }
  friend std::strong_ordering operator<=>(const Self& a, const Self& b) { return a.index_ <=> b.index_; }

private:
  Portal portal_;
  Id index_ = 0;
};

/// The ends of a portal for the standard algorithms: pointers where its values are plain memory.
template <exec::ArrayPortal Portal>
auto ArrayPortalToIteratorBegin(const Portal& portal) {
  if constexpr (requires { portal.GetArray(); }) {
    return portal.GetArray();
  } else {
    return IteratorFromArrayPortal<Portal>(portal);
  }
}
template <exec::ArrayPortal Portal>
auto ArrayPortalToIteratorEnd(const Portal& portal) {
  return ArrayPortalToIteratorBegin(portal) + portal.GetNumberOfValues();
}

/// Both ends of a portal.
template <exec::ArrayPortal Portal>
class ArrayPortalToIterators {
public:
  using IteratorType = decltype(ArrayPortalToIteratorBegin(std::declval<Portal>()));

  explicit ArrayPortalToIterators(const Portal& portal) : portal_(portal) {}
  IteratorType GetBegin() const { return ArrayPortalToIteratorBegin(portal_); }
  IteratorType GetEnd() const { return ArrayPortalToIteratorEnd(portal_); }

private:
  Portal portal_;
};

}  // namespace vizlet::cont
