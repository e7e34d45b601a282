#include "engine/server/FixedSurfaces.h"

#include <algorithm>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/Components.h>
#include <vizlet/cont/CurvedCells.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>

#include "converters/Drawable.h"

namespace vizlet::engine {
namespace {

using Place = cont::Field::Association;

constexpr const char* SourcesName = "vizletSources";
constexpr const char* HasNormalsName = "has normals";

bool IsPointNormals(const cont::Field& field) {
  return field.IsPointField() && field.HasRole(cont::FieldRole::Normals);
}

/// A leaf's mesh with its ghost flags, and with a field of no values if it has normals.
cont::DataSet TakeMesh(const cont::DataSet& leaf) {
  cont::DataSet mesh = leaf;
  mesh.RemoveFields([](const cont::Field& field) { return field.GetName() != cont::GhostFieldName; });
  if (std::ranges::any_of(leaf.GetFields(), IsPointNormals))
    mesh.AddField(HasNormalsName, Place::WholeDataSet, cont::ArrayHandle<UInt8>());
  return mesh;
}

bool AreSamePoints(const cont::CoordinateSystem& a, const cont::CoordinateSystem& b) {
  if (a.GetKind() != b.GetKind()) return false;
  if (a.GetKind() == cont::CoordinatesKind::Explicit) return cont::HaveSameValues(a.GetData(), b.GetData());
  if (a.GetKind() == cont::CoordinatesKind::Uniform) return a.GetUniformGrid() == b.GetUniformGrid();
  return std::ranges::all_of(std::array{0, 1, 2}, [&](IdComponent axis) {
    return cont::HaveSameValues(a.GetAxis(axis), b.GetAxis(axis));
  });
}

bool AreSameMesh(const cont::DataSet& a, const cont::DataSet& b) {
  if (a.GetNumberOfPoints() == 0 || b.GetNumberOfPoints() == 0)
    return a.GetNumberOfPoints() == b.GetNumberOfPoints();
  const auto areSame = [](const cont::Field& one, const cont::Field& other) {
    return one.GetAssociation() == other.GetAssociation() &&
           cont::HaveSameValues(one.GetData(), other.GetData());
  };
  return a.GetCellSet().IsCopyOf(b.GetCellSet()) && a.HasJumps() == b.HasJumps() &&
         a.IsPolygonal() == b.IsPolygonal() && a.GetPieces() == b.GetPieces() &&
         AreSamePoints(a.GetCoordinateSystem(), b.GetCoordinateSystem()) &&
         std::ranges::equal(a.GetFields(), b.GetFields(), areSame);
}

cont::ArrayHandle<Id> GetSources(const cont::DataSet& surface, Place place) {
  return surface.GetField(SourcesName, place).GetData().GetComponents<Id>();
}

/// Nothing if a mesh has pieces, whose values decide whether they join, or its surface has points of its own.
std::optional<Drawing> ExtractSurfaces(const plugin::Registry& registry,
                                       const std::vector<cont::DataSet>& meshes, const std::string& name) {
  static UInt64 extractions = 0;
  Drawing drawing;
  drawing.Surfaces = ++extractions;
  for (std::size_t block = 0; block < meshes.size(); ++block) {
    cont::DataSet mesh = meshes[block];
    if (mesh.GetNumberOfPoints() == 0) continue;
    if (!mesh.GetPieces().empty() || cont::HasCurvedCells(mesh)) return {};
    mesh.AddPointField(SourcesName, cont::Snapshot(cont::ArrayHandleIndex(mesh.GetNumberOfPoints())));
    mesh.AddCellField(SourcesName, cont::Snapshot(cont::ArrayHandleIndex(mesh.GetNumberOfCells())));
    const auto made = converters::MakeOutlinedSurface(registry, {mesh, name}, 0, drawing.Notes);
    if (!made) continue;
    const bool needsNormals = !mesh.HasField(HasNormalsName) && converters::LacksNormals(made->Surface);
    const cont::DataSet surface =
        needsNormals ? converters::WithNormals(registry, made->Surface) : made->Surface;
    const cont::CoordinateSystem places =
        cont::GatherPoints(mesh.GetCoordinateSystem(), GetSources(surface, Place::Points));
    if (!cont::HaveSameValues(places.GetData(), surface.GetCoordinateSystem().GetData())) return {};
    drawing.Blocks.push_back({block, surface, {}, made->Outlines});
  }
  return drawing;
}

/// A surface with the fields of `leaf` that can colour it, and with its own normals.
cont::DataSet PutFieldsOn(const cont::DataSet& surface, const cont::DataSet& leaf) {
  cont::DataSet drawn(surface.GetCellSet(), surface.GetCoordinateSystem());
  drawn.SetPolygonal(surface.IsPolygonal());
  for (const cont::Field& field : leaf.GetFields()) {
    const Place place = field.GetAssociation();
    if (IsNumeric(field.GetComponentType()) && surface.HasField(SourcesName, place) &&
        (field.GetName() != cont::GhostFieldName || surface.HasField(field.GetName(), place)))
      drawn.AddField(field.WithData(cont::Gather(field.GetData(), GetSources(surface, place))));
  }
  for (const cont::Field& field : surface.GetFields()) {
    if (IsPointNormals(field)) drawn.AddField(field);
  }
  return drawn;
}

}  // namespace

std::optional<Drawing> FixedSurfaces::Draw(const plugin::Registry& registry, const cont::DataTree& tree) {
  const std::vector<cont::DataSet> leaves = tree.GetLeaves();
  std::vector<cont::DataSet> meshes(leaves.size());
  std::ranges::transform(leaves, meshes.begin(), TakeMesh);
  if (!std::ranges::equal(meshes, meshes_, AreSameMesh)) {
    meshes_ = std::move(meshes);
    isTried_ = false;
    surfaces_.reset();
    return {};
  }
  try {
    if (!isTried_) surfaces_ = ExtractSurfaces(registry, meshes_, tree.Name);
  } catch (const cont::ErrorUserAbort&) {
    throw;
  } catch (const cont::Error&) {
    // Drawing the step by itself tells the user what is wrong.
    surfaces_.reset();
  }
  isTried_ = true;
  std::optional<Drawing> drawing = surfaces_;
  if (!drawing) return {};
  for (DrawnBlock& block : drawing->Blocks)
    block.Data = PutFieldsOn(block.Data, cont::NamePlaneComponents(leaves[block.Block]));
  return drawing;
}

void FixedSurfaces::LeaveOnlyFields(Drawing& drawing) const {
  for (DrawnBlock& block : drawing.Blocks) {
    for (const cont::Field& field : block.Data.GetFields()) {
      if (meshes_[block.Block].HasField(HasNormalsName) || !IsPointNormals(field))
        block.NewFields.push_back(field);
    }
    block.Data = {};
  }
}

}  // namespace vizlet::engine
