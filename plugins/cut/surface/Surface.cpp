#include <vizlet/comm/Ranks.h>

#include "Filters.h"
#include "surface/Skin.h"

namespace vizlet::cut::skin {
namespace {

struct ShowNeighbours : ScalarWorklet {
  using ControlSignature = void(FieldIn isOwned, FieldInOut flags);

  VIZLET_EXEC void operator()(UInt8 isOwned, UInt8& flags) const { flags &= isOwned != 0 ? 0xff : 0xfe; }
};

/// The mesh with the cells of other ranks no longer marked as duplicates.
cont::DataSet WithNeighbours(const cont::DataSet& mesh) {
  const ArrayHandle<UInt8> flags = mesh.GetGhostFlags(cont::Field::Association::Cells);
  if (flags.GetNumberOfValues() == 0) return mesh;
  cont::Invoker{}(ShowNeighbours{}, comm::GetOwned(mesh, cont::Field::Association::Cells), flags);
  cont::DataSet shown = mesh;
  shown.AddCellField(cont::GhostFieldName, flags);
  return shown;
}

ArrayHandle<Facet> FindFacets(const cont::DataSet& mesh, const cont::CellParts& parts) {
  if (!parts.HasDimension(3)) return ListMarkedFacets(mesh, parts, {});
  if (mesh.GetCellSet().GetGridDimension() == 3) return ListGridFacets(mesh, parts);
  return DropSharedFacets(parts, ListMarkedFacets(mesh, parts, MarkSkinPoints(mesh, parts)));
}

}  // namespace

cont::DataSet FindSkin(const cont::DataSet& mesh) {
  const cont::CellParts parts(WithNeighbours(mesh));
  return AssembleFacets(mesh, parts, FindFacets(mesh, parts));
}

}  // namespace vizlet::cut::skin

vizlet::plugin::Filter vizlet::cut::SurfaceFilter() {
  return {.Name = "surface",
          .Summary = "Keeps the outer faces of 3D cells, and lower cells as they are.",
          .Run = [](const cont::DataSet& input, const plugin::Arguments&) { return skin::FindSkin(input); },
          .GhostLayers = 1};
}
