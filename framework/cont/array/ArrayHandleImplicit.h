#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/detail/ArrayPortalImplicit.h>

namespace vizlet::cont {

namespace detail {

/// The storage of an array that needs no memory, since its portal works out each value.
template <exec::ArrayPortal Portal>
struct PortalStorage {
  using ReadPortalType = Portal;

  Portal Values;

  Id GetNumberOfValues() const { return Values.GetNumberOfValues(); }
  Portal Read(DeviceAdapterId, Token&) const { return Values; }
};

}  // namespace detail

/// The values that a portal works out.
template <exec::ArrayPortal Portal>
struct StorageTagImplicit {};
/// One value, many times.
struct StorageTagConstant {};
/// Values that rise by equal steps.
struct StorageTagCounting {};
/// 0, 1, 2 and so on.
struct StorageTagIndex {};

template <typename T, typename Portal>
class Storage<T, StorageTagImplicit<Portal>> : public detail::PortalStorage<Portal> {};
template <typename T>
class Storage<T, StorageTagConstant> : public detail::PortalStorage<exec::ArrayPortalConstant<T>> {};
template <typename T>
class Storage<T, StorageTagCounting> : public detail::PortalStorage<exec::ArrayPortalCounting<T>> {};
template <>
class Storage<Id, StorageTagIndex> : public detail::PortalStorage<exec::ArrayPortalIndex> {};

/// The read-only array of `function(index)`.
template <std::invocable<Id> Function>
class ArrayHandleImplicit : public ArrayHandle<typename exec::ArrayPortalImplicit<Function>::ValueType,
                                               StorageTagImplicit<exec::ArrayPortalImplicit<Function>>> {
public:
  using Superclass = typename ArrayHandleImplicit::ArrayHandle;

  ArrayHandleImplicit() = default;
  ArrayHandleImplicit(const Superclass& array) : Superclass(array) {}
  ArrayHandleImplicit(const Function& function, Id count)
      : Superclass(typename Superclass::StorageType{{{function, count}}}) {}
};

/// A read-only array with one value at every index.
template <typename T>
class ArrayHandleConstant : public ArrayHandle<T, StorageTagConstant> {
public:
  using Superclass = ArrayHandle<T, StorageTagConstant>;

  ArrayHandleConstant() = default;
  ArrayHandleConstant(const Superclass& array) : Superclass(array) {}
  ArrayHandleConstant(const T& value, Id count = 0)
      : Superclass(typename Superclass::StorageType{{{value, count}}}) {}

  T GetValue() const { return this->GetStorage().Values.Value; }
};

/// The read-only array of `start + index * step`.
template <typename T>
class ArrayHandleCounting : public ArrayHandle<T, StorageTagCounting> {
public:
  using Superclass = ArrayHandle<T, StorageTagCounting>;

  ArrayHandleCounting() = default;
  ArrayHandleCounting(const Superclass& array) : Superclass(array) {}
  ArrayHandleCounting(const T& start, const T& step, Id count)
      : Superclass(typename Superclass::StorageType{{{start, step, count}}}) {}

  T GetStart() const { return this->GetStorage().Values.Start; }
  T GetStep() const { return this->GetStorage().Values.Step; }
};

/// The read-only array whose values are its indices.
class ArrayHandleIndex : public ArrayHandle<Id, StorageTagIndex> {
public:
  using Superclass = ArrayHandle<Id, StorageTagIndex>;

  ArrayHandleIndex() = default;
  ArrayHandleIndex(const Superclass& array) : Superclass(array) {}
  ArrayHandleIndex(Id count) : Superclass(StorageType{{{count}}}) {}
};

/// Make each of the arrays above, deducing its type.
template <std::invocable<Id> Function>
ArrayHandleImplicit<Function> make_ArrayHandleImplicit(Function function, Id count) {
  return {function, count};
}
template <typename T>
ArrayHandleConstant<T> make_ArrayHandleConstant(T value, Id count) {
  return {value, count};
}
template <typename T>
ArrayHandleCounting<T> make_ArrayHandleCounting(T start, T step, Id count) {
  return {start, step, count};
}
inline ArrayHandleIndex make_ArrayHandleIndex(Id count) { return count; }

}  // namespace vizlet::cont
