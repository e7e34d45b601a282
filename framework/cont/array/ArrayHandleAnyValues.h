// Arrays for worklets that are compiled once, whatever the type and the number of a field's components.
// `ReadAs` and `WriteAs` in cont/Components.h make them from fields.
#pragma once

#include <vizlet/cont/array/ArrayHandleAnyFloats.h>
#include <vizlet/core/Matrix.h>

namespace vizlet {

/// One value of a field whose number of components is known only at run time, read as `Float64`s.
class AnyVec {
public:
  using ComponentType = Float64;

  AnyVec() = default;
  VIZLET_EXEC AnyVec(const exec::ArrayPortalAnyNumbers& numbers, Id first, IdComponent count)
      : numbers_(numbers.Values), first_(first), count_(count), type_(numbers.Type) {
    VIZLET_ASSERT(0 <= first && first + count <= numbers.Count);
  }

  VIZLET_EXEC IdComponent GetNumberOfComponents() const { return count_; }
  VIZLET_EXEC Float64 operator[](Id index) const {
    VIZLET_CHECK_INDEX(index, count_);
    return exec::ArrayPortalAnyNumbers{numbers_, first_ + count_, type_}.Get(first_ + index);
  }
  /// The leading components, and zeros for those that it lacks.
  template <Arithmetic T, IdComponent N>
  VIZLET_EXEC operator Vec<T, N>() const {
    Vec<T, N> vec{};
    return vec += *this;
  }

private:
  const void* numbers_ = nullptr;
  Id first_ = 0;
  IdComponent count_ = 0;
  cont::ScalarType type_ = cont::ScalarType::Float64;
};

/// The value that a worklet writes to such a field. Its components are `Float64`s until the run ends, so sums
/// are rounded once. Take it by reference.
class AnyVecOut {
public:
  using ComponentType = Float64;
  /// It has room for this many components. A wider value is written in its array, which holds doubles.
  static constexpr IdComponent MostHeld = 27;

  /// Starts as `initial`. `place` is where the array has the value.
  VIZLET_EXEC AnyVecOut(const AnyVec& initial, IdComponent count, void* place)
      : wide_(count > MostHeld ? static_cast<Float64*>(place) : nullptr), count_(count) {
    *this = initial;
  }
  /// Starts as zeros.
  VIZLET_EXEC AnyVecOut(IdComponent count, void* place)
      : wide_(count > MostHeld ? static_cast<Float64*>(place) : nullptr), count_(count) {
    // A loop of unknown length becomes a call, which would cost more than all the rest of a vector's run.
    held_[0] = held_[1] = held_[2] = 0;
    if (count > 3) *this = 0;
  }
  AnyVecOut(const AnyVecOut&) = delete;

  VIZLET_EXEC IdComponent GetNumberOfComponents() const { return count_; }
  VIZLET_EXEC Float64* GetPointer() { return wide_ != nullptr ? wide_ : held_; }
  VIZLET_EXEC const Float64* GetPointer() const { return wide_ != nullptr ? wide_ : held_; }
  VIZLET_EXEC Float64& operator[](Id index) {
    VIZLET_CHECK_INDEX(index, count_);
    return GetPointer()[index];
  }
  VIZLET_EXEC const Float64& operator[](Id index) const {
    VIZLET_CHECK_INDEX(index, count_);
    return GetPointer()[index];
  }

  /// Takes the components of a `Vec`-like, with zeros for those that it lacks, or one number for all.
  template <typename Source>
  requires VecLike<Source> || Arithmetic<Source> VIZLET_EXEC AnyVecOut& operator=(const Source& source) {
    for (IdComponent i = 0; i < count_; ++i)
      GetPointer()[i] = static_cast<Float64>(detail::ComponentOrZero(source, i));
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies each number onto itself
  VIZLET_EXEC AnyVecOut& operator=(const AnyVecOut& source) {
    operator=<AnyVecOut>(source);
    return *this;
  }

private:
  Float64 held_[MostHeld];
  Float64* wide_;
  IdComponent count_;
};

/// What the values of any numeric array can be read and written as.
template <typename T>
concept AnyValue = std::is_same_v<T, AnyVec> || std::is_same_v<T, Float64> ||
    std::is_same_v<T, Matrix3f_64> || std::is_same_v<T, Vec<Float64, FlatComponentCount<T>>>;

}  // namespace vizlet

namespace vizlet::exec {

/// Reads each `Width` numbers of any type as one `T`.
template <AnyValue T>
struct ArrayPortalAnyValues {
  using ValueType = T;

