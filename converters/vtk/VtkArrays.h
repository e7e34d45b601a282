#pragma once

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

#include "converters/build/Common.h"

class vtkFieldData;

namespace vizlet::converters::detail {

/// A VTK array that reads our numbers and keeps them alive. `asIds` makes `Int64` VTK's id type. Bits are
/// copied, since VTK packs them.
vtkSmartPointer<vtkDataArray> LendArray(const UnknownArrayHandle& numbers, bool asIds = false);

/// Our array over VTK's memory, where that holds plain numbers; otherwise a copy.
VIZLET_EXPORT UnknownArrayHandle BorrowArray(vtkAbstractArray& array);

/// Adds a field with its names, its units and, where `to` holds attributes, its roles. Its name must be new.
void LendField(const Field& field, vtkFieldData& to);

/// Adds every array of `from`, which may be null, as a field.
void BorrowFields(vtkFieldData* from, Association association, DataSet& to);

}  // namespace vizlet::converters::detail
