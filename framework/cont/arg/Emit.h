// An argument to which each run of a worklet adds any number of values: count-then-emit.
#pragma once

#include <vizlet/cont/arg/Array.h>

namespace vizlet::exec {

namespace detail {

/// One chunk's share of an output array. Each chunk has its own copy, so the cursor needs no lock.
template <WritablePortal Portal, bool Writes>
struct EmitChannel {
  Portal Values = {};
  mutable Id Next = 0;
  Id End = 0;
};

template <typename Object>
inline constexpr bool IsEmitChannel = false;
template <WritablePortal Portal, bool Writes>
inline constexpr bool IsEmitChannel<EmitChannel<Portal, Writes>> = true;

}  // namespace detail

/// Adds values to an `EmitOut` array. The worklet is compiled twice: first against an emitter that only
/// counts, so that the compiler drops the work of making the values, then against one that writes. Both
/// passes must add as many; the array holds them in the order of the inputs.
template <WritablePortal Portal, bool Writes>
class Emitter {
public:
  using ValueType = typename Portal::ValueType;
  static constexpr bool IsCounting = !Writes;

  VIZLET_EXEC explicit Emitter(const detail::EmitChannel<Portal, Writes>& channel) : channel_(&channel) {}

  /// Where the next value will be in the array. It means nothing while counting.
  VIZLET_EXEC Id GetNextIndex() const { return channel_->Next; }

  /// Adds a value, and returns its index.
  VIZLET_EXEC Id operator()(const ValueType& value) const {
    if constexpr (Writes) {
      if (channel_->Next < channel_->End) [[likely]]
        channel_->Values.Set(channel_->Next, value);
    }
    return channel_->Next++;
  }

  /// Adds `generate(0)` to `generate(count - 1)`, in that order, and returns the index of the first.
  /// While counting, `generate` is not called at all.
  template <std::integral Count, std::invocable<Count> Generate>
  VIZLET_EXEC Id operator()(Count count, Generate&& generate) const {
    const Id first = channel_->Next;
    channel_->Next += count > 0 ? static_cast<Id>(count) : 0;
    if constexpr (Writes) {
      if (channel_->Next <= channel_->End) [[likely]] {
        for (Count i = 0; i < count; ++i) channel_->Values.Set(first + static_cast<Id>(i), generate(i));
      }
    }
    return first;
  }

private:
  const detail::EmitChannel<Portal, Writes>* channel_;
};

namespace arg {

/// Loads an `Emitter`.
struct FetchTagEmitOut {};

template <WritablePortal Portal, bool Writes>
struct Fetch<FetchTagEmitOut, AspectTagDefault, exec::detail::EmitChannel<Portal, Writes>> : FetchLoadOnly {
  using ValueType = Emitter<Portal, Writes>;
  VIZLET_EXEC ValueType Load(const auto&, const exec::detail::EmitChannel<Portal, Writes>& channel) const {
    return ValueType(channel);
  }
};

}  // namespace arg
}  // namespace vizlet::exec

namespace vizlet::cont::arg {

/// Readies the counting pass. The invoker allocates the array once it knows the total.
struct TransportTagEmitOut {};

template <typename Array, typename Device>
struct Transport<TransportTagEmitOut, Array, Device> {
  using ExecObjectType = exec::detail::EmitChannel<typename Array::WritePortalType, false>;
  ExecObjectType operator()(const Array&, const auto&, Id, Id, Token&) const { return {}; }
};

}  // namespace vizlet::cont::arg
