// Central differences on a uniform or rectilinear grid, and one-sided ones at its ends.
#include "gradient/Slopes.h"

namespace vizlet::derive {
namespace {

/// One over the distance that each index's difference spans, each `repeats` times.
template <std::floating_point T>
struct InverseSpans : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn index, WholeArrayIn places, FieldOut scale);

  Id Repeats;
  bool HoldsMeans;

  VIZLET_EXEC void operator()(Id index, const auto& places, T& scale) const {
    const Id i = index / Repeats;
    const Id last = places.GetNumberOfValues() - 1;
    const auto locate = [&](Id at) {
      const Float64 place = places.Get(at);
      if (!HoldsMeans || last == 0) return place;
      if (at == 0 || at == last) return (place + places.Get(at == 0 ? 1 : last - 1)) / 2;
      return place / 2 + (places.Get(at - 1) + places.Get(at + 1)) / 4;
    };
    const Float64 span = locate(Min(i + 1, last)) - locate(Max(i - 1, Id{0}));
    scale = static_cast<T>(span != 0 ? 1 / span : 0);
  }
};

/// Runs for a stretch of a row. The components of its points are just so many numbers, whose neighbours lie
/// `Steps` away.
template <std::floating_point T>
struct DifferenceRows : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn index, WholeArrayIn values, WholeArrayIn scalesX,
                                WholeArrayIn scalesY, WholeArrayIn scalesZ, WholeArrayOut gradients);
  static constexpr bool HasVectorVariants = true;
  /// On the GPU, so many runs take a stretch's numbers in turns, so that neighbouring threads read and write
  /// neighbouring memory.
  static constexpr Id Lanes = cont::IsCudaTwin ? 32 : 1;
  static constexpr Id StretchLength = cont::IsCudaTwin ? 512 : 4096;

  Id3 Points;
  Id3 Steps;
  /// The gradient of the place along each axis.
  Vec<Vec<T, 3>, 3> Turn;
  bool IsTurned;

  VIZLET_EXEC Id CountStretchesInRow() const { return (Steps[1] + StretchLength - 1) / StretchLength; }

  VIZLET_EXEC void operator()(Id index, const auto& values, const auto& scalesX, const auto& scalesY,
                              const auto& scalesZ, const auto& gradients) const {
    const Id3 at = exec::LogicalIndex(index / Lanes, {CountStretchesInRow(), Points[1], Points[2]});
    const Id row = at[1] * Steps[1] + at[2] * Steps[2];
    const T* here = values.GetArray() + row;
    const auto behind = [&](int axis) { return at[axis] > 0 ? here - Steps[axis] : here; };
    const auto ahead = [&](int axis) { return at[axis] + 1 < Points[axis] ? here + Steps[axis] : here; };
    const T* const around[] = {behind(1), ahead(1), behind(2), ahead(2)};
    const T* scaleX = scalesX.GetArray();
    const T scaleY = scalesY.Get(at[1]);
    const T scaleZ = scalesZ.Get(at[2]);
    T* out = gradients.GetArray() + 3 * row;
    const Id first = at[0] * StretchLength;
    const Id end = Min(first + StretchLength, Steps[1]);
    const auto firstOwn = [&](Id from) { return from + ((index - from) & (Lanes - 1)); };
    const auto run = [&](Id from, Id to, Id back, Id forth) {
      const Id last = Min(to, end);
      for (Id i = firstOwn(Max(from, first)); i < last; i += Lanes) {
        out[3 * i] = (here[i + forth] - here[i - back]) * scaleX[i];
        out[3 * i + 1] = (around[1][i] - around[0][i]) * scaleY;
        out[3 * i + 2] = (around[3][i] - around[2][i]) * scaleZ;
      }
    };
    run(0, Steps[0], 0, Steps[0]);
    run(Steps[0], Steps[1] - Steps[0], Steps[0], Steps[0]);
    run(Steps[1] - Steps[0], Steps[1], Steps[0], 0);
    if (!IsTurned) return;
    for (Id i = firstOwn(first); i < end; i += Lanes) {
      const Vec<T, 3> turned = Turn[0] * out[3 * i] + Turn[1] * out[3 * i + 1] + Turn[2] * out[3 * i + 2];
      for (Id axis = 0; axis < 3; ++axis) out[3 * i + axis] = turned[axis];
    }
  }
};

template <std::floating_point T>
cont::UnknownArrayHandle DifferenceAll(const cont::DataSet& grid, const cont::Field& field, bool holdsMeans) {
  const cont::CoordinateSystem& coordinates = grid.GetCoordinateSystem();
  const bool isUniform = coordinates.GetKind() == cont::CoordinatesKind::Uniform;
  const UniformGrid uniform = isUniform ? coordinates.GetUniformGrid() : UniformGrid{};
  const Id3 dimensions = grid.GetCellSet().GetExtent().PointDimensions;
  const Id3 axes = OrderAxes(dimensions);
  const IdComponent components = field.GetNumberOfComponents();
  const cont::Invoker invoke;

  Id3 points;
  Vec<Vec3f_64, 3> directions;
  cont::ArrayHandle<T> scales[3];
  for (IdComponent own = 0; own < 3; ++own) {
    const auto axis = static_cast<IdComponent>(axes[own]);
    points[own] = dimensions[axis];
    directions[own] = {uniform.Direction[0][axis], uniform.Direction[1][axis], uniform.Direction[2][axis]};
    const cont::UnknownArrayHandle places =
        isUniform ? cont::Snapshot(cont::ArrayHandleCounting(0.0, uniform.Spacing[axis], points[own]))
                  : coordinates.GetAxis(axis);
    const Id repeats = own == 0 ? components : 1;
    invoke(InverseSpans<T>{{}, repeats, holdsMeans}, cont::ArrayHandleIndex(points[own] * repeats),
           cont::ReadAs<Float64>(places), scales[own]);
  }
  Vec<Vec3f_64, 3> turn;
  InvertFrame(directions, grid.GetCellSet().GetGridDimension(), turn);

  const DifferenceRows<T> rows{{},
                               points,
                               Id3(1, points[0], points[0] * points[1]) * Id{components},
                               turn,
                               directions != UniformGrid{}.Direction};
  const auto gradients = cont::AllocateArrayHandle<T>(3 * components * field.GetNumberOfValues());
  invoke(rows, cont::ArrayHandleIndex(rows.Lanes * rows.CountStretchesInRow() * points[1] * points[2]),
         field.GetData().ConvertTo(cont::ScalarTypeOf<T>()).template GetComponents<T>(), scales[0], scales[1],
         scales[2], gradients);
  return {cont::ScalarTypeOf<T>(), 3 * components, gradients.GetStorage().GetBuffer()};
}

}  // namespace

cont::UnknownArrayHandle DifferentiateOnAxes(const cont::DataSet& grid, const cont::Field& field,
                                             bool holdsMeans) {
  return field.GetComponentType() == cont::ScalarType::Float32
             ? DifferenceAll<Float32>(grid, field, holdsMeans)
             : DifferenceAll<Float64>(grid, field, holdsMeans);
}

}  // namespace vizlet::derive
