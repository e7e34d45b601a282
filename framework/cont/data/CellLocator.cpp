#include <vizlet/cont/data/CellLocator.h>

#include <mutex>

#include <vizlet/cont/data/detail/BuildCellBins.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/core/Matrix.h>
#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/exec/detail/CellRuns.h>

namespace vizlet::cont {

namespace {

/// A unit vector at right angles to two others, either of which may be zero.
Vec3f_64 FindRightAngle(const Vec3f_64& first, const Vec3f_64& second) {
  if (const Vec3f_64 normal = Cross(first, second); normal != Vec3f_64(0)) return Normal(normal);
  const Vec3f_64 along = first + second;
  if (along[0] == 0 && along[1] == 0) return {1, 0, 0};
  return Normal(Vec3f_64(-along[1], along[0], 0.0));
}

/// The part of a grid's search that needs no arrays.
exec::detail::GridSearch DescribeGrid(const Id3& dimensions, const CoordinateSystem& coordinates) {
  exec::detail::GridSearch search;
  search.PointDimensions = dimensions;
  const Bounds bounds = coordinates.GetBounds();
  search.Reach = Magnitude(Max(Abs(bounds.MinCorner()), Abs(bounds.MaxCorner())));
  search.Precision = coordinates.GetComponentType() == ScalarType::Float32 ? 0x1p-23 : 0;
  if (coordinates.GetKind() != CoordinatesKind::Uniform) return search;

  const UniformGrid grid = coordinates.GetUniformGrid();
  Matrix<Float64, 3, 3> toWorld{};
  for (IdComponent row = 0; row < 3; ++row) toWorld[row] = grid.Direction[row] * grid.Spacing;
  // Files give an axis of one point any spacing and direction, zero too.
  search.Start = grid.Start;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    const auto step = [&](IdComponent ahead) { return MatrixGetColumn(toWorld, (axis + ahead) % 3); };
    if (dimensions[axis] > 1 || step(0) != Vec3f_64(0)) continue;
    MatrixSetColumn(toWorld, axis, FindRightAngle(step(1), step(2)));
    search.Start[axis] = 0;
  }
  bool valid = false;
  const Matrix<Float64, 3, 3> toIndex = MatrixInverse(toWorld, valid);
  if (!valid)
    throw ErrorBadValue("cannot locate cells in a uniform grid whose spacing or direction flattens them");
  search.ToIndex = {toIndex[0], toIndex[1], toIndex[2]};
  search.Origin = grid.Origin;
  return search;
}

void CheckShapes(const CellSet& cells) {
  for (const ShapeCount& found : cells.GetShapeCounts()) {
    if (CellShapeDimension(found.Shape) == 0 || CheckCell(found.Shape, 1) != ErrorCode::InvalidShapeId)
      continue;
    const char* name = GetCellTypeInfo(found.Shape).Name;
    throw ErrorBadValue("cannot locate cells of the type " + (name ? name : std::to_string(found.Shape)) +
                        "; split them into triangles or tetrahedra first");
  }
}

/// Empty for a cell that has no inside, or a point that is not finite.
Bounds FindBoxOfCell(const exec::detail::MeshSearch& mesh, Id cell) {
  const IdComponent dimension = CellShapeDimension(mesh.Cells.Shapes.Get(cell));
  const auto points = mesh.GetPoints(cell);
  const Bounds box =
      exec::detail::BoundsOf(points.GetNumberOfComponents(), [&](IdComponent i) { return points[i]; });
  if (dimension == 0 || !box.IsNonEmpty()) return {};
  const Vec3f_64 margin(exec::detail::Leeway().Around(dimension, exec::detail::GetDiagonal(box)));
  return {box.MinCorner() - margin, box.MaxCorner() + margin};
}

}  // namespace

struct CellLocatorGeneral::Built {
  std::mutex Mutex;
  bool IsDone = false;
  exec::detail::GridSearch Grid;
  std::vector<ArrayHandle<Float64>> Planes;
  ArrayHandle<UInt8> Shapes;
  ArrayHandleIndices Offsets;
  ArrayHandleIndices Connectivity;
  ArrayHandle<Vec3f_64, StorageTagAnyPoints> Points;
  detail::CellBinArrays Bins;

