#include "engine/client/EngineProcess.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>

#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>

namespace vizlet::engine {
namespace {

/// Passes an engine's output on, and picks from it the reason why it ended.
class LastWords {
public:
  /// Takes the whole lines from the start of `text`.
  void Hear(std::string& text) {
    std::size_t begin = 0;
    for (std::size_t end = 0; (end = text.find('\n', begin)) != std::string::npos; begin = end + 1)
      HearLine(std::string_view(text).substr(begin, end - begin));
    text.erase(0, begin);
  }

  std::string Explain(int status) const {
    // A failed assertion and an uncaught exception say what they are just before they abort.
    const std::string before = line_.empty() ? "" : fmt::format(R"( after printing "{}")", line_);
    if (std::string cause = error_; !cause.empty())
      return cause.insert(std::min(cause.find(FaultPlaceMark), cause.size()),
                          cause.find("aborted") != std::string::npos ? before : "");
    if (!WIFSIGNALED(status)) return fmt::format("exited with status {}{}", WEXITSTATUS(status), before);
    if (WTERMSIG(status) == SIGKILL) return "was killed (most likely for lack of memory)";
    return fmt::format("crashed ({})", sigdescr_np(WTERMSIG(status)));
  }

private:
  void HearLine(std::string_view line) {
    if (const std::size_t mark = line.find(ErrorMark); mark != std::string_view::npos) {
      error_ = line.substr(mark + ErrorMark.size());
      line = line.substr(0, mark);
      if (line.empty()) return;
    }
    std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
    if (!line.empty()) line_ = line.substr(0, 300);
  }

  std::string error_;
  std::string line_;
};

}  // namespace

EngineProcess::EngineProcess(const std::string& program, Listener listener)
    : EngineProcess(program, std::move(listener), Channel::MakeSockets()) {}

EngineProcess::EngineProcess(const std::string& program, Listener listener,
                             std::pair<Descriptor, Descriptor> sockets)
    : channel_(std::move(sockets.first)),
      child_({program}, sockets.second),
      thread_([this, heard = std::move(listener)] { Listen(heard); }) {}

EngineProcess::~EngineProcess() { End(); }

// An engine ends itself when its socket closes, and `Child::Finish` kills one that does not.
void EngineProcess::End() { channel_.Close(); }

void EngineProcess::Listen(const Listener& listener) {
  LastWords words;
  std::string printed;
  std::string nonsense;
  std::array<pollfd, 2> sources{{{channel_.GetSocket(), POLLIN, 0}, {child_.GetOutput(), POLLIN, 0}}};
  try {
    while (true) {
      if (poll(sources.data(), sources.size(), -1) <= 0) continue;
      if (sources[1].revents != 0 && !child_.ReadOutput(printed)) sources[1].fd = -1;
      words.Hear(printed);
      if (sources[0].revents == 0) continue;
      std::optional<Event> event = ReceiveEvent(channel_);
      if (!event) break;
      listener.Said(std::move(*event));
    }
  } catch (const std::exception& error) {
    nonsense = fmt::format("sent what cannot be shown ({})", error.what());
    End();
  }
  const int status = child_.Finish(printed);
  if (!printed.empty() && !printed.ends_with('\n')) printed += '\n';
  words.Hear(printed);
  listener.Ended(nonsense.empty() ? words.Explain(status) : nonsense);
}

}  // namespace vizlet::engine
