#include <vizlet/cont/data/CellSet.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>

#include <fmt/core.h>

#include <vizlet/cont/array/ArrayValues.h>
#include <vizlet/cont/data/detail/GpuCells.h>
#include <vizlet/cont/data/detail/Links.h>
#include <vizlet/cont/data/detail/Memo.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/exec/ConnectivityStructured.h>

namespace vizlet::cont {

namespace {

/// One for all the cell sets that lack such arrays. Empty ones of their own would be most of a small block's
/// memory.
template <typename Arrays>
const Arrays& GetNone() {
  static const auto* const none = new Arrays;
  return *none;
}

}  // namespace

/// Never changed once it is shared, but for the caches.
struct detail::CellSetData {
  CellSetKind Kind = CellSetKind::None;
  Id Points = 0;
  Id Cells = 0;

  IdComponent GridDimension = 0;
  GridExtent Extent;
  Id3 OwnDimensions{0, 1, 1};

  UInt8 Shape = CELL_SHAPE_EMPTY;
  IdComponent PointsPerCell = 1;

  ArrayHandle<UInt8> Shapes = GetNone<ArrayHandle<UInt8>>();
  ArrayHandleIndices Connectivity = GetNone<ArrayHandleIndices>();
  ArrayHandleIndices Offsets = GetNone<ArrayHandleIndices>();
  PolyhedronFaces Faces = GetNone<PolyhedronFaces>();

