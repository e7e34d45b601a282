#pragma once

#include <vizlet/cont/data/DataSet.h>
#include <vizlet/exec/PointShares.h>

namespace vizlet::cont {

namespace detail {
struct CellStarts;
}

/// Divides a mesh's points among the threads, for `WorkletSumOntoPoints`: see `exec::PointShares`. It takes
/// one reading of the connectivity, far less than finding the cells around each point.
class VIZLET_EXPORT PointShares : public ExecutionObjectBase {
public:
  /// Leaves out hidden cells, and those with a blanked point.
  explicit PointShares(const DataSet& mesh);
  /// Of all the cells, which are on the host and must outlive this.
  PointShares(const exec::ConnectivitySingleType& cells, Id pointCount);
  PointShares(const exec::ConnectivityExplicit& cells, Id pointCount);

  Id GetNumberOfShares() const { return shares_; }
  Id GetNumberOfPoints() const { return layout_.Points; }

  exec::PointShares PrepareForExecution(DeviceAdapterId device, Token& token) const;

  /// The shares for threads. One that was made where work goes to the GPU has none until it is asked.
  PointShares ForHost() const;
  /// What takes their place on the GPU, as an `ExecObject`.
  struct ForGpu : ExecutionObjectBase {
    const PointShares& Shares;
    VIZLET_EXPORT exec::CellsOfPoints PrepareForExecution(DeviceAdapterId device, Token& token) const;
  };

  /// Calls `advance(cursors)`, which is to call `VisitSomeWords` for each share, until all the cells have
  /// been visited. It is called once at least.
  template <std::invocable<ArrayHandle<Id>> Advance>
  void RepeatUntilVisited(const Advance& advance) const {
    ArrayHandle<Id> cursors;
    cursors.AllocateAndFill(shares_, 0);
    do {
      advance(cursors);
    } while (!AreAtTheEnd(cursors));
  }

private:
  void Divide(const exec::ArrayPortalIndices& ids, Id cellCount, const detail::CellStarts& start,
              Id pointCount, std::span<const bool> visible = {});
  bool AreAtTheEnd(const ArrayHandle<Id>& cursors) const;

  UnknownCellSet cells_;
  ArrayHandle<bool> visible_;
  Id shares_ = 0;
  exec::PointShares layout_;
  ArrayHandle<UInt8> owners_;
  ArrayHandle<UInt64> touches_;
  ArrayHandle<bool> isInOneShare_;
};

}  // namespace vizlet::cont
