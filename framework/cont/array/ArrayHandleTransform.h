#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/cont/device/detail/Prepared.h>
#include <vizlet/exec/detail/ArrayPortalTransform.h>

namespace vizlet::cont {

namespace detail {

template <typename T, ArrayHandleType Array, typename Function, typename Inverse>
struct TransformStorage {
  using ReadPortalType =
      exec::ArrayPortalTransform<T, typename Array::ReadPortalType, PreparedType<Function>>;
  using WritePortalType = exec::ArrayPortalTransform<T, typename Array::WritePortalType,
                                                     PreparedType<Function>, PreparedType<Inverse>>;

  Array Source;
  Function Forward{};
  Inverse Backward{};

  Id GetNumberOfValues() const { return Source.GetNumberOfValues(); }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {Source.PrepareForInput(device, token), Prepared(Forward, device, token), {}};
  }
  WritePortalType Write(DeviceAdapterId device,
                        Token& token) const requires exec::WritablePortal<WritePortalType> {
    return {Source.PrepareForInPlace(device, token), Prepared(Forward, device, token),
            Prepared(Backward, device, token)};
  }
  void Resize(Id count, CopyFlag preserve,
              Token& token) const requires exec::WritablePortal<WritePortalType> {
    Source.Allocate(count, preserve, token);
  }
};

template <ArrayHandleType Array, typename Function>
using TransformedValue = std::remove_cvref_t<
    std::invoke_result_t<const PreparedType<Function>&, typename Array::ReadPortalType::ValueType>>;

}  // namespace detail

/// The values of another array through a function.
template <ArrayHandleType Array, typename Function, typename Inverse>
struct StorageTagTransform {};
/// The values of an array of another type.
template <typename Source, typename Tag>
struct StorageTagCast {};

template <typename T, typename Array, typename Function, typename Inverse>
class Storage<T, StorageTagTransform<Array, Function, Inverse>>
    : public detail::TransformStorage<T, Array, Function, Inverse> {};
template <typename T, typename Source, typename Tag>
class Storage<T, StorageTagCast<Source, Tag>>
    : public detail::TransformStorage<T, ArrayHandle<Source, Tag>, exec::CastTo<T>, exec::CastTo<Source>> {
public:
  /// A type-erased array that holds the source gives the cast.
  static bool CanView(const auto& unknown) { return unknown.template CanConvert<ArrayHandle<Source, Tag>>(); }
  static Storage View(const auto& unknown) {
    return {{unknown.template AsArrayHandle<ArrayHandle<Source, Tag>>()}};
  }
};

/// The array of `function(source[i])`. Given an inverse, writes and resizes go to the source. Either
/// function may be an execution object.
template <ArrayHandleType Array, typename Function, typename Inverse = exec::NoInverse>
class ArrayHandleTransform : public ArrayHandle<detail::TransformedValue<Array, Function>,
                                                StorageTagTransform<Array, Function, Inverse>> {
public:
  using Superclass = typename ArrayHandleTransform::ArrayHandle;

  ArrayHandleTransform() = default;
  ArrayHandleTransform(const Superclass& array) : Superclass(array) {}
  ArrayHandleTransform(const Array& source, const Function& function = {}, const Inverse& inverse = {})
      : Superclass(typename Superclass::StorageType{{source, function, inverse}}) {}

  Array GetTransformedArray() const { return this->GetStorage().Source; }
  Function GetFunctor() const { return this->GetStorage().Forward; }
  Inverse GetInverseFunctor() const { return this->GetStorage().Backward; }
};

/// Another array with its values cast to `T`. Writes and resizes go to that array.
template <typename T, ArrayHandleType Array>
class ArrayHandleCast
    : public ArrayHandle<T, StorageTagCast<typename Array::ValueType, typename Array::StorageTag>> {
public:
  using Superclass = typename ArrayHandleCast::ArrayHandle;

  ArrayHandleCast() = default;
  ArrayHandleCast(const Superclass& array) : Superclass(array) {}
  ArrayHandleCast(const ArrayHandle<typename Array::ValueType, typename Array::StorageTag>& source)
      : Superclass(typename Superclass::StorageType{{source}}) {}

  Array GetSourceArray() const { return this->GetStorage().Source; }
};

/// Deduces the types of an `ArrayHandleTransform`.
template <ArrayHandleType Array, typename Function, typename Inverse = exec::NoInverse>
ArrayHandleTransform<Array, Function, Inverse> make_ArrayHandleTransform(const Array& source,
                                                                         Function function,
                                                                         Inverse inverse = {}) {
  return {source, function, inverse};
}

/// An `ArrayHandleCast`, or the array itself if it holds `T`.
template <typename T, ArrayHandleType Array>
auto make_ArrayHandleCast(const Array& source, const T& = {}) {
  return std::conditional_t<std::is_same_v<T, typename Array::ValueType>, Array, ArrayHandleCast<T, Array>>(
      source);
}

}  // namespace vizlet::cont
