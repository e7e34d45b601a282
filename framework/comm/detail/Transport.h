#pragma once

#include <chrono>

#include <vizlet/comm/Serialize.h>

namespace vizlet::comm::detail {

enum class Subject { Data, Call, Reply, Failure, Told, End };

struct Letter {
  int From;
  Subject About;
  Message Contents;
};

/// Carries messages between ranks. Those from one sender arrive in order; those from different senders in
/// any. No function of it waits.
class VIZLET_EXPORT Transport {
public:
  virtual ~Transport() = default;

  virtual int GetRank() const = 0;
  virtual int GetNumberOfRanks() const = 0;
  /// Starts to send to another rank.
  virtual void Send(int to, Subject about, const Message& contents) = 0;
  /// Moves the transfers along, and gives the next letter that has arrived whole.
  virtual std::optional<Letter> Poll() = 0;
  /// Whether a transfer, to or from here, needs more polls.
  virtual bool IsBusy() const = 0;
  /// Parts from the other ranks, which all do the same. Without it, this process's end ends them too.
  virtual void Close() = 0;
  /// How long the ranks have to stop by themselves after a failure.
  virtual std::chrono::milliseconds GetPatience() const = 0;
};

}  // namespace vizlet::comm::detail
