#pragma once

#include <chrono>

#include <vizlet/comm/Serialize.h>

namespace vizlet::comm::detail {

enum class Subject { Data, Call, Reply, Failure, Told, End, Verdict };

struct Letter {
  int From;
  Subject About;
  Message Contents;
};

/// What all ranks do together to their `Memory`, in place. It has `Size` units, of `Unit` bytes each.
struct Collective {
  enum class Operation {
    /// Each unit is a `UInt64`, and becomes the sum of all the ranks'.
    Sum,
    /// All get the first rank's memory.
    Broadcast,
    /// The first rank gets every rank's part. The memory of any other is its part alone.
    Gather,
    /// All get every rank's part.
    AllGather
  };

  Operation Does;
  std::shared_ptr<void> Memory;
  int Unit;
  int Size;
  /// Where each rank's part starts, and its length, in units.
  std::vector<int> Starts = {};
  std::vector<int> Counts = {};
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
  /// Whether a letter, to or from here, needs more polls.
  virtual bool IsBusy() const = 0;
  /// Starts this rank's part in a collective, once that in the last one is over.
  virtual void Start(const Collective& collective) = 0;
  /// Moves the collective along, and gives whether this rank's part is over.
  virtual bool PollCollective() = 0;
  /// Parts from the other ranks, which all do the same. Without it, this process's end ends them too.
  virtual void Close() = 0;
  /// How long the ranks have to stop by themselves after a failure.
  virtual std::chrono::milliseconds GetPatience() const = 0;
};

}  // namespace vizlet::comm::detail
