#include "triangulate/FreeForms.h"

#include <algorithm>
#include <array>
#include <numeric>

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/array/Offsets.h>

#include "triangulate/CutPolygon.h"

namespace vizlet::reshape {
namespace {

/// What one chunk of cells came to. A triangle is a tetrahedron whose last point is ignored.
struct Share {
  Filling Filled;
  Id Unsound = 0;
  Id FirstPoint = 0;
};

void CutChunk(const exec::CellParts& parts, Id begin, Id end, Id* counts, Share& share) {
  PolygonCutter cutter;
  std::vector<Id3> triangles;
  std::vector<Id4>& simplices = share.Filled.Tetrahedra;
  for (Id index = begin; index < end; ++index) {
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
    const Id before = std::ssize(simplices);
    if (isSolid) {
      share.Unsound += FillPolyhedron(triangles, parts.Points, share.Filled) ? 0 : 1;
    } else {
      for (const Id3& triangle : triangles) simplices.emplace_back(triangle[0], triangle[1], triangle[2], 0);
    }
    counts[index] = std::ssize(simplices) - before;
  }
}

/// A blend of four is a blend of two blends of two.
cont::UnknownArrayHandle Blend(const cont::Field& field, const std::vector<InnerPoint>& points) {
  const auto share = [](Float64 part, Float64 other) { return part > 0 ? part / (part + other) : 0; };
  std::vector<cont::EdgePoint> pairs;
  std::vector<cont::EdgePoint> joins;
  for (const auto& [place, sources, weights] : points) {
    joins.push_back(
        {std::ssize(pairs), std::ssize(pairs) + 1, share(weights[2] + weights[3], weights[0] + weights[1])});
    pairs.push_back({sources[0], sources[1], share(weights[1], weights[0])});
    pairs.push_back({sources[2], sources[3], share(weights[3], weights[2])});
  }
  const cont::Field paired = cont::Interpolate(field, cont::make_ArrayHandleMove(std::move(pairs)));
  return cont::Interpolate(paired, cont::make_ArrayHandleMove(std::move(joins))).GetData();
}

}  // namespace

FreeForms CutFreeForms(const cont::DataSet& mesh, const cont::CellParts& parts) {
  FreeForms cut;
  if (std::ranges::none_of(mesh.GetCellSet().GetShapeCounts(), IsFreeForm, &cont::ShapeCount::Shape))
    return cut;
  cont::Token token;
  const exec::CellParts onHost = parts.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
  const cont::Chunks chunks(mesh.GetNumberOfCells());
  std::vector<Share> allShares(static_cast<std::size_t>(chunks.GetNumberOfChunks()));
  Share* const shares = allShares.data();
  cut.Offsets.AllocateAndFill(mesh.GetNumberOfCells() + 1, 0);
  Id* const offsets = cut.Offsets.WriteSpan().data();
  cont::ForEachTask(chunks.GetNumberOfChunks(), [&](Id chunk) {
    CutChunk(onHost, chunks.Begin(chunk), chunks.End(chunk), offsets, shares[chunk]);
  });

  for (Share& share : allShares) {
    share.FirstPoint = mesh.GetNumberOfPoints() + std::ssize(cut.InnerPoints);
    cut.InnerPoints.insert(cut.InnerPoints.end(), share.Filled.InnerPoints.begin(),
                           share.Filled.InnerPoints.end());
    cut.Unsound += share.Unsound;
  }
  cut.Simplices.Allocate(cont::CountsToOffsets(cut.Offsets.WriteSpan()));
  cont::ForEachTask(chunks.GetNumberOfChunks(), [&, simplices = cut.Simplices.WriteSpan().data()](Id chunk) {
    Id4* to = simplices + offsets[chunks.Begin(chunk)];
    for (Id4 simplex : shares[chunk].Filled.Tetrahedra) {
      for (IdComponent i = 0; i < 4; ++i)
        simplex[i] = simplex[i] < 0 ? shares[chunk].FirstPoint - 1 - simplex[i] : simplex[i];
      *to++ = simplex;
    }
  });
  return cut;
}

cont::DataSet AddInnerPoints(const cont::DataSet& mesh, const std::vector<InnerPoint>& points) {
  const cont::CoordinateSystem& coordinates = mesh.GetCoordinateSystem();
  std::vector<Vec3f_64> places;
  std::vector<Id> nearest(static_cast<std::size_t>(mesh.GetNumberOfPoints()));
  std::iota(nearest.begin(), nearest.end(), 0);
  for (const InnerPoint& point : points) {
    places.push_back(point.Place);
    nearest.push_back(point.Sources[0]);
  }
  const cont::ArrayHandle<Id> labelSources = cont::make_ArrayHandleMove(std::move(nearest));
  const cont::UnknownArrayHandle added(cont::make_ArrayHandleMove(std::move(places)));

  cont::DataSet extended;
  extended.AddCoordinateSystem(
      coordinates.GetName(), cont::Concatenate(std::array{coordinates.GetData().Freeze(),
                                                          added.ConvertTo(coordinates.GetComponentType())}));
  for (const cont::Field& field : mesh.GetFields()) {
    if (!field.IsPointField()) continue;
    extended.AddField(field.WithData(
        field.HoldsLabels() ? cont::Gather(field.GetData(), labelSources)
                            : cont::Concatenate(std::array{field.GetData(), Blend(field, points)})));
  }
  return extended;
}

}  // namespace vizlet::reshape
