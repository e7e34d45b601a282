#include "surface/contact/Contact.h"

#include <algorithm>
#include <limits>
#include <set>

#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/exec/DisjointSets.h>

namespace vizlet::cut::skin {

Float64 FindRounding(const cont::CoordinateSystem& points, const Vec3f_64& place) {
  const Float64 share = points.GetComponentType() == cont::ScalarType::Float32
                            ? 2.0 * std::numeric_limits<Float32>::epsilon()
                            : 16 * std::numeric_limits<Float64>::epsilon();
  return share * std::max({Abs(place[0]), Abs(place[1]), Abs(place[2])});
}

Contact::Contact(Id other, std::span<const Node> own, std::span<const Node> others, Float64 tolerance)
    : Other(other),
      Block(own[0].Block),
      GoesByNumbers(GoByNumbers(own[0], others[0])),
      IsTwin(own.size() == others.size()) {
  for (const Node& node : own) {
    const bool isJoined =
        std::ranges::any_of(others, [&](const Node& at) { return AreJoined(node, at, tolerance); });
    Joints += isJoined ? 1 : 0;
    if (isJoined) continue;
    if (std::ranges::any_of(others, [&](const Node& at) { return Coincide(node, at, tolerance); })) {
      Splits.push_back(node.Point);
    } else {
      IsTwin = false;
    }
  }
}

void DropCracks(std::vector<std::vector<Contact>>& contacts, std::span<const Id> groups) {
  const Id count = std::ssize(contacts);
  const auto forEachNumbered = [&](const auto& visit) {
    for (Id own = 0; own < count; ++own) {
      for (const Contact& contact : contacts[own]) {
        if (contact.GoesByNumbers) visit(own, contact);
      }
    }
  };
  const cont::ArrayHandle<Id> parents = cont::Snapshot(cont::ArrayHandleIndex(count));
  const exec::AtomicArrayExecutionObject<Id> patches(parents.WritePortal());
  forEachNumbered([&](Id own, const Contact& contact) {
    exec::JoinSets(patches, own, contact.Other);
    if (!groups.empty()) exec::JoinSets(patches, own, groups[own]);
  });

  struct Evidence {
    bool SharesPoint = false;
    bool IsSplit = false;
    bool AreTwins = true;
    bool GoesOnFromCrack = false;
    bool GoesOnFromJoint = false;
  };
  std::vector<Evidence> evidence(contacts.size());
  const auto evidenceOf = [&](Id own) -> Evidence& { return evidence[exec::FindRoot(patches, own)]; };
  forEachNumbered([&](Id own, const Contact& contact) {
    Evidence& found = evidenceOf(own);
    found.SharesPoint |= contact.Joints > 0;
    found.IsSplit |= !contact.Splits.empty();
    found.AreTwins &= contact.IsTwin;
  });
  const auto mark = [](std::set<Id2>& marked, const Contact& contact) {
    for (const Id point : contact.Splits) marked.emplace(contact.Block, point);
  };
  const auto meets = [](const std::set<Id2>& marked, const Contact& contact) {
    return std::ranges::any_of(contact.Splits, [&](Id point) {
      return marked.contains({contact.Block, point});
    });
  };
  std::set<Id2> onCracks;
  std::set<Id> refinedBlocks;
  forEachNumbered([&](Id own, const Contact& contact) {
    if (!evidenceOf(own).SharesPoint) mark(onCracks, contact);
    if (contact.Joints > 0 && !contact.IsTwin && !evidenceOf(own).IsSplit)
      refinedBlocks.insert(contact.Block);
  });
  forEachNumbered(
      [&](Id own, const Contact& contact) { evidenceOf(own).GoesOnFromCrack |= meets(onCracks, contact); });
  // A clip makes two points where it cuts a long edge and a short one along it. If it leaves only a corner of
  // a big face, that looks like the tip of a crack, but it has those points in common with the next big face.
  std::set<Id2> onJoints;
  forEachNumbered([&](Id own, const Contact& contact) {
    const Evidence& found = evidenceOf(own);
    if (found.SharesPoint && !found.AreTwins && !found.GoesOnFromCrack) mark(onJoints, contact);
  });
  forEachNumbered(
      [&](Id own, const Contact& contact) { evidenceOf(own).GoesOnFromJoint |= meets(onJoints, contact); });

  for (Id own = 0; own < count; ++own) {
    const Evidence& found = evidenceOf(own);
    std::erase_if(contacts[own], [&](const Contact& contact) {
      if (!contact.GoesByNumbers) return false;
      if (!found.SharesPoint) return found.IsSplit || !refinedBlocks.contains(contact.Block);
      return (found.IsSplit && found.AreTwins && !found.GoesOnFromJoint) || found.GoesOnFromCrack;
    });
  }
}

}  // namespace vizlet::cut::skin
