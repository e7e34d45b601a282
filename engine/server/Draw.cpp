#include "engine/server/Draw.h"

#include <algorithm>

#include "converters/Drawable.h"
#include "engine/server/Counted.h"

namespace vizlet::engine {
namespace {

/// With more cells, normals would hold up a slider, and facets are too small to stand out meanwhile.
constexpr Id MostCellsShadedAtOnce = 200'000;
/// What starting on a block costs, in cells.
constexpr Id CellsLikeOneBlock = 200;
/// The faces of curved cells are cut finer for as long as there are no more than this.
constexpr Id MostCurvedFacets = 100'000;
constexpr Id MostPointsInUnaskedVolume = Id{1} << 25;

/// Only what can colour a picture crosses to the window.
cont::DataSet WithDrawnFieldsOnly(const cont::DataSet& data) {
  cont::DataSet drawn(data.GetCellSet(), data.GetCoordinateSystem());
  drawn.SetPolygonal(data.IsPolygonal());
  for (const cont::Field& field : data.GetFields()) {
    if (!field.IsWholeDataSetField() && IsNumeric(field.GetComponentType())) drawn.AddField(field);
  }
  return drawn;
}

DataDescription DescribeBlocks(const std::vector<DrawnBlock>& blocks) {
  cont::DataTree tree;
  for (const DrawnBlock& block : blocks) tree.Blocks.emplace_back(block.Data);
  return Describe(tree);
}

bool HasVaryingField(const DataDescription& data) {
  return std::ranges::any_of(data.Fields, [](const FieldDescription& field) {
    return std::ranges::any_of(field.Ranges, [](const Range& range) { return range.Length() > 0; });
  });
}

/// Whether the skin of `data` would be a blank box, where a volume has something to show at little cost.
bool IsBetterAsVolume(const DataDescription& data, const DataDescription& skin) {
  return data.Blocks.size() == 1 && data.Blocks[0].Kind == "uniform grid" && data.Dimension == 3 &&
         !data.HasGhosts && data.Points <= MostPointsInUnaskedVolume && HasVaryingField(data) &&
         !HasVaryingField(skin);
}

Drawing DrawSurfaces(const plugin::Registry& registry, const cont::DataTree& tree,
                     const DataDescription& data) {
  Drawing drawing;
  const std::vector<cont::DataSet> leaves = tree.GetLeaves();
  bool isUnchanged = true;
  for (std::size_t block = 0; block < leaves.size(); ++block) {
    const cont::DataSet& leaf = leaves[block];
    const Id facets = MostCurvedFacets * leaf.GetNumberOfCells() / std::max<Id>(data.Cells, 1);
    const auto made = converters::MakeOutlinedSurface(registry, {leaf, tree.Name}, facets, drawing.Notes);
    isUnchanged = isUnchanged && made && made->Surface.GetCellSet().IsCopyOf(leaf.GetCellSet());
    if (!made) continue;
    drawing.Blocks.push_back({block, WithDrawnFieldsOnly(made->Surface), {}, made->Outlines});
    drawing.AwaitsNormals = drawing.AwaitsNormals || converters::LacksNormals(made->Surface);
  }
  drawing.Drawn = isUnchanged ? data : DescribeBlocks(drawing.Blocks);
  return drawing;
}

}  // namespace

Drawing Draw(const plugin::Registry& registry, const cont::DataTree& tree, const DataDescription& data,
             DrawAs kind, FixedSurfaces* fixed) {
  Drawing drawing;
  const auto describeWhole = [&] { return DescribeCounted(tree.GetLeaves(), &data); };
  if (kind == DrawAs::Volume && data.Dimension == 3 && !data.Fields.empty()) {
    const auto first = std::ranges::find_if(data.Blocks, [](const auto& block) { return block.Cells > 0; });
    drawing.Kind = DrawAs::Volume;
    drawing.Blocks.push_back({static_cast<std::size_t>(first - data.Blocks.begin()),
                              WithDrawnFieldsOnly(converters::MakeVolume(registry, tree, drawing.Notes))});
    drawing.Drawn = DescribeBlocks(drawing.Blocks);
    drawing.Whole = describeWhole();
    return drawing;
  }
  const std::optional<Drawing> kept = fixed != nullptr ? fixed->Draw(registry, tree) : std::nullopt;
  drawing = kept ? *kept : DrawSurfaces(registry, tree, data);
  if (kept) drawing.Drawn = DescribeBlocks(drawing.Blocks);
  if (kind == DrawAs::Volume)
    drawing.Notes.emplace(drawing.Notes.begin(),
                          "a volume needs 3D cells and a numeric field, so this is drawn as a surface");
  if (kind == DrawAs::Either && IsBetterAsVolume(data, drawing.Drawn))
    return Draw(registry, tree, data, DrawAs::Volume);
  drawing.Whole = describeWhole();
  if (drawing.Drawn.Cells + CellsLikeOneBlock * std::ssize(drawing.Blocks) <= MostCellsShadedAtOnce)
    Shade(registry, drawing);
  return drawing;
}

void Shade(const plugin::Registry& registry, Drawing& drawing) {
  try {
    for (DrawnBlock& block : drawing.Blocks) {
      if (converters::LacksNormals(block.Data)) block.Data = converters::WithNormals(registry, block.Data);
    }
  } catch (const cont::ErrorUserAbort&) {
    throw;
  } catch (const cont::Error& error) {
    drawing.Notes.push_back("the surface is not shaded smoothly: " + error.GetMessage());
  }
  drawing.AwaitsNormals = false;
}

}  // namespace vizlet::engine
