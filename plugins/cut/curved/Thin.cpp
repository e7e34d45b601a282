#include "curved/Thin.h"

#include "curved/Filling.h"
#include "curved/Shapes.h"

namespace vizlet::cut {
namespace {

/// The thickness of a thin cell, as a share of its width, and the sag that it bears, as a share of that.
constexpr Float64 MostThickness = 0.1;
constexpr Float64 MostSag = 0.01;

Id FindPointAt(const exec::CurvedCell& cell, const Vec3f_64& place) {
  IdComponent node = 0;
  while (node + 1 < cell.Basis.NodeCount && MagnitudeSquared(cell.Basis.GetNodePlace(node) - place) > 1e-12)
    ++node;
  return cell.Points[node];
}

}  // namespace

bool IsTooThin(const exec::CurvedCell& cell, Id steps) {
  const Id degree = cell.Basis.Degrees[0];
  if (cell.Basis.GetSimplexDimension() != 3 ||
      cell.Basis.NodeCount != (degree + 1) * (degree + 2) * (degree + 3) / 6)
    return false;
  const Vec<Vec3f_64, 3> edges = cell.GetFrame(Vec3f_64(0.25)).Tangents;
  Vec3f_64 widest = TriangleNormal(edges[0], edges[1], edges[2]);
  for (IdComponent i = 0; i < 3; ++i) {
    const Vec3f_64 face = PlainCross(edges[i], edges[(i + 1) % 3]);
    if (MagnitudeSquared(face) > MagnitudeSquared(widest)) widest = face;
  }
  const Float64 thickness = Abs(Dot(PlainCross(edges[0], edges[1]), edges[2])) / Magnitude(widest);
  if (!(thickness < MostThickness * Sqrt(Magnitude(widest)))) return false;
  const auto height = [&, normal = Normal(widest)](IdComponent from, IdComponent to) {
    return Dot(cell.GetFrame((cell.Basis.GetNodePlace(from) + cell.Basis.GetNodePlace(to)) / 2).Offset,
               normal);
  };
  const Vec4f_64 corners(0, height(1, 1), height(2, 2), height(3, 3));
  for (IdComponent to = 1; to < 4; ++to) {
    for (IdComponent from = 0; from < to; ++from) {
      const Float64 sag = Abs(height(from, to) - (corners[from] + corners[to]) / 2);
      if (sag > MostSag * thickness * static_cast<Float64>(steps * steps)) return true;
    }
  }
  return false;
}

cont::DataSet FlattenTetrahedra(const cont::DataSet& mesh, const std::vector<Id>& cells) {
  if (cells.empty()) return mesh;
  const CurvedShapes shapes(mesh);
  Fillings fillings;
  std::vector<const Filling*> ofCells(static_cast<std::size_t>(mesh.GetNumberOfCells()));
  for (const Id index : cells)
    ofCells[static_cast<std::size_t>(index)] =
        &fillings.Get(shapes.Get(index), shapes.Get(index).Basis.Degrees[0]);
  return RewriteCells(mesh, [&](Id index, auto& result) {
    const Filling* filling = ofCells[static_cast<std::size_t>(index)];
    if (filling == nullptr) return result.KeepCell();
    const exec::CurvedCell cell = shapes.Get(index);
    for (const Filling::Cell& part : filling->Cells) {
      result.AddCell(part.Shape, 4, [&, corners = part.Corners.data()](IdComponent i) {
        return result.IsCounting ? 0 : FindPointAt(cell, filling->Places[corners[i]]);
      });
    }
  });
}

}  // namespace vizlet::cut
