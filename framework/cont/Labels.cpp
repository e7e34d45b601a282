#include <vizlet/cont/Labels.h>

#include <algorithm>
#include <numeric>

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/array/ArrayHandleAnyNumbers.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/worklet/WorkletMapTopology.h>
#include <vizlet/worklet/WorkletSumOntoPoints.h>

namespace vizlet::cont {
namespace {

/// One number for each label, in their order. NaN comes first.
ArrayHandle<Float64> OrderLabels(const Field& field) {
  const UnknownArrayHandle data = field.GetData();
  const Id components = field.GetNumberOfComponents();
  auto keys = AllocateArrayHandle<Float64>(field.GetNumberOfValues());
  const std::span<Float64> key = keys.WriteSpan();
  if (IsNumeric(field.GetComponentType())) {
    const ArrayHandleAnyNumbers numbers(data);
    ForEachRange(std::ssize(key), [&, values = numbers.ReadPortal()](Id begin, Id end) {
      for (Id i = begin; i < end; ++i) {
        const Float64 value = values.Get(i * components);
        key[static_cast<std::size_t>(i)] = IsNan(value) ? -Infinity64() : value;
      }
    });
    return keys;
  }
  std::vector<std::size_t> order(key.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) -> const std::string& {
    return data.GetStrings()[i * static_cast<std::size_t>(components)];
  });
  for (Float64 next = 0; const std::size_t i : order) key[i] = next++;
  return keys;
}

/// Each cell's dimension; empty if all have one shape.
ArrayHandle<UInt8> ListCellDimensions(const CellSet& cells) {
  if (cells.GetShapeCounts().size() < 2) return {};
  ArrayHandle<UInt8> dimensions = Snapshot(cells.GetShapes());
  for (UInt8& shape : dimensions.WriteSpan()) shape = static_cast<UInt8>(GetCellTypeInfo(shape).Dimension);
  return dimensions;
}

struct FindGreatestCell : worklet::WorkletSumOntoPoints {
  using ControlSignature = void(PointSharesIn, WholeCellSetIn<>, WholeArrayIn keys, WholeArrayIn dimensions,
                                WholeArrayOut sources);
  /// One more than the best cell so far.
  using Sum = Id;

  VIZLET_EXEC void Add(Id cell, const auto& sums, const auto& cells, const auto& keys, const auto& dimensions,
                       const auto&) const {
    const auto points = cells.GetIndices(cell);
    for (IdComponent i = 0; i < points.GetNumberOfComponents(); ++i) {
      Id& best = sums[points[i]];
      const int gain = best == 0                            ? 1
                       : dimensions.GetNumberOfValues() > 0 ? dimensions.Get(cell) - dimensions.Get(best - 1)
                                                            : 0;
      if (gain > 0 || (gain == 0 && keys.Get(cell) >= keys.Get(best - 1))) best = cell + 1;
    }
  }
  VIZLET_EXEC void Finish(Id point, Id best, const auto&, const auto&, const auto&,
                          const auto& sources) const {
    sources.Set(point, best > 0 ? best - 1 : 0);
  }
};

struct FindGreatestPoint : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, WholeArrayIn keys, FieldOutCell source);
  using ExecutionSignature = _3(PointIndices, _2);

  VIZLET_EXEC Id operator()(const auto& points, const auto& keys) const {
    Id best = 0;
    for (IdComponent i = 0; i < points.GetNumberOfComponents(); ++i) {
      if (i == 0 || keys.Get(points[i]) > keys.Get(best)) best = points[i];
    }
    return best;
  }
};

}  // namespace

Field PickLabelsOntoPoints(const Field& cellField, const DataSet& mesh) {
  const ScopedHost here;
  const Id count = mesh.GetNumberOfPoints();
  if (mesh.GetNumberOfCells() == 0) {
    const Id components = cellField.GetNumberOfComponents();
    ArrayHandle<UInt8> zeros;
    zeros.AllocateAndFill(count * components, 0);
    return cellField.WithData(
        IsNumeric(cellField.GetComponentType())
            ? UnknownArrayHandle(ScalarType::UInt8, cellField.GetNumberOfComponents(),
                                 zeros.GetStorage().GetBuffer())
                  .ConvertTo(cellField.GetComponentType())
            : UnknownArrayHandle(std::vector<std::string>(static_cast<std::size_t>(count * components)),
                                 cellField.GetNumberOfComponents()),
        Field::Association::Points);
  }
  const auto sources = AllocateArrayHandle<Id>(count);
  Invoker{}(FindGreatestCell{}, PointShares(mesh), mesh.GetCellSet(), OrderLabels(cellField),
            ListCellDimensions(mesh.GetCellSet()), sources);
  return cellField.WithData(Gather(cellField.GetData(), sources), Field::Association::Points);
}

Field PickLabelsOntoCells(const Field& pointField, const DataSet& mesh) {
  const ScopedHost here;
  ArrayHandle<Id> sources;
  Invoker{}(FindGreatestPoint{}, mesh.GetCellSet(), OrderLabels(pointField), sources);
  return pointField.WithData(Gather(pointField.GetData(), sources), Field::Association::Cells);
}

}  // namespace vizlet::cont
