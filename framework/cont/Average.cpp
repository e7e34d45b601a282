#include <vizlet/cont/Average.h>

#include <set>

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Weld.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/detail/AverageWorklets.h>
#include <vizlet/cont/detail/CurvedMeans.h>
#include <vizlet/cont/detail/GpuMeshes.h>
#include <vizlet/core/CellTypes.h>

namespace vizlet::worklet {
namespace {

using cont::Field;

void CheckLength(const Field& field, Id count) {
  if (field.GetNumberOfValues() != count)
    throw cont::ErrorArgumentSize(field.GetNumberOfValues(), count, field.IsCellField() ? "cells" : "points");
}

Field AverageAllCells(const Field& cellField, const cont::DataSet& mesh) {
  if (auto* gpu = cont::detail::FindGpuMeshes()) return gpu->AverageOntoPoints(cellField, mesh);
  return detail::AverageOntoPoints(cellField, mesh);
}

/// The mesh with its cells of other dimensions hidden.
cont::DataSet ShowOnly(cont::DataSet mesh, IdComponent dimension) {
  cont::ArrayHandle<UInt8> flags = cont::Snapshot(mesh.GetGhostFlags(Field::Association::Cells));
  flags.AllocateAndFill(mesh.GetNumberOfCells(), 0, CopyFlag::On);
  const auto others = cont::ListIf(mesh.GetCellSet().GetShapes(), [dimension](UInt8 shape) {
    return GetCellTypeInfo(shape).Dimension != dimension;
  });
  for (UInt8* const flag = flags.GetWritePointer(); const Id cell : others.ReadSpan())
    flag[cell] = cont::HiddenCellBit;
  mesh.AddCellField(cont::GhostFieldName, flags);
  return mesh;
}

/// Each point takes the mean of its cells of the highest dimension, so boundary faces do not dilute solids.
Field AverageHighestCells(const Field& cellField, const cont::DataSet& mesh) {
  std::set<IdComponent> dimensions;
  for (const cont::ShapeCount& found : mesh.GetCellSet().GetShapeCounts())
    dimensions.insert(GetCellTypeInfo(found.Shape).Dimension);
  if (dimensions.size() < 2) return AverageAllCells(cellField, mesh);

  const Id count = mesh.GetNumberOfPoints();
  const Field ones = cont::make_FieldCell("", cont::ArrayHandleConstant<Float32>(1, mesh.GetNumberOfCells()));
  const cont::ArrayHandle<Id> sources = cont::Snapshot(cont::ArrayHandleIndex(count));
  std::vector<cont::UnknownArrayHandle> means;
  for (const IdComponent dimension : dimensions) {
    const cont::DataSet shown = ShowOnly(mesh, dimension);
    if (!means.empty()) {
      const auto used = AverageAllCells(ones, shown).GetData().GetComponents<Float32>();
      const Float32* const isUsed = used.GetReadPointer();
      Id* const source = sources.GetWritePointer();
      for (Id point = 0; point < count; ++point) {
        if (isUsed[point] > 0) source[point] = std::ssize(means) * count + point;
      }
    }
    means.push_back(AverageAllCells(cellField, shown).GetData());
  }
  return cellField.WithData(cont::Gather(cont::Concatenate(means), sources), Field::Association::Points);
}

}  // namespace

Field AverageOntoPoints(const Field& cellField, const cont::DataSet& mesh) {
  CheckLength(cellField, mesh.GetNumberOfCells());
  const std::optional<cont::Welded> welded = cont::Weld(mesh);
  if (!welded) return AverageHighestCells(cellField, mesh);
  const Field means = AverageHighestCells(cellField, welded->Mesh);
  return means.WithData(cont::Gather(means.GetData(), welded->StandIns));
}

Field AverageOntoCells(const Field& pointField, const cont::DataSet& mesh) {
  CheckLength(pointField, mesh.GetNumberOfPoints());
  auto* const gpu = cont::detail::FindGpuMeshes();
  return cont::WithCurvedMeans(
      gpu != nullptr ? gpu->AverageOntoCells(pointField, mesh) : detail::AverageOntoCells(pointField, mesh),
      pointField, mesh);
}

}  // namespace vizlet::worklet
