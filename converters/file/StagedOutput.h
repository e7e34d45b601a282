#pragma once

#include <filesystem>
#include <optional>
#include <unordered_set>

#include "converters/Inputs.h"
#include "converters/build/Common.h"
#include "converters/file/Guard.h"

namespace vizlet::converters::detail {

/// Throws unless a regular file can be made, or replaced, at `path`.
void CheckWritable(const std::string& path);

/// An output that is written in a hidden, private folder beside its target. The parts of a set go to a folder
/// that the earlier output does not use, so that one rename, of the main file, replaces the whole set.
class StagedOutput final : public FileOutput {
public:
  StagedOutput(const std::string& path, const plugin::WriteOptions& options);
  ~StagedOutput() override;

  const plugin::WriteOptions& GetOptions() const override { return options_; }
  std::string GetPath() const override;
  Part AddPart(const std::string& extension) override;
  void Lose(const std::string& what) override;

  /// Each loss once, in the order in which they came.
  const plugin::Losses& GetLosses() const { return losses_; }

  /// Puts the output in the target's place. If it replaces a file or a set, it takes that one's owner and
  /// permissions, is on the disk before that one goes, and removes those of its parts that no input needs.
  void Commit(const Inputs& inputs);

private:
  std::filesystem::path target_;
  std::filesystem::path scratch_;
  plugin::WriteOptions options_;
  std::string partsFolder_;
  Id partCount_ = 0;
  plugin::Losses losses_;
  std::unordered_set<std::string> lost_;
  int lock_ = -1;
  std::optional<Guarded> guard_;
};

}  // namespace vizlet::converters::detail
