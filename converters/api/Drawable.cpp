#include "converters/Drawable.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include <vizlet/cont/Average.h>
#include <vizlet/cont/CurvedCells.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/core/Text.h>
#include <vizlet/pipeline/RunFilter.h>

#include "converters/api/Outlines.h"

namespace vizlet::converters {
namespace {

cont::DataSet WithVertexAtEachPoint(const cont::DataSet& cloud) {
  const Id count = cloud.GetNumberOfPoints();
  const auto points = cont::AllocateArrayHandle<Id>(count);
  std::iota(points.WriteSpan().begin(), points.WriteSpan().end(), Id{0});
  cont::CellSetSingleType<> vertices;
  vertices.Fill(count, CELL_SHAPE_VERTEX, 1, points);
  cont::DataSet result(vertices, cloud.GetCoordinateSystem());
  for (const cont::Field& field : cloud.GetFields()) {
    if (field.IsPointField()) result.AddField(field);
  }
  return result;
}

/// A renderer cuts a polygon into a fan, which is wrong for a concave one.
bool HasPolygonsOrStrips(const cont::DataSet& surface) {
  return std::ranges::any_of(surface.GetCellSet().GetShapeCounts(), [](const cont::ShapeCount& cells) {
    return cells.Shape == CELL_SHAPE_POLYGON || cells.Shape == CELL_SHAPE_TRIANGLE_STRIP;
  });
}

/// Most results of cutting are, and they are not copied. Points that no cell uses would count in the ranges
/// of its fields, so an unstructured grid, which often has them, is not taken as it is.
bool IsDrawableAsItIs(const cont::DataSet& leaf) {
  const cont::UnknownCellSet& cells = leaf.GetCellSet();
  if (!leaf.IsPolygonal() || cells.GetKind() != cont::CellSetKind::SingleType ||
      leaf.HasField(cont::GhostFieldName) || !leaf.GetPieces().empty() || leaf.GetNumberOfCells() == 0) {
    return false;
  }
  const UInt8 shape = cells.GetCellShape(0);
  return (shape == CELL_SHAPE_TRIANGLE || shape == CELL_SHAPE_QUAD || shape == CELL_SHAPE_LINE) &&
         cells.GetNumberOfPointsInCell(0) == GetCellTypeInfo(shape).PointCount;
}

cont::DataSet Apply(const plugin::Registry& registry, const char* filter, const plugin::Settings& settings,
                    const cont::DataTree& input, std::vector<std::string>& notes) {
  const pipeline::StepResult result =
      pipeline::RunFilter(registry, *registry.GetFilter(filter), settings, input);
  for (const std::string& note : result.Report.Notes) {
    if (std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
  return result.Output.GetLeaves().at(0);
}

/// Waking threads would cost more than the work on a small block, of which there may be thousands.
cont::DataSet ApplyToBlock(const plugin::Registry& registry, const char* filter,
                           const plugin::Settings& settings, const cont::DataTree& block,
                           std::vector<std::string>& notes) {
  std::optional<cont::ScopedRuntimeDeviceTracker> serial;
  if (block.GetNumberOfCells() < 1000) serial.emplace(cont::DeviceAdapterTagSerial{});
  return Apply(registry, filter, settings, block, notes);
}

cont::DataSet FindSurface(const plugin::Registry& registry, const cont::DataSet& leaf,
                          const std::string& name, std::vector<std::string>& notes) {
  const cont::DataSet mesh = leaf.GetNumberOfCells() > 0 ? leaf : WithVertexAtEachPoint(leaf);
  return IsDrawableAsItIs(mesh) ? mesh : ApplyToBlock(registry, "surface", {}, {mesh, name}, notes);
}

void RenamePointField(cont::DataSet& data, const std::string& from, const std::string& to) {
  if (!data.HasPointField(from)) return;
  cont::Field field = data.GetPointField(from);
  field.SetName(to);
  data.RemoveField(from, cont::Field::Association::Points);
  data.AddField(field);
}

/// Data with many fields gets a coarser grid.
constexpr Float64 MostResampledValues = 3e7;

bool CanColor(const cont::Field& field) {
  return !field.IsWholeDataSetField() && IsNumeric(field.GetComponentType()) &&
         field.GetName() != cont::GhostFieldName;
}

bool IsWholeUniformGrid(const cont::DataSet& mesh) {
  return mesh.GetCellSet().GetGridDimension() == 3 &&
         mesh.GetCoordinateSystem().GetKind() == cont::CoordinatesKind::Uniform &&
         cont::FindVisibleCells(mesh).GetNumberOfValues() == 0;
}

cont::DataSet WithFieldsOnPoints(const cont::DataSet& grid) {
  cont::DataSet volume(grid.GetCellSet(), grid.GetCoordinateSystem());
  for (const cont::Field& field : grid.GetFields()) {
    if (!CanColor(field) || (field.IsCellField() && grid.HasPointField(field.GetName()))) continue;
    volume.AddField(field.IsPointField() ? field : worklet::AverageOntoPoints(field, grid));
  }
  return volume;
}

cont::Field WithNanWhereHidden(const cont::Field& field, const cont::ArrayHandle<UInt8>& flags) {
  const auto blank = [&]<std::floating_point T>(T nan) {
    const auto values = field.GetData().ConvertTo(cont::ScalarTypeOf<T>()).template GetComponents<T>();
    const IdComponent width = field.GetNumberOfComponents();
    for (T* value = values.WriteSpan().data(); const UInt8 flag : flags.ReadSpan()) {
      if ((flag & cont::HiddenPointBit) != 0) std::fill_n(value, width, nan);
      value += width;
    }
    return field.WithData({cont::ScalarTypeOf<T>(), width, values.GetStorage().GetBuffer()});
  };
  return field.GetComponentType() == cont::ScalarType::Float32 ? blank(std::nanf("")) : blank(std::nan(""));
}

}  // namespace

std::vector<cont::DataSet> MakeDrawable(const plugin::Registry& registry, const cont::DataTree& tree,
                                        std::vector<std::string>& notes) {
  std::vector<cont::DataSet> surfaces;
  for (const cont::DataSet& leaf : tree.GetLeaves()) {
    if (leaf.GetNumberOfPoints() == 0) continue;
    cont::DataSet surface = FindSurface(registry, leaf, tree.Name, notes);
    if (HasPolygonsOrStrips(surface))
      surface = ApplyToBlock(registry, "triangulate", {}, {surface, tree.Name}, notes);
    if (surface.GetNumberOfCells() > 0) surfaces.push_back(surface);
  }
  return surfaces;
}

std::optional<OutlinedSurface> MakeOutlinedSurface(const plugin::Registry& registry,
                                                   const cont::DataTree& block, Id mostFacets,
                                                   std::vector<std::string>& notes) {
  const cont::DataSet& leaf = *block.Leaf;
  if (leaf.GetNumberOfPoints() == 0) return {};
  const bool isCurved = cont::HasCurvedCells(leaf);
  cont::DataSet surface =
      FindSurface(registry, isCurved ? detail::WithCellNumbers(leaf) : leaf, block.Name, notes);
  if (isCurved && surface.GetNumberOfCells() > 0)
    surface = detail::FollowCurvedCells(leaf, surface, mostFacets);
  if (HasPolygonsOrStrips(surface)) {
    surface = detail::HideDiagonals(
        surface,
        ApplyToBlock(registry, "triangulate", {}, {detail::WithCellNumbers(surface), block.Name}, notes));
  }
  if (surface.GetNumberOfCells() == 0) return {};
  if (!surface.HasCellField(detail::OutlineField)) return OutlinedSurface{surface};
  const auto outlines = surface.GetCellField(detail::OutlineField).GetData().GetComponents<UInt8>();
  surface.RemoveField(detail::OutlineField, cont::Field::Association::Cells);
  return OutlinedSurface{surface, outlines};
}

bool LacksNormals(const cont::DataSet& surface) {
  // Lines and vertices would be given zero normals, and drawn black.
  const auto areFaces = [](const cont::ShapeCount& cells) {
    return GetCellTypeInfo(cells.Shape).Dimension == 2;
  };
  return std::ranges::all_of(surface.GetCellSet().GetShapeCounts(), areFaces) &&
         std::ranges::none_of(surface.GetFields(), [](const cont::Field& field) {
           return field.IsPointField() && field.HasRole(cont::FieldRole::Normals);
         });
}

cont::DataSet WithNormals(const plugin::Registry& registry, const cont::DataSet& surface) {
  // The filter would replace a field that merely has the name.
  const std::string aside = "normals of its own";
  cont::DataSet input = surface;
  RenamePointField(input, "normals", aside);
  std::vector<std::string> notes;
  cont::DataSet shaded = ApplyToBlock(
      registry, "normals", {{"on", "points"}, {"consistent", "false"}, {"split", "true"}, {"angle", "42"}},
      input, notes);
  RenamePointField(shaded, "normals", "normals for shading");
  RenamePointField(shaded, aside, "normals");
  return shaded;
}

cont::DataSet MakeVolume(const plugin::Registry& registry, const cont::DataTree& tree,
                         std::vector<std::string>& notes) {
  std::vector<cont::DataSet> meshes = tree.GetLeaves();
  std::erase_if(meshes, [](const cont::DataSet& leaf) { return leaf.GetNumberOfCells() == 0; });
  if (meshes.size() == 1 && IsWholeUniformGrid(meshes[0])) return WithFieldsOnPoints(meshes[0]);

  std::map<std::string, IdComponent> widths;
  for (const cont::DataSet& mesh : meshes) {
    for (const cont::Field& field : mesh.GetFields()) {
      if (CanColor(field)) widths[field.GetName()] = field.GetNumberOfComponents();
    }
  }
  Float64 values = 1;
  for (const auto& [name, width] : widths) values += width;
  const Float64 side = std::clamp(std::floor(std::cbrt(MostResampledValues / values)), 32.0, 128.0);
  std::vector<std::string> ofSamples;
  const cont::DataSet samples = Apply(registry, "resample", {{"size", FormatNumber(side)}}, tree, ofSamples);
  const Id3 size = samples.GetCellSet().GetExtent().PointDimensions;
  notes.push_back(
      fmt::format("the volume shows samples on a grid of {} by {} by {} points", size[0], size[1], size[2]));
  cont::DataSet volume(samples.GetCellSet(), samples.GetCoordinateSystem());
  for (const cont::Field& field : samples.GetFields()) {
    if (field.IsPointField() && CanColor(field) && widths.contains(field.GetName()))
      volume.AddField(WithNanWhereHidden(field, samples.GetGhostFlags(cont::Field::Association::Points)));
  }
  return volume;
}

}  // namespace vizlet::converters
