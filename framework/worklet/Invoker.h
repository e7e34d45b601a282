#pragma once

#include <vizlet/worklet/Dispatcher.h>

namespace vizlet::cont {

namespace detail {

template <typename T>
concept ScatterOrMask =
    std::derived_from<T, worklet::internal::ScatterBase> || std::derived_from<T, worklet::internal::MaskBase>;

template <typename T>
concept Worklet = requires {
  typename T::ControlSignature;
  typename T::InputDomain;
};

/// A dispatcher that is no `DispatcherBase` checks its calls in its own way.
template <typename T, typename... Arguments>
concept MistakenCall = requires {
  T::template Dispatcher<T>::UsesGetInputRange;
}
&&!worklet::detail::Clean<worklet::detail::Finding<T, Arguments...>>;

}  // namespace detail

inline namespace VIZLET_COMPILED_FOR {

/// Runs worklets: `invoke(worklet, arguments...)`, with one argument for each tag of its `ControlSignature`.
/// A scatter and a mask, in either order, go between the worklet and the arguments.
class Invoker {
public:
  Invoker() = default;
  explicit Invoker(DeviceAdapterId device) : device_(device) {}

  DeviceAdapterId GetDevice() const { return device_; }

  template <typename Worklet, typename... Arguments>
  void operator()(const Worklet& worklet, const Arguments&... arguments) const {
    if constexpr (!detail::Worklet<Worklet>) {
      mistake::NotAWorklet<Worklet>{};
    } else if constexpr (!std::default_initializable<typename Worklet::ScatterType>) {
      mistake::MissingScatterOrMask<typename Worklet::ScatterType>{};
    } else if constexpr (!std::default_initializable<typename Worklet::MaskType>) {
      mistake::MissingScatterOrMask<typename Worklet::MaskType>{};
    } else if constexpr (detail::MistakenCall<Worklet, Arguments...>) {
      // The dispatcher would say the same, under three more lines of the compiler's.
      ListAt<worklet::detail::Finding<Worklet, Arguments...>, 0>{};
    } else {
      Dispatch(worklet).Invoke(arguments...);
    }
  }

  template <typename Worklet, detail::ScatterOrMask First, typename... Arguments>
  void operator()(const Worklet& worklet, const First& first, const Arguments&... arguments) const {
    Dispatch(worklet, first).Invoke(arguments...);
  }

  template <typename Worklet, detail::ScatterOrMask First, detail::ScatterOrMask Second,
            typename... Arguments>
  void operator()(const Worklet& worklet, const First& first, const Second& second,
                  const Arguments&... arguments) const {
    Dispatch(worklet, first, second).Invoke(arguments...);
  }

private:
  template <detail::Worklet Worklet, detail::ScatterOrMask... Extras>
  auto Dispatch(const Worklet& worklet, const Extras&... extras) const {
    typename Worklet::template Dispatcher<Worklet> dispatcher(worklet, extras...);
    dispatcher.SetDevice(device_);
    return dispatcher;
  }

  DeviceAdapterId device_ = DeviceAdapterTagAny{};
};

}  // namespace VIZLET_COMPILED_FOR
}  // namespace vizlet::cont
