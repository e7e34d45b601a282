// A CGNS file is a tree of nodes, each with a name, a label that says what it is, and perhaps an array.
#pragma once

#include <mutex>

#include "converters/build/Values.h"

namespace vizlet::converters::detail {

/// A node outlives the opening of its file in which it was found.
struct CgnsNode {
  std::string Name;
  std::string Label;
  /// From the root, through any links.
  std::string Path;
  /// The file that holds it, and the most bytes that an array there can have.
  std::string File;
  Id MostBytes = 0;
};

/// The first of `nodes` with this name or label, or null.
const CgnsNode* FindNode(const std::vector<CgnsNode>& nodes, std::string_view nameOrLabel);
/// The same, which throws if the children of `parent` lack it.
const CgnsNode& GetNode(const std::vector<CgnsNode>& nodes, std::string_view nameOrLabel,
                        const CgnsNode& parent);

/// An open ADF or HDF5 file, whose length has been checked. Threads take turns with all of them.
class CgnsFile {
public:
  explicit CgnsFile(const std::string& path);
  CgnsFile(const CgnsFile&) = delete;
  CgnsFile& operator=(const CgnsFile&) = delete;
  ~CgnsFile();

  const CgnsNode& GetRoot() const { return root_; }
  /// Throws if one is a link to a file or a node that is missing.
  std::vector<CgnsNode> GetChildren(const CgnsNode& parent) const;

  /// The array's sizes, the fastest first, and their product. A node without an array has 0 values.
  std::vector<Id> GetSizes(const CgnsNode& node) const;
  Id CountValues(const CgnsNode& node) const;
  UnknownArrayHandle Read(const CgnsNode& node) const;
  /// Throws unless there are `least` or more.
  std::vector<Int32> ReadIntegers(const CgnsNode& node, Id least = 0) const;
  cont::ArrayHandle<Int32> ReadIntegerArray(const CgnsNode& node, Id least) const;
  Id ReadFirstInteger(const CgnsNode& node) const;
  /// Each row of letters, without its padding.
  std::vector<std::string> ReadTexts(const CgnsNode& node) const;
  /// The text of the first of `nodes` with this name or label, or `otherwise`.
  std::string ReadText(const std::vector<CgnsNode>& nodes, std::string_view nameOrLabel,
                       const char* otherwise = "") const;

private:
  class Handle;
  void FollowLink(double id, CgnsNode& node) const;
  UnknownArrayHandle ReadFirst(const CgnsNode& node, Id count) const;

  std::unique_lock<std::mutex> lock_;
  int number_ = 0;
  double rootId_ = 0;
  CgnsNode root_;
};

}  // namespace vizlet::converters::detail
