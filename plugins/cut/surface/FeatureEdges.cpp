// Each face of the skin lists its edges, and these are grouped by their ends, which tells how many faces each
// has and how they bend. The edges of one face are then compared by their geometry, across blocks too, since
// they may lie along others; those that do are cut into stretches, each of its own kind.
#include <numbers>
#include <utility>

#include <vizlet/vizlet.h>

#include "Filters.h"
#include "common/Skin.h"
#include "surface/OpenEdges.h"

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

struct ListWings : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cells, ExecObject parts, EmitOut edges, EmitOut wings);

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, auto& edges, auto& wings) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    if (cell.GetDimension() != 2) return;
    exec::ForEachPolygon(parts, cell, [&](const exec::PointList& face) {
      IdComponent corners = 0;
      ForEachCorner(face, [&](Id) { ++corners; });
      if (corners < 3) return;
      const auto at = [&](IdComponent i) { return parts.Points.Get(face[i]); };
      Vec3f_64 normal(0);
      for (IdComponent i = 2; !wings.IsCounting && i < face.Count; ++i)
        normal += TriangleNormal(at(0), at(i - 1), at(i));
      for (IdComponent from = face.Count - 1, to = 0; to < face.Count; from = to++) {
        if (face[from] == face[to]) continue;
        edges(Id2(Min(face[from], face[to]), Max(face[from], face[to])));
        wings(1, [&](int) { return Wing{index, Normal(Cross(normal, at(to) - at(from)))}; });
      }
    });
  }
};

/// Which edges the user wants.
struct EdgeChoice {
  Vec<bool, 3> IsWanted;
  Float64 LeastCosine;

  VIZLET_EXEC static EdgeKind GetKind(IdComponent faces) {
    return faces == 1 ? Boundary : faces == 2 ? Sharp : NonManifold;
  }

  /// `a` and `b` lead into two of the faces. A face without area has no direction, and compares as false.
  VIZLET_EXEC bool Wants(EdgeKind kind, const Vec3f_32& a, const Vec3f_32& b) const {
    return IsWanted[kind] && (kind != Sharp || -Dot(a, b) < LeastCosine);
  }
};

/// An edge, and the face that gives it its cell fields.
struct Line {
  Id2 Ends;
  Wing Owner;
  EdgeKind Kind;
  /// Where it starts and stops, from 0 at the first end to 1 at the second.
  Vec2f_64 Shares{0, 1};
};

/// Keeps the edges of one face in any case, since they may turn out to have more.
struct KeepFeatures : worklet::WorkletReduceByKey {
  using ControlSignature = void(KeysIn edges, ValuesIn wings, EmitOut lines);

  EdgeChoice Choice;

  VIZLET_EXEC void operator()(const Id2& edge, const auto& wings, auto& lines) const {
    const IdComponent count = wings.GetNumberOfComponents();
    const EdgeKind kind = EdgeChoice::GetKind(count);
    if (count > 1 && !Choice.Wants(kind, Wing(wings[0]).Inwards, Wing(wings[1]).Inwards)) return;
    // The face is chosen by its direction, on which all ranks agree.
    Wing owner = wings[0];
    for (const Wing wing : wings) {
      if (wing.Inwards < owner.Inwards) owner = wing;
    }
    lines(Line{edge, owner, kind});
  }
};

/// Gives each line the points of its own face, in the place of their stand-ins.
void UseOwnPoints(std::vector<Line>& lines, const cont::UnknownCellSet& faces, std::span<const Id> standIns) {
  std::vector<Id> ids;
  for (Line& line : lines) {
    ReadCell(faces, line.Owner.Cell, ids);
    for (Id& end : line.Ends) end = *std::ranges::find(ids, end, [&](Id point) { return standIns[point]; });
  }
}

