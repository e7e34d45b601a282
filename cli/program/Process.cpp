#include "cli/program/Process.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include <unistd.h>

namespace vizlet::cli {

std::string GetProgramPath() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string ReplaceProcess(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  execvp(arguments.front(), arguments.data());
  return std::strerror(errno);
}

}  // namespace vizlet::cli
