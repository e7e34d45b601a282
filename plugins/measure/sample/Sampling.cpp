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

/// The field `valid`, and then those that were sampled.
std::vector<Field> WithValidity(cont::SampledFields sampled, const plugin::Arguments& arguments) {
  if (cont::ComputeRanges(sampled.Grades)[0].Max == 0)
    arguments.Note(
        "every sample is outside the mesh; move them, or give a tolerance for a surface or a line");
  sampled.Fields.insert(sampled.Fields.begin(),
                        cont::make_FieldPoint("valid", AreFound<UInt8>(sampled.Grades)));
  return sampled.Fields;
}

/// The places whose cells, in the grid of the layers `wide`, are in the layers `own`.
ArrayHandle<Id> ListPlacesIn(const DataSet& grid, const RangeId& wide, const RangeId& own,
                             const cont::CoordinateSystem& places, const cont::SamplerOptions& options) {
  const auto sources = cont::AllocateArrayHandle<cont::SampleSource>(places.GetNumberOfPoints());
  cont::GradePlaces(cont::MeshSampler({grid}, options), places, sources);
  const Id inLayer = grid.GetNumberOfCells() / wide.Length();
  return cont::ListTrue(
      cont::Snapshot(cont::make_ArrayHandleTransform(sources, [=](const cont::SampleSource& source) {
        return source.Block >= 0 && own.Contains(wide.Min + source.Cell / inLayer);
      })));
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

Sampling::Sampling(const cont::DataTree& input, const plugin::Arguments& arguments, Float64 rounding,
                   Float64 lift)
    : arguments_(arguments),
      sampler_(GetMeshes(input), {.Tolerance = arguments.GetNumber("tolerance") + rounding, .Lift = lift}) {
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
  return comm::GetRank() > 0 ? std::vector<Field>() : WithValidity(sampled, arguments_);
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

DataSet AddColumnsOfSlabs(const DataSet& table, const plugin::Slabs& input,
                          const plugin::Arguments& arguments) {
  const cont::SamplerOptions options{.Tolerance = arguments.GetNumber("tolerance")};
  const cont::CoordinateSystem places = cont::GetPlaces(table);
  std::vector<DataSet> parts;
  const auto sample = [&](const RangeId& layers, const cont::CoordinateSystem& some) {
    const cont::SampledFields sampled =
        cont::SampleFields(cont::MeshSampler({input.Read(layers)}, options), some);
    DataSet& part = parts.emplace_back(cont::CellSetExplicit<>(), some);
    for (const Field& field : sampled.Fields) cont::AddFieldKeepingOthers(part, field);
    return sampled.Grades;
  };
  // The first row has what a place outside the grid gets.
  sample({0, 1}, {"outside", cont::make_ArrayHandle({Vec3f_64(Nan64())})});
  const auto rows = cont::AllocateArrayHandle<Id>(places.GetNumberOfPoints(), Id{0});
  const auto grades = cont::AllocateArrayHandle<UInt8>(places.GetNumberOfPoints(), UInt8{0});
  Id next = 1;
  for (const RangeId& own : input.List()) {
    // With a layer more on each side, a place near a seam goes to the cell that the whole grid would give it.
    const RangeId wide(Max<Id>(own.Min - 1, 0), Min(own.Max + 1, input.GetExtent().PointDimensions[2] - 1));
    const ArrayHandle<Id> found = ListPlacesIn(input.ReadMesh(wide), wide, own, places, options);
    if (found.GetNumberOfValues() == 0) continue;
    const ArrayHandle<UInt8> ownGrades = sample(wide, cont::GatherPoints(places, found));
    Id* const row = rows.GetWritePointer();
    UInt8* const grade = grades.GetWritePointer();
    for (const UInt8* ownGrade = ownGrades.GetReadPointer(); const Id place : found.ReadSpan())
      std::tie(row[place], grade[place]) = std::tuple(next++, *ownGrade++);
  }
  DataSet chosen;
  cont::MapPointFields(cont::Append(parts), rows, chosen);
  return WithColumns(table, WithValidity({chosen.GetFields(), grades, {}}, arguments));
}

plugin::DataRequest NeedsSampledFields(const plugin::DataRequest& wanted, const plugin::Settings&) {
  if (!wanted.Fields) return {};
  std::vector<std::string> names = *wanted.Fields;
  for (const std::string& name : *wanted.Fields) {
    if (name.find_first_of("*?\\") != std::string::npos) return {};
    // A field whose name is taken gets an ending such as `_cell` or `_2`, which depends on its namesakes.
    for (std::size_t end = 0; (end = name.find('_', end + 1)) != std::string::npos;) {
      const std::string ending = name.substr(end + 1);
      if (ending.starts_with("cell") || ParseIndex(ending)) names.push_back(name.substr(0, end) + '*');
    }
  }
  return {.Fields = std::move(names)};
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
