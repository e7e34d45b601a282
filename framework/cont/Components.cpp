// Places a field's components in the world.
#include <vizlet/cont/Components.h>

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/cont/array/ArrayHandleAnyFloats.h>
#include <vizlet/cont/device/Scheduler.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::cont {
namespace {

using AxisTriple = Vec<Vec3f_64, 3>;

AxisTriple GetAxesAcross(IdComponent normal) {
  AxisTriple axes(Vec3f_64(0));
  axes[0][normal == 0 ? 1 : 0] = axes[1][normal == 2 ? 1 : 2] = axes[2][normal] = 1;
  return axes;
}

/// The normal of the plane through three points that are far apart, if all the others are near it.
std::optional<Vec3f_64> FindTiltedNormal(const CoordinateSystem& coordinates, Float64 tolerance) {
  const auto array = coordinates.GetPoints();
  const auto points = array.ReadPortal();
  const Vec3f_64 origin = points.Get(0);
  const auto findFurthest = [&](const auto& measure) {
    Vec3f_64 furthest(0);
    Float64 most = 0;
    for (Id i = 0; i < points.GetNumberOfValues(); ++i) {
      const Vec3f_64 offset = points.Get(i) - origin;
      if (const Float64 distance = measure(offset); distance > most) {
        most = distance;
        furthest = offset;
      }
    }
    return furthest;
  };
  const Vec3f_64 along = Normal(findFurthest([](const Vec3f_64& at) { return MagnitudeSquared(at); }));
  const Vec3f_64 across =
      Cross(along, findFurthest([&](const Vec3f_64& at) { return MagnitudeSquared(Cross(along, at)); }));
  if (!(Magnitude(across) > tolerance)) return {};
  const Vec3f_64 normal = Normal(across);
  const auto height = [&](const Vec3f_64& at) { return Abs(Dot(normal, at)); };
  return height(findFurthest(height)) <= tolerance ? std::optional(normal) : std::nullopt;
}

/// The axis along which the box has no thickness, z first; or -1.
IdComponent FindThinAxis(const Bounds& box, ScalarType type) {
  const Vec3f_64 size = box.MaxCorner() - box.MinCorner();
  const Float64 rounding = type == ScalarType::Float32 ? 2.5e-7 : 5e-16;
  IdComponent axis = 2;
  while (axis >= 0 && size[axis] > 1e-6 * Magnitude(size) + rounding * Abs(box.MaxCorner()[axis])) --axis;
  return axis;
}

/// The field with the entries `wanted` of its vector or tensor in the world.
Field Rearrange(const Field& field, const std::vector<Vec<Float64, 9>>& basis,
                const std::vector<IdComponent>& wanted) {
  const auto count = static_cast<IdComponent>(wanted.size());
  bool isSame = basis.size() == wanted.size();
  for (std::size_t from = 0; from < basis.size(); ++from) {
    for (std::size_t to = 0; to < wanted.size(); ++to)
      isSame = isSame && basis[from][wanted[to]] == (from == to ? 1 : 0);
  }
  if (isSame) return field;
  const ArrayHandleAnyNumbers numbers(field.GetData());
  const ArrayHandleAnyFloats results(field.GetComponentType(), field.GetNumberOfValues(), count);
  {
    const ScopedHost here;
    const auto values = numbers.ReadPortal();
    const auto entries = results.WritePortal();
    ForEachRange(field.GetNumberOfValues(), [&](Id begin, Id end) {
      for (Id index = begin; index < end; ++index) {
        for (Id to = index * count; const IdComponent entry : wanted) {
          Float64 sum = 0;
          for (Id from = index * std::ssize(basis); const Vec<Float64, 9>& unit : basis) {
            if (unit[entry] != 0) sum += unit[entry] * values.Get(from);
            ++from;
          }
          entries.Set(to++, sum);
        }
      }
    });
  }
  Field rearranged = field.WithData(results.GetData());
  rearranged.SetComponentNames({});
  // Its name alone may say something else.
  if (count == 3 && !IsVector(rearranged)) rearranged.SetComponentNames({"x", "y", "z"});
  if (count == 6 && !IsTensor(rearranged)) rearranged.SetComponentNames({"xx", "yy", "zz", "xy", "yz", "xz"});
  if (count == 9 && !IsTensor(rearranged))
    rearranged.SetComponentNames({"xx", "xy", "xz", "yx", "yy", "yz", "zx", "zy", "zz"});
  return rearranged;
}

[[noreturn]] void RefuseKind(const Field& field, FieldKind kind, std::string_view wanted) {
  const std::vector<std::string>& names = field.GetComponentNames();
  throw ErrorUsage(fmt::format(
      R"("{}" is no {}: {}; if it is one, make it with the calculator's vec())", field.GetName(), wanted,
      kind == FieldKind::Tensor   ? "it is a tensor"
      : kind == FieldKind::Vector ? "it is a vector"
      : names.empty()             ? fmt::format("by its name and type, its {} components are plain numbers",
                                                field.GetNumberOfComponents())
                                  : fmt::format("its components are {}", fmt::join(names, ", "))));
}

}  // namespace

