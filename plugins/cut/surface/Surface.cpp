#include "surface/Surface.h"

#include <vizlet/cont/Seams.h>

#include "surface/Skin.h"

namespace vizlet::cut::skin {
namespace {

ArrayHandle<Facet> FindFacets(const cont::DataSet& mesh, const cont::CellParts& parts) {
  if (!parts.HasDimension(3)) return ListMarkedFacets(mesh, parts, {});
  if (mesh.GetCellSet().GetGridDimension() == 3) return ListGridFacets(mesh, parts);
  return DropSharedFacets(parts, ListMarkedFacets(mesh, parts, MarkSkinPoints(mesh, parts)));
}

cont::DataSet Surface(const cont::DataSet& input, const plugin::Arguments&) {
  const cont::DataSet mesh = cont::CloseSeams(input);
  const cont::CellParts parts(mesh);
  return AssembleFacets(mesh, parts, FindFacets(mesh, parts));
}

}  // namespace
}  // namespace vizlet::cut::skin

vizlet::plugin::Filter vizlet::cut::SurfaceFilter() {
  return {.Name = "surface",
          .Summary = "Keeps the outer faces of 3D cells, and lower cells as they are.",
          .Run = skin::Surface};
}
