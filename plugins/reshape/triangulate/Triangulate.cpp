// Every face is cut into the fan from its lowest point id, and every convex piece into the cones from its own
// lowest. The two cells at a face so cut it alike, without knowing of each other. The octahedra in a curved
// tetrahedron have only triangles, so they are free to take an apex from which they do not fold.
#include <vizlet/vizlet.h>

#include "Reshape.h"
#include "triangulate/FreeForms.h"

namespace vizlet::reshape {
namespace {

/// The simplest shape of a dimension.
VIZLET_EXEC constexpr UInt8 GetSimplexShape(IdComponent dimension) {
  return Vec<UInt8, 4>(CELL_SHAPE_VERTEX, CELL_SHAPE_LINE, CELL_SHAPE_TRIANGLE, CELL_SHAPE_TETRA)[dimension];
}

/// Cuts each visible cell into vertices, lines, triangles or tetrahedra of positive volume.
struct EmitSimplices : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cells, ExecObject parts, MeshOut);

  const FreeForms* Free;

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, auto& mesh) const {
    if (!parts.IsVisible(index)) return;
    const exec::CellParts::Cell cell = parts.GetCell(index);
    const IdComponent dimension = cell.GetDimension();
    if (cell.Shape == CELL_SHAPE_TETRA) {
      const bool isInverted = !mesh.IsCounting && parts.IsInverted(cell);
      const exec::PointList& ids = cell.Points;
      mesh.AddCell(CELL_SHAPE_TETRA, {ids[0], ids[isInverted ? 2 : 1], ids[isInverted ? 1 : 2], ids[3]});
    } else if (IsFreeForm(cell.Shape)) {
      for (const Id4& points : Free->GetSimplices(index)) {
        mesh.AddCell(GetSimplexShape(dimension), dimension + 1, [&](IdComponent i) {
          if (points[i] >= 0) return points[i];
          const InnerPoint& inner = Free->GetInnerPoint(index, points[i]);
          return mesh.AddBlend(inner.Sources, inner.Weights);
        });
      }
    } else if (dimension == 3) {
      CutSolid(parts, cell, !mesh.IsCounting && parts.IsInverted(cell),
               [&](const Id4& points) { mesh.AddCell(CELL_SHAPE_TETRA, points); });
    } else {
      for (IdComponent facet = 0; facet < parts.GetNumberOfFacets(cell); ++facet) {
        CutFlat(parts, cell, parts.GetFacet(cell, facet), [&](const Id3& points) {
          mesh.AddCell(GetSimplexShape(dimension), dimension + 1, [&](IdComponent i) { return points[i]; });
        });
      }
    }
  }

