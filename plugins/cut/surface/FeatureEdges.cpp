#include <numbers>

#include <vizlet/cont/ArrayHandleImplicit.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/worklet/Keys.h>
#include <vizlet/worklet/WorkletReduceByKey.h>

#include "Filters.h"
#include "surface/Skin.h"

namespace vizlet::cut::skin {
namespace {

enum EdgeKind : UInt8 { Boundary, Sharp, NonManifold };

/// A face at an edge.
struct Wing {
  Id Cell;
  /// The unit vector from the edge into the face, which does not depend on the face's winding as a normal
  /// would.
  Vec3f_32 Inwards;
};

struct ListWings : ScalarWorklet {
  using ControlSignature = void(FieldIn cells, ExecObject parts, EmitOut edges, EmitOut wings);

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, auto& edges, auto& wings) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    if (cell.GetDimension() != 2) return;
    const bool isStrip = cell.Shape == CELL_SHAPE_TRIANGLE_STRIP;
    for (IdComponent first = 0; first < (isStrip ? cell.Points.Count - 2 : 1); ++first) {
      exec::PointList face = parts.GetFacet(cell, 0);
      face.First += first;
      face.Count = isStrip ? 3 : face.Count;
      IdComponent corners = 0;
      ForEachCorner(face, [&](Id) { ++corners; });
      if (corners < 3) continue;
      const auto at = [&](IdComponent i) { return parts.Points.Get(face[i]); };
      Vec3f_64 normal(0);
      for (IdComponent i = 2; !wings.IsCounting && i < face.Count; ++i)
        normal += TriangleNormal(at(0), at(i - 1), at(i));
      for (IdComponent from = face.Count - 1, to = 0; to < face.Count; from = to++) {
        if (face[from] == face[to]) continue;
        edges(Id2(Min(face[from], face[to]), Max(face[from], face[to])));
        wings(1, [&](int) { return Wing{index, Normal(Cross(normal, at(to) - at(from)))}; });
      }
    }
  }
};

struct KeepFeatures : worklet::WorkletReduceByKey {
  using ControlSignature = void(KeysIn edges, ValuesIn wings, EmitOut connectivity, EmitOut sources,
                                EmitOut kinds);
  static constexpr bool HasVectorVariants = false;

  Vec<bool, 3> IsWanted;
  Float64 LeastCosine;

  VIZLET_EXEC void operator()(const Id2& edge, const auto& wings, auto& connectivity, auto& sources,
                              auto& kinds) const {
    const IdComponent count = wings.GetNumberOfComponents();
    const EdgeKind kind = count == 1 ? Boundary : count == 2 ? Sharp : NonManifold;
    if (!IsWanted[kind]) return;
    // A face without area has no direction, and compares as false.
    if (kind == Sharp && !(-Dot(Wing(wings[0]).Inwards, Wing(wings[1]).Inwards) < LeastCosine)) return;
    // The face that gives the cell fields is chosen by its direction, on which all ranks agree.
    Wing owner = wings[0];
    for (IdComponent i = 1; i < count; ++i) {
      if (const Wing wing = wings[i]; wing.Inwards < owner.Inwards) owner = wing;
    }
    connectivity(2, [&](IdComponent end) { return edge[end]; });
    sources(owner.Cell);
    kinds(kind);
  }
};

cont::DataSet FeatureEdges(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const cont::DataSet skin = FindSkin(input);
  cont::DataSet faces;
  faces.CopyStructure(skin);
  const cont::Invoker invoke;
  ArrayHandle<Id2> edges;
  ArrayHandle<Wing> wings;
  invoke(ListWings{}, cont::ArrayHandleIndex(skin.GetNumberOfCells()), cont::CellParts(faces), edges, wings);
  if (edges.GetNumberOfValues() == 0 && skin.GetNumberOfCells() > 0)
    arguments.Note("only faces and solids have feature edges, not vertices and lines");

  // The margin keeps flat edges out at the angle 0, and right ones at 90, in spite of single precision.
  const KeepFeatures keep{
      {},
      {arguments.GetFlag("boundary"), arguments.GetFlag("sharp"), arguments.GetFlag("non-manifold")},
      Cos(arguments.GetNumber("angle") * std::numbers::pi / 180) - 1e-6};
  ArrayHandle<Id> connectivity;
  ArrayHandle<Id> sources;
  ArrayHandle<UInt8> kinds;
  invoke(keep, worklet::Keys<Id2>(edges), wings, connectivity, sources, kinds);
  cont::DataSet output = Rebuild(skin, connectivity, sources, [&](Id pointCount) {
    cont::CellSetSingleType<> lines;
    lines.Fill(pointCount, CELL_SHAPE_LINE, 2, connectivity);
    return lines;
  });
  output.AddCellField("edge-kind", kinds);
  return output;
}

}  // namespace
}  // namespace vizlet::cut::skin

vizlet::plugin::Filter vizlet::cut::FeatureEdgesFilter() {
  return {
      .Name = "feature-edges",
      .Summary = "Finds the boundary, sharp and non-manifold edges of a surface, or of a volume's surface.",
      .Parameters =
          {plugin::NumberParameter(
               "angle", 30, "An edge is sharp where the surface bends by more degrees than this.", {0, 180}),
           plugin::FlagParameter("boundary", true, "Keeps the edges of one face; their \"edge-kind\" is 0."),
           plugin::FlagParameter("sharp", true,
                                 "Keeps the sharp edges of two faces; their \"edge-kind\" is 1."),
           plugin::FlagParameter("non-manifold", true,
                                 "Keeps the edges of three faces or more; their \"edge-kind\" is 2.")},
      .Run = skin::FeatureEdges,
      .GhostLayers = 1};
}
