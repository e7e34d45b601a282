#pragma once

#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <typeinfo>
#include <vector>

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/cont/device/ScalarType.h>
#include <vizlet/core/TypeList.h>

namespace vizlet::cont {

class UnknownArrayHandle;
template <typename ValueTypes, typename StorageTags>
class UncertainArrayHandle;

using StorageListBasic = List<StorageTagBasic>;

/// Basic storage whose number of components is not part of its type. See `ArrayHandleRuntimeVec`.
struct StorageTagRuntimeVec {};

namespace detail {

template <typename T>
inline constexpr ScalarType ComponentTypeOf = NumericValue<T>
                                                  ? ScalarTypeOf<typename VecTraits<T>::BaseComponentType>()
                                                  : ScalarType::Other;

/// Basic arrays of numbers are described by an enum and a count, so they need no code of their own and
/// mean the same in every plugin.
template <typename T, typename Tag>
inline constexpr bool IsFlat = std::is_same_v<Tag, StorageTagBasic>&& ComponentTypeOf<T> != ScalarType::Other;

/// Any other array is kept as it is, behind this interface.
struct VIZLET_EXPORT ErasedArray {
  virtual ~ErasedArray();
  virtual const std::type_info& GetValueType() const = 0;
  virtual const std::type_info& GetStorageTag() const = 0;
  virtual Id GetNumberOfValues() const = 0;
  virtual void Allocate(Id count, CopyFlag preserve) const = 0;
  virtual std::shared_ptr<const ErasedArray> NewInstance() const = 0;
  /// The values one after the other, if they are numeric.
  virtual Buffer Flatten() const = 0;
};

template <typename T, typename Tag>
struct TypedArray final : ErasedArray {
  ArrayHandle<T, Tag> Array;

  explicit TypedArray(const ArrayHandle<T, Tag>& array) : Array(array) {}
  const std::type_info& GetValueType() const override { return typeid(T); }
  const std::type_info& GetStorageTag() const override { return typeid(Tag); }
  Id GetNumberOfValues() const override { return Array.GetNumberOfValues(); }
  void Allocate(Id count, CopyFlag preserve) const override { Array.Allocate(count, preserve); }
  std::shared_ptr<const ErasedArray> NewInstance() const override {
    return std::make_shared<TypedArray>(ArrayHandle<T, Tag>{});
  }
  Buffer Flatten() const override {
    if constexpr (NumericValue<T>) return Snapshot(Array).GetStorage().GetBuffer();
    return {};
  }
};

template <typename T, typename Tag>
concept StorageExists = requires {
  sizeof(Storage<T, Tag>);
};

/// An array whose storage can be laid over arrays of other types, through its `CanView` and `View`.
template <typename Array>
concept ViewsOthers = requires(const UnknownArrayHandle& other) {
  Array::StorageType::CanView(other);
};

/// Every `ArrayHandle<T, Tag>` that exists for a `T` of one list and a `Tag` of the other.
template <typename ValueTypes, typename StorageTags>
struct ArrayTypes;
template <typename... Ts, typename... Tags>
struct ArrayTypes<List<Ts...>, List<Tags...>> {
  template <typename T>
  using With = ListAppend<std::conditional_t<StorageExists<T, Tags>, List<ArrayHandle<T, Tags>>, List<>>...>;
  using type = ListAppend<With<Ts>...>;
};

}  // namespace detail

/// An array whose type is known only at run time. It shares its values with the handle it was made from.
class VIZLET_EXPORT UnknownArrayHandle {
public:
  /// Holds no array at all.
  UnknownArrayHandle();
  UnknownArrayHandle(const UnknownArrayHandle&);
  UnknownArrayHandle& operator=(const UnknownArrayHandle&);
  ~UnknownArrayHandle();

  template <typename T, typename Tag>
  UnknownArrayHandle(const ArrayHandle<T, Tag>& array) : UnknownArrayHandle(Erase(array)) {}

  /// A basic array of any number of components. Without `buffer`, it is empty.
  UnknownArrayHandle(ScalarType type, IdComponent components, const Buffer& buffer = {});

  /// A read-only array of text, `components` strings to a value.
  explicit UnknownArrayHandle(std::vector<std::string> strings, IdComponent components = 1);

  bool IsValid() const;
  Id GetNumberOfValues() const;
  ScalarType GetComponentType() const { return type_; }
  /// The numbers (or strings) in each value; 0 for a type of the user's own.
  IdComponent GetNumberOfComponents() const { return components_; }
  IdComponent GetNumberOfComponentsFlat() const { return components_; }
  /// The type of a value, for messages: "float32", "3 x float64".
  std::string GetValueTypeName() const;
  /// The type of one number, of the storage, and of the whole array.
  std::string GetBaseComponentTypeName() const;
  std::string GetStorageTypeName() const;
  std::string GetArrayTypeName() const;
  /// Prints one line with the type, size and values: only three from each end, unless `full`.
  void PrintSummary(std::ostream& out, bool full = false) const;

