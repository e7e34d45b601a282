// Turns vectors and tensors. Each component stands for one vector or tensor in the world. The map turns
// those, and the results are written in the field's own components again. If they cannot be, as when a plane
// stress is tilted, the field is first given all its components.
#include <vizlet/vizlet.h>

#include "Meshes.h"
#include "move/Affine.h"

namespace vizlet::reshape {
namespace {

using cont::Field;

/// Row `i` has what each old component adds to the new component `i`.
using Mixture = Vec<Vec<Float64, 9>, 9>;

struct MixComponents : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);

  Mixture Factors;
  bool KeepsLength;

  VIZLET_EXEC void operator()(const auto& value, auto& mixed) const {
    const IdComponent count = value.GetNumberOfComponents();
    Vec<Float64, 9> before(0);
    for (IdComponent i = 0; i < count; ++i) before[i] = value[i];
    for (IdComponent to = 0; to < count; ++to) {
      Float64 sum = 0;
      // A NaN stays in its own component where the axes do not mix.
      for (IdComponent i = 0; i < count; ++i) sum += Factors[to][i] != 0 ? Factors[to][i] * before[i] : 0;
      mixed[to] = sum;
    }
    if (KeepsLength && MagnitudeSquared(mixed) > 0) mixed *= Magnitude(before) / Magnitude(mixed);
  }
};

/// How a field follows the mesh.
struct Turning {
  Matrix3f_64 Turn;
  /// What a vector's components are multiplied by first.
  Vec3f_64 Stretch;

  Vec<Float64, 9> Apply(cont::FieldKind kind, const Vec<Float64, 9>& unit) const {
    Vec<Float64, 9> turned(0);
    if (kind == cont::FieldKind::Vector) {
      (Turn * (Vec3f_64(unit[0], unit[1], unit[2]) * Stretch)).CopyInto(turned);
    } else {
      const Matrix3f_64 tensor = Turn * MatrixFromComponents(unit) * MatrixTranspose(Turn);
      for (IdComponent i = 0; i < 9; ++i) turned[i] = tensor(i / 3, i % 3);
    }
    return turned;
  }
};

Turning ChooseTurning(const Field& field, const Affine& map, bool stretchesVectors) {
  if (HoldsNormals(field)) return {map.Turn, Vec3f_64(1) / map.Stretch};
  // A swirl's sense is reversed in a mirror.
  for (const char* word : {"vorticity", "curl", "angular", "torque", "rotation"}) {
    if (NameHolds(field, word)) return {map.Turn, Vec3f_64(map.Mirrors() ? -1 : 1)};
  }
  return {map.Turn, stretchesVectors ? map.Stretch : Vec3f_64(1)};
}

/// Nothing if the field's components cannot hold the turned values, or would mean other axes on `moved`.
std::optional<Mixture> FindMixture(const cont::ComponentLayout& layout, const Turning& turning,
                                   const cont::DataSet& mesh, const cont::DataSet& moved) {
  const std::vector<Vec<Float64, 9>> before = cont::FindComponentBasis(layout, mesh);
  const std::vector<Vec<Float64, 9>> after = cont::FindComponentBasis(layout, moved);
  Mixture mixture{};
  for (IdComponent from = 0; const Vec<Float64, 9>& unit : before) {
    if (Magnitude(unit - after[static_cast<std::size_t>(from)]) > 1e-6) return std::nullopt;
    const Vec<Float64, 9> turned = turning.Apply(layout.Kind, unit);
    Vec<Float64, 9> rest = turned;
    for (IdComponent to = 0; const Vec<Float64, 9>& target : after) {
      mixture[to][from] = Dot(turned, target) / Dot(target, target);
      rest -= target * mixture[to++][from];
    }
    if (Magnitude(rest) > 1e-12 * Magnitude(turned)) return std::nullopt;
    ++from;
  }
  return mixture;
}

/// Three integers are more often a cell's indices than a vector, unless the file says otherwise.
bool FollowsMesh(const Field& field, const cont::ComponentLayout& layout) {
  return !field.IsWholeDataSetField() && layout.Kind != cont::FieldKind::Numbers &&
         layout.Axes != cont::ComponentAxes::Local &&
         (cont::IsFloatingPoint(field.GetComponentType()) || field.HasRole(cont::FieldRole::Vectors) ||
          field.HasRole(cont::FieldRole::Tensors));
}

Field Mix(const Field& field, const Mixture& mixture) {
  Mixture same{};
  for (IdComponent i = 0; i < field.GetNumberOfComponents(); ++i) same[i][i] = 1;
  if (mixture == same) return field;
  const auto mixAs = [&]<typename T>(T) {
    const auto mixed = cont::WriteAs<T>(field);
    cont::Invoker{}(MixComponents{{}, mixture, HoldsNormals(field)}, cont::ReadAs<T>(field.GetData()), mixed);
    return field.WithData(mixed);
  };
  // The loops are unrolled for the usual vector.
  return field.GetNumberOfComponents() == 3 ? mixAs(Vec3f_64{}) : mixAs(AnyVec{});
}

}  // namespace

Field ToWorld(const Field& field, const cont::DataSet& mesh) {
  return cont::IsVector(field) ? cont::ToWorldVector(field, mesh) : cont::ToWorldTensor(field, mesh);
}

cont::DataSet MoveWithFields(const cont::DataSet& mesh, const Affine& map, bool stretchesVectors,
                             const plugin::Arguments& arguments) {
  const std::string excepted = "," + arguments.GetText("except") + ",";
  const cont::DataSet moved = MoveMesh(mesh, map);
  cont::DataSet turned = moved;
  for (const Field& field : moved.GetFields()) {
    const cont::ComponentLayout layout = cont::ReadComponents(field);
    if (!FollowsMesh(field, layout) || excepted.find("," + field.GetName() + ",") != std::string::npos)
      continue;
    const Turning turning = ChooseTurning(field, map, stretchesVectors);
    if (const std::optional<Mixture> mixture = FindMixture(layout, turning, mesh, moved)) {
      turned.AddField(Mix(field, *mixture));
      continue;
    }
    const Field whole = ToWorld(field, mesh);
    const std::optional<Mixture> mixture = FindMixture(cont::ReadComponents(whole), turning, mesh, moved);
    if (!mixture) throw cont::ErrorInternal('"' + field.GetName() + "\" cannot be turned");
    turned.AddField(Mix(whole, *mixture));
  }
  return turned;
}

plugin::Parameter ExceptParameter() {
  return plugin::TextParameter(
      "except", "",
      "Fields, with commas between, whose components are no vector or tensor and stay as they are.");
}

}  // namespace vizlet::reshape
