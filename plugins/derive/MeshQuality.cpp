#include "Corners.h"
#include "Derive.h"

namespace vizlet::derive {
namespace {

enum class Measure { ScaledJacobian, AspectRatio, EdgeRatio, MinAngle, MaxAngle };

/// In the order of `Measure`, each with the cells that have it.
constexpr std::pair<const char*, const char*> Measures[] = {
    {"scaled-jacobian", "triangles, quadrilaterals, tetrahedra, hexahedra, wedges and pyramids"},
    {"aspect-ratio", "triangles, quadrilaterals and tetrahedra"},
    {"edge-ratio", "faces and solids"},
    {"min-angle", "faces and solids"},
    {"max-angle", "faces and solids"}};

/// The extremes and sums over some polygons.
struct Sides {
  Range Lengths;
  Range Angles;
  Float64 Perimeter = 0;
  Float64 Area = 0;
  /// Negative at a concave corner.
  Float64 LeastSine = Infinity64();

  template <std::invocable<IdComponent> Place>
  VIZLET_EXEC void Add(IdComponent count, const Place& place, bool needsAngles) {
    const Vec3f_64 normal = PolygonNormal(count, place);
    const Float64 size = Magnitude(normal);
    Area += size / 2;
    for (IdComponent i = 0; i < count; ++i) {
      const Vec3f_64 out = place((i + 1) % count) - place(i);
      const Vec3f_64 back = place((i + count - 1) % count) - place(i);
      const Vec3f_64 turn = PlainCross(out, back);
      const Float64 lengths = Magnitude(out) * Magnitude(back);
      Lengths.Include(Magnitude(out));
      Perimeter += Magnitude(out);
      LeastSine = Min(LeastSine, size * lengths > 0 ? Dot(turn, normal) / (size * lengths) : 0);
      if (!needsAngles) continue;
      const Float64 angle = lengths > 0 ? ATan2(Magnitude(turn), Dot(out, back)) / Pi_180() : 0;
      Angles.Include(Dot(turn, normal) < 0 ? 360 - angle : angle);
    }
  }
};

/// The volume between three directions.
VIZLET_EXEC Float64 GetUnitVolume(const Vec3f_64& a, const Vec3f_64& b, const Vec3f_64& c) {
  const Float64 lengths = Magnitude(a) * Magnitude(b) * Magnitude(c);
  return lengths > 0 ? Dot(PlainCross(a, b), c) / lengths : 0;
}

template <std::invocable<IdComponent> Place>
VIZLET_EXEC Float64 GetScaledJacobian(UInt8 shape, const Place& at) {
  Range volumes;
  for (IdComponent corner = 0; corner < CountCorners(shape); ++corner) {
    const IdComponent3 ends = GetCornerEnds(shape, corner);
    volumes.Include(
        GetUnitVolume(at(ends[0]) - at(corner), at(ends[1]) - at(corner), at(ends[2]) - at(corner)));
  }
  if (shape == CELL_SHAPE_HEXAHEDRON) {
    Vec<Vec3f_64, 3> axes(Vec3f_64(0));
    for (IdComponent corner = 1; corner < 8; ++corner) {
      for (IdComponent axis = 0; axis < 3; ++axis)
        axes[axis] += (at(corner) - at(0)) * ((SwapFarCorners(corner) >> axis & 1) * 2 - 1);
    }
    volumes.Include(GetUnitVolume(axes[0], axes[1], axes[2]));
  }
  // Programs disagree on which way a wedge is wound, so only its corners have to agree.
  if (shape == CELL_SHAPE_WEDGE) return Max(volumes.Min, -volumes.Max) * 2 / Sqrt(3.0);
  // Every corner of an inverted tetrahedron is negative, and the flattest is still the one that counts.
  if (shape == CELL_SHAPE_TETRA) return (volumes.Max < 0 ? volumes.Max : volumes.Min) * Sqrt(2.0);
  return shape == CELL_SHAPE_PYRAMID ? Clamp(volumes.Min * Sqrt(2.0), -1, 1) : volumes.Min;
}

struct Quality : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, FieldOut quality);
  using ExecutionSignature = _3(_1, _2);

  Measure Wanted;
  /// For a grid whose axes are left-handed: its cells are upright, though their corners count the other way.
  bool SwapsLayers;

  VIZLET_EXEC Float64 operator()(Id index, const exec::CellParts& parts) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    const UInt8 shape = SimplestShape(CellShapeOfCorners(cell.Shape), cell.Points.Count);
    const IdComponent corners = CellShapePointCount(shape);
    if (cell.GetDimension() < 2 || cell.Points.Count < 3) return Nan64();
    Vec<Vec3f_64, 12> places;
    for (IdComponent i = 0; i < corners; ++i)
      places[i] = parts.Points.Get(cell.Points[SwapsLayers ? i ^ 4 : i]);
    const auto at = [&](IdComponent i) { return places[i]; };
    if (Wanted == Measure::ScaledJacobian && cell.GetDimension() == 3)
      return CountCorners(shape) > 0 ? GetScaledJacobian(shape, at) : Nan64();

