#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "engine/link/Descriptor.h"

namespace vizlet::engine {

/// One end of a connection between two processes. A large message travels in anonymous shared memory, which
/// the receiver reads in place and which is gone when both processes are.
class Channel {
public:
  /// The sockets for two ends.
  static std::pair<Descriptor, Descriptor> MakeSockets();

  explicit Channel(Descriptor socket);
  ~Channel();

  /// Sends the `size` bytes that `write` makes, or nothing if the other end is closed. Any thread may call
  /// it.
  void Send(std::size_t size, const std::function<void(std::byte*)>& write);

  /// The bytes stay as they are for as long as their owner is held.
  struct Packet {
    std::span<const std::byte> Bytes;
    std::shared_ptr<const void> Owner;
  };
  /// Waits for the next message; none once either end is closed. One thread calls it.
  std::optional<Packet> Receive();

  /// Ends the connection, and any wait in `Receive`.
  void Close();
  int GetSocket() const { return socket_.Get(); }

private:
  class Segment;
  Segment& TakeSegment(std::size_t size);
  std::shared_ptr<std::byte> MapReceived(const Descriptor& file);

  /// A segment of the other end's, known by its inode.
  struct Mapping {
    ino_t File = 0;
    std::shared_ptr<std::byte> Memory;
  };

  Descriptor socket_;
  std::mutex sending_;
  /// Kept for reuse: faulting in fresh pages costs several times as much as the copy.
  std::vector<std::unique_ptr<Segment>> segments_;
  /// The last few, which are likely to come again, the newest first.
  std::vector<Mapping> received_;
};

}  // namespace vizlet::engine