private:
  static constexpr UInt8 QuadraticTetra = 24;
  static constexpr UInt8 LagrangeTetra = 71;

  VIZLET_EXEC static IdComponent FindLowest(const exec::PointList& points) {
    IdComponent lowest = 0;
    for (IdComponent i = 1; i < points.Count; ++i) lowest = points[i] < points[lowest] ? i : lowest;
    return lowest;
  }

  /// False where an edge has collapsed, as when a hexahedron stands for a wedge.
  VIZLET_EXEC static bool AreDistinct(Id a, Id b, Id c) { return a != b && b != c && c != a; }

  /// The corner of an octahedron from which its cones overlap least; `lowest` unless another is better.
  [[gnu::noinline]] VIZLET_EXEC static Id FindUnfoldedApex(const exec::CellParts& parts,
                                                           const exec::CellParts::Cell& cell,
                                                           IdComponent piece, Id lowest) {
    // The volume of the cones that are turned against the others.
    const auto measureFold = [&](Id apex) {
      const Vec3f_64 top = parts.Points.Get(apex);
      Vec2f_64 volumes(0);
      for (IdComponent index = 0; index < 8; ++index) {
        const exec::PointList face = parts.GetPieceFace(cell, piece, index);
        if (face[0] == apex || face[1] == apex || face[2] == apex) continue;
        const auto edge = [&](IdComponent i) { return parts.Points.Get(face[i]) - top; };
        const Float64 volume = Dot(PlainCross(edge(0), edge(1)), edge(2));
        volumes[volume < 0 ? 0 : 1] += Abs(volume);
      }
      return Min(volumes[0], volumes[1]);
    };
    Id best = lowest;
    Float64 least = measureFold(lowest);
    // Any face has an end of each of the three diagonals.
    for (const Id corner : parts.GetPieceFace(cell, piece, 0)) {
      if (const Float64 fold = least > 0 ? measureFold(corner) : 0; fold < least) {
        least = fold;
        best = corner;
      }
    }
    return best;
  }

  VIZLET_EXEC static void CutSolid(const exec::CellParts& parts, const exec::CellParts::Cell& cell,
                                   bool isInverted, const auto& add) {
    for (IdComponent piece = 0; piece < parts.GetNumberOfPieces(cell); ++piece) {
      const IdComponent faces = parts.GetNumberOfPieceFaces(cell, piece);
      Id apex = std::numeric_limits<Id>::max();
      for (IdComponent index = 0; index < faces; ++index) {
        for (const Id point : parts.GetPieceFace(cell, piece, index)) apex = point < apex ? point : apex;
      }
      if (faces == 8 && (cell.Shape == QuadraticTetra || cell.Shape == LagrangeTetra))
        apex = FindUnfoldedApex(parts, cell, piece, apex);
      for (IdComponent index = 0; index < faces; ++index) {
        const exec::PointList face = parts.GetPieceFace(cell, piece, index);
        const IdComponent first = FindLowest(face);
        const auto corner = [&](IdComponent i) {
          return face[first + i < face.Count ? first + i : first + i - face.Count];
        };
        const Id a = corner(0);
        for (IdComponent i = 1; a != apex && i + 1 < face.Count; ++i) {
          const Id b = corner(i);
          const Id c = corner(i + 1);
          if (b != apex && c != apex && AreDistinct(a, b, c))
            add({a, isInverted ? b : c, isInverted ? c : b, apex});
        }
      }
    }
  }

  VIZLET_EXEC static void CutFlat(const exec::CellParts& parts, const exec::CellParts::Cell& cell,
                                  const exec::PointList& points, const auto& add) {
    const IdComponent dimension = cell.GetDimension();
    if (dimension < 2 || cell.Shape == CELL_SHAPE_TRIANGLE) {
      for (IdComponent i = 0; i + dimension < points.Count; ++i)
        add({points[i], points[i + (dimension > 0)], points[i + dimension]});
      return;
    }
    const auto addTriangle = [&](IdComponent a, IdComponent b, IdComponent c) {
      if (AreDistinct(points[a], points[b], points[c])) add({points[a], points[b], points[c]});
    };
    if (points.Count != 4 || cell.Shape == CELL_SHAPE_TRIANGLE_STRIP) {
      // Every other triangle of a strip runs backwards.
      for (IdComponent i = 0; i + 2 < points.Count; ++i) addTriangle(i + i % 2, i + 1 - i % 2, i + 2);
      return;
    }
    // The diagonal that lies outside a concave quadrilateral gives triangles that face opposite ways.
    const auto agreement = [&](IdComponent from) {
      const auto at = [&](IdComponent i) { return parts.Points.Get(points[(from + i) % 4]); };
      return Dot(TriangleNormal(at(0), at(1), at(2)), TriangleNormal(at(0), at(2), at(3)));
    };
    IdComponent from = FindLowest(points) % 2;
    if (const Float64 own = agreement(from); own <= 0 && agreement(from + 1) > own) from = 1 - from;
    addTriangle(from, from + 1, from + 2);
    addTriangle(from, from + 2, (from + 3) % 4);
  }
};

cont::DataSet Triangulate(const cont::DataSet& input, const plugin::Arguments& arguments) {
  if (input.GetNumberOfCells() == 0) return input;
  const cont::DataSet mesh = cont::CompleteCurvedCells(input);
  const cont::CellParts parts(mesh);
  const FreeForms freeForms(mesh, parts);
  if (const Id unsound = freeForms.CountUnsound(); unsound > 0) {
    arguments.Note(std::to_string(unsound) +
                   " of the polyhedra could not be filled without overlap, so some of their tetrahedra have "
                   "a negative volume; "
                   "such a cell is open, crosses itself or is very intricate");
  }

  std::vector<UInt8> shapes;
  for (IdComponent dimension = 0; dimension <= 3; ++dimension) {
    if (parts.HasDimension(dimension)) shapes.push_back(GetSimplexShape(dimension));
  }
  const cont::NewMesh result(mesh, {.Inputs = cont::Field::Association::Cells,
                                    .Unused = cont::UnusedPoints::Keep,
                                    .OnlyShape = shapes.size() == 1 ? shapes[0] : UInt8{CELL_SHAPE_EMPTY},
                                    .IsTrusted = true});
  cont::Invoker{}(EmitSimplices{{}, &freeForms}, cont::ArrayHandleIndex(mesh.GetNumberOfCells()), parts,
                  result);
  return result.Finish();
}

}  // namespace

plugin::Filter TriangulateFilter() {
  return {.Name = "triangulate",
          .Summary = "Cuts cells into lines, triangles and tetrahedra that fit together.",
          .Run = Triangulate,
          .GhostLayers = 0,
          .Keywords = {"tetrahedralize", "tessellate"}};
}

}  // namespace vizlet::reshape
