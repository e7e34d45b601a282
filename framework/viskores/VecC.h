#pragma once

#include <vizlet/core/VecTraits.h>

namespace vizlet {

/// Someone else's numbers, seen as a `Vec` whose length is known only at run time.
template <typename T>
class VecC {
public:
  using ComponentType = std::remove_const_t<T>;

  VecC() = default;
  VIZLET_EXEC constexpr VecC(T* components, IdComponent count) : components_(components), count_(count) {}
  VIZLET_EXEC constexpr explicit VecC(T& value) : VecC(&value, 1) {}
  template <IdComponent N>
  VIZLET_EXEC constexpr VecC(Vec<ComponentType, N>& vec) : VecC(vec.GetPointer(), N) {}
  template <IdComponent N>
  requires std::is_const_v<T> VIZLET_EXEC constexpr VecC(const Vec<ComponentType, N>& vec)
      : VecC(vec.GetPointer(), N) {}
  template <std::same_as<ComponentType> U>
  requires std::is_const_v<T> VIZLET_EXEC constexpr VecC(const VecC<U>& other)
      : VecC(other.GetPointer(), other.GetNumberOfComponents()) {}

  VIZLET_EXEC constexpr IdComponent GetNumberOfComponents() const { return count_; }
  VIZLET_EXEC constexpr T& operator[](Id index) const {
    VIZLET_CHECK_INDEX(index, GetNumberOfComponents());
    return components_[index];
  }
  VIZLET_EXEC constexpr T* GetPointer() const { return components_; }

  template <IdComponent M>
  VIZLET_EXEC constexpr void CopyInto(Vec<ComponentType, M>& target) const {
    VecTraits<VecC>::CopyInto(*this, target);
  }
  template <IdComponent M>
  VIZLET_EXEC constexpr operator Vec<ComponentType, M>() const {
    Vec<ComponentType, M> vec{};
    CopyInto(vec);
    return vec;
  }

private:
  T* components_ = nullptr;
  IdComponent count_ = 0;
};

/// A `VecC` that only reads.
template <typename T>
using VecCConst = VecC<const T>;

/// A `VecC`, or a `VecCConst` of constant numbers.
template <typename T>
VIZLET_EXEC constexpr VecC<T> make_VecC(T* components, IdComponent count) {
  return {components, count};
}

}  // namespace vizlet
