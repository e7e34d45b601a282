#include <vizlet/pipeline/ranks/Slabs.h>

#include <algorithm>

#include <vizlet/cont/Append.h>
#include <vizlet/pipeline/ranks/Census.h>
#include <vizlet/pipeline/ranks/Rows.h>

namespace vizlet::pipeline::detail {
namespace {

using cont::CoordinatesKind;
using cont::CoordinateSystem;
using cont::DataSet;
using cont::UnknownArrayHandle;

/// `count` of the `layers` equal stretches of an array, from `first` on.
UnknownArrayHandle TakeLayers(const UnknownArrayHandle& array, Id layers, Id first, Id count) {
  const IdComponent width = array.GetNumberOfComponents();
  const Id size = array.GetNumberOfValues() / layers * width;
  if (array.GetComponentType() == cont::ScalarType::String) {
    const auto texts = array.GetStrings().subspan(first * size, count * size);
    return UnknownArrayHandle(std::vector(texts.begin(), texts.end()), width);
  }
  const std::shared_ptr<const void> bytes = array.GetBuffer().Lend();
  const std::size_t layer = size * GetSize(array.GetComponentType());
  return {array.GetComponentType(), width,
          cont::Buffer::Borrow(static_cast<const char*>(bytes.get()) + first * layer, count * layer, bytes)};
}

/// Coordinates like `model` in `layers` layers, the first of which is its layer `first`. `stored(axis)`
/// makes the values along one axis of a rectilinear grid, or for -1 the points themselves.
CoordinateSystem WithLayers(const CoordinateSystem& model, Id first, Id layers,
                            const std::function<UnknownArrayHandle(IdComponent axis)>& stored) {
  if (model.GetKind() == CoordinatesKind::Explicit) return {model.GetName(), stored(-1)};
  if (model.GetKind() == CoordinatesKind::Rectilinear) {
    std::array axes{model.GetAxis(0), model.GetAxis(1), model.GetAxis(2)};
    const IdComponent axis =
        GetSlabAxis({axes[0].GetNumberOfValues(), axes[1].GetNumberOfValues(), axes[2].GetNumberOfValues()});
    axes[axis] = stored(axis);
    return {model.GetName(), axes[0], axes[1], axes[2]};
  }
  UniformGrid grid = model.GetUniformGrid();
  const IdComponent axis = GetSlabAxis(grid.Dimensions);
  grid.Start[axis] += first;
  grid.Dimensions[axis] = layers;
  if (model.GetComponentType() == cont::ScalarType::Float64) return {model.GetName(), grid};
  return {model.GetName(), UnknownArrayHandle(cont::ArrayHandleUniformPoints<Float32>(grid))};
}

UnknownArrayHandle GetStored(const DataSet& grid, IdComponent axis) {
  const CoordinateSystem& points = grid.GetCoordinateSystem();
  return axis < 0 ? points.GetData().Freeze() : points.GetAxis(axis);
}

cont::UnknownCellSet MakeCells(cont::GridExtent extent, const Slab& slab) {
  const IdComponent axis = GetSlabAxis(extent.PointDimensions);
  extent.Start[axis] = slab.First;
  extent.PointDimensions[axis] = slab.Last - slab.First + 1;
  return cont::UnknownCellSet(extent);
}

}  // namespace

IdComponent GetSlabAxis(const Id3& pointDimensions) {
  return pointDimensions[2] > 1 ? 2 : pointDimensions[1] > 1 ? 1 : 0;
}

Slab GetSlab(const cont::GridExtent& extent) {
  const IdComponent axis = GetSlabAxis(extent.PointDimensions);
  return {extent.Start[axis], extent.Start[axis] + extent.PointDimensions[axis] - 1};
}

Slab DivideSlab(const Slab& whole, int part, int count) {
  const Id layers = whole.Last - whole.First;
  const Id parts = std::min<Id>(count, layers);
  if (part >= parts) return {};
  return {whole.First + layers * part / parts, whole.First + layers * (part + 1) / parts};
}

DataSet CropGrid(const DataSet& grid, const Slab& slab) {
  const Slab whole = GetSlab(grid);
  const auto crop = [&](const UnknownArrayHandle& array, Id extra) {
    return TakeLayers(array, whole.Last - whole.First + extra, slab.First - whole.First,
                      slab.Last - slab.First + extra);
  };
  return WithChangedFields(
      {MakeCells(grid.GetCellSet().GetExtent(), slab),
       WithLayers(grid.GetCoordinateSystem(), slab.First - whole.First, slab.Last - slab.First + 1,
                  [&](IdComponent axis) { return crop(GetStored(grid, axis), 1); })},
      grid, [&](const cont::Field& field) { return crop(field.GetData(), field.IsPointField() ? 1 : 0); });
}

DataSet JoinSlabs(const std::vector<DataSet>& slabs) {
  const Slab whole{GetSlab(slabs.front()).First, GetSlab(slabs.back()).Last};
  const auto join = [&](std::span<const UnknownArrayHandle> arrays, Association place) {
    Arrays parts(arrays.begin(), arrays.end());
    for (std::size_t index = 1; index < parts.size() && place == Association::Points; ++index) {
      const Id cellLayers = GetSlab(slabs[index]).Last - GetSlab(slabs[index]).First;
      parts[index] = TakeLayers(parts[index], cellLayers + 1, 1, cellLayers);
    }
    return JoinArrays(parts);
  };
  DataSet joined(
      MakeCells(slabs[0].GetCellSet().GetExtent(), whole),
      WithLayers(slabs[0].GetCoordinateSystem(), 0, whole.Last - whole.First + 1, [&](IdComponent axis) {
        Arrays stored(slabs.size());
        std::ranges::transform(slabs, stored.begin(),
                               [axis](const DataSet& slab) { return GetStored(slab, axis); });
        return join(stored, Association::Points);
      }));
  cont::detail::JoinFields(slabs, {.Noun = "piece"}, join, joined);
  return joined;
}

bool AreSlabs(const std::vector<Holding>& holders) {
  cont::GridExtent expected = holders[0].Extent;
  const IdComponent axis = GetSlabAxis(expected.PointDimensions);
  for (const Holding& holder : holders) {
    expected.PointDimensions[axis] = std::max<Id>(holder.Extent.PointDimensions[axis], 2);
    if (holder.GridDimension == 0 || holder.Cells == 0 || holder.Extent != expected) return false;
    expected.Start[axis] += expected.PointDimensions[axis] - 1;
  }
  return true;
}

}  // namespace vizlet::pipeline::detail
