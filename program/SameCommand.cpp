#include "program/SameCommand.h"

#include <algorithm>

#include <fmt/core.h>

#include <vizlet/comm/Launch.h>
#include <vizlet/comm/Ranks.h>

#include "program/WholeFile.h"

namespace vizlet::cli {
namespace {

void CheckSameOnAllRanks(const std::vector<std::string>& own, const char* fault) {
  const std::vector<std::string> first = comm::Broadcast(own);
  if (own != first) {
    const auto [here, there] = std::ranges::mismatch(own, first);
    throw cont::ErrorUsage(fmt::format(
        "{}: this one has {} where the first has {}; ranks share one job, so give them all the same, or {}",
        fault, here == own.end() ? "nothing" : '"' + *here + '"',
        there == first.end() ? "nothing" : '"' + *there + '"', comm::AdviceToRunAlone));
  }
  // No rank starts on its files before all have agreed.
  comm::Barrier();
}

}  // namespace

void CheckRanksHaveSameWords(const std::vector<std::string>& words) {
  CheckSameOnAllRanks(words, "the ranks were given different commands");
}

void CheckRanksNameSameFiles(std::vector<std::string> paths) {
  if (comm::GetNumberOfRanks() == 1) return;
  std::ranges::transform(paths, paths.begin(), ResolvePath);
  CheckSameOnAllRanks(paths, "the command names different files on different ranks");
}

}  // namespace vizlet::cli
