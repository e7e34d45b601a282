#include <algorithm>

#include "clip/ClipSolid.h"
#include "clip/Steps.h"
#include "contour/Model.h"
#include "contour/Parts.h"

namespace vizlet::cut::clip {
namespace {

using cont::EdgeKey;

std::vector<Piece> ClipVertices(const exec::PointList& points, const UInt8* sides, Keep keep) {
  Ring above;
  Ring below;
  for (IdComponent i = 0; i < points.Count; ++i) {
    const UInt8 side = sides[points[i]];
    (side == Below || (side == Tied && keep == Keep::AtMost) ? below : above)
        .emplace_back(points[i], points[i]);
  }
  std::vector<Piece> pieces;
  if (keep == Keep::Above || keep == Keep::Both) pieces.push_back({CELL_SHAPE_POLY_VERTEX, above});
  if (keep != Keep::Above) pieces.push_back({CELL_SHAPE_POLY_VERTEX, below});
  return pieces;
}

[[gnu::noinline]] std::vector<Piece> Clip(const exec::CellParts& parts, Id index, const UInt8* sides,
                                          const exec::ArrayPortalAnyNumbers& values, Float64 level,
                                          Keep keep) {
  const exec::CellParts::Cell cell = parts.GetCell(index);
  const auto name = [sides](EdgeKey key) { return sides[key.To] == Tied ? EdgeKey(key.To, key.To) : key; };
  if (cell.GetDimension() == 0) return ClipVertices(cell.Points, sides, keep);
  if (IsFixedSolid(cell.Shape)) {
    // It is cut in its model, as its contour is, and as a table may cut the other side of it.
    const Model& model = GetModel(cell.Shape);
    const auto corners = static_cast<IdComponent>(model.Corners.size());
    UInt32 above = 0;
    for (IdComponent corner = 0; corner < corners; ++corner)
      above |= UInt32{sides[cell.Points[corner]] != Below} << corner;
    const auto nameCorners = [&](EdgeKey key) {
      return name(
          {cell.Points[static_cast<IdComponent>(key.From)], cell.Points[static_cast<IdComponent>(key.To)]});
    };
    return Clipper{model.Part(above), nameCorners, keep}.ClipSolid(
        model.Sides, IsMirrored(model.Centred, corners, cell.Points, parts.Points));
  }
  const Clipper clipper{
      {[sides](Id point) { return sides[point] != Below; }, LocateIn(parts, values, level)}, name, keep};
  std::vector<Piece> pieces;
  const auto add = [&](std::vector<Piece> more) { std::ranges::move(more, std::back_inserter(pieces)); };
  if (cell.GetDimension() == 3) {
    for (const Faces& solid : ListSolids(parts, cell)) add(clipper.ClipSolid(solid, false));
  } else {
    for (const Face& flat : ListFlats(parts, cell))
      add(cell.GetDimension() == 2 ? clipper.ClipPolygon(flat) : clipper.ClipPath(flat));
  }
  return pieces;
}

struct EmitPieces : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cells, ExecObject parts, WholeArrayIn sides, WholeArrayIn values,
                                EmitOut edges, EmitOut points, EmitOut ends, EmitOut facePoints,
                                EmitOut facePointEnds, EmitOut faceEnds, EmitOut shapes, EmitOut sources);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12);

  Float64 Level;
  Keep Kept;
  Id FirstEdge;

  void operator()(Id index, Id source, const exec::CellParts& parts, const auto& sides, const auto& values,
                  auto& edges, auto& points, auto& ends, auto& facePoints, auto& facePointEnds,
                  auto& faceEnds, auto& shapes, auto& sources) const {
    const auto addList = [&](const Ring& ring, auto& entries, auto& listEnds) {
      for (const EdgeKey key : ring)
        entries(static_cast<Int32>(key.From == key.To ? Id{key.From} : ~(FirstEdge + edges(key))));
      listEnds(entries.GetNextIndex());
    };
    for (const Piece& piece : Clip(parts, index, sides.GetArray(), values, Level, Kept)) {
      addList(piece.Points, points, ends);
      if (piece.Shape == CELL_SHAPE_POLYHEDRON) {
        for (const Ring& face : piece.Faces) addList(face, facePoints, facePointEnds);
      }
      faceEnds(facePointEnds.GetNextIndex());
      shapes(piece.Shape);
      sources(source);
    }
  }
};

}  // namespace

Pieces ClipByParts(const Task& task, const ArrayHandle<Id>& cells, Id firstEdge) {
  Pieces pieces;
  if (cells.GetNumberOfValues() == 0) return pieces;
  cont::Invoker{}(EmitPieces{{}, task.Level, task.Kept, firstEdge}, cells, GetPartsOf(task.Mesh, cells),
                  task.Sides, task.Values, pieces.Edges, pieces.Cells.Points, pieces.Cells.Ends,
                  pieces.Faces.Points, pieces.Faces.Ends, pieces.FaceEnds, pieces.Shapes, pieces.Sources);
  return pieces;
}

}  // namespace vizlet::cut::clip
