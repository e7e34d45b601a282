#pragma once

#include <vizlet/cont/ArrayHandle.h>

namespace vizlet::cont {

/// A basic array that also gives pointers to its values, and takes over memory from elsewhere.
template <typename T>
class ArrayHandleBasic : public ArrayHandle<T> {
public:
  using Superclass = ArrayHandle<T>;

  ArrayHandleBasic() = default;
  ArrayHandleBasic(const Superclass& array) : Superclass(array) {}
  /// Reads and writes `values`, and calls `release(container)` when it is done with them.
  ArrayHandleBasic(T* values, void* container, Id count, void (*release)(void*))
      : Superclass(make_ArrayHandleOver<T>(Buffer::Adopt(values, static_cast<std::size_t>(count) * sizeof(T),
                                                         std::shared_ptr<void>(container, release)))) {}
  ArrayHandleBasic(T* values, Id count, void (*release)(void*))
      : ArrayHandleBasic(values, values, count, release) {}

  /// The first value, valid for as long as a portal would be.
  const T* GetReadPointer() const { return this->ReadPortal().GetArray(); }
  const T* GetReadPointer(Token& token) const { return this->ReadPortal(token).GetArray(); }
  T* GetWritePointer() const { return this->WritePortal().GetArray(); }
  T* GetWritePointer(Token& token) const { return this->WritePortal(token).GetArray(); }
};

}  // namespace vizlet::cont
