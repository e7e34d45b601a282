#include <vizlet/comm/Rpc.h>

#include <stdexcept>

#include <fmt/core.h>

#include <vizlet/comm/detail/Job.h>

namespace vizlet::comm::detail {
namespace {

struct ErrorKind {
  bool (*Matches)(const std::exception&);
  void (*Throw)(const std::string&);
};

template <typename Error>
constexpr ErrorKind KindOf{
    [](const std::exception& error) { return dynamic_cast<const Error*>(&error) != nullptr; },
    []([[maybe_unused]] const std::string& message) {
      if constexpr (std::constructible_from<Error, std::string>) {
        throw Error(message);
      } else {
        throw Error();
      }
    }};

/// Each comes before its bases. The last also stands for all that are not here.
constexpr std::array ErrorKinds{KindOf<cont::ErrorBadValue>,
                                KindOf<cont::ErrorBadType>,
                                KindOf<cont::ErrorBadAllocation>,
                                KindOf<cont::ErrorBadDevice>,
                                KindOf<cont::ErrorExecution>,
                                KindOf<cont::ErrorInternal>,
                                KindOf<cont::ErrorFilterExecution>,
                                KindOf<cont::ErrorFile>,
                                KindOf<cont::ErrorPlugin>,
                                KindOf<cont::ErrorUsage>,
                                KindOf<cont::ErrorUserAbort>,
                                KindOf<ErrorBadMessage>,
                                KindOf<cont::Error>,
                                KindOf<std::bad_alloc>,
                                KindOf<std::invalid_argument>,
                                KindOf<std::domain_error>,
                                KindOf<std::length_error>,
                                KindOf<std::out_of_range>,
                                KindOf<std::logic_error>,
                                KindOf<std::range_error>,
                                KindOf<std::overflow_error>,
                                KindOf<std::underflow_error>,
                                KindOf<std::runtime_error>};

/// The result, or the index of an error's kind with its message.
using Answer = std::variant<Message, std::pair<std::size_t, std::string>>;

Answer Run(const Message& call) {
  try {
    Reader in = call.Open();
    return in.Read<Caller>()(in);
  } catch (const std::exception& error) {
    std::size_t kind = 0;
    while (kind + 1 < ErrorKinds.size() && !ErrorKinds[kind].Matches(error)) ++kind;
    return std::pair(kind, std::string(error.what()));
  } catch (...) {
    return std::pair(ErrorKinds.size() - 1,
                     std::string("a call threw something that is not a std::exception"));
  }
}

}  // namespace

Message AnswerCall(const Message& call) { return Serialize(Run(call)); }

Reply StartCall(int rank, const Message& call) {
  Job& job = GetJob();
  if (rank < 0 || rank >= job.GetNumberOfRanks())
    throw cont::ErrorBadValue(fmt::format("rpc: there is no rank {} among {}", rank, job.GetNumberOfRanks()));
  auto reply = std::make_shared<std::optional<Message>>();
  if (rank == job.GetRank()) {
    *reply = AnswerCall(call);
  } else {
    job.Call(rank, call, reply);
  }
  return reply;
}

bool HasArrived(const Reply& reply) {
  GetJob().Poll();
  return reply->has_value();
}

Message TakeResult(const Reply& reply) {
  GetJob().WaitUntil([&] { return reply->has_value(); });
  const Answer answer = Deserialize<Answer>(reply->value_or(Message()));
  if (const auto* error = std::get_if<1>(&answer)) ErrorKinds.at(error->first).Throw(error->second);
  return std::get<Message>(answer);
}

}  // namespace vizlet::comm::detail