/// The features of one block, as far as its own points tell.
std::vector<Line> FindLines(const Skin& skin, const EdgeChoice& choice, const plugin::Arguments& arguments) {
  if (skin.Facets.GetNumberOfCells() == 0) return {};
  cont::DataSet faces(skin.Facets.GetCellSet(), skin.Facets.GetCoordinateSystem());
  faces.SetHasJumps(true);
  const std::optional<cont::Welded> welded = skin.Leaf.HasJumps() ? cont::Weld(faces) : std::nullopt;
  const cont::Invoker invoke;
  ArrayHandle<Id2> edges;
  ArrayHandle<Wing> wings;
  invoke(ListWings{}, cont::ArrayHandleIndex(faces.GetNumberOfCells()),
         cont::CellParts(welded ? welded->Mesh : faces), edges, wings);
  if (edges.GetNumberOfValues() == 0)
    arguments.Note("only faces and solids have feature edges, not vertices and lines");
  ArrayHandle<Line> found;
  invoke(KeepFeatures{{}, choice}, worklet::Keys<Id2>(edges), wings, found);
  std::vector<Line> lines(found.ReadSpan().begin(), found.ReadSpan().end());
  if (welded) UseOwnPoints(lines, faces.GetCellSet(), welded->StandIns.ReadSpan());
  return lines;
}

/// Loose pixels come from a tree of squares. It has no cracks, though its writer may share only some points.
bool IsQuadtree(const cont::UnknownCellSet& cells) {
  return cells.GetKind() != cont::CellSetKind::Structured &&
         std::ranges::all_of(cells.GetShapeCounts(),
                             [](const cont::ShapeCount& found) { return found.Shape == CELL_SHAPE_PIXEL; });
}

void ListOpenEdges(const Skin& skin, Id block, const std::vector<Line>& lines, std::vector<OpenEdge>& open) {
  if (lines.empty()) return;
  const cont::CoordinateSystem& coordinates = skin.Facets.GetCoordinateSystem();
  const auto pointArray = coordinates.GetPoints();
  const auto points = pointArray.ReadPortal();
  // The skin of solids is closed, even at a crack, so all that is open on it belongs together.
  const bool goesByPlace = skin.Leaf.HasJumps() || skin.HasSolids || IsQuadtree(skin.Leaf.GetCellSet());
  const bool mayAllBend = skin.HasSolids || cont::HasCurvedCells(skin.Leaf);
  for (const Line& line : lines) {
    if (line.Kind != Boundary) continue;
    const auto end = [&](IdComponent i) {
      return Node{points.Get(line.Ends[i]), block, goesByPlace ? -1 : line.Ends[i]};
    };
    open.push_back({{end(0), end(1)},
                    line.Owner.Cell,
                    line.Owner.Inwards,
                    Max(FindRounding(coordinates, end(0).Place), FindRounding(coordinates, end(1).Place)),
                    mayAllBend || skin.Facets.GetCellSet().GetCellShape(line.Owner.Cell) == CELL_SHAPE_QUAD});
  }
}

/// Puts in the place of each edge of one face what it is where it lies along others.
void JoinOpenEdges(const std::vector<Skin>& skins, const EdgeChoice& choice,
                   std::vector<std::vector<Line>>& blocks) {
  std::vector<OpenEdge> open;
  for (Id block = 0; block < std::ssize(blocks); ++block)
    ListOpenEdges(skins[block], block, blocks[block], open);
  if (open.empty()) return;
  if (open.front().Ends[0].Block == open.back().Ends[0].Block && open[0].Ends[0].Point >= 0 && !HasFork(open))
    return;
  // Ghost layers need not hold all the edges along one.
  comm::AskForWhole(skins[open[0].Ends[0].Block].Leaf);
  const std::vector<Stretch> stretches = ListStretches(open);
  auto stretch = stretches.begin();
  Id edge = 0;
  for (std::vector<Line>& lines : blocks) {
    for (const Line& line : std::exchange(lines, {})) {
      if (line.Kind != Boundary) {
        lines.push_back(line);
        continue;
      }
      for (; stretch != stretches.end() && stretch->Edge == edge; ++stretch) {
        const EdgeKind kind = EdgeChoice::GetKind(stretch->FaceCount);
        if (choice.Wants(kind, line.Owner.Inwards, stretch->Across))
          lines.push_back({line.Ends, line.Owner, kind, {stretch->From, stretch->To}});
      }
      ++edge;
    }
  }
}

