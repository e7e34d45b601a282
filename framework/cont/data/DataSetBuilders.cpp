#include <vizlet/cont/array/ConvertNumComponentsToOffsets.h>
#include <vizlet/cont/data/DataSetBuilderExplicit.h>

namespace vizlet::cont {

namespace {

DataSet MakeGrid(const Id3& points, const CoordinateSystem& coordinates) {
  if (points[0] < 1 || points[1] < 1 || points[2] < 1 ||
      points[0] * points[1] * points[2] != coordinates.GetNumberOfPoints()) {
    throw ErrorBadValue("cannot make a grid of " + std::to_string(points[0]) + " x " +
                        std::to_string(points[1]) + " x " + std::to_string(points[2]) + " points from " +
                        std::to_string(coordinates.GetNumberOfPoints()) +
                        " coordinates; each axis needs a point, and each point its place");
  }
  return {UnknownCellSet(GridExtent{points}), coordinates};
}

template <Arithmetic T>
ArrayHandle<T> NumbersAs(const UnknownArrayHandle& values) {
  return values.ConvertTo(ScalarTypeOf<T>()).template GetComponents<T>();
}

}  // namespace

DataSet DataSetBuilderUniform::Create(const Id3& points, const Vec3f& origin, const Vec3f& spacing,
                                      const std::string& name) {
  for (IdComponent axis = 0; axis < 3; ++axis) {
    if (points[axis] > 1 && !(spacing[axis] > 0)) {
      throw ErrorBadValue("cannot make a uniform grid with a spacing of " + std::to_string(spacing[axis]) +
                          "; it must be above 0");
    }
  }
  return MakeGrid(points, CoordinateSystem(name, points, origin, spacing));
}

DataSet DataSetBuilderRectilinear::Create(const Axis& x, const std::string& name) {
  return Create(x, std::vector{0.0F}, name);
}

DataSet DataSetBuilderRectilinear::Create(const Axis& x, const Axis& y, const std::string& name) {
  return Create(x, y, std::vector{0.0F}, name);
}

DataSet DataSetBuilderRectilinear::Create(const Axis& x, const Axis& y, const Axis& z,
                                          const std::string& name) {
  return MakeGrid({x.GetNumberOfValues(), y.GetNumberOfValues(), z.GetNumberOfValues()},
                  CoordinateSystem(name, NumbersAs<FloatDefault>(x), NumbersAs<FloatDefault>(y),
                                   NumbersAs<FloatDefault>(z)));
}

DataSet DataSetBuilderCurvilinear::Create(const Points& points, const Id3& dimensions,
                                          const std::string& name) {
  return MakeGrid(dimensions, CoordinateSystem(name, points));
}

DataSet DataSetBuilderExplicit::Create(const Values& points, const Values& shapes, const Values& pointCounts,
                                       const Values& connectivity, const std::string& name) {
  CellSetExplicit<> cells;
  cells.Fill(points.GetNumberOfValues(), NumbersAs<UInt8>(shapes), NumbersAs<Id>(connectivity),
             ConvertNumComponentsToOffsets(pointCounts));
  return {cells, CoordinateSystem(name, points)};
}

DataSet DataSetBuilderExplicit::Create(const Values& points, CellShapeTagGeneric shape,
                                       IdComponent pointsPerCell, const Values& connectivity,
                                       const std::string& name) {
  CellSetSingleType<> cells;
  cells.Fill(points.GetNumberOfValues(), shape.Id, pointsPerCell, NumbersAs<Id>(connectivity));
  return {cells, CoordinateSystem(name, points)};
}

void DataSetBuilderExplicitIterative::Begin(const std::string& name) {
  *this = {};
  name_ = name;
}

Id DataSetBuilderExplicitIterative::AddPoint(const Vec3f& point) {
  points_.push_back(point);
  return std::ssize(points_) - 1;
}

void DataSetBuilderExplicitIterative::AddCell(UInt8 shape, const std::vector<Id>& pointIds) {
  shapes_.push_back(shape);
  pointCounts_.push_back(0);
  for (const Id pointId : pointIds) AddCellPoint(pointId);
}

void DataSetBuilderExplicitIterative::AddCellPoint(Id pointId) {
  if (shapes_.empty()) throw ErrorBadValue("AddCellPoint has no cell to add to; call AddCell first");
  connectivity_.push_back(pointId);
  ++pointCounts_.back();
}

DataSet DataSetBuilderExplicitIterative::Create() const {
  return DataSetBuilderExplicit::Create(points_, shapes_, pointCounts_, connectivity_, name_);
}

}  // namespace vizlet::cont
