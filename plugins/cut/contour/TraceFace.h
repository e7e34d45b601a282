#pragma once

#include <concepts>

#include <vizlet/vizlet.h>

namespace vizlet::cut {

/// The one rule for a face, which is why two cells agree on it and a surface has no cracks: each run of
/// corners above the level is cut off by a segment of its own. Calls `segment(start, end)` for each, with
/// the edges that it joins. Seen from where the corners run anticlockwise, the higher side is on its left.
template <std::invocable<IdComponent> PointAt, std::predicate<Id> IsAbove,
          std::invocable<cont::EdgeKey, cont::EdgeKey> Segment>
VIZLET_EXEC void TraceFace(IdComponent corners, const PointAt& pointAt, const IsAbove& isAbove,
                           const Segment& segment) {
  const auto next = [corners](IdComponent corner) { return corner + 1 < corners ? corner + 1 : 0; };
  for (IdComponent before = 0; before < corners; ++before) {
    const IdComponent first = next(before);
    if (isAbove(pointAt(before)) || !isAbove(pointAt(first))) continue;
    IdComponent last = first;
    while (isAbove(pointAt(next(last)))) last = next(last);
    segment({pointAt(next(last)), pointAt(last)}, {pointAt(before), pointAt(first)});
  }
}

}  // namespace vizlet::cut
