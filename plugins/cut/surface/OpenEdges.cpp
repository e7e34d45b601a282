// Each edge looks in a tree of boxes for those that lie along it, and contacts across cracks are dropped. One
// that finds none tries to walk from end to end over shorter ones, whose nodes may lie on a curve. Then it is
// cut wherever one of its mates ends.
#include "surface/OpenEdges.h"

#include <algorithm>
#include <tuple>

#include <vizlet/cont/BoxTree.h>
#include <vizlet/cont/device/Scheduler.h>

namespace vizlet::cut::skin {
namespace {

/// Between an edge and one that hangs on it.
constexpr Float64 LeastCosineAlong = 0.9;

Vec3f_64 SpanOf(const OpenEdge& edge) { return edge.Ends[1].Place - edge.Ends[0].Place; }
Float64 LengthOf(const OpenEdge& edge) { return Magnitude(SpanOf(edge)); }

/// From 0 at the edge's start to 1 at its end.
Float64 FindShare(const Node& node, const OpenEdge& edge) {
  return Dot(node.Place - edge.Ends[0].Place, SpanOf(edge)) / MagnitudeSquared(SpanOf(edge));
}

Float64 FindDistance(const Node& node, const OpenEdge& edge) {
  return Magnitude(PlainCross(node.Place - edge.Ends[0].Place, SpanOf(edge))) / LengthOf(edge);
}

Bounds BoxOf(const OpenEdge& edge, Float64 share) {
  Bounds box(edge.Ends[0].Place, edge.Ends[0].Place);
  box.Include(edge.Ends[1].Place);
  return cont::Widen(box, edge.Rounding + share * LengthOf(edge));
}

Float64 FindEdgeTolerance(const OpenEdge& a, const OpenEdge& b) {
  const Float64 share = GoByNumbers(a.Ends[0], b.Ends[0]) ? JoinedTolerance : LooseTolerance;
  return Min(Max(a.Rounding, b.Rounding) + share * Max(LengthOf(a), LengthOf(b)),
             Min(LengthOf(a), LengthOf(b)) / 8);
}

bool AreOfOneFace(const OpenEdge& a, const OpenEdge& b) {
  return a.Cell == b.Cell && a.Ends[0].Block == b.Ends[0].Block;
}

/// Another edge, and the shares of this one between which it lies.
struct Mate {
  Id Edge;
  Float64 From;
  Float64 To;
};

Mate MakeMate(std::span<const OpenEdge> edges, Id own, Id other) {
  const Float64 a = Clamp(FindShare(edges[other].Ends[0], edges[own]), 0.0, 1.0);
  const Float64 b = Clamp(FindShare(edges[other].Ends[1], edges[own]), 0.0, 1.0);
  return {other, Min(a, b), Max(a, b)};
}

std::vector<Contact> FindEdgesAlong(std::span<const OpenEdge> edges, const cont::BoxTree& tree, Id own) {
  std::vector<Contact> contacts;
  const OpenEdge& edge = edges[own];
  tree.ForEachTouching(BoxOf(edge, JoinedTolerance), [&](Id index) {
    const OpenEdge& other = edges[index];
    if (AreOfOneFace(edge, other)) return;
    const Float64 tolerance = FindEdgeTolerance(edge, other);
    const auto isOn = [&](const OpenEdge& one, const OpenEdge& line) {
      return Max(FindDistance(one.Ends[0], line), FindDistance(one.Ends[1], line)) <= tolerance;
    };
    const Mate mate = MakeMate(edges, own, index);
    if ((isOn(edge, other) || isOn(other, edge)) && (mate.To - mate.From) * LengthOf(edge) > tolerance)
      contacts.emplace_back(index, edge.Ends, other.Ends, tolerance);
  });
  return contacts;
}

/// The edges without contacts that lead from the end `start` of the edge `own` to its other end; or none.
std::vector<Id> WalkAlong(std::span<const OpenEdge> edges, const cont::BoxTree& tree,
                          const std::vector<std::vector<Contact>>& contacts, Id own, std::size_t start) {
  const OpenEdge& edge = edges[own];
  const Node& goal = edge.Ends[1 - start];
  const Vec3f_64 forwards = Normal(goal.Place - edge.Ends[start].Place);
  std::vector<Id> chain;
  for (Node at = edge.Ends[start];;) {
    Id next = -1;
    Node reached = at;
    Float64 best = LeastCosineAlong;
    tree.ForEachTouching(cont::Widen({at.Place, at.Place}, edge.Rounding), [&](Id index) {
      const OpenEdge& other = edges[index];
      if (AreOfOneFace(edge, other) || !contacts[index].empty() ||
          Dot(edge.Inwards, other.Inwards) > LeastCosineAlong)
        return;
      for (std::size_t end = 0; end < 2; ++end) {
        const Node& beyond = other.Ends[1 - end];
        const Float64 cosine = Dot(Normal(beyond.Place - other.Ends[end].Place), forwards);
        if (cosine > best && AreJoined(at, other.Ends[end], FindEdgeTolerance(edge, other)))
          std::tie(next, reached, best) = std::tuple(index, beyond, cosine);
      }
    });
    if (next < 0 || FindDistance(reached, edge) > MostBend * LengthOf(edge)) return {};
    chain.push_back(next);
    if (Coincide(reached, goal, FindEdgeTolerance(edge, edges[next])))
      return chain.size() > 1 ? chain : std::vector<Id>();
    if (Dot(goal.Place - reached.Place, forwards) <= 0) return {};
    at = reached;
  }
}

void AddStretches(std::span<const OpenEdge> edges, Id own, const std::vector<Mate>& mates,
                  std::vector<Stretch>& stretches) {
  const OpenEdge& edge = edges[own];
  Float64 least = 0;
  std::vector<Float64> cuts{1};
  for (const Mate& mate : mates) {
    cuts.insert(cuts.end(), {mate.From, mate.To});
    least = Max(least, FindEdgeTolerance(edge, edges[mate.Edge]) / LengthOf(edge));
  }
  std::ranges::sort(cuts);
  const auto rank = [&](Id index) { return std::tuple(LengthOf(edges[index]), edges[index].Inwards, index); };
  Float64 from = 0;
  for (Float64 to : cuts) {
    to = to >= 1 - least ? 1 : to;
    if (to - from <= least) continue;
    Stretch stretch{own, from, to, 1, edge.Inwards};
    bool isOwn = true;
    for (const Mate& mate : mates) {
      if (2 * mate.From > from + to || 2 * mate.To < from + to) continue;
      ++stretch.FaceCount;
      stretch.Across = edges[mate.Edge].Inwards;
      isOwn = isOwn && rank(own) < rank(mate.Edge);
    }
    if (isOwn) stretches.push_back(stretch);
    from = to;
  }
}

}  // namespace

bool HasFork(std::span<const OpenEdge> edges) {
  // Each point, with twice the edge's index plus the end.
  std::vector<std::pair<Id, Id>> ends;
  ends.reserve(2 * edges.size());
  for (const OpenEdge& edge : edges) {
    for (const Node& end : edge.Ends) ends.emplace_back(end.Point, std::ssize(ends));
  }
  std::ranges::sort(ends);
  const auto directionOf = [&](Id end) {
    return Normal(SpanOf(edges[end / 2])) * (end % 2 == 0 ? 1.0 : -1.0);
  };
  for (std::size_t i = 0; i < ends.size(); ++i) {
    for (std::size_t j = i + 1; j < ends.size() && ends[j].first == ends[i].first; ++j) {
      if (!AreOfOneFace(edges[ends[i].second / 2], edges[ends[j].second / 2]) &&
          Dot(directionOf(ends[i].second), directionOf(ends[j].second)) > LeastCosineAlong)
        return true;
    }
  }
  return false;
}

std::vector<Stretch> ListStretches(std::span<const OpenEdge> edges) {
  std::vector<Bounds> boxes(edges.size());
  std::vector<Id> proper;
  for (Id index = 0; index < std::ssize(edges); ++index) {
    if (const Float64 length = LengthOf(edges[index]); !(length > 0) || !IsFinite(length)) continue;
    boxes[index] = BoxOf(edges[index], JoinedTolerance);
    proper.push_back(index);
  }
  const cont::BoxTree tree(boxes);
  const auto forEachProper = [&](const auto& visit) {
    cont::ForEachRange(std::ssize(proper), [&](Id begin, Id end) {
      for (Id at = begin; at < end; ++at) visit(proper[at]);
    });
  };
  std::vector<std::vector<Contact>> contacts(edges.size());
  forEachProper([&](Id own) { contacts[own] = FindEdgesAlong(edges, tree, own); });
  std::vector<std::vector<Id>> chains(edges.size());
  forEachProper([&](Id own) {
    for (std::size_t start = 0;
         start < 2 && edges[own].MayBend && contacts[own].empty() && chains[own].empty(); ++start)
      chains[own] = WalkAlong(edges, tree, contacts, own, start);
  });
  DropCracks(contacts, {});

  std::vector<std::vector<Mate>> mates(edges.size());
  for (const Id own : proper) {
    for (const Contact& contact : contacts[own]) mates[own].push_back(MakeMate(edges, own, contact.Other));
    for (const Id link : chains[own]) {
      mates[own].push_back(MakeMate(edges, own, link));
      mates[link].push_back({own, 0, 1});
    }
  }
  std::vector<Stretch> stretches;
  for (Id own = 0; own < std::ssize(edges); ++own) AddStretches(edges, own, mates[own], stretches);
  return stretches;
}

}  // namespace vizlet::cut::skin
