// Finds the first mistake in a call without instantiating anything that would fail, so that the compiler
// reports that one in a few lines.
#pragma once

#include <vizlet/cont/arg/AtomicArray.h>
#include <vizlet/cont/arg/Emit.h>
#include <vizlet/cont/arg/WholeArray.h>
#include <vizlet/cont/data/CastAndCall.h>
#include <vizlet/worklet/KeysArgument.h>
#include <vizlet/worklet/detail/Kernel.h>
#include <vizlet/worklet/detail/Mistakes.h>

namespace vizlet::worklet::detail {

// A finding is a `List` that is empty or starts with a mistake.
template <bool IsRight, typename Mistake>
using Unless = std::conditional_t<IsRight, List<>, List<Mistake>>;
template <typename Finding>
concept Clean = std::is_same_v<Finding, List<>>;

using AnyDevice = cont::DeviceAdapterTagSerial;

template <typename Tag>
struct Refuses {
  template <typename Argument>
  using Type = std::bool_constant<!PassesTypeCheck<Tag, Argument>>;
};

/// The types that an argument may have once it is cast, less those that its tag refuses.
template <typename Tag, typename Argument>
auto FindCandidates() {
  if constexpr (cont::TypeErased<Argument>) {
    using All = typename decltype(cont::detail::WithCandidates(std::declval<const Argument&>()))::Candidates;
    return ListRemoveIf<All, Refuses<Tag>::template Type>{};
  } else {
    return std::conditional_t<PassesTypeCheck<Tag, Argument>, List<Argument>, List<>>{};
  }
}
template <typename Tag, typename Argument>
using Candidates = decltype(FindCandidates<Tag, Argument>());

template <typename KernelType>
using IndicesOf = decltype(std::declval<const KernelType&>().GetThreadIndices(0));
template <typename KernelType, typename Tag>
using Loaded = decltype(typename KernelType::template FetchOf<Tag>{}.Load(
    std::declval<const IndicesOf<KernelType>&>(),
    std::declval<const typename KernelType::template ObjectOf<Tag>&>()));
template <typename KernelType, typename Tag>
concept CanFetch = requires {
  sizeof(typename KernelType::template FetchOf<Tag>);
}
&&requires { typename Loaded<KernelType, Tag>; };

template <typename Worklet, typename KernelType, typename... Tags>
auto DiagnoseFetches(List<Tags...>) {
  using Found = ListAppend<
      Unless<CanFetch<KernelType, Tags>,
             mistake::AspectOnWrongArgument<Tags::INDEX, ControlTagAt<Worklet, Tags::INDEX>, Tags>>...>;
  if constexpr (!Clean<Found>) {
    return Found{};
  } else {
    return Unless<std::is_invocable_v<const Worklet&, Loaded<KernelType, Tags>&...>,
                  mistake::OperatorDoesNotTake<Worklet, std::remove_cvref_t<Loaded<KernelType, Tags>>...>>{};
  }
}

/// For arguments that have been cast, and have passed their type checks.
template <typename Worklet, typename... Arguments, typename... Tags, std::size_t... Indices>
auto DiagnoseTyped(List<Tags...>, std::index_sequence<Indices...>) {
  using Transports = ListAppend < Unless < requires { sizeof(TransportFor<Tags, Arguments, AnyDevice>); }
  , mistake::NoTransportForArgument < Indices + 1, Tags, Arguments >> ... > ;
  constexpr IdComponent domain = Worklet::InputDomain::INDEX;
  using Domain = ListAt<List<Arguments...>, domain - 1>;
  if constexpr (!Clean<Transports>) {
    return Transports{};
  } else if constexpr (Worklet::template Dispatcher<Worklet>::UsesGetInputRange &&
                       !requires(const Domain& object) { Worklet::GetInputRange(object); }) {
    return List<mistake::WrongInputDomain<domain, ControlTagAt<Worklet, domain>, Domain>>{};
  } else {
    using KernelType = KernelFor<Worklet, AnyDevice, Arguments...>;
    return DiagnoseFetches<Worklet, KernelType>(typename KernelType::ParameterTags{});
  }
}

template <typename Worklet, typename... Arguments>
using TypedFinding = decltype(DiagnoseTyped<Worklet, Arguments...>(ControlTags<Worklet>{},
                                                                   std::index_sequence_for<Arguments...>{}));

/// Clean if any choice of one candidate for each argument is; otherwise the first choice's finding.
template <typename Worklet, typename... Chosen>
auto DiagnoseChoices(List<Chosen...>) {
  return TypedFinding<Worklet, Chosen...>{};
}
template <typename Worklet, typename... Chosen, typename First, typename... Others, typename... Rest>
auto DiagnoseChoices(List<Chosen...> chosen, List<First, Others...>, Rest... rest) {
  using Found = decltype(DiagnoseChoices<Worklet>(List<Chosen..., First>{}, rest...));
  if constexpr (Clean<Found> || sizeof...(Others) == 0) {
    return Found{};
  } else {
    return std::conditional_t<Clean<decltype(DiagnoseChoices<Worklet>(chosen, List<Others...>{}, rest...))>,
                              List<>, Found>{};
  }
}

template <typename Tag>
concept ChangesInPlace =
    ListHas < List<cont::arg::TransportTagArrayInOut, cont::arg::TransportTagKeyedValuesInOut,
                   cont::arg::TransportTagAtomicArray, cont::arg::TransportTagWholeArrayInOut>,
typename Tag::TransportTag > ::value;

template <typename Worklet, typename... Arguments, typename... Tags, std::size_t... Indices>
auto DiagnoseArguments(List<Tags...>, std::index_sequence<Indices...>) {
  constexpr bool emits =
      (std::derived_from<typename Tags::TransportTag, cont::arg::TransportTagEmitOut> || ...);
  using Found = ListAppend<
      Unless<!Clean<Candidates<Tags, Arguments>>,
             mistake::WrongArgumentType<Indices + 1, Tags, Arguments>>...,
      Unless<!(emits && ChangesInPlace<Tags>), mistake::ChangedInBothPasses<Indices + 1, Tags>>...>;
  if constexpr (!Clean<Found>) {
    return Found{};
  } else {
    return decltype(DiagnoseChoices<Worklet>(List<>{}, Candidates<Tags, Arguments>{}...)){};
  }
}

template <typename Tag, int Position, int Count>
auto DiagnoseExecutionTag() {
  if constexpr (std::is_void_v<Tag>) {
    return List<>{};
  } else if constexpr (!exec::arg::ExecutionSignatureTag<Tag>) {
    return List<mistake::NotAnExecutionSignatureTag<Position, Tag>>{};
  } else {
    return Unless<(Tag::INDEX >= 0 && Tag::INDEX <= Count),
                  mistake::NoSuchArgument<Tag::INDEX, Tag, Count>>{};
  }
}

template <typename Worklet, typename... Control, std::size_t... Cs, typename... Execution, std::size_t... Es>
auto DiagnoseSignatures(List<Control...>, std::index_sequence<Cs...>, List<Execution...>,
                        std::index_sequence<Es...>) {
  constexpr int count = sizeof...(Control);
  return ListAppend<
      Unless<cont::arg::ControlSignatureTag<Control>, mistake::NotAControlSignatureTag<Cs + 1, Control>>...,
      decltype(DiagnoseExecutionTag<Execution, Es + 1, count>())...,
      decltype(DiagnoseExecutionTag<typename ExecutionSignature<Worklet>::ResultTag, 0, count>()),
      decltype(DiagnoseExecutionTag<typename Worklet::InputDomain, 0, count>())>{};
}

template <typename Tags>
using PositionsOf = std::make_index_sequence<static_cast<std::size_t>(ListSize<Tags>::value)>;

template <typename Worklet, typename... Arguments>
auto Diagnose() {
  using Control = ControlTags<Worklet>;
  using Execution = typename ExecutionSignature<Worklet>::ParameterTags;
  using Found = decltype(DiagnoseSignatures<Worklet>(Control{}, PositionsOf<Control>{}, Execution{},
                                                     PositionsOf<Execution>{}));
  constexpr int given = sizeof...(Arguments);
  constexpr int wanted = ListSize<Control>::value;
  if constexpr (!Clean<Found>) {
    return Found{};
  } else if constexpr (given < wanted) {
    return List<mistake::MissingArgument<given + 1, ListAt<Control, given>>>{};
  } else if constexpr (given > wanted) {
    return List<mistake::SurplusArgument<wanted + 1, ListAt<List<Arguments...>, wanted>,
                                         ListAt<Control, wanted - 1>>>{};
  } else {
    return decltype(DiagnoseArguments<Worklet, Arguments...>(Control{}, PositionsOf<Control>{})){};
  }
}

/// What is wrong with calling a worklet with arguments of these types.
template <typename Worklet, typename... Arguments>
using Finding = decltype(Diagnose<Worklet, std::remove_cvref_t<std::remove_pointer_t<Arguments>>...>());

}  // namespace vizlet::worklet::detail
