// Ranks pool their data, so they must all be doing one job. These are collectives that throw `ErrorUsage`.
#pragma once

#include <string>
#include <vector>

namespace vizlet::cli {

/// Checks that every rank was given these words.
void CheckRanksHaveSameWords(const std::vector<std::string>& words);

/// Checks that these paths lead to the same files on every rank, whatever its working folder.
void CheckRanksNameSameFiles(std::vector<std::string> paths);

}  // namespace vizlet::cli