AxisTriple FindPlaneAxes(const DataSet& mesh) {
  if (mesh.GetNumberOfCoordinateSystems() == 0 || mesh.GetNumberOfPoints() == 0) return GetAxesAcross(2);
  const CoordinateSystem& points = mesh.GetCoordinateSystem();
  const Bounds box = points.GetBounds();
  if (const IdComponent thin = FindThinAxis(box, points.GetComponentType()); thin >= 0)
    return GetAxesAcross(thin);
  const UnknownCellSet& cells = mesh.GetCellSet();
  if (cells.IsValid() && cells.GetKind() == CellSetKind::Structured && cells.GetGridDimension() == 3)
    return GetAxesAcross(2);
  const Float64 rounding = points.GetComponentType() == ScalarType::Float32 ? 1e-6 : 2e-15;
  const std::optional<Vec3f_64> found = FindTiltedNormal(
      points, 1e-5 * Magnitude(box.MaxCorner() - box.MinCorner()) + rounding * Magnitude(box.Center()));
  if (!found) return GetAxesAcross(2);
  // The margin keeps rounding from choosing at 45 degrees.
  IdComponent nearest = 2;
  for (const IdComponent axis : {1, 0}) {
    if (Abs((*found)[axis]) > Abs((*found)[nearest]) + 1e-4) nearest = axis;
  }
  AxisTriple axes = GetAxesAcross(nearest);
  const Vec3f_64 normal = *found * CopySign(1.0, (*found)[nearest]);
  const Vec3f_64 between = (axes[2] + normal) / (1 + normal[nearest]);
  return {axes[0] - between * Dot(axes[0], normal), axes[1] - between * Dot(axes[1], normal), normal};
}

std::vector<Vec<Float64, 9>> FindComponentBasis(const ComponentLayout& layout, const DataSet& mesh) {
  const AxisTriple axes = layout.Axes == ComponentAxes::Plane ? FindPlaneAxes(mesh) : GetAxesAcross(2);
  std::vector<Vec<Float64, 9>> basis;
  for (const IdComponent2& place : layout.Places) {
    Vec<Float64, 9>& unit = basis.emplace_back(0.0);
    const Vec3f_64& row = axes[place[0]];
    const Vec3f_64& column = axes[place[1]];
    if (layout.Kind == FieldKind::Vector) {
      row.CopyInto(unit);
      continue;
    }
    for (IdComponent entry = 0; entry < 9; ++entry) {
      unit[entry] = row[entry / 3] * column[entry % 3];
      if (place[0] == place[1]) continue;
      if (layout.IsSymmetric) unit[entry] += column[entry / 3] * row[entry % 3];
      unit[entry] *= layout.ShearFactor;
    }
  }
  return basis;
}

