#include <vizlet/cont/detail/WeighPoints.h>

#include <algorithm>

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/device/Scheduler.h>
#include <vizlet/core/Math.h>

namespace vizlet::cont::detail {
namespace {

/// The shares begin with the greatest. Weighted steps from its value keep a constant exact, and a large
/// value's digits.
template <Arithmetic T>
T AddShares(const std::vector<NodeShare>& shares, const T* values, Id stride) {
  const T start = values[shares[0].Point * stride];
  Float64 step = 0;
  if constexpr (std::floating_point<T>) {
    if (!std::isfinite(start)) return start;
    for (const auto& [point, weight] : shares) step += weight * (Float64{values[point * stride]} - start);
    return static_cast<T>(start + step);
  } else {
    const auto gap = [](T low, T high) { return static_cast<UInt64>(+high) - static_cast<UInt64>(+low); };
    for (const auto& [point, weight] : shares) {
      const T value = values[point * stride];
      step += weight * (value > start ? static_cast<Float64>(gap(start, value))
                                      : -static_cast<Float64>(gap(value, start)));
    }
    const auto whole = static_cast<UInt64>(Min(Round(Abs(step)), 0x1.fffffffffffffp63));
    const auto from = static_cast<UInt64>(+start);
    return static_cast<T>(step > 0 ? from + std::min(whole, gap(start, std::numeric_limits<T>::max()))
                                   : from - std::min(whole, gap(std::numeric_limits<T>::min(), start)));
  }
}

/// One array of the mesh, and the function that fills in its value at a new point.
struct WeighedArray {
  UnknownArrayHandle Result;
  std::function<void(Id place, const std::vector<NodeShare>&)> Fill;
};

WeighedArray PrepareToWeigh(const UnknownArrayHandle& array, Id count) {
  return CallWithScalarType(array.GetComponentType(), [&]<typename T>(T) -> WeighedArray {
    const Id components = array.GetNumberOfComponents();
    const ArrayHandle<T> values = array.GetComponents<T>();
    const auto result = AllocateArrayHandle<T>(count * components);
    return {{array.GetComponentType(), array.GetNumberOfComponents(), result.GetStorage().GetBuffer()},
            [values, components, from = values.ReadSpan().data(), to = result.WriteSpan().data()](
                Id place, const std::vector<NodeShare>& shares) {
              for (Id k = 0; k < components; ++k)
                to[place * components + k] = AddShares(shares, from + k, components);
            }};
  });
}

}  // namespace

DataSet WeighPoints(const DataSet& mesh, Id count,
                    const std::function<void(Id, std::vector<NodeShare>&)>& list) {
  std::vector<WeighedArray> arrays{PrepareToWeigh(mesh.GetCoordinateSystem().GetData(), count)};
  for (const Field& field : mesh.GetFields()) {
    if (field.IsPointField() && !field.HoldsLabels())
      arrays.push_back(PrepareToWeigh(field.GetData(), count));
  }
  const auto nearest = AllocateArrayHandle<Id>(count);
  const ArrayHandle<Vec3f_64, StorageTagAnyPoints> points = mesh.GetCoordinateSystem().GetPoints();
  ForEachRange(
      count, [&, places = points.ReadPortal(), label = nearest.WriteSpan().data()](Id begin, Id end) {
        std::vector<NodeShare> shares;
        for (Id index = begin; index < end; ++index) {
          shares.clear();
          list(index, shares);
          // In an order that numbering does not change, so that blocks and ranks agree on a shared point's
          // bits.
          std::ranges::sort(shares, [&](const NodeShare& a, const NodeShare& b) {
            return a.Weight != b.Weight ? a.Weight > b.Weight : places.Get(a.Point) < places.Get(b.Point);
          });
          label[index] = shares[0].Point;
          for (const WeighedArray& array : arrays) array.Fill(index, shares);
        }
      });
  DataSet output;
  auto array = arrays.begin();
  output.AddCoordinateSystem(mesh.GetCoordinateSystem().GetName(), array++->Result);
  for (const Field& field : mesh.GetFields()) {
    if (field.IsPointField())
      output.AddField(
          field.WithData(field.HoldsLabels() ? Gather(field.GetData(), nearest) : array++->Result));
  }
  return output;
}

}  // namespace vizlet::cont::detail
