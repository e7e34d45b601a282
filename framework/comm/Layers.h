// For filters that must know more about their share of a mesh than its ghost flags say. In one process, all
// of this gives back what the leaf itself has.
#pragma once

#include <vizlet/cont/data/DataTree.h>

namespace vizlet::comm {

/// A leaf of the running filter's input, for making a new mesh that carries all its fields. Other ranks'
/// cells have no ghost flags, and are worked on like the rest. Further fields say where each point and cell
/// is from; by them the result is trimmed and put in order, and they are then removed.
VIZLET_EXPORT cont::DataSet WithOrigins(const cont::DataSet& leaf);

/// The same for meshes that are to be appended, in this order. A collective.
VIZLET_EXPORT std::vector<cont::DataSet> WithOrigins(std::vector<cont::DataSet> leaves);

/// Says of a mesh that a filter has made that no other rank makes any of its points, as with a shape for each
/// cell. Otherwise, points of several ranks that have the same place and values become one.
VIZLET_EXPORT cont::DataSet WithOwnPoints(cont::DataSet made);

/// Says that the answer for this leaf needs more than its layers hold. If any rank says so, the results are
/// dropped, and the filter runs again as with `plugin::AllLayers`. Not a collective.
VIZLET_EXPORT void AskForWhole(const cont::DataSet& leaf);

/// Says that the answer for one block depends on the blocks that touch it. If any may, the results are
/// dropped, and the filter runs again as with `plugin::AllLayers`. Not a collective.
VIZLET_EXPORT void AskForTouchingBlocks();

/// How many points or cells the block has of which `leaf` is a share.
VIZLET_EXPORT Id CountWhole(const cont::DataSet& leaf, cont::Field::Association association);

/// The extent of the grid of which `leaf` is a slab.
VIZLET_EXPORT cont::GridExtent GetWholeExtent(const cont::DataSet& leaf);

/// A collective for data whose shares differ from step to step. Of the `values` at the rising global ids
/// `held`, here and on other ranks, it gives those at the rising ids `wanted`. Each is below `count`, and is
/// held somewhere.
VIZLET_EXPORT cont::UnknownArrayHandle FetchValues(const cont::UnknownArrayHandle& values,
                                                   const cont::ArrayHandle<Id>& held,
                                                   const cont::ArrayHandle<Id>& wanted, Id count);

}  // namespace vizlet::comm