    const Sides sides = MeasureSides(parts, cell, shape, places);
    if (Wanted == Measure::MinAngle) return sides.Angles.IsNonEmpty() ? sides.Angles.Min : Nan64();
    if (Wanted == Measure::MaxAngle) return sides.Angles.IsNonEmpty() ? sides.Angles.Max : Nan64();
    const auto ratio = [&](Float64 above, Float64 below) {
      return below == 0 ? Infinity64() : above / below;
    };
    if (Wanted == Measure::EdgeRatio) return ratio(sides.Lengths.Max, sides.Lengths.Min);
    if (shape == CELL_SHAPE_TETRA) {
      const Float64 sixVolumes = Abs(Dot(PlainCross(at(1) - at(0), at(2) - at(0)), at(3) - at(0)));
      return ratio(sides.Lengths.Max * sides.Area, Sqrt(6.0) * sixVolumes);
    }
    if (cell.GetDimension() == 3 || corners < 0) return Nan64();
    const Float64 stretch = corners == 3 ? Sqrt(3.0) : 1;
    if (Wanted == Measure::AspectRatio)
      return ratio(sides.Lengths.Max * sides.Perimeter, 4 * stretch * sides.Area);
    return sides.LeastSine * (corners == 3 ? 2 / stretch : 1);
  }

private:
  VIZLET_EXEC Sides MeasureSides(const exec::CellParts& parts, const exec::CellParts::Cell& cell, UInt8 shape,
                                 const Vec<Vec3f_64, 12>& places) const {
    Sides sides;
    const bool needsAngles = Wanted >= Measure::MinAngle;
    if (CellShapePointCount(shape) < 0) {
      exec::ForEachPolygon(parts, cell, [&](const exec::PointList& polygon) {
        sides.Add(
            polygon.Count, [&](IdComponent i) { return parts.Points.Get(polygon[i]); }, needsAngles);
      });
      return sides;
    }
    const bool isFlat = cell.GetDimension() == 2;
    IdComponent faces = 1;
    if (!isFlat) exec::CellFaceNumberOfFaces(CellShapeTagGeneric(shape), faces);
    for (IdComponent face = 0; face < faces; ++face) {
      IdComponent count = CellShapePointCount(shape);
      if (!isFlat) exec::CellFaceNumberOfPoints(face, CellShapeTagGeneric(shape), count);
      Vec<Vec3f_64, 6> polygon;
      for (IdComponent i = 0; i < count; ++i) {
        IdComponent corner = shape == CELL_SHAPE_PIXEL ? SwapFarCorners(i) : i;
        if (!isFlat) exec::CellFaceLocalIndex(i, face, CellShapeTagGeneric(shape), corner);
        polygon[i] = places[corner];
      }
      sides.Add(
          count, [&](IdComponent i) { return polygon[i]; }, needsAngles);
    }
    return sides;
  }
};

cont::DataSet AddQuality(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const std::string name = arguments.GetText("measure");
  const auto* const measure =
      std::ranges::find_if(Measures, [&](const auto& entry) { return entry.first == name; });
  cont::ArrayHandle<Float64> quality;
  cont::Invoker{}(Quality{{}, static_cast<Measure>(measure - Measures), cont::IsLeftHandedGrid(input)},
                  cont::ArrayHandleIndex(input.GetNumberOfCells()), cont::CellParts(input), quality);
  if (std::ranges::any_of(quality.ReadSpan(), IsNan<Float64>))
    arguments.Note("only " + std::string(measure->second) + " have a value of " + name +
                   "; other cells get NaN");
  for (const cont::ShapeCount& found : input.GetCellSet().GetShapeCounts()) {
    if (!GetCellTypeInfo(found.Shape).IsLinear) arguments.Note("curved cells are measured by their corners");
  }
  cont::DataSet output = input;
  output.AddCellField(name, quality);
  return output;
}

}  // namespace

plugin::Filter MeshQualityFilter() {
  std::vector<std::string> names;
  std::ranges::transform(Measures, std::back_inserter(names), [](const auto& entry) { return entry.first; });
  return {.Name = "mesh-quality",
          .Summary = "Adds a measure of each cell's shape, under the measure's name.",
          .Parameters = {plugin::ChoiceParameter(
              "measure", names,
              "The Jacobian and the ratios are 1 for a regular cell; angles are in degrees, within faces.")},
          .Run = AddQuality,
          .GhostLayers = 0,
          .Keywords = {"aspect ratio", "skewness", "Jacobian"}};
}

}  // namespace vizlet::derive
