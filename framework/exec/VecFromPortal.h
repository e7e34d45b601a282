#pragma once

#include <vizlet/core/VecTraits.h>
#include <vizlet/exec/detail/ValueReference.h>

namespace vizlet {

/// Consecutive values of a portal, seen as a `Vec`. Writing a component writes the array.
template <exec::ArrayPortal Portal>
class VecFromPortal {
public:
  using ComponentType = typename Portal::ValueType;

  VecFromPortal() = default;
  VIZLET_EXEC VecFromPortal(const Portal& portal, IdComponent count, Id first = 0)
      : portal_(portal), first_(first), count_(count) {}

  VIZLET_EXEC IdComponent GetNumberOfComponents() const { return count_; }
  VIZLET_EXEC decltype(auto) operator[](Id index) const {
    VIZLET_CHECK_INDEX(index, count_);
    return exec::ReferTo(portal_, first_ + index);
  }

  template <IdComponent M>
  VIZLET_EXEC void CopyInto(Vec<ComponentType, M>& target) const {
    VecTraits<VecFromPortal>::CopyInto(*this, target);
  }
  template <IdComponent M>
  VIZLET_EXEC operator Vec<ComponentType, M>() const {
    Vec<ComponentType, M> vec{};
    CopyInto(vec);
    return vec;
  }

  /// Writes the components of `source` into the array.
  template <VecLike Source>
  requires exec::WritablePortal<Portal> VIZLET_EXEC VecFromPortal& operator=(const Source& source) {
    for (IdComponent i = 0; i < source.GetNumberOfComponents() && i < count_; ++i)
      portal_.Set(first_ + i, static_cast<ComponentType>(source[i]));
    return *this;
  }

  /// Writes one number into every component.
  VIZLET_EXEC VecFromPortal& operator=(Arithmetic auto value) requires exec::WritablePortal<Portal> {
    for (IdComponent i = 0; i < count_; ++i) portal_.Set(first_ + i, static_cast<ComponentType>(value));
    return *this;
  }

  VIZLET_EXEC const Portal& GetPortal() const { return portal_; }
  VIZLET_EXEC Id GetOffset() const { return first_; }

private:
  Portal portal_;
  Id first_ = 0;
  IdComponent count_ = 0;
};

/// The values of a portal at some indices, seen as a `Vec`: a cell's point values, or a key's values.
/// Each is read when it is asked for.
template <VecLike Indices, exec::ArrayPortal Portal>
class VecFromPortalPermute {
public:
  using ComponentType = typename Portal::ValueType;

  VecFromPortalPermute() = default;
  VIZLET_EXEC VecFromPortalPermute(const Indices& indices, const Portal& portal)
      : indices_(indices), portal_(portal) {}
  VIZLET_EXEC VecFromPortalPermute(const Indices* indices, const Portal& portal)
      : indices_(*indices), portal_(portal) {}

  VIZLET_EXEC IdComponent GetNumberOfComponents() const { return indices_.GetNumberOfComponents(); }
  VIZLET_EXEC decltype(auto) operator[](IdComponent index) const {
    return exec::ReferTo(portal_, indices_[index]);
  }

  template <IdComponent M>
  VIZLET_EXEC void CopyInto(Vec<ComponentType, M>& target) const {
    VecTraits<VecFromPortalPermute>::CopyInto(*this, target);
  }

private:
  Indices indices_;
  Portal portal_;
};

/// Deduces the types of a `VecFromPortalPermute`.
template <VecLike Indices, exec::ArrayPortal Portal>
VIZLET_EXEC VecFromPortalPermute<Indices, Portal> make_VecFromPortalPermute(const Indices* indices,
                                                                            const Portal& portal) {
  return {indices, portal};
}

}  // namespace vizlet
