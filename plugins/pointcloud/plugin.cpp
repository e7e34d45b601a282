#include "Neighbours.h"

VIZLET_PLUGIN(plugin) {
  vizlet::pointcloud::AddSmoothFields(plugin);
  vizlet::pointcloud::AddEstimateNormals(plugin);
  vizlet::pointcloud::AddPointSpacing(plugin);
}
