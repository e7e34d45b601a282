#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/detail/ArrayPortalImplicit.h>
#include <vizlet/exec/detail/ArrayPortalPermutation.h>

namespace vizlet::cont {

namespace detail {

/// The storage of evenly spaced values of another array. `Self::GetPlaces()` says which.
template <typename Self, ArrayHandleType Array>
struct SliceStorage {
  template <typename Values>
  using Portal = exec::ArrayPortalPermutation<exec::ArrayPortalCounting<Id>, Values>;
  using ReadPortalType = Portal<typename Array::ReadPortalType>;

  Array Source;

  Id GetNumberOfValues() const { return static_cast<const Self&>(*this).GetPlaces().Count; }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {static_cast<const Self&>(*this).GetPlaces(), Source.PrepareForInput(device, token)};
  }
  Portal<typename Array::WritePortalType> Write(DeviceAdapterId device,
                                                Token& token) const requires WritableArray<Array> {
    return {static_cast<const Self&>(*this).GetPlaces(), Source.PrepareForInPlace(device, token)};
  }
};

}  // namespace detail

/// Consecutive values of another array.
template <typename Tag>
struct StorageTagView {};
/// The values of another array, last first.
template <typename Tag>
struct StorageTagReverse {};

template <typename T, typename Tag>
class Storage<T, StorageTagView<Tag>>
    : public detail::SliceStorage<Storage<T, StorageTagView<Tag>>, ArrayHandle<T, Tag>> {
public:
  Id First = 0;
  Id Count = 0;

  exec::ArrayPortalCounting<Id> GetPlaces() const { return {First, 1, Count}; }
};

template <typename T, typename Tag>
class Storage<T, StorageTagReverse<Tag>>
    : public detail::SliceStorage<Storage<T, StorageTagReverse<Tag>>, ArrayHandle<T, Tag>> {
public:
  exec::ArrayPortalCounting<Id> GetPlaces() const {
    const Id count = this->Source.GetNumberOfValues();
    return {count - 1, -1, count};
  }
  void Resize(Id count, CopyFlag preserve, Token& token) const {
    this->Source.Allocate(count, preserve, token);
  }
};

/// `count` values of another array, from `first` on. Writes go to that array; it cannot be resized.
template <ArrayHandleType Array>
class ArrayHandleView
    : public ArrayHandle<typename Array::ValueType, StorageTagView<typename Array::StorageTag>> {
public:
  using Superclass = typename ArrayHandleView::ArrayHandle;

  ArrayHandleView() = default;
  ArrayHandleView(const Superclass& array) : Superclass(array) {}
  ArrayHandleView(const Array& source, Id first, Id count)
      : Superclass(typename Superclass::StorageType{{source}, first, count}) {}

  Array GetSourceArray() const { return this->GetStorage().Source; }
  Id GetStartIndex() const { return this->GetStorage().First; }
};

/// Another array from its last value to its first. Writes and resizes go to that array.
template <ArrayHandleType Array>
class ArrayHandleReverse
    : public ArrayHandle<typename Array::ValueType, StorageTagReverse<typename Array::StorageTag>> {
public:
  using Superclass = typename ArrayHandleReverse::ArrayHandle;

  ArrayHandleReverse() = default;
  ArrayHandleReverse(const Superclass& array) : Superclass(array) {}
  ArrayHandleReverse(const Array& source) : Superclass(typename Superclass::StorageType{{source}}) {}

  Array GetSourceArray() const { return this->GetStorage().Source; }
};

/// Make each of the arrays above, deducing its type.
template <ArrayHandleType Array>
ArrayHandleView<Array> make_ArrayHandleView(const Array& source, Id first, Id count) {
  return {source, first, count};
}
template <ArrayHandleType Array>
ArrayHandleReverse<Array> make_ArrayHandleReverse(const Array& source) {
  return ArrayHandleReverse<Array>(source);
}

}  // namespace vizlet::cont
