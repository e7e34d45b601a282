#pragma once

#include <vizlet/exec/ArrayPortal.h>
#include <vizlet/exec/ConnectivityStructured.h>

namespace vizlet::exec {

/// Where the visited element lies in its grid, and so which of its neighbours exist. A neighbour is named
/// by its offset along each axis: as an `IdComponent3`, or as three numbers.
struct BoundaryState {
  Id3 IJK;
  /// The size of the grid of visited elements, be they points or cells.
  Id3 PointDimensions;

  VIZLET_EXEC BoundaryState(const Id3& ijk, const Id3& dimensions) : IJK(ijk), PointDimensions(dimensions) {}

  VIZLET_EXEC const Id3& GetCenterIndex() const { return IJK; }

  /// Whether the neighbour at this offset exists.
  VIZLET_EXEC bool IsNeighborInXBoundary(IdComponent offset) const { return Exists(0, offset); }
  VIZLET_EXEC bool IsNeighborInYBoundary(IdComponent offset) const { return Exists(1, offset); }
  VIZLET_EXEC bool IsNeighborInZBoundary(IdComponent offset) const { return Exists(2, offset); }
  VIZLET_EXEC bool IsNeighborInBoundary(const IdComponent3& offset) const {
    return ClampNeighborIndex(offset) == offset;
  }

  /// Whether all the neighbours up to this distance exist.
  VIZLET_EXEC bool IsRadiusInXBoundary(IdComponent radius) const {
    return Exists(0, -radius) && Exists(0, radius);
  }
  VIZLET_EXEC bool IsRadiusInYBoundary(IdComponent radius) const {
    return Exists(1, -radius) && Exists(1, radius);
  }
  VIZLET_EXEC bool IsRadiusInZBoundary(IdComponent radius) const {
    return Exists(2, -radius) && Exists(2, radius);
  }
  VIZLET_EXEC bool IsRadiusInBoundary(IdComponent radius) const {
    return IsNeighborInBoundary(IdComponent3(-radius)) && IsNeighborInBoundary(IdComponent3(radius));
  }

  /// The least and greatest offsets within `radius` that exist.
  VIZLET_EXEC IdComponent3 MinNeighborIndices(IdComponent radius) const {
    return ClampNeighborIndex(IdComponent3(-radius));
  }
  VIZLET_EXEC IdComponent3 MaxNeighborIndices(IdComponent radius) const {
    return ClampNeighborIndex(IdComponent3(radius));
  }

  /// The offset of the nearest element that exists.
  VIZLET_EXEC IdComponent3 ClampNeighborIndex(const Id3& offset) const {
    return NeighborIndexToFullIndexClamp(offset) - IJK;
  }

  /// A neighbour's index in the grid. The `Clamp` forms take the nearest element that exists.
  VIZLET_EXEC Id3 NeighborIndexToFullIndex(const Id3& offset) const { return IJK + offset; }
  VIZLET_EXEC Id3 NeighborIndexToFullIndexClamp(const Id3& offset) const {
    Id3 index = NeighborIndexToFullIndex(offset);
    for (IdComponent axis = 0; axis < 3; ++axis) {
      index[axis] = index[axis] < 0                       ? 0
                    : index[axis] < PointDimensions[axis] ? index[axis]
                                                          : PointDimensions[axis] - 1;
    }
    return index;
  }
  VIZLET_EXEC Id NeighborIndexToFlatIndex(const Id3& offset) const {
    return FlatIndex(NeighborIndexToFullIndex(offset), PointDimensions);
  }
  VIZLET_EXEC Id NeighborIndexToFlatIndexClamp(const Id3& offset) const {
    return FlatIndex(NeighborIndexToFullIndexClamp(offset), PointDimensions);
  }

  /// The same, for three numbers.
  VIZLET_EXEC IdComponent3 ClampNeighborIndex(Id i, Id j, Id k) const {
    return ClampNeighborIndex({i, j, k});
  }
  VIZLET_EXEC Id3 NeighborIndexToFullIndex(Id i, Id j, Id k) const {
    return NeighborIndexToFullIndex({i, j, k});
  }
  VIZLET_EXEC Id3 NeighborIndexToFullIndexClamp(Id i, Id j, Id k) const {
    return NeighborIndexToFullIndexClamp({i, j, k});
  }
  VIZLET_EXEC Id NeighborIndexToFlatIndex(Id i, Id j, Id k) const {
    return NeighborIndexToFlatIndex({i, j, k});
  }
  VIZLET_EXEC Id NeighborIndexToFlatIndexClamp(Id i, Id j, Id k) const {
    return NeighborIndexToFlatIndexClamp({i, j, k});
  }

private:
  VIZLET_EXEC bool Exists(IdComponent axis, IdComponent offset) const {
    return IJK[axis] + offset >= 0 && IJK[axis] + offset < PointDimensions[axis];
  }
};

/// A field's values around the visited element.
template <ArrayPortal PortalType>
struct FieldNeighborhood {
  using ValueType = typename PortalType::ValueType;

  const BoundaryState* Boundary;
  PortalType Portal;

  VIZLET_EXEC FieldNeighborhood(const PortalType& portal, const BoundaryState& boundary)
      : Boundary(&boundary), Portal(portal) {}

  /// The value at an offset, or at the nearest element that exists.
  VIZLET_EXEC ValueType Get(const Id3& offset) const {
    return Portal.Get(Boundary->NeighborIndexToFlatIndexClamp(offset));
  }
  VIZLET_EXEC ValueType Get(IdComponent i, IdComponent j, IdComponent k) const { return Get(Id3(i, j, k)); }
  /// Faster, for a neighbour that is known to exist.
  VIZLET_EXEC ValueType GetUnchecked(const Id3& offset) const {
    return Portal.Get(Boundary->NeighborIndexToFlatIndex(offset));
  }
  VIZLET_EXEC ValueType GetUnchecked(IdComponent i, IdComponent j, IdComponent k) const {
    return GetUnchecked(Id3(i, j, k));
  }
};

}  // namespace vizlet::exec
