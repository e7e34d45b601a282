#pragma once

#include "converters/xml/Document.h"

namespace vizlet::converters::detail {

/// A file that a .pvd lists.
struct CollectionEntry {
  std::string File;
  std::string Group;
  std::string Name;
};

/// What a .pvd holds at each of its times, after repeats and restarts.
struct Timeline {
  /// Rising; empty if no entry has one, and then there is one step.
  std::vector<Float64> Times;
  /// Each step's files, in the order in which their parts were first listed.
  std::vector<std::vector<CollectionEntry>> Steps;
  /// Whether a file that was listed is in no step.
  bool HasReplacedFiles = false;
};

/// Reads the entries of a `<Collection>`.
Timeline ReadTimeline(const XmlElement& collection);

}  // namespace vizlet::converters::detail
