// What can be wrong with a worklet or a call. The compiler prints the name of the one that is instantiated,
// with its template arguments: the position, the tag and the type.
#pragma once

namespace vizlet::mistake {

template <typename...>
constexpr bool Fine = false;

template <typename Worklet>
struct NotAWorklet {
  static_assert(Fine<Worklet>,
                "derive from a worklet kind, and declare `using ControlSignature = void(...)`");
};
template <int Position, typename Tag>
struct NotAControlSignatureTag {
  static_assert(Fine<Tag>, "a tag derives from ControlSignatureTagBase and names its three tags");
};
template <int Position, typename Tag>
struct NotAnExecutionSignatureTag {
  static_assert(Fine<Tag>, "a tag derives from ExecutionSignatureTagBase and has INDEX and AspectTag");
};
template <int Position, typename Tag, int ArgumentCount>
struct NoSuchArgument {
  static_assert(Fine<Tag>, "this tag points past the end of the ControlSignature");
};
template <int Position, typename Tag>
struct MissingArgument {
  static_assert(Fine<Tag>, "too few arguments: each tag of the ControlSignature needs one");
};
template <int Position, typename Argument, typename LastTag>
struct SurplusArgument {
  static_assert(Fine<Argument>, "too many arguments: the ControlSignature has no tag for this one");
};
template <int Position, typename Tag, typename Argument>
struct WrongArgumentType {
  static_assert(Fine<Tag>, "the argument at this position fails the type check of its tag");
};
template <int Position, typename Tag, typename Argument>
struct NoTransportForArgument {
  static_assert(Fine<Tag>, "the tag has no Transport for this type; an ExecObject needs PrepareForExecution");
};
template <int Position, typename Tag, typename Argument>
struct WrongInputDomain {
  static_assert(Fine<Tag>, "this argument cannot be the input domain; set `using InputDomain = _N`");
};
template <int Position, typename Tag, typename ExecutionTag>
struct AspectOnWrongArgument {
  static_assert(Fine<Tag>, "the argument at this position has no Fetch for this execution tag");
};
template <int Position, typename Tag>
struct ChangedInBothPasses {
  static_assert(Fine<Tag>, "a worklet with an EmitOut runs twice, so it cannot change this in place");
};
template <typename Worklet, typename... Values>
struct OperatorDoesNotTake {
  static_assert(Fine<Worklet>, "the worklet has no const operator() for these values");
};
template <typename ScatterOrMask>
struct MissingScatterOrMask {
  static_assert(Fine<ScatterOrMask>, "pass this scatter or mask after the worklet");
};

}  // namespace vizlet::mistake
