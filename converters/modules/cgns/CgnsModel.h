// What a CGNS file holds, found once from its nodes' names and its small arrays.
#pragma once

#include "converters/modules/cgns/CgnsFile.h"

namespace vizlet::converters::detail {

/// A node whose children are arrays of one length: coordinates, a solution, or a boundary's values.
struct CgnsArrays {
  std::string Name;
  Association Place = Association::Points;
  std::vector<CgnsNode> Arrays = {};
  /// The ghost layers before and after each axis.
  std::vector<Int32> Rind = {};
  /// The steps of the base that have it, in rising order; unset for all.
  std::optional<std::vector<std::size_t>> Steps = {};

  bool IsIn(std::size_t step) const;
};

/// A run of an unstructured zone's elements, which are numbered from 1 through all of its sections.
struct CgnsSection {
  CgnsNode Node;
  std::vector<CgnsNode> Children;
  Int32 Type;
  Id First;
  Id Last;
};

/// A boundary condition, or a section of faces that has none.
struct CgnsBoundary {
  std::string Name;
  std::string Family = {};
  /// CGNS's name of what the indices count, such as `Vertex` or `FaceCenter`.
  std::string Location = "FaceCenter";
  /// The first and the last index of each axis, or else a list. Both count from 1.
  bool IsRange = true;
  std::vector<Int32> Indices = {};
  std::vector<CgnsArrays> Values = {};
};

struct CgnsZone {
  CgnsNode Node;
  bool IsStructured = false;
  /// The number of indices of a node, and the counts along each.
  IdComponent Axes = 1;
  Id3 Nodes{1};
  Id3 Cells{1};
  std::vector<CgnsArrays> Grids = {};
  std::vector<CgnsArrays> Solutions = {};
  std::vector<CgnsSection> Sections = {};
  std::vector<CgnsBoundary> Boundaries = {};
  /// The boundary conditions that list cells, as mesh generators name volumes.
  std::vector<CgnsBoundary> Regions = {};
  /// For each step, the name of a node that it points to and the zone lacks, if any.
  std::vector<std::string> Missing = {};
  /// Whether each step has the zone; empty if all do.
  std::vector<bool> IsInStep = {};
};

struct CgnsBase {
  std::string Name;
  Int32 CellDimension;
  Int32 SpaceDimension;
  /// As the file has them; empty without time.
  std::vector<Float64> Times = {};
  std::vector<CgnsZone> Zones = {};
};

/// What is not read is noted with `LeaveUnread`.
std::vector<CgnsBase> ReadCgnsBases(const CgnsFile& file);

}  // namespace vizlet::converters::detail
