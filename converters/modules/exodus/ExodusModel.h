#pragma once

#include <array>
#include <set>

#include "converters/modules/common/JoinedVariables.h"
#include "converters/modules/exodus/NetCdfFile.h"

namespace vizlet::converters::detail {

enum ExodusGroup : std::size_t { ElementBlocks, SideSets, NodeSets };

/// What the files of a model have in common.
struct ExodusModel {
  /// Opens one file, or all the members of the spread set that it belongs to.
  explicit ExodusModel(const std::string& path);

  /// Does `work` on an open member, which an error names.
  void OnMember(std::size_t member, const std::function<void(const NetCdfFile&)>& work) const;

  struct Group {
    std::vector<std::string> Names;
    std::vector<Id> Ids;
    std::vector<JoinedVariable> Variables;
  };

  std::vector<std::string> Members;
  std::vector<Float64> Times;
  std::array<Group, 3> Groups;
  std::vector<JoinedVariable> NodeVariables;
  std::vector<JoinedVariable> GlobalVariables;
  /// The attributes of elements, and the side sets that may be faces of shells.
  std::set<std::string> OtherCellFields;
  bool HasSolids = false;
  bool IsPlane = false;
  std::vector<std::string> Unread;
};

/// The names of the attributes of a block, which counts from 0.
std::vector<std::string> ReadAttributeNames(const NetCdfFile& file, Id block);

}  // namespace vizlet::converters::detail
