#include "surface/contact/Contact.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>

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
      Split = {node.Block, node.Point};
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
  Partition patches(count);
  forEachNumbered([&](Id own, const Contact& contact) {
    patches.Join(own, contact.Other);
    if (!groups.empty()) patches.Join(own, groups[own]);
  });

  struct Evidence {
    bool SharesPoint = false;
    bool IsSplit = false;
    bool AreTwins = true;
    bool GoesOnFromCrack = false;
  };
  std::vector<Evidence> evidence(contacts.size());
  forEachNumbered([&](Id own, const Contact& contact) {
    Evidence& found = evidence[patches.Find(own)];
    found.SharesPoint |= contact.Joints > 0;
    found.IsSplit |= contact.Split[0] >= 0;
    found.AreTwins &= contact.IsTwin;
  });
  std::set<Id2> onCracks;
  std::set<Id> refinedBlocks;
  forEachNumbered([&](Id own, const Contact& contact) {
    if (contact.Split[0] >= 0 && !evidence[patches.Find(own)].SharesPoint) onCracks.insert(contact.Split);
    if (contact.Joints > 0 && !contact.IsTwin && !evidence[patches.Find(own)].IsSplit)
      refinedBlocks.insert(contact.Block);
  });
  forEachNumbered([&](Id own, const Contact& contact) {
    evidence[patches.Find(own)].GoesOnFromCrack |= onCracks.contains(contact.Split);
  });

  for (Id own = 0; own < count; ++own) {
    const Evidence& found = evidence[patches.Find(own)];
    std::erase_if(contacts[own], [&](const Contact& contact) {
      if (!contact.GoesByNumbers) return false;
      if (!found.SharesPoint) return found.IsSplit || !refinedBlocks.contains(contact.Block);
      return (found.IsSplit && found.AreTwins) || found.GoesOnFromCrack;
    });
  }
}

Partition::Partition(Id count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), Id{0}); }

Id Partition::Find(Id member) {
  while (parents_[member] != member) {
    parents_[member] = parents_[parents_[member]];
    member = parents_[member];
  }
  return member;
}

void Partition::Join(Id a, Id b) {
  a = Find(a);
  b = Find(b);
  parents_[std::max(a, b)] = std::min(a, b);
}

}  // namespace vizlet::cut::skin
