#pragma once

#include "converters/file/StagedOutput.h"

namespace vizlet::converters::detail {

/// The first rank's `StagedOutput`, to which every rank adds parts of its own. Making it is a collective.
class SharedOutput final : public FileOutput {
public:
  SharedOutput(const std::string& path, const plugin::WriteOptions& options);

  const plugin::WriteOptions& GetOptions() const override { return options_; }
  std::string GetPath() const override { return path_; }
  Part AddPart(const std::string& extension) override;
  void Lose(const std::string& what) override { losses_.push_back(what); }

  /// A collective, after which all the parts are written. The first rank gets every loss, once.
  plugin::Losses GetLosses();
  /// Only the first rank has anything to do.
  void Commit(const Inputs& inputs);

private:
  plugin::WriteOptions options_;
  std::optional<StagedOutput> staged_;
  std::string path_;
  /// What the names of this rank's parts start with.
  Part start_;
  Id partCount_ = 0;
  plugin::Losses losses_;
};

}  // namespace vizlet::converters::detail
