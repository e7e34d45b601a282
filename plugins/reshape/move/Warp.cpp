#include <vizlet/comm/Layers.h>
#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/Components.h>
#include <vizlet/cont/array/ArrayHandleAnyFloats.h>
#include <vizlet/plugin/Settings.h>
#include <vizlet/vizlet.h>

#include "Meshes.h"
#include "Reshape.h"

namespace vizlet::reshape {
namespace {

using cont::Field;

const plugin::FieldFit WarpFit{
    .Place = Field::Association::Points, .Components = {1, 2, 3}, .IsOptional = true};

struct Displace : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, WholeArrayIn values, WholeArrayIn normals,
                                WholeArrayOut moved);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4);

  IdComponent Components;
  Float64 Scale;
  Vec3f_64 Direction;

  VIZLET_EXEC void operator()(Id index, const Vec3f_64& point, const auto& values, const auto& normals,
                              const auto& moved) const {
    Vec3f_64 step(0);
    for (IdComponent axis = 0; axis < Components; ++axis) step[axis] = values.Get(index * Components + axis);
    if (Components == 1) {
      Vec3f_64 along = Direction;
      for (IdComponent axis = 0; axis < 3 && normals.GetNumberOfValues() > 0; ++axis)
        along[axis] = normals.Get(3 * index + axis);
      step = Normal(along) * step[0];
    }
    if (!IsFinite(ReduceSum(step))) step = Vec3f_64(0);
    for (IdComponent axis = 0; axis < 3; ++axis)
      moved.Set(3 * index + axis, point[axis] + Scale * step[axis]);
  }
};

/// A displacement, or else a vector, or else a scalar; of each kind, the active one.
std::string ChooseWarpField(const cont::DataTree& input) {
  std::string name;
  int best = -1;
  for (const cont::DataSet& leaf : input.GetLeaves()) {
    for (const Field& field : leaf.GetFields()) {
      const bool isVector = field.GetNumberOfComponents() > 1;
      if (!WarpFit.Accepts(field) || field.HoldsLabels() || HoldsNormals(field) ||
          field.HasRole(cont::FieldRole::TextureCoordinates) || (isVector && !cont::IsVector(field)))
        continue;
      const int rank =
          (isVector ? (NameHolds(field, "disp") ? 8 : 4) : 0) +
          (field.HasRole(isVector ? cont::FieldRole::Vectors : cont::FieldRole::Scalars) ? 2 : 0) +
          (field.IsPointField() ? 1 : 0);
      if (rank > best) std::tie(best, name) = std::pair(rank, field.GetName());
    }
  }
  if (best < 0)
    throw cont::ErrorFilterExecution(
        "a scalar or vector field is needed, but there is none; elevation makes one");
  return name;
}

cont::DataSet WarpBlock(const cont::DataSet& mesh, const Field& given, const plugin::Arguments& arguments) {
  const Field field = given.GetNumberOfComponents() > 1 ? cont::ToWorldVector(given, mesh) : given;
  cont::ArrayHandleAnyNumbers normals;
  if (field.GetNumberOfComponents() == 1 && !arguments.IsGiven("direction")) {
    for (const Field& other : mesh.GetFields()) {
      if (other.IsPointField() && HoldsNormals(other)) normals = cont::ArrayHandleAnyNumbers(other.GetData());
    }
    if (normals.GetNumberOfValues() == 0)
      arguments.Note(
          "there are no point normals, so points move along z; give a direction, or put normals before it");
  }
  const Vec3f_64 direction =
      arguments.IsGiven("direction") ? arguments.GetVector("direction") : Vec3f_64(0, 0, 1);
  // Floats would lose a small move far from the origin, and the cells' shapes after a large one.
  const cont::ArrayHandleAnyFloats moved(cont::ScalarType::Float64, mesh.GetNumberOfPoints(), 3);
  cont::Invoker{}(Displace{{}, field.GetNumberOfComponents(), arguments.GetNumber("scale"), direction},
                  mesh.GetCoordinateSystem().GetPoints(), cont::ArrayHandleAnyNumbers(field.GetData()),
                  normals, moved);
  return WithBentPoints(comm::WithOrigins(mesh), moved.GetData());
}

/// A solver's displacements are seldom large enough to see.
void SuggestScale(const cont::DataTree& input, const std::string& name, const plugin::Arguments& arguments) {
  Range moves(0, 0);
  for (const cont::DataSet& mesh : input.GetLeaves()) {
    if (const Field* field = plugin::FindFittingField(WarpFit, name, mesh)) {
      for (const Range& component : cont::ComputeRanges(field->GetData())) moves.Include(component);
    }
  }
  const auto [all, box] = comm::AllReduce(std::pair(moves, input.GetBounds()), [](auto a, const auto& b) {
    return std::pair(a.first + b.first, a.second + b.second);
  });
  const Float64 share = Max(-all.Min, all.Max) / Magnitude(box.MaxCorner() - box.MinCorner());
  if (share > 0 && share < 1e-3)
    arguments.Note("the moves are too small to see; scale=" +
                   FormatNumber(Pow(10.0, Floor(Log10(0.2 / share)))) + " would show them");
}

cont::DataTree Warp(const cont::DataTree& input, const plugin::Arguments& arguments) {
  if (arguments.IsGiven("direction") && arguments.GetVector("direction") == Vec3f_64(0))
    throw cont::ErrorUsage("direction=0,0,0 points nowhere; give another, or none for the normals");
  std::string name = arguments.GetText("field");
  if (name.empty()) {
    name = ChooseWarpField(input);
    arguments.Note("the points are moved by \"" + name + "\"; field=NAME chooses another");
  }
  if (!arguments.IsGiven("scale")) SuggestScale(input, name, arguments);
  return input.MapLeaves([&](const cont::DataSet& mesh) {
    if (mesh.GetNumberOfPoints() == 0) return mesh;
    if (const Field* field = plugin::FindFittingField(WarpFit, name, mesh))
      return WarpBlock(mesh, field->IsCellField() ? arguments.MoveToPoints(*field, mesh) : *field, arguments);
    arguments.Note("blocks that have no field \"" + name + "\" stay where they are");
    return mesh;
  });
}

}  // namespace

plugin::Filter WarpFilter() {
  plugin::Parameter direction = plugin::VectorParameter(
      "direction", {}, "Where a scalar moves the points. Without it, along their normals, or else along z.");
  direction.Default.clear();
  return {
      .Name = "warp",
      .Summary = "Moves each point by a vector field, such as a displacement, or by a scalar as a height.",
      .Parameters = {plugin::FieldParameter(
                         "field", WarpFit,
                         "What moves the points. Without it, a displacement, another vector or a scalar."),
                     plugin::NumberParameter("scale", 1, "What the field is multiplied by."), direction},
      .RunOnTree = Warp,
      .GhostLayers = 1,
      .NeedsMesh = true};
}

}  // namespace vizlet::reshape
