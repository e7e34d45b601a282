// The faces of all blocks' skins as plain geometry, which ranks can send to each other.
#pragma once

#include <vizlet/cont/BoxTree.h>
#include <vizlet/cont/data/DataSet.h>

#include "surface/contact/Contact.h"
#include "surface/contact/Shadow.h"

namespace vizlet::cut::skin {

/// A polygon with an area: the facet of a solid, which faces outwards, or a face that the mesh stores.
struct Face {
  /// Its corners among the nodes.
  Id First = 0;
  IdComponent Count = 0;
  bool IsOfSolid = false;
  bool IsOfCurvedCell = false;
  /// The block, and the cell's number in the whole of it.
  Id2 Cell{0, 0};
  /// The cell of this rank's skin that it is, or is a triangle of.
  Id Facet = 0;
  Float64 Rounding = 0;

  Vec3f_64 Center = Vec3f_64(0);
  Vec3f_64 Normal = Vec3f_64(0);
  Float64 Area = 0;
  Float64 Perimeter = 0;
  /// The greatest distance of a corner from the plane through the center.
  Float64 Warp = 0;

  Float64 GetSize() const { return Perimeter / 4; }
};

/// A place on a face, as `Lerp(Lerp(a, b, U), Lerp(d, c, U), V)` of the corners with these indices.
struct FacePlace {
  Vec<IdComponent, 4> Corners;
  Float64 U = 0;
  Float64 V = 0;
};

struct FaceList {
  std::vector<Face> Faces;
  std::vector<Node> Nodes;

  void VisitMembers(auto& visit) { visit(Faces, Nodes); }

  /// Measures the face and adds it, unless it has no area.
  void Add(Face face, std::span<const Node> corners);

  std::span<const Node> GetCorners(const Face& face) const {
    return {Nodes.data() + face.First, static_cast<std::size_t>(face.Count)};
  }
  Bounds GetBounds(const Face& face) const;

  /// How far apart the two may be, and yet touch.
  Float64 FindTolerance(const Face& a, const Face& b) const;
  /// Whether all the corners of one lie on the other, or on its continuation.
  bool AreFlush(const Face& a, const Face& b, Float64 tolerance) const;

  /// A place, or a face, as it is seen along the normal of `onto`, which itself runs anticlockwise.
  static Vec2f_64 Project(const Vec3f_64& place, const Face& onto);
  Shadow Project(const Face& face, const Face& onto) const;
  /// The place on the face that is seen there. Within `tolerance` of a corner, it is that corner four times.
  FacePlace Locate(const Vec2f_64& seen, const Face& face, Float64 tolerance) const;

private:
  bool LiesOn(const Node& node, const Face& face, Float64 tolerance) const;
};

/// What becomes of a face.
enum class Fate : UInt8 { Stays, Goes, Turns, IsCut };

/// A corner of a piece that is left of a face.
struct RestCorner {
  Id Face;
  FacePlace Place;
  bool EndsPiece;
};

struct Verdicts {
  /// For each face.
  std::vector<Fate> Fates;
  /// Of those that are cut, in their order.
  std::vector<RestCorner> Rests;

  void VisitMembers(auto& visit) { visit(Fates, Rests); }
};

/// Finds what other solids and stored faces cover of each solid's faces, and which stored faces look inwards.
Verdicts JudgeFaces(const FaceList& list);

/// What becomes of the skin `facets`, whose faces are those from `first` up to `end` in the list.
cont::DataSet ApplyVerdicts(const cont::DataSet& facets, const FaceList& list, const Verdicts& verdicts,
                            Id first, Id end);

/// For each face, the first facet of the same face of a curved cell; for the others, itself.
std::vector<Id> GroupFacets(const FaceList& list);

/// The faces round hanging nodes that were moved off the big face, and those big faces. Only groups with one
/// of the `suspects` are tried as the big one.
std::vector<Id> FindBentJoints(const FaceList& list, const cont::BoxTree& tree, std::span<const Id> groups,
                               std::span<const Id> suspects);

/// The cosine between the normals of faces that look at each other is below the negative of this.
inline constexpr Float64 LeastAlignment = 0.5;

}  // namespace vizlet::cut::skin
