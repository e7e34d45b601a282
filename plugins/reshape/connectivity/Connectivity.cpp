#include <vizlet/vizlet.h>

#include "Meshes.h"
#include "Reshape.h"
#include "connectivity/Regions.h"

namespace vizlet::reshape {
namespace {

struct LabelCells : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn region, WholeArrayIn ranked, FieldOut id, FieldOut size,
                                FieldOut isKept);

  Id Kept;

  VIZLET_EXEC void operator()(Id region, const auto& ranked, Id& id, Id& size, bool& isKept) const {
    const Id2 own = region >= 0 ? ranked.Get(region) : Id2(-1, 0);
    id = own[0];
    size = own[1];
    isKept = id >= 0 && id < Kept;
  }
};

cont::DataTree Connectivity(const cont::DataTree& input, const plugin::Arguments& arguments) {
  std::vector<BlockRegions> blocks;
  for (const cont::DataSet& leaf : input.GetLeaves()) blocks.push_back(FindRegions(leaf, std::ssize(blocks)));
  const std::vector<cont::ArrayHandle<Id2>> ranked = RankRegions(blocks);

  const Id kept = arguments.GetInteger("largest");
  std::size_t next = 0;
  return input.MapLeaves([&](cont::DataSet mesh) {
    const std::size_t block = next++;
    if (mesh.IsTable()) return mesh;
    cont::ArrayHandle<Id> ids;
    cont::ArrayHandle<Id> sizes;
    cont::ArrayHandle<bool> isKept;
    cont::Invoker{}(LabelCells{{}, kept}, blocks[block].OfCell, ranked[block], ids, sizes, isKept);
    mesh.AddCellField("region-id", ids);
    mesh.AddCellField("region-cells", sizes);
    return kept > 0 ? cont::ExtractCells(comm::WithOrigins(mesh), cont::ListTrue(isKept)).Data : mesh;
  });
}

}  // namespace

plugin::Filter ConnectivityFilter() {
  return {.Name = "connectivity",
          .Summary =
              "Finds the regions of cells that share points. Adds \"region-id\", from 0 for the largest, and "
              "\"region-cells\", its number of cells.",
          .Parameters = {plugin::IntegerParameter(
              "largest", 0, "Keeps only this many of the largest regions; 0 keeps all.", {0, Infinity64()})},
          .RunOnTree = Connectivity,
          .GhostLayers = 1,
          .NeedsMesh = true,
          .Keywords = {"regions", "connected components"}};
}

}  // namespace vizlet::reshape
