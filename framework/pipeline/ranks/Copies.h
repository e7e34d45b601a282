// Which of a rank's points or cells are copies of others, here or on another rank.
#pragma once

#include <vizlet/pipeline/ranks/Rows.h>

namespace vizlet::pipeline::detail {

/// A point or cell by its rank and its index there.
struct Address {
  int Rank;
  Id Index;

  auto operator<=>(const Address&) const = default;  // NOLINT(modernize-use-nullptr)
};

class Copies {
public:
  Copies() = default;
  /// A collective. Of `count` items, the first of each pair is a copy of the second, which is no copy.
  Copies(Id count, const std::vector<std::pair<Id, Address>>& copies);

  /// The items that are not copies.
  const Ids& GetOriginals() const { return originals_; }
  /// How many originals on other ranks have a copy here.
  Id CountForeign() const { return foreign_; }
  /// For each item, where its original is in an extended array.
  const Ids& GetSources() const { return sources_; }

  /// A collective: each array's values for the foreign originals. The two together are an extended array.
  Arrays FetchForeign(const Arrays& arrays) const;

  /// From now on, `FetchForeign` takes arrays that have values for the originals alone.
  void DropCopies();

private:
  Ids originals_;
  Id foreign_ = 0;
  Ids sources_;
  /// What each other rank needs from here.
  std::map<int, Ids> wanted_;
};

/// What makes two points at one place the same.
enum class Sameness {
  /// What it does for the pieces of a file, were their values alike.
  OfPlaces,
  /// What it does for the pieces of a file.
  OfPieces,
  /// All their values.
  OfValues
};

struct PointCopies {
  Copies Points;
  /// Whether points that this rank sees stay apart for their values alone.
  bool HasJumps = false;
  /// Whether any rank has kept the sides of a crack apart.
  bool HasCracks = false;
};

/// A collective. `boxes` are those of `GetOthersBoxes`.
PointCopies FindPointCopies(const cont::DataSet& share, Sameness sameness, const std::vector<Bounds>& boxes);

/// A collective that finds the ghost cells of a file which repeat another cell. `share` has its points
/// numbered.
Copies FindCellCopies(const cont::DataSet& share, const std::vector<Bounds>& boxes);

}  // namespace vizlet::pipeline::detail
