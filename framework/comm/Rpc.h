// Calls a function on another rank.
#pragma once

#include <functional>

#include <vizlet/comm/Serialize.h>

namespace vizlet::comm {

namespace detail {

/// A function, named alike in every process: by the contents of its shared object and its place there.
struct CodeAddress {
  UInt64 ModuleSize;
  UInt64 ModuleChecksum;
  UInt64 Offset;
};
VIZLET_EXPORT CodeAddress DescribeCode(const void* code);
/// Throws `ErrorPlugin` if this process has not loaded that shared object.
VIZLET_EXPORT void* FindCode(const CodeAddress& address);

/// Reads a function and its arguments, calls it, and gives the result.
using Caller = Message (*)(Reader&);
using Reply = std::shared_ptr<std::optional<Message>>;

VIZLET_EXPORT Reply StartCall(int rank, const Message& call);
VIZLET_EXPORT bool HasArrived(const Reply& reply);
/// Waits, and gives the result or throws the exception.
VIZLET_EXPORT Message TakeResult(const Reply& reply);

template <typename Function, typename... Arguments>
Message CallWithMessage(Reader& in) {
  auto function = in.Read<Function>();
  auto arguments = in.Read<std::tuple<Arguments...>>();
  in.ExpectEnd();
  if constexpr (std::is_void_v<std::invoke_result_t<Received<Function>&, Received<Arguments>...>>) {
    std::apply(function, std::move(arguments));
    return Serialize();
  } else {
    return Serialize(std::apply(function, std::move(arguments)));
  }
}

template <typename Result>
struct ResultOfCall : std::type_identity<Received<std::remove_reference_t<Result>>> {};
template <>
struct ResultOfCall<void> : std::type_identity<void> {};

}  // namespace detail

/// A pointer to a function arrives pointing to the same function, wherever the receiver has it.
template <typename Function>
requires std::is_function_v<Function>
struct Serializer<Function*> {
  static void Write(Sink auto& out, Function* function) {
    out(detail::DescribeCode(reinterpret_cast<const void*>(function)));
  }
  static Function* Read(Reader& in) {
    return reinterpret_cast<Function*>(detail::FindCode(in.Read<detail::CodeAddress>()));
  }
};

/// The result of an `rpc`, which may be on its way. Dropping it does not stop the call.
template <typename T>
class future {
public:
  explicit future(detail::Reply reply) : reply_(std::move(reply)) {}

  /// Whether `get` would return at once.
  bool ready() const { return detail::HasArrived(reply_); }
  /// Waits for the result, or throws what the function threw. Vizlet's errors and the standard ones keep
  /// their type; any other keeps its nearest such base, and its message.
  T get() const {
    const Message result = detail::TakeResult(reply_);
    if constexpr (!std::is_void_v<T>) return Deserialize<T>(result);
  }
  /// UPC++'s name for `get`.
  T wait() const { return get(); }

private:
  detail::Reply reply_;
};

/// Calls `function(arguments...)` on `rank`, which must have loaded the same build of the function's program
/// or plugin. The arguments are serialized before this returns. A lambda's captures travel as their bytes, so
/// it captures plain values only, and no references or pointers.
///
/// A call to the caller's own rank runs at once. Another rank runs it when it next waits for a future, in a
/// collective, or at the job's end; so the function may call `rpc` but no collective. A `Barrier` waits for
/// the calls that were made before it.
template <Serializable Function, Serializable... Arguments>
requires std::invocable < Received<Function>
&, Received<Arguments>... > auto rpc(int rank, const Function& function, const Arguments&... arguments) {
  using Result = std::invoke_result_t<Received<Function>&, Received<Arguments>...>;
  const detail::Caller caller = detail::CallWithMessage<Received<Function>, Received<Arguments>...>;
  return future<typename detail::ResultOfCall<Result>::type>(
      detail::StartCall(rank, Serialize(caller, function, arguments...)));
}

}  // namespace vizlet::comm

namespace vizlet {

using comm::future;
using comm::rpc;

}  // namespace vizlet
