#include "engine/server/Pick.h"

#include <algorithm>
#include <mutex>
#include <numeric>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/data/PointCloud.h>
#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/mesh/Results.h>

#include "converters/Drawable.h"

namespace vizlet::engine {
namespace {

/// Where a ray meets a cell.
struct Hit {
  /// From 0 on the near plane to 1 on the far one; above that for a miss.
  Float64 Depth = 2;
  Id Cell = 0;
  Vec3f_64 Position = {0, 0, 0};

  bool IsBefore(const Hit& other) const {
    return std::pair(Depth, Cell) < std::pair(other.Depth, other.Cell);
  }
};

class Ray {
public:
  explicit Ray(const PickQuestion& question) : question_(question), along_(question.Far - question.Near) {}

  Hit MeetPoint(const Vec3f_64& point) const {
    const Float64 depth = Dot(point - question_.Near, along_) / Dot(along_, along_);
    const Float64 tolerance = std::lerp(question_.NearTolerance, question_.FarTolerance, depth);
    if (!(depth >= 0 && depth <= 1 && Magnitude(point - At(depth)) <= tolerance)) return {};
    // A line that is drawn on a surface is in front of it.
    return {depth - tolerance / Magnitude(along_), 0, point};
  }

  Hit MeetLine(const Vec3f_64& start, const Vec3f_64& end) const {
    const Vec3f_64 from = Cross(start - question_.Near, along_);
    const Vec3f_64 run = Cross(end - start, along_);
    const Float64 nearest = Dot(run, run) > 0 ? std::clamp(-Dot(from, run) / Dot(run, run), 0.0, 1.0) : 0;
    return MeetPoint(start + (end - start) * nearest);
  }

  Hit MeetTriangle(const Vec3f_64& a, const Vec3f_64& b, const Vec3f_64& c) const {
    // The two triangles at an edge get exactly opposite numbers for it, so no ray slips between them.
    const auto side = [&](const Vec3f_64& from, const Vec3f_64& to) {
      return Dot(along_, Cross(from - question_.Near, to - question_.Near));
    };
    const Vec3f_64 sides(side(b, c), side(c, a), side(a, b));
    if (std::min({sides[0], sides[1], sides[2]}) < 0 && std::max({sides[0], sides[1], sides[2]}) > 0)
      return {};
    const Vec3f_64 normal = Cross(b - a, c - a);
    const Float64 depth = Dot(a - question_.Near, normal) / Dot(along_, normal);
    return depth >= 0 && depth <= 1 ? Hit{depth, 0, At(depth)} : Hit{};
  }

  Hit MeetCell(UInt8 shape, const std::vector<Vec3f_64>& corners) const {
    Hit first;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      Hit hit;
      if (shape == CELL_SHAPE_TRIANGLE || shape == CELL_SHAPE_QUAD) {
        if (i >= 2) hit = MeetTriangle(corners[0], corners[i - 1], corners[i]);
      } else if (shape == CELL_SHAPE_LINE || shape == CELL_SHAPE_POLY_LINE) {
        if (i >= 1) hit = MeetLine(corners[i - 1], corners[i]);
      } else {
        hit = MeetPoint(corners[i]);
      }
      if (hit.IsBefore(first)) first = hit;
    }
    return first;
  }

private:
  Vec3f_64 At(Float64 depth) const { return question_.Near + along_ * depth; }

  const PickQuestion& question_;
  Vec3f_64 along_;
};

Hit FindFirstHit(const cont::DataSet& surface, const Ray& ray) {
  const cont::UnknownCellSet& cells = surface.GetCellSet();
  const auto shapeArray = cells.GetShapes();
  const auto offsetArray = cells.GetOffsets();
  const auto idArray = cells.GetConnectivity();
  const auto pointArray = surface.GetCoordinateSystem().GetPoints();
  const auto shapes = shapeArray.ReadPortal();
  const auto offsets = offsetArray.ReadPortal();
  const auto ids = idArray.ReadPortal();
  const auto points = pointArray.ReadPortal();
  Hit first;
  std::mutex mutex;
  cont::ForEachRange(cells.GetNumberOfCells(), [&](Id begin, Id end) {
    std::vector<Vec3f_64> corners;
    for (Id cell = begin; cell < end; ++cell) {
      corners.clear();
      for (Id i = offsets.Get(cell); i < offsets.Get(cell + 1); ++i)
        corners.push_back(points.Get(ids.Get(i)));
      Hit hit = ray.MeetCell(shapes.Get(cell), corners);
      if (hit.Depth > 1) continue;
      hit.Cell = cell;
      const std::lock_guard lock(mutex);
      if (hit.IsBefore(first)) first = hit;
    }
  });
  return first;
}

constexpr const char* RowField = "row";

/// The mesh with no field but its ghost flags and each point's or cell's row.
cont::DataSet WithRowsOnly(const cont::DataSet& block, cont::Field::Association place) {
  cont::DataSet bare;
  bare.CopyStructure(block);
  for (const cont::Field& field : block.GetFields()) {
    if (field.GetName() == cont::GhostFieldName || field.HasRole(cont::FieldRole::HigherOrderDegrees) ||
        field.HasRole(cont::FieldRole::RationalWeights)) {
      bare.AddField(field);
    }
  }
  const auto rows = cont::AllocateArrayHandle<Id>(
      place == cont::Field::Association::Points ? block.GetNumberOfPoints() : block.GetNumberOfCells());
  std::iota(rows.WriteSpan().begin(), rows.WriteSpan().end(), Id{0});
  cont::Field field(RowField, place, rows);
  field.SetIdType(true);
  bare.AddField(field);
  return bare;
}

std::vector<Id> ListCornerIds(const cont::DataSet& mesh, Id cell) {
  std::vector<Id> ids(static_cast<std::size_t>(mesh.GetCellSet().GetNumberOfPointsInCell(cell)));
  mesh.GetCellSet().GetCellPointIds(cell, ids.data());
  return ids;
}

std::vector<Vec3f_64> ListCorners(const cont::DataSet& mesh, Id cell) {
  const auto points = mesh.GetCoordinateSystem().GetPoints();
  const std::vector<Id> ids = ListCornerIds(mesh, cell);
  std::vector<Vec3f_64> corners(ids.size());
  std::ranges::transform(ids, corners.begin(),
                         [portal = points.ReadPortal()](Id id) { return portal.Get(id); });
  return corners;
}

Picked Identify(const cont::DataSet& block, const cont::DataSet& surface, const Hit& hit,
                cont::Field::Association place) {
  const auto rows = surface.GetField(RowField, place).GetData().GetComponents<Id>();
  Picked picked;
  const std::vector<Vec3f_64>& corners = picked.Faces.emplace_back(ListCorners(surface, hit.Cell));
  if (place == cont::Field::Association::Points) {
    const auto nearest = std::ranges::min_element(
        corners, {}, [&](const Vec3f_64& corner) { return Magnitude(corner - hit.Position); });
    picked.Index = rows.ReadPortal().Get(
        ListCornerIds(surface, hit.Cell)[static_cast<std::size_t>(nearest - corners.begin())]);
    picked.Position = block.GetCoordinateSystem().GetPoints().ReadPortal().Get(picked.Index);
  } else {
    picked.Index = rows.ReadPortal().Get(hit.Cell);
    picked.Position = hit.Position;
  }
  return picked;
}

}  // namespace

