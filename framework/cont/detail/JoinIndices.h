// Joins the lists that several passes have emitted, and changes their indices on the way, on any device.
#pragma once

#include <vector>

#include <vizlet/cont/UsedPoints.h>
#include <vizlet/cont/array/detail/GpuArrays.h>

namespace vizlet::cont::detail {

/// `Count` indices: those of `Stored` from its place `First` on or, if it is empty, `Step` times that place.
/// `Shift` is added to each.
struct IndexRun {
  Id Count = 0;
  StoredIndices Stored = {};
  Id First = 0;
  Id Step = 0;
  Id Shift = 0;

  struct OnDevice {
    exec::ArrayPortalIndices Stored;
    Id First;
    Id Step;
    Id Shift;

    VIZLET_EXEC Id Get(Id i) const {
      return Shift + (Stored.GetNumberOfValues() > 0 ? Stored.Get(First + i) : Step * (First + i));
    }
  };
  OnDevice Prepare(DeviceAdapterId device, Token& token) const {
    return {Stored.Read(device, token), First, Step, Shift};
  }
};

/// The runs one after the other. Their indices fit in 32 bits.
ArrayHandle<Int32> JoinRuns(const std::vector<IndexRun>& runs);

/// The offsets of lists that follow each other, from runs of their ends that each count from 0.
ArrayHandleIndices JoinOffsets(std::vector<IndexRun> ends);

/// Whether so many ids are numbered faster from a table of all the points than by counting bits.
inline bool IsWorthATable(Id idCount, Id pointCount) {
  return idCount >= pointCount && FitsNarrowIndices(pointCount) && !UsesCuda();
}
/// The number of each of `oldCount` points that is used. Then come those of new points, which have the places
/// `ofNew` after the used ones. The other entries are not set.
ArrayHandle<Int32> TabulateNumbers(const UsedPoints& used, Id oldCount, const ArrayHandle<Int32>& ofNew);
/// Writes the table's entry for each of `count` points. `to` may be `points` itself.
void LookUpNumbers(const ArrayHandle<Int32>& table, const Int32* points, Id count, Int32* to);

/// Numbers the old points that are used, and then new ones. Lists name the new point `i` as `OldCount + i`.
struct PointNumbering {
  UsedPoints Used;
  Id OldCount;
  /// For each new point that lists name, its place after the old ones. It has one value at least.
  ArrayHandle<Int32> OfNew;
  /// What `TabulateNumbers` makes of these, or empty.
  ArrayHandle<Int32> Table = {};

  struct OnDevice {
    exec::UsedPoints Used;
    const Int32* OfNew;
    Int32 OldCount;
    Int32 FirstNew;

    VIZLET_EXEC Int32 GetOld(Int32 point) const { return static_cast<Int32>(Used.GetNumber(point)); }
    VIZLET_EXEC Int32 Get(Int32 point) const {
      // Without a branch, since old and new points come in no order.
      const Int32 isOld = (point - OldCount) >> 31;
      return (GetOld(point & isOld) & isOld) | ((FirstNew + OfNew[(point - OldCount) & ~isOld]) & ~isOld);
    }
  };
  OnDevice Prepare(DeviceAdapterId device, Token& token) const {
    return {Used.PrepareForExecution(device, token), OfNew.PrepareForInput(device, token).GetArray(),
            static_cast<Int32>(OldCount), static_cast<Int32>(Used.GetOldNumbers().GetNumberOfValues())};
  }
};

/// Points to be numbered. Those that are all old take less time.
struct NamedPoints {
  ArrayHandle<Int32> Points;
  bool AreOld = false;
};

/// The lists as one, with their points' numbers. It lets go of each as soon as it has been read.
ArrayHandle<Int32> JoinNumbered(std::vector<NamedPoints> lists, const PointNumbering& numbering);

}  // namespace vizlet::cont::detail
