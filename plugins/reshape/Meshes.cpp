#include "Meshes.h"

#include <algorithm>

#include <vizlet/cont/Subset.h>
#include <vizlet/cont/Winding.h>
#include <vizlet/core/Text.h>

namespace vizlet::reshape {

void RefuseSolids(const cont::CellParts& parts) {
  if (parts.HasDimension(3)) {
    throw cont::ErrorFilterExecution(
        "a surface is needed, but there are solid cells; put surface, slice or contour before it");
  }
}

cont::DataSet WithoutGhosts(const cont::DataSet& mesh) {
  cont::DataSet visible = cont::KeepVisibleCells(mesh);
  for (const auto place : {cont::Field::Association::Points, cont::Field::Association::Cells})
    visible.RemoveField(cont::GhostFieldName, place);
  return visible;
}

bool NameHolds(const cont::Field& field, std::string_view word) {
  return Lowered(field.GetName()).find(word) != std::string::npos;
}

bool HoldsNormals(const cont::Field& field) {
  return field.GetNumberOfComponents() == 3 && cont::IsFloatingPoint(field.GetComponentType()) &&
         (field.HasRole(cont::FieldRole::Normals) || NameHolds(field, "normals"));
}

cont::DataSet WithBentPoints(const cont::DataSet& mesh, const cont::UnknownArrayHandle& points) {
  cont::DataSet bent = mesh;
  bent.AddCoordinateSystem(mesh.GetCoordinateSystem().GetName(), points);
  bent.SetCellSet(cont::WithoutBoxShapes(mesh.GetCellSet()));
  for (cont::Field field : mesh.GetFields()) {
    field.SetRole(cont::FieldRole::Normals, false);
    bent.AddField(field);
  }
  return bent;
}

}  // namespace vizlet::reshape
