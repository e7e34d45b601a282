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
    if (IsFirstStep) shares.VisitPoints(share, [&](Id point) { sums.Set(point, Sum{}); });
    typename exec::ShareOf<Sum>::Spares spares{};
    shares.VisitSomeWords(share, cursor, [&](Id word, UInt64 bits) {
      const auto get = [&](bool hasAll) {
        return exec::ShareOf<Sum>(shares, share, sums.GetArray(), spares, hasAll);
      };
      if constexpr (Body::HasAddBatch) {
        Id cells[64];
        IdComponent count = 0;
        shares.VisitCells(word, bits, [&](Id cell) { cells[count++] = cell; });
        Worklet.AddBatch(cells, count, get(shares.IsInOneShare.Get(word)), arguments...);
      } else {
        const auto add = [&](const exec::ShareOf<Sum>& own) {
          shares.VisitCellsAhead(word, bits, own, [&](Id cell) { Worklet.Add(cell, own, arguments...); });
        };
        // Each is compiled for itself.
        shares.IsInOneShare.Get(word) ? add(get(true)) : add(get(false));
      }
    });
    if (cursor < shares.Words) return;
    shares.VisitPoints(share, [&](Id point) { Worklet.Finish(point, sums.At(point), arguments...); });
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
    const exec::ShareOf<Sum> own(point, sum, spare);
    cells.VisitCells(point, [&](Id cell) {
      if constexpr (Body::HasAddBatch) {
        Worklet.AddBatch(&cell, 1, own, arguments...);
      } else {
        Worklet.Add(cell, own, arguments...);
      }
    });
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
///
/// A worklet that sets `HasAddBatch` has this in the place of `Add`, for up to 64 rising cells:
///
///     void AddBatch(const Id* cells, IdComponent count, const auto& sums, ...) const;
class WorkletSumOntoPoints : public internal::WorkletBase {
public:
  /// A `cont::PointShares`.
  struct PointSharesIn : ExecObject {};

  static constexpr bool HasAddBatch = false;

  template <typename Worklet>
  using Dispatcher = detail::SumDispatcher<Worklet>;
};

}  // namespace vizlet::worklet
