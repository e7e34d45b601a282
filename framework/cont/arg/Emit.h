// An argument to which each run of a worklet adds any number of values: count-then-emit.
#pragma once

#include <vizlet/cont/arg/Array.h>

namespace vizlet::exec {

namespace detail {

/// One chunk's share of an output array. Each chunk has its own copy, so the cursor needs no lock.
struct EmitCursor {
  mutable Id Next = 0;
  Id End = 0;
};

template <WritablePortal Portal, bool Writes>
struct EmitChannel {
  Portal Values = {};
  EmitCursor Cursors[1] = {};
};

/// How many `Cursors` an execution object has: one for each array that it emits to.
template <typename Object>
inline constexpr std::size_t CursorCount = 0;
template <WritablePortal Portal, bool Writes>
inline constexpr std::size_t CursorCount<EmitChannel<Portal, Writes>> = 1;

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
  VIZLET_EXEC Id GetNextIndex() const { return channel_->Cursors[0].Next; }

  /// Adds a value, and returns its index.
  VIZLET_EXEC Id operator()(const ValueType& value) const {
    const detail::EmitCursor& cursor = channel_->Cursors[0];
    if constexpr (Writes) {
      if (cursor.Next < cursor.End) [[likely]]
        channel_->Values.Set(cursor.Next, value);
    }
    return cursor.Next++;
  }

  /// Adds `generate(0)` to `generate(count - 1)`, in that order, and returns the index of the first.
  /// While counting, `generate` is not called at all.
  template <std::integral Count, std::invocable<Count> Generate>
  VIZLET_EXEC Id operator()(Count count, Generate&& generate) const {
    const detail::EmitCursor& cursor = channel_->Cursors[0];
    const Id first = cursor.Next;
    cursor.Next += count > 0 ? static_cast<Id>(count) : 0;
    if constexpr (Writes) {
      if (cursor.Next <= cursor.End) [[likely]] {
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
/// Loads a `MeshEmitter`.
struct FetchTagMeshOut {};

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

/// Passes a `NewMesh`, and readies it for a worklet that visits these elements, or `void`.
struct TypeCheckTagMeshOut {};
template <typename Visit>
struct TransportTagMeshOut : TransportTagEmitOut {};

/// Makes an execution object of the counting pass into that of the writing pass. One that emits allocates its
/// argument, for the `totals` that its cursors came to.
template <typename Object>
struct WritingTransport {
  using ExecObjectType = Object;
  const Object& operator()(const Object& object, const auto&, const Id*, DeviceAdapterId, Token&) const {
    return object;
  }
};

template <exec::WritablePortal Portal>
struct WritingTransport<exec::detail::EmitChannel<Portal, false>> {
  using ExecObjectType = exec::detail::EmitChannel<Portal, true>;
  ExecObjectType operator()(const auto&, const auto& array, const Id* totals, DeviceAdapterId device,
                            Token& token) const {
    return {array.PrepareForOutput(totals[0], device, token)};
  }
};

}  // namespace vizlet::cont::arg