  template <typename T>
  bool IsBaseComponentType() const {
    return type_ != ScalarType::Other && type_ == ScalarTypeOf<T>();
  }
  template <typename T>
  bool IsValueType() const {
    if constexpr (detail::ComponentTypeOf<T> != ScalarType::Other) {
      return type_ == detail::ComponentTypeOf<T> && components_ == FlatComponentCount<T>;
    } else {
      return HasErasedValueType(typeid(T));
    }
  }
  template <typename Tag>
  bool IsStorageType() const {
    return HasStorageTag(typeid(Tag));
  }
  template <ArrayHandleType Array>
  bool IsType() const {
    return IsValueType<typename Array::ValueType>() && IsStorageType<typename Array::StorageTag>();
  }
  template <ArrayHandleType Array>
  bool CanConvert() const {
    if constexpr (std::is_same_v<typename Array::StorageTag, StorageTagRuntimeVec>) {
      return IsBaseComponentType<typename Array::ValueType::ComponentType>() && !erased_;
    } else if constexpr (detail::ViewsOthers<Array>) {
      return IsType<Array>() || Array::StorageType::CanView(*this);
    } else {
      return IsType<Array>();
    }
  }

  /// The array with its type. Throws `ErrorBadType` if it has another.
  template <ArrayHandleType Array>
  Array AsArrayHandle() const {
    using T = typename Array::ValueType;
    using Tag = typename Array::StorageTag;
    if (!CanConvert<Array>()) ThrowBadCast(typeid(Array));
    if constexpr (std::is_same_v<Tag, StorageTagRuntimeVec>) {
      return Array(
          ArrayHandle<T, Tag>({make_ArrayHandleOver<typename T::ComponentType>(buffer_), components_}));
    } else if constexpr (detail::IsFlat<T, Tag>) {
      return Array(make_ArrayHandleOver<T>(buffer_));
    } else {
      if constexpr (detail::ViewsOthers<Array>) {
        if (!IsType<Array>()) return Array(ArrayHandle<T, Tag>(Array::StorageType::View(*this)));
      }
      return Array(static_cast<const detail::TypedArray<T, Tag>&>(*erased_).Array);
    }
  }
  template <ArrayHandleType Array>
  void AsArrayHandle(Array& array) const {
    array = AsArrayHandle<Array>();
  }

  /// All the components, one after the other, as a snapshot. Throws `ErrorBadType` unless they are `T`.
  template <Arithmetic T>
  ArrayHandle<T> GetComponents() const {
    if (!IsBaseComponentType<T>()) ThrowBadCast(typeid(T));
    return make_ArrayHandleOver<T>(GetBuffer());
  }
  /// The same for any numeric array, as bytes.
  Buffer GetBuffer() const;
  /// The bytes of a basic array themselves, so that writing or resizing them changes this array.
  const Buffer& GetSharedBuffer() const { return buffer_; }
  /// All the strings. Throws `ErrorBadType` unless the array holds text.
  std::span<const std::string> GetStrings() const;

  /// Calls `function(array, arguments...)` with the typed array, which must be one that the lists make.
  template <typename ValueTypes, typename StorageTags, typename Function, typename... Arguments>
  void CastAndCallForTypes(Function&& function, Arguments&&... arguments) const {
    if (!TryTypes(typename detail::ArrayTypes<ValueTypes, StorageTags>::type{}, function, arguments...)) {
      ThrowBadCast(typeid(ValueTypes));
    }
  }

  /// The same, but an array of another type is first copied to `FloatDefault`.
  template <typename ValueTypes, typename StorageTags, typename Function, typename... Arguments>
  void CastAndCallForTypesWithFloatFallback(Function&& function, Arguments&&... arguments) const {
    if (TryTypes(typename detail::ArrayTypes<ValueTypes, StorageTags>::type{}, function, arguments...))
      return;
    ConvertTo(ScalarTypeOf<FloatDefault>())
        .CastAndCallForTypes<ValueTypes, StorageTags>(function, arguments...);
  }

  /// The values as an `ArrayHandleRuntimeVec<T>`, or one component of them, sharing a basic array's
  /// memory and copying any other's. These three are defined in `ArrayHandleRuntimeVec.h`.
  template <Arithmetic T>
  auto ExtractArrayFromComponents(CopyFlag mayCopy = CopyFlag::On) const;
  template <Arithmetic T>
  auto ExtractComponent(IdComponent component, CopyFlag mayCopy = CopyFlag::On) const;
  /// Calls `function(array, arguments...)` with the first of those, whatever the type of the numbers.
  template <typename Function, typename... Arguments>
  void CastAndCallWithExtractedArray(Function&& function, Arguments&&... arguments) const;
  /// The values as an `ArrayHandleSOAStride<T>`, in whose header it is defined.
  template <NumericValue T>
  auto ExtractArrayWithValueType(CopyFlag mayCopy = CopyFlag::On) const;

