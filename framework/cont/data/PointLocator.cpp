#include <vizlet/cont/data/PointLocator.h>

#include <algorithm>
#include <mutex>

#include <vizlet/cont/array/detail/Passes.h>

namespace vizlet::cont {

namespace {

using exec::detail::TreePoint;

/// Splits the points at the median of their longest side, and then each half likewise.
void ArrangeTree(DeviceAdapterId device, TreePoint* begin, TreePoint* end) {
  if (end - begin <= exec::detail::TreeLeafSize) return;
  Vec3f_64 low = begin->Place;
  Vec3f_64 high = low;
  for (const TreePoint* point = begin; point < end; ++point) {
    low = Min(low, point->Place);
    high = Max(high, point->Place);
  }
  const Vec3f_64 size = high - low;
  const IdComponent axis = size[0] >= Max(size[1], size[2]) ? 0 : size[1] >= size[2] ? 1 : 2;
  TreePoint* middle = begin + (end - begin) / 2;
  if (size[axis] == 0) {
    std::ranges::sort(begin, end, {}, &TreePoint::Index);
    middle->Axis = -1;
    return;
  }
  std::nth_element(begin, middle, end,
                   [axis](const TreePoint& a, const TreePoint& b) { return a.Place[axis] < b.Place[axis]; });
  middle->Axis = axis;
  const auto arrangeHalf = [=](Id half) {
    ArrangeTree(device, half == 0 ? begin : middle + 1, half == 0 ? middle : end);
  };
  if (end - begin > 8192) return ForEachTask(2, arrangeHalf, device);
  arrangeHalf(0);
  arrangeHalf(1);
}

}  // namespace

struct PointLocatorSparseGrid::Built {
  std::once_flag Once;
  ArrayHandle<TreePoint> Tree;
};

PointLocatorSparseGrid::PointLocatorSparseGrid() : built_(std::make_shared<Built>()) {}

void PointLocatorSparseGrid::SetCoordinates(const CoordinateSystem& coordinates) {
  coordinates_ = coordinates;
  built_ = std::make_shared<Built>();
}

void PointLocatorSparseGrid::Update() const {
  std::call_once(built_->Once, [&] {
    const DeviceAdapterTagAny device;
    Token token;
    const auto points = coordinates_.GetPoints().ReadPortal(token);
    detail::Compact(
        device, points.GetNumberOfValues(), built_->Tree,
        [&](Id i) { return IsFinite(ReduceSum(points.Get(i))); },
        [&](Id i) {
          return TreePoint{points.Get(i), i, 0};
        });
    const std::span<TreePoint> tree = built_->Tree.WriteSpan();
    ArrangeTree(device, tree.data(), tree.data() + tree.size());
  });
}

exec::PointLocatorSparseGrid PointLocatorSparseGrid::PrepareForExecution(DeviceAdapterId device,
                                                                         Token& token) const {
  Update();
  return {built_->Tree.PrepareForInput(device, token)};
}

}  // namespace vizlet::cont
