#include "statistics/Summary.h"

namespace vizlet::measure {
namespace {

using cont::Field;

/// Reads its batch twice, the second time from the cache, so that the spread is taken about the true mean.
struct SummarizeBatch : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn batch, ExecObject series, FieldOut summary);
  static constexpr Id BatchSize = 4096;

  VIZLET_EXEC void operator()(Id batch, const SeriesValues& series, Summary& result) const {
    const exec::ArrayPortalAnyNumbers& numbers = series.Values.Numbers;
    const bool isWide = series.Component != MagnitudeComponent &&
                        (numbers.Type == cont::ScalarType::Int64 || numbers.Type == cont::ScalarType::UInt64);
    Summary summary;
    summary.Least.Value = Infinity64();
    summary.Greatest.Value = -Infinity64();
    series.ForEach(batch, BatchSize, [&](Id index, Float64 value) {
      if (!IsFinite(value)) {
        ++summary.NotFinite;
        return;
      }
      ++summary.Count;
      summary.Total.Add(value);
      if (value > summary.Least.Value && value < summary.Greatest.Value) return;
      Extreme own{.Value = value, .Index = index};
      if (isWide) {
        const UInt64 bits =
            static_cast<const UInt64*>(numbers.Values)[index * series.Values.Width + series.Component];
        own.Rest = static_cast<Int64>(bits - own.GetRoundedBits());
      }
      if (value < summary.Least.Value || (value == summary.Least.Value && own.Rest < summary.Least.Rest))
        summary.Least = own;
      if (value > summary.Greatest.Value ||
          (value == summary.Greatest.Value && own.Rest > summary.Greatest.Rest))
        summary.Greatest = own;
    });
    Float64 spread = 0;
    series.ForEach(batch, BatchSize, [&, mean = summary.GetMean()](Id, Float64 value) {
      if (IsFinite(value)) spread += (value - mean) * (value - mean);
    });
    summary.Spread = spread;
    result = summary;
  }
};

/// A point's place, or the mean of a cell's points.
Vec3f_64 Locate(const cont::DataSet& block, const Field& field, Id index) {
  std::vector<Id> ids{index};
  if (field.IsCellField()) {
    ids.resize(static_cast<std::size_t>(block.GetCellSet().GetNumberOfPointsInCell(index)));
    block.GetCellSet().GetCellPointIds(index, ids.data());
  }
  const auto points = block.GetCoordinateSystem().GetPoints();
  Vec3f_64 sum(0);
  for (const Id id : ids) sum += points.ReadPortal().Get(id);
  return sum / static_cast<Float64>(ids.size());
}

std::string NameComponent(const Field& field, IdComponent component) {
  if (component == MagnitudeComponent) return "magnitude";
  if (field.GetNumberOfComponents() == 1) return {};
  const std::vector<std::string>& names = field.GetComponentNames();
  const std::string own = names.empty() ? "" : names[static_cast<std::size_t>(component)];
  return !own.empty() && own != "magnitude" && std::ranges::count(names, own) == 1
             ? own
             : std::to_string(component);
}

/// Summaries in the order in which their fields first come.
struct SummaryList {
  std::vector<FieldSummary> Rows;
  std::map<decltype(FieldSummary{}.GetKey()), std::size_t> Positions;

  void Include(const FieldSummary& added) {
    const auto [entry, isNew] = Positions.try_emplace(added.GetKey(), Rows.size());
    if (isNew) return Rows.push_back(added);
    Rows[entry->second].Numbers.Add(added.Numbers);
    Rows[entry->second].OnBoundary.Add(added.OnBoundary);
  }
};

void IncludeBlock(SummaryList& all, const cont::DataSet& block, const Counted& counted, Id number,
                  const std::string& name) {
  std::map<Field::Association, cont::ArrayHandle<Id>> globalIds;
  for (const Field& field : block.GetFields()) {
    const bool isWanted = name.empty() ? field.IsWholeDataSetField() == block.IsTable() &&
                                             field.GetName() != cont::GhostFieldName
                                       : field.GetName() == name;
    if (!isWanted || !cont::IsNumeric(field.GetComponentType())) continue;
    const Field::Association place = field.GetAssociation();
    const bool isOnMesh = !field.IsWholeDataSetField();
    if (isOnMesh && !globalIds.contains(place)) globalIds[place] = comm::GetGlobalIds(block, place);
    const cont::ArrayHandle<UInt8> counts = counted.Get(field);
    const auto summarize = [&](IdComponent component, Counts wanted) {
      Summary summary = Summarize({{}, field, component, counts, wanted});
      for (Extreme* extreme : {&summary.Least, &summary.Greatest}) {
        if (summary.Count > 0) extreme->Block = number;
        if (summary.Count == 0 || !isOnMesh) continue;
        extreme->Position = Locate(block, field, extreme->Index);
        extreme->Index = globalIds[place].ReadPortal().Get(extreme->Index);
      }
      return summary;
    };
    const IdComponent components = field.GetNumberOfComponents();
    const bool hasLength = components <= 3 && cont::IsVector(field);
    for (IdComponent index = 0; index < components + (hasLength ? 1 : 0); ++index) {
      const IdComponent component = index < components ? index : MagnitudeComponent;
      all.Include({field.GetName(), place, NameComponent(field, component),
                   summarize(component, Counts::Fully),
                   counted.HasBoundary ? summarize(component, Counts::OnBoundary) : Summary{}});
    }
  }
}

}  // namespace

void Summary::Add(const Summary& other) {
  NotFinite += other.NotFinite;
  if (other.Count == 0) return;
  const auto key = [](const Extreme& of, int sign) {
    return std::tuple(sign * of.Value, sign * of.Rest, of.Block, of.Index);
  };
  if (Count > 0) {
    const Float64 gap = other.GetMean() - GetMean();
    Spread += gap * gap * static_cast<Float64>(Count) * static_cast<Float64>(other.Count) /
              static_cast<Float64>(Count + other.Count);
  }
  if (Count == 0 || key(other.Least, 1) < key(Least, 1)) Least = other.Least;
  if (Count == 0 || key(other.Greatest, -1) < key(Greatest, -1)) Greatest = other.Greatest;
  Count += other.Count;
  Total.Add(other.Total);
  Spread += other.Spread;
}

Summary Summarize(const Series& series) {
  cont::ArrayHandle<Summary> batches;
  cont::Invoker{}(SummarizeBatch{}, cont::ArrayHandleIndex(series.CountBatches(SummarizeBatch::BatchSize)),
                  series, batches);
  Summary all;
  for (const Summary& batch : batches.ReadSpan()) all.Add(batch);
  return all;
}

std::vector<FieldSummary> SummarizeFields(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const std::vector<cont::DataSet> blocks = input.GetLeaves();
  const std::vector<Counted> counted = comm::FindCounted(blocks, arguments.GetText("field"));
  SummaryList own;
  for (std::size_t number = 0; number < blocks.size(); ++number)
    IncludeBlock(own, blocks[number], counted[number], static_cast<Id>(number), arguments.GetText("field"));
  SummaryList all;
  for (const std::vector<FieldSummary>& ofRank : comm::Gather(own.Rows)) {
    for (const FieldSummary& summary : ofRank) all.Include(summary);
  }
  for (FieldSummary& row : all.Rows) {
    if (row.OnBoundary.Count == 0) continue;
    if (row.Numbers.Count > 0) {
      arguments.Note(BoundaryNote);
    } else {
      row.Numbers = row.OnBoundary;
    }
  }
  return all.Rows;
}

}  // namespace vizlet::measure