/// Turns each boundary edge so that its face is on its left, seen from the positive side of the axis that is
/// nearest to the face's normal. That is how `integrate` sees a plane, so a flux through them is the outflow.
void DirectBoundary(const cont::DataSet& skin, std::vector<Line>& lines) {
  if (lines.empty()) return;
  const auto pointArray = skin.GetCoordinateSystem().GetPoints();
  const auto points = pointArray.ReadPortal();
  for (Line& line : lines) {
    if (line.Kind != Boundary) continue;
    const Vec3f_64 normal =
        Cross(points.Get(line.Ends[1]) - points.Get(line.Ends[0]), Vec3f_64(line.Owner.Inwards));
    if (normal[FindNearestAxis(normal)] < 0) std::swap(line.Ends[0], line.Ends[1]);
  }
}

struct EmitLines : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn lines, MeshOut);

  VIZLET_EXEC void operator()(const Line& line, auto& mesh) const {
    mesh.SetSourceCell(line.Owner.Cell);
    mesh.AddCell(CELL_SHAPE_LINE, 2, [&](IdComponent i) {
      return mesh.AddEdgePoint(line.Ends[0], line.Ends[1], line.Shares[i]);
    });
  }
};

cont::DataSet AssembleLines(const cont::DataSet& skin, std::vector<Line> lines, const EdgeChoice& choice) {
  std::erase_if(lines, [&](const Line& line) { return !choice.IsWanted[line.Kind]; });
  std::vector<UInt8> kinds(lines.size());
  std::ranges::transform(lines, kinds.begin(), &Line::Kind);
  // Ghosts' lines are dropped only afterwards, with their kinds.
  const cont::NewMesh result(skin, {.OnlyShape = CELL_SHAPE_LINE, .IsTrusted = true});
  cont::Invoker{}(EmitLines{}, cont::make_ArrayHandle(lines, CopyFlag::Off), result);
  cont::DataSet output = result.Finish();
  output.AddCellField("edge-kind", kinds);
  return cont::AsPolygonal(cont::KeepVisibleCells(output));
}

cont::DataTree FeatureEdges(const cont::DataTree& input, const plugin::Arguments& arguments) {
  // The margin keeps flat edges out at the angle 0, and right ones at 90, in spite of single precision.
  const EdgeChoice choice{
      {arguments.GetFlag("boundary"), arguments.GetFlag("sharp"), arguments.GetFlag("non-manifold")},
      Cos(arguments.GetNumber("angle") * std::numbers::pi / 180) - 1e-6};
  const std::vector<Skin> skins = FindSkins(input);
  std::vector<std::vector<Line>> blocks;
  for (const Skin& skin : skins) {
    if (skin.WasJudged) comm::AskForWhole(skin.Leaf);
    DirectBoundary(skin.Facets, blocks.emplace_back(FindLines(skin, choice, arguments)));
  }
  JoinOpenEdges(skins, choice, blocks);
  std::size_t next = 0;
  return input.MapLeaves([&](const cont::DataSet& leaf) {
    const std::size_t block = next++;
    return leaf.IsTable() ? leaf : AssembleLines(skins[block].Facets, std::move(blocks[block]), choice);
  });
}

/// Blocks that meet may be on different ranks.
Id CountLayersForEdges(const cont::DataTree& input, const plugin::Arguments&) {
  return input.GetLeaves().size() > 1 ? plugin::AllLayers : 1;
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
      .RunOnTree = skin::FeatureEdges,
      .CountGhostLayers = skin::CountLayersForEdges,
      .NeedsMesh = true,
      .Keywords = {"outline", "sharp edges", "boundary edges"}};
}