  exec::detail::MeshSearch PrepareMesh(DeviceAdapterId device, Token& token) const {
    return {Bins.Prepare(device, token),
            {{Offsets.PrepareForInput(device, token), Connectivity.PrepareForInput(device, token)},
             Shapes.PrepareForInput(device, token)},
            Points.PrepareForInput(device, token)};
  }
};

CellLocatorGeneral::CellLocatorGeneral() : CellLocatorGeneral(CoordinatesKind::Explicit) {}
CellLocatorGeneral::CellLocatorGeneral(CoordinatesKind required)
    : required_(required), built_(std::make_shared<Built>()) {}

void CellLocatorGeneral::SetCellSet(const UnknownCellSet& cells) {
  cells_ = cells;
  built_ = std::make_shared<Built>();
}

void CellLocatorGeneral::SetCoordinates(const CoordinateSystem& coordinates) {
  coordinates_ = coordinates;
  built_ = std::make_shared<Built>();
}

bool CellLocatorGeneral::IsGrid() const {
  return cells_.GetKind() == CellSetKind::Structured && cells_.GetNumberOfCells() > 0 &&
         coordinates_.GetKind() != CoordinatesKind::Explicit;
}

void CellLocatorGeneral::Update() const {
  Built& built = *built_;
  const std::lock_guard lock(built.Mutex);
  if (built.IsDone) return;
  if (!cells_.IsValid() || cells_.GetNumberOfPoints() > coordinates_.GetNumberOfPoints()) {
    throw ErrorBadValue("cannot locate cells on " + std::to_string(cells_.GetNumberOfPoints()) +
                        " points with " + std::to_string(coordinates_.GetNumberOfPoints()) +
                        " coordinates; call SetCellSet and SetCoordinates with those of one mesh");
  }
  if (required_ != CoordinatesKind::Explicit &&
      (cells_.GetKind() != CellSetKind::Structured || coordinates_.GetKind() != required_)) {
    throw ErrorBadType(std::string("this locator needs a ") +
                       (required_ == CoordinatesKind::Uniform ? "uniform" : "rectilinear") +
                       " grid; CellLocatorGeneral takes any mesh");
  }
  if (IsGrid() && coordinates_.GetKind() == CoordinatesKind::Uniform) {
    built.Grid = DescribeGrid(coordinates_.GetUniformGrid().Dimensions, coordinates_);
  } else if (IsGrid()) {
    Id3 dimensions;
    for (IdComponent axis = 0; axis < 3; ++axis) {
      built.Planes.push_back(
          coordinates_.GetAxis(axis).ConvertTo(ScalarType::Float64).GetComponents<Float64>());
      dimensions[axis] = built.Planes.back().GetNumberOfValues();
    }
    built.Grid = DescribeGrid(dimensions, coordinates_);
  } else {
    CheckShapes(cells_);
    built.Shapes = cells_.GetShapes();
    built.Offsets = cells_.GetOffsets();
    built.Connectivity = cells_.GetConnectivity();
    built.Points = coordinates_.GetPoints();
    Token token;
    const exec::detail::MeshSearch mesh = built.PrepareMesh(DeviceAdapterTagSerial{}, token);
    built.Bins = detail::BuildCellBins(cells_.GetNumberOfCells(), coordinates_.GetBounds(),
                                       [&](Id cell) { return FindBoxOfCell(mesh, cell); });
  }
  built.IsDone = true;
}

exec::CellLocator CellLocatorGeneral::PrepareForExecution(DeviceAdapterId device, Token& token) const {
  Update();
  exec::CellLocator locator{IsGrid(), built_->Grid, built_->PrepareMesh(device, token)};
  IdComponent axis = 0;
  for (const ArrayHandle<Float64>& planes : built_->Planes)
    locator.Grid.Planes[axis++] = planes.PrepareForInput(device, token);
  return locator;
}

}  // namespace vizlet::cont