Field ToWorldVector(const Field& field, const DataSet& mesh) {
  const ComponentLayout layout = ReadComponents(field);
  if (layout.Kind != FieldKind::Vector) RefuseKind(field, layout.Kind, "vector");
  return Rearrange(field, FindComponentBasis(layout, mesh), {0, 1, 2});
}

Field ToWorldTensor(const Field& field, const DataSet& mesh) {
  const ComponentLayout layout = ReadComponents(field);
  if (layout.Kind != FieldKind::Tensor) RefuseKind(field, layout.Kind, "tensor");
  return Rearrange(
      field, FindComponentBasis(layout, mesh),
      layout.IsSymmetric ? std::vector{0, 4, 8, 1, 5, 2} : std::vector{0, 1, 2, 3, 4, 5, 6, 7, 8});
}

UnknownArrayHandle detail::ArrangeForReading(const Field& field, const DataSet& mesh, IdComponent width,
                                             bool isMatrix) {
  if (isMatrix && IsTensor(field)) return ToWorldTensor(field, mesh).GetData();
  if (width == 3 && IsVector(field)) return ToWorldVector(field, mesh).GetData();
  CheckReadable(field.GetData(), width, isMatrix, fmt::format(R"(the field "{}")", field.GetName()));
  return field.GetData();
}

Vec<Float64, 9> WeighSquares(const Field& field) {
  Vec<Float64, 9> weights(1);
  for (IdComponent i = 0; const Vec<Float64, 9>& unit : FindComponentBasis(ReadComponents(field), {}))
    weights[i++] = MagnitudeSquared(unit);
  return weights;
}

std::vector<std::string> NameComponents(const Field& field, const DataSet& mesh) {
  const auto count = static_cast<std::size_t>(field.GetNumberOfComponents());
  std::vector<std::string> names = field.GetComponentNames();
  const std::set<std::string> distinct(names.begin(), names.end());
  if (distinct.size() == count && !distinct.contains("")) return names;
  const ComponentLayout layout = ReadComponents(field);
  const AxisTriple axes = layout.Axes == ComponentAxes::Plane ? FindPlaneAxes(mesh) : GetAxesAcross(2);
  const std::string_view letters = axes == GetAxesAcross(0)   ? "yzx"
                                   : axes == GetAxesAcross(1) ? "xzy"
                                                              : "xyz";
  names.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (layout.Kind == FieldKind::Numbers) {
      names[i] = count == 2 || count == 3 ? std::string(1, letters[i]) : std::to_string(i);
      continue;
    }
    names[i] = letters[static_cast<std::size_t>(layout.Places[i][0])];
    if (layout.Kind == FieldKind::Tensor) names[i] += letters[static_cast<std::size_t>(layout.Places[i][1])];
  }
  return names;
}

DataSet NamePlaneComponents(const DataSet& mesh) {
  DataSet named = mesh;
  if (mesh.GetNumberOfCoordinateSystems() == 0 || mesh.GetNumberOfPoints() == 0) return named;
  std::optional<AxisTriple> axes;
  for (const Field& field : mesh.GetFields()) {
    if (field.GetNumberOfComponents() != 2 || field.IsWholeDataSetField() ||
        !field.GetComponentNames().empty() || !IsVector(field))
      continue;
    if (!axes) {
      const CoordinateSystem& points = mesh.GetCoordinateSystem();
      if (FindThinAxis(points.GetBounds(), points.GetComponentType()) == 2) break;
      axes = FindPlaneAxes(mesh);
    }
    for (IdComponent normal = 0; normal < 3; ++normal) {
      if (*axes != GetAxesAcross(normal)) continue;
      Field renamed = field;
      renamed.SetComponentNames({normal == 0 ? "y" : "x", normal == 2 ? "y" : "z"});
      named.AddField(renamed);
    }
  }
  return named;
}

}  // namespace vizlet::cont
