#pragma once

#include <vizlet/cont/array/detail/Bits.h>
#include <vizlet/cont/array/detail/Scan.h>
#include <vizlet/cont/array/detail/Schedule.h>
#include <vizlet/cont/array/detail/Sort.h>

namespace vizlet::cont {

namespace detail {

template <typename T>
concept NotDevice = !DeviceTagType<T>;

}  // namespace detail

/// The parallel algorithms, which the headers in `detail/` describe. Each runs on the device that is
/// its first argument, or on `Device` if that is left out, and gives the same bits on any of them,
/// but for a GPU's sums of floats.
template <DeviceTagType Device>
struct DeviceAdapterAlgorithm : detail::BitAlgorithms,
                                detail::CopyAlgorithms,
                                detail::ScanAlgorithms,
                                detail::ScheduleAlgorithms,
                                detail::SortAlgorithms {
  using BitAlgorithms::BitFieldToUnorderedSet;
  using BitAlgorithms::CountSetBits;
  using BitAlgorithms::Fill;
  using CopyAlgorithms::Copy;
  using CopyAlgorithms::CopyIf;
  using CopyAlgorithms::CopySubRange;
  using CopyAlgorithms::Fill;
  using CopyAlgorithms::LowerBounds;
  using CopyAlgorithms::Transform;
  using CopyAlgorithms::Unique;
  using CopyAlgorithms::UpperBounds;
  using ScanAlgorithms::Reduce;
  using ScanAlgorithms::ReduceByKey;
  using ScanAlgorithms::ScanExclusive;
  using ScanAlgorithms::ScanExclusiveByKey;
  using ScanAlgorithms::ScanExtended;
  using ScanAlgorithms::ScanInclusive;
  using ScanAlgorithms::ScanInclusiveByKey;
  using ScheduleAlgorithms::Schedule;
  using SortAlgorithms::Sort;
  using SortAlgorithms::SortByKey;
  using SortAlgorithms::SortedOrder;

  // clang-format off
  static auto BitFieldToUnorderedSet(const detail::NotDevice auto& first, const auto&... rest) { return BitFieldToUnorderedSet(Device{}, first, rest...); }
  static auto Copy(const detail::NotDevice auto& first, const auto&... rest) { return Copy(Device{}, first, rest...); }
  static auto CopyIf(const detail::NotDevice auto& first, const auto&... rest) { return CopyIf(Device{}, first, rest...); }
  static auto CopySubRange(const detail::NotDevice auto& first, const auto&... rest) { return CopySubRange(Device{}, first, rest...); }
  static auto CountSetBits(const detail::NotDevice auto& first, const auto&... rest) { return CountSetBits(Device{}, first, rest...); }
  static auto Fill(const detail::NotDevice auto& first, const auto&... rest) { return Fill(Device{}, first, rest...); }
  static auto LowerBounds(const detail::NotDevice auto& first, const auto&... rest) { return LowerBounds(Device{}, first, rest...); }
  static auto Reduce(const detail::NotDevice auto& first, const auto&... rest) { return Reduce(Device{}, first, rest...); }
  static auto ReduceByKey(const detail::NotDevice auto& first, const auto&... rest) { return ReduceByKey(Device{}, first, rest...); }
  static auto ScanExclusive(const detail::NotDevice auto& first, const auto&... rest) { return ScanExclusive(Device{}, first, rest...); }
  static auto ScanExclusiveByKey(const detail::NotDevice auto& first, const auto&... rest) { return ScanExclusiveByKey(Device{}, first, rest...); }
  static auto ScanExtended(const detail::NotDevice auto& first, const auto&... rest) { return ScanExtended(Device{}, first, rest...); }
  static auto ScanInclusive(const detail::NotDevice auto& first, const auto&... rest) { return ScanInclusive(Device{}, first, rest...); }
  static auto ScanInclusiveByKey(const detail::NotDevice auto& first, const auto&... rest) { return ScanInclusiveByKey(Device{}, first, rest...); }
  static auto Schedule(const detail::NotDevice auto& first, const auto&... rest) { return Schedule(Device{}, first, rest...); }
  static auto Sort(const detail::NotDevice auto& first, const auto&... rest) { return Sort(Device{}, first, rest...); }
  static auto SortByKey(const detail::NotDevice auto& first, const auto&... rest) { return SortByKey(Device{}, first, rest...); }
  static auto SortedOrder(const detail::NotDevice auto& first, const auto&... rest) { return SortedOrder(Device{}, first, rest...); }
  static auto Transform(const detail::NotDevice auto& first, const auto&... rest) { return Transform(Device{}, first, rest...); }
  static auto Unique(const detail::NotDevice auto& first, const auto&... rest) { return Unique(Device{}, first, rest...); }
  static auto UpperBounds(const detail::NotDevice auto& first, const auto&... rest) { return UpperBounds(Device{}, first, rest...); }
  // clang-format on

  /// Waits for the GPU. On the host, every algorithm has finished when it returns.
  static void Synchronize(DeviceAdapterId device = Device{}) {
    if (detail::Gpu* gpu = detail::FindGpu(device)) gpu->Wait();
  }
};

/// The algorithms on the fastest device.
struct Algorithm : DeviceAdapterAlgorithm<DeviceAdapterTagAny> {};

}  // namespace vizlet::cont
