#include <vizlet/cont/array/UnknownArrayHandle.h>

#include <cstring>

#include <fmt/core.h>

#include <vizlet/cont/device/detail/Gpu.h>
#include <vizlet/core/Text.h>

namespace vizlet::cont {
namespace {

/// Plugins hide their symbols, so one type has a `type_info` in each: only the names agree.
bool SameType(const std::type_info& a, const std::type_info& b) {
  return std::strcmp(a.name(), b.name()) == 0;
}

template <Arithmetic From, Arithmetic To>
void CastAll(std::span<const From> from, std::span<To> to) {
  ForEachRange(std::ssize(from), [in = from.data(), out = to.data()](Id begin, Id end) {
    for (Id i = begin; i < end; ++i)
      out[i] = static_cast<To>(in[i]);  // NOLINT(bugprone-signed-char-misuse): Int8 is a number
  });
}

}  // namespace

detail::ErasedArray::~ErasedArray() = default;

UnknownArrayHandle::UnknownArrayHandle() = default;
UnknownArrayHandle::UnknownArrayHandle(const UnknownArrayHandle&) = default;
UnknownArrayHandle& UnknownArrayHandle::operator=(const UnknownArrayHandle&) = default;
UnknownArrayHandle::~UnknownArrayHandle() = default;

UnknownArrayHandle::UnknownArrayHandle(ScalarType type, IdComponent components, const Buffer& buffer)
    : type_(type), components_(components), buffer_(buffer) {
  if (components < 1 ||
      buffer.GetNumberOfBytes() % (GetSize(type) * static_cast<std::size_t>(components)) != 0) {
    throw ErrorBadValue(fmt::format("{} bytes are not a whole number of values of {}",
                                    buffer.GetNumberOfBytes(), GetValueTypeName()));
  }
}

UnknownArrayHandle::UnknownArrayHandle(std::vector<std::string> strings, IdComponent components)
    : type_(ScalarType::String),
      components_(components),
      strings_(std::make_shared<const std::vector<std::string>>(std::move(strings))) {
  if (components < 1 || std::ssize(*strings_) % components != 0) {
    throw ErrorBadValue(fmt::format("{} strings are not a whole number of values of {} components",
                                    strings_->size(), components));
  }
}

UnknownArrayHandle::UnknownArrayHandle(ScalarType type, IdComponent components,
                                       std::shared_ptr<const detail::ErasedArray> erased)
    : type_(type), components_(components), erased_(std::move(erased)) {}

bool UnknownArrayHandle::IsValid() const { return erased_ || type_ != ScalarType::Other; }

Id UnknownArrayHandle::GetNumberOfValues() const {
  if (erased_) return erased_->GetNumberOfValues();
  if (strings_) return std::ssize(*strings_) / components_;
  return IsValid() ? static_cast<Id>(buffer_.GetNumberOfBytes() / GetSize(type_)) / components_ : 0;
}

std::string UnknownArrayHandle::GetValueTypeName() const {
  if (type_ == ScalarType::Other) return erased_ ? TypeToString(erased_->GetValueType()) : "nothing";
  return components_ == 1 ? std::string(GetName(type_)) : fmt::format("{} x {}", components_, GetName(type_));
}

Buffer UnknownArrayHandle::GetBuffer() const {
  if (!IsNumeric(type_)) throw ErrorBadType("numbers are needed, but the array holds " + GetValueTypeName());
  return erased_ ? erased_->Flatten() : buffer_.Freeze();
}

std::span<const std::string> UnknownArrayHandle::GetStrings() const {
  if (!strings_) throw ErrorBadType("text is needed, but the array holds " + GetValueTypeName());
  return *strings_;
}

UnknownArrayHandle UnknownArrayHandle::Freeze() const {
  if (strings_ || !IsValid()) return *this;
  return {type_, components_, GetBuffer()};
}

UnknownArrayHandle UnknownArrayHandle::ConvertTo(ScalarType type) const {
  if (type == type_) return Freeze();
  const Buffer source = GetBuffer();
  if (detail::Gpu* gpu = detail::FindGpu(); gpu != nullptr && source.IsOnDevice(DeviceAdapterTagCuda{}))
    return {type, components_, gpu->Convert(type_, source, type)};
  UnknownArrayHandle result(type, components_);
  result.Allocate(GetNumberOfValues());
  CallWithScalarType(type_, [&]<typename From>(From) {
    CallWithScalarType(type, [&]<typename To>(To) {
      CastAll(make_ArrayHandleOver<From>(source).ReadSpan(),
              make_ArrayHandleOver<To>(result.buffer_).WriteSpan());
    });
  });
  return result;
}

UnknownArrayHandle UnknownArrayHandle::NewInstance() const {
  if (erased_) return {type_, components_, erased_->NewInstance()};
  return NewInstanceBasic();
}

UnknownArrayHandle UnknownArrayHandle::NewInstanceBasic() const {
  if (strings_) return UnknownArrayHandle(std::vector<std::string>{}, components_);
  if (type_ == ScalarType::Other) return erased_ ? NewInstance() : UnknownArrayHandle();
  return {type_, components_};
}

UnknownArrayHandle UnknownArrayHandle::NewInstanceFloatBasic() const {
  return {ScalarTypeOf<FloatDefault>(), components_};
}

void UnknownArrayHandle::Allocate(Id count, CopyFlag preserve) const {
  if (erased_) return erased_->Allocate(count, preserve);
  if (!IsNumeric(type_)) throw ErrorBadAllocation("cannot resize an array that holds " + GetValueTypeName());
  Token token;
  buffer_.Resize(count, GetSize(type_) * static_cast<std::size_t>(components_), preserve, token);
}

void UnknownArrayHandle::DeepCopyFrom(const UnknownArrayHandle& source) {
  if (!IsValid() || (strings_ && source.strings_)) {
    *this = source.Freeze();
    return;
  }
  if (erased_ || components_ != source.components_) {
    throw ErrorBadType(fmt::format("cannot copy values of {} into {} array of {}", source.GetValueTypeName(),
                                   erased_ ? "a fancy" : "an", GetValueTypeName()));
  }
  make_ArrayHandleOver<UInt8>(buffer_).DeepCopyFrom(
      make_ArrayHandleOver<UInt8>(source.ConvertTo(type_).buffer_));
}

void UnknownArrayHandle::DeepCopyFrom(const UnknownArrayHandle& source) const {
  if (!IsValid() || strings_)
    throw ErrorBadValue(
        "cannot copy into a constant UnknownArrayHandle that holds no array of numbers; give it one first");
  UnknownArrayHandle(*this).DeepCopyFrom(source);
}

bool UnknownArrayHandle::HasErasedValueType(const std::type_info& type) const {
  return erased_ && SameType(erased_->GetValueType(), type);
}

bool UnknownArrayHandle::HasStorageTag(const std::type_info& tag) const {
  return erased_ ? SameType(erased_->GetStorageTag(), tag)
                 : IsNumeric(type_) && SameType(typeid(StorageTagBasic), tag);
}

void UnknownArrayHandle::ThrowBadCast(const std::type_info& wanted) const {
  const std::string storage = erased_ ? " in " + TypeToString(erased_->GetStorageTag()) : "";
  throw ErrorBadType(fmt::format("the array holds {}{}; what fits is {}", GetValueTypeName(), storage,
                                 TypeToString(wanted)));
}

}  // namespace vizlet::cont
