// Field maps over an input domain of the user's own, whose `SchedulingRange(domain)` is an `Id3` or `Id2`.
#pragma once

#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::exec::arg {

/// Where one run stands, with its input's place in the domain's grid.
class ThreadIndicesBasic3D : public ThreadIndicesBasic {
public:
  VIZLET_EXEC ThreadIndicesBasic3D(const Id3& ijk, Id thread, Id input, IdComponent visit, Id output)
      : ThreadIndicesBasic(thread, input, visit, output), ijk_(ijk) {}

  VIZLET_EXEC Id3 GetInputIndex3D() const { return ijk_; }

private:
  Id3 ijk_;
};

}  // namespace vizlet::exec::arg

namespace vizlet::worklet::detail {

/// The worklet with the size of its domain, which the dispatcher fills in.
template <typename Worklet>
struct OnGrid : Worklet {
  Id3 InputGrid{1};

  OnGrid(const Worklet& worklet) : Worklet(worklet) {}

  VIZLET_EXEC auto GetThreadIndices(Id thread, const auto& outputToInput, const auto& visits,
                                    const auto& threadToOutput, const auto& domain) const {
    const auto own = Worklet::GetThreadIndices(thread, outputToInput, visits, threadToOutput, domain);
    if constexpr (std::is_same_v<decltype(own), const exec::arg::ThreadIndicesBasic>) {
      return exec::arg::ThreadIndicesBasic3D(exec::LogicalIndex(own.GetInputIndex(), InputGrid), thread,
                                             own.GetInputIndex(), own.GetVisitIndex(), own.GetOutputIndex());
    } else {
      return own;
    }
  }
};

template <std::derived_from<WorkletMapField> Worklet, typename Domain>
requires VecLike<decltype(SchedulingRange(std::declval<const Domain&>()))>
struct KernelWorklet<Worklet, Domain> {
  using type = OnGrid<Worklet>;
};

}  // namespace vizlet::worklet::detail
