#pragma once

#include <vizlet/core/VecTraits.h>

namespace vizlet {

/// A `Vec` that starts empty and grows to at most `Capacity` components.
template <typename T, IdComponent Capacity>
class VecVariable {
public:
  using ComponentType = T;

  VecVariable() = default;
  template <VecLike Source>
  VIZLET_EXEC VecVariable(const Source& source) {
    for (IdComponent i = 0; i < source.GetNumberOfComponents(); ++i) Append(source[i]);
  }

  VIZLET_EXEC IdComponent GetNumberOfComponents() const { return size_; }
  VIZLET_EXEC const T& operator[](Id index) const {
    VIZLET_CHECK_INDEX(index, size_);
    return components_[index];
  }
  VIZLET_EXEC T& operator[](Id index) {
    VIZLET_CHECK_INDEX(index, size_);
    return components_[index];
  }
  VIZLET_EXEC const T* GetPointer() const { return components_.GetPointer(); }
  VIZLET_EXEC T* GetPointer() { return components_.GetPointer(); }

  VIZLET_EXEC void Append(const T& value) {
    VIZLET_ASSERT(size_ < Capacity);
    components_[size_++] = value;
  }

  template <IdComponent M>
  VIZLET_EXEC void CopyInto(Vec<T, M>& target) const {
    VecTraits<VecVariable>::CopyInto(*this, target);
  }

private:
  Vec<T, Capacity> components_{};
  IdComponent size_ = 0;
};

}  // namespace vizlet