  ArrayPortalAnyNumbers Numbers;
  IdComponent Width = 1;

  VIZLET_EXEC Id GetNumberOfValues() const { return Numbers.Count / Width; }
  VIZLET_EXEC T Get(Id index) const {
    VIZLET_CHECK_INDEX(index, GetNumberOfValues());
    if constexpr (std::is_same_v<T, AnyVec>) {
      return {Numbers, index * Width, Width};
    } else if constexpr (std::is_same_v<T, Matrix3f_64>) {
      return MatrixFromComponents(AnyVec(Numbers, index * Width, Width));
    } else {
      constexpr IdComponent count = FlatComponentCount<T>;
      T value;
      for (IdComponent i = 0; i < count; ++i)
        VecTraits<T>::SetComponent(value, i, Numbers.Get(index * count + i));
      return value;
    }
  }
};

/// Also writes them, in single or double precision.
template <AnyValue T>
struct ArrayPortalAnyResults : ArrayPortalAnyValues<T> {
  ArrayPortalAnyFloats Floats;

  VIZLET_EXEC void Set(Id index, const T& value) const requires(!std::is_same_v<T, AnyVec>) {
    constexpr IdComponent count = VecTraits<T>::NUM_COMPONENTS;
    for (IdComponent i = 0; i < count; ++i)
      Floats.Set(index * count + i, VecTraits<T>::GetComponent(value, i));
  }
  template <VecLike Value>
  requires std::is_same_v<T, AnyVec> VIZLET_EXEC void Set(Id index, const Value& value) const {
    for (IdComponent i = 0; i < this->Width; ++i)
      Floats.Set(index * this->Width + i, static_cast<Float64>(vizlet::detail::ComponentOrZero(value, i)));
  }

  /// What a worklet changes in the place of a value that it cannot change itself. `Set` stores it.
  VIZLET_EXEC AnyVecOut Open(Id index, CopyFlag keep) const requires std::is_same_v<T, AnyVec> {
    void* const place =
        Floats.IsSingle ? nullptr : static_cast<Float64*>(Floats.Values) + index * this->Width;
    if (keep == CopyFlag::On) return {this->Get(index), this->Width, place};
    return {this->Width, place};
  }
};

}  // namespace vizlet::exec

namespace vizlet::cont {

/// Numbers of any type in groups, which are only read; and numbers of either precision, which are written
/// too.
struct StorageTagAnyValues {};
struct StorageTagAnyResults {};

template <AnyValue T>
class Storage<T, StorageTagAnyValues> {
public:
  using ReadPortalType = exec::ArrayPortalAnyValues<T>;

  Storage<Float64, StorageTagAnyNumbers> Numbers;
  IdComponent Width = 1;

  Id GetNumberOfValues() const { return Numbers.GetNumberOfValues() / Width; }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {Numbers.Read(device, token), Width};
  }
  /// The basic array that an `UnknownArrayHandle` of this holds.
  UnknownArrayHandle GetBasicArray() const { return {Numbers.Type, Width, Numbers.Bytes}; }
};

template <AnyValue T>
class Storage<T, StorageTagAnyResults> : public Storage<T, StorageTagAnyValues> {
public:
  /// Set where values of single precision are too wide for an `AnyVecOut`, and are doubles until they are
  /// taken.
  bool IsRoundedLater = false;

