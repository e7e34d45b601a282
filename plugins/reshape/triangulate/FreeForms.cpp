#include "triangulate/FreeForms.h"

#include <algorithm>

#include <vizlet/cont/ClipEars.h>

namespace vizlet::reshape {
namespace {

/// Cuts a mesh's polygons, concave ones too, into triangles over their own points. It keeps its memory
/// between them.
class PolygonCutter {
public:
  /// Adds triangles that are wound like the polygon. They do not depend on where it starts or which way it
  /// runs, so two cells cut a shared face alike; for a convex polygon they are the fan from its lowest id.
  void Cut(const exec::PointList& polygon, const exec::ArrayPortalAnyPoints<Float64>& points,
           std::vector<Id3>& triangles) {
    ids_.clear();
    for (IdComponent i = 0; i < polygon.Count; ++i) {
      if (polygon[i] != polygon[(i + 1) % polygon.Count]) ids_.push_back(polygon[i]);
    }
    if (ids_.size() < 3) return;
    std::rotate(ids_.begin(), std::ranges::min_element(ids_), ids_.end());
    const bool isReversed = ids_.back() < ids_[1];
    if (isReversed) std::reverse(ids_.begin() + 1, ids_.end());
    Flatten(points);
    for (const Id3& corners : cont::ClipEars(places_)) {
      const auto id = [&](IdComponent i) { return ids_[static_cast<std::size_t>(corners[i])]; };
      if (id(0) != id(1) && id(1) != id(2) && id(2) != id(0))
        triangles.emplace_back(id(0), id(isReversed ? 2 : 1), id(isReversed ? 1 : 2));
    }
  }

private:
  /// Lays the polygon out in its own plane, anticlockwise.
  void Flatten(const exec::ArrayPortalAnyPoints<Float64>& points) {
    const auto at = [&](IdComponent i) { return points.Get(ids_[static_cast<std::size_t>(i)]); };
    const Vec3f_64 normal = PolygonNormal(static_cast<IdComponent>(ids_.size()), at);
    const Vec3f_64 right = Normal(
        Cross(normal, std::abs(normal[0]) > std::abs(normal[1]) ? Vec3f_64(0, 1, 0) : Vec3f_64(1, 0, 0)));
    const Vec3f_64 up = Normal(Cross(normal, right));
    const Vec3f_64 origin = at(0);
    places_.clear();
    for (const Id id : ids_) {
      const Vec3f_64 offset = points.Get(id) - origin;
      places_.emplace_back(Dot(offset, right), Dot(offset, up));
    }
  }

  std::vector<Id> ids_;
  std::vector<Vec2f_64> places_;
};

}  // namespace

FreeForms::FreeForms(const cont::DataSet& mesh, const cont::CellParts& cellParts)
    : chunks_(mesh.GetNumberOfCells()) {
  if (std::ranges::none_of(mesh.GetCellSet().GetShapeCounts(), IsFreeForm, &cont::ShapeCount::Shape)) return;
  cont::Token token;
  const exec::CellParts parts = cellParts.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
  batches_.resize(static_cast<std::size_t>(chunks_.GetNumberOfChunks()));
  cont::ForEachTask(std::ssize(batches_), [&](Id chunk) {
    Batch batch;
    PolygonCutter cutter;
    std::vector<Id3> triangles;
    for (Id index = chunks_.Begin(chunk); index < chunks_.End(chunk); ++index) {
      batch.Offsets.push_back(std::ssize(batch.Tetrahedra));
      const exec::CellParts::Cell cell = parts.GetCell(index);
      if (!IsFreeForm(cell.Shape) || !parts.IsVisible(index)) continue;
      const bool isSolid = cell.GetDimension() == 3;
      const bool isInverted = isSolid && parts.IsInverted(cell);
      triangles.clear();
      for (IdComponent facet = 0; facet < parts.GetNumberOfFacets(cell); ++facet) {
        exec::PointList polygon = parts.GetFacet(cell, facet);
        polygon.IsReversed ^= isInverted;
        cutter.Cut(polygon, parts.Points, triangles);
      }
      if (!isSolid) {
        for (const Id3& ids : triangles) batch.Tetrahedra.emplace_back(ids[0], ids[1], ids[2], 0);
      } else if (!FillPolyhedron(triangles, parts.Points, batch)) {
        ++unsound_;
      }
    }
    batch.Offsets.push_back(std::ssize(batch.Tetrahedra));
    batches_.data()[chunk] = std::move(batch);
  });
}

}  // namespace vizlet::reshape
