// The processes that share a job, and what they do together. A process on its own is rank 0 of 1, and all of
// this works there too, so a filter needs one code path.
//
// A collective is called by every rank, in the same order, from the thread that runs the filter. If a rank
// fails instead, those that wait for it throw `ErrorOnOtherRank`.
//
// A filter that declares `GhostLayers >= 0` and has `RunOnTree` or `RunOverTime` may use collectives. It is
// called on every rank with the same tree of blocks. A leaf holds the rank's share of that block, which may
// be empty, with the same fields everywhere; a table's rows are on the first rank. With `GhostLayers >= 1` a
// leaf also holds its neighbours' cells, and every point and cell that another rank owns has the bit 1 in
// `vtkGhostType`. With 0 there are no flags, and a point on a seam is on both sides. Either way, `GetOwned`
// and `GetGlobalIds` say who counts what, and which copies are the same.
#pragma once

#include <map>

#include <vizlet/comm/SerializeData.h>

namespace vizlet::comm {

/// Another rank has failed, and its error is the one that the user is told. Let this one pass.
struct VIZLET_EXPORT ErrorOnOtherRank : cont::Error {
  ErrorOnOtherRank() : Error("another rank has failed") {}
};

/// This process's number, from 0, and how many there are.
VIZLET_EXPORT int GetRank();
VIZLET_EXPORT int GetNumberOfRanks();

/// For each point or cell of a leaf of the running filter's input: 1 if this rank owns it, and 0 if another
/// does. Each has one owner. Not a collective.
VIZLET_EXPORT cont::ArrayHandle<UInt8> GetOwned(const cont::DataSet& leaf,
                                                cont::Field::Association association);

/// For each point or cell of such a leaf, its number in the whole block: the same on every rank that has a
/// copy, and rising with the local index. It is the index that one process would see, except after a filter
/// that makes new points or cells, whose order may depend on the ranks. Not a collective.
VIZLET_EXPORT cont::ArrayHandle<Id> GetGlobalIds(const cont::DataSet& leaf,
                                                 cont::Field::Association association);

namespace detail {

VIZLET_EXPORT std::vector<Message> GatherMessages(const Message& own);
VIZLET_EXPORT std::vector<Message> AllGatherMessages(const Message& own);
VIZLET_EXPORT Message BroadcastMessage(const Message& first);
VIZLET_EXPORT std::map<int, Message> ExchangeMessages(const std::map<int, Message>& outgoing);

template <typename T>
std::vector<Received<T>> DeserializeEach(const std::vector<Message>& messages) {
  std::vector<Received<T>> values;
  values.reserve(messages.size());
  for (const Message& message : messages) values.push_back(Deserialize<T>(message));
  return values;
}

}  // namespace detail

/// Returns once every rank has called it.
VIZLET_EXPORT void Barrier();

/// The first rank's value, on every rank.
template <Serializable T>
Received<T> Broadcast(const T& value) {
  return Deserialize<T>(detail::BroadcastMessage(GetRank() == 0 ? Serialize(value) : Message()));
}

/// Every rank's value, in the order of the ranks, on the first rank. The others get an empty vector.
template <Serializable T>
std::vector<Received<T>> Gather(const T& value) {
  return detail::DeserializeEach<T>(detail::GatherMessages(Serialize(value)));
}

/// Every rank's value, in the order of the ranks, on every rank.
template <Serializable T>
std::vector<Received<T>> AllGather(const T& value) {
  return detail::DeserializeEach<T>(detail::AllGatherMessages(Serialize(value)));
}

/// Every rank's value, folded in the order of the ranks by `total = combine(total, next)`, on every rank.
template <Serializable T, std::invocable<T, const T&> Combine>
T AllReduce(const T& value, Combine combine) {
  const std::vector<Message> all = detail::AllGatherMessages(Serialize(value));
  T total = Deserialize<T>(all[0]);
  for (std::size_t rank = 1; rank < all.size(); ++rank)
    total = combine(std::move(total), Deserialize<T>(all[rank]));
  return total;
}

/// `AllReduce` for each element of vectors that are as long on every rank.
template <Serializable T, std::invocable<const T&, const T&> Combine>
std::vector<T> AllReduceEach(const std::vector<T>& values, Combine combine) {
  return AllReduce(values, [&](std::vector<T> total, const std::vector<T>& next) {
    if (next.size() != total.size())
      throw cont::ErrorBadValue("AllReduceEach needs as many values on every rank");
    for (std::size_t i = 0; i < total.size(); ++i) total[i] = static_cast<T>(combine(total[i], next[i]));
    return total;
  });
}

/// Every rank's elements in one vector, in the order of the ranks, on every rank.
template <Serializable T>
std::vector<T> AllGatherJoined(const std::vector<T>& values) {
  return AllReduce(values, [](std::vector<T> all, const std::vector<T>& next) {
    all.insert(all.end(), next.begin(), next.end());
    return all;
  });
}

/// Sends each value to the rank that is its key, which may be this one, and gives what was sent here by its
/// sender. Ranks that have nothing for each other exchange no message.
template <Serializable T>
std::map<int, Received<T>> Exchange(const std::map<int, T>& outgoing) {
  std::map<int, Message> messages;
  for (const auto& [rank, value] : outgoing) messages.emplace(rank, Serialize(value));
  std::map<int, Received<T>> incoming;
  for (const auto& [rank, message] : detail::ExchangeMessages(messages))
    incoming.emplace(rank, Deserialize<T>(message));
  return incoming;
}

/// The same with one value for every rank, and one from every rank.
template <Serializable T>
std::vector<Received<T>> AllToAll(const std::vector<T>& outgoing) {
  if (std::ssize(outgoing) != GetNumberOfRanks())
    throw cont::ErrorBadValue("AllToAll needs one value for each rank");
  std::map<int, Message> messages;
  for (int rank = 0; rank < GetNumberOfRanks(); ++rank) messages.emplace(rank, Serialize(outgoing[rank]));
  std::vector<Received<T>> incoming;
  incoming.reserve(outgoing.size());
  for (const auto& sent : detail::ExchangeMessages(messages)) incoming.push_back(Deserialize<T>(sent.second));
  return incoming;
}

}  // namespace vizlet::comm
