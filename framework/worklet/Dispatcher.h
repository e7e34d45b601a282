#pragma once

#include <vizlet/worklet/detail/ArgumentErrors.h>
#include <vizlet/worklet/detail/Diagnose.h>
#include <vizlet/worklet/detail/Launch.h>

#if defined(VIZLET_CUDA)
#include <vizlet/worklet/detail/GpuLaunch.h>
#endif

namespace vizlet::worklet {

namespace internal {

/// The arguments of one call, cast to their real types.
template <IdComponent DomainPosition, typename... Arguments>
struct Invocation {
  using InputDomainType = ListAt<List<Arguments...>, DomainPosition - 1>;

  detail::Pack<Arguments...> Parameters;

  const InputDomainType& GetInputDomain() const {
    return detail::Get<static_cast<std::size_t>(DomainPosition - 1)>(Parameters);
  }
};

/// The number of values in an array, or of one kind of element in a cell set, for a dispatcher's `DoInvoke`.
Id SchedulingRange(const cont::ArrayHandleType auto& array) { return array.GetNumberOfValues(); }
auto SchedulingRange(const cont::CellSetType auto& cells, TopologyElement auto element) {
  return cells.GetSchedulingRange(element);
}

inline namespace VIZLET_COMPILED_FOR {

/// The device that a worklet of this source runs on.
inline cont::DeviceAdapterId ChooseDevice([[maybe_unused]] cont::DeviceAdapterId wanted) {
#if defined(VIZLET_CUDA_ONLY)
  return cont::DeviceAdapterTagCuda{};
#else
  return cont::detail::ChooseDevice(wanted, cont::DeviceAdapterTagCuda::IsEnabled);
#endif
}

/// Takes a call through its steps: cast, type check, transport, and the kernel with its fetches. `Derived`
/// has `DoInvoke(invocation)`, which calls `BasicInvoke` with the number of inputs.
template <typename Derived, typename WorkletType, typename BaseWorkletType = WorkletType>
class DispatcherBase {
public:
  using ScatterType = typename WorkletType::ScatterType;
  using MaskType = typename WorkletType::MaskType;
  static constexpr bool UsesGetInputRange = false;

  DispatcherBase(const WorkletType& worklet = WorkletType(), const ScatterType& scatter = ScatterType(),
                 const MaskType& mask = MaskType())
      : Worklet(worklet), Scatter(scatter), Mask(mask) {}
  DispatcherBase(const WorkletType& worklet, const MaskType& mask, const ScatterType& scatter = ScatterType())
      : DispatcherBase(worklet, scatter, mask) {}
  DispatcherBase(const ScatterType& scatter, const MaskType& mask = MaskType())
      : DispatcherBase(WorkletType(), scatter, mask) {}
  DispatcherBase(const MaskType& mask, const ScatterType& scatter = ScatterType())
      : DispatcherBase(WorkletType(), scatter, mask) {}

  void SetDevice(cont::DeviceAdapterId device) { device_ = device; }
  cont::DeviceAdapterId GetDevice() const { return device_; }

  /// Runs the worklet, with one argument (or a pointer to it) for each tag of its `ControlSignature`.
  template <typename... Arguments>
  void Invoke(const Arguments&... arguments) const {
    using Finding = detail::Finding<WorkletType, Arguments...>;
    if constexpr (detail::Clean<Finding>) {
      Cast(detail::Pack<decltype(Pointee(arguments))...>{{Pointee(arguments)}...});
    } else {
      ListAt<Finding, 0>{};
    }
  }

protected:
  /// Runs the worklet on `range` inputs, or on a grid of them.
  template <typename InvocationType>
  void BasicInvoke(InvocationType& invocation, const Id2& range) const {
    BasicInvoke(invocation, Id3(range[0], range[1], 1));
  }
  template <typename InvocationType>
  void BasicInvoke(InvocationType& invocation, const Id3& range) const {
    Start(invocation, range, range[0] * range[1] * range[2]);
  }
  template <typename InvocationType>
  void BasicInvoke(InvocationType& invocation, Id range) const {
    Start(invocation, range, range);
  }

  WorkletType Worklet;
  ScatterType Scatter;
  MaskType Mask;

private:
  template <typename Argument>
  static const auto& Pointee(const Argument& argument) {
    if constexpr (std::is_pointer_v<Argument>) {
      return *argument;
    } else {
      return argument;
    }
  }

  /// Casts the first argument that is not `done` yet.
  template <typename Indices, typename... Given, typename... Done>
  void Cast(const detail::PackOf<Indices, Given...>& given, const Done&... done) const {
    constexpr std::size_t index = sizeof...(Done);
    if constexpr (index == sizeof...(Given)) {
      if constexpr (detail::Clean<detail::TypedFinding<WorkletType, Done...>>) {
        Invocation<WorkletType::InputDomain::INDEX, Done...> invocation{{{done}...}};
        static_cast<const Derived&>(*this).DoInvoke(invocation);
      } else {
        detail::ThrowNotCallable(typeid(WorkletType), {&typeid(Done)...});
      }
    } else {
      using Argument = std::remove_cvref_t<ListAt<List<Given...>, IdComponent{index}>>;
      using Tag = detail::ControlTagAt<WorkletType, IdComponent{index + 1}>;
      const Argument& argument = detail::Get<index>(given);
      if constexpr (!cont::TypeErased<Argument>) {
        Cast(given, done..., argument);
      } else {
        auto erased = cont::detail::WithCandidates(argument);
        if constexpr (std::is_same_v<Argument, cont::UnknownArrayHandle> &&
                      std::is_same_v<typename Tag::TypeCheckTag, cont::arg::TypeCheckTagArrayIn>) {
          // Any fancy array can be read through a basic copy, which saves compiling for each.
          if (cont::IsNumeric(erased.GetComponentType()) &&
              !erased.template IsStorageType<cont::StorageTagBasic>())
            erased = erased.Freeze();
        }
        CastAmong<Tag>(detail::Candidates<Tag, Argument>{}, erased, given, done...);
      }
    }
  }

  template <typename Tag, typename... Types, cont::TypeErased Erased>
  void CastAmong(List<Types...>, const Erased& erased, const auto& given, const auto&... done) const {
    if (!((erased.template CanConvert<Types>() && (Cast(given, done..., As<Types>(erased)), true)) || ...)) {
      detail::ThrowWrongType(typeid(WorkletType), sizeof...(done) + 1, typeid(Tag), erased,
                             {&typeid(Types)...});
    }
  }

  template <cont::ArrayHandleType Array>
  static Array As(const cont::UnknownArrayHandle& array) {
    return array.AsArrayHandle<Array>();
  }
  template <cont::CellSetType Cells>
  static Cells As(const cont::UnknownCellSet& cells) {
    return cells.AsCellSet<Cells>();
  }

  template <typename InvocationType, typename Range>
  void Start(InvocationType& invocation, [[maybe_unused]] const Range& range, Id inputs) const {
    const Id outputs = Scatter.GetOutputRange(inputs);
    const cont::Chunks threads(Mask.GetThreadRange(outputs));
    const cont::DeviceAdapterId device = ChooseDevice(device_);
    const cont::ScopedRuntimeDeviceTracker sameDevice(device);
    cont::Token token;
    const detail::IndexMaps<ScatterType, MaskType> maps{
        Scatter.GetOutputToInputMap(inputs).PrepareForInput(device, token),
        Scatter.GetVisitArray(inputs).PrepareForInput(device, token),
        Mask.GetThreadToOutputMap(outputs).PrepareForInput(device, token)};
    const auto runOn = [&](auto tag, const auto& launch, exec::detail::ErrorSlot* errors) {
      auto kernel =
          MakeKernel(tag, maps, invocation.Parameters, invocation.GetInputDomain(), inputs, outputs, token);
      kernel.Worklet.SetErrorSlot(errors);
      if constexpr (!std::is_same_v<decltype(kernel.Worklet), WorkletType>) kernel.Worklet.InputGrid = range;
      detail::Run(kernel, launch, invocation.Parameters, token);
    };
#if defined(VIZLET_CUDA)
    if (device == cont::DeviceAdapterTagCuda{}) {
      const detail::GpuLaunch launch{threads.Count};
      return runOn(cont::DeviceAdapterTagCuda{}, launch, launch.Errors.GetPointer());
    }
#endif
#if !defined(VIZLET_CUDA_ONLY)
    exec::detail::ErrorSlot errors;
    const detail::Launch<Range> launch{device, threads, range, errors};
    device == cont::DeviceAdapterTagSerial{} ? runOn(cont::DeviceAdapterTagSerial{}, launch, &errors)
                                             : runOn(cont::DeviceAdapterTagTBB{}, launch, &errors);
#endif
  }

  template <cont::DeviceTagType Device, std::size_t... Indices, typename... Arguments>
  detail::KernelFor<WorkletType, Device, Arguments...> MakeKernel(
      Device, const detail::IndexMaps<ScatterType, MaskType>& maps,
      detail::PackOf<std::index_sequence<Indices...>, Arguments...>& arguments, const auto& domain, Id inputs,
      Id outputs, cont::Token& token) const {
    return {Worklet,
            maps,
            {{detail::KernelDevice<WorkletType, Device>{}},
             {TransportArgument<Indices + 1, Device>(detail::Get<Indices>(arguments), domain, inputs, outputs,
                                                     token)}...}};
  }

  template <std::size_t Position, cont::DeviceTagType Device, typename Argument>
  static auto TransportArgument(Argument& argument, const auto& domain, Id inputs, Id outputs,
                                cont::Token& token) {
    using Tag = detail::ControlTagAt<WorkletType, IdComponent{Position}>;
    try {
      return detail::TransportFor<Tag, Argument, Device>{}(argument, domain, inputs, outputs, token);
    } catch (cont::ErrorArgumentSize& error) {
      // A message of the user's own stays word for word.
      detail::AddArgumentContext(error, typeid(WorkletType), Position, typeid(Tag));
      throw;
    }
  }

  cont::DeviceAdapterId device_ = cont::DeviceAdapterTagAny{};
};

}  // namespace VIZLET_COMPILED_FOR
}  // namespace internal

inline namespace VIZLET_COMPILED_FOR {

/// The dispatcher of every worklet whose kind has `GetInputRange`. `cont::Invoker` is the usual way to it.
template <typename Worklet>
class Dispatcher : public internal::DispatcherBase<Dispatcher<Worklet>, Worklet> {
public:
  static constexpr bool UsesGetInputRange = true;

  using internal::DispatcherBase<Dispatcher, Worklet>::DispatcherBase;

  void DoInvoke(auto& invocation) const {
    this->BasicInvoke(invocation, Worklet::GetInputRange(invocation.GetInputDomain()));
  }
};

}  // namespace VIZLET_COMPILED_FOR

/// Viskores' names for it.
template <typename Worklet>
using DispatcherMapField = Dispatcher<Worklet>;
template <typename Worklet>
using DispatcherMapTopology = Dispatcher<Worklet>;
template <typename Worklet>
using DispatcherPointNeighborhood = Dispatcher<Worklet>;
template <typename Worklet>
using DispatcherCellNeighborhood = Dispatcher<Worklet>;
template <typename Worklet>
using DispatcherReduceByKey = Dispatcher<Worklet>;

}  // namespace vizlet::worklet
