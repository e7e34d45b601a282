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

std::vector<Piece> Clip(const exec::CellParts& parts, Id index, const UInt8* sides,
                        const exec::ArrayPortalAnyNumbers& values, Float64 level, Keep keep) {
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
  using ControlSignature = void(FieldIn cells, MeshOut);
  using ExecutionSignature = void(InputIndex, _1, _2);

  const std::vector<Piece>* PiecesOfCell;

  void operator()(Id index, Id source, auto& mesh) const {
    const auto pointsOf = [&mesh](const Ring& ring) {
      return [&mesh, keys = ring.data()](IdComponent i) {
        return keys[i].From == keys[i].To ? Id{keys[i].From} : mesh.AddCrossing(keys[i].From, keys[i].To);
      };
    };
    mesh.SetSourceCell(source);
    for (const Piece& piece : PiecesOfCell[index]) {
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
  const Id count = cells.GetNumberOfValues();
  if (count == 0) return;
  const cont::CellParts parts = GetPartsOf(task.Mesh, cells);
  cont::Token token;
  const exec::CellParts onHost = parts.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
  // A worklet that emits runs twice, so the cells are cut beforehand. Their pieces are large, so a batch at a
  // time.
  std::vector<std::vector<Piece>> batch(static_cast<std::size_t>(std::min<Id>(count, 8192)));
  std::vector<Piece>* const pieces = batch.data();
  for (Id first = 0; first < count; first += std::ssize(batch)) {
    const Id size = std::min<Id>(std::ssize(batch), count - first);
    cont::ForEachTask(size,
                      [&, sides = task.Sides.GetReadPointer(), values = task.Values.ReadPortal()](Id i) {
                        pieces[i] = Clip(onHost, first + i, sides, values, task.Level, task.Kept);
                      });
    cont::Invoker{}(EmitPieces{{}, pieces}, cont::make_ArrayHandleView(cells, first, size), result);
  }
}

}  // namespace vizlet::cut::clip
