// First each cell's faces are listed. Then, in parallel, a cell with the faces of a simple shape is tried as
// one: a face is its base, and the others must lead from that to one apex, or to a top with as many corners.
// A last pass packs the corners, and writes out the polyhedra.
#include "converters/modules/common/FaceCells.h"

#include <algorithm>
#include <numeric>

#include <vizlet/core/CellTraits.h>

#include "converters/modules/common/CellsBuilder.h"

namespace vizlet::converters::detail {
namespace {

constexpr std::size_t MostCorners = 8;

/// The faces of each cell. One that the cell does not own is stored as its complement.
struct CellSides {
  CellSides(const MeshFaces& faces, Id cells)
      : Starts(AsSize(cells) + 2), Sides(faces.Owners.size() + faces.Neighbours.size()) {
    const auto forEachSide = [&](const std::invocable<std::size_t, Int32> auto& visit) {
      for (Int32 face = 0; const Int32 cell : faces.Owners)
        cell >= 0 ? visit(AsSize(cell), face++) : void(++face);
      for (Int32 face = 0; const Int32 cell : faces.Neighbours)
        cell >= 0 ? visit(AsSize(cell), ~face++) : void(++face);
    };
    forEachSide([&](std::size_t cell, Int32) { ++Starts[cell + 2]; });
    std::partial_sum(Starts.begin(), Starts.end(), Starts.begin());
    forEachSide([&](std::size_t cell, Int32 side) { Sides[Starts[cell + 1]++] = side; });
  }

  std::span<const Int32> Of(Id cell) const {
    return {Sides.data() + Starts[AsSize(cell)], Sides.data() + Starts[AsSize(cell) + 1]};
  }

  std::vector<UInt32> Starts;
  std::vector<Int32> Sides;
};

Int32 FaceOfSide(Int32 side) { return side < 0 ? ~side : side; }

/// Puts the point that an edge joins to each of the `ring` first corners after them. False unless each has
/// just one.
bool FindTop(const MeshFaces& faces, std::span<const Int32> sides, Int32 base, std::size_t ring,
             Int32* corners) {
  Int32* const top = corners + ring;
  std::fill_n(top, ring, -1);
  // Which corner a point is cannot be predicted, so this has no branch. Any other point gives `ring` or more.
  const std::array<Int32, 4> own = {corners[0], corners[1], corners[2], corners[3]};
  const auto placeOf = [own](Int32 point) {
    return AsSize(std::countr_zero(16U | unsigned{point == own[0]} | unsigned{point == own[1]} << 1U |
                                   unsigned{point == own[2]} << 2U | unsigned{point == own[3]} << 3U));
  };
  for (const Int32 side : sides) {
    if (side == base) continue;
    const std::span<const Int32> face = faces.GetFace(FaceOfSide(side));
    Int32 last = face.back();
    for (std::size_t lastPlace = placeOf(last); const Int32 point : face) {
      const std::size_t place = placeOf(point);
      if ((place < ring) != (lastPlace < ring)) {
        const Int32 above = place < ring ? last : point;
        const Int32 earlier = std::exchange(top[std::min(place, lastPlace)], above);
        if (earlier >= 0 && earlier != above) return false;
      }
      last = point;
      lastPlace = place;
    }
  }
  return std::count(top, top + ring, -1) == 0;
}

/// A cell's shape and, unless it is a polyhedron, its corners.
UInt8 FindShape(const MeshFaces& faces, std::span<const Int32> sides, Int32* corners) {
  std::size_t counts[2] = {};
  Int32 lastOfSize[2] = {};
  for (const Int32 side : sides) {
    const std::size_t size = faces.GetFace(FaceOfSide(side)).size();
    if (size > 4) return CELL_SHAPE_POLYHEDRON;
    ++counts[size - 3];
    lastOfSize[size - 3] = side;
  }
  const auto [triangles, quads] = counts;
  const UInt8 shape = triangles == 0 && quads == 6   ? CELL_SHAPE_HEXAHEDRON
                      : triangles == 2 && quads == 3 ? CELL_SHAPE_WEDGE
                      : triangles == 4 && quads == 1 ? CELL_SHAPE_PYRAMID
                      : triangles == 4 && quads == 0 ? CELL_SHAPE_TETRA
                                                     : CELL_SHAPE_POLYHEDRON;
  if (shape == CELL_SHAPE_POLYHEDRON) return shape;
  const std::size_t ring = shape == CELL_SHAPE_HEXAHEDRON || shape == CELL_SHAPE_PYRAMID ? 4 : 3;
  const Int32 base = lastOfSize[ring - 3];
  std::ranges::copy(faces.GetFace(FaceOfSide(base)), corners);
  // A base faces into its cell.
  if (base >= 0) std::reverse(corners + 1, corners + ring);
  if (!FindTop(faces, sides, base, ring, corners)) return CELL_SHAPE_POLYHEDRON;
  const Int32* const top = corners + ring;
  const Id wanted = triangles == 4 ? static_cast<Id>(ring) : 1;
  const bool fits =
      std::all_of(top, top + ring, [&](Int32 p) { return std::count(top, top + ring, p) == wanted; });
  return fits ? shape : UInt8{CELL_SHAPE_POLYHEDRON};
}

cont::UnknownCellSet PackCells(const MeshFaces& faces, const CellSides& sides, Id pointCount,
                               std::span<const UInt8> shapes, const Int32* corners) {
  CellsBuilder cells(pointCount);
  for (Id cell = 0; const UInt8 shape : shapes) {
    if (shape != CELL_SHAPE_POLYHEDRON) {
      cells.Add(shape, {corners, AsSize(CellShapePointCount(shape))});
    } else {
      if (sides.Of(cell).size() < 3)
        Fail("cell {}, counted from 0, has only {} faces", cell, sides.Of(cell).size());
      for (const Int32 side : sides.Of(cell)) cells.AddFace(faces.GetFace(FaceOfSide(side)), side < 0);
      cells.EndPolyhedron();
    }
    corners += MostCorners;
    ++cell;
  }
  return cells.Finish();
}

}  // namespace

cont::UnknownCellSet BuildCellsOfFaces(const MeshFaces& faces, Id points, Id cells) {
  const CellSides sides(faces, cells);
  const auto shapes = cont::AllocateArrayHandle<UInt8>(cells);
  const auto corners = cont::AllocateArrayHandle<Int32>(cells * Id{MostCorners});
  UInt8* const shape = shapes.WriteSpan().data();
  Int32* const corner = corners.WriteSpan().data();
  cont::ForEachRange(cells, [&](Id begin, Id end) {
    for (Id cell = begin; cell < end; ++cell)
      shape[cell] = FindShape(faces, sides.Of(cell), corner + AsSize(cell) * MostCorners);
  });
  if (std::count(shape, shape + cells, CELL_SHAPE_HEXAHEDRON) < cells)
    return PackCells(faces, sides, points, {shape, AsSize(cells)}, corner);
  cont::CellSetSingleType<> hexahedra;
  hexahedra.Fill(points, CELL_SHAPE_HEXAHEDRON, MostCorners, corners);
  return hexahedra;
}

}  // namespace vizlet::converters::detail