  UnknownArrayHandle GetBasicArray() const {
    const UnknownArrayHandle stored = Storage<T, StorageTagAnyValues>::GetBasicArray();
    return IsRoundedLater ? stored.ConvertTo(ScalarType::Float32) : stored;
  }
  exec::ArrayPortalAnyResults<T> Write(DeviceAdapterId device, Token& token) const {
    const auto& numbers = this->Numbers;
    void* const values = numbers.Bytes.Write(device, token);
    const Id count = numbers.GetNumberOfValues();
    return {{{values, count, numbers.Type, static_cast<Id>(GetSize(numbers.Type))}, this->Width},
            {values, count, numbers.Type == ScalarType::Float32}};
  }
  void Resize(Id count, CopyFlag preserve, Token& token) const {
    this->Numbers.Bytes.Resize(count * this->Width, GetSize(this->Numbers.Type), preserve, token);
  }
};

/// The values of a numeric array as `T`s, without a copy.
template <AnyValue T>
using ArrayHandleAnyValues = ArrayHandle<T, StorageTagAnyValues>;

/// An array of `T`s that is stored in single or double precision, and that a field takes without a copy.
template <AnyValue T>
using ArrayHandleAnyResults = ArrayHandle<T, StorageTagAnyResults>;

namespace detail {

/// The number of components of a `T`; 0 where it has any.
template <AnyValue T>
inline constexpr IdComponent WidthOf = std::is_same_v<T, Matrix3f_64> ? 9 : FlatComponentCount<T>;

/// How results are stored that have `width` components and come from numbers of the type `source`.
constexpr ScalarType ChoosePrecision(ScalarType source, IdComponent width) {
  return source == ScalarType::Float32 && width <= AnyVecOut::MostHeld ? source : ScalarType::Float64;
}

/// Throws `ErrorBadType` unless `values` are numbers with `width` components, or 6 for a matrix. 0 takes any.
VIZLET_EXPORT void CheckReadable(const UnknownArrayHandle& values, IdComponent width, bool isMatrix,
                                 const std::string& subject = "the array");

}  // namespace detail

/// The values of any numeric array as `T`s: `Float64`, `Vec<Float64, N>`, `Matrix3f_64` or `AnyVec`. Throws
/// `ErrorBadType` if they have another number of components.
template <AnyValue T>
ArrayHandleAnyValues<T> ReadAs(const UnknownArrayHandle& values) {
  detail::CheckReadable(values, detail::WidthOf<T>, std::is_same_v<T, Matrix3f_64>);
  return ArrayHandleAnyValues<T>(Storage<T, StorageTagAnyValues>{
      {values.GetBuffer(), values.GetComponentType()}, values.GetNumberOfComponents()});
}

/// An empty array for a worklet's output, in single precision if `source` is and otherwise in double. Only an
/// `AnyVec` needs its number of `components`.
template <AnyValue T>
ArrayHandleAnyResults<T> WriteAs(ScalarType source, IdComponent components = detail::WidthOf<T>) {
  if (components < 1 || (detail::WidthOf<T> != 0 && components != detail::WidthOf<T>))
    throw ErrorBadValue("WriteAs cannot give this type " + std::to_string(components) +
                        " components; WriteAs<AnyVec>(source, count) takes any count from 1 on");
  const ScalarType stored = detail::ChoosePrecision(source, components);
  return ArrayHandleAnyResults<T>(Storage<T, StorageTagAnyResults>{
      {{{}, stored}, components}, source == ScalarType::Float32 && stored != source});
}

/// A copy of a numeric array for a worklet to change, in single precision if it has that and otherwise in
/// double. Throws `ErrorBadType` for another number of components than `T` has.
template <AnyValue T>
ArrayHandleAnyResults<T> ChangeAs(const UnknownArrayHandle& values) {
  detail::CheckReadable(values, detail::WidthOf<T>, false);
  auto storage = WriteAs<T>(values.GetComponentType(), values.GetNumberOfComponents()).GetStorage();
  storage.Numbers.Bytes = values.ConvertTo(storage.Numbers.Type).GetBuffer();
  return ArrayHandleAnyResults<T>(storage);
}

}  // namespace vizlet::cont
