#include "statistics/Summary.h"

#include <numeric>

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

/// Whether a field is summarized, where the user has named `name` or none.
bool IsSummarized(const Field& field, const cont::DataSet& block, const std::string& name) {
  return cont::IsNumeric(field.GetComponentType()) &&
         (name.empty()
              ? field.IsWholeDataSetField() == block.IsTable() && field.GetName() != cont::GhostFieldName
              : field.GetName() == name);
}

/// Each component of a field, and then a vector's length.
std::vector<IdComponent> ListSummarizedComponents(const Field& field) {
  std::vector<IdComponent> components(static_cast<std::size_t>(field.GetNumberOfComponents()));
  std::iota(components.begin(), components.end(), 0);
  if (components.size() <= 3 && cont::IsVector(field)) components.push_back(MagnitudeComponent);
  return components;
}

cont::ArrayHandle<Summary> SummarizeBatches(const Series& series) {
  cont::ArrayHandle<Summary> batches;
  cont::Invoker{}(SummarizeBatch{}, cont::ArrayHandleIndex(series.CountBatches(SummarizeBatch::BatchSize)),
                  series, batches);
  return batches;
}

/// `count` of a field's values from `first` on, in its own memory.
Field TakeValues(const Field& field, Id first, Id count) {
  const std::size_t size =
      GetSize(field.GetComponentType()) * static_cast<std::size_t>(field.GetNumberOfComponents());
  const std::shared_ptr<const void> bytes = field.GetData().GetBuffer().Lend();
  return field.WithData(
      {field.GetComponentType(), field.GetNumberOfComponents(),
       cont::Buffer::Borrow(static_cast<const char*>(bytes.get()) + static_cast<std::size_t>(first) * size,
                            static_cast<std::size_t>(count) * size, bytes)});
}

/// Adds the batches that start in the layers `own` of a grid of `layers`. They are those of the whole grid,
/// so `slab` starts with `own` and goes on for as long as the last one.
void IncludeSlab(Summary& all, const cont::DataSet& slab, const Field& field, IdComponent component,
                 const RangeId& own, Id layers) {
  const Id extra = field.IsPointField() ? 1 : 0;
  const Id inLayer =
      field.GetNumberOfValues() / (slab.GetCellSet().GetExtent().PointDimensions[2] - 1 + extra);
  const Id total = (layers + extra) * inLayer;
  const auto firstBatchOf = [&](Id layer) {
    constexpr Id size = SummarizeBatch::BatchSize;
    return layer == layers ? total : Min((layer * inLayer + size - 1) / size * size, total);
  };
  const Id first = firstBatchOf(own.Min);
  const Id count = firstBatchOf(own.Max) - first;
  if (count == 0) return;
  const Id start = own.Min * inLayer;
  const cont::ArrayHandle<Summary> batches =
      SummarizeBatches({{},
                        TakeValues(field, first - start, count),
                        component,
                        cont::AllocateArrayHandle<UInt8>(count, UInt8{Counts::Fully})});
  for (Summary batch : batches.ReadSpan()) {
    for (Extreme* extreme : {&batch.Least, &batch.Greatest}) {
      extreme->Block = 0;
      extreme->Index += first;
    }
    all.Add(batch);
  }
  for (Extreme* extreme : {&all.Least, &all.Greatest}) {
    if (extreme->Index >= first) extreme->Position = Locate(slab, field, extreme->Index - start);
  }
}

void IncludeBlock(SummaryList& all, const cont::DataSet& block, const Counted& counted, Id number,
                  const std::string& name) {
  std::map<Field::Association, cont::ArrayHandle<Id>> globalIds;
  for (const Field& field : block.GetFields()) {
    if (!IsSummarized(field, block, name)) continue;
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
    for (const IdComponent component : ListSummarizedComponents(field)) {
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
  const cont::ArrayHandle<Summary> batches = SummarizeBatches(series);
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

std::vector<FieldSummary> SummarizeFields(const plugin::Slabs& input, const plugin::Arguments& arguments) {
  const Id3 cells = input.GetExtent().PointDimensions - Id3(1);
  const Id margin = SummarizeBatch::BatchSize / (cells[0] * cells[1]) + 1;
  std::vector<FieldSummary> rows;
  for (const RangeId& own : input.List()) {
    const cont::DataSet slab = input.Read({own.Min, own.Max + margin});
    for (std::size_t row = 0; const Field& field : slab.GetFields()) {
      if (!IsSummarized(field, slab, arguments.GetText("field"))) continue;
      for (const IdComponent component : ListSummarizedComponents(field)) {
        if (row == rows.size())
          rows.push_back({field.GetName(), field.GetAssociation(), NameComponent(field, component), {}});
        Summary& all = rows[row++].Numbers;
        if (!field.IsWholeDataSetField()) {
          IncludeSlab(all, slab, field, component, own, cells[2]);
        } else if (own.Min == 0) {
          all = Summarize({{}, field, component, Counted().Get(field)});
          if (all.Count > 0) all.Least.Block = all.Greatest.Block = 0;
        }
      }
    }
  }
  return rows;
}

}  // namespace vizlet::measure
