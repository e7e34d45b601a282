#pragma once

#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/cont/data/PointShares.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::worklet {

namespace detail {

/// Takes each share of the points a step further: it starts its sums, adds some cells, and finishes.
template <typename Body, typename Tags = ControlTags<Body>>
struct SumShares;
template <typename Body, typename First, typename... Tags>
struct SumShares<Body, List<First, Tags...>> : WorkletMapField {
  using ControlSignature = void(FieldIn share, FieldInOut cursor, ExecObject shares, WholeArrayInOut sums,
                                Tags...);
  using Sum = typename Body::Sum;
  static constexpr bool HasVectorVariants = Body::HasVectorVariants;

  Body Worklet;
  bool IsFirstStep;

  void SetErrorSlot(exec::detail::ErrorSlot* errors) { Worklet.SetErrorSlot(errors); }

  VIZLET_EXEC void operator()(Id share, Id& cursor, const exec::PointShares& shares, const auto& sums,
                              const auto&... arguments) const {
    if (!IsFirstStep && cursor == shares.Words) return;
    const Id first = shares.GetFirstPoint(share);
    const Id end = shares.GetFirstPoint(share + 1);
    if (IsFirstStep) {
      for (Id point = first; point < end; ++point) sums.Set(point, Sum{});
    }
    Sum spare{};
    const exec::ShareOf<Sum> own(shares, share, sums.GetArray(), spare);
    shares.VisitSomeCells(share, cursor, [&](Id cell) { Worklet.Add(cell, own, arguments...); });
    if (cursor < shares.Words) return;
    for (Id point = first; point < end; ++point) Worklet.Finish(point, sums.At(point), arguments...);
  }
};

/// On the GPU, a thread takes one point through all of that.
template <typename Body, typename Tags = ControlTags<Body>>
struct SumAtPoint;

template <typename Body, typename First, typename... Tags>
struct SumAtPoint<Body, List<First, Tags...>> : WorkletMapField {
  using ControlSignature = void(FieldIn point, ExecObject cells, Tags...);
  using Sum = typename Body::Sum;

  Body Worklet;

  void SetErrorSlot(exec::detail::ErrorSlot* errors) { Worklet.SetErrorSlot(errors); }

  VIZLET_EXEC void operator()(Id point, const exec::CellsOfPoints& cells, const auto&... arguments) const {
    Sum sum{};
    Sum spare{};
    const exec::ShareOf<Sum> own(point, point + 1, &sum, spare);
    cells.VisitCells(point, [&](Id cell) { Worklet.Add(cell, own, arguments...); });
    Worklet.Finish(point, sum, arguments...);
  }
};

inline namespace VIZLET_COMPILED_FOR {

template <typename Body>
class SumDispatcher {
public:
  explicit SumDispatcher(const Body& body) : body_(body) {}

  void SetDevice(cont::DeviceAdapterId device) { invoke_ = cont::Invoker(device); }

  void Invoke(const cont::PointShares& given, const auto&... arguments) const {
#if defined(VIZLET_CUDA)
    if (internal::ChooseDevice(invoke_.GetDevice()) == cont::DeviceAdapterTagCuda{}) {
      return invoke_(SumAtPoint<Body>{{}, body_}, cont::ArrayHandleIndex(given.GetNumberOfPoints()),
                     cont::PointShares::ForGpu{{}, given}, arguments...);
    }
#endif
#if !defined(VIZLET_CUDA_ONLY)
    const cont::PointShares shares = given.ForHost();
    const auto sums = cont::AllocateArrayHandle<typename Body::Sum>(shares.GetNumberOfPoints());
    bool isFirstStep = true;
    shares.RepeatUntilVisited([&](const cont::ArrayHandle<Id>& cursors) {
      invoke_(SumShares<Body>{{}, body_, std::exchange(isFirstStep, false)},
              cont::ArrayHandleIndex(shares.GetNumberOfShares()), cursors, shares, sums, arguments...);
    });
#endif
  }

private:
  Body body_;
  cont::Invoker invoke_;
};

}  // namespace VIZLET_COMPILED_FOR

}  // namespace detail

/// Each cell adds to a sum at each of its points, in the order of the cells at any thread count, and without
/// the point-to-cell links that `WorkletVisitPointsWithCells` has to build. The `ControlSignature` is
/// `PointSharesIn` and then whole arguments, which these two functions get in order:
///
///     using Sum = ...;                                          // each starts as Sum{}
///     void Add(Id cell, const auto& sums, ...) const;           // sums[point] += ...
///     void Finish(Id point, const Sum& sum, ...) const;         // once for every point
///
/// `Add` may run several times for a cell, each time for some of its points: see `exec::ShareOf`.
class WorkletSumOntoPoints : public internal::WorkletBase {
public:
  /// A `cont::PointShares`.
  struct PointSharesIn : ExecObject {};

  template <typename Worklet>
  using Dispatcher = detail::SumDispatcher<Worklet>;
};

}  // namespace vizlet::worklet
