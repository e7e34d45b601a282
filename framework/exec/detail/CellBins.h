#pragma once

#include <vizlet/core/Math.h>
#include <vizlet/exec/ArrayPortal.h>
#include <vizlet/exec/ArrayPortalIndices.h>
#include <vizlet/exec/ConnectivityStructured.h>

namespace vizlet::exec::detail {

/// A box in the units of the coarse bins, which start at 0, so that single precision serves any mesh.
struct BinBox {
  Vec3f_32 Low;
  Vec3f_32 High;

  VIZLET_EXEC bool Contains(const Vec3f_32& place) const {
    return Low[0] <= place[0] && place[0] <= High[0] && Low[1] <= place[1] && place[1] <= High[1] &&
           Low[2] <= place[2] && place[2] <= High[2];
  }
};

/// One coarse bin, cut into as many fine ones as its cells call for.
struct CoarseBin {
  Id FirstFine;
  IdComponent3 Dimensions;
};

/// Two levels of bins over a mesh, each fine one with the cells whose boxes touch it, in rising order.
struct CellBins {
  Vec3f_64 Origin{0};
  /// Coarse bins to a unit of length.
  Vec3f_64 Scale{0};
  Id3 Dimensions{1};
  ArrayPortalBasic<const CoarseBin> Coarse;
  ArrayPortalBasic<const Id> Offsets;
  ArrayPortalIndices Cells;
  ArrayPortalBasic<const BinBox> Boxes;

  /// Every step from a place to its bin keeps order, so a place in a box is in one of the box's bins.
  VIZLET_EXEC Vec3f_32 ToBinUnits(const Vec3f_64& world) const { return (world - Origin) * Scale; }
  VIZLET_EXEC static Id3 BinAt(const Vec3f_32& place, const Id3& dimensions) {
    Id3 bin(0);
    for (IdComponent k = 0; k < 3; ++k) {
      if (place[k] > 0) bin[k] = Min(static_cast<Id>(Min(place[k], 1e9F)), dimensions[k] - 1);
    }
    return bin;
  }
  VIZLET_EXEC static Id3 FineBinAt(const Vec3f_32& place, const Id3& coarse, const Id3& dimensions) {
    return BinAt((place - Vec3f_32(coarse)) * Vec3f_32(dimensions), dimensions);
  }

  /// The index into `Offsets` of the fine bin at a place.
  VIZLET_EXEC Id FindFineBin(const Vec3f_32& place) const {
    const Id3 coarse = BinAt(place, Dimensions);
    const CoarseBin bin = Coarse.Get(FlatIndex(coarse, Dimensions));
    return bin.FirstFine + FlatIndex(FineBinAt(place, coarse, bin.Dimensions), bin.Dimensions);
  }
};

}  // namespace vizlet::exec::detail
