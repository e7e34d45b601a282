// What one rank reads of a file's pieces, blocks and layers. Each gets a request of its own.
#pragma once

#include <vizlet/pipeline/ranks/Shares.h>
#include <vizlet/pipeline/ranks/Slabs.h>

#include "converters/build/Partitions.h"

namespace vizlet::converters::detail {

using pipeline::detail::Slab;

/// A slab of a grid.
struct VIZLET_EXPORT GridLayers {
  IdComponent Axis = 0;
  Slab Range;

  /// `extent`, with these layers in place of its own.
  cont::GridExtent Of(cont::GridExtent extent) const;
};

/// The layers of a grid to read, which may be none; nothing for all of it. A request for an extent that has
/// no cell of the grid gets all of it, so that a filter can tell the user what there is.
VIZLET_EXPORT std::optional<GridLayers> ChooseLayers(const DataRequest& request,
                                                     const cont::GridExtent& extent);

/// Whether `piece`, of the grid `whole`, has no cell in the layers that `ReadShareOfGrid` asks for.
VIZLET_EXPORT bool MissesLayers(const DataRequest& request, const cont::GridExtent& whole,
                                const cont::GridExtent& piece);

/// The share of one of `count` files or pieces; nothing if other ranks read it.
VIZLET_EXPORT std::optional<plugin::RankShare> GetShareOfItem(const plugin::RankShare& share, Id item,
                                                              Id count);

/// What a share leaves unread if it is wrong, and only a reader of the whole gets it right.
inline constexpr const char* NeedsWhole = "the grid structure of pieces that differ where they meet";

/// Reads one of a file's pieces or parts, or gives an empty slot for no share.
using PieceReader = std::function<DataTree(Id piece, const DataRequest& request)>;

/// Whether a file says that all of its pieces have a field.
using IsDeclared = std::function<bool(const Field&)>;

/// The share of `count` pieces, or an empty slot. A field that they do not all have in one form is an error
/// if it is declared, and otherwise left unread.
VIZLET_EXPORT DataTree ReadShareOfPieces(const DataRequest& request, Id count, const PieceReader& read,
                                         const IsDeclared& isDeclared);

/// The share of the grid `whole`, from its pieces. Those that differ where they meet are an unstructured
/// mesh.
VIZLET_EXPORT DataTree ReadShareOfGrid(const DataRequest& request, Id count, const cont::GridExtent& whole,
                                       const PieceReader& read, const IsDeclared& isDeclared);

/// A table from its pieces, which the first rank reads. The declared fields are its columns.
VIZLET_EXPORT DataTree ReadShareOfTable(const DataRequest& request, Id count, const PieceReader& read,
                                        const IsDeclared& isDeclared);

/// The share of `count` parts that `JoinParts` joins, with the `fields` of them all. Unless they are `spread`
/// over the ranks, the first reads every one: only one that sees them all can tell if they are a grid.
VIZLET_EXPORT DataTree ReadShareOfParts(const DataRequest& request, Id count, const PieceReader& read,
                                        PartsAre rule, bool spread, const std::vector<Field>& fields = {});

/// What is asked of a mesh of `count` pieces. Whether they join depends on all their values, so a filter's
/// needs leave nothing out; only the fields that the user `hasChosen` do.
VIZLET_EXPORT DataRequest AskOfPieces(const DataRequest& request, Id count, bool hasChosen);

}  // namespace vizlet::converters::detail
