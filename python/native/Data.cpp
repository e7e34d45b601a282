// Fields, meshes and trees. Each is validated as it is made, and none can be changed.
#include <vizlet/cont/Components.h>
#include <vizlet/cont/Winding.h>
#include <vizlet/cont/data/Validate.h>
#include <vizlet/core/CellTypes.h>

#include "converters/build/Partitions.h"
#include "converters/build/Polygonal.h"
#include "converters/build/VtkForms.h"
#include "converters/xml/Assembly.h"
#include "python/native/Native.h"

namespace vizlet::python {
namespace {

namespace build = converters::detail;
using cont::DataSet;
using cont::DataTree;
using cont::Field;
using converters::VtkKind;
using Extent = std::array<Int32, 6>;
using Triple = std::array<Float64, 3>;

constexpr int RoleCount = static_cast<int>(cont::FieldRole::ProcessIds) + 1;

Field MakeField(py::handle name, Field::Association place, py::handle values, IdComponent components,
                py::handle componentNames, py::handle units, const std::vector<int>& roles, bool isId) {
  Field field(ToText(name), place, CopyValues(values, components));
  field.SetComponentNames(ToTexts(componentNames));
  field.SetUnits(ToText(units));
  field.SetIdType(isId && field.GetComponentType() == cont::ScalarType::Int64);
  for (const int number : roles) {
    if (const auto role = static_cast<cont::FieldRole>(number);
        number < RoleCount && build::VtkAllowsRole(field, role))
      field.SetRole(role);
  }
  return field;
}

std::vector<int> ListRoles(const Field& field) {
  std::vector<int> roles;
  for (int number = 0; number < RoleCount; ++number) {
    if (const auto role = static_cast<cont::FieldRole>(number);
        field.HasRole(role) && build::VtkAllowsRole(field, role))
      roles.push_back(number);
  }
  return roles;
}

DataSet Validated(const DataSet& mesh) {
  const Unlocked unlocked;
  cont::Validate(mesh);
  return mesh;
}

cont::UnknownCellSet MakeGridCells(const Extent& extent) {
  return cont::UnknownCellSet(build::MakeExtent(extent));
}

DataSet MakeImage(const Extent& extent, const Triple& origin, const Triple& spacing,
                  const std::array<Float64, 9>& direction) {
  const cont::UnknownCellSet cells = MakeGridCells(extent);
  const UniformGrid grid{cells.GetExtent().PointDimensions, std::bit_cast<Vec3f_64>(origin),
                         std::bit_cast<Vec3f_64>(spacing), std::bit_cast<Vec<Vec3f_64, 3>>(direction),
                         cells.GetExtent().Start};
  return Validated({cells, {build::PointsName, grid}});
}

build::Lists CopyLists(const py::sequence& pair) {
  build::Lists lists{CopyIndices(pair[0]), CopyIndices(pair[1])};
  const Unlocked unlocked;
  cont::ValidateOffsets(lists.Offsets, lists.Items.GetNumberOfValues(), "cell");
  return lists;
}

py::tuple LendLists(const build::Lists& given) {
  const build::Lists lists = build::WithOneWidth(given);
  return py::make_tuple(ToPython(lists.Offsets), ToPython(lists.Items));
}

DataSet MakePolygonal(py::handle points, const py::sequence& groups) {
  return Validated(build::MakePolygonal(CopyValues(points), {CopyLists(groups[0]), CopyLists(groups[1]),
                                                             CopyLists(groups[2]), CopyLists(groups[3])}));
}

DataSet MakeUnstructured(py::handle points, py::handle types, const py::sequence& cells,
                         const py::sequence& faces) {
  const cont::CoordinateSystem coordinates(build::PointsName, CopyValues(points));
  const auto shapes = CopyValues(types).GetComponents<UInt8>();
  const build::Lists lists = CopyLists(cells);
  if (lists.GetCount() != shapes.GetNumberOfValues())
    throw cont::ErrorBadValue(
        fmt::format("there are {} cell types for {} cells", shapes.GetNumberOfValues(), lists.GetCount()));
  cont::PolyhedronFaces polyhedra;
  if (faces.size() == 3)
    polyhedra = {{}, CopyIndices(faces[0]), CopyIndices(faces[1]), CopyIndices(faces[2])};
  return Validated(
      {build::MakeCells(coordinates.GetNumberOfPoints(), shapes, lists, polyhedra), coordinates});
}

py::tuple LendFaces(const cont::PolyhedronFaces& faces) {
  if (faces.IsEmpty()) return py::tuple();
  return py::make_tuple(ToPython(faces.CellOffsets), ToPython(faces.FaceOffsets),
                        ToPython(faces.Connectivity));
}

/// From VTK's layout before 9.4: where each cell's faces start in `streams`, or -1. A stream is the number of
/// faces, and then each face's size and points.
py::tuple ReadFaceStreams(py::handle starts, py::handle streams) {
  const cont::ArrayHandleIndices firsts = CopyIndices(starts);
  const cont::ArrayHandleIndices numbers = CopyIndices(streams);
  const auto first = firsts.ReadPortal();
  const auto stream = numbers.ReadPortal();
  const Id size = stream.GetNumberOfValues();
  build::FacesBuilder faces;
  for (Id cell = 0; cell < first.GetNumberOfValues(); ++cell) {
    const Id begin = std::max<Id>(first.Get(cell), 0);
    Id end = begin;
    if (first.Get(cell) >= 0 && begin < size) {
      for (Id left = stream.Get(end++); left > 0 && end < size; --left)
        end += 1 + std::clamp<Id>(stream.Get(end), 0, size);
    }
    faces.AddCell(stream, begin, end);
  }
  return LendFaces(faces.Finish());
}

DataSet WithFields(DataSet mesh, const std::vector<Field>& fields, bool replaces) {
  for (const Field& field : fields) replaces ? mesh.AddField(field) : build::AddFileField(mesh, field);
  if (!replaces && !mesh.IsTable()) build::KeepLonePointCell(mesh);
  for (const Field& field : fields) {
    const Id wanted = field.IsPointField() ? mesh.GetNumberOfPoints() : mesh.GetNumberOfCells();
    if (!field.IsWholeDataSetField() && field.GetNumberOfValues() != wanted) {
      throw cont::ErrorBadValue(fmt::format("{} has {} values for {} {}", build::Describe(field),
                                            field.GetNumberOfValues(), wanted,
                                            field.IsPointField() ? "points" : "cells"));
    }
  }
  return mesh;
}

DataSet WithPoints(DataSet mesh, py::handle points) {
  if (mesh.GetCellSet().GetKind() != cont::CellSetKind::Structured)
    mesh.SetCellSet(cont::WithoutBoxShapes(mesh.GetCellSet()));
  mesh.AddCoordinateSystem(build::PointsName, CopyValues(points));
  return Validated(mesh);
}

DataTree MakeGroup(const std::vector<DataTree>& blocks, py::handle names, const std::vector<Field>& fields) {
  DataTree group;
  group.Blocks = blocks;
  for (std::size_t i = 0; const std::string& name : ToTexts(names)) group.Blocks.at(i++).Name = name;
  group.Fields = fields;
  return group;
}

void BindField(py::module_& module) {
  py::enum_<Field::Association>(module, "Place", py::module_local())
      .value("any", Field::Association::Any)
      .value("whole", Field::Association::WholeDataSet)
      .value("points", Field::Association::Points)
      .value("cells", Field::Association::Cells);
  py::class_<Field>(module, "Field", py::module_local())
      .def(py::init(&MakeField))
      .def_property_readonly("name", [](const Field& field) { return ToPython(field.GetName()); })
      .def_property_readonly("place", &Field::GetAssociation)
      .def_property_readonly("size", &Field::GetNumberOfValues)
      .def_property_readonly("components", &Field::GetNumberOfComponents)
      .def_property_readonly("type",
                             [](const Field& field) { return cont::GetName(field.GetComponentType()); })
      .def_property_readonly("component_names",
                             [](const Field& field) { return ToPython(field.GetComponentNames()); })
      .def_property_readonly("units", [](const Field& field) { return ToPython(field.GetUnits()); })
      .def_property_readonly("roles", ListRoles)
      .def_property_readonly("is_id", &Field::HasIdType)
      .def("values", [](const Field& field) { return ToPython(field.GetData()); });
}

void BindMesh(py::module_& module) {
  py::class_<DataSet>(module, "Mesh", py::module_local())
      .def(py::init())
      .def_static("image", MakeImage)
      .def_static("rectilinear",
                  [](const Extent& extent, py::handle x, py::handle y, py::handle z) {
                    return Validated({MakeGridCells(extent),
                                      {build::PointsName, CopyValues(x), CopyValues(y), CopyValues(z)}});
                  })
      .def_static("structured",
                  [](const Extent& extent, py::handle points) {
                    return Validated({MakeGridCells(extent), {build::PointsName, CopyValues(points)}});
                  })
      .def_static("polygonal", MakePolygonal)
      .def_static("unstructured", MakeUnstructured)
      .def_property_readonly("kind",
                             [](const DataSet& mesh) {
                               constexpr std::array kinds{"uniform grid",      "rectilinear grid",
                                                          "structured grid",   "polygonal data",
                                                          "unstructured grid", "table"};
                               return kinds.at(static_cast<std::size_t>(converters::GetVtkKind(mesh)));
                             })
      .def_property_readonly("n_points", &DataSet::GetNumberOfPoints)
      .def_property_readonly("n_cells", &DataSet::GetNumberOfCells)
      .def_property_readonly("fields", [](const DataSet& mesh) { return mesh.GetFields(); })
      .def("extent",
           [](const DataSet& mesh) { return build::VtkGrid(mesh, converters::GetVtkKind(mesh)).Extent; })
      .def("placement",
           [](const DataSet& mesh) {
             const UniformGrid grid = build::VtkGrid(mesh, VtkKind::Image).Placement;
             return std::tuple(std::bit_cast<Triple>(grid.Origin), std::bit_cast<Triple>(grid.Spacing),
                               std::bit_cast<std::array<Float64, 9>>(grid.Direction));
           })
      .def("axis",
           [](const DataSet& mesh, std::size_t axis) {
             return ToPython(build::VtkGrid(mesh, VtkKind::RectilinearGrid).Axes.at(axis));
           })
      .def("points", [](const DataSet& mesh) { return ToPython(build::GetExplicitPoints(mesh)); })
      .def("cells",
           [](const DataSet& mesh) {
             const cont::UnknownCellSet cells = cont::TurnUpright(mesh.GetCellSet(), mesh);
             return py::make_tuple(ToPython(cells.GetShapes()), LendLists(build::GetCellLists(cells)));
           })
      .def("faces", [](const DataSet& mesh) { return LendFaces(mesh.GetCellSet().GetPolyhedronFaces()); })
      .def("face_streams",
           [](const DataSet& mesh) { return LendLists(build::GetFaceStreams(mesh.GetCellSet(), false)); })
      .def("sort_polygonal",
           [](const DataSet& mesh) {
             const build::SortedPolygonal sorted(mesh);
             py::list groups;
             for (const build::Lists& group : sorted.Groups) groups.append(LendLists(group));
             return py::make_tuple(sorted.Data, groups);
           })
      .def("name_components", [](const DataSet& mesh,
                                 const Field& field) { return ToPython(cont::NameComponents(field, mesh)); })
      .def("with_fields", WithFields)
      .def("with_points", WithPoints);
  module.def("read_face_streams", ReadFaceStreams);
  module.def("count_cell_points", [](UInt8 type) {
    const CellTypeInfo info = GetCellTypeInfo(type);
    return info.IsVariable ? std::nullopt : std::optional(info.PointCount);
  });
}

void BindTree(py::module_& module) {
  py::class_<DataTree>(module, "Tree", py::module_local())
      .def(py::init([](const DataSet& leaf) { return DataTree(leaf); }))
      .def_static("group", MakeGroup)
      .def_property_readonly("name", [](const DataTree& tree) { return ToPython(tree.Name); })
      .def_property_readonly("leaf", [](const DataTree& tree) { return tree.Leaf; })
      .def_property_readonly("blocks", [](const DataTree& tree) { return tree.Blocks; })
      .def_property_readonly("fields", [](const DataTree& tree) { return tree.Fields; })
      .def_property_readonly("unread", [](const DataTree& tree) { return ToPython(tree.Unread); })
      .def("leaves", &DataTree::GetLeaves)
      .def("bounds",
           [](const DataTree& tree) {
             const Bounds box = tree.GetBounds();
             return std::array{box.X.Min, box.X.Max, box.Y.Min, box.Y.Max, box.Z.Min, box.Z.Max};
           })
      .def("with_leaves",
           [](const DataTree& tree, const std::vector<DataSet>& leaves) {
             std::size_t next = 0;
             DataTree changed = tree.MapLeaves([&](const DataSet&) { return leaves.at(next++); });
             changed.Unread = tree.Unread;
             return changed;
           })
      .def("join_pieces",
           [](const DataTree& group) { return build::JoinParts(group, build::PartsAre::Pieces); })
      .def("arrange", [](DataTree collection, py::handle assembly) {
        build::ArrangeByAssembly(collection, ToText(assembly));
        return collection;
      });
}

}  // namespace

void BindData(py::module_& module) {
  BindField(module);
  BindMesh(module);
  BindTree(module);
}

}  // namespace vizlet::python
