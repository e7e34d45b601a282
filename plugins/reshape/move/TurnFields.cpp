#include <vizlet/cont/ArrayHandleAnyFloats.h>
#include <vizlet/vizlet.h>

#include "Meshes.h"
#include "move/Affine.h"

namespace vizlet::reshape {
namespace {

using cont::Field;

/// Row `i` has what each old component adds to the new component `i`.
using Mixture = Vec<Vec<Float64, 9>, 9>;

struct MixComponents : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn index, WholeArrayIn values, WholeArrayOut mixed);
  static constexpr bool HasVectorVariants = false;

  Mixture Factors;
  IdComponent Components;
  bool KeepsLength;

  VIZLET_EXEC void operator()(Id index, const auto& values, const auto& mixed) const {
    Vec<Float64, 9> before(0);
    Vec<Float64, 9> after(0);
    for (IdComponent i = 0; i < Components; ++i) before[i] = values.Get(index * Components + i);
    for (IdComponent i = 0; i < Components; ++i) {
      // A NaN stays in its own component where the axes do not mix.
      for (IdComponent k = 0; k < Components; ++k)
        after[i] += Factors[i][k] != 0 ? Factors[i][k] * before[k] : 0;
    }
    const Float64 scale =
        KeepsLength && MagnitudeSquared(after) > 0 ? Magnitude(before) / Magnitude(after) : 1;
    for (IdComponent i = 0; i < Components; ++i) mixed.Set(index * Components + i, after[i] * scale);
  }
};

Mixture ForVectors(const Matrix3& turn, const Vec3f_64& stretch) {
  Mixture mixture{};
  for (IdComponent row = 0; row < 3; ++row) (turn[row] * stretch).CopyInto(mixture[row]);
  return mixture;
}

/// Six components are xx, yy, zz, xy, yz and xz; nine are the rows.
Mixture ForTensors(const Matrix3& turn, bool isSymmetric) {
  const auto place = [&](IdComponent i, IdComponent j) {
    return !isSymmetric ? 3 * i + j : i == j ? i : i + j == 1 ? 3 : i + j == 3 ? 4 : 5;
  };
  Mixture mixture{};
  for (IdComponent to = 0; to < 9; ++to) {
    if (isSymmetric && to / 3 > to % 3) continue;
    for (IdComponent from = 0; from < 9; ++from) {
      mixture[place(to / 3, to % 3)][place(from / 3, from % 3)] +=
          turn(to / 3, from / 3) * turn(to % 3, from % 3);
    }
  }
  return mixture;
}

/// Nothing for a field that has no direction.
std::optional<Mixture> FindMixture(const Field& field, const Affine& map, bool stretchesVectors) {
  if (field.IsWholeDataSetField() || !cont::IsFloatingPoint(field.GetComponentType()) ||
      field.HasRole(cont::FieldRole::TextureCoordinates) ||
      field.HasRole(cont::FieldRole::HigherOrderDegrees) || field.GetName() == "HigherOrderDegrees")
    return std::nullopt;
  const IdComponent components = field.GetNumberOfComponents();
  if (HoldsNormals(field)) return ForVectors(map.Turn, Vec3f_64(1) / map.Stretch);
  if (components == 6 || components == 9) return ForTensors(map.Turn, components == 6);
  if (components != 3 && !(components == 2 && Abs(map.Turn(2, 2)) == 1)) return std::nullopt;
  // A swirl's sense is reversed in a mirror.
  if (NameHolds(field, "vorticity")) return ForVectors(map.Turn, Vec3f_64(map.Mirrors() ? -1 : 1));
  return ForVectors(map.Turn, stretchesVectors ? map.Stretch : Vec3f_64(1));
}

}  // namespace

cont::DataSet TurnFields(const cont::DataSet& mesh, const Affine& map, bool stretchesVectors,
                         const plugin::Arguments& arguments) {
  const std::string excepted = "," + arguments.GetText("except") + ",";
  cont::DataSet turned = mesh;
  for (const Field& field : mesh.GetFields()) {
    const std::optional<Mixture> mixture = FindMixture(field, map, stretchesVectors);
    if (!mixture || *mixture == FindMixture(field, {}, false) ||
        excepted.find("," + field.GetName() + ",") != std::string::npos)
      continue;
    const IdComponent components = field.GetNumberOfComponents();
    const cont::ArrayHandleAnyFloats mixed(field.GetComponentType(), field.GetNumberOfValues(), components);
    cont::Invoker{}(MixComponents{{}, *mixture, components, HoldsNormals(field)},
                    cont::ArrayHandleIndex(field.GetNumberOfValues()),
                    cont::ArrayHandleAnyNumbers(field.GetData()), mixed);
    turned.AddField(field.WithData(mixed.GetData()));
  }
  return turned;
}

plugin::Parameter ExceptParameter() {
  return plugin::TextParameter(
      "except", "",
      "Fields, with commas between, whose components are no vector or tensor and stay as they are.");
}

}  // namespace vizlet::reshape
