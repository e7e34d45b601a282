#include <vizlet/comm/Layers.h>
#include <vizlet/cont/BlockSeams.h>
#include <vizlet/cont/CurvedPoints.h>
#include <vizlet/cont/Weld.h>

#include "Filters.h"
#include "common/Skin.h"

namespace vizlet::cut::skin {
namespace {

ArrayHandle<Facet> FindFacets(const cont::DataSet& mesh, const cont::CellParts& parts) {
  if (!parts.HasDimension(3)) return ListMarkedFacets(mesh, parts, {});
  if (mesh.GetCellSet().GetGridDimension() == 3) return ListGridFacets(mesh, parts);
  return DropSharedFacets(parts, ListMarkedFacets(mesh, parts, MarkSkinPoints(mesh, parts)));
}

Skin FindOwnSkin(const cont::DataSet& leaf) {
  Skin skin{.Leaf = leaf, .Facets = leaf};
  if (leaf.IsTable()) return skin;
  cont::DataSet mesh = cont::CompleteCurvedCells(comm::WithOrigins(leaf));
  mesh.SetHasJumps(leaf.HasJumps());
  const std::optional<cont::Welded> welded =
      cont::GetHighestDimension(mesh) == 3 && leaf.HasJumps() ? cont::Weld(mesh) : std::nullopt;
  const cont::DataSet joined = ShowDuplicates(welded ? welded->Mesh : mesh);
  const cont::CellParts parts(joined);
  skin.HasSolids = parts.HasDimension(3);
  skin.HasFaces = parts.HasDimension(2);
  // The facets get each cell's own points, and so its own values.
  const cont::Subset facets = AssembleFacets(mesh, welded ? cont::CellParts(mesh) : parts,
                                             FindFacets(joined, parts), skin.CellSources);
  skin.Facets = facets.Data;
  skin.PointSources = facets.PointSources;
  skin.MayTouchItself = skin.HasSolids && mesh.GetCellSet().GetGridDimension() == 0 &&
                        (leaf.HasJumps() || (!skin.HasFaces && HasOpposedFacets(skin.Facets)));
  return skin;
}

cont::DataTree Surface(const cont::DataTree& input, const plugin::Arguments&) {
  const std::vector<Skin> skins = FindSkins(input);
  auto next = skins.begin();
  return input.MapLeaves([&](const cont::DataSet& leaf) {
    const Skin& skin = *next++;
    return leaf.IsTable() ? leaf : cont::AsPolygonal(cont::KeepVisibleCells(skin.Facets));
  });
}

}  // namespace

std::vector<Skin> FindSkins(const cont::DataTree& input) {
  std::vector<Skin> skins;
  input.MapLeaves([&](const cont::DataSet& leaf) {
    skins.push_back(FindOwnSkin(leaf));
    return leaf;
  });
  HideCovered(skins);
  return skins;
}

}  // namespace vizlet::cut::skin

vizlet::plugin::Filter vizlet::cut::SurfaceFilter() {
  return {.Name = "surface",
          .Summary = "Keeps the outer faces of 3D cells, and lower cells as they are.",
          .RunOnTree = skin::Surface,
          .GhostLayers = 1,
          .NeedsMesh = true,
          .Keywords = {"extract surface", "skin", "boundary", "outer faces"}};
}
