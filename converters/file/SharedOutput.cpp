#include "converters/file/SharedOutput.h"

#include <vizlet/comm/Ranks.h>

namespace vizlet::converters::detail {

SharedOutput::SharedOutput(const std::string& path, const plugin::WriteOptions& options) : options_(options) {
  if (comm::GetRank() == 0) {
    path_ = staged_.emplace(path, options).GetPath();
    start_ = staged_->AddPart("");
  }
  std::tie(path_, start_.Path, start_.Reference) =
      comm::Broadcast(std::tuple(path_, start_.Path, start_.Reference));
  // The rank takes the place of the first part's number.
  for (std::string* name : {&start_.Path, &start_.Reference})
    name->replace(name->size() - 1, 1, std::to_string(comm::GetRank()));
}

FileOutput::Part SharedOutput::AddPart(const std::string& extension) {
  const std::string end = fmt::format("-{}{}", partCount_++, extension);
  return {start_.Path + end, start_.Reference + end};
}

plugin::Losses SharedOutput::GetLosses() {
  const std::vector<plugin::Losses> all = comm::Gather(losses_);
  if (!staged_) return {};
  for (const plugin::Losses& losses : all) {
    for (const std::string& what : losses) staged_->Lose(what);
  }
  return staged_->GetLosses();
}

void SharedOutput::Commit(const Inputs& inputs) {
  if (staged_) staged_->Commit(inputs);
}

}  // namespace vizlet::converters::detail
