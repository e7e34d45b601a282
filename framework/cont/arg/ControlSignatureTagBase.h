#pragma once

#include <concepts>

#include <vizlet/cont/device/Device.h>
#include <vizlet/cont/device/Error.h>
#include <vizlet/cont/device/Token.h>

namespace vizlet::cont::arg {

/// `value` says whether an argument of type `Type` passes the check that the tag names. It is asked after
/// a type-erased argument has been cast. Specialize it for a tag of your own.
template <typename TypeCheckTag, typename Type>
struct TypeCheck {
  static constexpr bool value = false;
};

/// Makes an argument ready for a device. A specialization names the result `ExecObjectType` and has
///
///     ExecObjectType operator()(ContObjectType& object, const InputDomain& domain,
///                               Id inputRange, Id outputRange, Token& token) const;
template <typename TransportTag, typename ContObjectType, typename Device>
struct Transport;

/// The base of the tags in a `ControlSignature`. Each names a `TypeCheckTag`, a `TransportTag` and a
/// `FetchTag`.
struct ControlSignatureTagBase {};

/// A complete control signature tag.
template <typename Tag>
concept ControlSignatureTag = std::derived_from<Tag, ControlSignatureTagBase> && requires {
  typename Tag::TypeCheckTag;
  typename Tag::TransportTag;
  typename Tag::FetchTag;
};

/// A base that names the three tags at once.
template <typename Check, typename Move, typename Load>
struct ControlSignatureTagOf : ControlSignatureTagBase {
  using TypeCheckTag = Check;
  using TransportTag = Move;
  using FetchTag = Load;
};

/// For transports: throws `ErrorArgumentSize` unless the two agree. The invoker adds which argument it is.
inline void CheckArgumentSize(Id found, Id expected, const char* counted) {
  if (found != expected) throw ErrorArgumentSize(found, expected, counted);
}

}  // namespace vizlet::cont::arg

/// Refuses to compile unless the type is a control signature tag.
#define VIZLET_IS_CONTROL_SIGNATURE_TAG(...)                                                    \
  static_assert(::std::derived_from<__VA_ARGS__, ::vizlet::cont::arg::ControlSignatureTagBase>, \
                #__VA_ARGS__ " is not a ControlSignature tag")
