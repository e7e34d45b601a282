#include "sample/Sampling.h"

namespace vizlet::measure {
namespace {

using cont::ArrayHandle;
using cont::DataSet;
using cont::Field;

std::vector<DataSet> GetMeshes(const cont::DataTree& input) {
  std::vector<DataSet> leaves = input.GetLeaves();
  std::erase_if(leaves, [](const DataSet& leaf) { return leaf.IsTable(); });
  return leaves;
}

template <Arithmetic T>
ArrayHandle<T> AreFound(const ArrayHandle<UInt8>& grades) {
  return cont::Snapshot(cont::make_ArrayHandleTransform(grades, [](UInt8 grade) -> T { return grade > 0; }));
}

/// Gives the cells that were found their numbers in the whole block.
void NumberSources(const std::vector<DataSet>& blocks, const cont::SampledFields& sampled) {
  std::vector<ArrayHandle<Id>> held;
  std::vector<const Id*> ids;
  ids.reserve(blocks.size());
  for (const DataSet& block : blocks)
    ids.push_back(held.emplace_back(comm::GetGlobalIds(block, Field::Association::Cells)).GetReadPointer());
  for (cont::SampleSource& source : sampled.Sources.WriteSpan()) {
    if (source.Block >= 0) source.Cell = ids.data()[source.Block][source.Cell];
  }
}

/// Gives the first rank the best sample of each place. The others send only those that they found.
void KeepBestOfRanks(const cont::CoordinateSystem& places, cont::SampledFields& sampled) {
  const bool isFirst = comm::GetRank() == 0;
  const ArrayHandle<Id> sent = isFirst ? ArrayHandle<Id>() : cont::ListTrue(AreFound<bool>(sampled.Grades));
  DataSet own(cont::CellSetExplicit<>(), isFirst ? places : cont::GatherPoints(places, sent));
  for (const Field& field : sampled.Fields)
    cont::AddFieldKeepingOthers(own, isFirst ? field : field.WithData(cont::Gather(field.GetData(), sent)));
  const auto received = comm::Gather(
      std::tuple(sent, cont::Gather(sampled.Grades, sent).GetComponents<UInt8>(),
                 cont::make_ArrayHandlePermutation(sent, sampled.Sources), isFirst ? DataSet() : own));
  if (!isFirst) return;

  std::vector<DataSet> parts{own};
  const ArrayHandle<Id> rows = cont::Snapshot(cont::ArrayHandleIndex(places.GetNumberOfPoints()));
  Id* row = rows.WriteSpan().data();
  UInt8* best = sampled.Grades.WriteSpan().data();
  cont::SampleSource* nearest = sampled.Sources.WriteSpan().data();
  Id next = places.GetNumberOfPoints();
  for (const auto& [ids, grades, sources, part] : received) {
    if (ids.GetNumberOfValues() == 0) continue;
    parts.push_back(part);
    const UInt8* grade = grades.ReadSpan().data();
    const cont::SampleSource* source = sources.ReadSpan().data();
    for (const Id place : ids.ReadSpan()) {
      if (*grade > best[place] || (*grade == best[place] && *source < nearest[place]))
        std::tie(row[place], best[place], nearest[place]) = std::tuple(next, *grade, *source);
      ++grade;
      ++source;
      ++next;
    }
  }
  DataSet chosen;
  cont::MapPointFields(cont::Append(parts), rows, chosen);
  sampled.Fields = chosen.GetFields();
}

}  // namespace

plugin::Parameter ToleranceParameter() {
  return plugin::NumberParameter(
      "tolerance", 0,
      "How far from the mesh a place may be, and still take the values of the nearest "
      "one in it. Surfaces and lines often need some.",
      {0, Infinity64()});
}

Float64 FindRounding(const std::vector<cont::CoordinateSystem>& lists) {
  Float64 reach = 0;
  for (const cont::CoordinateSystem& places : lists) {
    if (places.GetComponentType() != cont::ScalarType::Float32) continue;
    if (const Bounds bounds = places.GetBounds(); bounds.IsNonEmpty())
      reach = Max(reach, Magnitude(Max(Abs(bounds.MinCorner()), Abs(bounds.MaxCorner()))));
  }
  return 0x1p-23 * reach;
}

Sampling::Sampling(const cont::DataTree& input, const plugin::Arguments& arguments, Float64 rounding)
    : arguments_(arguments),
      sampler_(GetMeshes(input), {.Tolerance = arguments.GetNumber("tolerance") + rounding}) {
  // A tolerance reaches out of a slab, but not into a hole in the same grid.
  for (const DataSet& mesh : sampler_.GetBlocks()) {
    if (arguments.GetNumber("tolerance") > 0 && mesh.GetCellSet().GetGridDimension() > 0 &&
        cont::FindVisibleCells(mesh).GetNumberOfValues() > 0)
      comm::AskForWhole(mesh);
  }
}

std::vector<Field> Sampling::Read(const cont::CoordinateSystem& places) const {
  const bool isShared = comm::GetNumberOfRanks() > 1;
  cont::SampledFields sampled = cont::SampleFields(sampler_, places, isShared);
  if (isShared) {
    NumberSources(sampler_.GetBlocks(), sampled);
    KeepBestOfRanks(places, sampled);
  }
  if (comm::GetRank() > 0) return {};
  if (cont::ComputeRanges(sampled.Grades)[0].Max == 0)
    arguments_.Note(
        "every sample is outside the mesh; move them, or give a tolerance for a surface or a line");
  sampled.Fields.insert(sampled.Fields.begin(),
                        cont::make_FieldPoint("valid", AreFound<UInt8>(sampled.Grades)));
  return sampled.Fields;
}

std::vector<std::vector<Field>> Sampling::ReadEach(const std::vector<cont::CoordinateSystem>& lists) const {
  if (lists.size() == 1) return {Read(lists[0])};
  std::vector<ArrayHandle<Vec3f_64>> all;
  all.reserve(lists.size());
  for (const cont::CoordinateSystem& places : lists) all.push_back(cont::Snapshot(places.GetPoints()));
  std::vector samples(lists.size(), Read({"points", cont::Concatenate(all)}));
  Id first = 0;
  for (std::size_t list = 0; list < lists.size(); ++list) {
    const Id count = lists[list].GetNumberOfPoints();
    const auto rows =
        cont::Snapshot(cont::ArrayHandleCounting<Id>(std::exchange(first, first + count), 1, count));
    for (Field& field : samples[list]) field.SetData(cont::Gather(field.GetData(), rows));
  }
  return samples;
}

DataSet Sampling::AddColumns(const DataSet& table) const {
  return WithColumns(table, Read(cont::GetPlaces(table)));
}

DataSet WithColumns(DataSet table, const std::vector<Field>& samples) {
  for (const Field& field : samples)
    cont::AddFieldKeepingOthers(table, field.WithData(field.GetData(), Field::Association::WholeDataSet));
  return comm::GetRank() == 0 ? table : DataSet();
}

void AddPlaceColumns(const ArrayHandle<Vec3f_64>& places, DataSet& table) {
  for (IdComponent axis = 0; const char* name : {"x", "y", "z"})
    table.AddField(name, Field::Association::WholeDataSet,
                   cont::make_ArrayHandleExtractComponent(places, axis++));
}

}  // namespace vizlet::measure
