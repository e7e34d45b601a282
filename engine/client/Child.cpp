#include "engine/client/Child.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include "program/Process.h"

namespace vizlet::engine {
namespace {

/// The end that reads, then the one that writes.
std::pair<Descriptor, Descriptor> MakePipe() {
  std::array<int, 2> ends{};
  CheckCall(pipe2(ends.data(), O_CLOEXEC), "cannot make a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace

std::string FindProgram(const std::string& folder, const std::string& name) {
  namespace fs = std::filesystem;
  return (folder.empty() ? fs::path(cli::GetProgramPath()).parent_path() : fs::absolute(folder)) / name;
}

Child::Child(std::vector<std::string> words, const Descriptor& input) {
  auto [reading, writing] = MakePipe();
  output_ = std::move(reading);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.Get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, writing.Get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, writing.Get(), STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  const int error = posix_spawn(&id_, pointers[0], &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words.front());
}

Child::~Child() { Reap(); }

void Child::Signal(int signal) {
  const std::lock_guard lock(mutex_);
  if (!isReaped_) kill(-id_, signal);
}

bool Child::ReadOutput(std::string& text) {
  std::array<char, 16384> bytes;
  const ssize_t count = TEMP_FAILURE_RETRY(read(output_.Get(), bytes.data(), bytes.size()));
  if (count > 0) text.append(bytes.data(), static_cast<std::size_t>(count));
  return count > 0;
}

int Child::Finish(std::string& text) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  for (pollfd output{output_.Get(), POLLIN, 0}; std::chrono::steady_clock::now() < deadline;) {
    if (poll(&output, 1, 100) > 0 && !ReadOutput(text)) break;
  }
  return Reap();
}

int Child::Reap() {
  {
    // Once it is reaped, its id may be another process's.
    const std::lock_guard lock(mutex_);
    if (std::exchange(isReaped_, true)) return 0;
    kill(-id_, SIGKILL);
  }
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(id_, &status, 0));
  return status;
}

ToolRun RunTool(const std::vector<std::string>& words, int watched, const std::function<bool()>& interrupts) {
  // A subshell waits for the end of a pipe that only this process holds open, and then ends its own group.
  // The messages are parsed, so they must not be translated.
  std::vector<std::string> kept{
      "/bin/sh", "-c",
      R"(exec 3<&0 </dev/null; (read -r line <&3; kill 0) >/dev/null 2>&1 & export LC_ALL=C; exec "$@" 3<&-)",
      "sh"};
  kept.insert(kept.end(), words.begin(), words.end());
  ToolRun run;
  try {
    const auto lifeline = MakePipe();
    Child child(kept, lifeline.first);
    std::array<pollfd, 2> sources{{{child.GetOutput(), POLLIN, 0}, {watched, POLLIN, 0}}};
    while (run.How != ToolRun::End::Interrupted) {
      if (poll(sources.data(), sources.size(), -1) <= 0) continue;
      if (sources[1].revents != 0 && interrupts()) {
        run.How = ToolRun::End::Interrupted;
        child.Signal(SIGTERM);
      } else if (sources[0].revents != 0 && !child.ReadOutput(run.Log)) {
        break;
      }
    }
    if (child.Finish(run.Log) == 0 && run.How != ToolRun::End::Interrupted) run.How = ToolRun::End::Succeeded;
  } catch (const std::system_error& error) {
    run.Log = error.what();
  }
  return run;
}

}  // namespace vizlet::engine
