#include <vizlet/vizlet.h>

#include "Meshes.h"
#include "Reshape.h"

namespace vizlet::reshape {
namespace {

using cont::Field;

const plugin::FieldFit WarpFit{
    .Place = Field::Association::Points, .Components = {1, 2, 3}, .IsOptional = true};

struct Displace : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn point, FieldIn value, FieldIn direction, FieldOut moved);

  Float64 Scale;

  VIZLET_EXEC void operator()(const Vec3f_64& point, const AnyVec& value, const Vec3f_64& direction,
                              Vec3f_64& moved) const {
    const Vec3f_64 step = value.GetNumberOfComponents() == 1 ? Normal(direction) * value[0]
                                                             : Vec3f_64(value[0], value[1], value[2]);
    moved = IsFinite(ReduceSum(step)) ? point + step * Scale : point;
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
  const Field* normals = nullptr;
  if (field.GetNumberOfComponents() == 1 && !arguments.IsGiven("direction")) {
    for (const Field& other : mesh.GetFields()) {
      if (other.IsPointField() && HoldsNormals(other)) normals = &other;
    }
    if (normals == nullptr)
      arguments.Note(
          "there are no point normals, so points move along z; give a direction, or put normals before it");
  }
  const auto moveAlong = [&](const auto& directions) {
    // Floats would lose a small move far from the origin, and the cells' shapes after a large one.
    cont::ArrayHandle<Vec3f_64> moved;
    cont::Invoker{}(Displace{{}, arguments.GetNumber("scale")}, mesh.GetCoordinateSystem().GetPoints(),
                    cont::ReadAs<AnyVec>(field), directions, moved);
    return WithBentPoints(comm::WithOrigins(mesh), moved);
  };
  if (normals != nullptr) return moveAlong(cont::ReadAs<Vec3f_64>(normals->GetData()));
  const Vec3f_64 direction =
      arguments.IsGiven("direction") ? arguments.GetVector("direction") : Vec3f_64(0, 0, 1);
  return moveAlong(cont::ArrayHandleConstant<Vec3f_64>(direction, mesh.GetNumberOfPoints()));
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
    arguments.ReportField("field", name);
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
      .NeedsMesh = true,
      .Keywords = {"deform", "displace", "deformed shape", "warp by vector", "warp by scalar"}};
}

}  // namespace vizlet::reshape
