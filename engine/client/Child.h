#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "engine/link/Descriptor.h"

namespace vizlet::engine {

/// The path of `name` in the folder of Vizlet's programs; an empty `folder` is the running program's.
std::string FindProgram(const std::string& folder, const std::string& name);

/// How a line starts in which one of the programs tells why it failed.
inline constexpr std::string_view ErrorMark = "vizlet: error: ";

/// A child process in a process group of its own, which ends with it.
class Child {
public:
  /// Starts the program at the first word, with `input` as its standard input. Throws `std::system_error`.
  Child(std::vector<std::string> words, const Descriptor& input);
  ~Child();

  int GetId() const { return id_; }
  /// Signals the whole group, unless it has been waited for. Any thread may call it.
  void Signal(int signal);

  /// Can be read when the child has printed something, on either stream, or has ended.
  int GetOutput() const { return output_.Get(); }
  /// Waits for more output and appends it. False at its end.
  bool ReadOutput(std::string& text);

  /// Appends the rest of the output, giving the child up to a second to end by itself, and then kills what is
  /// left of its group. Returns the status as `waitpid` gives it.
  int Finish(std::string& text);

private:
  int Reap();

  Descriptor output_;
  int id_ = 0;
  std::mutex mutex_;
  bool isReaped_ = false;
};

/// What a command printed, and how it ended.
struct ToolRun {
  enum class End { Succeeded, Failed, Interrupted };
  End How = End::Failed;
  std::string Log;
};

/// Runs a command to its end, or until `interrupts`, which is asked whenever the descriptor `watched` can be
/// read, says true. Nothing that it starts outlives this process, even if this one is killed.
ToolRun RunTool(const std::vector<std::string>& words, int watched = -1,
                const std::function<bool()>& interrupts = {});

}  // namespace vizlet::engine
