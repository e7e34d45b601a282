// What faces that lie against each other, and edges that do, have in common: how near they must be, and how
// hanging nodes are told from a crack.
#pragma once

#include <span>
#include <vector>

#include <vizlet/cont/data/CoordinateSystem.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cut::skin {

/// A corner of a face, or an end of an edge.
struct Node {
  Vec3f_64 Place;
  Id Block;
  /// Its number in the block, or -1 where numbers say nothing of what is joined.
  Id Point;
};

/// Whether two are joined by their numbers, and not by lying together.
inline bool GoByNumbers(const Node& a, const Node& b) { return a.Block == b.Block && a.Point >= 0; }

inline bool Coincide(const Node& a, const Node& b, Float64 tolerance) {
  return MagnitudeSquared(a.Place - b.Place) <= tolerance * tolerance;
}

inline bool AreJoined(const Node& a, const Node& b, Float64 tolerance) {
  return GoByNumbers(a, b) ? a.Point == b.Point : Coincide(a, b, tolerance);
}

/// How far the precision of `points` may have moved a place.
Float64 FindRounding(const cont::CoordinateSystem& points, const Vec3f_64& place);

/// Shares of a face's or an edge's size, by which another may be off it. Where shared points show that the
/// two belong together, it allows for a file with few digits. Otherwise, nearness is all that tells a gap.
inline constexpr Float64 JoinedTolerance = 1e-4;
inline constexpr Float64 LooseTolerance = 1e-7;
/// The same for a hanging node that the mesher has moved onto a curved geometry.
inline constexpr Float64 MostBend = 0.15;

/// How a face or an edge meets another that overlaps it.
struct Contact {
  Id Other;
  /// Its own.
  Id Block;
  bool GoesByNumbers = false;
  /// How many corners are joined to one of the other's.
  IdComponent Joints = 0;
  /// Whether each corner of either lies at one of the other's.
  bool IsTwin = false;
  /// The numbers of the corners at which the other has a different point.
  std::vector<Id> Splits;

  Contact(Id other, std::span<const Node> own, std::span<const Node> others, Float64 tolerance);
};

/// Takes out the contacts across cracks. `contacts` has a list for each face or edge, and `groups` names the
/// first of those that are parts of one; it may be empty.
///
/// All that touch each other, directly or not, are judged together. They are a crack if they share no point,
/// if they are twins but for their points, or if they carry on a crack of the first kind. But in a block that
/// has hanging nodes, a small cell may stand in the middle of a big face, with no corner at one of its
/// corners.
void DropCracks(std::vector<std::vector<Contact>>& contacts, std::span<const Id> groups);

}  // namespace vizlet::cut::skin
