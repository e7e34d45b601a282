#pragma once

#include <string>

#include <vizlet/cont/array/ArrayHandleCartesianProduct.h>
#include <vizlet/cont/array/ArrayHandleUniformPointCoordinates.h>
#include <vizlet/cont/array/UnknownArrayHandle.h>
#include <vizlet/core/Bounds.h>

namespace vizlet::cont {

enum class CoordinatesKind { Uniform, Rectilinear, Explicit };

/// The storage of a rectilinear grid's points.
using StorageTagRectilinear = StorageTagCartesianProduct<StorageTagBasic, StorageTagBasic, StorageTagBasic>;
using StorageListCoordinates = List<StorageTagBasic, StorageTagUniformPoints, StorageTagRectilinear>;
/// The storage tried for a type-erased array when no list is named.
using StorageListCommon = StorageListCoordinates;

/// Coordinates of any kind, read through one portal.
struct StorageTagAnyPoints {};

/// Where a data set's points are: on a uniform grid, on a rectilinear one, or each given explicitly.
/// Like a field, it keeps the values that it was given.
class VIZLET_EXPORT CoordinateSystem {
public:
  /// No points.
  CoordinateSystem();
  /// Takes any array of three numbers to a point. Integers become doubles.
  CoordinateSystem(std::string name, const UnknownArrayHandle& points);
  /// A uniform grid in double precision.
  CoordinateSystem(std::string name, const UniformGrid& grid);
  /// A uniform grid in single precision.
  CoordinateSystem(std::string name, const Id3& dimensions, const Vec3f& origin = Vec3f(0),
                   const Vec3f& spacing = Vec3f(1));
  /// A rectilinear grid, in single precision only if all three axes are.
  CoordinateSystem(std::string name, const UnknownArrayHandle& x, const UnknownArrayHandle& y,
                   const UnknownArrayHandle& z);

  const std::string& GetName() const { return name_; }
  CoordinatesKind GetKind() const;
  /// `Float32` or `Float64`.
  ScalarType GetComponentType() const { return points_.GetComponentType(); }
  Id GetNumberOfPoints() const { return points_.GetNumberOfValues(); }
  Id GetNumberOfValues() const { return GetNumberOfPoints(); }
  /// The box around the finite coordinates.
  Bounds GetBounds() const;
  /// The same as a range for each axis.
  Vec<Range, 3> GetRange() const {
    const Bounds bounds = GetBounds();
    return {bounds.X, bounds.Y, bounds.Z};
  }
  ArrayHandle<Range> GetRangeAsArrayHandle() const {
    return make_ArrayHandle(GetRange().GetPointer(), 3, CopyFlag::On);
  }

  /// The points as they are stored. A worklet that is given these is compiled six times.
  UncertainArrayHandle<TypeListFieldVec3, StorageListCoordinates> GetData() const;
  /// The points of any kind as one array type, so that a worklet is compiled once.
  ArrayHandle<Vec3f_64, StorageTagAnyPoints> GetPoints() const;
  ArrayHandle<Vec3f, StorageTagAnyPoints> GetDataAsMultiplexer() const;

  /// The description of a uniform grid, and one axis of a rectilinear one. Each throws `ErrorBadType`
  /// for another kind.
  UniformGrid GetUniformGrid() const;
  UnknownArrayHandle GetAxis(IdComponent axis) const;

  /// Prints one line with the name and points: only three from each end, unless `full`.
  void PrintSummary(std::ostream& out, bool full = false) const;

private:
  std::string name_;
  UnknownArrayHandle points_;
};

/// The coordinate system of a vector's points. It always keeps its own.
template <Arithmetic T>
CoordinateSystem make_CoordinateSystem(std::string name, std::vector<Vec<T, 3>> points,
                                       CopyFlag = CopyFlag::On) {
  return {std::move(name), make_ArrayHandleMove(std::move(points))};
}

template <std::floating_point T>
class Storage<Vec<T, 3>, StorageTagAnyPoints> {
public:
  using ReadPortalType = exec::ArrayPortalAnyPoints<T>;

  Storage() = default;
  explicit Storage(const CoordinateSystem& coordinates) : count_(coordinates.GetNumberOfPoints()) {
    if (coordinates.GetKind() == CoordinatesKind::Uniform) {
      kind_ = Layout::Uniform;
      grid_ = coordinates.GetUniformGrid();
    } else if (coordinates.GetKind() == CoordinatesKind::Rectilinear) {
      kind_ = Layout::Rectilinear;
      const auto axis = [&](IdComponent index) {
        return coordinates.GetAxis(index).ConvertTo(ScalarType::Float64).GetComponents<Float64>();
      };
      axes_ = {axis(0), axis(1), axis(2)};
    } else {
      kind_ = coordinates.GetComponentType() == ScalarType::Float32 ? Layout::Single : Layout::Double;
      points_ = coordinates.GetData().GetBuffer();
    }
  }

  Id GetNumberOfValues() const { return count_; }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {kind_, count_, points_.Read(device, token), exec::ArrayPortalUniformPoints<Float64>(grid_),
            axes_.Read(device, token)};
  }

private:
  using Layout = typename ReadPortalType::Layout;

  Layout kind_ = Layout::Single;
  Id count_ = 0;
  Buffer points_;
  UniformGrid grid_;
  Storage<Vec3f_64, StorageTagRectilinear> axes_;
};

}  // namespace vizlet::cont

#define VIZLET_DEFAULT_STORAGE_LIST ::vizlet::cont::StorageListCommon
