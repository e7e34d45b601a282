#include "converters/modules/common/Scan.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <vizlet/core/VectorAnalysis.h>
#include <vizlet/plugin/Selection.h>

#include "converters/build/Cells.h"
#include "converters/build/Share.h"
#include "converters/modules/common/SolverFields.h"

namespace vizlet::converters::detail {
namespace {

using Along = ScanAxis::Along;

/// An axis, with the count of stored numbers from one index to the next.
struct StridedAxis {
  Id Size;
  Id Stride;
};

/// The axes along any of `roles`, in that order.
std::vector<StridedAxis> FindAxes(const Scan& scan, std::initializer_list<Along> roles) {
  std::vector<StridedAxis> found;
  for (const Along role : roles) {
    for (Id stride = 1; const ScanAxis& axis : scan.Axes) {
      if (axis.Role == role && axis.Size > 1) found.push_back({axis.Size, stride});
      stride *= axis.Size;
    }
  }
  return found;
}

Id CountAlong(const Scan& scan, Along role) {
  Id count = 1;
  for (const StridedAxis& axis : FindAxes(scan, {role})) count *= axis.Size;
  return count;
}

UniformGrid PlaceVoxels(const Scan& scan) {
  UniformGrid grid{.Dimensions = Id3(1), .Origin = scan.Origin};
  Vec<Vec3f_64, 3> units = grid.Direction;
  IdComponent count = 0;
  for (const ScanAxis& axis : scan.Axes) {
    if (axis.Role != Along::Space) continue;
    if (axis.Size > std::numeric_limits<Int32>::max()) Fail("an axis has more than the limit of 2^31 voxels");
    grid.Dimensions[count] = axis.Size;
    grid.Spacing[count] = Magnitude(axis.Step);
    units[count] = axis.Step / grid.Spacing[count];
    ++count;
  }
  if (count == 1)
    units[1] = Abs(units[0][2]) < 0.5 ? Normal(Cross(units[2], units[0]))
                                      : Normal(Cross(units[0], Vec3f_64(1, 0, 0)));
  if (count < 3) units[2] = Normal(Cross(units[0], units[1]));
  if (!(Abs(Dot(Cross(units[0], units[1]), units[2])) > 1e-9))
    Fail(
        "its voxels have no volume: a spacing or a direction is zero or not finite, or two directions agree");
  if (!std::isfinite(Magnitude(grid.Origin))) Fail("its origin is not finite");
  // Adding zero makes a negative zero plain.
  for (IdComponent i = 0; i < 9; ++i) grid.Direction[i / 3][i % 3] = units[i % 3][i / 3] + 0.0;
  return grid;
}

bool IsSheared(const UniformGrid& grid) {
  for (IdComponent axis = 0; axis < 3; ++axis) {
    Float64 cosine = 0;
    for (const Vec3f_64& row : {grid.Direction[0], grid.Direction[1], grid.Direction[2]})
      cosine += row[axis] * row[(axis + 1) % 3];
    // Scanners round their directions to about six digits.
    if (Abs(cosine) > 1e-5) return true;
  }
  return false;
}

DataSet MakeVoxelMesh(const UniformGrid& grid) {
  DataSet mesh(cont::UnknownCellSet(cont::GridExtent{grid.Dimensions, grid.Start}), {PointsName, grid});
  // Filters take the axes of a uniform grid to be at right angles.
  if (IsSheared(grid)) mesh.AddCoordinateSystem(PointsName, GetExplicitPoints(mesh));
  return mesh;
}

/// Whether some layers along the third axis are one stretch of raw bytes, and so can be read by themselves.
bool HasLayersApart(const Scan& scan) {
  const std::vector<StridedAxis> space = FindAxes(scan, {Along::Space});
  return scan.IsRaw && space.size() == 3 &&
         space[2].Stride == CountAlong(scan, Along::Components) * space[0].Size * space[1].Size &&
         std::ranges::all_of(FindAxes(scan, {Along::Components}),
                             [&](const StridedAxis& axis) { return axis.Stride < space[2].Stride; });
}

/// The numbers of one step, or of its `layers` unless they are null, with a voxel's components together.
UnknownArrayHandle ReadVoxelStep(const Scan& scan, const VoxelReader& readVoxels, Id step,
                                 const UniformGrid* layers) {
  std::vector<StridedAxis> axes = FindAxes(scan, {Along::Components, Along::Space});
  Id first = step == 0 ? 0 : step * FindAxes(scan, {Along::Time})[0].Stride;
  if (layers) {
    first += layers->Start[2] * axes.back().Stride;
    axes.back().Size = layers->Dimensions[2];
  }
  Id count = 1;
  Id span = 1;
  bool isInOrder = true;
  for (const StridedAxis& axis : axes) {
    isInOrder = isInOrder && axis.Stride == count;
    count *= axis.Size;
    span += (axis.Size - 1) * axis.Stride;
  }
  const UnknownArrayHandle stored = readVoxels(first, span);
  if (isInOrder) return Regroup(stored, CountAlong(scan, Along::Components));
  const NewArray ordered(scan.Type, count);
  cont::CallWithScalarType(scan.Type, [&]<typename T>(T) {
    const T* const from = reinterpret_cast<const T*>(GetBytes(stored).data());
    cont::ForEachRange(count, [&](Id begin, Id end) {
      std::vector<Id> indices;
      Id place = 0;
      for (Id rest = begin; const StridedAxis& axis : axes) {
        place += indices.emplace_back(rest % axis.Size) * axis.Stride;
        rest /= axis.Size;
      }
      for (Id to = begin; to < end; ++to) {
        ordered.As<T>()[to] = from[place];
        for (std::size_t i = 0; i < axes.size(); ++i) {
          place += axes[i].Stride;
          if (++indices[i] < axes[i].Size) break;
          place -= std::exchange(indices[i], 0) * axes[i].Stride;
        }
      }
    });
  });
  return Regroup(ordered.Array, CountAlong(scan, Along::Components));
}

UnknownArrayHandle ScaleVoxels(const Scan& scan, const UnknownArrayHandle& stored) {
  if (scan.Slope == 1 && scan.Intercept == 0) return stored;
  const Id width = stored.GetNumberOfComponents();
  UnknownArrayHandle result;
  cont::CallWithScalarType(scan.Type, [&]<typename T>(T) {
    using Real = std::conditional_t<sizeof(T) <= 2 || std::same_as<T, Float32>, Float32, Float64>;
    const NewArray scaled(cont::ScalarTypeOf<Real>(), stored.GetNumberOfValues(), width);
    const T* const from = reinterpret_cast<const T*>(GetBytes(stored).data());
    cont::ForEachRange(stored.GetNumberOfValues() * width, [&](Id begin, Id end) {
      for (Id i = begin; i < end; ++i)
        scaled.As<Real>()[i] = static_cast<Real>(static_cast<Float64>(from[i]) * scan.Slope + scan.Intercept);
    });
    result = scaled.Array;
  });
  return result;
}

/// Vectors, or tensors in VTK's order, that were measured along `frame`.
UnknownArrayHandle TurnToWorld(const UnknownArrayHandle& values, const Vec<Vec3f_64, 3>& frame) {
  const Id width = values.GetNumberOfComponents();
  const auto entryOf = [&](Id i) {
    if (width != 6) return IdComponent2(static_cast<IdComponent>(i / 3), static_cast<IdComponent>(i % 3));
    return IdComponent2("012010"[i] - '0', "012122"[i] - '0');
  };
  Float64 weights[9][9] = {};
  for (Id i = 0; i < width * width; ++i) {
    const IdComponent2 to = entryOf(i / width);
    const IdComponent2 from = entryOf(i % width);
    Float64& weight = weights[i / width][i % width];
    weight = frame[from[1]][to[1]] * (width == 3 ? 1 : frame[from[0]][to[0]]);
    if (width == 6 && from[0] != from[1]) weight += frame[from[0]][to[1]] * frame[from[1]][to[0]];
  }
  const UnknownArrayHandle doubles = values.ConvertTo(ScalarType::Float64);
  const auto* const from = reinterpret_cast<const Float64*>(GetBytes(doubles).data());
  const NewArray turned(ScalarType::Float64, values.GetNumberOfValues(), width);
  cont::ForEachRange(values.GetNumberOfValues() * width, [&](Id begin, Id end) {
    for (Id i = begin; i < end; ++i)
      turned.As<Float64>()[i] =
          std::inner_product(from + i - i % width, from + i - i % width + width, weights[i % width], 0.0);
  });
  return values.IsBaseComponentType<Float32>() ? turned.Array.ConvertTo(ScalarType::Float32) : turned.Array;
}

std::vector<Field> NameVoxels(const Scan& scan, UnknownArrayHandle values) {
  using enum VoxelKind;
  const auto is = [&, count = values.GetNumberOfComponents()](VoxelKind kind, IdComponent wanted) {
    return scan.Kind == kind && count == wanted;
  };
  const auto pick = [&](std::initializer_list<IdComponent> order) { return PickComponents(values, order); };
  std::vector<Field> fields;
  if (is(MaskAndUpperTriangle, 7)) fields.push_back(cont::make_FieldPoint("mask", pick({0})));
  const bool isSymmetric = is(UpperTriangle, 6) || is(LowerTriangle, 6) || is(MaskAndUpperTriangle, 7);
  if (isSymmetric) {
    values = scan.Kind == UpperTriangle   ? pick({0, 3, 5, 1, 4, 2})
             : scan.Kind == LowerTriangle ? pick({0, 2, 5, 1, 4, 3})
                                          : pick({1, 4, 6, 2, 5, 3});
  }
  const bool hasAxes = isSymmetric || is(Vector, 3) || is(Tensor, 9);
  if (hasAxes && scan.Frame) values = TurnToWorld(values, *scan.Frame);
  Field field = hasAxes ? MakeSolverField("values", Association::Points, values)
                        : cont::make_FieldPoint("values", values);
  field.SetUnits(scan.Units);
  if (is(Colour, 3)) field.SetComponentNames({"R", "G", "B"});
  if (is(Colour, 4)) field.SetComponentNames({"R", "G", "B", "A"});
  if (is(Complex, 2)) field.SetComponentNames({"real", "imaginary"});
  if (!hasAxes && (values.GetNumberOfComponents() == 6 || values.GetNumberOfComponents() == 9)) {
    // Without names they would be taken for a tensor in VTK's order.
    std::vector<std::string> names;
    while (std::ssize(names) < values.GetNumberOfComponents())
      names.push_back(fmt::format("channel {}", names.size() + 1));
    field.SetComponentNames(names);
  }
  fields.insert(fields.begin(), field);
  return fields;
}

std::vector<Float64> ListScanTimes(const Scan& scan) {
  const auto axis =
      std::ranges::find_if(scan.Axes, [](const ScanAxis& a) { return a.Role == Along::Time && a.Size > 1; });
  if (axis == scan.Axes.end()) return {};
  constexpr Id mostSteps = 10'000'000;
  if (axis->Size > mostSteps) Fail("it has more than the limit of {} time steps", mostSteps);
  // Files that do not know their interval have 0 there.
  const Float64 interval = axis->Step[0] > 0 ? axis->Step[0] : 1;
  std::vector<Float64> times;
  for (Id step = 0; step < axis->Size; ++step)
    times.push_back(scan.FirstTime + static_cast<Float64>(step) * interval);
  if (!std::isfinite(times.back()) || std::ranges::adjacent_find(times) != times.end())
    Fail("its times start at {} and are {} apart, which does not tell them apart", scan.FirstTime, interval);
  return times;
}

}  // namespace

Id CountNumbers(const Scan& scan) {
  Id count = 1;
  for (const ScanAxis& axis : scan.Axes) {
    if (axis.Size < 1) Fail("one of its sizes is {}, but each must be 1 or more", axis.Size);
    if (axis.Size > MostItems / count) Fail("it has more than the limit of {} values", MostItems);
    count *= axis.Size;
  }
  return count;
}

plugin::FileReader OpenScan(const Scan& scan, const VoxelReader& readVoxels) {
  if (std::ranges::count(scan.Axes, Along::Space, &ScanAxis::Role) > 3 ||
      FindAxes(scan, {Along::Time}).size() > 1)
    Fail("it has {} axes, but at most three can be in space and one in time", scan.Axes.size());
  const Id components = CountAlong(scan, Along::Components);
  if (components > MostComponents) Fail("a voxel has more than the limit of {} components", MostComponents);
  const UniformGrid grid = PlaceVoxels(scan);
  const std::vector<Field> fields =
      NameVoxels(scan, ScaleVoxels(scan, NewArray(scan.Type, 0, components).Array));
  const bool hasLayers = HasLayersApart(scan) && !IsSheared(grid);
  const auto read = [=](std::size_t step, const DataRequest& request) {
    UniformGrid own = grid;
    if (const auto layers = ChooseLayers(request, {grid.Dimensions}); layers && hasLayers) {
      own.Start[2] = layers->Range.First;
      own.Dimensions[2] = layers->Range.Last - layers->Range.First + 1;
    }
    DataSet mesh = MakeVoxelMesh(own);
    if (std::ranges::none_of(fields, std::bind_front(plugin::WantsField, request))) return DataTree(mesh);
    const UnknownArrayHandle stored =
        ReadVoxelStep(scan, readVoxels, static_cast<Id>(step), hasLayers ? &own : nullptr);
    for (const Field& field : NameVoxels(scan, ScaleVoxels(scan, stored))) mesh.AddField(field);
    return DataTree(mesh);
  };
  const Float64 bytes = static_cast<Float64>(CountAlong(scan, Along::Space) * components) *
                        static_cast<Float64>(GetSize(fields[0].GetComponentType()));
  return {.Times = ListScanTimes(scan),
          .Read = read,
          .List = [=] { return plugin::FileContents{.Fields = fields}; },
          .MeasureVolume =
              [=](std::size_t, const DataRequest&) {
                return hasLayers ? std::optional(plugin::VolumeSize{{grid.Dimensions}, bytes}) : std::nullopt;
              }};
}

}  // namespace vizlet::converters::detail
