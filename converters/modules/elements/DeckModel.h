// What a deck defines, before its instances are joined into one mesh.
#pragma once

#include <map>
#include <memory>

#include "converters/modules/elements/ElementMesh.h"

namespace vizlet::converters::detail {

/// Axes in space.
struct DeckFrame {
  Vec3f_64 Origin{0};
  std::array<Vec3f_64, 3> Axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  Vec3f_64 ToWorld(const Vec3f_64& local) const {
    return Origin + (Axes[0] * local[0] + Axes[1] * local[1] + Axes[2] * local[2]);
  }
};

/// A set keeps numbers, since it may come before its nodes or elements, and may name some that do not exist.
struct DeckSet {
  /// Stands for the numbers of the part that has the set.
  static constexpr Id Own = -1;

  struct Range {
    Id Instance;
    Id First;
    Id Last;
    Id Step = 1;
  };

  /// As it was first typed.
  std::string Name;
  std::vector<Range> Ranges = {};

  void Add(Id number, Id instance = Own);
};

/// Sets in the order of their definition.
struct DeckSets {
  std::vector<DeckSet> All;
  std::map<std::string, std::size_t> OfKey;

  DeckSet& FindOrAdd(const std::string& name);
  const DeckSet* Find(std::string_view name) const;
};

/// A part, or all that is outside parts. Each has numbers and names of its own.
struct DeckPart {
  ElementMesh Mesh;
  Numbering Elements;
  DeckSets NodeSets;
  DeckSets ElementSets;
  /// The name of an element set, and that of its material.
  std::vector<std::pair<std::string, std::string>> Sections;

  DeckSets& GetSets(Association of) { return of == Association::Points ? NodeSets : ElementSets; }
  const DeckSets& GetSets(Association of) const { return of == Association::Points ? NodeSets : ElementSets; }
  /// How many numbers it holds.
  Id Weigh() const;
  void AddElement(Id number, const ElementType& type, const Id* nodes);
};

struct DeckInstance {
  std::string Name;
  std::shared_ptr<DeckPart> Part;
  DeckFrame Frame = {};
};

/// Bounds what a few lines can generate, copy or repeat.
class DeckBudget {
public:
  /// Throws if that many more numbers are too many for a deck of this size.
  void Spend(Id numbers);

  Id Bytes = 0;

private:
  Id spent_ = 0;
};

struct DeckModel {
  DeckPart Top;
  std::vector<DeckInstance> Instances;
  /// The instance and the number of each node that an element of `Top` has from an instance. The element has
  /// -1 for the first, -2 for the second, and so on.
  std::vector<std::array<Id, 2>> BorrowedNodes;
  DeckBudget Budget;
};

/// The indices in `part` of the nodes or elements that exist of a range.
std::vector<Id> FindDeckMembers(const DeckPart& part, Association of, const DeckSet::Range& range,
                                DeckBudget& budget);

/// The one mesh of all instances, with its sets, materials and instances as labels.
DataTree AssembleDeck(DeckModel model);

}  // namespace vizlet::converters::detail
