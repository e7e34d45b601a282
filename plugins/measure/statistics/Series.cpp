#include "statistics/Series.h"

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/Invoker.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::measure {
namespace {

struct LeaveOutGhosts : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn isOwned, WholeArrayIn pointFlags, WholeArrayIn visibleCells,
                                FieldOut counts);
  using ExecutionSignature = _4(InputIndex, _1, _2, _3);
  static constexpr bool HasVectorVariants = false;

  VIZLET_EXEC UInt8 operator()(Id index, UInt8 isOwned, const auto& pointFlags,
                               const auto& visibleCells) const {
    constexpr UInt8 duplicateOrHidden = 1 | cont::HiddenPointBit;
    const bool isGhost = visibleCells.GetNumberOfValues() > 0
                             ? !visibleCells.Get(index)
                             : (pointFlags.Get(index) & duplicateOrHidden) != 0;
    return isOwned != 0 && !isGhost;
  }
};

}  // namespace

cont::ArrayHandle<UInt8> FindCounted(const cont::DataSet& block, const cont::Field& field) {
  cont::ArrayHandle<UInt8> counted;
  if (field.IsWholeDataSetField()) {
    counted.AllocateAndFill(field.GetNumberOfValues(), comm::GetRank() == 0);
    return counted;
  }
  cont::ArrayHandle<UInt8> owned = comm::GetOwned(block, field.GetAssociation());
  const auto flags =
      field.IsPointField() ? block.GetGhostFlags(field.GetAssociation()) : cont::ArrayHandle<UInt8>();
  const auto visible = field.IsCellField() ? cont::FindVisibleCells(block) : cont::ArrayHandle<bool>();
  if (flags.GetNumberOfValues() + visible.GetNumberOfValues() == 0) return owned;
  cont::Invoker{}(LeaveOutGhosts{}, owned, flags, visible, counted);
  return counted;
}

}  // namespace vizlet::measure
