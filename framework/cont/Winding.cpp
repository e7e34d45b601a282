#include <vizlet/cont/Winding.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include <vizlet/cont/Subset.h>
#include <vizlet/cont/array/Offsets.h>
#include <vizlet/cont/detail/CellLattice.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/core/Math.h>
#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/exec/ConnectivityStructured.h>

namespace vizlet::cont {
namespace {

/// For each of a cell's new places, the old place of its point.
using Picks = std::vector<Id>;

bool IsBox(UInt8 shape) { return shape == CELL_SHAPE_PIXEL || shape == CELL_SHAPE_VOXEL; }

UInt8 Unbox(UInt8 shape) { return IsBox(shape) ? static_cast<UInt8>(shape + 1) : shape; }

/// Read backwards, such a strip is wound as before. With its first point twice, each triangle is turned over.
bool IsEvenStrip(UInt8 shape, Id count) {
  return shape == CELL_SHAPE_TRIANGLE_STRIP && count > 0 && count % 2 == 0;
}

/// Finds a mirror that takes the ideal cell's nodes onto each other.
void MirrorNodes(const detail::Places& nodes, Picks& picks) {
  std::map<Id3, Id> nodeAt;
  Id3 far(0);
  for (const Id3& node : nodes) {
    nodeAt.emplace(node, std::ssize(nodeAt));
    far = Max(far, node);
  }
  for (std::size_t mirror = 0; mirror < 3; ++mirror) {
    const auto image = [&](const Id3& at) {
      return std::array{Id3(far[0] - at[0], at[1], at[2]), Id3(at[1], at[0], at[2]),
                        Id3(at[0], at[1], far[2] - at[2])}[mirror];
    };
    if (!std::ranges::all_of(nodes, [&](const Id3& at) { return nodeAt.contains(image(at)); })) continue;
    std::ranges::transform(nodes, picks.begin(), [&](const Id3& at) { return nodeAt.at(image(at)); });
    return;
  }
}

void Reverse(UInt8 shape, const Id3& degrees, Picks& picks) {
  constexpr UInt8 quadraticPolygon = 36;
  constexpr UInt8 lagrangeCurve = 68;
  constexpr UInt8 bezierCurve = 75;
  const CellTypeInfo type = GetCellTypeInfo(shape);
  const auto count = static_cast<IdComponent>(picks.size());
  if (type.Dimension < 2 || (type.Dimension == 3 && type.IsVariable && type.IsLinear)) return;
  if (IsEvenStrip(shape, count)) {
    picks.insert(picks.begin(), 0);
  } else if (shape == quadraticPolygon) {
    std::reverse(picks.begin() + 1, picks.begin() + count / 2);
    std::reverse(picks.begin() + count / 2, picks.end());
  } else if (type.IsVariable && type.IsLinear) {
    std::ranges::reverse(picks);
  } else {
    const auto lattice =
        static_cast<UInt8>(shape >= bezierCurve ? shape - bezierCurve + lagrangeCurve : shape);
    MirrorNodes(detail::MakeCellLattice(lattice, type.IsVariable ? count : type.PointCount, degrees).Nodes,
                picks);
  }
}

Picks FindPicks(UInt8 shape, Id count, const Id3& degrees, bool reverses) {
  Picks picks(static_cast<std::size_t>(count));
  std::iota(picks.begin(), picks.end(), 0);
  if (reverses) Reverse(Unbox(shape), degrees, picks);
  if (IsBox(shape)) {
    for (Id& pick : picks) pick ^= pick < GetCellTypeInfo(shape).PointCount ? pick >> 1 & 1 : 0;
  }
  return picks;
}

PolyhedronFaces ReverseFaces(PolyhedronFaces faces) {
  if (faces.IsEmpty()) return faces;
  const ArrayHandle<Id> points = faces.Connectivity.Widen();
  ForEachRange(
      faces.FaceOffsets.GetNumberOfValues() - 1,
      [offsets = faces.FaceOffsets.ReadPortal(), point = points.WriteSpan().data()](Id begin, Id end) {
        for (Id face = begin; face < end; ++face)
          std::reverse(point + offsets.Get(face), point + offsets.Get(face + 1));
      });
  faces.Connectivity = points;
  return faces;
}

UnknownCellSet Reorder(const CellSet& cells, const ArrayHandle<Id>& degrees, bool reverses) {
  const Id count = cells.GetNumberOfCells();
  if (count == 0) return cells;
  const ArrayHandle<UInt8> oldShapes = cells.GetShapes();
  const ArrayHandleIndices oldOffsets = cells.GetOffsets();
  const ArrayHandleIndices oldPoints = cells.GetConnectivity();
  const exec::IndexLists old{oldOffsets.ReadPortal(), oldPoints.ReadPortal()};
  const UInt8* const oldShape = oldShapes.ReadSpan().data();

  const auto shapes = AllocateArrayHandle<UInt8>(count);
  ArrayHandle<Id> offsets;
  offsets.AllocateAndFill(count + 1, 0);
  Id* const offset = offsets.WriteSpan().data();
  ForEachRange(count, [&, shape = shapes.WriteSpan().data()](Id begin, Id end) {
    for (Id cell = begin; cell < end; ++cell) {
      const Id size = old.GetNumberOfIndices(cell);
      shape[cell] = Unbox(oldShape[cell]);
      offset[cell] = size + (reverses && IsEvenStrip(oldShape[cell], size) ? 1 : 0);
    }
  });
  const auto points = AllocateArrayHandle<Id>(CountsToOffsets(offsets.WriteSpan()));
  ForEachRange(count, [&, point = points.WriteSpan().data(), degree = degrees.ReadSpan()](Id begin, Id end) {
    std::map<std::tuple<UInt8, Id, Id3>, Picks> known;
    for (Id cell = begin; cell < end; ++cell) {
      const Id size = old.GetNumberOfIndices(cell);
      Id3 own(0);
      if (!degree.empty()) std::copy_n(degree.begin() + 3 * cell, 3, own.GetPointer());
      Picks& picks = known[{oldShape[cell], size, own}];
      if (picks.empty() && size > 0) picks = FindPicks(oldShape[cell], size, own, reverses);
      std::ranges::transform(picks, point + offset[cell], [&, first = old.Offsets.Get(cell)](Id pick) {
        return old.Indices.Get(first + pick);
      });
    }
  });

  if (cells.GetKind() != CellSetKind::Explicit) {
    CellSetSingleType<> reordered;
    reordered.Fill(cells.GetNumberOfPoints(), Unbox(oldShape[0]), static_cast<IdComponent>(offset[1]),
                   points);
    return reordered;
  }
  CellSetExplicit<> reordered;
  reordered.Fill(cells.GetNumberOfPoints(), shapes, points, offsets,
                 reverses ? ReverseFaces(cells.GetPolyhedronFaces()) : cells.GetPolyhedronFaces());
  return reordered;
}

/// The corners, as a voxel has them, of the first, middle and last cell along each axis of a grid.
ArrayHandle<Id> SampleCorners(const Id3& size) {
  auto corners = AllocateArrayHandle<Id>(Id{27} * 8);
  for (Id next = 0; Id & corner : corners.WriteSpan()) {
    const Id3 cell = exec::LogicalIndex(next / 8, Id3(3)) * (size - Id3(2)) / Id{2};
    corner = exec::FlatIndex(cell + exec::LogicalIndex(next++ % 8, Id3(2)), size);
  }
  return corners;
}

}  // namespace

UnknownCellSet WithoutBoxShapes(const CellSet& cells) {
  if (cells.GetNumberOfCells() == 0 ||
      std::ranges::none_of(cells.GetShapeCounts(), IsBox, &ShapeCount::Shape))
    return cells;
  return Reorder(cells, {}, false);
}

UnknownCellSet ReverseWinding(const DataSet& mesh) {
  return Reorder(mesh.GetCellSet(), detail::FindCellDegrees(mesh), true);
}

UnknownCellSet ReverseSolids(const DataSet& mesh, const ArrayHandle<Id>& ids) {
  const UnknownCellSet& cells = mesh.GetCellSet();
  const ArrayHandle<UInt8> shapes = cells.GetShapes();
  const ArrayHandleIndices offsets = cells.GetOffsets();
  const ArrayHandle<Id> degrees = detail::FindCellDegrees(mesh);
  const ArrayHandleIndices points = cells.GetConnectivity().CastAndCall([&](const auto& old) {
    const auto turned = Snapshot(old);
    ForEachRange(ids.GetNumberOfValues(),
                 [to = turned.WriteSpan().data(), from = old.ReadSpan().data(), id = ids.ReadSpan().data(),
                  shape = shapes.ReadSpan().data(), offset = offsets.ReadPortal(),
                  degree = degrees.ReadSpan()](Id begin, Id end) {
                   std::map<std::tuple<UInt8, Id, Id3>, Picks> known;
                   for (const Id cell : std::span(id + begin, id + end)) {
                     const Id first = offset.Get(cell);
                     const Id size = offset.Get(cell + 1) - first;
                     Id3 own(0);
                     if (!degree.empty()) std::copy_n(degree.begin() + 3 * cell, 3, own.GetPointer());
                     Picks& picks = known[{shape[cell], size, own}];
                     if (picks.empty()) {
                       picks = FindPicks(Unbox(shape[cell]), size, own, false);
                       Reverse(shape[cell], own, picks);
                     }
                     std::ranges::transform(picks, to + first, [&](Id pick) { return from[first + pick]; });
                   }
                 });
    return ArrayHandleIndices(turned);
  });
  if (cells.GetKind() != CellSetKind::Explicit) {
    CellSetSingleType<> alike;
    alike.Fill(cells.GetNumberOfPoints(), cells.GetCellShape(0), cells.GetNumberOfPointsInCell(0), points);
    return alike;
  }
  CellSetExplicit<> mixed;
  mixed.Fill(cells.GetNumberOfPoints(), shapes, points, offsets, cells.GetPolyhedronFaces());
  return mixed;
}

bool IsLeftHandedGrid(const DataSet& mesh) {
  const UnknownCellSet& cells = mesh.GetCellSet();
  if (cells.GetGridDimension() != 3 || cells.GetNumberOfCells() == 0 ||
      mesh.GetNumberOfCoordinateSystems() == 0)
    return false;
  if (mesh.GetCoordinateSystem().GetKind() == CoordinatesKind::Uniform) {
    const UniformGrid grid = mesh.GetCoordinateSystem().GetUniformGrid();
    return Dot(Cross(grid.Direction[0], grid.Direction[1]), grid.Direction[2]) * ReduceProduct(grid.Spacing) <
           0;
  }
  const CoordinateSystem sample =
      GatherPoints(mesh.GetCoordinateSystem(), SampleCorners(cells.GetExtent().PointDimensions));
  const ArrayHandle<Vec3f_64, StorageTagAnyPoints> points = sample.GetPoints();
  const auto corners = points.ReadPortal();
  // By a vote, since a few cells may be collapsed or folded.
  int votes = 0;
  for (Id first = 0; first < corners.GetNumberOfValues(); first += 8) {
    Vec<Vec3f_64, 3> axes(Vec3f_64(0));
    for (Id corner = 1; corner < 8; ++corner) {
      for (IdComponent axis = 0; axis < 3; ++axis)
        axes[axis] +=
            (corners.Get(first + corner) - corners.Get(first)) * ((corner >> axis & 1) != 0 ? 1.0 : -1.0);
    }
    const Float64 volume = Dot(Cross(axes[0], axes[1]), axes[2]);
    votes += volume < 0 ? 1 : volume > 0 ? -1 : 0;
  }
  return votes > 0;
}

UnknownCellSet TurnUpright(const CellSet& cells, const DataSet& mesh) {
  if (cells.GetNumberOfCells() == 0 || !IsLeftHandedGrid(mesh)) return cells;
  const ArrayHandleIndices points = cells.GetConnectivity().CastAndCall([](const auto& old) {
    const auto turned = Snapshot(old);
    ForEachRange(turned.GetNumberOfValues() / 8, [to = turned.WriteSpan().data()](Id begin, Id end) {
      for (Id cell = begin; cell < end; ++cell)
        std::swap_ranges(to + 8 * cell, to + 8 * cell + 4, to + 8 * cell + 4);
    });
    return ArrayHandleIndices(turned);
  });
  CellSetSingleType<> upright;
  upright.Fill(cells.GetNumberOfPoints(), CELL_SHAPE_HEXAHEDRON, 8, points);
  return upright;
}

}  // namespace vizlet::cont
