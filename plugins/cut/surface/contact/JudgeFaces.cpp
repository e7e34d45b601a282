// Decides by their geometry which faces of solids are covered.
//
// 1. Faces with the very same corners are paired by a hash. In conforming blocks and patches, that is all.
// 2. Each other face looks in a tree of boxes for the solids' faces that are flush with it and overlap it.
// 3. Contacts across cracks are dropped, and hanging nodes on curved geometry are found by their joints.
// 4. A face goes if the areas of its covers add up to its own, and is otherwise cut down to what they leave.
#include <algorithm>
#include <bit>

#include <vizlet/cont/device/Scheduler.h>

#include "surface/contact/Faces.h"

namespace vizlet::cut::skin {
namespace {

/// The same for any order of the corners.
UInt64 HashPlaces(std::span<const Node> corners) {
  UInt64 sum = 0;
  for (const Node& corner : corners) {
    UInt64 bits = 0;
    for (IdComponent axis = 0; axis < 3; ++axis) {
      // Adding zero turns -0 into 0.
      bits = (bits ^ std::bit_cast<UInt64>(corner.Place[axis] + 0.0)) * 0x9e3779b97f4a7c15 + 1;
      bits = (bits ^ bits >> 32) * 0xd1342543de82ef95;
    }
    sum += bits ^ bits >> 29;
  }
  return sum;
}

class FaceJudge {
public:
  explicit FaceJudge(const FaceList& list)
      : list_(list),
        faces_(list.Faces),
        fates_(faces_.size(), Fate::Stays),
        isSettled_(faces_.size()),
        contacts_(faces_.size()) {}

  Verdicts Judge() {
    const cont::BoxTree tree(PairTwins());
    std::vector<UInt8> isSuspect(faces_.size());
    ForEachOpenFace([&](Id index) {
      if (faces_[index].IsOfSolid) {
        isSuspect[index] = FindSolidsAgainst(index, tree);
      } else {
        FindSolidsUnder(index, tree);
      }
    });
    const std::vector<Id> groups = GroupFacets(list_);
    std::vector<std::vector<Id>> stored(faces_.size());
    for (Id index = 0; index < std::ssize(faces_); ++index) {
      if (faces_[index].IsOfSolid) continue;
      for (const Contact& contact : contacts_[index]) stored[contact.Other].push_back(index);
      contacts_[index].clear();
    }
    DropCracks(contacts_, groups);

    std::vector<std::vector<RestCorner>> rests(faces_.size());
    ForEachOpenFace([&](Id index) { rests[index] = Cover(index, stored[index]); });
    std::vector<Id> suspects;
    for (Id index = 0; index < std::ssize(faces_); ++index) {
      // Where an edge is bent outwards, it is the small faces that stick out.
      const auto sticksOut = [&](const Contact& contact) { return fates_[contact.Other] != Fate::Goes; };
      if (isSuspect[index] != 0 &&
          (fates_[index] != Fate::Goes || std::ranges::any_of(contacts_[index], sticksOut)))
        suspects.push_back(index);
    }
    for (const Id index : FindBentJoints(list_, tree, groups, suspects)) fates_[index] = Fate::Goes;

    Verdicts verdicts{fates_, {}};
    for (Id index = 0; index < std::ssize(faces_); ++index) {
      if (fates_[index] == Fate::IsCut)
        verdicts.Rests.insert(verdicts.Rests.end(), rests[index].begin(), rests[index].end());
    }
    return verdicts;
  }

private:
  void ForEachOpenFace(const std::invocable<Id> auto& visit) const {
    const cont::Chunks chunks(std::ssize(faces_), 64);
    cont::ForEachTask(chunks.GetNumberOfChunks(), [&](Id chunk) {
      for (Id index = chunks.Begin(chunk); index < chunks.End(chunk); ++index) {
        if (!isSettled_[index]) visit(index);
      }
    });
  }

  Contact Meet(Id own, Id other, Float64 tolerance) const {
    return {other, list_.GetCorners(faces_[own]), list_.GetCorners(faces_[other]), tolerance};
  }

  /// Settles the faces that have exactly one twin. Gives the boxes of the solids' faces that others may still
  /// touch.
  std::vector<Bounds> PairTwins() {
    std::vector<std::pair<UInt64, Id>> keys;
    keys.reserve(faces_.size());
    for (const Face& face : faces_) keys.emplace_back(HashPlaces(list_.GetCorners(face)), std::ssize(keys));
    std::ranges::sort(keys);
    std::vector<bool> isInside(faces_.size());
    for (std::size_t first = 0, end = 0; first < keys.size(); first = end) {
      while (end < keys.size() && keys[end].first == keys[first].first) ++end;
      if (end - first != 2) continue;
      Id solid = keys[first].second;
      Id other = keys[first + 1].second;
      if (!faces_[solid].IsOfSolid) std::swap(solid, other);
      if (!faces_[solid].IsOfSolid) continue;
      const Contact contact = Meet(solid, other, 0);
      const bool areOpposed = Dot(faces_[solid].Normal, faces_[other].Normal) < 0;
      if (!contact.IsTwin || (faces_[other].IsOfSolid && (contact.GoesByNumbers || !areOpposed))) continue;
      isSettled_[solid] = isSettled_[other] = true;
      isInside[solid] = isInside[other] = faces_[other].IsOfSolid;
      fates_[solid] = Fate::Goes;
      fates_[other] = faces_[other].IsOfSolid ? Fate::Goes : areOpposed ? Fate::Turns : Fate::Stays;
    }
    std::vector<Bounds> boxes(faces_.size());
    for (Id index = 0; index < std::ssize(faces_); ++index) {
      if (faces_[index].IsOfSolid && !isInside[index]) boxes[index] = list_.GetBounds(faces_[index]);
    }
    return boxes;
  }

