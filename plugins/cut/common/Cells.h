// What the filters that keep some of a mesh's cells share.
#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::cut {

/// Clears the bits of the cells that are not visible.
void ClearHiddenCells(const cont::DataSet& mesh, const cont::ArrayHandle<UInt8>& cellBits);

/// What a list has `ahead` of `place`, or its last. A loop starts loading what it will need for that.
template <exec::ArrayPortal List>
VIZLET_EXEC auto LookAhead(const List& list, Id place, Id ahead) {
  return list.Get(Min(place + ahead, list.GetNumberOfValues() - 1));
}

/// Starts loading what each of some portals has at the points `ids`.
template <VecLike Ids, typename... Portals>
VIZLET_EXEC void PrefetchPoints(const Ids& ids, const Portals&... portals) {
  if constexpr (!cont::IsCudaTwin) {
    for (IdComponent i = 0; i < ids.GetNumberOfComponents(); ++i) (portals.Prefetch(ids[i]), ...);
  }
}

}  // namespace vizlet::cut
