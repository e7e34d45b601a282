// Meshers put hanging nodes on the true geometry, and curved cells are drawn as flat facets, so the small
// faces need not be flush with the big one. They still make a sheet that is pinned to all its corners, and
// that has its area. A notch or a crack has corners of its own, and a cavity shares the big face's edges.
#include <algorithm>
#include <map>
#include <set>

#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/device/Scheduler.h>
#include <vizlet/exec/DisjointSets.h>

#include "surface/contact/Faces.h"

namespace vizlet::cut::skin {
namespace {

/// The facets of one face of a curved cell bend by less than this cosine, and its faces by more.
constexpr Float64 LeastCosineInFace = 0.6;

/// The facets of each whole face, by the first of them.
class FacetGroups {
public:
  explicit FacetGroups(std::span<const Id> groups) {
    for (Id facet = 0; facet < std::ssize(groups); ++facet) {
      if (groups[facet] != facet) later_[groups[facet]].push_back(facet);
    }
  }

  std::vector<Id> List(Id first) const {
    std::vector<Id> facets{first};
    if (const auto found = later_.find(first); found != later_.end())
      facets.insert(facets.end(), found->second.begin(), found->second.end());
    return facets;
  }

private:
  std::map<Id, std::vector<Id>> later_;
};

/// One whole face of a cell.
struct WholeFace {
  std::vector<Id> Facets;
  std::vector<Node> Nodes;
  Vec3f_64 Center = Vec3f_64(0);
  /// The normal times the area.
  Vec3f_64 Flux = Vec3f_64(0);

  WholeFace(const FaceList& list, std::vector<Id> facets) : Facets(std::move(facets)) {
    for (const Id index : Facets) {
      const Face& facet = list.Faces[index];
      const std::span<const Node> corners = list.GetCorners(facet);
      Nodes.insert(Nodes.end(), corners.begin(), corners.end());
      Center += facet.Center / static_cast<Float64>(Facets.size());
      Flux += facet.Normal * facet.Area;
    }
  }

  bool Has(const Node& node, Float64 tolerance) const {
    return std::ranges::any_of(Nodes, [&](const Node& own) { return AreJoined(own, node, tolerance); });
  }

  /// The nodes that only one facet has.
  std::vector<Node> ListVertices() const {
    std::vector<Node> vertices;
    for (const Node& node : Nodes) {
      if (std::ranges::count(Nodes, node.Place, &Node::Place) == 1) vertices.push_back(node);
    }
    return vertices;
  }
};

/// The faces that look at `big` from close by, with their centers over it.
std::vector<WholeFace> ListFacing(const FaceList& list, const cont::BoxTree& tree, std::span<const Id> groups,
                                  const FacetGroups& members, const WholeFace& big) {
  std::set<Id> firsts;
  for (const Id index : big.Facets) {
    const Face& facet = list.Faces[index];
    const Shadow outline = list.Project(facet, facet);
    const Float64 reach =
        facet.Warp + MostBend * facet.GetSize() * Sqrt(static_cast<Float64>(big.Facets.size()));
    // A center may lie just where two facets meet.
    const Float64 margin = big.Facets.size() > 1 ? 0.1 * facet.Area / facet.Perimeter : 0;
    tree.ForEachTouching(cont::Widen(list.GetBounds(facet), reach), [&](Id other) {
      if (Dot(facet.Normal, list.Faces[other].Normal) > -LeastAlignment ||
          list.Faces[other].Cell == facet.Cell)
        return;
      const Vec3f_64 center = WholeFace(list, members.List(groups[other])).Center;
      if (Abs(Dot(center - facet.Center, facet.Normal)) <= reach &&
          Surrounds(outline, FaceList::Project(center, facet), margin))
        firsts.insert(groups[other]);
    });
  }
  std::vector<WholeFace> facing;
  facing.reserve(firsts.size());
  for (const Id first : firsts) facing.emplace_back(list, members.List(first));
  return facing;
}

/// Keeps the faces that are joined to one of the `vertices`, directly or through others. Those of another
/// layer of thin cells are not.
void KeepPinned(std::vector<WholeFace>& faces, std::span<const Node> vertices, Float64 tolerance) {
  const auto takeJoined = [&](auto first, std::span<const Node> nodes) {
    return std::partition(first, faces.end(), [&](const WholeFace& face) {
      return std::ranges::any_of(nodes, [&](const Node& node) { return face.Has(node, tolerance); });
    });
  };
  auto end = takeJoined(faces.begin(), vertices);
  for (auto next = faces.begin(); next != end; ++next) end = takeJoined(end, next->Nodes);
  faces.erase(end, faces.end());
}

/// Whether the covers reach beyond an edge that has a hanging node right on it. That edge is not bent: they
/// are cut along other lines, and also lie against the next face.
bool CrossStraightEdge(std::span<const WholeFace> covers, const Vec3f_64& from, const Vec3f_64& to,
                       const Vec3f_64& normal, Float64 tolerance) {
  const Float64 length = Magnitude(to - from);
  const Vec3f_64 along = (to - from) / length;
  bool isStraight = false;
  bool isCrossed = false;
  for (const WholeFace& cover : covers) {
    for (const Node& node : cover.Nodes) {
      const Vec3f_64 off = PlainCross(node.Place - from, along);
      const Float64 way = Dot(node.Place - from, along);
      isStraight |= Magnitude(off) <= tolerance && way > tolerance && way < length - tolerance;
      isCrossed |= Dot(off, normal) > MostBend * length / 4;
    }
  }
  return isStraight && isCrossed;
}

/// The facets of `big` and of its covers, or none.
std::vector<Id> CloseJoint(const FaceList& list, const WholeFace& big, std::vector<WholeFace> covers) {
  if (covers.size() < 2) return {};
  const Face& first = list.Faces[big.Facets[0]];
  const Float64 tolerance = list.FindTolerance(first, list.Faces[covers[0].Facets[0]]);
  const std::vector<Node> vertices = big.ListVertices();
  const auto oneCoverHas = [&](const Node& a, const Node& b) {
    return std::ranges::any_of(
        covers, [&](const WholeFace& cover) { return cover.Has(a, tolerance) && cover.Has(b, tolerance); });
  };
  if (vertices.size() < 3 ||
      !std::ranges::all_of(vertices, [&](const Node& at) { return oneCoverHas(at, at); }))
    return {};
  KeepPinned(covers, vertices, tolerance);
  Id splitEdges = 0;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Node& next = vertices[(i + 1) % vertices.size()];
    splitEdges += oneCoverHas(vertices[i], next) ? 0 : 1;
    if (big.Facets.size() == 1 &&
        CrossStraightEdge(covers, vertices[i].Place, next.Place, first.Normal, tolerance))
      return {};
  }
  if (splitEdges < 2) return {};

