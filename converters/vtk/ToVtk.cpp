#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkCompositeDataSet.h>
#include <vtkIdTypeArray.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>
#include <vtkTable.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>
#include <vtkVersionMacros.h>

#include <vizlet/cont/Winding.h>

#include "converters/Vtk.h"
#include "converters/build/Polygonal.h"
#include "converters/vtk/VtkArrays.h"

namespace vizlet::converters {
namespace detail {
namespace {

vtkSmartPointer<vtkPoints> LendPoints(const DataSet& data) {
  auto points = vtkSmartPointer<vtkPoints>::New();
  points->SetData(LendArray(GetExplicitPoints(data)));
  return points;
}

vtkSmartPointer<vtkCellArray> LendLists(const Lists& lists) {
  // VTK wants one width for both arrays.
  const ScalarType type =
      lists.Offsets.IsNarrow() && lists.Items.IsNarrow() ? ScalarType::Int32 : ScalarType::Int64;
  auto cells = vtkSmartPointer<vtkCellArray>::New();
  cells->SetData(LendArray(AsArray(lists.Offsets).ConvertTo(type)),
                 LendArray(AsArray(lists.Items).ConvertTo(type)));
  return cells;
}

vtkSmartPointer<vtkDataSet> MakeVtkUnstructuredGrid(const DataSet& data) {
  const cont::UnknownCellSet cells = cont::TurnUpright(data.GetCellSet(), data);
  const auto grid = vtkSmartPointer<vtkUnstructuredGrid>::New();
  grid->SetPoints(LendPoints(data));
  const vtkSmartPointer<vtkUnsignedCharArray> shapes =
      vtkUnsignedCharArray::SafeDownCast(LendArray(cells.GetShapes()));
  const vtkSmartPointer<vtkCellArray> points = LendLists(GetCellLists(cells));
  const cont::PolyhedronFaces& faces = cells.GetPolyhedronFaces();
#if VTK_MAJOR_VERSION * 100 + VTK_MINOR_VERSION >= 904
  vtkSmartPointer<vtkCellArray> cellFaces;
  vtkSmartPointer<vtkCellArray> corners;
  if (!faces.IsEmpty()) {
    std::vector<Id> numbers(AsSize(faces.FaceOffsets.GetNumberOfValues() - 1));
    for (Id face = 0; Id & number : numbers) number = face++;
    cellFaces = LendLists({faces.CellOffsets, cont::make_ArrayHandleMove(std::move(numbers))});
    corners = LendLists({faces.FaceOffsets, faces.Connectivity});
  }
  grid->SetPolyhedralCells(shapes, points, cellFaces, corners);
#else
  vtkSmartPointer<vtkIdTypeArray> starts;
  vtkSmartPointer<vtkIdTypeArray> streams;
  if (!faces.IsEmpty()) {
    const Lists lists = GetFaceStreams(cells, false);
    std::vector<Id> firsts(AsSize(lists.GetCount()));
    const auto at = lists.Offsets.ReadPortal();
    for (Id cell = 0; cell < lists.GetCount(); ++cell)
      firsts[AsSize(cell)] = at.Get(cell + 1) > at.Get(cell) ? at.Get(cell) : -1;
    starts = vtkIdTypeArray::SafeDownCast(LendArray(cont::make_ArrayHandleMove(std::move(firsts)), true));
    streams = vtkIdTypeArray::SafeDownCast(LendArray(lists.Items.Widen(), true));
  }
  grid->SetCells(shapes, points, starts, streams);
#endif
  return grid;
}

vtkSmartPointer<vtkDataSet> MakeVtkPolyData(const SortedPolygonal& sorted) {
  const auto polygonal = vtkSmartPointer<vtkPolyData>::New();
  polygonal->SetPoints(LendPoints(sorted.Data));
  polygonal->SetVerts(LendLists(sorted.Groups[Vertices]));
  polygonal->SetLines(LendLists(sorted.Groups[Lines]));
  polygonal->SetPolys(LendLists(sorted.Groups[Polygons]));
  polygonal->SetStrips(LendLists(sorted.Groups[Strips]));
  return polygonal;
}

UnknownArrayHandle GetGridAxis(const cont::CoordinateSystem& coordinates, IdComponent axis) {
  if (coordinates.GetKind() == cont::CoordinatesKind::Rectilinear) return coordinates.GetAxis(axis);
  const UniformGrid grid = coordinates.GetUniformGrid();
  std::vector<Float64> places(AsSize(grid.Dimensions[axis]));
  for (Id i = 0; Float64 & place : places) place = grid.Locate(Vec3f_64(static_cast<Float64>(i++)))[axis];
  return cont::make_ArrayHandleMove(std::move(places));
}

vtkSmartPointer<vtkDataSet> MakeVtkGrid(const DataSet& data, VtkKind kind) {
  const VtkKind own = GetVtkKind(data);
  const bool isRotated = own == VtkKind::Image && data.GetCoordinateSystem().GetUniformGrid().IsRotated();
  const bool fits = own <= kind && !(isRotated && kind == VtkKind::RectilinearGrid);
  if (!fits && data.GetNumberOfPoints() > 0) {
    constexpr const char* kinds[] = {"a rotated image", "a rectilinear grid", "a curvilinear grid"};
    constexpr const char* needs[] = {"an image needs evenly spaced points",
                                     "a rectilinear grid needs points along the axes",
                                     "a structured grid needs points in rows"};
    throw cont::ErrorBadType(
        fmt::format("{}, but the data is {}", needs[static_cast<int>(kind)],
                    own <= VtkKind::StructuredGrid ? kinds[static_cast<int>(own)] : "unstructured"));
  }
  cont::GridExtent extent = fits ? data.GetCellSet().GetExtent() : cont::GridExtent{Id3(0)};
  if (kind == VtkKind::Image) {
    const UniformGrid grid = fits ? data.GetCoordinateSystem().GetUniformGrid() : UniformGrid();
    const auto image = vtkSmartPointer<vtkImageData>::New();
    image->SetExtent(GetExtentBounds({grid.Dimensions, grid.Start}).data());
    image->SetOrigin(grid.Origin.GetPointer());
    image->SetSpacing(grid.Spacing.GetPointer());
    image->SetDirectionMatrix(std::bit_cast<std::array<Float64, 9>>(grid.Direction).data());
    return image;
  }
  if (kind == VtkKind::RectilinearGrid) {
    const auto axis = [&](IdComponent index) {
      return LendArray(fits ? GetGridAxis(data.GetCoordinateSystem(), index)
                            : UnknownArrayHandle(ScalarType::Float64, 1));
    };
    const auto grid = vtkSmartPointer<vtkRectilinearGrid>::New();
    grid->SetExtent(GetExtentBounds(extent).data());
    grid->SetXCoordinates(axis(0));
    grid->SetYCoordinates(axis(1));
    grid->SetZCoordinates(axis(2));
    return grid;
  }
  const auto grid = vtkSmartPointer<vtkStructuredGrid>::New();
  grid->SetExtent(GetExtentBounds(extent).data());
  grid->SetPoints(LendPoints(data));
  return grid;
}

/// VTK's lists of arrays grow by one at a time, unless they are given room first.
void MakeRoomForFields(const DataSet& data, std::initializer_list<vtkFieldData*> lists) {
  for (vtkFieldData* list : lists) list->AllocateArrays(data.GetNumberOfFields());
}

vtkSmartPointer<vtkDataObject> WithFields(const DataSet& data, const vtkSmartPointer<vtkDataSet>& mesh) {
  MakeRoomForFields(data, {mesh->GetPointData(), mesh->GetCellData(), mesh->GetFieldData()});
  for (const Field& field : data.GetFields()) {
    if (field.IsPointField()) {
      LendField(field, *mesh->GetPointData());
    } else if (field.IsCellField()) {
      LendField(field, *mesh->GetCellData());
    } else {
      LendField(field, *mesh->GetFieldData());
    }
  }
  return mesh;
}

/// A table's rows are as many as its first field has values; fields of other lengths are its field data.
vtkSmartPointer<vtkDataObject> MakeVtkTable(const DataSet& data) {
  if (!data.IsTable()) throw cont::ErrorBadType("a table has no points or cells, but the data is a mesh");
  const auto table = vtkSmartPointer<vtkTable>::New();
  MakeRoomForFields(data, {table->GetRowData(), table->GetFieldData()});
  for (const Field& field : data.GetFields()) {
    const bool isColumn = field.GetNumberOfValues() == data.GetFields()[0].GetNumberOfValues();
    LendField(field, isColumn ? *table->GetRowData() : *table->GetFieldData());
  }
  return table;
}

}  // namespace
}  // namespace detail

VtkKind GetVtkKind(const cont::DataSet& data) {
  if (data.IsTable()) return VtkKind::Table;
  if (data.GetCellSet().GetKind() != cont::CellSetKind::Structured ||
      data.GetNumberOfCoordinateSystems() == 0)
    return data.IsPolygonal() && detail::FitsPolygonal(data.GetCellSet()) ? VtkKind::PolyData
                                                                          : VtkKind::UnstructuredGrid;
  const cont::CoordinateSystem& coordinates = data.GetCoordinateSystem();
  const Id3 size = data.GetCellSet().GetExtent().PointDimensions;
  if (coordinates.GetKind() == cont::CoordinatesKind::Uniform &&
      coordinates.GetUniformGrid().Dimensions == size)
    return VtkKind::Image;
  const auto length = [&](IdComponent axis) { return coordinates.GetAxis(axis).GetNumberOfValues(); };
  if (coordinates.GetKind() == cont::CoordinatesKind::Rectilinear &&
      Id3(length(0), length(1), length(2)) == size)
    return VtkKind::RectilinearGrid;
  return VtkKind::StructuredGrid;
}

vtkSmartPointer<vtkDataObject> ToVtk(const cont::DataSet& data) { return ToVtk(data, GetVtkKind(data)); }

vtkSmartPointer<vtkDataObject> ToVtk(const cont::DataSet& data, VtkKind kind) {
  if (kind == VtkKind::Table) return detail::MakeVtkTable(data);
  if (kind == VtkKind::UnstructuredGrid)
    return detail::WithFields(data, detail::MakeVtkUnstructuredGrid(data));
  if (kind != VtkKind::PolyData) return detail::WithFields(data, detail::MakeVtkGrid(data, kind));
  if (!detail::FitsPolygonal(data.GetCellSet()))
    throw cont::ErrorBadType(
        "polygonal data holds vertices, lines, polygons and strips, but the data has other cells");
  const detail::SortedPolygonal sorted(data);
  return detail::WithFields(sorted.Data, detail::MakeVtkPolyData(sorted));
}

vtkSmartPointer<vtkDataObject> ToVtk(const cont::DataTree& tree) {
  if (tree.Leaf) return ToVtk(*tree.Leaf);
  const auto group = vtkSmartPointer<vtkMultiBlockDataSet>::New();
  group->SetNumberOfBlocks(static_cast<unsigned>(tree.Blocks.size()));
  for (unsigned index = 0; const cont::DataTree& block : tree.Blocks) {
    if (block.Leaf || !block.Blocks.empty() || !block.Fields.empty()) group->SetBlock(index, ToVtk(block));
    if (!block.Name.empty()) group->GetMetaData(index)->Set(vtkCompositeDataSet::NAME(), block.Name.c_str());
    ++index;
  }
  for (const cont::Field& field : tree.Fields) detail::LendField(field, *group->GetFieldData());
  return group;
}

}  // namespace vizlet::converters
