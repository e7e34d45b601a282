// The edges that only one face has by the numbers of their points may yet lie along others: at hanging nodes,
// and where blocks meet.
#pragma once

#include <array>

#include "surface/contact/Contact.h"

namespace vizlet::cut::skin {

struct OpenEdge {
  std::array<Node, 2> Ends;
  /// The face's number in its block.
  Id Cell;
  /// The unit vector from the edge into the face.
  Vec3f_32 Inwards;
  Float64 Rounding;
  /// Whether a hanging node may lie off it. Beside a flat triangle, that is taken for a thin hole.
  bool MayBend;
};

/// A part of an open edge along which the same faces meet.
struct Stretch {
  Id Edge;
  /// 0 and 1 are the edge's ends.
  Float64 From;
  Float64 To;
  IdComponent FaceCount;
  /// `Inwards` of another of the faces.
  Vec3f_32 Across;
};

/// Whether two edges of one block leave a point in much the same direction, as they do beside a hanging node.
bool HasFork(std::span<const OpenEdge> edges);

/// Each stretch once, as a part of the shortest of its edges; in the order of those.
std::vector<Stretch> ListStretches(std::span<const OpenEdge> edges);

}  // namespace vizlet::cut::skin