  std::once_flag CountsMade;
  std::vector<ShapeCount> Counts;
  std::once_flag LinksMade;
  Links PointLinks = GetNone<Links>();
  Memo Results;
};

namespace {

using detail::CellSetData;

std::shared_ptr<CellSetData> MakeData(CellSetKind kind, IdComponent gridDimension = 0) {
  auto data = std::make_shared<CellSetData>();
  data->Kind = kind;
  if (kind == CellSetKind::Structured) {
    data->GridDimension = gridDimension;
    data->Shape = gridDimension == 3   ? CELL_SHAPE_HEXAHEDRON
                  : gridDimension == 2 ? CELL_SHAPE_QUAD
                                       : CELL_SHAPE_LINE;
    data->PointsPerCell = 1 << gridDimension;
  }
  return data;
}

/// The corners of a grid's cell. Those of a line or a quadrilateral lead those of a hexahedron.
Vec<Id, 8> GridCorners(const CellSetData& grid, Id cell) {
  const Id3& points = grid.OwnDimensions;
  const Id3 cells(points[0] - 1, std::max<Id>(points[1] - 1, 1), std::max<Id>(points[2] - 1, 1));
  return exec::ConnectivityStructured<TopologyElementTagCell, TopologyElementTagPoint, 3>(points).GetIndices(
      exec::LogicalIndex(cell, cells));
}

/// Indices of the narrowest type that holds `largest`, written `width` at a time by `write(item, to)`.
template <typename Write>
ArrayHandleIndices MakeIndices(Id items, Id width, Id largest, const Write& write) {
  const auto make = [&]<typename Index>(Index) -> ArrayHandleIndices {
    const auto indices = AllocateArrayHandle<Index>(items * width);
    ForEachRange(items, [&, to = indices.WriteSpan().data()](Id begin, Id end) {
      for (Id item = begin; item < end; ++item) write(item, to + item * width);
    });
    return indices;
  };
  return FitsNarrowIndices(largest) ? make(Int32{}) : make(Int64{});
}

std::vector<ShapeCount> CountShapes(const ArrayHandle<UInt8>& shapes) {
  std::array<std::atomic<Id>, 256> totals{};
  if (auto* gpu = detail::FindGpuCells(); gpu != nullptr && !shapes.IsOnHost()) {
    const ArrayHandle<Id> counts = gpu->CountShapes(shapes);
    for (std::size_t id = 0; const Id count : counts.ReadSpan()) totals[id++] = count;
  } else {
    ForEachRange(shapes.GetNumberOfValues(), [&, shape = shapes.ReadSpan().data()](Id begin, Id end) {
      std::array<Id, 256> counts{};
      for (Id cell = begin; cell < end; ++cell) ++counts[shape[cell]];
      for (std::size_t id = 0; id < counts.size(); ++id) {
        if (counts[id] > 0) totals[id] += counts[id];
      }
    });
  }
  std::vector<ShapeCount> found;
  for (std::size_t id = 0; id < totals.size(); ++id) {
    if (totals[id] > 0) found.push_back({static_cast<UInt8>(id), totals[id]});
  }
  return found;
}

void CheckCell(const CellSetData& data, Id cell) {
  if (cell < 0 || cell >= data.Cells)
    throw ErrorBadValue(fmt::format("there is no cell {} among {} cells", cell, data.Cells));
}

}  // namespace

exec::PolyhedronFaces PolyhedronFaces::PrepareForExecution(DeviceAdapterId device, Token& token) const {
  return {CellOffsets.PrepareForInput(device, token),
          {FaceOffsets.PrepareForInput(device, token), Connectivity.PrepareForInput(device, token)}};
}

CellSet::CellSet(CellSetKind kind, IdComponent gridDimension) : data_(MakeData(kind, gridDimension)) {}
CellSet::CellSet(const CellSet&) = default;
CellSet& CellSet::operator=(const CellSet&) = default;
CellSet::~CellSet() = default;

CellSetKind CellSet::GetKind() const { return data_->Kind; }
Id CellSet::GetNumberOfCells() const { return data_->Cells; }
Id CellSet::GetNumberOfPoints() const { return data_->Points; }
const PolyhedronFaces& CellSet::GetPolyhedronFaces() const { return data_->Faces; }
const GridExtent& CellSet::GetExtent() const { return data_->Extent; }
IdComponent CellSet::GetGridDimension() const { return data_->GridDimension; }
detail::Memo& CellSet::GetMemo() const { return data_->Results; }
const Id3& CellSet::GetOwnDimensions() const { return data_->OwnDimensions; }

UInt8 CellSet::GetCellShape(Id cell) const {
  if (data_->Kind != CellSetKind::Explicit) return data_->Shape;
  CheckCell(*data_, cell);
  return ArrayGetValue(cell, data_->Shapes);
}

IdComponent CellSet::GetNumberOfPointsInCell(Id cell) const {
  if (data_->Kind != CellSetKind::Explicit) return data_->PointsPerCell;
  CheckCell(*data_, cell);
  return static_cast<IdComponent>(ArrayGetValue(cell + 1, data_->Offsets) -
                                  ArrayGetValue(cell, data_->Offsets));
}

void CellSet::GetCellPointIds(Id cell, Id* pointIds) const {
  CheckCell(*data_, cell);
  const IdComponent count = GetNumberOfPointsInCell(cell);
  if (data_->Kind == CellSetKind::Structured) {
    std::copy_n(GridCorners(*data_, cell).GetPointer(), count, pointIds);
    return;
  }
  const Id first =
      data_->Kind == CellSetKind::Explicit ? data_->Offsets.ReadPortal().Get(cell) : cell * count;
  const auto connectivity = data_->Connectivity.ReadPortal();
  for (IdComponent i = 0; i < count; ++i) pointIds[i] = connectivity.Get(first + i);
}

const std::vector<ShapeCount>& CellSet::GetShapeCounts() const {
  std::call_once(data_->CountsMade, [this] {
    if (data_->Kind == CellSetKind::Explicit) {
      data_->Counts = CountShapes(data_->Shapes);
    } else if (data_->Cells > 0) {
      data_->Counts = {{data_->Shape, data_->Cells}};
    }
  });
  return data_->Counts;
}

ArrayHandle<UInt8> CellSet::GetShapes() const {
  if (data_->Kind == CellSetKind::Explicit) return Snapshot(data_->Shapes);
  ArrayHandle<UInt8> shapes;
  shapes.AllocateAndFill(data_->Cells, data_->Shape);
  return shapes;
}

ArrayHandleIndices CellSet::GetConnectivity() const {
  if (data_->Kind != CellSetKind::Structured) return data_->Connectivity;
  return MakeIndices(data_->Cells, data_->PointsPerCell, data_->Points,
                     [this]<typename Index>(Id cell, Index* to) {
                       const Vec<Id, 8> corners = GridCorners(*data_, cell);
                       for (IdComponent i = 0; i < data_->PointsPerCell; ++i)
                         to[i] = static_cast<Index>(corners[i]);
                     });
}

ArrayHandleIndices CellSet::GetOffsets() const {
  if (data_->Offsets.GetNumberOfValues() > 0) return data_->Offsets;
  const Id size = data_->PointsPerCell;
  return MakeIndices(data_->Cells + 1, 1, data_->Cells * size,
                     [size]<typename Index>(Id cell, Index* to) { *to = static_cast<Index>(cell * size); });
}

void CellSet::SetGrid(const GridExtent& extent, const Id3& ownDimensions) {
  auto data = MakeData(CellSetKind::Structured, data_->GridDimension);
  data->Extent = extent;
  data->OwnDimensions = ownDimensions;
  data->Points = data->Cells = 1;
  for (IdComponent axis = 0; axis < data->GridDimension; ++axis) {
    if (ownDimensions[axis] < 0 || __builtin_mul_overflow(data->Points, ownDimensions[axis], &data->Points)) {
      throw ErrorBadValue(fmt::format("a grid cannot have {} x {} x {} points", ownDimensions[0],
                                      ownDimensions[1], ownDimensions[2]));
    }
    data->Cells *= std::max<Id>(ownDimensions[axis] - 1, 0);
  }
  data_ = std::move(data);
}

void CellSet::SetSingleType(Id points, UInt8 shape, IdComponent pointsPerCell,
                            const ArrayHandleIndices& connectivity) {
  const CellTypeInfo type = GetCellTypeInfo(shape);
  if (type.Name == nullptr || shape == CELL_SHAPE_EMPTY || shape == CELL_SHAPE_POLYHEDRON) {
    throw ErrorBadValue(fmt::format("a single-type cell set cannot have cells of type {}", shape));
  }
  if (pointsPerCell < std::max(type.PointCount, 1))
    throw ErrorBadValue(fmt::format("a {} cannot have {} points", type.Name, pointsPerCell));
  if (connectivity.GetNumberOfValues() % pointsPerCell != 0) {
    throw ErrorBadValue(fmt::format("{} point ids are not a whole number of cells of {} points",
                                    connectivity.GetNumberOfValues(), pointsPerCell));
  }
  data_ = MakeData(CellSetKind::SingleType);
  data_->Points = points;
  data_->Cells = connectivity.GetNumberOfValues() / pointsPerCell;
  data_->Shape = shape;
  data_->PointsPerCell = pointsPerCell;
  data_->Connectivity = connectivity;
}

void CellSet::SetExplicit(Id points, const ArrayHandle<UInt8>& shapes, const ArrayHandleIndices& connectivity,
                          const ArrayHandleIndices& offsets, const PolyhedronFaces& faces) {
  const Id cells = shapes.GetNumberOfValues();
  if (cells > 0 || offsets.GetNumberOfValues() > 0) {
    if (offsets.GetNumberOfValues() != cells + 1) {
      throw ErrorBadValue(fmt::format("{} cells need {} offsets, but there are {}", cells, cells + 1,
                                      offsets.GetNumberOfValues()));
    }
    if (const Id last = ArrayGetValue(cells, offsets); last != connectivity.GetNumberOfValues()) {
      throw ErrorBadValue(fmt::format("the last offset is {}, but there are {} point ids", last,
                                      connectivity.GetNumberOfValues()));
    }
  }
  if (!faces.IsEmpty() && faces.CellOffsets.GetNumberOfValues() != cells + 1) {
    throw ErrorBadValue(fmt::format("{} cells need {} offsets into the faces, but there are {}", cells,
                                    cells + 1, faces.CellOffsets.GetNumberOfValues()));
  }
  data_ = MakeData(CellSetKind::Explicit);
  data_->Points = points;
  data_->Cells = cells;
  data_->Shapes = Snapshot(shapes);
  data_->Connectivity = connectivity;
  data_->Offsets = offsets;
  data_->Faces = faces;
}

exec::ConnectivitySingleType CellSet::PrepareSingleType(DeviceAdapterId device, Token& token) const {
  return {data_->Connectivity.PrepareForInput(device, token), data_->PointsPerCell, data_->Shape};
}

exec::ConnectivityExplicit CellSet::PrepareExplicit(DeviceAdapterId device, Token& token) const {
  return {{data_->Offsets.PrepareForInput(device, token), data_->Connectivity.PrepareForInput(device, token)},
          data_->Shapes.PrepareForInput(device, token)};
}

exec::ConnectivityLinks CellSet::PrepareLinks(DeviceAdapterId device, Token& token) const {
  std::call_once(data_->LinksMade, [&] {
    if (detail::Gpu* gpu = detail::FindGpu(device)) {
      const ScopedRuntimeDeviceTracker there{DeviceAdapterTagCuda{}};
      data_->PointLinks = gpu->GetCells().BuildLinks(*this);
      return;
    }
    const ScopedHost here;
    Token building;
    const DeviceAdapterTagSerial host;
    data_->PointLinks = data_->Kind == CellSetKind::Explicit
                            ? detail::BuildLinks(PrepareExplicit(host, building), data_->Points)
                            : detail::BuildLinks(PrepareSingleType(host, building), data_->Points);
  });
  return {{data_->PointLinks.Offsets.PrepareForInput(device, token),
           data_->PointLinks.Cells.PrepareForInput(device, token)}};
}

}  // namespace vizlet::cont
