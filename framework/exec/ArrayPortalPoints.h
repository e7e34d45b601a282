#pragma once

#include <vizlet/core/Lanes.h>
#include <vizlet/core/UniformGrid.h>
#include <vizlet/exec/ArrayPortal.h>
#include <vizlet/exec/ConnectivityStructured.h>

namespace vizlet::exec {

/// The points of a uniform grid.
template <std::floating_point T>
class ArrayPortalUniformPoints {
public:
  using ValueType = Vec<T, 3>;

  ArrayPortalUniformPoints() = default;
  VIZLET_EXEC explicit ArrayPortalUniformPoints(const UniformGrid& grid)
      : grid_(grid), rotated_(grid.IsRotated()) {}

  VIZLET_EXEC Id GetNumberOfValues() const { return grid_.GetNumberOfPoints(); }
  VIZLET_EXEC ValueType Get(Id index) const {
    VIZLET_CHECK_INDEX(index, GetNumberOfValues());
    return Get(LogicalIndex(index, grid_.Dimensions));
  }
  VIZLET_EXEC ValueType Get(const Id3& ijk) const {
    if (rotated_) return grid_.Locate(ijk);
    return GetOrigin() + GetSpacing() * ValueType(ijk + grid_.Start);
  }

  VIZLET_EXEC Id3 GetDimensions() const { return grid_.Dimensions; }
  VIZLET_EXEC ValueType GetOrigin() const { return grid_.Origin; }
  VIZLET_EXEC ValueType GetSpacing() const { return grid_.Spacing; }

private:
  UniformGrid grid_;
  bool rotated_ = false;
};

/// Every combination of an x, a y and a z, with x running fastest: the points of a rectilinear grid.
template <ArrayPortal PortalX, ArrayPortal PortalY = PortalX, ArrayPortal PortalZ = PortalX>
struct ArrayPortalCartesianProduct {
  using ValueType = Vec<typename PortalX::ValueType, 3>;

  PortalX X;
  PortalY Y;
  PortalZ Z;

  VIZLET_EXEC Id3 GetDimensions() const {
    return {X.GetNumberOfValues(), Y.GetNumberOfValues(), Z.GetNumberOfValues()};
  }
  VIZLET_EXEC Id GetNumberOfValues() const {
    return X.GetNumberOfValues() * Y.GetNumberOfValues() * Z.GetNumberOfValues();
  }
  VIZLET_EXEC ValueType Get(Id index) const {
    VIZLET_CHECK_INDEX(index, GetNumberOfValues());
    return Get(LogicalIndex(index, GetDimensions()));
  }
  VIZLET_EXEC ValueType Get(const Id3& ijk) const { return {X.Get(ijk[0]), Y.Get(ijk[1]), Z.Get(ijk[2])}; }
};

/// Reads coordinates of any kind and precision as `T`, so that a worklet is compiled once for all.
template <std::floating_point T>
struct ArrayPortalAnyPoints {
  using ValueType = Vec<T, 3>;
  enum class Layout { Single, Double, Uniform, Rectilinear };

  Layout Kind = Layout::Single;
  Id Count = 0;
  const void* Points = nullptr;
  ArrayPortalUniformPoints<Float64> Uniform;
  ArrayPortalCartesianProduct<ArrayPortalBasic<const Float64>> Rectilinear;

  VIZLET_EXEC Id GetNumberOfValues() const { return Count; }
  VIZLET_EXEC ValueType Get(Id index) const {
    VIZLET_CHECK_INDEX(index, Count);
    if (Kind == Layout::Single) return static_cast<const Vec3f_32*>(Points)[index];
    if (Kind == Layout::Double) return static_cast<const Vec3f_64*>(Points)[index];
    return Kind == Layout::Uniform ? Uniform.Get(index) : Rectilinear.Get(index);
  }
  /// The point at each of `Lanes::Count` indices.
  VIZLET_EXEC Lanes3 GetLanes(const Id* indices) const {
    const auto gather = [](const auto& read) {
      return Lanes3(Lanes::Generate([&](IdComponent lane) -> Float64 { return read(lane, 0); }),
                    Lanes::Generate([&](IdComponent lane) -> Float64 { return read(lane, 1); }),
                    Lanes::Generate([&](IdComponent lane) -> Float64 { return read(lane, 2); }));
    };
    if (Kind == Layout::Single)
      return gather([&](IdComponent lane, Id axis) {
        return static_cast<const Float32*>(Points)[3 * indices[lane] + axis];
      });
    if (Kind == Layout::Double)
      return gather([&](IdComponent lane, Id axis) {
        return static_cast<const Float64*>(Points)[3 * indices[lane] + axis];
      });
    ValueType made[Lanes::Count];
    for (IdComponent lane = 0; lane < Lanes::Count; ++lane) made[lane] = Get(indices[lane]);
    return gather([&](IdComponent lane, IdComponent axis) { return made[lane][axis]; });
  }
  /// Starts loading a point that will be read soon.
  VIZLET_EXEC void Prefetch(Id index) const {
    if (Kind == Layout::Single) {
      PrefetchMemory(static_cast<const Float32*>(Points) + 3 * index + 1);
    } else if (Kind == Layout::Double) {
      PrefetchMemory(static_cast<const Float64*>(Points) + 3 * index);
      PrefetchMemory(static_cast<const Float64*>(Points) + 3 * index + 2);
    }
  }
  /// `Get` for a caller that knows the point's place in a grid too, which saves two divisions.
  VIZLET_EXEC ValueType Get(Id index, const Id3& ijk) const {
    if (Kind == Layout::Uniform) return Uniform.Get(ijk);
    if (Kind == Layout::Rectilinear) return Rectilinear.Get(ijk);
    return Get(index);
  }
};

}  // namespace vizlet::exec
