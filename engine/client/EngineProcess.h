#pragma once

#include <thread>

#include "engine/client/Child.h"
#include "engine/link/Protocol.h"

namespace vizlet::engine {

/// In the cause of an engine's end, what starts the words on where in a plugin it crashed.
inline constexpr const char* FaultPlaceMark = "; it happened in ";

/// One running engine. What it prints, as a plugin's author may have it do, goes to our standard error.
class EngineProcess {
public:
  /// Called on a thread of its own. `Ended` comes last, once the process is gone, with a cause that reads
  /// like "crashed (invalid memory access)".
  struct Listener {
    std::function<void(Event event)> Said;
    std::function<void(const std::string& cause)> Ended;
  };

  /// Throws `std::system_error`.
  EngineProcess(const std::string& program, Listener listener);
  /// Ends it, and waits for that.
  ~EngineProcess();

  void Give(const Order& order) { Send(channel_, order); }
  /// Ends it whatever it is doing, without waiting. It may first remove a file that it was writing.
  void End();
  int GetId() const { return child_.GetId(); }

private:
  EngineProcess(const std::string& program, Listener listener, std::pair<Descriptor, Descriptor> sockets);
  void Listen(const Listener& listener);

  Channel channel_;
  Child child_;
  std::jthread thread_;
};

}  // namespace vizlet::engine
