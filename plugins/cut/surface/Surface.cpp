#include <vizlet/comm/Layers.h>

#include "Filters.h"
#include "surface/Skin.h"

namespace vizlet::cut::skin {
namespace {

ArrayHandle<Facet> FindFacets(const cont::DataSet& mesh, const cont::CellParts& parts) {
  if (!parts.HasDimension(3)) return ListMarkedFacets(mesh, parts, {});
  if (mesh.GetCellSet().GetGridDimension() == 3) return ListGridFacets(mesh, parts);
  return DropSharedFacets(parts, ListMarkedFacets(mesh, parts, MarkSkinPoints(mesh, parts)));
}

}  // namespace

cont::DataSet FindSkin(const cont::DataSet& input) {
  const cont::DataSet mesh = comm::WithOrigins(input);
  const cont::CellParts parts(mesh);
  return AssembleFacets(mesh, parts, FindFacets(mesh, parts));
}

}  // namespace vizlet::cut::skin

vizlet::plugin::Filter vizlet::cut::SurfaceFilter() {
  return {.Name = "surface",
          .Summary = "Keeps the outer faces of 3D cells, and lower cells as they are.",
          .Run = [](const cont::DataSet& input, const plugin::Arguments&) { return skin::FindSkin(input); },
          .GhostLayers = 1};
}
