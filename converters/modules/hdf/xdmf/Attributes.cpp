#include <algorithm>

#include <vizlet/cont/detail/UnreadNotes.h>
#include <vizlet/core/Text.h>
#include <vizlet/plugin/Selection.h>

#include "converters/build/Cells.h"
#include "converters/build/Unread.h"
#include "converters/modules/common/SolverFields.h"
#include "converters/modules/hdf/xdmf/Grids.h"

namespace vizlet::converters::detail::xdmf {
namespace {

bool IsSet(const Node& node) { return SameWord(node.Xml->Name, "Set"); }

/// In lower case.
std::string GetCentre(const Node& node) {
  const std::string centre = Lowered(IsSet(node) ? node.Get("SetType", "Type") : node.Get("Center"));
  return centre.empty() || centre == "point" ? "node" : centre;
}

/// How many components an item has on `count` points or cells.
Id CountComponents(const Item& item, Id count, const std::string& type, const char* noun) {
  const Id total = item.GetCount();
  if (total == count) return count == 0 && item.Shape.size() > 1 ? std::max<Id>(item.Shape.back(), 1) : 1;
  const Id components = count > 0 && total % count == 0 ? total / count : 0;
  Id leading = 1;
  for (const Id length : item.Shape) {
    if (leading == count && components > 0) return components;
    leading *= length;
  }
  // A flat list can be divided only by what its type says.
  const bool isFlat = std::ranges::count(item.Shape, total) > 0;
  const bool fitsType = type == "vector"    ? components == 2 || components == 3
                        : type == "tensor"  ? components == 4 || components == 9
                        : type == "tensor6" ? components == 6
                                            : type == "matrix" && components > 0;
  if (!isFlat || !fitsType) Fail("it has {} values for {} {}", h5::Show(item.Shape), count, noun);
  return components;
}

/// XDMF has the upper triangle row by row.
Field WithTensorOrder(Field field) {
  constexpr IdComponent order[] = {0, 3, 5, 1, 4, 2};
  field.SetData(PickComponents(field.GetData(), order));
  field.SetComponentNames({"XX", "YY", "ZZ", "XY", "YZ", "XZ"});
  return field;
}

void AddAttribute(ItemReader& items, const Node& node, const Field& form, DataSet& data) {
  const Item item = items.ReadOnly(node);
  const std::string type = Lowered(node.Get("AttributeType", "Type"));
  const Id count = form.IsPointField() ? data.GetNumberOfPoints() : data.GetNumberOfCells();
  // ParaView's XDMF 2 writer leaves the cell arrays of a flat grid empty.
  if (form.IsCellField() && item.GetCount() == 0 && count > 0 && data.GetCellSet().GetGridDimension() > 0)
    return LeaveUnread(Describe(form) + ", which has no values in the file");
  const Id components = !form.IsWholeDataSetField()
                            ? CountComponents(item, count, type, form.IsPointField() ? "points" : "cells")
                        : item.Shape.size() > 1 ? std::max<Id>(item.Shape.back(), 1)
                                                : 1;
  if (components > MostComponents) Fail("it has more than the limit of {} components", MostComponents);
  Field field = form.WithData(Regroup(item.Values, components));
  const bool isNumeric = IsNumeric(field.GetComponentType());
  if (type == "tensor6" && components == 6 && isNumeric) field = WithTensorOrder(field);
  if (node.Get("Active") == "1" && isNumeric && !field.IsWholeDataSetField()) {
    field.SetRole(FieldRole::Scalars, type == "scalar");
    field.SetRole(FieldRole::Vectors, type == "vector" && components == 3);
    field.SetRole(FieldRole::Tensors, type.starts_with("tensor") && (components == 6 || components == 9));
  }
  field.SetRole(FieldRole::GlobalIds, type == "globalid" && components == 1 && isNumeric);
  AddFileField(data, field);
}

/// A set becomes a field that is 1 for its members.
void AddSet(ItemReader& items, const Node& node, const Field& form, DataSet& data) {
  const Id count = form.IsPointField() ? data.GetNumberOfPoints() : data.GetNumberOfCells();
  if (data.GetCellSet().GetKind() == cont::CellSetKind::Structured && count > Id{1} << 28)
    return LeaveUnread(fmt::format("the set {} of a grid so large", Quoted(form.GetName())));
  const auto members = items.ReadOnly(node, ScalarType::Int64).Values.GetComponents<Id>();
  const NewArray flags(ScalarType::Bit, count);
  std::fill_n(flags.As<bool>(), count, false);
  for (const Id member : members.ReadSpan()) {
    if (member < 0 || member >= count)
      Fail("it has the member {}, but there are {}, numbered from 0", member, count);
    flags.As<bool>()[member] = true;
  }
  AddFileField(data, form.WithData(flags.Array));
  for (const Node* attribute : node.List("Attribute"))
    LeaveUnread(fmt::format("the attribute {} of the set {}", Quoted(attribute->Get("Name")),
                            Quoted(form.GetName())));
}

}  // namespace

Nodes ListFieldNodes(const Node& grid) {
  Nodes nodes = grid.List("Attribute");
  std::ranges::copy(grid.List("Set"), std::back_inserter(nodes));
  return nodes;
}

Field GetFieldForm(const Node& node) {
  const std::string centre = !IsFunction(node)                  ? GetCentre(node)
                             : node.Get("ElementDegree") == "0" ? "cell"
                                                                : "node";
  const std::string name = node.Get("Name");
  Field form(name.empty() ? "unnamed" : name,
             centre == "node"   ? Association::Points
             : centre == "cell" ? Association::Cells
                                : Association::WholeDataSet,
             UnknownArrayHandle(ScalarType::Float64, 1));
  form.SetUnits(node.Get("Units"));
  return form;
}

void AddFields(ItemReader& items, const Nodes& nodes, const DataRequest& request, DataSet& data) {
  for (const Node* node : nodes) {
    const Field form = GetFieldForm(*node);
    if (IsFunction(*node) || !plugin::WantsField(request, form)) continue;
    const std::string what =
        fmt::format("the {} {}", IsSet(*node) ? "set" : "attribute", Quoted(form.GetName()));
    const std::string centre = GetCentre(*node);
    if (form.IsWholeDataSetField() && (IsSet(*node) || (centre != "grid" && centre != "other"))) {
      LeaveUnread(
          fmt::format("{}, which is on each {}{}", what, Quoted(centre), cont::detail::OfOriginalMesh));
      continue;
    }
    InContext(what, [&] { (IsSet(*node) ? AddSet : AddAttribute)(items, *node, form, data); });
  }
  data = WithFunctions(items, nodes, request, data);
}

}  // namespace vizlet::converters::detail::xdmf