  /// The same array, with the types that a worklet is to be compiled for.
  template <typename ValueTypes, typename StorageTags = StorageListBasic>
  UncertainArrayHandle<ValueTypes, StorageTags> ResetTypes(ValueTypes = {}, StorageTags = {}) const {
    return UncertainArrayHandle<ValueTypes, StorageTags>(*this);
  }

  /// A basic array with today's values, which later writes do not change. See `Snapshot`.
  UnknownArrayHandle Freeze() const;
  /// A snapshot whose components are cast to `type`. It costs nothing if they have that type.
  UnknownArrayHandle ConvertTo(ScalarType type) const;

  /// Empty arrays: of the same type; of the same values in basic storage; of `FloatDefault` components.
  UnknownArrayHandle NewInstance() const;
  UnknownArrayHandle NewInstanceBasic() const;
  UnknownArrayHandle NewInstanceFloatBasic() const;

  void Allocate(Id count, CopyFlag preserve = CopyFlag::Off) const;

  /// Takes the values of `source`, cast to this array's type, or with their own if there is no array yet.
  void DeepCopyFrom(const UnknownArrayHandle& source);
  /// A constant handle copies into the array of numbers that it holds, and throws `ErrorBadValue` without
  /// one.
  void DeepCopyFrom(const UnknownArrayHandle& source) const;
  /// The same, which costs nothing until one of the two is written if the types agree.
  void CopyShallowIfPossible(const UnknownArrayHandle& source) {
    *this = IsValid() ? source.ConvertTo(type_) : source;
  }

  void ReleaseResources() const { Allocate(0); }
  void ReleaseResourcesExecution() const {}

private:
  UnknownArrayHandle(ScalarType type, IdComponent components,
                     std::shared_ptr<const detail::ErasedArray> erased);

  template <typename T, typename Tag>
  static UnknownArrayHandle Erase(const ArrayHandle<T, Tag>& array) {
    if constexpr (std::is_same_v<Tag, StorageTagRuntimeVec>) {
      return {ScalarTypeOf<typename T::ComponentType>(), array.GetStorage().Width,
              array.GetStorage().Components.GetStorage().GetBuffer()};
    } else if constexpr (requires { array.GetStorage().GetBasicArray(); }) {
      return array.GetStorage().GetBasicArray();
    } else if constexpr (detail::IsFlat<T, Tag>) {
      return {detail::ComponentTypeOf<T>, FlatComponentCount<T>, array.GetStorage().GetBuffer()};
    } else {
      return {detail::ComponentTypeOf<T>, FlatComponentCount<T>,
              std::make_shared<detail::TypedArray<T, Tag>>(array)};
    }
  }

  template <typename... Arrays, typename Function, typename... Arguments>
  bool TryTypes(List<Arrays...>, Function& function, Arguments&... arguments) const {
    return (TryType<Arrays>(function, arguments...) || ...);
  }
  template <ArrayHandleType Array, typename Function, typename... Arguments>
  bool TryType(Function& function, Arguments&... arguments) const {
    if (!CanConvert<Array>()) return false;
    Array array = AsArrayHandle<Array>();
    function(array, arguments...);
    return true;
  }

  bool HasErasedValueType(const std::type_info& type) const;
  bool HasStorageTag(const std::type_info& tag) const;
  [[noreturn]] void ThrowBadCast(const std::type_info& wanted) const;

  ScalarType type_ = ScalarType::Other;
  IdComponent components_ = 0;
  Buffer buffer_;
  std::shared_ptr<const std::vector<std::string>> strings_;
  std::shared_ptr<const detail::ErasedArray> erased_;
};

/// A type-erased array that is one of a few types. A worklet that is given one is compiled for each.
template <typename ValueTypes, typename StorageTags>
class UncertainArrayHandle : public UnknownArrayHandle {
public:
  /// The array types that it may hold.
  using Candidates = typename detail::ArrayTypes<ValueTypes, StorageTags>::type;

  UncertainArrayHandle() = default;
  UncertainArrayHandle(const UnknownArrayHandle& array) : UnknownArrayHandle(array) {}
  template <typename T, typename Tag>
  UncertainArrayHandle(const ArrayHandle<T, Tag>& array) : UnknownArrayHandle(array) {}

  UncertainArrayHandle NewInstance() const { return UnknownArrayHandle::NewInstance(); }

  /// Calls `function(array, arguments...)` with the typed array.
  template <typename Function, typename... Arguments>
  void CastAndCall(Function&& function, Arguments&&... arguments) const {
    CastAndCallForTypes<ValueTypes, StorageTags>(function, arguments...);
  }
  template <typename Function, typename... Arguments>
  void CastAndCallWithFloatFallback(Function&& function, Arguments&&... arguments) const {
    CastAndCallForTypesWithFloatFallback<ValueTypes, StorageTags>(function, arguments...);
  }
};

}  // namespace vizlet::cont