  const Float64 area = Magnitude(big.Flux);
  Float64 covered = 0;
  Float64 least = area;
  std::vector<Id> facets = big.Facets;
  for (const WholeFace& cover : covers) {
    const Float64 share = -Dot(cover.Flux, big.Flux) / area;
    covered += share;
    least = Min(least, share);
    facets.insert(facets.end(), cover.Facets.begin(), cover.Facets.end());
  }
  // Bent edges change the area, but by less than a face that is missing would.
  return area - covered < least / 2 && covered < (1 + 2 * MostBend) * area ? facets : std::vector<Id>();
}

}  // namespace

std::vector<Id> GroupFacets(const FaceList& list) {
  const Id count = std::ssize(list.Faces);
  const cont::ArrayHandle<Id> parents = cont::Snapshot(cont::ArrayHandleIndex(count));
  const exec::AtomicArrayExecutionObject<Id> groups(parents.WritePortal());
  for (Id own = 0; own < count; ++own) {
    const Face& face = list.Faces[own];
    if (!face.IsOfCurvedCell || !face.IsOfSolid) continue;
    for (Id other = own + 1; other < count && list.Faces[other].Cell == face.Cell; ++other) {
      if (Dot(face.Normal, list.Faces[other].Normal) > LeastCosineInFace &&
          Contact(other, list.GetCorners(face), list.GetCorners(list.Faces[other]), 0).Joints >= 2)
        exec::JoinSets(groups, own, other);
    }
  }
  std::vector<Id> firsts(list.Faces.size());
  for (Id own = 0; own < count; ++own) firsts[own] = exec::FindRoot(groups, own);
  return firsts;
}

std::vector<Id> FindBentJoints(const FaceList& list, const cont::BoxTree& tree, std::span<const Id> groups,
                               std::span<const Id> suspects) {
  std::set<Id> distinct;
  for (const Id suspect : suspects) distinct.insert(groups[suspect]);
  const std::vector<Id> firsts(distinct.begin(), distinct.end());
  const FacetGroups members(groups);
  std::vector<std::vector<Id>> joints(firsts.size());
  cont::ForEachTask(std::ssize(firsts), [&](Id index) {
    const WholeFace big(list, members.List(firsts[index]));
    joints[index] = CloseJoint(list, big, ListFacing(list, tree, groups, members, big));
  });
  std::vector<Id> facets;
  for (const std::vector<Id>& joint : joints) facets.insert(facets.end(), joint.begin(), joint.end());
  return facets;
}

}  // namespace vizlet::cut::skin
