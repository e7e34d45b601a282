#pragma once

#include <concepts>

#include <vizlet/core/Types.h>

namespace vizlet::exec::arg {

/// Gives one run of a worklet its value of an argument, and takes the result back. A specialization has
///
///     ValueType Load(const ThreadIndices& indices, const ExecObjectType& object) const;
///     void Store(const ThreadIndices& indices, const ExecObjectType& object, const ValueType& value) const;
template <typename FetchTag, typename AspectTag, typename ExecObjectType>
struct Fetch;

/// A base for a fetch that has nothing to store.
struct FetchLoadOnly {
  VIZLET_EXEC void Store(const auto&, const auto&, const auto&) const {}
};

/// The aspect of `_1`, `_2` and so on: the argument's own value.
struct AspectTagDefault {};

/// The base of the tags in an `ExecutionSignature`. Each names an `AspectTag`, and the `INDEX` of an
/// argument in the `ControlSignature`, counted from 1.
struct ExecutionSignatureTagBase {};

/// A complete execution signature tag.
template <typename Tag>
concept ExecutionSignatureTag = std::derived_from<Tag, ExecutionSignatureTagBase> && requires {
  typename Tag::AspectTag;
  Tag::INDEX;
};

/// A base that names the aspect and the argument at once.
template <typename Aspect, IdComponent Index = 1>
struct ExecutionSignatureTagOf : ExecutionSignatureTagBase {
  static constexpr IdComponent INDEX = Index;
  using AspectTag = Aspect;
};

/// The object that is fetched from for a tag that names a `PartnerTag`, and so needs two arguments.
/// `OtherFetch` loads the partner's value from `Other`.
template <typename Object, typename OtherFetch, typename OtherObject>
struct WithPartner {
  const Object& Own;
  const OtherObject& Other;
};

/// The value of the argument at this position.
template <IdComponent Index>
struct BasicArg : ExecutionSignatureTagOf<AspectTagDefault, Index> {};

}  // namespace vizlet::exec::arg

namespace vizlet::placeholders {
template <IdComponent Index>
using Arg = exec::arg::BasicArg<Index>;
}

/// Refuses to compile unless the type is an execution signature tag.
#define VIZLET_IS_EXECUTION_SIGNATURE_TAG(...)                                                    \
  static_assert(::std::derived_from<__VA_ARGS__, ::vizlet::exec::arg::ExecutionSignatureTagBase>, \
                #__VA_ARGS__ " is not an ExecutionSignature tag")
