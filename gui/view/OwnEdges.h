#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::gui {

/// The mesh's own edges on a surface that has these `outlines`, with those of its cells that are no faces; or
/// with `nodesOnly`, a vertex at each node. It has the surface's points and fields.
cont::DataSet TraceOutlines(const cont::DataSet& surface, const cont::ArrayHandle<UInt8>& outlines,
                            bool nodesOnly);

}  // namespace vizlet::gui
