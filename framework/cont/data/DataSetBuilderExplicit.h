#pragma once

#include <vizlet/cont/data/DataSetBuilderStructured.h>

namespace vizlet::cont {

/// Makes data sets of cells that each name their points. Every list is a vector or an array.
struct VIZLET_EXPORT DataSetBuilderExplicit {
  using Values = detail::GivenValues;

  /// Cell `c` has the shape `shapes[c]` and the next `pointCounts[c]` entries of `connectivity`.
  static DataSet Create(const Values& points, const Values& shapes, const Values& pointCounts,
                        const Values& connectivity, const std::string& name = "coords");

  /// The same from each coordinate on its own, in `FloatDefault` as Viskores does.
  template <Arithmetic T>
  static DataSet Create(const std::vector<T>& x, const std::vector<T>& y, const std::vector<T>& z,
                        const Values& shapes, const Values& pointCounts, const Values& connectivity,
                        const std::string& name = "coords") {
    return Create(detail::JoinCoordinates<FloatDefault>(x, y, z), shapes, pointCounts, connectivity, name);
  }
  template <Arithmetic T>
  static DataSet Create(const std::vector<T>& x, const std::vector<T>& y, const Values& shapes,
                        const Values& pointCounts, const Values& connectivity,
                        const std::string& name = "coords") {
    return Create(detail::JoinCoordinates<FloatDefault>(x, y, {}), shapes, pointCounts, connectivity, name);
  }
  template <Arithmetic T>
  static DataSet Create(const std::vector<T>& x, const Values& shapes, const Values& pointCounts,
                        const Values& connectivity, const std::string& name = "coords") {
    return Create(detail::JoinCoordinates<FloatDefault>(x, {}, {}), shapes, pointCounts, connectivity, name);
  }

  /// Cells that all have one shape and size, as a `CellSetSingleType`.
  static DataSet Create(const Values& points, CellShapeTagGeneric shape, IdComponent pointsPerCell,
                        const Values& connectivity, const std::string& name = "coords");
  template <UInt8 Shape>
  static DataSet Create(const Values& points, CellShapeTag<Shape>, IdComponent pointsPerCell,
                        const Values& connectivity, const std::string& name = "coords") {
    return Create(points, CellShapeTagGeneric(Shape), pointsPerCell, connectivity, name);
  }
};

/// Collects points and cells one at a time.
class VIZLET_EXPORT DataSetBuilderExplicitIterative {
public:
  /// Forgets what was added, and names the coordinates.
  void Begin(const std::string& name = "coords");

  /// Adds a point and returns its id.
  Id AddPoint(const Vec3f& point);
  template <Arithmetic X, Arithmetic Y, Arithmetic Z = FloatDefault>
  Id AddPoint(X x, Y y, Z z = 0) {
    return AddPoint(Vec3f(x, y, z));
  }

  /// Adds a cell, with these points and any that `AddCellPoint` adds before the next.
  void AddCell(UInt8 shape, const std::vector<Id>& pointIds = {});
  void AddCell(UInt8 shape, const Id* pointIds, IdComponent count) {
    AddCell(shape, std::vector<Id>(pointIds, pointIds + count));
  }
  void AddCellPoint(Id pointId);

  /// The data set of all that was added.
  DataSet Create() const;

private:
  std::string name_ = "coords";
  std::vector<Vec3f> points_;
  std::vector<UInt8> shapes_;
  std::vector<IdComponent> pointCounts_;
  std::vector<Id> connectivity_;
};

}  // namespace vizlet::cont
