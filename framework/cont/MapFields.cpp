#include <vizlet/cont/MapFields.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include <vizlet/cont/Subset.h>
#include <vizlet/cont/detail/GpuMeshes.h>
#include <vizlet/cont/detail/MapValues.h>

namespace vizlet::cont {
namespace {

UnknownArrayHandle Mix(const UnknownArrayHandle& array, const NewPoints& points) {
  auto* const gpu = detail::FindGpuMeshes();
  return gpu != nullptr ? gpu->Mix(array, points) : detail::MixValues(array, points);
}

UnknownArrayHandle MixGrid(const CoordinateSystem& grid, const NewPoints& points) {
  auto* const gpu = detail::FindGpuMeshes();
  return UnknownArrayHandle(gpu != nullptr ? gpu->MixGrid(grid, points) : detail::PlaceInGrid(grid, points))
      .ConvertTo(grid.GetComponentType());
}

ArrayHandle<Id> FindNearest(const NewPoints& points) {
  auto* const gpu = detail::FindGpuMeshes();
  return gpu != nullptr ? gpu->FindNearest(points) : detail::ListNearest(points);
}

/// A point field at the new points.
Field Carry(const Field& field, const NewPoints& points) {
  return field.WithData(field.HoldsLabels() ? Gather(field.GetData(), FindNearest(points))
                                            : Mix(field.GetData(), points));
}

}  // namespace

DataSet MakePoints(const DataSet& input, const NewPoints& points) {
  const CoordinateSystem& old = input.GetCoordinateSystem();
  DataSet output;
  output.AddCoordinateSystem(old.GetName(), old.GetKind() == CoordinatesKind::Explicit
                                                ? Mix(old.GetData(), points)
                                                : MixGrid(old, points));
  for (const Field& field : input.GetFields()) {
    if (field.IsPointField()) output.AddField(Carry(field, points));
  }
  return output;
}

UnknownArrayHandle Gather(const UnknownArrayHandle& values, const ArrayHandle<Id>& indices) {
  const IdComponent components = values.GetNumberOfComponents();
  if (values.GetComponentType() == ScalarType::String) {
    std::vector<std::string> picked;
    for (const Id index : indices.ReadSpan()) {
      const auto first = values.GetStrings().begin() + index * components;
      picked.insert(picked.end(), first, first + components);
    }
    return UnknownArrayHandle(std::move(picked), components);
  }
  const std::size_t size = GetSize(values.GetComponentType());
  if (detail::Gpu* gpu = detail::FindGpu()) {
    return {values.GetComponentType(), components,
            gpu->Gather(values.GetBuffer(), size * static_cast<std::size_t>(components),
                        indices.GetStorage().GetBuffer())};
  }
  const auto gather = [&]<typename Word>(Word) {
    return UnknownArrayHandle(values.GetComponentType(), components,
                              detail::GatherWords<Word>(values.GetBuffer(), components, indices));
  };
  return size == 8   ? gather(UInt64{})
         : size == 4 ? gather(UInt32{})
         : size == 2 ? gather(UInt16{})
                     : gather(UInt8{});
}

UnknownArrayHandle Concatenate(std::span<const UnknownArrayHandle> arrays) {
  if (arrays.empty()) throw ErrorBadValue("there are no arrays to concatenate");
  if (arrays.size() == 1) return arrays.front().Freeze();
  Id total = 0;
  for (const UnknownArrayHandle& array : arrays) {
    if (array.GetValueTypeName() != arrays.front().GetValueTypeName()) {
      throw ErrorBadType("cannot concatenate arrays of " + arrays.front().GetValueTypeName() + " and " +
                         array.GetValueTypeName());
    }
    total += static_cast<Id>(array.GetBuffer().GetNumberOfBytes());
  }
  const auto all = AllocateArrayHandle<UInt8>(total);
  std::size_t place = 0;
  for (const UnknownArrayHandle& array : arrays) {
    const auto bytes = make_ArrayHandleOver<UInt8>(array.GetBuffer());
    const auto size = static_cast<std::size_t>(bytes.GetNumberOfValues());
    if (UsesCuda()) {
      detail::CopyOnGpu(bytes.GetStorage().GetBuffer(), 0, size, all.GetStorage().GetBuffer(), place);
    } else {
      ForEachRange(bytes.GetNumberOfValues(),
                   [to = all.WriteSpan().data() + place, from = bytes.ReadSpan().data()](Id begin, Id end) {
                     std::memcpy(to + begin, from + begin, static_cast<std::size_t>(end - begin));
                   });
    }
    place += size;
  }
  return {arrays.front().GetComponentType(), arrays.front().GetNumberOfComponents(),
          all.GetStorage().GetBuffer()};
}

Field Interpolate(const Field& field, const ArrayHandle<EdgePoint>& points) {
  return Carry(field, {{}, points, {}, {}});
}

CoordinateSystem GatherPoints(const CoordinateSystem& points, const ArrayHandle<Id>& ids) {
  return {points.GetName(), points.GetKind() == CoordinatesKind::Explicit
                                ? Gather(points.GetData(), ids)
                                : MixGrid(points, {ids, {}, {}, {}})};
}

void MapPointFields(const DataSet& input, const ArrayHandle<EdgePoint>& sources, DataSet& output) {
  for (const Field& field : input.GetFields()) {
    if (field.IsPointField()) output.AddField(Interpolate(field, sources));
  }
}

void MapPointFields(const DataSet& input, const ArrayHandle<Id>& sources, DataSet& output) {
  for (const Field& field : input.GetFields()) {
    if (field.IsPointField()) output.AddField(field.WithData(Gather(field.GetData(), sources)));
  }
}

void MapCellFields(const DataSet& input, const ArrayHandle<Id>& sources, DataSet& output) {
  for (const Field& field : input.GetFields()) {
    if (field.IsCellField()) output.AddField(field.WithData(Gather(field.GetData(), sources)));
  }
}

void MapFields(const DataSet& input, const ArrayHandle<Id>& pointSources, const ArrayHandle<Id>& cellSources,
               DataSet& output) {
  MapPointFields(input, pointSources, output);
  MapCellFields(input, cellSources, output);
  PassFields(input, Field::Association::WholeDataSet, output);
}

void PassFields(const DataSet& input, Field::Association association, DataSet& output) {
  for (const Field& field : input.GetFields()) {
    if (association == Field::Association::Any || field.GetAssociation() == association)
      output.AddField(field);
  }
}

}  // namespace vizlet::cont
