#include <vizlet/worklet/Average.h>

#include <vizlet/cont/gpu/GpuMeshes.h>
#include <vizlet/worklet/detail/Average.h>

namespace vizlet::worklet {
namespace {

using cont::Field;

void CheckLength(const Field& field, Id count) {
  if (field.GetNumberOfValues() != count)
    throw cont::ErrorArgumentSize(field.GetNumberOfValues(), count, field.IsCellField() ? "cells" : "points");
}

}  // namespace

Field AverageOntoPoints(const Field& cellField, const cont::DataSet& mesh) {
  CheckLength(cellField, mesh.GetNumberOfCells());
  if (auto* gpu = cont::detail::FindGpuMeshes()) return gpu->AverageOntoPoints(cellField, mesh);
  return detail::AverageOntoPoints(cellField, mesh);
}

Field AverageOntoCells(const Field& pointField, const cont::DataSet& mesh) {
  CheckLength(pointField, mesh.GetNumberOfPoints());
  if (auto* gpu = cont::detail::FindGpuMeshes()) return gpu->AverageOntoCells(pointField, mesh);
  return detail::AverageOntoCells(pointField, mesh);
}

}  // namespace vizlet::worklet
