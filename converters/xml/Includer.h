#pragma once

#include <filesystem>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Reads the files that one file names, while it lives. It refuses sets that include themselves, nest too
/// deeply or have too many blocks.
class Includer {
public:
  Includer(const plugin::Registry& registry, const std::string& path, const plugin::Settings& options);
  Includer(const Includer&) = delete;
  Includer& operator=(const Includer&) = delete;
  ~Includer();

  /// Adds to the blocks of the outermost set.
  static void CountBlocks(Id count);

  /// The file's first step, without a name. What it leaves unread, the including file does.
  DataTree Read(const std::string& reference, const DataRequest& request) const;
  /// The file's fields, as far as its format lists them.
  std::vector<Field> ListFields(const std::string& reference) const;
  /// `FileReader::MeasureVolume` of the file's first step.
  std::optional<plugin::VolumeSize> MeasureVolume(const std::string& reference,
                                                  const DataRequest& request) const;

  /// Whether the user has chosen the fields to read.
  bool HasChosenFields() const { return !options_.empty(); }

private:
  std::filesystem::path Resolve(std::string reference) const;

  const plugin::Registry& registry_;
  plugin::Settings options_;
  std::filesystem::path folder_;
  std::filesystem::path linkedFolder_;
};

}  // namespace vizlet::converters::detail
