// A grid's dimensions, origin and spacing are written slowest axis first: z, y, x. Its axes come as x, y, z.
#include <algorithm>

#include <vizlet/cont/data/Validate.h>
#include <vizlet/core/Text.h>

#include "converters/build/Cells.h"
#include "converters/modules/hdf/xdmf/Grids.h"

namespace vizlet::converters::detail::xdmf {
namespace {

std::string GetGeometryType(const Node& geometry) {
  const std::string type = Lowered(geometry.Get("GeometryType", "Type"));
  return type.empty() ? "xyz" : type;
}

Nodes ListGeometryItems(const Node& geometry, std::size_t count) {
  Nodes items = geometry.List("DataItem");
  if (items.size() != count) Fail("it needs {} <DataItem>s, but has {}", count, items.size());
  return items;
}

UnknownArrayHandle ReadReals(ItemReader& items, const Node& item) {
  const UnknownArrayHandle values = items.Read(item).Values;
  return IsFloatingPoint(values.GetComponentType()) ? values : ConvertExactly(values, ScalarType::Float64);
}

UnknownArrayHandle ReadPoints(ItemReader& items, const Node& geometry) {
  const std::string type = GetGeometryType(geometry);
  std::vector<UnknownArrayHandle> columns;
  if (type == "xyz" || type == "xy") {
    const Item item = items.ReadOnly(geometry);
    const Id width = std::ssize(type);
    const bool hasOtherWidth = item.Shape.size() > 1 && item.Shape.back() == 5 - width;
    if (item.GetCount() % width != 0 || hasOtherWidth)
      Fail("it has {} values, but needs {} to a point", h5::Show(item.Shape), width);
    columns = {Regroup(IsNumeric(item.Values.GetComponentType())
                           ? item.Values
                           : ConvertExactly(item.Values, ScalarType::Float64),
                       width)};
  } else if (type == "x_y_z" || type == "x_y") {
    for (const Node* item : ListGeometryItems(geometry, type == "x_y" ? 2 : 3))
      columns.push_back(ReadReals(items, *item));
  } else {
    Fail("the type {} is not read, or does not go with the topology",
         Quoted(geometry.Get("GeometryType", "Type")));
  }
  if (type == "xy" || type == "x_y") {
    const Id count = columns[0].GetNumberOfValues();
    const NewArray zeros(columns[0].GetComponentType(), count);
    std::fill_n(zeros.Bytes, GetBytes(zeros.Array).size(), 0);
    columns.push_back(zeros.Array);
  }
  UnknownArrayHandle points = columns.size() == 1 ? columns[0] : Interlace(columns);
  const std::vector<Float64> origin = geometry.Xml->GetNumbers("Origin");
  if (std::ranges::count(origin, 0.0) == std::ssize(origin)) return points;
  const auto moved = points.ConvertTo(ScalarType::Float64).GetComponents<Float64>();
  for (std::size_t i = 0; Float64 & value : moved.WriteSpan()) {
    if (const std::size_t axis = i++ % 3; axis < origin.size()) value += origin[axis];
  }
  return Regroup(moved, 3);
}

UniformGrid ReadLattice(ItemReader& items, const Node& geometry, const Id3& size) {
  UniformGrid grid{.Dimensions = size};
  const Nodes parts = ListGeometryItems(geometry, 2);
  for (Vec3f_64* to : {&grid.Origin, &grid.Spacing}) {
    const std::vector<Float64> numbers = items.ReadNumbers(*parts[to == &grid.Origin ? 0 : 1]);
    if (numbers.size() != 3 && (numbers.size() != 2 || size[2] > 1))
      Fail("an origin or a spacing has {} numbers, but needs one for each axis", numbers.size());
    std::ranges::reverse_copy(numbers, to->GetPointer());
  }
  // Flat images are often given no thickness.
  for (IdComponent axis = 0; axis < 3; ++axis) {
    if (size[axis] == 1 && grid.Spacing[axis] == 0) grid.Spacing[axis] = 1;
  }
  return grid;
}

DataSet ReadStructured(ItemReader& items, const Node& topology, const Node& geometry) {
  const h5::Shape declared = ParseShape(topology.Get("Dimensions", "NumberOfElements"));
  if (declared.empty() || declared.size() > 3)
    Fail("a structured topology needs up to three Dimensions, but has {}", declared.size());
  h5::CountValues(declared);
  Id3 size(1);
  std::ranges::reverse_copy(declared, size.GetPointer());
  const std::string type = GetGeometryType(geometry);
  if (type.starts_with("origin_dxdy"))
    return {cont::UnknownCellSet(cont::GridExtent{size}), {PointsName, ReadLattice(items, geometry, size)}};
  if (!type.starts_with("vxvy"))
    return {cont::UnknownCellSet(cont::GridExtent{size}), {PointsName, ReadPoints(items, geometry)}};
  std::vector<UnknownArrayHandle> axes;
  for (const Node* item : ListGeometryItems(geometry, type == "vxvy" ? 2 : 3))
    axes.push_back(ReadReals(items, *item));
  if (axes.size() == 2)
    axes.push_back(UnknownArrayHandle(cont::make_ArrayHandle({0.0})).ConvertTo(axes[0].GetComponentType()));
  const Id3 held(axes[0].GetNumberOfValues(), axes[1].GetNumberOfValues(), axes[2].GetNumberOfValues());
  // ParaView's XDMF 3 writer declares the fastest axis first.
  if (held != size && h5::Shape{held[0], held[1], held[2]} != declared)
    Fail("its axes have {} points, but the topology has {}", h5::Show({held[2], held[1], held[0]}),
         h5::Show(declared));
  return {cont::UnknownCellSet(cont::GridExtent{held}), {PointsName, axes[0], axes[1], axes[2]}};
}

}  // namespace

DataSet ReadMesh(ItemReader& items, const Node& grid) {
  const Node* topology = grid.Find("Topology");
  const Node* geometry = grid.Find("Geometry");
  if (topology == nullptr || geometry == nullptr)
    Fail("it has no <{}>", topology == nullptr ? "Topology" : "Geometry");
  DataSet data;
  if (Lowered(topology->Get("TopologyType", "Type")).ends_with("mesh")) {
    data = InContext("the geometry", [&] { return ReadStructured(items, *topology, *geometry); });
  } else {
    const UnknownArrayHandle points = InContext("the geometry", [&] { return ReadPoints(items, *geometry); });
    data = {
        InContext("the topology", [&] { return ReadCells(items, *topology, points.GetNumberOfValues()); }),
        {PointsName, points}};
  }
  cont::Validate(data);
  return data;
}

}  // namespace vizlet::converters::detail::xdmf
