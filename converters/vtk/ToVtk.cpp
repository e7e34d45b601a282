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
#include "converters/build/VtkForms.h"
#include "converters/vtk/VtkArrays.h"

namespace vizlet::converters {
namespace detail {
namespace {

vtkSmartPointer<vtkPoints> LendPoints(const DataSet& data) {
  auto points = vtkSmartPointer<vtkPoints>::New();
  points->SetData(LendArray(GetExplicitPoints(data)));
  return points;
}

vtkSmartPointer<vtkCellArray> LendLists(const Lists& given) {
  const Lists lists = WithOneWidth(given);
  auto cells = vtkSmartPointer<vtkCellArray>::New();
  cells->SetData(LendArray(AsArray(lists.Offsets)), LendArray(AsArray(lists.Items)));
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

vtkSmartPointer<vtkDataSet> MakeVtkGrid(const DataSet& data, VtkKind kind) {
  VtkGrid shape(data, kind);
  if (kind == VtkKind::Image) {
    const auto image = vtkSmartPointer<vtkImageData>::New();
    image->SetExtent(shape.Extent.data());
    image->SetOrigin(shape.Placement.Origin.GetPointer());
    image->SetSpacing(shape.Placement.Spacing.GetPointer());
    image->SetDirectionMatrix(std::bit_cast<std::array<Float64, 9>>(shape.Placement.Direction).data());
    return image;
  }
  if (kind == VtkKind::RectilinearGrid) {
    const auto grid = vtkSmartPointer<vtkRectilinearGrid>::New();
    grid->SetExtent(shape.Extent.data());
    grid->SetXCoordinates(LendArray(shape.Axes[0]));
    grid->SetYCoordinates(LendArray(shape.Axes[1]));
    grid->SetZCoordinates(LendArray(shape.Axes[2]));
    return grid;
  }
  const auto grid = vtkSmartPointer<vtkStructuredGrid>::New();
  grid->SetExtent(shape.Extent.data());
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

vtkSmartPointer<vtkDataObject> MakeVtkTable(const DataSet& data) {
  const auto table = vtkSmartPointer<vtkTable>::New();
  MakeRoomForFields(data, {table->GetRowData(), table->GetFieldData()});
  for (const Field& field : data.GetFields())
    LendField(field, IsColumn(field, data) ? *table->GetRowData() : *table->GetFieldData());
  return table;
}

}  // namespace
}  // namespace detail

vtkSmartPointer<vtkDataObject> ToVtk(const cont::DataSet& data) { return ToVtk(data, GetVtkKind(data)); }

vtkSmartPointer<vtkDataObject> ToVtk(const cont::DataSet& data, VtkKind kind) {
  detail::CheckFitsKind(data, kind);
  if (kind == VtkKind::Table) return detail::MakeVtkTable(data);
  if (kind == VtkKind::UnstructuredGrid)
    return detail::WithFields(data, detail::MakeVtkUnstructuredGrid(data));
  if (kind != VtkKind::PolyData) return detail::WithFields(data, detail::MakeVtkGrid(data, kind));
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