Picked Pick(const plugin::Registry& registry, const PickQuestion& question,
            const std::function<std::optional<cont::DataSet>(const BlockOf&)>& getBlock) {
  const Ray ray(question);
  Picked picked;
  Float64 depth = Hit().Depth;
  for (const BlockOf& of : question.Among) {
    const std::optional<cont::DataSet> block = getBlock(of);
    if (!block || block->GetNumberOfPoints() == 0) continue;
    if (question.Place == cont::Field::Association::Cells && block->GetNumberOfCells() == 0) continue;
    std::vector<std::string> notes;
    for (const cont::DataSet& surface :
         converters::MakeDrawable(registry, WithRowsOnly(*block, question.Place), notes)) {
      const Hit hit = FindFirstHit(surface, ray);
      if (hit.Depth >= depth) continue;
      depth = hit.Depth;
      picked = Identify(*block, surface, hit, question.Place);
      picked.Of = of;
    }
  }
  return picked;
}

Picked Locate(const plugin::Registry& registry, const cont::DataSet& block, const PlaceQuestion& question) {
  Picked picked{question.Of, question.Index, Vec3f_64(Nan64()), {}, {}};
  if (question.Place == cont::Field::Association::Cells) {
    if (question.Index < 0 || question.Index >= block.GetNumberOfCells())
      throw cont::ErrorBadValue("there is no row " + std::to_string(question.Index));
    const cont::DataSet cell = cont::ExtractCells(block, cont::make_ArrayHandle({question.Index})).Data;
    const std::vector<Vec3f_64> corners = ListCorners(cell, 0);
    picked.Position =
        std::accumulate(corners.begin(), corners.end(), Vec3f_64(0)) / static_cast<Float64>(corners.size());
    std::vector<std::string> notes;
    for (const cont::DataSet& surface : converters::MakeDrawable(registry, cell, notes)) {
      for (Id face = 0; face < surface.GetNumberOfCells(); ++face)
        picked.Faces.push_back(ListCorners(surface, face));
    }
    return picked;
  }
  const std::optional<cont::DataSet> mesh = question.Place == cont::Field::Association::Points
                                                ? std::optional(block)
                                            : block.IsTable() ? cont::MakePointCloud(block)
                                                              : std::nullopt;
  if (!mesh) return picked;
  if (question.Index < 0 || question.Index >= mesh->GetNumberOfPoints())
    throw cont::ErrorBadValue("there is no row " + std::to_string(question.Index));
  picked.Position = mesh->GetCoordinateSystem().GetPoints().ReadPortal().Get(question.Index);
  return picked;
}

Preview MakePreview(const plugin::Registry& registry, const cont::DataTree& data,
                    const PreviewQuestion& question) {
  const cont::DataTree result =
      pipeline::RunFilter(registry, *registry.GetFilter(question.Filter), question.Values, data).Output;
  Preview preview{result.GetNumberOfPoints(), result.GetNumberOfCells(), {}};
  std::vector<std::string> notes;
  std::vector<cont::DataSet> surfaces = converters::MakeDrawable(registry, result, notes);
  for (cont::DataSet& surface : surfaces) surface = {surface.GetCellSet(), surface.GetCoordinateSystem()};
  if (!surfaces.empty()) preview.Surface = cont::AsPolygonal(cont::Append(surfaces));
  return preview;
}

}  // namespace vizlet::engine
