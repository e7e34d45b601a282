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
  for (const Id point : points) {
    const bool isBelow = sides[point] == Below || (sides[point] == Tied && keep == Keep::AtMost);
    (isBelow ? below : above).emplace_back(point, point);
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
                                MeshOut);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4, _5);

  Float64 Level;
  Keep Kept;

  void operator()(Id index, Id source, const exec::CellParts& parts, const auto& sides, const auto& values,
                  auto& mesh) const {
    const auto pointsOf = [&mesh](const Ring& ring) {
      return [&mesh, keys = ring.data()](IdComponent i) {
        return keys[i].From == keys[i].To ? Id{keys[i].From} : mesh.AddCrossing(keys[i].From, keys[i].To);
      };
    };
    mesh.SetSourceCell(source);
    for (const Piece& piece : Clip(parts, index, sides.GetArray(), values, Level, Kept)) {
      if (piece.Shape == CELL_SHAPE_POLYHEDRON) {
        for (const Ring& face : piece.Faces)
          mesh.AddFace(static_cast<IdComponent>(face.size()), pointsOf(face));
      }
      mesh.AddCell(piece.Shape, static_cast<IdComponent>(piece.Points.size()), pointsOf(piece.Points));
    }
  }
};

}  // namespace

void ClipByParts(const Task& task, const ArrayHandle<Id>& cells, const cont::NewMesh& result) {
  if (cells.GetNumberOfValues() == 0) return;
  cont::Invoker{}(EmitPieces{{}, task.Level, task.Kept}, cells, GetPartsOf(task.Mesh, cells), task.Sides,
                  task.Values, result);
}

}  // namespace vizlet::cut::clip
