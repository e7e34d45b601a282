// What one rank reads of a file, or writes of it. A format's functions have no parameter for it, and sets
// name files of any format, so it is the thread's to know.
#pragma once

#include <vizlet/pipeline/Shares.h>
#include <vizlet/pipeline/ranks/Slabs.h>

#include "converters/detail/Partitions.h"

namespace vizlet::converters::detail {

using pipeline::detail::Slab;

/// A slab of a grid that may be a piece of a larger one, whose axis it is.
struct GridLayers {
  IdComponent Axis = 0;
  Slab Range;

  /// Those that lie in `extent`.
  Slab In(const cont::GridExtent& extent) const {
    return Range.Within({extent.Start[Axis], extent.Start[Axis] + extent.PointDimensions[Axis] - 1});
  }
};

struct Share {
  /// This rank's place among those that read the file.
  int Rank = 0;
  int Ranks = 1;
  /// What is wanted of a piece of a grid.
  std::optional<GridLayers> Layers = {};

  /// The share of one of `count` files or pieces; nothing if other ranks read it.
  std::optional<Share> OfItem(Id item, Id count) const;
  /// The layers of a grid to read, which may be none; nothing if the grid is not divided.
  std::optional<GridLayers> OfGrid(const cont::GridExtent& extent) const;
};

/// The whole, outside any `ScopedShare`.
const Share& GetShare();

/// Whether a share that was read since the last call is wrong, and only a reader of the whole gets it right.
bool TakeNeedForWhole();

class ScopedShare {
public:
  explicit ScopedShare(const Share& share);
  ScopedShare(const ScopedShare&) = delete;
  ScopedShare& operator=(const ScopedShare&) = delete;
  ~ScopedShare();

private:
  Share outer_;
};

/// Marks a format's function as one that every rank calls. Any other is called by the first, for the whole.
template <typename Signature>
struct OnEveryRank;
template <typename Result, typename... Arguments>
struct OnEveryRank<Result(Arguments...)> {
  std::function<Result(Arguments...)> Call;
  Result operator()(Arguments... arguments) const { return Call(arguments...); }
};
using ReadsShare = OnEveryRank<DataTree(std::size_t)>;
using WritesShare = OnEveryRank<void(const DataTree&, FileOutput&)>;
using WritesSeriesOfShares = OnEveryRank<void(const TimeSeries&, FileOutput&)>;

template <typename Signature>
bool IsOnEveryRank(const std::function<Signature>& function) {
  return function.template target<OnEveryRank<Signature>>() != nullptr;
}

/// Whether a file says that all of its pieces have a field.
using IsDeclared = std::function<bool(const Field&)>;

/// This rank's share of `count` pieces, or an empty slot. `read(piece)` gives one, or nothing for no share.
/// A field that they do not all have in one form is an error if it is declared, and otherwise left unread.
DataTree ReadShareOfPieces(Id count, const std::function<DataTree(Id piece)>& read,
                           const IsDeclared& isDeclared);

/// The same for the pieces of the grid `whole`. Those that differ where they meet are an unstructured mesh.
DataTree ReadShareOfGrid(Id count, const cont::GridExtent& whole,
                         const std::function<DataTree(Id piece)>& read, const IsDeclared& isDeclared);

/// The same for the pieces of a table, which the first rank reads. The declared fields are its columns.
DataTree ReadShareOfTable(Id count, const std::function<DataTree(Id piece)>& read,
                          const IsDeclared& isDeclared);

/// This rank's share of `count` parts that `JoinParts` joins, with the `fields` of them all. Unless they are
/// `spread` over the ranks, the first reads every one: only one that sees them all can tell if they are a
/// grid.
DataTree ReadShareOfParts(Id count, const std::function<DataTree(Id part)>& read, PartsAre rule, bool spread,
                          const std::vector<Field>& fields = {});

}  // namespace vizlet::converters::detail
