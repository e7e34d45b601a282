#include "program/Process.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <vizlet/cont/device/Error.h>

namespace vizlet::cli {
namespace {

std::vector<char*> PointersTo(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

}  // namespace

std::string GetProgramPath() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string ReplaceProcess(std::vector<std::string> words) {
  execvp(words.front().c_str(), PointersTo(words).data());
  return std::strerror(errno);
}

bool RunProcess(std::vector<std::string> words) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, words.front().c_str(), &actions, nullptr, PointersTo(words).data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw cont::ErrorFile("cannot run " + words.front() + ": " + std::strerror(error));
  int status = -1;
  return waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace vizlet::cli