  Float64 MeasureCover(const Face& face, const Face& cover) const {
    return MeasureOverlap(list_.Project(face, face), list_.Project(cover, face));
  }

  /// Faces that only meet along an edge do not.
  bool Overlap(const Face& a, const Face& b, Float64 tolerance) const {
    return MeasureCover(a, b) > tolerance * Min(a.Perimeter, b.Perimeter) / 4;
  }

  /// Returns whether a face that looks at this one is joined to it, flush or not.
  bool FindSolidsAgainst(Id index, const cont::BoxTree& tree) {
    const Face& face = faces_[index];
    bool isJoined = false;
    tree.ForEachTouching(list_.GetBounds(face), [&](Id otherIndex) {
      const Face& other = faces_[otherIndex];
      if (Dot(face.Normal, other.Normal) > -LeastAlignment || face.Cell == other.Cell) return;
      const Float64 tolerance = list_.FindTolerance(face, other);
      const Contact contact = Meet(index, otherIndex, tolerance);
      isJoined = isJoined || contact.Joints > 0;
      if (list_.AreFlush(face, other, tolerance) && Overlap(face, other, tolerance))
        contacts_[index].push_back(contact);
    });
    return isJoined;
  }

  /// For a stored face. At a baffle it stands for one side only: that with its points, or else its winding.
  void FindSolidsUnder(Id index, const cont::BoxTree& tree) {
    const Face& face = faces_[index];
    std::vector<Contact>& contacts = contacts_[index];
    std::vector<Id> near;
    tree.ForEachTouching(list_.GetBounds(face), [&](Id other) {
      if (Abs(Dot(face.Normal, faces_[other].Normal)) < LeastAlignment) return;
      const Float64 tolerance = list_.FindTolerance(face, faces_[other]);
      if (!Overlap(face, faces_[other], tolerance)) return;
      near.push_back(other);
      if (list_.AreFlush(face, faces_[other], tolerance)) contacts.push_back(Meet(index, other, tolerance));
    });
    if (contacts.empty()) contacts = FindOtherDiagonal(index, near);

    const auto isOpposed = [&](const Contact& contact) {
      return Dot(face.Normal, faces_[contact.Other].Normal) < 0;
    };
    IdComponent along = -1;
    IdComponent against = -1;
    for (const Contact& contact : contacts) {
      IdComponent& most = isOpposed(contact) ? against : along;
      most = Max(most, contact.GoesByNumbers ? contact.Joints : 0);
    }
    if (against > along) fates_[index] = Fate::Turns;
    std::erase_if(contacts, [&](const Contact& contact) { return isOpposed(contact) != (against > along); });
  }

  /// The two triangles of a warped quadrilateral, if the stored triangle is of the other two that it can be
  /// cut into.
  std::vector<Contact> FindOtherDiagonal(Id index, std::span<const Id> near) const {
    const Face& face = faces_[index];
    std::vector<Contact> halves;
    Float64 covered = 0;
    for (const Id other : near) {
      const std::span<const Node> corners = list_.GetCorners(faces_[other]);
      const Float64 tolerance = list_.FindTolerance(face, faces_[other]);
      const auto isShared = [&](const Node& own) {
        return std::ranges::any_of(corners, [&](const Node& node) { return Coincide(own, node, tolerance); });
      };
      if (face.Count != 3 || corners.size() != 3 ||
          std::ranges::count_if(list_.GetCorners(face), isShared) != 2)
        continue;
      halves.push_back(Meet(index, other, tolerance));
      covered += MeasureCover(face, faces_[other]);
    }
    if (halves.size() != 2 || Abs(covered - face.Area) > 0.01 * face.Area) halves.clear();
    return halves;
  }

  /// Decides the fate of a solid's face, and gives what is left of one that is cut.
  std::vector<RestCorner> Cover(Id index, std::span<const Id> stored) {
    if (contacts_[index].empty() && stored.empty()) return {};
    const Face& face = faces_[index];
    const Shadow whole = list_.Project(face, face);
    std::vector<Shadow> covers;
    Float64 tolerance = 0;
    const auto add = [&](Id other) {
      tolerance = Max(tolerance, list_.FindTolerance(face, faces_[other]));
      return MeasureOverlap(whole, covers.emplace_back(list_.Project(faces_[other], face)));
    };
    // A stored face may lie between two solids, so the kinds are summed apart.
    Float64 bySolids = 0;
    Float64 byStored = 0;
    for (const Contact& contact : contacts_[index]) bySolids += add(contact.Other);
    for (const Id other : stored) byStored += add(other);
    std::vector<RestCorner> rest;
    if (face.Area - Max(bySolids, byStored) > tolerance * face.Perimeter / 4) {
      for (const Shadow& piece : Subtract(whole, covers, tolerance)) {
        for (const Vec2f_64& corner : piece)
          rest.push_back({index, list_.Locate(corner, face, tolerance), &corner == &piece.back()});
      }
    }
    fates_[index] = rest.empty() ? Fate::Goes : Fate::IsCut;
    return rest;
  }

  const FaceList& list_;
  const std::vector<Face>& faces_;
  std::vector<Fate> fates_;
  std::vector<bool> isSettled_;
  std::vector<std::vector<Contact>> contacts_;
};

}  // namespace

Verdicts JudgeFaces(const FaceList& list) { return FaceJudge(list).Judge(); }

}  // namespace vizlet::cut::skin
