#include <vizlet/pipeline/ranks/Rows.h>

#include <algorithm>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/MapFields.h>

namespace vizlet::pipeline::detail {

Ids CountFrom(Id first, Id count) {
  return Tabulate<Id>(count, [first](Id i) { return first + i; });
}

cont::ArrayHandle<UInt8> MakeFlags(Id count, UInt8 value) {
  return Tabulate<UInt8>(count, [value](Id) { return value; });
}

Ids GatherIds(const Ids& values, const Ids& indices) {
  return cont::Gather(values, indices).GetComponents<Id>();
}

cont::UnknownArrayHandle JoinArrays(const Arrays& arrays) {
  if (arrays.size() == 1) return arrays[0];
  if (IsNumeric(arrays[0].GetComponentType())) return cont::Concatenate(arrays);
  std::vector<std::string> texts;
  for (const cont::UnknownArrayHandle& array : arrays)
    texts.insert(texts.end(), array.GetStrings().begin(), array.GetStrings().end());
  return cont::UnknownArrayHandle(std::move(texts), arrays[0].GetNumberOfComponents());
}

Arrays GetArrays(const cont::DataSet& mesh, Association place) {
  Arrays arrays;
  for (const cont::Field& field : mesh.GetFields()) {
    if (field.GetAssociation() == place) arrays.push_back(field.GetData());
  }
  return arrays;
}

cont::DataSet WithChangedFields(cont::DataSet structure, const cont::DataSet& mesh,
                                const std::function<cont::UnknownArrayHandle(const cont::Field&)>& change) {
  structure.SetPolygonal(mesh.IsPolygonal());
  structure.SetHasJumps(mesh.HasJumps());
  for (const cont::Field& field : mesh.GetFields())
    structure.AddField(IsOnMesh(field) ? field.WithData(change(field)) : field);
  return structure;
}

bool HasGhostFlag(const cont::DataSet& mesh, Association place, UInt8 bits) {
  const cont::ArrayHandle<UInt8> flags = mesh.GetGhostFlags(place);
  return std::ranges::any_of(flags.ReadSpan(), [bits](UInt8 flag) { return (flag & bits) != 0; });
}

std::vector<Bounds> GetOthersBoxes(const cont::DataSet& share) {
  std::vector<Bounds> boxes = comm::AllGather(share.GetCoordinateSystem().GetBounds());
  boxes[comm::GetRank()] = {};
  return boxes;
}

std::map<int, Ids> ListInBoxes(const cont::CoordinateSystem& points, const std::vector<Bounds>& boxes) {
  const Bounds own = points.GetBounds();
  const auto places = points.GetPoints();
  const auto place = places.ReadPortal();
  std::map<int, Ids> lists;
  for (int rank = 0; rank < std::ssize(boxes); ++rank) {
    if (!own.Intersection(boxes[rank]).IsNonEmpty()) continue;
    const Ids inside = ListIf(points.GetNumberOfPoints(),
                              [&, box = boxes[rank]](Id i) { return box.Contains(place.Get(i)); });
    if (inside.GetNumberOfValues() > 0) lists[rank] = inside;
  }
  return lists;
}

}  // namespace vizlet::pipeline::detail
