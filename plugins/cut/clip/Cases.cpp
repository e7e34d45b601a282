#include "clip/Cases.h"

#include "clip/ClipSolid.h"

namespace vizlet::cut::clip {
namespace {

using cont::EdgeKey;

UInt8 NumberCasePoint(EdgeKey key, Case& found) {
  if (key.From == key.To) return static_cast<UInt8>(key.From);
  const Vec<UInt8, 2> ends(key.From, key.To);
  UInt8 edge = 0;
  while (edge < found.EdgeCount && found.Edges[edge] != ends) ++edge;
  if (edge == found.EdgeCount) found.Edges[found.EdgeCount++] = ends;
  return static_cast<UInt8>(Case::FirstEdge + edge);
}

/// A cone has an inner point as its `apex`. Returns false if there is no room.
bool AddCell(UInt8 shape, const Ring& points, std::optional<UInt8> apex, Case& found) {
  IdComponent end = found.GetStart(found.CellCount);
  if (found.CellCount == Case::MostCells || end + std::ssize(points) >= Case::MostCorners) return false;
  for (const EdgeKey point : points) found.Corners[end++] = NumberCasePoint(point, found);
  if (apex) found.Corners[end++] = *apex;
  found.Shapes[found.CellCount] = shape;
  found.Ends[found.CellCount++] = static_cast<UInt8>(end);
  return true;
}

Case Tabulate(const std::vector<Piece>& pieces) {
  Case found;
  for (const Piece& piece : pieces) {
    if (piece.Shape != CELL_SHAPE_POLYHEDRON) {
      if (!AddCell(piece.Shape, piece.Points, std::nullopt, found)) return {};
      continue;
    }
    for (const EdgeKey point : piece.Points)
      found.Inner[found.InnerCount] |= 1U << NumberCasePoint(point, found);
    const auto apex = static_cast<UInt8>(Case::FirstInner + found.InnerCount++);
    for (const Ring& face : piece.Faces) {
      const UInt8 shape = face.size() == 3 ? CELL_SHAPE_TETRA : CELL_SHAPE_PYRAMID;
      if (!AddCell(shape, {face.rbegin(), face.rend()}, apex, found)) return {};
    }
  }
  found.Exists = true;
  return found;
}

Case Derive(Id code, Keep keep, bool isMirrored) {
  if (code == 0) return {};
  const Model& model = GetModel(static_cast<UInt8>(code / CodesPerShape));
  UInt32 above = 0;
  UInt32 tied = 0;
  for (Id digits = code % CodesPerShape, corner = 0; digits > 0; digits /= 3, ++corner) {
    above |= UInt32{digits % 3 != Below / 2} << corner;
    tied |= UInt32{digits % 3 == Tied / 2} << corner;
  }
  const Clipper clipper{
      model.Part(above),
      [tied](EdgeKey key) { return (tied >> key.To & 1) != 0 ? EdgeKey(key.To, key.To) : key; }, keep};
  if (model.Sides.size() == 1) return Tabulate(clipper.ClipPolygon(model.Sides.front()));
  Case found = Tabulate(clipper.ClipSolid(model.Sides, isMirrored));
  found.SolidCorners = static_cast<UInt8>(model.Corners.size());
  found.Model = model.Centred;
  return found;
}

}  // namespace

ArrayHandle<Case> DeriveCases(const ArrayHandle<Id>& codes, Keep keep) {
  auto cases = cont::AllocateArrayHandle<Case>(2 * codes.GetNumberOfValues());
  cont::ForEachTask(cases.GetNumberOfValues(),
                    [keep, code = codes.ReadPortal(), to = cases.WritePortal()](Id index) {
                      to.Set(index, Derive(code.Get(index / 2), keep, index % 2 == 1));
                    });
  return cases;
}

}  // namespace vizlet::cut::clip
