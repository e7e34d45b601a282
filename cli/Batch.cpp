#include "cli/Batch.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <vizlet/cont/device/Error.h>

#include "program/Console.h"

namespace vizlet::cli {
namespace {

/// A conversion in progress. What it says is collected, so that two children's messages do not mix.
struct Child {
  const Conversion* Task;
  int Messages;
};

std::pair<pid_t, Child> StartChild(const Conversion& task,
                                   const std::function<void(const Conversion&)>& convert) {
  const int messages = memfd_create("messages", MFD_CLOEXEC);
  const pid_t id = messages < 0 ? -1 : fork();
  if (id < 0) throw cont::ErrorFile("cannot start to convert " + task.Input + ": " + std::strerror(errno));
  if (id > 0) return {id, {&task, messages}};
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  dup2(messages, STDERR_FILENO);
  _exit(ReportFailure([&] { convert(task); }));
}

/// Passes on what an ended child said, and tells whether it said anything.
bool RelayMessages(const Child& child) {
  std::array<char, 4096> block{};
  off_t done = 0;
  for (ssize_t size = 0; (size = pread(child.Messages, block.data(), block.size(), done)) > 0; done += size)
    std::fwrite(block.data(), 1, static_cast<std::size_t>(size), stderr);
  close(child.Messages);
  return done > 0;
}

}  // namespace

void RunBatch(const std::vector<Conversion>& conversions, std::size_t jobs,
              const std::function<void(const Conversion&)>& convert) {
  std::signal(SIGCHLD, SIG_DFL);  // if the caller ignores it, no child can be waited for
  std::map<pid_t, Child> running;
  std::vector<std::string> failed;
  std::size_t warned = 0;
  for (auto next = conversions.begin(); next != conversions.end() || !running.empty();) {
    ShowProgress({});
    while (next != conversions.end() && running.size() < jobs) running.insert(StartChild(*next++, convert));
    const auto ended = static_cast<std::size_t>(next - conversions.begin()) - running.size();
    ShowProgress(fmt::format("{} of {} done; converting {}", ended, conversions.size(),
                             running.begin()->second.Task->Input));
    int status = 0;
    const auto child = running.extract(wait(&status));
    if (child.empty()) continue;
    ShowProgress({});
    const Conversion& task = *child.mapped().Task;
    const bool spoke = RelayMessages(child.mapped());
    if (WIFSIGNALED(status))
      Tell("error", fmt::format("cannot convert {}: {}", task.Input, strsignal(WTERMSIG(status))));
    if (status != 0) {
      failed.push_back(task.Input);
      continue;
    }
    warned += spoke ? 1 : 0;
    Print(Printable(task.Input + " -> " + task.Output) + '\n');
  }
  Print(fmt::format("Converted {} of {}{}.\n", conversions.size() - failed.size(),
                    Counted(std::ssize(conversions), "file"),
                    warned > 0 ? fmt::format(", {} with warnings", warned) : ""));
  std::ranges::sort(failed);
  if (!failed.empty())
    throw cont::ErrorFile(
        fmt::format("{} failed: {}", Counted(std::ssize(failed), "file"), fmt::join(failed, ", ")));
}

}  // namespace vizlet::cli
