#include <algorithm>

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkDataAssembly.h>
#include <vtkDataObjectTree.h>
#include <vtkDataObjectTreeIterator.h>
#include <vtkHyperTreeGrid.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkPartitionedDataSet.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>
#include <vtkTable.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>
#include <vtkVersionMacros.h>

#include <vizlet/cont/data/Validate.h>

#include "converters/Vtk.h"
#include "converters/build/Partitions.h"
#include "converters/build/Polygonal.h"
#include "converters/build/Unread.h"
#include "converters/vtk/HyperTrees.h"
#include "converters/vtk/VtkArrays.h"
#include "converters/xml/Assembly.h"

namespace vizlet::converters {
namespace detail {
namespace {

UnknownArrayHandle BorrowPoints(vtkPointSet& mesh) {
  if (mesh.GetPoints() == nullptr) return {ScalarType::Float32, 3};
  return BorrowArray(*mesh.GetPoints()->GetData());
}

Lists BorrowLists(vtkCellArray* cells) {
  if (cells == nullptr || cells->GetNumberOfCells() <= 0) return {};
  return {AsIndices(BorrowArray(*cells->GetOffsetsArray())),
          AsIndices(BorrowArray(*cells->GetConnectivityArray()))};
}

DataSet BorrowUnstructuredGrid(vtkUnstructuredGrid& grid) {
  const Lists cells = BorrowLists(grid.GetCells());
#if VTK_MAJOR_VERSION * 100 + VTK_MINOR_VERSION >= 906
  vtkDataArray* types = grid.GetCellTypes();
#else
  vtkDataArray* types = grid.GetCellTypesArray();
#endif
  const auto shapes =
      types != nullptr ? BorrowArray(*types).GetComponents<UInt8>() : cont::ArrayHandle<UInt8>();
  FacesBuilder faces;
  if (std::ranges::count(shapes.ReadSpan(), CELL_SHAPE_POLYHEDRON) > 0) {
    const vtkNew<vtkIdList> stream;
    for (vtkIdType cell = 0; const UInt8 shape : shapes.ReadSpan()) {
      stream->Reset();
      if (shape == CELL_SHAPE_POLYHEDRON) grid.GetFaceStream(cell, stream);
      const Id length = stream->GetNumberOfIds();
      faces.AddCell({stream->GetPointer(0), length, sizeof(vtkIdType) == 4}, 0, length);
      ++cell;
    }
  }
  return {MakeCells(grid.GetNumberOfPoints(), shapes, cells, faces.Finish()),
          {PointsName, BorrowPoints(grid)}};
}

cont::UnknownCellSet MakeGridCells(const int* bounds) {
  return cont::UnknownCellSet(MakeExtent(std::span<const int, 6>(bounds, 6)));
}

DataSet BorrowImage(vtkImageData& image) {
  const cont::UnknownCellSet cells = MakeGridCells(image.GetExtent());
  UniformGrid grid{.Dimensions = cells.GetExtent().PointDimensions, .Start = cells.GetExtent().Start};
  image.GetOrigin(grid.Origin.GetPointer());
  image.GetSpacing(grid.Spacing.GetPointer());
  for (IdComponent i = 0; i < 9; ++i) grid.Direction[i / 3][i % 3] = image.GetDirectionMatrix()->GetData()[i];
  return {cells, {PointsName, grid}};
}

DataSet BorrowRectilinearGrid(vtkRectilinearGrid& grid) {
  const cont::UnknownCellSet cells = MakeGridCells(grid.GetExtent());
  const auto axis = [&](vtkDataArray* places) {
    return places != nullptr && cells.GetNumberOfPoints() > 0 ? BorrowArray(*places)
                                                              : UnknownArrayHandle(ScalarType::Float64, 1);
  };
  return {
      cells,
      {PointsName, axis(grid.GetXCoordinates()), axis(grid.GetYCoordinates()), axis(grid.GetZCoordinates())}};
}

DataSet BorrowMesh(vtkDataSet& mesh) {
  if (auto* grid = vtkUnstructuredGrid::SafeDownCast(&mesh)) return BorrowUnstructuredGrid(*grid);
  if (auto* image = vtkImageData::SafeDownCast(&mesh)) return BorrowImage(*image);
  if (auto* grid = vtkRectilinearGrid::SafeDownCast(&mesh)) return BorrowRectilinearGrid(*grid);
  if (auto* grid = vtkStructuredGrid::SafeDownCast(&mesh))
    return {MakeGridCells(grid->GetExtent()), {PointsName, BorrowPoints(*grid)}};
  auto* polygonal = vtkPolyData::SafeDownCast(&mesh);
  if (polygonal == nullptr)
    throw cont::ErrorBadType(
        fmt::format("cannot take a {}; make it an unstructured grid", mesh.GetClassName()));
  return MakePolygonal(BorrowPoints(*polygonal),
                       {BorrowLists(polygonal->GetVerts()), BorrowLists(polygonal->GetLines()),
                        BorrowLists(polygonal->GetPolys()), BorrowLists(polygonal->GetStrips())});
}

DataTree BorrowTree(vtkDataObject& object) {
  DataSet data;
  DataTree tree;
  auto* group = vtkDataObjectTree::SafeDownCast(&object);
  if (group != nullptr) {
    const auto child = vtk::TakeSmartPointer(group->NewTreeIterator());
    child->VisitOnlyLeavesOff();
    child->TraverseSubTreeOff();
    child->SkipEmptyNodesOff();
    for (child->InitTraversal(); child->IsDoneWithTraversal() == 0; child->GoToNextItem()) {
      vtkDataObject* block = child->GetCurrentDataObject();
      tree.Blocks.push_back(block != nullptr ? BorrowTree(*block) : DataTree());
      if (child->HasCurrentMetaData() == 0) continue;
      if (const char* name = child->GetCurrentMetaData()->Get(vtkCompositeDataSet::NAME()))
        tree.Blocks.back().Name = name;
    }
  } else if (auto* mesh = vtkDataSet::SafeDownCast(&object)) {
    data = BorrowMesh(*mesh);
    BorrowFields(mesh->GetPointData(), Association::Points, data);
    BorrowFields(mesh->GetCellData(), Association::Cells, data);
    KeepLonePointCell(data);
  } else if (auto* trees = vtkHyperTreeGrid::SafeDownCast(&object)) {
    data = CopyHyperTreeLeaves(*trees);
  } else if (auto* table = vtkTable::SafeDownCast(&object)) {
    BorrowFields(table->GetRowData(), Association::WholeDataSet, data);
  } else if (object.GetDataObjectType() != VTK_DATA_OBJECT) {
    throw cont::ErrorBadType(
        fmt::format("cannot take a {}; data sets, tables and trees of them work", object.GetClassName()));
  }
  BorrowFields(object.GetFieldData(), Association::WholeDataSet, data);
  if (group == nullptr) return data;
  tree.Fields = data.GetFields();
  if (vtkPartitionedDataSet::SafeDownCast(group) != nullptr) {
    cont::Validate(tree);
    return JoinParts(std::move(tree), PartsAre::Pieces);
  }
  auto* collection = vtkPartitionedDataSetCollection::SafeDownCast(group);
  if (collection != nullptr && collection->GetDataAssembly() != nullptr)
    ArrangeByAssembly(tree, collection->GetDataAssembly()->SerializeToXML(vtkIndent()));
  return tree;
}

}  // namespace
}  // namespace detail

cont::DataTree FromVtk(vtkDataObject& object) {
  cont::DataTree tree = detail::WithUnread([&] { return detail::BorrowTree(object); });
  cont::Validate(tree);
  return tree;
}

}  // namespace vizlet::converters
