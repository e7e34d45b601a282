#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::pointcloud {

/// The ids of the points nearest to the visited one. Another plugin provides them; this one has none of its
/// code.
struct Neighbours : plugin::SharedListsIn {
  static constexpr plugin::TagName Name{"k-nearest", 1};
};

/// The parameter that is passed on to that tag.
inline plugin::Parameter NeighbourCount() {
  return plugin::IntegerParameter("k", 12, "How many neighbours of each point are used.", {1, 256});
}

/// Each adds one filter that works on points alone, whatever the cells.
void AddSmoothFields(plugin::Plugin& plugin);
void AddEstimateNormals(plugin::Plugin& plugin);
void AddPointSpacing(plugin::Plugin& plugin);

}  // namespace vizlet::pointcloud
