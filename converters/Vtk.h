#pragma once

#include <vtkDataObject.h>
#include <vtkSmartPointer.h>

#include <vizlet/cont/data/DataTree.h>
#include <vizlet/converters/VtkKind.h>

namespace vizlet::converters {

/// A VTK data set, or a `vtkTable`, that reads our buffers and keeps them alive. Nothing may write to its
/// arrays. Polygonal data has its cells, and their fields, in VTK's order.
VIZLET_EXPORT vtkSmartPointer<vtkDataObject> ToVtk(const cont::DataSet& data);

/// The same as another kind: any mesh as an unstructured grid, one without volume or curved cells as
/// polygonal data, a grid as a more general grid. Throws `ErrorBadType` if that kind cannot hold it.
VIZLET_EXPORT vtkSmartPointer<vtkDataObject> ToVtk(const cont::DataSet& data, VtkKind kind);

/// A leaf as above, and a group as a `vtkMultiBlockDataSet` with its blocks' names.
VIZLET_EXPORT vtkSmartPointer<vtkDataObject> ToVtk(const cont::DataTree& tree);

/// Any VTK data set, table or composite, validated. It borrows VTK's buffers, which must not be written
/// afterwards. Partitions are pieces of one mesh. Throws `ErrorBadValue` for data that contradicts itself,
/// and `ErrorBadType` for other classes.
VIZLET_EXPORT cont::DataTree FromVtk(vtkDataObject& object);

}  // namespace vizlet::converters
