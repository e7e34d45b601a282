#pragma once

#include <vizlet/cont/arg/ExecObject.h>
#include <vizlet/core/List.h>

namespace vizlet::worklet::detail {

template <typename Function>
struct Signature;
template <typename Result, typename... Tags>
struct Signature<Result(Tags...)> {
  using ResultTag = Result;
  using ParameterTags = List<Tags...>;
};

template <typename Worklet>
using ControlTags = typename Signature<typename Worklet::ControlSignature>::ParameterTags;

template <std::size_t... Indices>
Signature<void(exec::arg::BasicArg<IdComponent{Indices + 1}>...)> InOrder(std::index_sequence<Indices...>);

/// The worklet's `ExecutionSignature`, or `void(_1, _2, ...)` if it has none.
template <typename Worklet>
struct ExecutionSignature
    : decltype(InOrder(std::make_index_sequence<ListSize<ControlTags<Worklet>>::value>{})) {};
template <typename Worklet>
requires requires { typename Worklet::ExecutionSignature; }
struct ExecutionSignature<Worklet> : Signature<typename Worklet::ExecutionSignature> {};

/// The device is handled as an argument at position 0, before those of the `ControlSignature`.
struct DeviceArgument {
  using FetchTag = exec::arg::FetchTagExecObject;
};

template <typename Worklet, IdComponent Position>
using ControlTagAt = ListAt<ListAppend<List<DeviceArgument>, ControlTags<Worklet>>, Position>;

template <typename... Tags>
constexpr bool NamesDevice(List<Tags...>) {
  return ((Tags::INDEX == 0) || ...);
}

/// A worklet that does not ask for its device gets no trace of it, so one kernel serves all the host's.
template <typename Worklet, typename Device>
using KernelDevice = std::conditional_t<NamesDevice(typename ExecutionSignature<Worklet>::ParameterTags{}),
                                        Device, cont::DeviceAdapterTagAny>;

template <typename ControlTag, typename Argument, typename Device>
using TransportFor = cont::arg::Transport<typename ControlTag::TransportTag, Argument, Device>;

template <typename ControlTag, typename Argument>
concept PassesTypeCheck =
    static_cast<bool>(cont::arg::TypeCheck<typename ControlTag::TypeCheckTag, Argument>::value);

}  // namespace vizlet::worklet::detail
